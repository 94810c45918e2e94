/* Tilefire's sampling kernel takes the nearest element, or draws straight lines, in one pass. What it cannot do is
 * blended from the neighbours of each position, which it fetches one at a time. */
#include "common/interpolate.h"

#include <math.h>

typedef enum curve { NEAREST, LOWER, LINEAR, COSINE, HERMITE, CATMULL_ROM } curve;

static const curve CURVES[] = {
    [AF_INTERP_NEAREST] = NEAREST,
    [AF_INTERP_LOWER] = LOWER,
    [AF_INTERP_LINEAR] = LINEAR,
    [AF_INTERP_BILINEAR] = LINEAR,
    [AF_INTERP_LINEAR_COSINE] = COSINE,
    [AF_INTERP_BILINEAR_COSINE] = COSINE,
    [AF_INTERP_CUBIC] = HERMITE,
    [AF_INTERP_BICUBIC] = HERMITE,
    [AF_INTERP_CUBIC_SPLINE] = CATMULL_ROM,
    [AF_INTERP_BICUBIC_SPLINE] = CATMULL_ROM,
};

bool check_interpolation(af_interp_type method)
{
    return check_range(method, 0, COUNT_OF(CURVES) - 1, "method");
}

/* The dims to which the positions broadcast. */
static dim4 dims_of(sample_points points)
{
    dim4 dims = ONE_ELEMENT;
    for (int sampled = 0; sampled < RANK; sampled++)
        for (int axis = 0; points.along[sampled] && axis < RANK; axis++)
            if (dims.axes[axis] == 1)
                dims.axes[axis] = tlf_dims(points.along[sampled])[axis];
    return dims;
}

/* Whether each member of a batch along this axis has both its own elements and its own positions. */
static bool is_paired(const tlf_array *x, sample_points points, int axis)
{
    return !points.along[axis] && shape_of(x).axes[axis] != 1 && dims_of(points).axes[axis] != 1;
}

static bool has_pairs(const tlf_array *x, sample_points points)
{
    bool found = false;
    for (int axis = 0; axis < RANK; axis++)
        found |= is_paired(x, points, axis);
    return found;
}

static tlf_array *indices_below(int64_t count)
{
    return tlf_arange(call_context(), TLF_I64, 0, count, 1);
}

/* The positions along each of these axes, on a new first axis. Unlike tlf_stack's, the result is lazy. */
static tlf_array *coordinates_of(sample_points points, int count, const int *axes)
{
    tlf_array *rows = tlf_reshape(indices_below(count), RANK + 1, (int64_t[]){count, 1, 1, 1, 1});
    tlf_array *coordinates = tlf_expand_dims(points.along[axes[0]], 0);
    for (int row = 1; row < count; row++)
        coordinates = tlf_where(tlf_equal(rows, tlf_int(rows, row)), points.along[axes[row]], coordinates);
    return coordinates;
}

/* One launch of the kernel, which wants the batch's axes first and the sampled ones last. A paired axis is sampled too,
 * at each of its indices. */
static tlf_array *sample(const tlf_array *x, sample_points points, int order, tlf_dtype type)
{
    int batch[RANK], sampled[RANK], batch_count = 0, sampled_count = 0;
    for (int axis = 0; axis < RANK; axis++) {
        if (is_paired(x, points, axis))
            points.along[axis] = along(indices_below(shape_of(x).axes[axis]), axis);
        if (points.along[axis])
            sampled[sampled_count++] = axis;
        else
            batch[batch_count++] = axis;
    }
    if (!all_well() || sampled_count == 0)
        return NULL;
    for (int i = 0; i < sampled_count; i++)
        batch[batch_count + i] = sampled[i];
    tlf_array *values = tlf_map_coordinates(tlf_permute(x, RANK, batch), coordinates_of(points, sampled_count, sampled),
                                            order, TLF_OPTS(tlf_sample_opts, .border = TLF_BORDER_EDGE, .dtype = type));

    /* Each axis of the batch is there twice, from `x` and from the positions, and one of the two has length 1. */
    for (int i = batch_count - 1; values && i >= 0; i--)
        values = tlf_squeeze(tlf_dims(values)[i] == 1 ? values : tlf_swap_axes(values, i, i + 1 + batch[i]), i);
    return values;
}

/* How far a position is past the element below it, after any easing. */
static tlf_array *fraction_of(const tlf_array *p, curve shape)
{
    tlf_array *t = tlf_sub(p, tlf_floor(p));
    return shape == COSINE ? tlf_square(tlf_sin(tlf_mul(t, tlf_real(t, M_PI / 2)))) : t;
}

/* An integer, so that a sum with it is as wide as the device allows. */
static tlf_array *index_below(const tlf_array *p)
{
    return tlf_cast(tlf_floor(p), TLF_I64);
}

/* The cubic from b to c whose slopes there are `tension` times c - a and d - b: a straight line, and what bends it. */
static tlf_array *cubic(tlf_array *const neighbours[4], const tlf_array *t, double tension)
{
    const tlf_array *a = neighbours[0], *b = neighbours[1], *c = neighbours[2], *d = neighbours[3];
    tlf_array *rise = tlf_sub(c, b), *rest = tlf_sub(tlf_int(t, 1), t), *scale = tlf_real(t, tension);
    tlf_array *leaving = tlf_sub(tlf_mul(scale, tlf_sub(c, a)), rise);
    tlf_array *arriving = tlf_sub(tlf_mul(scale, tlf_sub(d, b)), rise);
    tlf_array *bend = tlf_mul(rest, tlf_sub(tlf_mul(rest, leaving), tlf_mul(t, arriving)));
    return tlf_add(b, tlf_mul(t, tlf_add(rise, bend)));
}

/* The positions along the axes before `axis` are indices already. */
static tlf_array *blend(const tlf_array *x, sample_points points, curve shape, int axis)
{
    if (axis == RANK)
        return sample(x, points, 0, type_of(x)->mean);
    const tlf_array *p = points.along[axis];
    if (!p)
        return blend(x, points, shape, axis + 1);

    tlf_scope *scope = tlf_scope_open(); /* so that only one line of neighbours is held at a time */
    bool is_cubic = shape >= HERMITE;
    tlf_array *neighbours[4] = {NULL}, *below = index_below(p), *t = fraction_of(p, shape);
    for (int i = !is_cubic; i < 3 + is_cubic; i++) {
        points.along[axis] = tlf_add(below, tlf_int(below, i - 1));
        neighbours[i] = all_well() ? blend(x, points, shape, axis + 1) : NULL;
    }
    tlf_array *value = is_cubic ? cubic(neighbours, t, shape == HERMITE ? 1 : 0.5)
                                : tlf_add(neighbours[1], tlf_mul(t, tlf_sub(neighbours[2], neighbours[1])));
    tlf_array *kept = tlf_keep(tlf_copy(as_type(value, type_of(x)->mean)));
    tlf_scope_close(scope);
    value = tlf_contiguous(kept);
    tlf_release(kept);
    return value;
}

/* The kernel would give a weight of 0 to the next member of a paired batch, whose NaN would then spread. It also weighs
 * both ends of a line, so between equal integers it can fall just short, and be truncated. */
static bool kernel_draws_lines(const tlf_array *x, sample_points points)
{
    return !has_pairs(x, points) && type_of(x)->kind >= FLOATING;
}

tlf_array *interpolate(const tlf_array *x, sample_points points, af_interp_type method)
{
    if (!check_interpolation(method) || !x || !all_well())
        return NULL;
    curve shape = CURVES[method];
    bool has_slopes = shape >= LINEAR;
    if (shape >= HERMITE || (has_slopes && !kernel_draws_lines(x, points)))
        return blend(x, points, shape, 0);

    for (int axis = 0; axis < RANK; axis++) {
        const tlf_array *p = points.along[axis];
        if (p && shape == LOWER)
            points.along[axis] = tlf_floor(p);
        else if (p && shape == COSINE)
            points.along[axis] = tlf_add(index_below(p), fraction_of(p, shape));
    }
    return sample(x, points, has_slopes, tlf_dtype_of(x));
}
