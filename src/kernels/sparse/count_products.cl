/* How many entries each sum of rows brings together. An item takes `span` sums. */

KERNEL count_products(global const uint *restrict starts, global const uint *restrict picks,
                      global const uint *restrict offsets, global const uint *restrict indices,
                      global long *restrict out, index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t sum = first; sum < min(first + span, count); sum++) {
        long products = 0;
        for (uint k = starts[sum]; k < starts[sum + 1]; k++)
            products += offsets[picks[k] + 1] - offsets[picks[k]];
        out[sum] = products;
    }
}
