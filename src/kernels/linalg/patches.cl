/* The right factor of a convolution, read from the images as it is needed. A line is one patch, and they count through
 * the images, their rows and their columns. The terms count through the window's rows, its columns and the channels.
 * The Side has the stride of an image for that of a line, and the stride of a channel for that of a term. */

/* The corner of a patch, or the distance from there to a term. */
typedef struct {
    index_t y, x, offset;
} Pixel;

INLINE Pixel pixel_at(const Windows *windows, index_t y, index_t x, index_t offset)
{
    return (Pixel){y, x, offset + y * windows->y.pixel_stride + x * windows->x.pixel_stride};
}

INLINE Pixel corner_of(const Windows *windows, Side side, index_t line)
{
    const index_t x = take_digit(&line, windows->x.patches), y = take_digit(&line, windows->y.patches);
    return pixel_at(windows, y * windows->y.step - windows->y.padding, x * windows->x.step - windows->x.padding,
                    place_of(side, line, 0));
}

INLINE Pixel tap_of(const Windows *windows, Side side, index_t term)
{
    const index_t channel = take_digit(&term, windows->channels), x = take_digit(&term, windows->window_width);
    return pixel_at(windows, term * windows->y.dilation, x * windows->x.dilation, channel * side.strides.term);
}

INLINE bool is_in_image(const Windows *windows, Pixel corner, Pixel tap)
{
    return (corner.y + tap.y < windows->y.pixels) & (corner.x + tap.x < windows->x.pixels);
}
