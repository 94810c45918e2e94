/* Finds each value's interval among the knots, and goes that far along the line between their heights. An item takes
 * `span` values.
 *
 *   SEARCHES   how many it looks up at once
 *   PARTS      the numbers in a height: 2 if it is complex */

typedef struct {
    global const In *at;
    index_t intervals; /* 1 even if there is just one knot */
    index_t last;
    In low, high, scale;
} Knots;

INLINE bool all_fit(const index_t *starts, const In *values, const Knots *knots)
{
    bool fit = true;
    UNROLLED (l, SEARCHES)
        fit &= (knots->at[starts[l]] <= values[l]) & (values[l] < knots->at[min(starts[l] + 1, knots->last)]) |
               !((values[l] >= knots->low) & (values[l] < knots->high));
    return fit;
}

/* Knots are often even, and values often in order, so a guess or the `recent` interval often saves the search. */
INLINE void find_intervals(index_t *starts, const In *values, const Knots *knots, index_t recent)
{
    UNROLLED (l, SEARCHES) {
        const In guess = (values[l] - knots->low) * knots->scale;
        starts[l] = guess > 0 && guess < knots->intervals ? min((index_t)guess, knots->intervals - 1) : 0;
    }
    if (all_fit(starts, values, knots))
        return;
    UNROLLED (l, SEARCHES)
        starts[l] = recent;
    if (SEARCHES > 1 && all_fit(starts, values, knots))
        return;
    UNROLLED (l, SEARCHES)
        starts[l] = 0;
    search(starts, values, SEARCHES, knots->at, knots->intervals, true);
    UNROLLED (l, SEARCHES)
        starts[l] -= starts[l] > 0;
}

/* An infinity can spoil the line as seen from one end, and leave it whole from the other. */
INLINE In on_line(In x, In x0, In x1, In y0, In y1)
{
    const In slope = (y1 - y0) / (x1 - x0), forwards = slope * (x - x0) + y0;
    if (forwards == forwards)
        return forwards;
    const In backwards = slope * (x - x1) + y1;
    return backwards != backwards && y0 == y1 ? y0 : backwards;
}

/* `beyond` has the heights to the left and to the right of all the knots. */
KERNEL interp(SOURCE_PARAMETERS, global const In *restrict at, global const In *restrict heights,
              global const In *restrict beyond, index_t last, global In *restrict out, index_t size, index_t span)
{
    const Source source = SOURCE;
    const Knots knots = {at, max(last, (index_t)1), last, at[0], at[last], last / (at[last] - at[0])};
    const index_t first = get_global_id(0) * span, end = min(first + span, size);
    index_t starts[SEARCHES] = {0};
    for (index_t i = first; i < end; i += SEARCHES) {
        In values[SEARCHES];
        UNROLLED (l, SEARCHES)
            values[l] = load(&source, min(i + l, end - 1));
        find_intervals(starts, values, &knots, starts[SEARCHES - 1]);
        UNROLLED (l, SEARCHES) {
            const In x = values[l];
            const size_t from = starts[l], to = min(starts[l] + 1, last);
            UNROLLED (part, PARTS) {
                const In y0 = heights[from * PARTS + part], y1 = heights[to * PARTS + part];
                In y;
                if (x >= knots.low & x < knots.high)
                    y = x == at[from] ? y0 : on_line(x, at[from], at[to], y0, y1);
                else if (x<knots.low | x> knots.high)
                    y = beyond[(x > knots.high) * PARTS + part];
                else if (x == x | last == 0)
                    y = heights[(size_t)last * PARTS + part];
                else
                    y = part ? 0 : x;
                out[(size_t)min(i + l, end - 1) * PARTS + part] = y;
            }
        }
    }
}
