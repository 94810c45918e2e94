#include "backend/opencl/random/blocks.h"
#include "kernels/random/embedded.h"

static const kernel_files RANDOM = {
    "random", .texts = {embedded_types_cl, embedded_philox_cl, embedded_elementary_cl, embedded_random_cl}};

enum { MOST_ROUNDS = 8 };

bool launch_random(tlf_context *context, buffer *out, int64_t size, const draw *wanted)
{
    static const char *const NAMES[] = {
        [DRAW_BITS] = "BITS", [DRAW_UNIFORM] = "UNIFORM", [DRAW_NORMAL] = "NORMAL", [DRAW_INTEGERS] = "INTEGERS"};
    int64_t blocks = ceil_div(size, wanted->per_block);

    launch call;
    launch_begin(&call, context, &RANDOM, size, launch_plain_group(context_traits(context)));
    launch_define(&call, NAMES[wanted->kind], 1);
    launch_define(&call, "LANES", wanted->per_block);
    launch_define_text(&call, "OUT", DTYPES[wanted->dtype].kernel_name);
    launch_define_text(&call, "OUT_PACK", bits_name((int64_t)wanted->per_block * DTYPES[wanted->dtype].size));

    int64_t span = group_span(&call, blocks, MOST_ROUNDS, 16);
    launch_add_buffer(&call, out);
    launch_add_index(&call, size);
    launch_add_index(&call, span);
    add_generator(&call, &wanted->from);
    launch_add_bytes(&call, &wanted->least, sizeof wanted->least);
    launch_add_bytes(&call, &wanted->range, sizeof wanted->range);
    return launch_run(&call, "random", ceil_div(blocks, span)) ||
           RETRY_NARROWER(context, launch_random(context, out, size, wanted));
}
