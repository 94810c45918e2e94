/* What both shapes of unwrap share. The output is a list of equal lines, each made of patches, each of runs of taps:
 *
 *                        a line is                      its patches   their runs    their taps
 *   patches as rows      one row of patches             those         window rows   window columns
 *   patches as columns   one tap of a row of patches    1             1             that row's patches
 *
 *   ELEMENT   an unsigned type of the elements' size
 *   COLUMNS   patches are columns */

typedef ELEMENT Element;

/* Where a line starts: its image in memory, and a corner that may lie in the padding. */
typedef struct {
    index_t image, y, x;
} LineStart;

INLINE LineStart line_of(const Images *images, const Sweep *sweep, index_t number)
{
    LineStart line = {0, take_digit(&number, sweep->patch_rows) * sweep->stride_y - sweep->padding_y,
                      -sweep->padding_x};
#if COLUMNS
    line.x += take_digit(&number, sweep->window_width) * sweep->dilation_x;
    line.y += take_digit(&number, sweep->window_height) * sweep->dilation_y;
#endif
    line.image = images->offset + number * images->stride;
    return line;
}
