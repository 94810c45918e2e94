#include "core/stencil.h"

#include "core/error.h"

static bool is_left_alone(stencil_axis axis)
{
    return axis.taps == 1 && axis.origin == 0 && axis.results == axis.length;
}

bool stencil_set_axes(stencil *plan, const stencil_axis *axes, int rank)
{
    /* A body counts its axes from the last, so there each must keep its place. */
    int first_apart = plan->kind == STENCIL_BODY ? rank - plan->rank : rank, axis = rank - 1;
    for (int slot = STENCIL_AXES - 1; slot >= 0; slot--) {
        stencil_axis *taken = &plan->axes[slot];
        bool merges = axis < first_apart && (axis < 0 || is_left_alone(axes[axis]));
        *taken = merges ? centred_axis(1, 1) : axes[axis--];
        for (; merges && axis >= 0 && is_left_alone(axes[axis]); axis--)
            taken->results = taken->length *= axes[axis].length;
    }
    for (plan->images = 1; axis >= 0 && is_left_alone(axes[axis]); axis--)
        plan->images *= axes[axis].length;
    return axis < 0;
}

bool border_check(tlf_border border)
{
    return (unsigned)border <= TLF_BORDER_WRAP ||
           FAIL(TLF_ERROR_VALUE, "border %d is outside 0 to %d", (int)border, TLF_BORDER_WRAP);
}
