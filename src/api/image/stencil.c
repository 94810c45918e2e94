#include "api/image/stencil.h"

#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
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

tlf_array *stencil_pad(const stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    int64_t before[TLF_MAX_RANK], after[TLF_MAX_RANK];
    for (int axis = 0; axis < x->shape.rank; axis++) {
        before[axis] = -axes[axis].origin;
        after[axis] = max64(axes[axis].results + axes[axis].taps - 1 - before[axis] - axes[axis].length, 0);
    }
    if (plan->border != TLF_BORDER_CONSTANT)
        return tlf_pad(as_type(x, dtype), x->shape.rank, before, after, plan->border);
    expression fill;
    expression_of_scalar(&fill, computed_type(dtype), plan->fill);
    return tlf_pad_with(as_type(x, dtype), x->shape.rank, before, after, scoped(array_lazy(x->context, &fill)));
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

/* `chosen` has the row-major positions in the window of the taps that count, or is NULL if they all do. */
static bool run_listed(tlf_array *result, const stencil *plan, const tlf_array *x, const stencil_axis *axes,
                       const tlf_array *chosen)
{
    stencil_axis roomy[TLF_MAX_RANK];
    shape window = x->shape;
    int64_t slab = 1;
    for (int axis = 0; axis < window.rank; axis++) {
        roomy[axis] = axes[axis];
        window.dims[axis] = axes[axis].taps;
        slab = min64(axis ? slab * axes[axis].results : 1, LISTED_OVERRUN);
    }
    roomy[0].results += ceil_div(LISTED_OVERRUN, slab);
    tlf_array *padded = stencil_pad(plan, x, result->dtype, roomy);
    tlf_array *taps = padded ? scoped(array_positions(x->context, &window, &padded->layout)) : NULL;
    taps = chosen ? gather_along(flattened(taps), 0, chosen) : taps;
    view first_taps;
    buffer *distances;
    if (!padded || !table_of(taps, TLF_I64, &distances) || !array_view(padded, &first_taps))
        return false;
    first_taps.shape = result->shape;
    bool queued = launch_listed(x->context, array_buffer(result), &first_taps, distances, tlf_size(taps), plan);
    buffer_release(first_taps.buffer);
    tlf_release(padded);
    return queued;
}

tlf_array *stencil_run_chosen(const stencil *plan, const tlf_array *x, const stencil_axis *axes,
                              const tlf_array *chosen)
{
    tlf_array *result = scoped(array_new(x->context, x->dtype, &x->shape));
    return result && (array_is_empty(x) || run_listed(result, plan, x, axes, chosen)) ? result : NULL;
}

/* A tile of one row has room for the longest line of taps. */
static tlf_array *run_along_rows(stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes, int axis)
{
    int last = x->shape.rank - 1;
    stencil_axis swapped[TLF_MAX_RANK];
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

    tlf_array *result = scoped(array_new(x->context, plan->result ? plan->result : dtype, &dims));
    if (!result || is_empty)
        return result;
    return (is_tiled ? run_tiled(result, plan, x, dtype) : run_listed(result, plan, x, axes, NULL)) ? result : NULL;
}
