/* Upsamples, convolves and downsamples, and never forms the zeros or the results that would be dropped. Result k lies
 * at k down among the upsampled elements. Its *phase* is the remainder of that by `up`, and it meets the input only at
 * the taps phase, phase + up... This file has what both shapes share. */

enum { FILLED, EDGE, SYMMETRIC, REFLECT, WRAP, ANTISYMMETRIC, ANTIREFLECT, SMOOTH, LINE }; /* as tlf_extension */

typedef struct {
    index_t line;   /* where its line starts */
    index_t oldest; /* the place in the line of the first element that it meets, which may be negative */
    index_t tap;    /* the one for that element, which may be past the last */
} Window;

INLINE Window window_of(Polyphase plan, index_t i)
{
    const index_t column = take_digit(&i, plan.inner);
    /* Whole cycles of `up` results are taken off first, so that no product passes up times down. */
    index_t cycles = take_digit(&i, plan.out_length);
    index_t moved = take_digit(&cycles, plan.up) * plan.down;
    Window window;
    window.tap = take_digit(&moved, plan.up) + (plan.depth - 1) * plan.up.value;
    window.oldest = cycles * plan.down + moved - (plan.depth - 1);
    window.line = i * plan.length * plan.inner.value + column;
    return window;
}

/* The value `far` places beyond an end of a line. Element j from that end is at `end + j * inward`. */
INLINE In beyond(const Source *source, Polyphase plan, index_t end, index_t inward, index_t far)
{
    const index_t n = plan.length, last = n - 1;
    const bool repeats_end = plan.extension == SYMMETRIC || plan.extension == ANTISYMMETRIC;
    const index_t period = plan.extension == WRAP ? n : repeats_end ? 2 * n : max(2 * last, (index_t)1);
    const index_t turns = (far - repeats_end) / period, rest = (far - repeats_end) % period;
    const bool returns = rest >= n;

    index_t j = returns ? period - rest - repeats_end : rest;
    if (plan.extension == WRAP)
        j = rest ? n - rest : 0;
    else if (plan.extension == EDGE || plan.extension == SMOOTH || plan.extension == LINE)
        j = plan.extension == EDGE ? 0 : plan.extension == SMOOTH ? min(last, (index_t)1) : last;
    const In met = load(source, end + j * inward);
    if (plan.extension <= ANTISYMMETRIC)
        return plan.extension == ANTISYMMETRIC && !returns ? -met : met;

    const In nearest = load(source, end);
    if (plan.extension != ANTIREFLECT)
        return nearest + (Real)far * ((nearest - met) / (Real)max(j, (index_t)1));
    const In farthest = load(source, end + last * inward);
    const In mirrored = returns ? farthest + (farthest - met) : met;
    return nearest + (nearest - (turns ? mirrored + (Real)(2 * turns) * (farthest - nearest) : mirrored));
}

INLINE In tap_or_zero(global const In *taps, Polyphase plan, index_t tap)
{
    return tap < plan.taps ? taps[tap] : (In)0;
}

INLINE bool is_inside(Polyphase plan, Window window, index_t width)
{
    return window.oldest < plan.length && window.oldest + width <= plan.length;
}

/* For a window that may pass an end of its line. */
BODY In sum_at_end(const Source *source, global const In *taps, Polyphase plan, In fill, Window window)
{
    const index_t inner = plan.inner.value, last = plan.length - 1;
    Sample sum = sample_of(0);
    for (index_t k = 0; k < plan.depth; k++) {
        const index_t at = window.oldest + k;
        const bool is_before = (offset_t)at < 0;
        In x = fill;
        if (at < plan.length)
            x = load(source, window.line + at * inner);
        else if (plan.extension != FILLED)
            x = beyond(source, plan, window.line + (is_before ? 0 : last * inner), is_before ? inner : -inner,
                       is_before ? -at : at - last);
        sum = plus(sum, times(tap_or_zero(taps, plan, window.tap - k * plan.up.value), sample_of(x)));
    }
    return element_of(sum);
}
