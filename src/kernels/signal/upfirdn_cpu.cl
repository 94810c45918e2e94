/* Each item gives `span` results, of lines whose elements are neighbours. A result is the product of a run of elements
 * with a row of `phases`, which holds one phase's taps from the oldest element's on, and it takes a pack at a time. */

#if IN_COMPLEX
#define LANE_NUMBERS ((Reals)(0, 0, 1, 1, 2, 2, 3, 3))
#else
#define LANE_NUMBERS ((Reals)(0, 1, 2, 3, 4, 5, 6, 7))
#endif

typedef JOIN(REAL_NAME, 8) Reals; /* a pack */
typedef Reals __attribute__((aligned(sizeof(Real)), may_alias)) LooseReals;

INLINE index_t row_width(Polyphase plan)
{
    return (plan.depth + LANES - 1) / LANES * LANES;
}

/* If `up` is more than the taps, the phases past the last tap share one row of zeros. */
KERNEL split_phases(global const In *restrict taps, Polyphase plan, global In *restrict phases, index_t rows,
                    index_t span)
{
    const index_t first = get_global_id(0) * span, width = row_width(plan);
    for (index_t row = first; row < min(first + span, rows); row++)
        for (index_t k = 0; k < width; k++)
            phases[row * width + k] =
                k < plan.depth ? tap_or_zero(taps, plan, row + (plan.depth - 1 - k) * plan.up.value) : (In)0;
}

INLINE Reals load_reals(const Source *source, index_t at)
{
    const Pack pack = load_pack(source, at);
    return *(const LooseReals *)pack.lane;
}

/* `straight` sums the products of like parts, and `crossed` those of a real part with an imaginary one. */
INLINE void add_products(Reals *straight, Reals *crossed, Reals x, global const In *taps)
{
    const Reals weights = *(global const LooseReals *)taps;
    *straight += weights * x;
    if (IN_COMPLEX)
        *crossed += weights.s10325476 * x;
}

INLINE In sum_inside(const Source *source, global const In *row, index_t oldest, index_t width, Real in_last_pack)
{
    Reals straight = 0, crossed = 0;
    const index_t last = width - LANES;
    for (index_t k = 0; k < last; k += LANES)
        add_products(&straight, &crossed, load_reals(source, oldest + k), row + k);
    /* A tap of 0 would not keep out a NaN that lies beyond the window. */
    const Reals rest = load_reals(source, oldest + last);
    add_products(&straight, &crossed, LANE_NUMBERS < in_last_pack ? rest : (Reals)0, row + last);

    straight.lo += straight.hi;
    straight.lo.lo += straight.lo.hi;
    crossed.lo += crossed.hi;
    crossed.lo.lo += crossed.lo.hi;
    return ELEMENT(IN_COMPLEX ? straight.s0 - straight.s1 : straight.s0 + straight.s1, crossed.s0 + crossed.s1);
}

#define UPFIRDN_PARAMETERS                                                                               \
    SOURCE_PARAMETERS, global const In *restrict taps, Polyphase plan, In fill, global In *restrict out, \
        global const In *restrict phases, index_t size, index_t span

BODY void resample_span(UPFIRDN_PARAMETERS, index_t first)
{
    const Source source = SOURCE, lent = SOURCE; /* the one that no call is given can stay in registers */
    const index_t end = min(first + span, size), up = plan.up.value, width = row_width(plan);
    const index_t leap = plan.down / up, turn = plan.down % up, oldest_taps = (plan.depth - 1) * up;
    const Real in_last_pack = plan.depth - (width - LANES);
    for (index_t i = first; i < end;) {
        Window window = window_of(plan, i);
        const index_t line_end = min(end, (divide(i, plan.out_length) + 1) * plan.out_length.value);
        for (; i < line_end; i++) {
            global const In *row = phases + min(window.tap - oldest_taps, plan.taps) * width;
            if (is_inside(plan, window, width))
                out[i] = sum_inside(&source, row, window.line + window.oldest, width, in_last_pack);
            else
                out[i] = sum_at_end(&lent, taps, plan, fill, window);
            const bool wraps = window.tap - oldest_taps + turn >= up;
            window.tap += wraps ? turn - up : turn;
            window.oldest += leap + wraps;
        }
    }
}

KERNEL upfirdn(UPFIRDN_PARAMETERS)
{
    resample_span(SOURCE_ARGUMENTS, taps, plan, fill, out, phases, size, span, get_global_id(0) * span);
}
