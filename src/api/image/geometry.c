#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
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

/* An (axes, length) table of what one axis of the result adds to each coordinate, laid along that axis. Their sum is
 * lazy, so that only they are stored, or if rows are long, the last of them and each row's start. */
static tlf_array *add_term(tlf_array *sum, const tlf_array *table, int axis, int rank)
{
    if (!table)
        return NULL;
    shape dims = {rank + 1, {table->shape.dims[0]}};
    for (int i = 0; i < rank; i++)
        dims.dims[i + 1] = i == axis ? table->shape.dims[1] : 1;
    tlf_array *term = rank == 1 || tlf_eval(table) == TLF_OK ? reshaped(table, dims) : NULL;
    if (axis > 1 && axis == rank - 1 && table->shape.dims[1] >= LONG_ROW && tlf_eval(sum) != TLF_OK)
        return NULL;
    return axis == 0 ? term : tlf_add(sum, term);
}

/* A lazy (count, 1) of every `stride`th number. Unlike an upload, it does not wait for the work before it. */
static tlf_array *column_of(const tlf_array *like, const double *numbers, int count, int stride)
{
    tlf_array *rows = tlf_expand_dims(tlf_arange(like->context, TLF_I64, 0, count, 1), 1);
    tlf_array *column = tlf_full(like->context, TLF_DTYPE_AUTO, 2, (int64_t[]){count, 1}, numbers[0]);
    for (int64_t row = 1; row < count; row++)
        column = tlf_where(tlf_equal(rows, tlf_int(like, row)), tlf_real(like, numbers[row * stride]), column);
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
    tlf_array *sum = NULL;
    for (int axis = 0; axis < rank; axis++) {
        tlf_array *indices = tlf_cast(tlf_arange(x->context, TLF_I64, 0, dims[axis], 1), statistic_type(x, TLF_I64));
        tlf_array *table = tlf_mul(column_of(x, matrix + axis, axes, rank + 1), indices);
        sum = add_term(sum, axis ? table : tlf_add(column_of(x, matrix + rank, axes, rank + 1), table), axis, rank);
    }
    return sample(&asked, sum);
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
    tlf_array *rows = tlf_expand_dims(tlf_arange(x->context, TLF_I64, 0, axes, 1), 1), *sum = NULL;
    for (int axis = 0; axis < axes; axis++) {
        tlf_array *vector = as_type(vectors[axis], statistic_type(x, TLF_I64));
        sum = add_term(sum, tlf_where(tlf_equal(rows, tlf_int(x, axis)), vector, tlf_int(x, 0)), axis, axes);
    }
    return sample(&asked, sum);
}

tlf_array *tlf_sample_grid(const tlf_array *x, int axes, tlf_array *const *vectors, int order,
                           const tlf_sample_opts *opts)
{
    if (!x || any_is_null(axes, vectors))
        return NULL;
    return COMPOSE("sample_grid", sample_grid(x, axes, vectors, order, opts));
}
