/* What a user's stencil computes. Its body ends the program, after BODY_SIGNATURE.
 *
 *   AXES            the arguments of at()
 *   UNREACHABLE     what at() gives past the radius
 *   PARAMETERS(P)   P(name, the kernel's type for it, the body's, * if the first points to the second) for each */

typedef In T;

#define AS_PARAMETER(name, Passed, Seen, fetch) , Passed given_##name
#define AS_FIELD(name, Passed, Seen, fetch) Seen given_##name;
#define AS_VALUE(name, Passed, Seen, fetch) , fetch given_##name
#define AS_NAME(name, Passed, Seen, fetch) , Seen const name
#define AS_ARGUMENT(name, Passed, Seen, fetch) , given.given_##name

typedef struct {
    bool unused; /* a struct cannot be empty */
    PARAMETERS(AS_FIELD)
} Given;

#define GIVEN_PARAMETERS PARAMETERS(AS_PARAMETER)
#define GIVEN ((Given){false PARAMETERS(AS_VALUE)})

INLINE T tilefire_neighbour(Around around, uint l, int dz, int dy, int dx)
{
    const Point which = {(uint)dz + SPAN_Z / 2, (uint)dy + SPAN_Y / 2, (uint)dx + SPAN_X / 2};
    return lies_in(which, (Point){SPAN_Z, SPAN_Y, SPAN_X}) ? tap(around, l, which) : (T)UNREACHABLE;
}

/* The name of the array is what the compiler's message shows. */
#ifdef __clang__
#define IS_TOO_FAR(offset, span) \
    (__builtin_constant_p(offset) ? (long)(offset) > (span) / 2 || (long)(offset) < -((span) / 2) : 0)
#define CHECKED(offset, span) \
    (sizeof(struct { char offset_is_past_the_radius[IS_TOO_FAR(offset, span) ? -1 : 1]; }) ? (offset) : 0)
#else
#define CHECKED(offset, span) (offset)
#endif

#define NEIGHBOUR(dz, dy, dx) \
    tilefire_neighbour(tilefire_around, tilefire_lane, CHECKED(dz, SPAN_Z), CHECKED(dy, SPAN_Y), CHECKED(dx, SPAN_X))
#if AXES == 1
#define at(dx) NEIGHBOUR(0, 0, dx)
#elif AXES == 2
#define at(dy, dx) NEIGHBOUR(0, dy, dx)
#else
#define at(dz, dy, dx) NEIGHBOUR(dz, dy, dx)
#endif

#define BODY_SIGNATURE \
    INLINE T tilefire_body(const Around tilefire_around, const uint tilefire_lane, const long here PARAMETERS(AS_NAME))
BODY_SIGNATURE;

/* Only real results are computed: the body may loop or divide by what it reads. */
INLINE void apply(Out *results, uint count, Around around, Given given)
{
    const Point size = around.input->field.size;
    const index_t first = flatten(around.input->image, around.result, size);
    UNROLLED (l, BATCH) {
        if (l == count)
            break;
        results[l] = tilefire_body(around, l, first + flatten(0, batch_offset(l), size) PARAMETERS(AS_ARGUMENT));
    }
}
