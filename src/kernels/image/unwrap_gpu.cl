/* The output is cut into periods: the fewest whole lines that make whole packs. An item works out once which taps
 * lie at its place in a period, and then writes that pack in REPEATS periods. A group is TX packs wide, so its row
 * of the tile runs across as many short patches as fit.
 *
 *   PACK     the plain bits of LANES elements
 *   PADDED   a tap may lie outside the image */

typedef struct {
    index_t line, y, x; /* from the start of the period, and from that line's corner */
    index_t offset;     /* from that corner, in memory */
} Tap;

INLINE Element tapped(global const Element *in, const Images *images, LineStart line, Tap tap)
{
    const index_t corner = line.image + line.y * images->row_stride + line.x * images->column_stride;
    const bool inside = !PADDED || (line.y + tap.y < images->height && line.x + tap.x < images->width);
    return inside ? in[corner + tap.offset] : (Element)0;
}

/* `one_line` says that the taps share a line, as all but a few packs' do. */
INLINE void write_packs(global const Element *in, global Element *out, const Images *images, const Sweep *sweep,
                        const Tap *taps, index_t first, index_t step, index_t at, index_t pitch, const bool one_line)
{
    union {
        Element lane[LANES];
        PACK bits;
    } packs[REPEATS]; /* every load is under way before the first is needed */
    UNROLLED (k, REPEATS)
        FOR_LANES (l) {
            const index_t number = min(first + k * step + taps[one_line ? 0 : l].line, sweep->lines - 1);
            packs[k].lane[l] = tapped(in, images, line_of(images, sweep, number), taps[l]);
        }
    UNROLLED (k, REPEATS)
        if (first + k * step + taps[LANES - 1].line < sweep->lines)
            *(global PACK *)(out + (at + k * pitch)) = packs[k].bits;
}

/* A period has `period_lines` lines and `period_size` elements, and is `tiles` groups wide. */
KERNEL unwrap(global const Element *restrict in, global Element *restrict out, Images images, Sweep sweep,
              index_t period_lines, index_t period_size, Divisor tiles)
{
    index_t period = get_group_id(0);
    const index_t place = (take_digit(&period, tiles) * TX + get_local_id(0) % TX) * LANES;
    period = period * (GROUP / TX * REPEATS) + get_local_id(0) / TX;
    if (place >= period_size)
        return;

    Tap taps[LANES];
    FOR_LANES (l) {
        index_t rest = place + l;
        taps[l].x = take_digit(&rest, sweep.taps) * sweep.tap_step;
        taps[l].y = COLUMNS ? 0 : take_digit(&rest, sweep.runs) * sweep.dilation_y;
        taps[l].x += COLUMNS ? 0 : take_digit(&rest, sweep.patches) * sweep.patch_step;
        taps[l].line = rest;
        taps[l].offset = taps[l].y * images.row_stride + taps[l].x * images.column_stride;
    }

    const index_t first = period * period_lines, step = GROUP / TX * period_lines;
    const index_t at = period * period_size + place, pitch = GROUP / TX * period_size;
    if (taps[0].line == taps[LANES - 1].line) {
        write_packs(in, out, &images, &sweep, taps, first, step, at, pitch, true);
        return;
    }
    write_packs(in, out, &images, &sweep, taps, first, step, at, pitch, false);

    /* The output may end within a pack. */
    const index_t last = sweep.lines / period_lines, last_line = last * period_lines;
    if (last - period < GROUP / TX * REPEATS && (last - period) % (GROUP / TX) == 0 &&
        last_line + taps[LANES - 1].line >= sweep.lines) {
        FOR_LANES (l) {
            const LineStart line = line_of(&images, &sweep, last_line + taps[l].line);
            if (last_line + taps[l].line < sweep.lines)
                out[last * period_size + place + l] = tapped(in, &images, line, taps[l]);
        }
    }
}
