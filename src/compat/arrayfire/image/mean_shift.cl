/* An item starts at one pixel's position and colour. It moves to the mean of the nearby pixels of like colour until it
 * settles, and writes the colour that it has then. Both arrays are (images, CHANNELS, height, width).
 *
 *   T          float or double
 *   CHANNELS   1 or 3
 *
 * Means are truncated, so each is rounded just as ArrayFire's is: a sum, times the reciprocal of the count. */

#pragma OPENCL FP_CONTRACT OFF

#define FOR_CHANNELS(c) for (int c = 0; c < CHANNELS; c++)

typedef struct {
    long x, y;
    T colour[CHANNELS];
} Pixel;

T squared_distance(const Pixel *a, const Pixel *b)
{
    T sum = 0;
    FOR_CHANNELS (c)
        sum += (a->colour[c] - b->colour[c]) * (a->colour[c] - b->colour[c]);
    return sum;
}

Pixel read_pixel(global const T *image, long width, long height, long x, long y)
{
    Pixel pixel = {x, y};
    FOR_CHANNELS (c)
        pixel.colour[c] = image[(c * height + y) * width + x];
    return pixel;
}

/* It is the centre itself if no pixel is like that. */
Pixel mean_around(Pixel centre, global const T *image, long width, long height, long radius, T tolerance)
{
    Pixel sum = {0};
    long count = 0;
    for (long y = max(centre.y - radius, 0L); y <= min(centre.y + radius, height - 1); y++) {
        for (long x = max(centre.x - radius, 0L); x <= min(centre.x + radius, width - 1); x++) {
            const Pixel pixel = read_pixel(image, width, height, x, y);
            if (squared_distance(&pixel, &centre) <= tolerance) {
                count++;
                sum.x += x;
                sum.y += y;
                FOR_CHANNELS (c)
                    sum.colour[c] += pixel.colour[c];
            }
        }
    }
    if (count == 0)
        return centre;
    const T share = 1 / (T)count;
    Pixel mean = {(long)(sum.x * share), (long)(sum.y * share)};
    FOR_CHANNELS (c)
        mean.colour[c] = trunc(sum.colour[c] * share);
    return mean;
}

kernel void mean_shift(global T *modes, global const T *images, long pixels, long width, long height, long radius,
                       T tolerance, uint iterations)
{
    const long i = get_global_id(0), area = width * height, place = i % area, start = i / area * CHANNELS * area;
    if (i >= pixels)
        return;
    Pixel centre = read_pixel(images + start, width, height, place % width, place / width);
    for (bool is_settled = false; iterations > 0 && !is_settled; iterations--) {
        const Pixel mean = mean_around(centre, images + start, width, height, radius, tolerance);
        const ulong steps = abs(mean.x - centre.x) + abs(mean.y - centre.y);
        is_settled = steps == 0 || steps + squared_distance(&mean, &centre) <= 1;
        centre = mean;
    }
    FOR_CHANNELS (c)
        modes[start + c * area + place] = centre.colour[c];
}
