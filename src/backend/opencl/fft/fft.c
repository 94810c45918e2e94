/* Plans a transform of a smooth length as passes over memory: one if a kernel can hold a line, and otherwise as few as
 * will do. */
#include "backend/opencl/fft/pass.h"
#include "core/error.h"
#include "core/rearrange.h"

enum {
    GENERAL_SIZES = 4, /* a kernel for one length pays for its build later than one for an expression does */

    /* Hopper lets a kernel declare this much, which is more than the driver reports. */
    ROOMY_GENERATION = 9,
    ROOMY_LOCAL_BYTES = 160 << 10,
};

/* A large prime's butterfly does not fit an item's registers. */
static const fft_kernel *choose_kernel(const device_traits *traits, int64_t size, int64_t length)
{
    if (!traits->gpu_shape)
        return &FFT_CPU;
    bool is_small = size < GENERAL_SIZES * traits->large_size;
    return is_small || split_evenly(length, LARGEST_RADIX).of[0] > LARGEST_RADIX ? &FFT_GENERAL_GPU : &FFT_GPU;
}

/* Pairs that are neighbours in memory are complex numbers already. */
static int stored_as(const fft_job *job)
{
    return job->kind == FFT_REAL_PART ? AS_REAL : job->kind == FFT_TO_PAIRS && job->inner > 1 ? AS_PAIR : AS_COMPLEX;
}

/* The whole job as one pass. */
static fft_pass whole_pass(tlf_context *context, buffer *out, const expression *in, const fft_job *job)
{
    const Pass places = {job->outer * job->inner,
                         job->length,
                         job->inner,
                         .span = 1,
                         .done = 1,
                         job->available,
                         job->kept,
                         .tangles = job->kind == FFT_TO_PAIRS,
                         .untangles = job->kind == FFT_FROM_PAIRS,
                         stored_as(job)};
    return (fft_pass){context, in, out, job->dtype, places, job->inverse, job->scale};
}

/* Launches `pass` to `out`, or if that is NULL, to scratch. `so_far` is its input, and becomes its output. */
static bool hand_on(fft_pass *pass, const fft_kernel *kernel, buffer *out, expression *so_far, int64_t size)
{
    pass->out = out ? buffer_retain(out) : buffer_new(pass->context, size, DTYPES[pass->dtype].size);
    bool queued =
        pass->out && (kernel ? kernel->launch(pass, context_traits(pass->context)->local_bytes) : launch_tangle(pass));
    if (queued) {
        expression_release(so_far);
        expression_of_view(so_far, &(view){pass->out, pass->dtype, {1, {size}}, {0, {1}}});
    }
    buffer_release(pass->out);
    return queued;
}

/* The last pass works in place if it can: on the output, or else before a tangle, on scratch. */
static bool launch_passes(const fft_pass *whole, const factors *lengths)
{
    const Pass *ends = &whole->places;
    int64_t length = ends->length, size = ends->lines * length, done = 1;
    bool out_holds_all = !ends->untangles && ends->stored_as == AS_COMPLEX && ends->kept == length, queued = true;
    expression so_far;
    expression_copy(&so_far, whole->in);

    int first = ends->tangles ? -1 : 0, last = lengths->count - !ends->untangles;
    for (int i = first; i <= last && queued; i++) {
        bool is_tangle = i < 0 || i == lengths->count;
        fft_pass pass = *whole;
        Pass *places = &pass.places;
        pass.in = &so_far;
        places->length = is_tangle ? length : lengths->of[i];
        places->span = is_tangle ? length / 2 + 1 : length / places->length;
        places->lines *= places->span;
        places->done = is_tangle ? 1 : done;
        places->tangles = i < 0;
        places->untangles = i == lengths->count;
        done *= is_tangle ? 1 : places->length;
        if (i > first)
            places->available = length;
        if (i < last) {
            places->kept = length;
            places->stored_as = AS_COMPLEX;
            pass.scale = 1;
        }

        buffer *read = so_far.leaf_count ? so_far.leaves[0].buffer : NULL, *out = NULL;
        if (i == last || (i == last - 1 && out_holds_all && read != whole->out))
            out = whole->out;
        else if (i == lengths->count - 1)
            out = read;
        const fft_kernel *kernel = is_tangle ? NULL : choose_kernel(context_traits(pass.context), size, places->length);
        queued = hand_on(&pass, kernel, out, &so_far, size);
    }
    expression_release(&so_far);
    return queued;
}

static bool is_roomy(tlf_context *context)
{
    const device_traits *traits = context_traits(context);
    return traits->has_ptx && traits->ptx_generation == ROOMY_GENERATION && !context->refuses_roomy_groups;
}

bool launch_fft(tlf_context *context, buffer *out, const expression *in, const fft_job *job)
{
    const device_traits *traits = context_traits(context);
    int64_t size = job->outer * job->length * job->inner;
    const fft_kernel *kernel = choose_kernel(traits, size, job->length);
    expression flat;
    expression_flatten(&flat, in);
    fft_pass whole = whole_pass(context, out, &flat, job);
    bool across = reads_across(&whole.places);

    /* No document promises the larger groups, so a driver may refuse them. */
    if (is_roomy(context) && job->length <= kernel->longest(traits, job->dtype, across, ROOMY_LOCAL_BYTES)) {
        if (kernel->launch(&whole, ROOMY_LOCAL_BYTES))
            return true;
        if (!error_dismiss(TLF_ERROR_DEVICE))
            return false;
        context->refuses_roomy_groups = true;
    }
    if (job->length <= kernel->longest(traits, job->dtype, across, traits->local_bytes))
        return kernel->launch(&whole, traits->local_bytes);

    int64_t longest = min64(kernel->longest(traits, job->dtype, true, traits->local_bytes),
                            choose_kernel(traits, size, 1)->longest(traits, job->dtype, true, traits->local_bytes));
    factors lengths = split_evenly(job->length, longest);
    return launch_passes(&whole, &lengths);
}
