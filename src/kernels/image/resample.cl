/* Samples images by a B-spline, at the coordinates that the load gives. For each result it finds
 * the ORDER + 1 taps along every axis and their weights, and adds up the box of elements that they span.
 *
 *   AXES         how many are sampled. The load gives the first's coordinate; a step in each leaf leads to the next's
 *   BOX_ROWS     in that box: ORDER + 1 to the power of AXES - 1
 *   ELEMENT      the images' type
 *   ONE_IMAGE    there is no batch of them
 *   DENSE_ROWS   their last stride is 1
 *   OUTSIDE      a tlf_outside
 *   BATCH        results that are computed together, with no branch between them */

enum { OUTSIDE_BORDER, OUTSIDE_FILL, OUTSIDE_WRAP };

#define TAPS_ALONG (ORDER + 1)
#define NO_TAP ((index_t)-1) /* it lies in a constant border */
#define FOR_AXES(axis) _Pragma("unroll") for (uint axis = 0; axis < AXES; axis++)
#define FOR_TAPS(k) _Pragma("unroll") for (uint k = 0; k < TAPS_ALONG; k++)

typedef JOIN(OUT, _real) Weight;
typedef JOIN(ELEMENT, _stored) Element;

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

OUTLINE In within_period(In distance, In period)
{
    return distance < period ? distance : fmod(distance, period);
}

/* A coordinate near the axis that has the same value as one outside it, or NaN for the fill. A mirror is applied before
 * rounding, since it decides which way a half goes. */
INLINE In brought_near(In c, In size)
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

/* Gives the first tap, and the places that the taps would have if there were no border. */
INLINE index_t lay_taps(Line *line, In c, index_t stride, index_t margin, bool is_inside)
{
    const offset_t whole = (offset_t)c - (!is_inside && c < (offset_t)c);
    const In fraction = c - whole;
    const bool rounds_up = ORDER % 2 == 0 && fraction >= 0.5f;
    const index_t first = whole + rounds_up + margin - ORDER / 2;
#if ORDER > 0
    spline_weights(line->weights, ORDER % 2 ? fraction : fraction + (rounds_up ? -0.5f : 0.5f));
#endif
    FOR_TAPS (k)
        line->places[k] = (first + k) * stride;
    return first;
}

INLINE Out add_up(const Line *lines, global const Element *elements, index_t image, Out fill, bool is_within)
{
#pragma OPENCL FP_CONTRACT ON
    const bool may_fill = !is_within && BORDER == BORDER_CONSTANT;
    Out total = 0;
#pragma unroll(BOX_ROWS <= 36 ? BOX_ROWS : 1)
    for (ulong row = 0; row < BOX_ROWS; row++) {
        index_t start = image;
        Weight weight = 1;
        bool is_filled = false;
        ulong digits = row;
#pragma unroll
        for (int axis = AXES - 2; axis >= 0; axis--, digits /= TAPS_ALONG) {
            const uint k = digits % TAPS_ALONG;
            is_filled |= may_fill && lines[axis].places[k] == NO_TAP;
            start += lines[axis].places[k];
            weight *= ORDER ? lines[axis].weights[k] : 1;
        }
        Out sum = 0;
        FOR_TAPS (k) {
            const index_t place = lines[AXES - 1].places[k];
            const bool is_fill = is_filled || (may_fill && place == NO_TAP);
            global const Element *tap = is_within && DENSE_ROWS ? elements + (start + lines[AXES - 1].places[0]) + k
                                                                : elements + (start + place);
            const Out value = is_fill ? fill : (Out)JOIN(decode_, ELEMENT)(*tap);
            if (ORDER == 0)
                return value;
            sum = lines[AXES - 1].weights[k] * value + sum;
        }
        total = weight * sum + total;
    }
    return total;
}

#define SAMPLER_PARAMETERS                                                                         \
    Steps steps, global const Element *restrict elements, Images images, Out fill, Divisor points, \
        global Stored *restrict out
#define SAMPLER ((Sampler){SOURCE, steps, elements, images, fill})

typedef struct {
    Source source;
    Steps steps;
    global const Element *elements;
    Images images;
    Out fill;
} Sampler;

/* The load of one axis's coordinates. */
INLINE Source source_of(const Sampler *sampler, uint axis)
{
    Source source = sampler->source;
#pragma unroll
    for (uint leaf = 0; leaf < LEAF_SLOTS; leaf++)
        source.geometry.leaves[leaf].offset += axis * sampler->steps.of_leaf[leaf];
    return source;
}

/* Where each result of a batch lies: its image's first element, and its coordinates. */
typedef struct {
    index_t images[BATCH];
    In coordinates[AXES][BATCH];
} Batch;

INLINE void load_lane(Batch *batch, uint l, const Sampler *sampler, Divisor points, index_t i)
{
    const index_t point = ONE_IMAGE ? i : take_digit(&i, points);
    batch->images[l] = sampler->images.offset + (ONE_IMAGE ? 0 : i * sampler->images.image_stride);
    FOR_AXES (axis) {
        const Source source = source_of(sampler, axis);
        batch->coordinates[axis][l] = load(&source, point);
    }
}

INLINE In last_coordinate(const Images *images, uint axis)
{
    return images->axes[axis].size - 2 * images->margin - 1;
}

INLINE Out sample_anywhere(const Sampler *sampler, const Batch *batch, uint l)
{
    const Images *images = &sampler->images;
    Line lines[AXES];
    FOR_AXES (axis) {
        const In given = batch->coordinates[axis][l], last = last_coordinate(images, axis);
        const In c = given >= 0 && given <= last ? given : brought_near(given, last + 1);
        if (c != c)
            return sampler->fill;
        const index_t size = images->axes[axis].size, stride = images->axes[axis].stride;
        const index_t first = lay_taps(&lines[axis], c, stride, images->margin, false);
        FOR_TAPS (k) {
            const index_t tap = folded_back(first + k, size);
            lines[axis].places[k] = tap < size ? tap * stride : NO_TAP;
        }
    }
    return add_up(lines, sampler->elements, batch->images[l], sampler->fill, false);
}

/* The result, if it is the fill for lying outside, or has no tap in the border. Otherwise it sets `is_wrong`. Either
 * way it reads only within the image, which has no axis shorter than the taps. */
INLINE Out sample_within(const Sampler *sampler, const Batch *batch, size_t l, uint *is_wrong)
{
    const Images *images = &sampler->images;
    Line lines[AXES];
    bool is_outside = false, is_bordering = false;
    FOR_AXES (axis) {
        const In c = batch->coordinates[axis][l];
        const bool is_inside = (c >= 0) & (c <= last_coordinate(images, axis));
        const index_t stride = images->axes[axis].stride,
                      first = lay_taps(&lines[axis], is_inside ? c : 0, stride, images->margin, true);
        const bool fits = first < images->axes[axis].size - ORDER;
        FOR_TAPS (k)
            lines[axis].places[k] = ((fits ? first : 0) + k) * stride;
        is_outside |= !is_inside;
        is_bordering |= !fits;
    }
    const bool is_fill = OUTSIDE == OUTSIDE_FILL && is_outside;
    *is_wrong = (is_outside | is_bordering) & !is_fill;
    const Out value = add_up(lines, sampler->elements, batch->images[l], sampler->fill, true);
    return is_fill ? sampler->fill : value;
}

/* Whether sample_within may be called. */
INLINE bool has_room(const Images *images)
{
    bool fits = true;
    FOR_AXES (axis)
        fits &= images->axes[axis].size > ORDER;
    return fits;
}
