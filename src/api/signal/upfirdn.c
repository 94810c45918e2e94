#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/signal/lines.h"
#include "backend/signal.h"
#include "core/integers.h"
#include "core/rearrange.h"
#include "engine/evaluate.h"
#include "engine/scope.h"

static bool check_factor(const char *name, int64_t factor)
{
    return (factor >= 1 && factor <= INT32_MAX) ||
           FAIL(TLF_ERROR_VALUE, "%s %" PRId64 " is outside 1 to %d", name, factor, INT32_MAX);
}

static bool plan_length(polyphase *plan, int64_t length)
{
    int64_t last;
    if (__builtin_mul_overflow(length - 1, plan->up, &last) || __builtin_add_overflow(last, plan->tap_count, &last))
        return FAIL(TLF_ERROR_VALUE, "%" PRId64 " elements, upsampled by %" PRId64 ", would be more than 2^63 - 1",
                    length, plan->up);
    plan->out_length = last > 0 ? ceil_div(last, plan->down) : 0;
    return true;
}

static bool plan_extension(polyphase *plan, const tlf_upfirdn_opts *options, tlf_dtype dtype, int64_t length)
{
    plan->extension = options->extension;
    if ((unsigned)plan->extension > TLF_EXTEND_LINE)
        return FAIL(TLF_ERROR_VALUE, "extension %d is outside 0 to %d", (int)plan->extension, TLF_EXTEND_LINE);
    if (plan->extension != TLF_EXTEND_CONSTANT)
        return length > 0 || FAIL(TLF_ERROR_VALUE, "the axis is empty, so only a constant can extend it");
    weak_number fill = options->exact_fill ? options->exact_fill->weak : weak_real(options->fill);
    if (!fill.dtype)
        return FAIL(TLF_ERROR_TYPE, "exact_fill is an array, and must be a weak scalar");
    if (fill.dtype == TLF_C128 && DTYPES[dtype].kind != KIND_COMPLEX)
        return FAIL(TLF_ERROR_TYPE, "the constant is complex, and the elements are %s", DTYPES[dtype].name);
    return number_convert(&fill, dtype, &plan->fill);
}

/* Each element is read many times, so it is stored first if reading it takes more than a load and a cast. */
static bool open_input(expression *elements, const signal_lines *lines, const tlf_array *x, tlf_dtype dtype)
{
    if (!lines_input(lines, x, dtype, "upfirdn", elements))
        return false;
    expression_merge_axes(elements);
    bool is_cheap = elements->shape.rank == 1 && elements->node_count <= 2;
    return is_cheap || !has_room_to_store(x->context, elements) || store_elements(x->context, elements);
}

static bool launch(polyphase *plan, const signal_lines *lines, const tlf_array *x, const tlf_array *taps, tlf_array *y)
{
    expression elements;
    buffer *table = taps ? array_packed(taps) : NULL;
    bool queued = table && open_input(&elements, lines, x, y->dtype);
    if (queued) {
        plan->taps = table;
        queued = launch_upfirdn(x->context, array_buffer(y), &elements, lines->extent, plan);
        expression_release(&elements);
    }
    buffer_release(table);
    return queued;
}

static tlf_array *upfirdn(const tlf_array *x, const tlf_array *taps, int64_t up, int64_t down, int axis,
                          const tlf_upfirdn_opts *opts)
{
    tlf_upfirdn_opts options;
    if (!options_read(&options, sizeof options, opts) || !array_check_context(x, taps, "the taps") ||
        !shape_axis(&x->shape, &axis) || !check_factor("up", up) || !check_factor("down", down))
        return NULL;
    if (taps->shape.rank != 1 || array_is_empty(taps))
        return FAIL_NULL(TLF_ERROR_VALUE, "the taps have shape %s, and must be a vector that is not empty",
                         SHAPE_TEXT(&taps->shape));
    tlf_dtype dtype = dtype_available(dtype_promote(dtype_promote(x->dtype, TLF_F32), taps->dtype), array_has_f64(x));
    polyphase plan = {.tap_count = taps->shape.dims[0], .up = up, .down = down};
    shape dims = x->shape;
    if (!plan_length(&plan, dims.dims[axis]) || !plan_extension(&plan, &options, dtype, dims.dims[axis]))
        return NULL;

    signal_lines lines = context_traits(x->context)->gpu_shape ? lines_along(x, axis) : lines_as_rows(x, axis);
    dims.dims[axis] = plan.out_length;
    tlf_array *y = shape_check(&dims) ? lines_result(&lines, x->context, dtype, &dims) : NULL;
    if (!y || array_is_empty(y))
        return y;
    if (array_is_empty(x)) { /* the kernel reads only the constant, but needs some input to be given */
        x = tlf_zeros(x->context, dtype, dims.rank, dims.dims);
        if (!x)
            return NULL;
    }
    return launch(&plan, &lines, x, as_type(taps, dtype), y) ? y : NULL;
}

tlf_array *tlf_upfirdn(const tlf_array *x, const tlf_array *taps, int64_t up, int64_t down, int axis,
                       const tlf_upfirdn_opts *opts)
{
    return x && taps ? COMPOSE("upfirdn", upfirdn(x, taps, up, down, axis, opts)) : NULL;
}
