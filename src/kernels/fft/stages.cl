/* The stages of a transform whose length is not known until it runs: Cooley and Tukey's, in place. The points start in
 * digit-reversed order, and end in their own. `radices` has a byte for each stage, the first lowest. `twiddles` holds
 * the roots of order `length`, and after them, as a ushort, the place where each point starts.
 *
 *   WRITTEN_RADIX   every radix up to this has a generated butterfly
 *   LARGEST_PRIME   ... and the others are primes up to this */

#if SIDE > 1
#define SPACE private
#else
#define SPACE local
#endif

typedef struct {
    global const Complex *restrict twiddles;
    uint length, done;
    uint item, items; /* that share the work */
} Stage;

INLINE global const ushort *starting_places(global const Complex *twiddles, uint length)
{
    return (global const ushort *)(twiddles + length);
}

/* The loops have constant bounds because a compiler may try to unroll them before it knows the radix. */
INLINE void run_written(SPACE Point *x, Stage stage, uint radix)
{
    const uint count = stage.length / radix, step = count / stage.done;
    for (uint j = stage.item; j < count; j += stage.items) {
        const uint k = j % stage.done;
        SPACE Point *first = x + (j - k) * radix + k;
        Point v[WRITTEN_RADIX];
        UNROLLED (r, WRITTEN_RADIX)
            if (r < radix)
                v[r] = first[r * stage.done];
        if (k)
            UNROLLED (r, WRITTEN_RADIX)
                if (r && r < radix)
                    v[r] = times(v[r], point_of(stage.twiddles[r * k * step]));
        butterfly(v, radix);
        UNROLLED (r, WRITTEN_RADIX)
            if (r < radix)
                first[r * stage.done] = v[r];
    }
}

/* A larger prime has the same sums as a generated butterfly, in two steps that many items can share. The first leaves
 * the sums and differences of points r and -r of butterfly j at `pairs`, and the second makes points q and -q. */
INLINE void pair_points(SPACE const Point *x, Stage stage, uint radix, uint j, uint r, SPACE Point *pairs)
{
    const uint k = j % stage.done, step = k * (stage.length / radix / stage.done);
    SPACE const Point *first = x + (j - k) * radix + k;
    if (r == 0) {
        pairs[0] = *first;
        return;
    }
    const Point low = times(first[r * stage.done], point_of(stage.twiddles[r * step]));
    const Point high = times(first[(radix - r) * stage.done], point_of(stage.twiddles[(radix - r) * step]));
    pairs[2 * r - 1] = plus(low, high);
    pairs[2 * r] = minus(low, high);
}

/* Terms go to two sums in turn, which halves both the wait for each and the growth of the error. */
INLINE void sum_pairs(SPACE Point *x, Stage stage, uint radix, uint j, uint q, SPACE const Point *pairs)
{
    const uint k = j % stage.done, step = q * (stage.length / radix);
    Point even = pairs[0], odd = POINT(0, 0), other_even = odd, other_odd = odd;
    for (uint r = 1, e = step; 2 * r < radix; r++, e += e + step < stage.length ? step : step - stage.length) {
        const Complex w = stage.twiddles[e];
        const Point next_even = plus_scaled(other_even, pairs[2 * r - 1], w.x);
        const Point next_odd = plus_scaled(other_odd, pairs[2 * r], w.y);
        other_even = even;
        other_odd = odd;
        even = next_even;
        odd = next_odd;
    }
    even = plus(even, other_even);
    odd = turned(plus(odd, other_odd));
    SPACE Point *first = x + (j - k) * radix + k;
    first[q * stage.done] = q ? minus(even, odd) : even;
    if (q)
        first[(radix - q) * stage.done] = plus(even, odd);
}

#define RUN_WRITTEN(radix)            \
    case radix:                       \
        run_written(x, stage, radix); \
        break;

/* It does nothing for a larger prime. */
INLINE void run_stage(SPACE Point *x, Stage stage, uint radix)
{
    switch (radix) {
        RADICES(RUN_WRITTEN)
    }
}
