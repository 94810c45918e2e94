#include "api/image/padded.h"

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "backend/image.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { LEAST_STRIP = 1 << 22 }; /* in padded elements */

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

static shape result_shape(const tlf_array *x, const stencil_axis *axes)
{
    shape dims = x->shape;
    for (int axis = 0; axis < dims.rank; axis++)
        dims.dims[axis] = axes[axis].results;
    return dims;
}

tlf_array *stencil_in_strips(filter_method *method, const stencil *plan, const tlf_array *x, tlf_dtype dtype,
                             const stencil_axis *axes)
{
    stencil_axis strip[TLF_MAX_RANK];
    double padded = 1;
    int cut = -1;
    for (int axis = 0; axis < x->shape.rank; axis++) {
        strip[axis] = axes[axis];
        padded *= (double)(axes[axis].results + axes[axis].taps - 1);
        if (axes[axis].taps == 1 && (cut < 0 || axes[axis].length > axes[cut].length))
            cut = axis;
    }
    double share = (4 * (double)tlf_size(x) + LEAST_STRIP) / padded;
    if (cut < 0 || share >= 1)
        return method(plan, x, dtype, axes);

    shape dims = result_shape(x, axes);
    tlf_array *result = scoped(array_new(x->context, dtype, &dims));
    int64_t length = axes[cut].length, step = max64((int64_t)(share * (double)length), 1);
    for (int64_t start = 0; start < length && result; start += step) {
        strip[cut] = centred_axis(min64(step, length - start), 1);
        tlf_array *lines = tlf_slice(x, cut, start, start + step, 1),
                  *place = tlf_slice(result, cut, start, start + step, 1);
        if (!lines ||
            COMPOSE_STATUS("filter", tlf_assign(place, method(plan, lines, dtype, strip)) == TLF_OK) != TLF_OK)
            return NULL;
    }
    return result;
}

tlf_array *stencil_run_listed(const stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    stencil_axis roomy[TLF_MAX_RANK] = {0};
    shape window = x->shape, dims = result_shape(x, axes);
    int64_t slab = 1;
    for (int axis = 0; axis < window.rank; axis++) {
        roomy[axis] = axes[axis];
        window.dims[axis] = axes[axis].taps;
        slab = min64(axis ? slab * axes[axis].results : 1, LISTED_OVERRUN);
    }
    roomy[0].results += ceil_div(LISTED_OVERRUN, slab);
    tlf_array *result = scoped(array_new(x->context, dtype, &dims));
    tlf_array *padded = result ? stencil_pad(plan, x, dtype, roomy) : NULL;
    tlf_array *taps = padded ? scoped(array_positions(x->context, &window, &padded->layout)) : NULL;
    taps = plan->chosen ? gather_along(flattened(taps), 0, plan->chosen) : taps;
    view first_taps;
    buffer *distances;
    if (!padded || !table_of(taps, TLF_I64, &distances) || !array_view(padded, &first_taps))
        return NULL;
    first_taps.shape = dims;
    bool queued = launch_listed(x->context, array_buffer(result), &first_taps, distances, tlf_size(taps), plan);
    buffer_release(first_taps.buffer);
    return queued ? result : NULL;
}
