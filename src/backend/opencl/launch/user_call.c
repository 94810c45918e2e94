/* A lazy result is built long after the call that asked for it, and perhaps into another operation's kernel. So a
 * user's code is first built alone, for a fault in it to be that call's error. */
#include "backend/opencl/compiler/program.h"
#include "backend/opencl/launch/launch.h"
#include "backend/user_kernel.h"

static const kernel_files TRIAL = {"text", .texts = {"kernel void nothing(global int *unused) {}\n"}, .is_users = true};

bool user_call_compiles(tlf_context *context, const user_call *call)
{
    launch trial;
    launch_begin(&trial, context, &TRIAL, 0, 0);
    trial.variant.has_no_base = true;
    variant_set_calls(&trial.variant, call, 1);
    program *built = backend_usable() ? program_require(context->programs, &trial.variant) : NULL;
    if (built)
        program_release(context->programs, built);
    return built != NULL;
}
