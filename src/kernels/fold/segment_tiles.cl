/* Cuts segments into tiles of equal work, after Merrill and Garland. A path takes one step for each element, and one
 * for the end of each segment, so neither a huge segment nor a stretch of empty ones makes a tile slow:
 *
 *     elements   a a a | | b b b b b b b b b b b b | c | d d |        | ends a segment
 *     tiles      0 . . . . 1 . . . . . 2 . . . . . 3 . . . . .
 *
 * An item finds where one tile starts, every `stride` steps. If that is inside a segment of up to SHORT elements, as
 * the first b would be if b were short, it goes back to the segment's start. So only long segments are ever cut.
 *
 *   OFFSET   the type of the offsets, and of the (segment, element) that is stored for each tile and for the end */

KERNEL find_tiles(global const OFFSET *restrict offsets, index_t segments, index_t stride,
                  global OFFSET *restrict tiles, index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span;
    for (index_t tile = first; tile < min(first + span, count); tile++) {
        const index_t steps = min(tile * stride, (index_t)offsets[segments] + segments);
        index_t ended = 0;
        for (index_t most = segments; ended < most;) {
            const index_t middle = most - (most - ended) / 2;
            if (offsets[middle] + middle <= steps)
                ended = middle;
            else
                most = middle - 1;
        }
        const index_t start = offsets[ended], length = offsets[min(ended + 1, segments)] - start;
        tiles[2 * tile] = ended;
        tiles[2 * tile + 1] = length <= SHORT ? start : steps - ended;
    }
}
