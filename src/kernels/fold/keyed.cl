/* What both shapes of the keyed fold share. The elements are one flat array, and `ends` has a bit for each, set where
 * a run ends. The kernel runs twice: with no `out` it leaves each span's total, and then each span starts from the
 * totals before it.
 *
 *   REDUCES         the output is each run's result; otherwise every element's
 *   EXCLUSIVE       an element's result leaves it out
 *   SEGMENT_BYTES   the room that the host allows for a KeyedSegment */

/* Of some elements: the fold of those after the last end, and the number of ends. */
typedef struct {
    State value;
    index_t ends;
} KeyedSegment;
ASSERT_FITS(KeyedSegment, SEGMENT_BYTES);

#define no_segment() ((KeyedSegment){identity(), 0})

INLINE KeyedSegment join(KeyedSegment a, KeyedSegment b)
{
    return (KeyedSegment){b.ends ? b.value : combine(a.value, b.value), a.ends + b.ends};
}

/* The same as a join, for a total that lasts; see accumulate. */
INLINE void carry_on(KeyedSegment *carry, State *error, KeyedSegment more)
{
    if (more.ends)
        carry->value = *error = identity();
    accumulate(&carry->value, error, more.value);
    carry->ends += more.ends;
}

#define KEYED_PARAMETERS                                                                       \
    global const uint *restrict ends, index_t size, index_t span, global KeyedSegment *totals, \
        global Stored *restrict out
