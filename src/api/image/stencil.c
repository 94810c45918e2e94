#include "api/image/stencil.h"

#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/image/padded.h"
#include "backend/image.h"
#include "core/integers.h"
#include "engine/evaluate.h"
#include "engine/scope.h"

bool stencil_set_border(stencil *plan, tlf_dtype dtype, image_border border)
{
    weak_number fill = number_of_fill(border_fill(border), dtype);
    if (!fill.dtype)
        return FAIL(TLF_ERROR_TYPE, "exact_fill is an array, and must be a weak scalar");
    if (fill.dtype == TLF_C128 && DTYPES[dtype].kind != KIND_COMPLEX)
        return FAIL(TLF_ERROR_TYPE, "the border's value is complex, and the elements are %s", DTYPES[dtype].name);
    plan->border = border.kind;
    return border_check(border.kind) &&
           (border.kind != TLF_BORDER_CONSTANT || number_convert(&fill, dtype, &plan->fill));
}

bool check_last_axes(const tlf_array *x, int count, int most, const char *what)
{
    if (count < 1 || count > most)
        return FAIL(TLF_ERROR_VALUE, "%s for %d axes, and 1 to %d are taken", what, count, most);
    return count <= x->shape.rank || FAIL(TLF_ERROR_VALUE, "%s for %d axes, and shape %s has %d", what, count,
                                          SHAPE_TEXT(&x->shape), x->shape.rank);
}

bool check_table(const tlf_array *x, const tlf_array *table, const char *what)
{
    int64_t size = shape_size(&table->shape);
    if (table->shape.rank < 1 || table->shape.rank > x->shape.rank)
        return FAIL(TLF_ERROR_VALUE, "the %s, of shape %s, must have 1 to %d axes, as shape %s has", what,
                    SHAPE_TEXT(&table->shape), x->shape.rank, SHAPE_TEXT(&x->shape));
    if (size < 1 || size > MOST_TAPS)
        return FAIL(TLF_ERROR_VALUE, "the %s, of shape %s, must have 1 to %d elements", what, SHAPE_TEXT(&table->shape),
                    MOST_TAPS);
    return array_check_context(x, table, what);
}

bool window_axes(stencil_axis *axes, const tlf_array *x, int rank, const int64_t *sizes, const int64_t *origins)
{
    for (int axis = 0, given = rank - x->shape.rank; axis < x->shape.rank; axis++, given++) {
        int64_t size = given < 0 ? 1 : sizes[given], origin = given < 0 || !origins ? 0 : origins[given];
        if (size < 1 || size > MOST_TAPS)
            return FAIL(TLF_ERROR_VALUE, "size %" PRId64 " is outside 1 to %d", size, MOST_TAPS);
        if (origin < -(size / 2) || origin > (size - 1) / 2)
            return FAIL(TLF_ERROR_VALUE,
                        "origin %" PRId64 " is outside %" PRId64 " to %" PRId64 ", for a window of %" PRId64, origin,
                        -(size / 2), (size - 1) / 2, size);
        axes[axis] = centred_axis(x->shape.dims[axis], size);
        axes[axis].origin -= origin;
    }
    return true;
}

int only_window_axis(const stencil_axis *axes, int rank)
{
    int found = -1, count = 0;
    for (int axis = 0; axis < rank; axis++)
        if (axes[axis].taps > 1)
            found = axis, count++;
    return count == 1 ? found : -1;
}

tlf_array *flipped(const tlf_array *x)
{
    tlf_array *result = (tlf_array *)x;
    for (int axis = 0; axis < tlf_rank(x); axis++)
        result = tlf_flip(result, axis);
    return result;
}

tlf_dtype smooth_type(const tlf_array *x)
{
    return dtype_is_inexact(x->dtype) ? x->dtype : dtype_available(dtype_promote(x->dtype, TLF_F32), array_has_f64(x));
}

tlf_array *weights_from(tlf_context *context, tlf_dtype dtype, const shape *dims, double *values)
{
    tlf_dtype real = DTYPES[dtype].real == TLF_F64 ? TLF_F64 : TLF_F32;
    return tlf_from_host(context, real, dims->rank, dims->dims, narrow_in_place(values, shape_size(dims), real));
}

bool stencil_open_input(expression *input, const tlf_array *x, tlf_dtype dtype)
{
    if (layout_fastest_axis(&x->layout, &x->shape) != x->shape.rank - 1)
        x = tlf_contiguous(x);
    if (!x || !array_leaf(x, input))
        return false;
    expression_cast(input, dtype);
    return prepare_input(x->context, input, "stencil");
}

static bool run_tiled(tlf_array *result, const stencil *plan, const tlf_array *x, tlf_dtype dtype)
{
    expression input;
    if (!stencil_open_input(&input, x, dtype))
        return false;
    bool queued = launch_stencil(x->context, array_buffer(result), &input, plan);
    expression_release(&input);
    return queued;
}

/* A tile of one row has room for the longest line of taps. */
static tlf_array *run_along_rows(stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes, int axis)
{
    int last = x->shape.rank - 1;
    stencil_axis swapped[TLF_MAX_RANK] = {0};
    for (int i = 0; i <= last; i++)
        swapped[i] = axes[i == axis ? last : i == last ? axis : i];
    tlf_array *rows = tlf_swap_axes(x, axis, last);
    return rows ? tlf_contiguous(tlf_swap_axes(stencil_run(plan, rows, dtype, swapped), axis, last)) : NULL;
}

tlf_array *stencil_run(stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    shape dims = x->shape;
    for (int axis = 0; axis < dims.rank; axis++)
        dims.dims[axis] = axes[axis].results;
    if (!shape_check(&dims))
        return NULL;
    bool is_empty = shape_size(&dims) == 0, fits = !is_empty && stencil_set_axes(plan, axes, dims.rank);
    bool must_tile = plan->kind == STENCIL_BODY || plan->skips_border;
    bool is_tiled = fits && (must_tile || stencil_suits_tiles(x->context, plan, dtype));
    int line = only_window_axis(axes, dims.rank);
    if (!is_empty && !is_tiled && line >= 0 && line < dims.rank - 1)
        return run_along_rows(plan, x, dtype, axes, line);
    if (!is_empty && !is_tiled)
        return stencil_in_strips(stencil_run_listed, plan, x, dtype, axes);

    tlf_array *result = scoped(array_new(x->context, plan->result ? plan->result : dtype, &dims));
    return result && (is_empty || run_tiled(result, plan, x, dtype)) ? result : NULL;
}
