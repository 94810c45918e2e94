/* Sorts each short window in registers, by Batcher's odd-even merges. An item takes `span` packs of results, and on a
 * CPU each lane of a vector has a window. The elements are (outer, length, inner), and windows lie along the middle.
 *
 *   WIDTH   no less than the places in a window, and at most 32
 *   ORDER   the signed integer that is as wide as an element */

typedef ORDER Order;
#define AS_REAL JOIN(as_, REAL)
#define SIZE_BITS ((Order)(~0ul >> (65 - 8 * sizeof(Order))))
#define EMPTY SIZE_BITS /* a NaN's, which is last */

/* From a float's bits to an integer in the same order, and back. */
INLINE Order flipped(Order bits)
{
    return bits < 0 ? bits ^ SIZE_BITS : bits;
}

INLINE void sort_window(Order *orders)
{
    UNROLLED (merge, 5)
        UNROLLED (round, 5)
            UNROLLED (i, WIDTH) {
                const uint run = 1 << merge, gap = run >> round, j = i + gap;
                if (gap && j < WIDTH && !(i & gap) == !round && i / (2 * run) == j / (2 * run)) {
                    const Order a = orders[i], b = orders[j];
                    orders[i] = a < b ? a : b;
                    orders[j] = a < b ? b : a;
                }
            }
}

/* The window's first place is `first` of its line, which may be before the start, and is at `start` in memory. */
INLINE Real quantile_of(global const Real *in, long start, index_t first, index_t width, index_t length, index_t inner,
                        Quantile wanted)
{
    Order orders[WIDTH];
    uint count = 0;
    UNROLLED (k, WIDTH) {
        const Real x = k < width & first + k < length ? in[start + k * (long)inner] : NAN;
        orders[k] = x == x ? flipped(JOIN(as_, ORDER)(x)) : EMPTY;
        count += x == x;
    }
    sort_window(orders);

    const Between place = place_among(count ? count : 1, wanted);
    Order low = orders[0], high = orders[1];
    UNROLLED (k, WIDTH - 1) {
        low = k < place.rank ? orders[k + 1] : low;
        high = k <= place.rank ? orders[k + 1] : high;
    }
    const Real value = value_between(AS_REAL(flipped(low)), AS_REAL(flipped(high)), place.fraction);
    return count < (uint)wanted.min_count ? NAN : value;
}

KERNEL quantile_short(global const Real *restrict in, Divisor length, Divisor inner, index_t before, index_t width,
                      Quantile wanted, global Real *restrict out, index_t size, index_t packs, index_t span)
{
    const size_t first = get_global_id(0) * span * LANES, end = min(first + span * LANES, (size_t)size);
#if LANES > 1
    AS_VECTORS
#endif
    for (size_t i = first; i < end; i++) {
        index_t line = divide(i, inner);
        const index_t along = take_digit(&line, length);
        out[i] =
            quantile_of(in, i - (long)before * inner.value, along - before, width, length.value, inner.value, wanted);
    }
}
