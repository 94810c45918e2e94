#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/options.h"
#include "core/integers.h"
#include "engine/apply.h"
#include "engine/scope.h"
#include "engine/write.h"

/* Ends a public call whose first argument is a context. */
#define CREATE(operation, context, body) ((context) ? COMPOSE(operation, body) : refuse_null_context(operation))

static tlf_array *constant(tlf_context *context, weak_number value, tlf_dtype dtype)
{
    return scoped(typed_scalar(context, value, dtype));
}

/* A lazy copy of the repeats, which can be written to. */
static tlf_array *spread(const tlf_array *x, const shape *dims)
{
    return x ? tlf_cast(tlf_broadcast_to(x, dims->rank, dims->dims), x->dtype) : NULL;
}

/* 0, 1, 2... */
static tlf_array *counting(tlf_context *context, int64_t count)
{
    return scoped(array_positions(context, &(shape){1, {count}}, &(layout){0, {1}}));
}

static tlf_array *empty(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims)
{
    shape asked;
    return array_plan(&asked, &dtype, context, TLF_F64, rank, dims) ? array_new(context, dtype, &asked) : NULL;
}

tlf_array *tlf_empty(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims)
{
    return context ? deliver("empty", empty(context, dtype, rank, dims)) : refuse_null_context("empty");
}

static tlf_array *full(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, double value)
{
    shape asked;
    if (!array_plan(&asked, &dtype, context, TLF_F64, rank, dims))
        return NULL;
    return spread(constant(context, weak_real(value), dtype), &asked);
}

tlf_array *tlf_zeros(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims)
{
    return CREATE("zeros", context, full(context, dtype, rank, dims, 0));
}

tlf_array *tlf_ones(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims)
{
    return CREATE("ones", context, full(context, dtype, rank, dims, 1));
}

tlf_array *tlf_full(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, double value)
{
    return CREATE("full", context, full(context, dtype, rank, dims, value));
}

static tlf_array *full_like(const tlf_array *like, const tlf_array *value)
{
    if (!buffer_check_size(like->context, shape_size(&like->shape), DTYPES[like->dtype].size))
        return NULL;
    return spread(values_to_write(like, &like->shape, value), &like->shape);
}

tlf_array *tlf_full_like(const tlf_array *like, const tlf_array *value)
{
    return like && value ? COMPOSE("full_like", full_like(like, value)) : NULL;
}

static tlf_array *arange(tlf_context *context, tlf_dtype dtype, int64_t start, int64_t stop, int64_t step)
{
    if (step == 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "step 0 goes nowhere; it must be above or below 0");
    uint64_t distance = step > 0 ? (uint64_t)stop - (uint64_t)start : (uint64_t)start - (uint64_t)stop;
    uint64_t stride = step > 0 ? (uint64_t)step : -(uint64_t)step;
    uint64_t count = (step > 0 ? start < stop : start > stop) ? (distance - 1) / stride + 1 : 0;
    if (count > INT64_MAX)
        return FAIL_NULL(TLF_ERROR_VALUE, "%" PRIu64 " values are more than 2^63 - 1", count);
    shape dims;
    if (!array_plan(&dims, &dtype, context, TLF_I64, 1, (int64_t[]){(int64_t)count}))
        return NULL;
    weak_number first = {TLF_I64, .integer = (uint64_t)start}, last = first;
    last.integer += (count - 1) * (uint64_t)step;
    if (count > 0 && (!number_check(&first, dtype) || !number_check(&last, dtype)))
        return NULL;

    tlf_array *values = counting(context, dims.dims[0]);
    if (start != 0 || step != 1)
        values = tlf_add(tlf_mul(values, tlf_int(values, step)), tlf_int(values, start));
    return tlf_cast(values, dtype);
}

tlf_array *tlf_arange(tlf_context *context, tlf_dtype dtype, int64_t start, int64_t stop, int64_t step)
{
    return CREATE("arange", context, arange(context, dtype, start, stop, step));
}

static tlf_array *arange_real(tlf_context *context, tlf_dtype dtype, double start, double stop, double step)
{
    double steps = ceil((stop - start) / step);
    if (!isfinite(steps) || step == 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "steps of %g from %g to %g cannot be counted", step, start, stop);
    int64_t count = steps >= 0x1p63 ? INT64_MAX : steps > 0 ? (int64_t)steps : step > 0 ? start < stop : start > stop;
    shape dims;
    if (!array_plan(&dims, &dtype, context, TLF_F64, 1, &count))
        return NULL;
    if (!dtype_is_inexact(dtype))
        return FAIL_NULL(TLF_ERROR_TYPE, "%s is not a float or complex type", DTYPES[dtype].name);

    /* The step is the distance between the first two values, once they are rounded. */
    tlf_dtype part = DTYPES[dtype].real, working = dtype_promote(part, TLF_F32);
    tlf_array *first = tlf_cast(constant(context, weak_real(start), part), working);
    tlf_array *second = count > 1 ? tlf_cast(constant(context, weak_real(start + step), part), working) : first;
    return tlf_cast(tlf_add(first, tlf_mul(tlf_cast(counting(context, count), working), tlf_sub(second, first))),
                    dtype);
}

tlf_array *tlf_arange_real(tlf_context *context, tlf_dtype dtype, double start, double stop, double step)
{
    return CREATE("arange_real", context, arange_real(context, dtype, start, stop, step));
}

static tlf_array *linspace(tlf_context *context, tlf_dtype dtype, double start, double stop, int64_t count,
                           const tlf_linspace_opts *opts)
{
    tlf_linspace_opts options;
    shape dims;
    if (!options_read(&options, sizeof options, opts) || !array_plan(&dims, &dtype, context, TLF_F64, 1, &count))
        return NULL;
    tlf_dtype working = options.working_type ? options.working_type : TLF_F64;
    if (working < TLF_F16 || working > TLF_F64)
        return FAIL_NULL(TLF_ERROR_TYPE, "working_type %d is not f16, f32 or f64", (int)working);
    int64_t steps = max64(options.exclude_stop ? count : count - 1, 1);
    double distance = nearest_float(nearest_float(stop, working) - nearest_float(start, working), working);
    double step = distance / nearest_float((double)steps, working);

    tlf_array *at = counting(context, count);
    tlf_array *values = tlf_cast(at, dtype_available(working, context_traits(context)->has_f64));
    values = tlf_add(tlf_mul(values, tlf_real(at, step)), tlf_real(at, start));
    values = tlf_where(tlf_equal(at, tlf_int(at, steps)), tlf_real(at, stop), values);
    return tlf_cast(dtype_is_inexact(dtype) ? values : tlf_floor(values), dtype);
}

tlf_array *tlf_linspace(tlf_context *context, tlf_dtype dtype, double start, double stop, int64_t count,
                        const tlf_linspace_opts *opts)
{
    return CREATE("linspace", context, linspace(context, dtype, start, stop, count, opts));
}

static bool meshgrid(int count, tlf_array *const *vectors, tlf_array **grids, const tlf_meshgrid_opts *opts)
{
    tlf_meshgrid_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_list(count, vectors, "vectors") ||
        !check_list(count, grids, "grids"))
        return false;
    if (count > TLF_MAX_RANK)
        return FAIL(TLF_ERROR_VALUE, "%d vectors would make more than %d axes", count, TLF_MAX_RANK);
    shape dims = {.rank = count};
    int swapped = options.cartesian && count > 1 ? 2 : 0;
    for (int i = 0; i < count; i++) {
        if (vectors[i]->shape.rank != 1)
            return FAIL(TLF_ERROR_VALUE, "shape %s is not a vector's", SHAPE_TEXT(&vectors[i]->shape));
        dims.dims[i ^ (i < swapped)] = vectors[i]->shape.dims[0];
    }
    for (int i = 0; i < count; i++) {
        layout placed = {.offset = vectors[i]->layout.offset};
        placed.strides[i ^ (i < swapped)] = vectors[i]->layout.strides[0];
        grids[i] = shape_check(&dims) ? tlf_keep(spread(scoped(array_alias(vectors[i], &dims, &placed)), &dims)) : NULL;
        if (!grids[i])
            return false;
    }
    return true;
}

tlf_status tlf_meshgrid(int count, tlf_array *const *vectors, tlf_array **grids, const tlf_meshgrid_opts *opts)
{
    tlf_array *made[TLF_MAX_RANK] = {NULL};
    tlf_status status = any_is_null(count, vectors)
                            ? conclude_null("meshgrid", "array")
                            : COMPOSE_STATUS("meshgrid", meshgrid(count, vectors, grids ? made : NULL, opts));
    for (int i = 0; grids && i < count; i++)
        grids[i] = status == TLF_OK ? scoped(made[i]) : array_discard(i < TLF_MAX_RANK ? made[i] : NULL);
    return status;
}

/* Compares the number of the diagonal that each element of a matrix is on with `offset`. */
static tlf_array *compare_diagonals(operator_id op, tlf_context *context, int64_t rows, int64_t columns, int64_t offset)
{
    tlf_array *numbers = scoped(array_positions(context, &(shape){2, {rows, columns}}, &(layout){rows, {-1, 1}}));
    tlf_array *chosen = tlf_int(numbers, (int64_t)((uint64_t)rows + (uint64_t)clamp64(offset, -rows, columns)));
    return chosen ? scoped(apply(op, (const tlf_array *[]){numbers, chosen})) : NULL;
}

static tlf_array *eye(tlf_context *context, tlf_dtype dtype, int64_t rows, int64_t columns, int64_t offset)
{
    shape dims;
    if (!array_plan(&dims, &dtype, context, TLF_F64, 2, (int64_t[]){rows, columns}))
        return NULL;
    return tlf_cast(compare_diagonals(OP_EQUAL, context, rows, columns, offset), dtype);
}

tlf_array *tlf_eye(tlf_context *context, tlf_dtype dtype, int64_t rows, int64_t columns, int64_t offset)
{
    return CREATE("eye", context, eye(context, dtype, rows, columns, offset));
}

static tlf_array *diag(const tlf_array *x, int64_t offset)
{
    if (!shape_check_rank(&x->shape, 1, "vectors"))
        return NULL;
    shape dims = x->shape;
    int64_t *side = &dims.dims[dims.rank - 1];
    if (offset == INT64_MIN || __builtin_add_overflow(*side, abs64(offset), side))
        return FAIL_NULL(TLF_ERROR_VALUE, "offset %" PRId64 " makes a side of more than 2^63 - 1", offset);
    if (!axes_insert(&dims, &(layout){0}, dims.rank, *side, 0))
        return NULL;
    tlf_array *matrices = tlf_zeros(x->context, x->dtype, dims.rank, dims.dims);
    return tlf_assign(tlf_diagonal(matrices, offset), x) == TLF_OK ? matrices : NULL;
}

tlf_array *tlf_diag(const tlf_array *x, int64_t offset)
{
    return x ? COMPOSE("diag", diag(x, offset)) : NULL;
}

static tlf_array *triangle(const tlf_array *x, operator_id kept, int64_t offset)
{
    if (!shape_check_rank(&x->shape, 2, "matrices"))
        return NULL;
    const int64_t *sides = &x->shape.dims[x->shape.rank - 2];
    return tlf_where(compare_diagonals(kept, x->context, sides[0], sides[1], offset), x,
                     constant(x->context, weak_real(0), x->dtype));
}

tlf_array *tlf_tril(const tlf_array *x, int64_t offset)
{
    return x ? COMPOSE("tril", triangle(x, OP_LESS_EQUAL, offset)) : NULL;
}

tlf_array *tlf_triu(const tlf_array *x, int64_t offset)
{
    return x ? COMPOSE("triu", triangle(x, OP_GREATER_EQUAL, offset)) : NULL;
}
