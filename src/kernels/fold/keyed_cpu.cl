/* An item takes a span, a word of ends at a time. Each word's elements are folded on their own, and then carried. */

KERNEL fold_runs(SOURCE_PARAMETERS, FOLDED_PARAMETERS, KEYED_PARAMETERS)
{
    const Source source = SOURCE;
    const Folded folded = FOLDED;
    const Target target = {out};
    const index_t item = get_global_id(0), end = min((item + 1) * span, size);
    index_t first = item * span;

    KeyedSegment carry = no_segment();
    State error = identity();
    if (out) {
        for (index_t k = 0; k < item; k++)
            carry_on(&carry, &error, totals[k]);
    } else { /* a total needs no element before the last word that has an end */
        uint latest = 0;
        for (index_t i = first; i < end; i += 32)
            if (ends[i / 32]) {
                carry.ends += latest;
                latest = popcount(ends[i / 32]);
                first = i;
            }
    }

    for (index_t start = first; start < end; start += 32) {
        const uint word = ends[start / 32], count = min(end - start, (index_t)32);
        State earlier = carry.value, so_far = identity(), results[32];
#if REDUCES
        if (!word && count == 32) { /* inside one long run */
            UNROLLED (k, 32)
                so_far = combine(so_far, lift(load(&source, start + k), start + k));
            carry_on(&carry, &error, (KeyedSegment){so_far, 0});
            continue;
        }
#endif
        for (uint k = 0; k < count; k++) {
            const In x = load(&source, start + k);
            const State through = combine(so_far, lift(x, start + k));
            results[k] = EXCLUSIVE ? so_far : through;
            so_far = word >> k & 1 ? identity() : through;
        }
        const uint continued = word ? 32 - clz(word & -word) : count; /* the elements through the first end */
        for (uint k = REDUCES ? continued - 1 : 0; k < continued; k++)
            results[k] = combine(earlier, results[k]);
#if REDUCES
        index_t run = carry.ends;
        for (uint left = out ? word : 0; left; left &= left - 1)
            store(target, run++, finish(results[31 - clz(left & -left)], folded));
#else
        for (uint k = 0; out && k < count; k++)
            store(target, start + k, finish(results[k], folded));
#endif
        carry_on(&carry, &error, (KeyedSegment){so_far, popcount(word)});
    }
    if (!out)
        totals[item] = carry;
}
