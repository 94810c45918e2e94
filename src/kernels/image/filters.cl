/* What the library's own stencils compute. Each visits a tap for a whole batch at once, which on a CPU is vector code.
 *
 *   WEIGHTED   the sum of the taps times the table's weights. Not even NaN counts where a weight is 0, if MASKED, or
 *              over the border, if SKIPS_BORDER
 *   RANKED     the one that has `order` below it, by selection among up to FEW taps, or else bit by bit of an unsigned
 *              KEY. If the loops are EXACT, that is ORDER
 *   otherwise  their fold by a combiner, divided by their count if AVERAGES. If RAISED, the table has a height to add
 *              to each tap, or NaN for one that does not count
 *
 *   MASKED     taps count only where the table is not zero */

#if WEIGHTED || RAISED
typedef Stored TableEntry;
#else
typedef uchar TableEntry;
#endif

typedef struct {
    global const TableEntry *table;
    index_t order;
} Given;

#define GIVEN_PARAMETERS , global const TableEntry *restrict table, index_t order
#define GIVEN ((Given){table, order})

#if EXACT
#define FOR_AXIS(i, count) UNROLLED (i, count)
#else
#define FOR_AXIS(i, count) _Pragma("nounroll") for (index_t i = 0; i < (count); i++)
#endif
#define FOR_TAPS(field)             \
    FOR_AXIS (z, TAPS_Z(field))     \
        FOR_AXIS (y, TAPS_Y(field)) \
            FOR_AXIS (x, TAPS_X(field))
#define TAP_COUNT(field) (TAPS_Z(field) * TAPS_Y(field) * TAPS_X(field))
#define TAP(l) tap(around, l, (Point){z, y, x})
#define FOR_BATCH(l) UNROLLED (l, BATCH)
#define TAP_COUNTS(field) (!MASKED || given.table[(z * TAPS_Y(field) + y) * TAPS_X(field) + x])

#if WEIGHTED
#define RUN 64 /* terms that are added up before they join the total, so that long sums stay accurate */

INLINE State multiply_add(In weight, In value, State sum)
{
#pragma OPENCL FP_CONTRACT ON
#if IN_COMPLEX
    return TIMES(weight, value) + sum;
#else
    return (State)weight * (State)value + sum;
#endif
}

#if SKIPS_BORDER
/* This is rare, so it is a loop, which compiles quickly. It works on a copy, so that `runs` can stay in registers. */
INLINE void add_within_border(State *runs, In weight, Around around, Point which)
{
    const Point first = plus(plus(around.result, around.input->field.origin), which);
    State sums[BATCH];
    FOR_BATCH (l)
        sums[l] = runs[l];
#pragma nounroll
    for (uint l = 0; l < BATCH; l++)
        if (lies_in(plus(first, batch_offset(l)), around.input->field.size))
            sums[l] = multiply_add(weight, tap(around, l, which), sums[l]);
    FOR_BATCH (l)
        runs[l] = sums[l];
}
#endif

INLINE void apply(Out *results, uint count, Around around, Given given)
{
    State totals[BATCH], runs[BATCH];
    FOR_BATCH (l)
        totals[l] = runs[l] = identity();
    index_t k = 0;
    FOR_TAPS (around.input->field) {
        const In weight = JOIN(decode_, IN)(given.table[k]);
#if SKIPS_BORDER
        if (!(MAGNITUDE(weight) < INFINITY)) /* any other weight adds nothing over the zeros anyway */
            add_within_border(runs, weight, around, (Point){z, y, x});
        else
#endif
            if (!MASKED || !IS_ZERO(weight))
            FOR_BATCH (l)
                runs[l] = multiply_add(weight, TAP(l), runs[l]);
        if (++k % RUN == 0) {
            FOR_BATCH (l) {
                totals[l] += runs[l];
                runs[l] = identity();
            }
        }
    }
    FOR_BATCH (l)
        results[l] = (Out)(totals[l] + runs[l]);
}

#elif RANKED && FEW
#if IN_FLOAT && !IS_CPU
#define LESSER fmin
#define GREATER fmax
#else
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((b) < (a) ? (a) : (b))
#endif

/* Each tap is put into a sorted list of the lowest. Only those places are kept that the taps so far have reached, and
 * from which the taps that are left could still push an element to the one that is wanted. */
INLINE void apply(Out *results, uint count, Around around, Given given)
{
    const uint rank = EXACT ? ORDER : given.order;
    In lowest[(EXACT ? ORDER + 1 : FEW) + 1][BATCH], nans[BATCH]; /* place p is at p + 1 */
    FOR_BATCH (l)
        lowest[0][l] = nans[l] = JOIN(IN, _lowest)();
    FOR_AXIS (place, rank + 1)
        FOR_BATCH (l)
            lowest[place + 1][l] = JOIN(IN, _highest)();
    uint seen = 0;
    FOR_TAPS (around.input->field) {
        const bool counts = TAP_COUNTS(around.input->field);
        In values[BATCH];
        FOR_BATCH (l) {
            values[l] = counts ? TAP(l) : JOIN(IN, _highest)();
            nans[l] = IS_NAN(values[l]) ? values[l] : nans[l];
        }
        FOR_AXIS (back, rank + 1) {
            const uint place = rank - back;
            if (!(EXACT || counts) || place > seen || back + seen >= TAP_COUNT(around.input->field))
                continue;
            In pushed[BATCH];
            FOR_BATCH (l)
                pushed[l] = GREATER(lowest[place][l], values[l]);
            FOR_BATCH (l)
                lowest[place + 1][l] = LESSER(lowest[place + 1][l], pushed[l]);
        }
        seen++;
    }
    FOR_BATCH (l)
        results[l] = IS_NAN(nans[l]) ? nans[l] : lowest[rank + 1][l];
}

#elif RANKED
/* Keys are unsigned, and in the order of the values that they stand for. */
#define TOP_BIT ((KEY)1 << (8 * sizeof(KEY) - 1))

INLINE In value_of(KEY key)
{
    const union {
        KEY bits;
        In value;
    } decoded = {IN_FLOAT && !(key & TOP_BIT) ? ~key : JOIN(IN, _lowest)() < 0 ? key ^ TOP_BIT : key};
    return decoded.value;
}

/* Finds the highest key that no more than `order` taps are below. */
INLINE void apply(Out *results, uint count, Around around, Given given)
{
    KEY found[BATCH];
    FOR_BATCH (l)
        found[l] = 0;
#pragma nounroll
    for (KEY bit = TOP_BIT; bit; bit >>= 1) {
        In trial[BATCH];
        uint below[BATCH];
        FOR_BATCH (l) {
            trial[l] = value_of(found[l] | bit);
            below[l] = 0;
        }
        FOR_TAPS (around.input->field)
            if (TAP_COUNTS(around.input->field))
                FOR_BATCH (l)
                    below[l] += TAP(l) < trial[l];
        FOR_BATCH (l) {
            const bool past_infinity = IS_NAN(trial[l]) & (found[l] >= TOP_BIT);
            found[l] |= (below[l] <= given.order) & !past_infinity ? bit : 0;
        }
    }

    In chosen[BATCH];
    FOR_BATCH (l)
        chosen[l] = value_of(found[l]);
    FOR_TAPS (around.input->field)
        if (TAP_COUNTS(around.input->field))
            FOR_BATCH (l)
                chosen[l] = IS_NAN(TAP(l)) ? TAP(l) : chosen[l];
    FOR_BATCH (l)
        results[l] = chosen[l];
}

#else
INLINE void apply(Out *results, uint count, Around around, Given given)
{
    State states[BATCH];
    FOR_BATCH (l)
        states[l] = identity();
    index_t k = 0;
    FOR_TAPS (around.input->field) {
#if RAISED
        const In height = given.table[k++];
        if (!IS_NAN(height))
            FOR_BATCH (l)
                states[l] = combine(states[l], TAP(l) + height);
#else
        if (!MASKED || given.table[k++])
            FOR_BATCH (l)
                states[l] = combine(states[l], TAP(l));
#endif
    }
    FOR_BATCH (l)
        results[l] = AVERAGES ? states[l] / (Real)TAP_COUNT(around.input->field) : states[l];
}
#endif
