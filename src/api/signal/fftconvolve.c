/* Runs the plan of a convolution by transforms. Large temporaries are released as soon as they have been read. */
#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/signal/convolution_plan.h"
#include "core/integers.h"
#include "engine/scope.h"

/* Releases the handle that `next` was made from, which may hold the last reference to a temporary. */
static tlf_array *after(tlf_array *previous, tlf_array *next)
{
    tlf_release(previous);
    return next;
}

/* Where an axis is among those of the blocks, in which each one that is cut has become two. */
static int block_axis(const convolution_plan *plan, int index)
{
    int position = index;
    for (int i = 0; i < index; i++)
        position += plan->axes[i].blocks > 1;
    return position;
}

/* Along an axis that is only broadcast, what is not wanted can be dropped at the start. */
static tlf_array *wanted_part(const convolution_plan *plan, const tlf_array *operand, tlf_dtype working)
{
    tlf_array *part = as_type(operand, working);
    for (int i = 0; i < plan->rank; i++) {
        const convolution_axis *axis = &plan->axes[i];
        if (!axis->is_transformed && operand->shape.dims[i] > axis->count)
            part = after(part, tlf_slice(part, i, axis->start, axis->start + axis->count, 1));
    }
    return part;
}

/* Takes over `x`, and gives what the blocks span. */
static tlf_array *padded(const convolution_plan *plan, tlf_array *x)
{
    int64_t before[TLF_MAX_RANK] = {0}, beyond[TLF_MAX_RANK] = {0};
    bool pads = false;
    for (int i = 0; i < plan->rank; i++) {
        const convolution_axis *axis = &plan->axes[i];
        if (!axis->is_padded)
            continue;
        int64_t first = axis->start - axis->skip, end = axis->start + axis->blocks * axis->step;
        x = after(x, tlf_slice(x, i, max64(first, 0), end, 1));
        before[i] = max64(-first, 0);
        beyond[i] = max64(end - axis->samples, 0);
        pads |= before[i] || beyond[i];
    }
    if (!pads)
        return x;
    return after(x, plan->fill ? tlf_pad_with(x, plan->rank, before, beyond, plan->fill)
                               : tlf_pad(x, plan->rank, before, beyond, plan->border));
}

/* Takes over `x`. In the view, the axis that counts the blocks comes just before the one that goes along them. */
static tlf_array *cut_into_blocks(const convolution_plan *plan, tlf_array *x)
{
    int order[TLF_MAX_RANK], rank = 0, added = plan->rank;
    for (int i = 0; i < plan->rank; i++) {
        order[rank++] = i;
        if (plan->axes[i].blocks > 1) {
            x = after(x, tlf_sliding_windows(x, i, plan->axes[i].length, plan->axes[i].step));
            order[rank++] = added++;
        }
    }
    return after(x, tlf_permute(x, rank, order));
}

/* Takes over both, and gives the circular convolution of each block. */
static tlf_array *multiply_spectra(const convolution_plan *plan, tlf_array *blocks, tlf_array *weights, bool is_real)
{
    int axes[TLF_MAX_RANK], count = 0;
    int64_t lengths[TLF_MAX_RANK];
    for (int i = 0; i < plan->rank; i++) {
        if (plan->axes[i].blocks > 1)
            weights = after(weights, tlf_expand_dims(weights, block_axis(plan, i)));
        if (plan->axes[i].is_transformed) {
            axes[count] = block_axis(plan, i + 1) - 1;
            lengths[count++] = plan->axes[i].length;
        }
    }
    if (count == 0)
        return tlf_mul(blocks, weights);

    /* The division by the length goes with the weights, so that the product is of the size of the sums. */
    const tlf_fftn_opts *plain = TLF_OPTS(tlf_fftn_opts, .lengths = lengths);
    const tlf_fftn_opts *scaled = TLF_OPTS(tlf_fftn_opts, .lengths = lengths, .norm = TLF_FFT_FORWARD);
    weights = after(weights, (is_real ? tlf_rfftn : tlf_fftn)(weights, count, axes, scaled));
    blocks = after(blocks, (is_real ? tlf_rfftn : tlf_fftn)(blocks, count, axes, plain));
    /* The factors outlast the inverse, since a lazy product that alone kept them would be stored to free them. */
    tlf_array *product = tlf_mul(blocks, weights);
    return after(weights,
                 after(blocks, after(product, (is_real ? tlf_irfftn : tlf_ifftn)(product, count, axes, scaled))));
}

/* A view in which an axis has become `count` runs of equal length. */
static tlf_array *split_axis(const tlf_array *x, int axis, int64_t count)
{
    if (!x)
        return NULL;
    shape dims = x->shape;
    dims.dims[axis] /= count;
    return axes_insert(&dims, &(layout){0}, axis, count, 0) ? reshaped(x, dims) : NULL;
}

/* Writes the wanted sums of each block to their places. The axes after `index` are lined up already. */
static bool join_blocks(const convolution_plan *plan, tlf_array *target, const tlf_array *sums, int index)
{
    if (!target || !sums)
        return false;
    if (index < 0) {
        sums = dtype_is_inexact(target->dtype) ? sums : tlf_cast(tlf_round(sums), TLF_I64);
        return tlf_assign(target, as_type(sums, target->dtype)) == TLF_OK;
    }
    const convolution_axis *axis = &plan->axes[index];
    if (axis->is_transformed)
        sums = tlf_slice(sums, block_axis(plan, index + 1) - 1, axis->skip, axis->skip + axis->step, 1);
    if (axis->blocks == 1)
        return join_blocks(plan, target, sums, index - 1);

    int position = block_axis(plan, index);
    int64_t whole = axis->count / axis->step, rest = axis->count % axis->step;
    return join_blocks(plan, split_axis(tlf_slice(target, index, 0, axis->count - rest, 1), index, whole),
                       tlf_slice(sums, position, 0, whole, 1), index - 1) &&
           (rest == 0 || join_blocks(plan, tlf_slice(target, index, -rest, TLF_EDGE, 1),
                                     tlf_slice(tlf_select(sums, position, whole), position, 0, rest, 1), index - 1));
}

tlf_array *convolution_run(const convolution_plan *plan, tlf_dtype working, tlf_dtype result)
{
    tlf_array *blocks = cut_into_blocks(plan, padded(plan, wanted_part(plan, plan->input, working)));
    tlf_array *weights = blocks ? wanted_part(plan, plan->weights, working) : NULL;
    tlf_array *sums = multiply_spectra(plan, blocks, weights, DTYPES[working].kind != KIND_COMPLEX);
    shape dims = {.rank = plan->rank};
    for (int i = 0; i < plan->rank; i++)
        dims.dims[i] = plan->axes[i].count;
    tlf_array *joined = sums ? scoped(array_new(sums->context, result, &dims)) : NULL;
    return join_blocks(plan, joined, sums, plan->rank - 1) ? joined : NULL;
}

static tlf_array *fftconvolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                              const tlf_fftconvolve_opts *opts, bool in_blocks)
{
    tlf_fftconvolve_opts options;
    convolution_plan plan;
    if (!options_read(&options, sizeof options, opts) || !convolution_plan_whole(&plan, x, weights, extent, &options))
        return NULL;
    if (in_blocks)
        convolution_plan_blocks(&plan);
    tlf_dtype dtype = computed_type(dtype_promote(statistic_type(x, x->dtype), statistic_type(x, weights->dtype)));
    return convolution_run(&plan, dtype, dtype);
}

tlf_array *tlf_fftconvolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                           const tlf_fftconvolve_opts *opts)
{
    return x && weights ? COMPOSE("fftconvolve", fftconvolve(x, weights, extent, opts, false)) : NULL;
}

tlf_array *tlf_oaconvolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                          const tlf_fftconvolve_opts *opts)
{
    return x && weights ? COMPOSE("oaconvolve", fftconvolve(x, weights, extent, opts, true)) : NULL;
}
