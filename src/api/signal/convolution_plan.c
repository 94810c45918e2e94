#include "api/signal/convolution_plan.h"

#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/axes.h"
#include "backend/fft.h"
#include "core/integers.h"
#include "core/stencil.h"

/* Far more than can be stored, and little enough that sums of lengths cannot overflow. */
#define LONGEST_AXIS (INT64_C(1) << 48)

enum {
    SHORTEST_BLOCK = 32,
    BLOCK_ALIGNMENT = 8, /* blocks that start at multiples of this are read in whole packs */
};

/* These are the fastest lengths. There are few of them, so that few programs are built. */
static int64_t transform_length(int64_t least)
{
    static const int64_t factors[] = {5, 6, 7, 9};
    int64_t length = ceil_pow2(least);
    for (int i = 0; i < COUNT_OF(factors); i++)
        length = min64(length, factors[i] * ceil_pow2(ceil_div(least, factors[i])));
    return length;
}

static void take_whole(convolution_axis *axis, bool has_border)
{
    /* With zeros around the input, the sums that wrap around need only miss those that are wanted. */
    int64_t full = axis->samples + axis->taps - 1;
    int64_t least = has_border ? axis->count + axis->taps - 1 : max64(axis->start + axis->count, full - axis->start);
    axis->is_padded = has_border;
    axis->length = transform_length(least);
    axis->blocks = 1;
    axis->skip = has_border ? axis->taps - 1 : axis->start;
    axis->step = axis->count;
}

static bool read_border(convolution_plan *plan, tlf_extent extent, const tlf_fftconvolve_opts *options)
{
    const tlf_array *fill = options->exact_fill ? options->exact_fill : tlf_real(plan->input, options->fill);
    if (!fill || !border_check(options->border))
        return false;
    if (!fill->weak.dtype)
        return FAIL(TLF_ERROR_TYPE, "exact_fill is an array, and must be a weak scalar");
    bool is_zeros = options->border == TLF_BORDER_CONSTANT && number_is_zero(&fill->weak);
    plan->has_border = !is_zeros && extent != TLF_EXTENT_VALID;
    plan->border = plan->has_border ? options->border : TLF_BORDER_CONSTANT;
    plan->fill = plan->has_border && plan->border == TLF_BORDER_CONSTANT ? fill : NULL;
    return true;
}

static bool read_axis(convolution_plan *plan, int index, bool is_listed, tlf_extent extent)
{
    int64_t n = plan->input->shape.dims[index], k = plan->weights->shape.dims[index];
    if (min64(n, k) < 1 || max64(n, k) > LONGEST_AXIS)
        return FAIL(TLF_ERROR_VALUE, "axis %d has lengths %" PRId64 " and %" PRId64 ", and each must be 1 to 2^48",
                    index, n, k);
    convolution_axis *axis = &plan->axes[index];
    if (is_listed || n == 1 || k == 1) {
        const int64_t starts[] = {0, (k - 1) / 2, min64(n, k) - 1}, counts[] = {n + k - 1, n, abs64(n - k) + 1};
        *axis = (convolution_axis){n, k, starts[extent], counts[extent], .blocks = 1};
        axis->is_transformed = is_listed && k > 1 && (n > 1 || plan->has_border);
        return true;
    }
    *axis = (convolution_axis){n, k, 0, n, .blocks = 1};
    return n == k || FAIL(TLF_ERROR_VALUE, "shapes %s and %s do not broadcast along axis %d, which is not convolved",
                          SHAPE_TEXT(&plan->input->shape), SHAPE_TEXT(&plan->weights->shape), index);
}

static bool check_one_fits(const convolution_plan *plan)
{
    bool shorter = false, longer = false;
    for (const convolution_axis *axis = plan->axes; axis < plan->axes + plan->rank; axis++) {
        shorter |= axis->is_transformed && axis->taps < axis->samples;
        longer |= axis->is_transformed && axis->taps > axis->samples;
    }
    return !shorter || !longer ||
           FAIL(TLF_ERROR_VALUE, "weights of shape %s do not fit in shape %s, so no result is valid",
                SHAPE_TEXT(&plan->weights->shape), SHAPE_TEXT(&plan->input->shape));
}

/* Only the input is cut into blocks. With zeros around them the operands commute, so the larger becomes the input. */
static void order_operands(convolution_plan *plan)
{
    double ratio = 1;
    for (const convolution_axis *axis = plan->axes; axis < plan->axes + plan->rank; axis++)
        ratio *= axis->is_transformed ? (double)axis->samples / (double)axis->taps : 1;
    if (ratio >= 1 || plan->has_border)
        return;
    const tlf_array *larger = plan->weights;
    plan->weights = plan->input;
    plan->input = larger;
    for (int i = 0; i < plan->rank; i++) {
        plan->axes[i].samples = plan->input->shape.dims[i];
        plan->axes[i].taps = plan->weights->shape.dims[i];
    }
}

bool convolution_plan_whole(convolution_plan *plan, const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                            const tlf_fftconvolve_opts *options)
{
    if ((unsigned)extent > TLF_EXTENT_VALID)
        return FAIL(TLF_ERROR_VALUE, "extent %d is outside 0 to %d", (int)extent, TLF_EXTENT_VALID);
    if (weights->shape.rank > x->shape.rank)
        return FAIL(TLF_ERROR_VALUE, "the weights, of shape %s, have more axes than shape %s",
                    SHAPE_TEXT(&weights->shape), SHAPE_TEXT(&x->shape));
    bool is_listed[TLF_MAX_RANK] = {false};
    if (!array_check_context(x, weights, "weights") ||
        !axes_read(&x->shape, options->axes ? options->axes : TLF_ALL_AXES, is_listed))
        return false;
    while (weights && weights->shape.rank < x->shape.rank)
        weights = tlf_expand_dims(weights, 0);
    *plan = (convolution_plan){x, weights, .rank = x->shape.rank};
    if (!weights || !read_border(plan, extent, options))
        return false;
    for (int i = 0; i < plan->rank; i++)
        if (!read_axis(plan, i, is_listed[i], extent))
            return false;
    if (extent == TLF_EXTENT_VALID && !check_one_fits(plan))
        return false;

    order_operands(plan);
    for (int i = 0; i < plan->rank; i++)
        if (plan->axes[i].is_transformed)
            take_whole(&plan->axes[i], plan->has_border);
    return true;
}

double convolution_points(const convolution_plan *plan)
{
    double points = 1;
    for (const convolution_axis *axis = plan->axes; axis < plan->axes + plan->rank; axis++)
        points *= axis->is_transformed ? (double)axis->blocks * (double)axis->length : (double)axis->count;
    return points;
}

/* A GPU's transform is bound by memory, and a CPU's as much by arithmetic. */
static double transform_cost(const convolution_plan *plan, int index)
{
    int64_t length = plan->axes[index].length,
            most = index == plan->rank - 1 ? FFT_ONE_PASS_ALONG : FFT_ONE_PASS_ACROSS;
    int passes = 1 + (length > most) + (length > most * FFT_ONE_PASS_ACROSS);
    return passes + log2((double)length) * (context_traits(plan->input->context)->is_cpu ? 0.15 : 0.02);
}

double convolution_cost(const convolution_plan *plan)
{
    double transform = 0, weight_points = 1;
    bool is_padded = false;
    for (int i = 0; i < plan->rank; i++) {
        const convolution_axis *axis = &plan->axes[i];
        transform += axis->is_transformed ? transform_cost(plan, i) : 0;
        weight_points *= (double)(axis->is_transformed ? axis->length : min64(axis->taps, axis->count));
        is_padded |= axis->is_padded;
    }
    /* The input is padded, goes there and back, and is cropped. The weights go one way, and are read again. */
    return convolution_points(plan) * (is_padded + 2 * transform + 1) + weight_points * (transform + 0.5);
}

/* Tries each power of two. That leaves fewer programs to build than trying every fast length, and loses little. */
static void choose_block(convolution_plan *plan, convolution_axis *axis)
{
    convolution_axis best = *axis;
    double least = convolution_cost(plan);
    axis->is_padded = true;
    axis->skip = round_up(axis->taps - 1, BLOCK_ALIGNMENT);
    for (axis->length = max64(ceil_pow2(axis->skip + 1), SHORTEST_BLOCK); axis->length - axis->skip < axis->count;
         axis->length *= 2) {
        axis->step = axis->length - axis->skip;
        axis->blocks = ceil_div(axis->count, axis->step);
        double cost = convolution_cost(plan);
        if (cost < least) {
            least = cost;
            best = *axis;
        }
    }
    *axis = best;
}

void convolution_plan_blocks(convolution_plan *plan)
{
    /* Each axis that is cut becomes two. The first axes gain most, since their transforms outgrow one pass sooner. */
    for (int i = 0, rank = plan->rank; i < plan->rank && rank < TLF_MAX_RANK; i++) {
        if (plan->axes[i].is_transformed)
            choose_block(plan, &plan->axes[i]);
        rank += plan->axes[i].blocks > 1;
    }
}
