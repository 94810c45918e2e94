/* What a user's stencil computes. Its body ends the program, after BODY_SIGNATURE.
 *
 *   AXES            the arguments of at()
 *   PARAMETERS(P)   P(name, the kernel's type for it, the body's, * if the first points to the second) for each
 *
 * A read that strays out of bounds is sent back within them, and sets its kind's flag in `strays` for the host. */

typedef In T;

enum { NO_STRAY = -1, STRAY_NEIGHBOUR, STRAY_PARAMETER };

#define AS_PARAMETER(name, Passed, Seen, fetch) , Passed given_##name
#define AS_FIELD(name, Passed, Seen, fetch) Seen given_##name;
#define AS_VALUE(name, Passed, Seen, fetch) , fetch given_##name
#define AS_NAME(name, Passed, Seen, fetch) , Seen const name
#define AS_ARGUMENT(name, Passed, Seen, fetch) , given.given_##name

typedef struct {
    global uint *strays;
    PARAMETERS(AS_FIELD)
} Given;

#define GIVEN_PARAMETERS , global uint *restrict strays PARAMETERS(AS_PARAMETER)
#define GIVEN ((Given){strays PARAMETERS(AS_VALUE)})

INLINE T tilefire_neighbour(Around around, uint l, int *stray, long dz, long dy, long dx)
{
    const ulong z = dz + SPAN_Z / 2, y = dy + SPAN_Y / 2, x = dx + SPAN_X / 2;
    const bool is_near = z < SPAN_Z && y < SPAN_Y && x < SPAN_X;
    *stray = is_near ? *stray : STRAY_NEIGHBOUR;
    return is_near ? tap(around, l, (Point){z, y, x}) : (T)0;
}

INLINE long tilefire_within(int *stray, int parameter, ulong length, ulong index)
{
    *stray = index < length ? *stray : STRAY_PARAMETER + parameter;
    return index < length ? index : 0;
}

/* The host puts this around a table's subscripts. */
#define TILEFIRE_WITHIN(parameter, index) tilefire_within(tilefire_stray, parameter, tilefire_length_##parameter, index)

/* The name of the array is what the compiler's message shows. */
#ifdef __clang__
#define IS_TOO_FAR(offset, span) \
    (__builtin_constant_p(offset) ? (long)(offset) > (span) / 2 || (long)(offset) < -((span) / 2) : 0)
#define CHECKED(offset, span) \
    (sizeof(struct { char offset_is_past_the_radius[IS_TOO_FAR(offset, span) ? -1 : 1]; }) ? (offset) : 0)
#else
#define CHECKED(offset, span) (offset)
#endif

#define NEIGHBOUR(dz, dy, dx)                                                                                    \
    tilefire_neighbour(tilefire_around, tilefire_lane, tilefire_stray, CHECKED(dz, SPAN_Z), CHECKED(dy, SPAN_Y), \
                       CHECKED(dx, SPAN_X))
#if AXES == 1
#define at(dx) NEIGHBOUR(0, 0, dx)
#elif AXES == 2
#define at(dy, dx) NEIGHBOUR(0, dy, dx)
#else
#define at(dz, dy, dx) NEIGHBOUR(dz, dy, dx)
#endif

#define BODY_SIGNATURE                                                                                          \
    INLINE Out tilefire_body(const Around tilefire_around, const uint tilefire_lane, int *const tilefire_stray, \
                             const long here PARAMETERS(AS_NAME))
BODY_SIGNATURE;

/* Only real results are computed: the body may loop or divide by what it reads. */
INLINE void apply(Out *results, uint count, Around around, Given given)
{
    const Point size = around.input->field.size;
    const index_t first = flatten(around.input->image, around.result, size);
    int stray = NO_STRAY;
    UNROLLED (l, BATCH) {
        if (l == count)
            break;
        results[l] =
            tilefire_body(around, l, &stray, first + flatten(0, batch_offset(l), size) PARAMETERS(AS_ARGUMENT));
    }
    if (stray != NO_STRAY && given.strays)
        given.strays[stray] = 1;
}
