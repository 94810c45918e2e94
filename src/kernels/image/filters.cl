/* What the library's own stencils compute. Each visits a tap for a whole batch at once, which on a CPU is vector code.
 *
 *   WEIGHTED   the sum of the taps times the table's weights. If SKIPS_BORDER, not even NaN counts over the border
 *   MEDIAN     the middle one, by selection among up to FEW taps, or else bit by bit of an unsigned KEY
 *   otherwise  their fold by a combiner: where the table is not zero if MASKED, and divided by their count if AVERAGES
 */

#if WEIGHTED
typedef Stored TableEntry;
#else
typedef uchar TableEntry;
#endif

typedef global const TableEntry *Given;
#define GIVEN_PARAMETERS , global const TableEntry *restrict table
#define GIVEN table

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

INLINE void apply(Out *results, uint count, Around around, Given table)
{
    State totals[BATCH], runs[BATCH];
    FOR_BATCH (l)
        totals[l] = runs[l] = identity();
    index_t k = 0;
    FOR_TAPS (around.input->field) {
        const In weight = JOIN(decode_, IN)(table[k]);
#if SKIPS_BORDER
        if (!(MAGNITUDE(weight) < INFINITY)) /* any other weight adds nothing over the zeros anyway */
            add_within_border(runs, weight, around, (Point){z, y, x});
        else
#endif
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

#elif MEDIAN && FEW
/* Each tap sinks into a sorted list of the lower half. A NaN takes every place. */
INLINE void apply(Out *results, uint count, Around around, Given table)
{
    const uint rank = TAP_COUNT(around.input->field) / 2;
    In lowest[FEW / 2 + 1][BATCH];
    FOR_AXIS (place, rank + 1)
        FOR_BATCH (l)
            lowest[place][l] = JOIN(IN, _highest)();
    FOR_TAPS (around.input->field) {
        In sinking[BATCH];
        FOR_BATCH (l)
            sinking[l] = TAP(l);
        FOR_AXIS (place, rank + 1) {
            FOR_BATCH (l) {
                const In held = lowest[place][l];
                lowest[place][l] = (sinking[l] < held) | IS_NAN(sinking[l]) ? sinking[l] : held;
                sinking[l] = sinking[l] < held ? held : sinking[l];
            }
        }
    }
    FOR_BATCH (l)
        results[l] = lowest[rank][l];
}

#elif MEDIAN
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

/* Finds the highest key that no more than half of the taps are below. */
INLINE void apply(Out *results, uint count, Around around, Given table)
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
            FOR_BATCH (l)
                below[l] += TAP(l) < trial[l];
        FOR_BATCH (l) {
            const bool past_infinity = IS_NAN(trial[l]) & (found[l] >= TOP_BIT);
            found[l] |= (below[l] <= TAP_COUNT(around.input->field) / 2) & !past_infinity ? bit : 0;
        }
    }

    In medians[BATCH];
    FOR_BATCH (l)
        medians[l] = value_of(found[l]);
    FOR_TAPS (around.input->field)
        FOR_BATCH (l)
            medians[l] = IS_NAN(TAP(l)) ? TAP(l) : medians[l];
    FOR_BATCH (l)
        results[l] = medians[l];
}

#else
INLINE void apply(Out *results, uint count, Around around, Given table)
{
    State states[BATCH];
    FOR_BATCH (l)
        states[l] = identity();
    index_t k = 0;
    FOR_TAPS (around.input->field)
        if (!MASKED || table[k++])
            FOR_BATCH (l)
                states[l] = combine(states[l], TAP(l));
    FOR_BATCH (l)
        results[l] = AVERAGES ? states[l] / (Real)TAP_COUNT(around.input->field) : states[l];
}
#endif
