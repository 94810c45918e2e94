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

INLINE void run_written(SPACE Point *x, Stage stage, uint radix)
{
    const uint count = stage.length / radix, step = count / stage.done;
    for (uint j = stage.item; j < count; j += stage.items) {
        const uint k = j % stage.done;
        SPACE Point *first = x + (j - k) * radix + k;
        Point v[WRITTEN_RADIX];
        UNROLLED (r, radix)
            v[r] = first[r * stage.done];
        if (k)
            UNROLLED (r, radix - 1)
                v[r + 1] = times(v[r + 1], point_of(stage.twiddles[(r + 1) * k * step]));
        butterfly(v, radix);
        UNROLLED (r, radix)
            first[r * stage.done] = v[r];
    }
}

/* The same sums as a generated butterfly of an odd prime has, as loops. */
INLINE void run_prime(SPACE Point *x, Stage stage, uint radix)
{
    const uint count = stage.length / radix, step = count / stage.done;
    for (uint j = stage.item; j < count; j += stage.items) {
        const uint k = j % stage.done;
        SPACE Point *first = x + (j - k) * radix + k;
        const Point origin = *first;
        Point sums[LARGEST_PRIME / 2], differences[LARGEST_PRIME / 2], total = origin;
        for (uint r = 1; 2 * r < radix; r++) {
            const Point low = times(first[r * stage.done], point_of(stage.twiddles[r * k * step]));
            const Point high = times(first[(radix - r) * stage.done], point_of(stage.twiddles[(radix - r) * k * step]));
            sums[r - 1] = plus(low, high);
            differences[r - 1] = minus(low, high);
            total = plus(total, sums[r - 1]);
        }
        *first = total;
        for (uint q = 1; 2 * q < radix; q++) {
            Point even = origin, odd = POINT(0, 0);
            for (uint r = 0, e = q; r < radix / 2; r++, e += e + q < radix ? q : q - radix) {
                const Complex w = stage.twiddles[e * count];
                even = plus_scaled(even, sums[r], w.x);
                odd = plus_scaled(odd, differences[r], -w.y);
            }
            first[q * stage.done] = plus(even, turned(odd));
            first[(radix - q) * stage.done] = minus(even, turned(odd));
        }
    }
}

#define RUN_WRITTEN(radix)            \
    case radix:                       \
        run_written(x, stage, radix); \
        break;

INLINE void run_stage(SPACE Point *x, Stage stage, uint radix)
{
    switch (radix) {
        RADICES(RUN_WRITTEN)
    default:
        run_prime(x, stage, radix);
    }
}
