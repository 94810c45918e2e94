/* The general kernel: runs statements that it is given as an argument, so that small work needs no build. A statement
 * stores an expression or sums it. Each group takes `span` of its elements, so only a launch of one group can run
 * several in order. The host writes, from the same table as a specialised kernel:
 *
 *   KNOWN_TYPES(X)  X(number, T, Held) for each type T that it can load and store. Held is T, or for an integer the
 *                   widest of its kind, which every operator serves if the result is then CUT down to T
 *   OPERATIONS      a case for each operator and held type, which computes `result` from `first`, `second` and `third`
 *   TAPE_WORDS      the room for statements */

typedef struct {
    uint words[TAPE_WORDS];
} Tape;

#define HELD_FIELD(number, T, Held) T T;
typedef union {
    KNOWN_TYPES(HELD_FIELD)
} Value;

typedef union {
    u64 u64;
    f32 f32;
#if HAS_F64
    f64 f64;
#endif
} Term;

/* Where an element is in the layout at `*at`, which is then passed over. Its first coordinate is given apart, since
 * most statements have no other. */
INLINE uint take_place(const Tape *tape, uint *at, uint rank, uint outermost, const uint *coordinates)
{
    uint place = tape->words[*at] + outermost * tape->words[*at + 1];
#pragma unroll 1
    for (uint axis = 1; axis < rank; axis++)
        place += coordinates[axis] * tape->words[*at + 1 + axis];
    *at += 1 + rank;
    return place;
}

INLINE Value take_scalar(const Tape *tape, uint *at, const uint bytes)
{
    union {
        Value value;
        uint words[sizeof(Value) / 4];
    } scalar;
#pragma unroll
    for (uint k = 0; k < (bytes + 3) / 4; k++)
        scalar.words[k] = tape->words[(*at)++];
    return scalar.value;
}

#define first values[OPERAND_OF(step, 0)]
#define second values[OPERAND_OF(step, 1)]
#define third values[OPERAND_OF(step, 2)]
#define CUT(T) result.T = (T)(result.u64 << SPARE_BITS_OF(step)) >> SPARE_BITS_OF(step);
#define ARRAY(T) ((global T##_stored *)buffers[OPERAND_OF(step, 0)])

// clang-format off
#define MOVING_CASES(number, T, Held)                                                                           \
    case STEP_CODE(STEP_LOAD, number): result.Held = decode_##T(ARRAY(T)[place]); break;                        \
    case STEP_CODE(STEP_STORE, number): ARRAY(T)[place] = encode_##T(second.Held); break;                       \
    case STEP_CODE(STEP_GATHER, number): result.Held = decode_##T(ARRAY(T)[second.i64]); break;                 \
    case STEP_CODE(STEP_SCALAR, number): result.Held = round_##T(take_scalar(tape, &at, sizeof(T)).T); break;
// clang-format on

INLINE bool has_layout(uint step)
{
    const uint action = ACTION_OF(step);
    return action == STEP_LOAD || action == STEP_STORE || action == STEP_POSITION;
}

/* Runs the statement at `start` for element `i`, and returns the bits of the last step's value. */
BODY u64 interpret(global void *const *buffers, const Tape *tape, uint start, uint i)
{
    const uint header = tape->words[start + 1], rank = RANK_OF(header);
    Value values[GENERAL_VALUES + 1], result;
    uint coordinates[GENERAL_RANK];
#pragma unroll 1
    for (uint axis = rank - 1; axis > 0; axis--) {
        const uint dim = tape->words[start + HEADER_WORDS + axis - 1];
        coordinates[axis] = i % dim;
        i /= dim;
    }
#pragma unroll 1
    for (uint n = 0, at = start + HEADER_WORDS + rank - 1; at < start + WORDS_OF(header); n++) {
        const uint step = tape->words[at++];
        const uint place = has_layout(step) ? take_place(tape, &at, rank, i, coordinates) : 0;
        switch (CODE_OF(step)) {
        case STEP_POSITION:
            result.i64 = place;
            break;
            KNOWN_TYPES(MOVING_CASES)
            OPERATIONS
        }
        values[n] = result;
    }
    return result.u64;
}

enum { RUNS = 32 };

/* Adds up every `step`-th term from `i` on, into the first of them. */
INLINE void add_terms(local Term *terms, uint sum, uint i, uint step, uint end)
{
    Term total = {0};
#pragma unroll 1
    for (uint k = i; k < end; k += step) {
        if (sum == SUM_INTEGERS)
            total.u64 += terms[k].u64;
        else if (sum == SUM_F32)
            total.f32 += terms[k].f32;
#if HAS_F64
        else
            total.f64 += terms[k].f64;
#endif
    }
    terms[i].u64 = total.u64;
}

#if GROUP > 1
#define WAIT_FOR_GROUP() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define WAIT_FOR_GROUP()
#endif

#define FOUR(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define BUFFERS(X) FOUR(X, a) FOUR(X, b) FOUR(X, c) FOUR(X, d)
#define BUFFER_PARAMETER(name) global void *name,
#define BUFFER_NAME(name) name,

KERNEL general(BUFFERS(BUFFER_PARAMETER) Tape tape, uint word_count, uint span)
{
    global void *const buffers[] = {BUFFERS(BUFFER_NAME)};
    local Term terms[MOST_TERMS];
    const uint member = get_local_id(0), own = get_group_id(0) * span;
    for (uint start = 0; start < word_count; start += WORDS_OF(tape.words[start + 1])) {
        const uint size = tape.words[start], header = tape.words[start + 1], sum = SUM_OF(header);
#pragma unroll 1
        for (uint i = own + member; i < min(own + span, size); i += GROUP) {
            const u64 bits = interpret(buffers, &tape, start, i);
            if (sum != NO_SUM)
                terms[i].u64 = bits;
        }
        WAIT_FOR_GROUP();

        const uint runs = sum == NO_SUM ? 0 : min(size, (uint)RUNS);
        for (uint run = member; run < runs; run += GROUP)
            add_terms(terms, sum, run, RUNS, size);
        WAIT_FOR_GROUP();
        if (member == 0 && runs > 0) {
            add_terms(terms, sum, 0, 1, runs);
            if (sum == SUM_F32)
                *(global f32 *)buffers[BUFFER_OF(header)] = terms[0].f32;
            else
                *(global u64 *)buffers[BUFFER_OF(header)] = terms[0].u64;
        }
        WAIT_FOR_GROUP();
    }
}
