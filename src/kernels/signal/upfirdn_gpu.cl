/* Each item gives one result. Its neighbours read nearly the same elements and the same `up` taps at each step, so the
 * cache serves most of the reads. */

KERNEL upfirdn(SOURCE_PARAMETERS, global const In *restrict taps, Polyphase plan, In fill, global In *restrict out,
               index_t size)
{
    const Source source = SOURCE;
    const index_t i = get_global_id(0);
    if (i >= size)
        return;
    const Window window = window_of(plan, i);
    if (!is_inside(plan, window, plan.depth)) {
        out[i] = sum_at_end(&source, taps, plan, fill, window);
        return;
    }

    const index_t inner = plan.inner.value, oldest = window.line + window.oldest * inner;
    Sample sum = plus(sample_of(0), times(tap_or_zero(taps, plan, window.tap), sample_of(load(&source, oldest))));
#pragma unroll(IS_CPU ? 1 : 4)
    for (index_t k = 1; k < plan.depth; k++)
        sum = plus(sum, times(taps[window.tap - k * plan.up.value], sample_of(load(&source, oldest + k * inner))));
    out[i] = element_of(sum);
}
