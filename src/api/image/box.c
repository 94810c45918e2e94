#include "api/image/box.h"

#include "api/common/operands.h"
#include "api/common/options.h"
#include "core/integers.h"

bool plan_box(box_filter *box, const tlf_array *x, int rank, const int64_t *sizes, tlf_border border)
{
    bool averages = box->plan.kind == STENCIL_FOLD && box->plan.fold == COMBINE_MEAN;
    if (!check_last_axes(x, rank, TLF_MAX_RANK, "there are sizes") || !check_list(rank, sizes, "sizes") ||
        !(averages || check_real(x)) || !window_axes(box->axes, x, rank, sizes, box->options.origins))
        return false;
    box->dtype = box->dtype ? box->dtype : averages ? smooth_type(x) : x->dtype;
    box->taps = 1;
    for (int axis = 0; axis < x->shape.rank; axis++)
        box->taps = min64(box->taps * box->axes[axis].taps, (int64_t)MOST_TAPS + 1);
    return stencil_set_border(&box->plan, box->dtype, BORDER_OF(border, box->options));
}

bool read_box_options(box_filter *box, const tlf_filter_opts *opts)
{
    return options_read(&box->options, sizeof box->options, opts);
}

bool plan_mask(box_filter *box, const tlf_array *x, const tlf_array *mask, tlf_border border)
{
    return check_table(x, mask, "mask") && plan_box(box, x, mask->shape.rank, mask->shape.dims, border);
}
