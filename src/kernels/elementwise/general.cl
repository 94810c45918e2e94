/* The general kernel: stores an expression that it is given as an argument, so that small work needs no build. An item
 * takes `span` elements, and runs every step for each. The host writes, from the same table as a specialised kernel:
 *
 *   TYPES(X)      X(number, T, Held) for each type T that it can load and store. Held is T, or for an integer the
 *                 widest of its kind, which every operator serves if the result is then cut down to T
 *   OPERATIONS    a case for each operator and held type, which computes `result` from `first`, `second` and `third` */

#define HELD_FIELD(number, T, Held) T T;
typedef union {
    TYPES(HELD_FIELD)
} Value;

/* A scalar has the room of the widest type, whether or not this program knows it. */
typedef struct {
    union {
        Value value;
        ulong room[2];
    } at[GENERAL_SCALARS];
} Scalars;

typedef struct {
    Divisor dims[GENERAL_RANK];
    struct {
        index_t offset, strides[GENERAL_RANK];
    } layouts[GENERAL_LEAVES + 1]; /* the last is the output's */
} Geometry;

INLINE index_t place_in(const Geometry *geometry, uint layout, const index_t *coordinates)
{
    index_t place = geometry->layouts[layout].offset;
#pragma unroll
    for (uint axis = 0; axis < GENERAL_RANK; axis++)
        place += coordinates[axis] * geometry->layouts[layout].strides[axis];
    return place;
}

// clang-format off
#define READING_CASES(number, T, Held)                                                               \
    case STEP_CODE(STEP_LOAD, number):                                                               \
        result.Held = decode_##T(((global const T##_stored *)leaves[step.operands[0]])[PLACE]); break; \
    case STEP_CODE(STEP_GATHER, number):                                                             \
        result.Held = decode_##T(((global const T##_stored *)table)[first.i64]); break;              \
    case STEP_CODE(STEP_SCALAR, number):                                                             \
        result.Held = round_##T(scalars->at[step.operands[0]].value.T); break;
#define CUTTING_CASE(number, T, Held) \
    case number: if (sizeof(T) < sizeof(Held)) result.Held = (T)result.Held; break;
#define STORING_CASE(number, T, Held) \
    case number: ((global T##_stored *)out)[place] = encode_##T(stored.Held); break;
// clang-format on

#define PLACE place_in(geometry, step.operands[0], coordinates)
#define first values[step.operands[0]]
#define second values[step.operands[1]]
#define third values[step.operands[2]]

BODY interpret(global const void *const *leaves, global const void *table, global void *out, const Scalars *scalars,
               const Steps *steps, const Geometry *geometry, index_t start, index_t end)
{
    Value values[GENERAL_STEPS];
#pragma unroll 1
    for (index_t i = start; i < end; i++) {
        index_t coordinates[GENERAL_RANK], rest = i;
#pragma unroll
        for (int axis = GENERAL_RANK - 1; axis >= 0; axis--)
            coordinates[axis] = axis ? take_digit(&rest, geometry->dims[axis]) : rest;

        uint n = 0;
#pragma unroll 1
        for (; steps->at[n].code != STEP_STORE; n++) {
            const Step step = steps->at[n];
            Value result;
            switch (step.code) {
            case STEP_POSITION:
                result.i64 = PLACE;
                break;
                TYPES(READING_CASES)
                OPERATIONS
            }
            switch (step.dtype) {
                TYPES(CUTTING_CASE)
            }
            values[n] = result;
        }

        const Value stored = values[n - 1];
        const index_t place = place_in(geometry, GENERAL_LEAVES, coordinates);
        switch (steps->at[n].dtype) {
            TYPES(STORING_CASE)
        }
    }
}

KERNEL general(global const void *leaf0, global const void *leaf1, global const void *leaf2, global const void *leaf3,
               global const void *leaf4, global const void *leaf5, global const void *leaf6, global const void *leaf7,
               global const void *table, global void *out, Scalars scalars, Steps steps, Geometry geometry,
               index_t size, index_t span)
{
    global const void *const leaves[GENERAL_LEAVES] = {leaf0, leaf1, leaf2, leaf3, leaf4, leaf5, leaf6, leaf7};
    const index_t start = get_global_id(0) * span;
    interpret(leaves, table, out, &scalars, &steps, &geometry, start, min(start + span, size));
}
