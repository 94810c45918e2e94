#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/image/padded.h"
#include "api/image/spline.h"
#include "api/image/stencil.h"
#include "backend/image.h"
#include "engine/scope.h"

/* A constant or an edge has no spline filter of its own. As in SciPy, so much of it is stored and filtered too. */
enum { MARGIN = 12 };

enum { LONG_ROW = 64 };

/* A sampling that has been checked, all but its coordinates. */
typedef struct request {
    const tlf_array *x;
    int axes;
    bool needs_filter;
    sampling plan;
    tlf_dtype result;
} request;

static bool read_request(request *asked, const tlf_array *x, int axes, int order, const tlf_sample_opts *opts)
{
    tlf_sample_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_spline_order(order) || !border_check(options.border) ||
        !check_last_axes(x, axes, TLF_MAX_RANK - 1, "there are coordinates"))
        return false;
    if ((unsigned)options.outside > TLF_OUTSIDE_WRAP)
        return FAIL(TLF_ERROR_VALUE, "outside %d is not from 0 to %d", (int)options.outside, TLF_OUTSIDE_WRAP);
    tlf_dtype result = options.dtype ? options.dtype : order ? smooth_type(x) : x->dtype;
    if (!dtype_check(result, array_has_f64(x)) || (DTYPES[result].kind != KIND_COMPLEX && !check_real(x)))
        return false;
    if (order && !dtype_is_inexact(result))
        return FAIL(TLF_ERROR_TYPE, "dtype %s is not a float or complex type", DTYPES[result].name);

    stencil filled = {0};
    if (!stencil_set_border(&filled, computed_type(result), BORDER_OF(TLF_BORDER_CONSTANT, options)))
        return false;
    *asked = (request){x,
                       axes,
                       order > 1 && !options.has_coefficients,
                       {.order = order,
                        .border = options.border,
                        .outside = options.outside,
                        .dtype = computed_type(result),
                        .fill = filled.fill},
                       result};
    return true;
}

static tlf_array *coefficients_of(request *asked)
{
    sampling *plan = &asked->plan;
    const shape *dims = &asked->x->shape;
    tlf_array *x = as_type(asked->x, plan->dtype);
    tlf_border border = plan->border;
    if (x && border < TLF_BORDER_SYMMETRIC) {
        plan->margin = MARGIN;
        stencil_axis axes[TLF_MAX_RANK];
        for (int axis = 0; axis < dims->rank; axis++)
            axes[axis] = centred_axis(dims->dims[axis], axis < dims->rank - asked->axes ? 1 : 2 * MARGIN + 1);
        x = stencil_pad(&(stencil){.border = border, .fill = plan->fill}, x, plan->dtype, axes);
        border = border == TLF_BORDER_EDGE ? TLF_BORDER_SYMMETRIC : TLF_BORDER_REFLECT;
    }
    for (int axis = dims->rank - asked->axes; axis < dims->rank; axis++) {
        tlf_array *earlier = x;
        x = spline_coefficients(earlier, axis, plan->order, border);
        tlf_release(earlier);
    }
    return x;
}

/* (batch, the sampled axes). The kernel converts what it reads from any real type to a float. */
static tlf_array *images_of(request *asked)
{
    const tlf_array *x = asked->needs_filter ? coefficients_of(asked) : asked->x;
    if (x && DTYPES[asked->plan.dtype].kind != KIND_FLOAT)
        x = as_type(x, asked->plan.dtype);
    if (!x)
        return NULL;
    shape dims = {asked->axes + 1, {-1}};
    for (int axis = 1; axis <= asked->axes; axis++)
        dims.dims[axis] = x->shape.dims[x->shape.rank - dims.rank + axis];
    x = reshaped(x, dims);
    bool runs_backwards = false;
    for (int axis = 0; x && axis < dims.rank; axis++)
        runs_backwards |= x->layout.strides[axis] < 0;
    return runs_backwards ? tlf_copy(x) : (tlf_array *)x;
}

static bool plan_result(shape *dims, const request *asked, const shape *coordinates)
{
    const shape *whole = &asked->x->shape;
    *dims = *whole;
    dims->rank -= asked->axes;
    if (dims->rank + coordinates->rank - 1 > TLF_MAX_RANK)
        return FAIL(TLF_ERROR_VALUE, "the result would have more than %d axes", TLF_MAX_RANK);
    for (int axis = 1; axis < coordinates->rank; axis++)
        dims->dims[dims->rank++] = coordinates->dims[axis];
    return shape_check(dims) && (shape_size(dims) == 0 || shape_size(whole) > 0 ||
                                 FAIL(TLF_ERROR_VALUE, "shape %s has no elements to sample", SHAPE_TEXT(whole)));
}

static tlf_array *sample(request *asked, const tlf_array *coordinates)
{
    shape dims;
    if (!coordinates || !plan_result(&dims, asked, &coordinates->shape))
        return NULL;
    tlf_array *result = scoped(array_new(coordinates->context, asked->plan.dtype, &dims));
    if (!result || array_is_empty(result))
        return as_type(result, asked->result);

    const tlf_array *images = images_of(asked);
    if (!images || !array_view(images, &asked->plan.images))
        return NULL;
    expression places;
    bool queued =
        array_input(coordinates, computed_type(statistic_type(coordinates, coordinates->dtype)), "resample", &places);
    if (queued) {
        queued = launch_resample(result->context, array_buffer(result), &places, &asked->plan);
        expression_release(&places);
    }
    buffer_release(asked->plan.images.buffer);
    return queued ? as_type(result, asked->result) : NULL;
}

static tlf_array *map_coordinates(const tlf_array *x, const tlf_array *coordinates, int order,
                                  const tlf_sample_opts *opts)
{
    request asked;
    if (!array_check_context(x, coordinates, "coordinates") || !check_real(coordinates) ||
        !shape_check_rank(&coordinates->shape, 1, "coordinates"))
        return NULL;
    int64_t axes = coordinates->shape.dims[0];
    return read_request(&asked, x, (int)(axes < INT32_MAX ? axes : INT32_MAX), order, opts)
               ? sample(&asked, coordinates)
               : NULL;
}

tlf_array *tlf_map_coordinates(const tlf_array *x, const tlf_array *coordinates, int order, const tlf_sample_opts *opts)
{
    return x && coordinates ? COMPOSE("map_coordinates", map_coordinates(x, coordinates, order, opts)) : NULL;
}

/* Coordinates as a lazy sum of one term for each axis of the result. A term is (axes, ...), and varies only along the
 * first axis and its own. The terms are stored, or where rows are long, the last of them and the sum of the others. */
typedef struct term_sum {
    tlf_context *context;
    int axes, rank;
    int64_t width;
    tlf_array *is_axis[TLF_MAX_RANK]; /* true at that place along the first axis */
    tlf_array *total;
} term_sum;

static tlf_array *indices_along(const term_sum *sum, int axis, int64_t length)
{
    tlf_array *indices = tlf_arange(sum->context, TLF_I64, 0, length, 1);
    return indices ? lay_along(indices, sum->rank + 1, axis) : NULL;
}

static term_sum begin_sum(tlf_context *context, int axes, int rank, int64_t width)
{
    term_sum sum = {context, axes, rank, .width = width};
    tlf_array *numbers = indices_along(&sum, 0, axes);
    for (int axis = 0; axis < axes; axis++)
        sum.is_axis[axis] = tlf_equal(numbers, tlf_int(numbers, axis));
    return sum;
}

static void add_term(term_sum *sum, tlf_array *term, int axis)
{
    bool is_last = axis == sum->rank - 1, has_long_rows = sum->width >= LONG_ROW;
    if (sum->rank > 1 && (is_last || !has_long_rows) &&
        (tlf_eval(term) != TLF_OK || (axis && has_long_rows && tlf_eval(sum->total) != TLF_OK)))
        term = NULL;
    sum->total = axis ? tlf_add(sum->total, term) : term;
}

/* Every (rank + 1)th number, along the first axis. Unlike an upload, it does not wait for the work before it. */
static tlf_array *column_of(const term_sum *sum, const double *numbers, const tlf_array *zero)
{
    tlf_array *column = (tlf_array *)zero;
    for (int64_t axis = 0; axis < sum->axes; axis++)
        if (numbers[axis * (sum->rank + 1)] != 0 || axis == 0)
            column = tlf_where(sum->is_axis[axis], tlf_real(zero, numbers[axis * (sum->rank + 1)]), column);
    return column;
}

static tlf_array *affine_transform(const tlf_array *x, int axes, const double *matrix, int rank, const int64_t *dims,
                                   int order, const tlf_sample_opts *opts)
{
    request asked;
    shape wanted;
    if (!read_request(&asked, x, axes, order, opts) || !check_list(axes, matrix, "rows") ||
        !shape_read(&wanted, rank, dims) || !shape_check(&wanted))
        return NULL;
    if (rank < 1 || rank >= TLF_MAX_RANK)
        return FAIL_NULL(TLF_ERROR_VALUE, "rank %d is outside 1 to %d", rank, TLF_MAX_RANK - 1);
    asked.plan.keeps_rows = true;
    for (int64_t row = 0; row < axes - 1; row++)
        asked.plan.keeps_rows &= fabs(matrix[row * (rank + 1) + rank - 1]) < 0.125;
    term_sum sum = begin_sum(x->context, axes, rank, dims[rank - 1]);
    tlf_array *zero = tlf_zeros(x->context, TLF_DTYPE_AUTO, 0, NULL);
    for (int axis = 0; axis < rank; axis++) {
        tlf_array *term = tlf_mul(column_of(&sum, matrix + axis, zero), indices_along(&sum, axis + 1, dims[axis]));
        add_term(&sum, axis ? term : tlf_add(column_of(&sum, matrix + rank, zero), term), axis);
    }
    return sample(&asked, sum.total);
}

tlf_array *tlf_affine_transform(const tlf_array *x, int axes, const double *matrix, int rank, const int64_t *dims,
                                int order, const tlf_sample_opts *opts)
{
    return x ? COMPOSE("affine_transform", affine_transform(x, axes, matrix, rank, dims, order, opts)) : NULL;
}

static tlf_array *sample_grid(const tlf_array *x, int axes, tlf_array *const *vectors, int order,
                              const tlf_sample_opts *opts)
{
    request asked;
    if (!read_request(&asked, x, axes, order, opts) || !check_list(axes, vectors, "vectors"))
        return NULL;
    for (int axis = 0; axis < axes; axis++) {
        if (!array_check_context(x, vectors[axis], "coordinates") || !check_real(vectors[axis]))
            return NULL;
        if (vectors[axis]->shape.rank != 1)
            return FAIL_NULL(TLF_ERROR_VALUE, "vector %d has shape %s, and must have 1 axis", axis + 1,
                             SHAPE_TEXT(&vectors[axis]->shape));
    }
    asked.plan.keeps_rows = true;
    term_sum sum = begin_sum(x->context, axes, axes, tlf_size(vectors[axes - 1]));
    for (int axis = 0; axis < axes; axis++) {
        tlf_array *vector = as_type(lay_along(vectors[axis], axes + 1, axis + 1), statistic_type(x, TLF_I64));
        add_term(&sum, tlf_where(sum.is_axis[axis], vector, tlf_int(x, 0)), axis);
    }
    return sample(&asked, sum.total);
}

tlf_array *tlf_sample_grid(const tlf_array *x, int axes, tlf_array *const *vectors, int order,
                           const tlf_sample_opts *opts)
{
    if (!x || any_is_null(axes, vectors))
        return NULL;
    return COMPOSE("sample_grid", sample_grid(x, axes, vectors, order, opts));
}
