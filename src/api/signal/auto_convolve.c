/* The choice between direct sums and transforms. Costs are times, where reading and writing one element takes 1. */
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/signal/convolution_plan.h"
#include "backend/runtime.h"
#include "core/integers.h"
#include "engine/scope.h"

/* Transforms take about this many launches' time however small they are, with the wait for the device. */
enum { OVERHEAD_LAUNCHES = 40 };

/* The error of a sum is below 2^-44 of the product of the operands' Euclidean norms, by Percival's bound for transforms
 * of up to 2^32 points. With that product below this, the nearest integer is the right one with room to spare. */
#define EXACT_NORMS 0x1p40

static tlf_dtype result_type(const tlf_array *x, const tlf_array *weights)
{
    tlf_dtype dtype = common_type(x, weights);
    return dtype == TLF_BOOL ? TLF_I64 : dtype;
}

static tlf_dtype working_type(tlf_dtype result)
{
    return dtype_is_inexact(result) ? computed_type(result) : TLF_F64;
}

/* Whether tlf_convolve finds a valid part, which takes more than transforms need: they broadcast a length of 1. */
static bool has_valid_part(const tlf_array *x, const tlf_array *weights)
{
    int batch = x->shape.rank - weights->shape.rank;
    bool shorter = batch > 0, longer = false;
    for (int i = 0; i < weights->shape.rank; i++) {
        shorter |= weights->shape.dims[i] < x->shape.dims[batch + i];
        longer |= weights->shape.dims[i] > x->shape.dims[batch + i];
    }
    return !shorter || !longer;
}

/* False for what tlf_convolve should be left to refuse, or to do at once. */
static bool may_transform(const tlf_array *x, const tlf_array *weights, tlf_extent extent)
{
    return weights->shape.rank >= 1 && weights->shape.rank <= x->shape.rank && !array_is_empty(x) &&
           !array_is_empty(weights) && (array_has_f64(x) || dtype_is_inexact(result_type(x, weights))) &&
           (extent != TLF_EXTENT_VALID || has_valid_part(x, weights));
}

/* What one product of a direct sum costs. On an H200, 15 x 15 weights gave 0.07, and 63 x 63 gave 0.16. On two cores of
 * an EPYC, the methods broke even at about 250 weights in a square, and at about 50 in a single row. */
static double tap_cost(const device_traits *traits, const tlf_array *weights)
{
    return !traits->is_cpu ? 0.1 : tlf_size(weights) == last_dim(weights) ? 0.16 : 0.06;
}

static double direct_cost(const convolution_plan *plan, tlf_dtype dtype)
{
    const device_traits *traits = context_traits(plan->input->context);
    double sums = 1;
    for (int i = 0; i < plan->rank; i++)
        sums *= (double)plan->axes[i].count;
    /* One item takes a whole sum, so few sums leave most of a GPU idle. */
    sums = fmax(sums, traits->is_cpu ? 1 : (double)traits->compute_units * traits->group_size);
    /* A complex product is four real ones, on elements of twice the size. Integers are transformed as doubles. */
    double by_type = DTYPES[dtype].kind == KIND_COMPLEX ? 2 : dtype_is_inexact(dtype) ? 1 : 0.5;
    return sums * (double)tlf_size(plan->weights) * by_type * tap_cost(traits, plan->weights);
}

/* Three arrays of blocks may be alive at once. It is the limit that counts and not what is free, so that the bits of a
 * result do not depend on what else is stored. */
static bool blocks_fit(const convolution_plan *plan, tlf_dtype working)
{
    tlf_context *context = plan->input->context;
    double bytes = convolution_points(plan) * DTYPES[working].size;
    return 3 * bytes <= (double)context_memory_limit(context) / 2 &&
           2 * bytes <= (double)context_device(context)->max_array_bytes;
}

/* Cuts the plan into blocks, unless the problem is too small for that to be worth a thought. */
static bool transforms_are_cheaper(convolution_plan *plan, tlf_dtype dtype)
{
    double overhead = OVERHEAD_LAUNCHES * (double)launch_cost(context_traits(plan->input->context)) / (2 * COST_READ);
    double direct = direct_cost(plan, dtype);
    if (direct <= overhead)
        return false;
    convolution_plan_blocks(plan);
    return overhead + convolution_cost(plan) < direct && blocks_fit(plan, working_type(dtype));
}

static tlf_array *peak(const tlf_array *x)
{
    return tlf_max(tlf_abs(tlf_cast(x, TLF_F64)), TLF_ALL_AXES, NULL);
}

static bool rounds_exactly(const convolution_plan *plan, bool *is_exact)
{
    double points = 1, taps = 1, peaks;
    for (const convolution_axis *axis = plan->axes; axis < plan->axes + plan->rank; axis++) {
        points *= axis->is_transformed ? (double)axis->length : 1;
        taps *= axis->is_transformed ? (double)axis->taps : 1;
    }
    if (tlf_read_real(tlf_mul(peak(plan->input), peak(plan->weights)), &peaks) != TLF_OK)
        return false;
    *is_exact = peaks * sqrt(points * taps) <= EXACT_NORMS;
    return true;
}

/* Leaves a plan if it `prefers` transforms. */
static bool choose(convolution_plan *plan, const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                   const tlf_convolve_opts *opts, bool *prefers)
{
    tlf_convolve_opts given;
    *prefers = false;
    if (!options_read(&given, sizeof given, opts))
        return false;
    if (!may_transform(x, weights, extent))
        return true;
    tlf_fftconvolve_opts options = {.border = given.border, .fill = given.fill, .exact_fill = given.exact_fill};
    if (!convolution_plan_whole(plan, x, weights, extent, &options))
        return false;

    tlf_dtype dtype = result_type(x, weights);
    bool is_whole = !dtype_is_inexact(dtype);
    /* An integer type has rules of its own for a constant, and a real one refuses a complex constant. */
    if (plan->fill && (is_whole || (plan->fill->weak.dtype == TLF_C128 && DTYPES[dtype].kind != KIND_COMPLEX)))
        return true;
    *prefers = transforms_are_cheaper(plan, dtype);
    return !*prefers || !is_whole || rounds_exactly(plan, prefers);
}

/* Adding and multiplying never make a NaN or an infinity finite again. So if the sums are all finite, none came from
 * the operands, and nothing overflowed on the way. */
static bool try_transforms(const convolution_plan *plan, tlf_dtype dtype, tlf_array **sums)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *found = scope ? convolution_run(plan, working_type(dtype), dtype) : NULL;
    int64_t is_finite = 1;
    bool ran = found && (!dtype_is_inexact(dtype) ||
                         tlf_read_int(tlf_all(tlf_isfinite(found), TLF_ALL_AXES, NULL), &is_finite) == TLF_OK);
    found = ran && is_finite ? tlf_keep(found) : NULL;
    tlf_scope_close(scope);
    *sums = scoped(found);
    return ran || error_dismiss(TLF_ERROR_MEMORY); /* direct sums need no room but the result's */
}

static tlf_array *auto_convolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                                const tlf_convolve_opts *opts)
{
    convolution_plan plan;
    bool prefers;
    tlf_array *sums = NULL;
    if (!choose(&plan, x, weights, extent, opts, &prefers) ||
        (prefers && !try_transforms(&plan, result_type(x, weights), &sums)))
        return NULL;
    return sums ? sums : tlf_convolve(x, weights, extent, opts);
}

tlf_array *tlf_auto_convolve(const tlf_array *x, const tlf_array *weights, tlf_extent extent,
                             const tlf_convolve_opts *opts)
{
    return x && weights ? COMPOSE("auto_convolve", auto_convolve(x, weights, extent, opts)) : NULL;
}

tlf_status tlf_convolve_prefers_fft(const tlf_array *x, const tlf_array *weights, tlf_extent extent, bool *prefers,
                                    const tlf_convolve_opts *opts)
{
    if (!x || !weights)
        return refuse_results("convolve_prefers_fft", &(results){0});
    if (!prefers)
        return conclude_null("convolve_prefers_fft", "prefers");
    convolution_plan plan;
    return COMPOSE_STATUS("convolve_prefers_fft", choose(&plan, x, weights, extent, opts, prefers));
}
