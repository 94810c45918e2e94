/* A group takes BATCH rounds of results in row-major order, and each item one result of every round. */

KERNEL listed(SOURCE_PARAMETERS, global const long *restrict distances, index_t taps,
              global Stored *restrict out GIVEN_PARAMETERS, index_t size)
{
    const Source source = SOURCE;
    const Input input = {{taps}, distances};
    const index_t first = get_group_id(0) * (BATCH * GROUP) + get_local_id(0);
    Around around = {&input};
    UNROLLED (l, BATCH)
        around.first[l] = FIRST_TAP(source, min(first + l * GROUP, size - 1));
    Out results[BATCH];
    apply(results, BATCH, around, GIVEN);
    UNROLLED (l, BATCH)
        if (first + l * GROUP < size)
            out[first + l * GROUP] = encode(results[l]);
}
