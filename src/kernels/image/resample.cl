/* Samples images by a B-spline, at the coordinates that the load gives. An item takes `span` results. For each it finds
 * the ORDER + 1 taps along every axis and their weights, and adds up the box of elements that they span.
 *
 *   AXES      how many are sampled. The load gives the first's coordinate; a step in each leaf leads to the next's
 *   ELEMENT   the images' type
 *   OUTSIDE   a tlf_outside */

enum { OUTSIDE_BORDER, OUTSIDE_FILL, OUTSIDE_WRAP };

#define TAPS_ALONG (ORDER + 1)
#define NO_TAP ((index_t)-1) /* it lies in a constant border */
#define FOR_AXES(axis) _Pragma("unroll") for (uint axis = 0; axis < AXES; axis++)
#define FOR_TAPS(k) _Pragma("unroll") for (uint k = 0; k < TAPS_ALONG; k++)

typedef JOIN(OUT, _real) Weight;

typedef struct {
    index_t offset, image_stride, margin;
    struct {
        index_t size, stride; /* the size counts the margins */
    } axes[AXES];
} Images;

typedef struct {
    index_t of_leaf[LEAF_SLOTS];
} Steps;

typedef struct {
    index_t places[TAPS_ALONG];
    Weight weights[TAPS_ALONG];
} Line;

INLINE In within_period(In distance, In period)
{
    return distance < period ? distance : fmod(distance, period);
}

/* A coordinate near the axis that has the same value as one outside it, or NaN for the fill. A mirror is applied before
 * rounding, since it decides which way a half goes. */
OUTLINE In brought_near(In c, In size)
{
    if (OUTSIDE == OUTSIDE_FILL || c != c)
        return NAN;
    if (OUTSIDE == OUTSIDE_BORDER && (BORDER == BORDER_CONSTANT || BORDER == BORDER_EDGE))
        return clamp(c, (In)-32, size + 32);
    if (size == 1)
        return c - c;
    if (OUTSIDE == OUTSIDE_WRAP || BORDER == BORDER_WRAP) {
        const In period = size - (OUTSIDE == OUTSIDE_WRAP), rest = within_period(fabs(c), period);
        return c < 0 ? period - rest : rest;
    }
    const In half_step = BORDER == BORDER_SYMMETRIC, period = 2 * (size - 1 + half_step);
    const In rest = within_period(fabs(c), period);
    if (c < 0)
        return rest > period / 2 ? period - rest : rest - half_step;
    return rest >= size ? period - rest - half_step : rest;
}

/* De Boor's recurrence, for a point that is `t` past the middle knot. */
INLINE void spline_weights(Weight *weights, Weight t)
{
    Weight factorial = 1;
    weights[0] = 1;
#pragma unroll
    for (int degree = 1; degree <= ORDER; degree++) {
        weights[degree] = t * weights[degree - 1];
#pragma unroll
        for (int k = degree - 1; k > 0; k--)
            weights[k] = (t + (degree - k)) * weights[k - 1] + ((k + 1) - t) * weights[k];
        weights[0] *= 1 - t;
        factorial *= degree;
    }
    FOR_TAPS (k)
        weights[k] *= 1 / factorial;
}

/* False if the result is the fill. */
INLINE bool find_taps(Line *line, In c, index_t size, index_t stride, index_t margin)
{
    const In length = size - 2 * margin;
    if (!(c >= 0 && c <= length - 1))
        c = OUTSIDE == OUTSIDE_FILL ? NAN : brought_near(c, length);
    if (c != c)
        return false;
    const offset_t whole = (offset_t)c - (c < (offset_t)c);
    const In fraction = c - whole;
    const bool rounds_up = ORDER % 2 == 0 && fraction >= 0.5f;
    const index_t first = whole + rounds_up + margin - ORDER / 2;
#if ORDER > 0
    spline_weights(line->weights, ORDER % 2 ? fraction : fraction + (rounds_up ? -0.5f : 0.5f));
#endif
    FOR_TAPS (k)
        line->places[k] = (first + k) * stride;
    if (first >= size || first + ORDER >= size) {
        FOR_TAPS (k) {
            const index_t tap = folded_back(first + k, size);
            line->places[k] = tap < size ? tap * stride : NO_TAP;
        }
    }
    return true;
}

INLINE Out add_up(const Line *lines, global const JOIN(ELEMENT, _stored) * image, Out fill)
{
#pragma OPENCL FP_CONTRACT ON
    uint rows = 1;
    FOR_AXES (axis)
        rows *= axis ? TAPS_ALONG : 1;
    Out total = 0;
#pragma unroll(AXES <= 3 ? 36 : 1)
    for (uint row = 0; row < rows; row++) {
        index_t start = 0;
        Weight weight = 1;
        bool is_filled = false;
        uint digits = row;
#pragma unroll
        for (int axis = AXES - 2; axis >= 0; axis--, digits /= TAPS_ALONG) {
            const uint k = digits % TAPS_ALONG;
            is_filled |= BORDER == BORDER_CONSTANT && lines[axis].places[k] == NO_TAP;
            start += lines[axis].places[k];
            weight *= ORDER ? lines[axis].weights[k] : 1;
        }
        Out sum = 0;
        FOR_TAPS (k) {
            const index_t place = lines[AXES - 1].places[k];
            const bool is_fill = is_filled || (BORDER == BORDER_CONSTANT && place == NO_TAP);
            const Out value = is_fill ? fill : (Out)JOIN(decode_, ELEMENT)(image[start + place]);
            if (ORDER == 0)
                return value;
            sum = lines[AXES - 1].weights[k] * value + sum;
        }
        total = weight * sum + total;
    }
    return total;
}

KERNEL resample(SOURCE_PARAMETERS, Steps steps, global const JOIN(ELEMENT, _stored) *restrict elements, Images images,
                Out fill, Divisor points, global Stored *restrict out, index_t count, index_t span)
{
    const index_t first = get_global_id(0) * span, end = min(first + (GROUP > 1 ? 1 : span), count);
    for (index_t i = first; i < end; i++) {
        index_t image = i;
        const index_t point = take_digit(&image, points);
        Source source = SOURCE;
        In coordinates[AXES];
        FOR_AXES (axis) {
            coordinates[axis] = load(&source, point);
#pragma unroll
            for (uint leaf = 0; leaf < LEAF_SLOTS; leaf++)
                source.geometry.leaves[leaf].offset += steps.of_leaf[leaf];
        }
        Line lines[AXES];
        bool has_value = true;
        FOR_AXES (axis)
            has_value = has_value && find_taps(&lines[axis], coordinates[axis], images.axes[axis].size,
                                               images.axes[axis].stride, images.margin);
        out[i] =
            encode(has_value ? add_up(lines, elements + (images.offset + image * images.image_stride), fill) : fill);
    }
}
