#include "backend/opencl/random/blocks.h"
#include "kernels/random/embedded.h"

static const kernel_files PERMUTATION = {"permutation",
                                         .texts = {embedded_types_cl, embedded_philox_cl, embedded_permutation_cl}};

enum { MOST_TO_SWAP = 256, MOST_ROUNDS = 8, CPU_LANES = 16, BYTES_PER_VALUE = 32 };

bool launch_permutation(tlf_context *context, buffer *out, int64_t lines, int64_t taken, int64_t count, tlf_rng from)
{
    const device_traits *traits = context_traits(context);
    bool swaps = count <= MOST_TO_SWAP;
    int64_t jobs = swaps ? lines : lines * taken;

    launch call;
    launch_begin(&call, context, &PERMUTATION, lines * taken, launch_plain_group(traits));
    launch_define_text(&call, "OUT", DTYPES[TLF_I64].kernel_name);
    launch_define(&call, "LANES", traits->gpu_shape ? 1 : CPU_LANES);
    launch_define(&call, "SWAPS", swaps ? MOST_TO_SWAP : 0);

    int64_t span = group_span(&call, jobs, MOST_ROUNDS, (swaps ? taken : 1) * BYTES_PER_VALUE);
    launch_add_buffer(&call, out);
    launch_add_index(&call, jobs);
    launch_add_index(&call, span);
    launch_add_divisor(&call, taken);
    launch_add_bytes(&call, &count, sizeof count);
    add_generator(&call, &from);
    return launch_run(&call, "permutation", ceil_div(jobs, span)) ||
           RETRY_NARROWER(context, launch_permutation(context, out, lines, taken, count, from));
}
