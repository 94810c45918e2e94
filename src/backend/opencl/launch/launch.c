#include "backend/opencl/launch/launch.h"

#include <string.h>

#include "backend/opencl/compiler/program.h"
#include "backend/opencl/runtime/status.h"

enum {
    NARROW_REACH = INT32_MAX - (1 << 24), /* divide() holds below 2^31, and a grid's edge overshoots a little */
    SMALL_GRID = 65535,                   /* PoCL compiles a kernel again for grids of this many items */
    ITEMS_PER_CORE = 16,                  /* enough that a slow core holds the others up little */
    LEAST_ITEM_BYTES = 64 << 10,          /* less is not worth waking a thread for */
};

bool launch_is_wide(const device_traits *traits, int64_t reach)
{
    return reach > NARROW_REACH || traits->wide_indices;
}

void launch_begin(launch *call, tlf_context *context, const kernel_files *files, int64_t reach, int group_size)
{
    call->context = context;
    call->traits = context_traits(context);
    call->wide = launch_is_wide(call->traits, reach);
    call->overfull = call->touches_exposed = call->gathers = false;
    call->group_size = group_size;
    call->moved_bytes = 0;
    call->tile = call->argument_count = call->ends[0] = 0;

    memset(&call->variant, 0, sizeof call->variant);
    call->variant.files = files;
    call->variant.has_own_math = call->traits->is_cpu && call->traits->has_f64;
    launch_define(call, "HAS_F64", call->traits->has_f64);
    launch_define(call, "IS_CPU", call->traits->is_cpu);
    launch_define(call, "IS_SIMULATOR", call->traits->is_simulator);
    launch_define(call, "HAS_PTX", call->traits->has_ptx);
    call->variant.device_defines = call->variant.define_count;
    launch_define(call, "WIDE", call->wide);
    if (group_size)
        launch_define(call, "GROUP", group_size);
}

static void add_define(launch *call, define added)
{
    call->overfull |= call->variant.define_count == MAX_DEFINES;
    if (!call->overfull)
        call->variant.defines[call->variant.define_count++] = added;
}

void launch_define(launch *call, const char *name, int64_t number)
{
    add_define(call, (define){name, NULL, number});
}

void launch_define_text(launch *call, const char *name, const char *text)
{
    add_define(call, (define){name, text, 0});
}

void launch_define_tile(launch *call, int tile)
{
    call->tile = tile;
    launch_define(call, "TX", tile);
}

static void append(launch *call, const void *value, int size)
{
    call->overfull |= call->ends[call->argument_count] + size > MAX_ARGUMENT_BYTES;
    if (call->overfull)
        return;
    memcpy(call->bytes + call->ends[call->argument_count], value, (size_t)size);
    call->ends[call->argument_count] += size;
}

void launch_add_empty(launch *call)
{
    call->overfull |= call->argument_count == MAX_ARGUMENTS;
    if (call->overfull)
        return;
    call->ends[call->argument_count + 1] = call->ends[call->argument_count];
    call->argument_count++;
}

void launch_append_index(launch *call, int64_t value)
{
    if (call->wide)
        append(call, &value, sizeof value);
    else
        append(call, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

void launch_append_divisor(launch *call, int64_t value)
{
    value = max64(value, 1); /* an empty axis is never divided by */
    launch_append_index(call, value);
    if (!call->wide) {
        int64_t power = ceil_pow2(value);
        launch_append_index(call, ((power - value) << 32) / value + 1);
        launch_append_index(call, __builtin_ctzll((uint64_t)power));
    }
}

void launch_append_bytes8(launch *call, uint64_t value)
{
    append(call, &value, sizeof value);
}

void launch_add_bytes(launch *call, const void *value, int size)
{
    launch_add_empty(call);
    append(call, value, size);
}

void launch_add_buffer(launch *call, const buffer *memory)
{
    launch_add_part(call, memory, memory ? memory->used_bytes : 0);
}

void launch_add_part(launch *call, const buffer *memory, int64_t bytes)
{
    call->moved_bytes += memory ? min64(bytes, memory->used_bytes) : 0;
    call->touches_exposed |= memory && memory->exposed;
    launch_add_bytes(call, &(cl_mem){buffer_handle(memory)}, sizeof(cl_mem));
}

void launch_add_index(launch *call, int64_t value)
{
    launch_add_empty(call);
    launch_append_index(call, value);
}

void launch_add_divisor(launch *call, int64_t value)
{
    launch_add_empty(call);
    launch_append_divisor(call, value);
}

bool launch_prepare(tlf_context *context, bool touches_exposed)
{
    return queue_admit(context) && context_flush(context) && (!touches_exposed || queue_catch_up(context));
}

cl_int launch_enqueue(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                      int tile, const timed_work *work)
{
    cl_int status = queue_kernel(context, kernel, rank, items, group, false, work);
    if (status == CL_SUCCESS)
        context->last_tile = (uint64_t)tile;
    return status;
}

/* A driver may finish compiling at a kernel's first launch, and crash if the program exits meanwhile. */
bool launch_settle(tlf_context *context, bool touches_exposed, bool is_first)
{
    return touches_exposed ? queue_finish_surely(context) : !is_first || context_finish(context);
}

static bool enqueue(const launch *call, program_kernel *kernel, int64_t groups)
{
    tlf_context *context = call->context;
    for (int i = 0; i < call->argument_count; i++) {
        element aligned; /* drivers read handles and scalars in place */
        size_t size = (size_t)(call->ends[i + 1] - call->ends[i]);
        const void *value = call->bytes + call->ends[i];
        if (size <= sizeof aligned)
            value = memcpy(&aligned, value, size);
        if (!cl_succeeded(clSetKernelArg(kernel->handle, (cl_uint)i, size, value), "set a kernel's argument"))
            return false;
    }

    size_t local = (size_t)call->group_size, global = local * (size_t)groups;
    bool *launched = &kernel->launched[global >= SMALL_GRID];
    timed_work described, *work = context->profiler.is_on ? &described : NULL;
    if (work) {
        *work =
            (timed_work){TLF_ACTIVITY_KERNEL, call->tile, .bytes = call->variant.files->picks ? 0 : call->moved_bytes};
        work->is_first = !*launched;
        variant_name(work->name, &call->variant, kernel->name);
    }
    return cl_succeeded(launch_enqueue(context, kernel->handle, 1, &global, &local, call->tile, work),
                        "launch a kernel") &&
           (*launched = launch_settle(context, call->touches_exposed, !*launched));
}

static _Thread_local int64_t fitting_group; /* what the kernel that has just been refused could have had; or 0 */

static bool check_group(const launch *call, const program_kernel *kernel)
{
    if ((size_t)call->group_size <= kernel->largest_group)
        return true;
    fitting_group = floor_pow2((int64_t)kernel->largest_group);
    return FAIL(TLF_ERROR_DEVICE, "the device allows the %s kernel %zu items in a group, and it needs at least %d",
                kernel->name, kernel->largest_group, NARROWEST_GROUP);
}

bool narrowing_begin(narrowing *retry, tlf_context *context)
{
    int64_t group_size = fitting_group;
    fitting_group = 0;
    if (group_size < NARROWEST_GROUP || group_size >= context_traits(context)->group_size)
        return false;
    *retry = (narrowing){thread_narrowing, *context_traits(context)};
    retry->traits.group_size = (int)group_size;
    thread_narrowing = retry;
    return true;
}

bool launch_was_too_wide(void)
{
    bool was = fitting_group != 0;
    fitting_group = 0;
    return was && error_dismiss(TLF_ERROR_DEVICE);
}

bool narrowing_end(bool queued)
{
    thread_narrowing = thread_narrowing->outer;
    return queued;
}

bool launch_run(launch *call, const char *kernel, int64_t groups)
{
    if (call->overfull)
        return FAIL(TLF_ERROR_DEVICE, "the %s kernel has more defines or arguments than a launch holds", kernel);
    program *built = backend_usable() ? program_require(call->context->programs, &call->variant) : NULL;
    if (!built)
        return false;
    bool queued = launch_prepare(call->context, call->touches_exposed);
    if (queued) {
        pthread_mutex_lock(&built->lock);
        program_kernel *found = program_find_kernel(built, call->context->settings.device->id, kernel);
        queued = found && check_group(call, found) && enqueue(call, found, groups);
        pthread_mutex_unlock(&built->lock);
    }
    program_release(call->context->programs, built);
    call->argument_count = 0;
    call->moved_bytes = 0;
    return queued;
}

int64_t launch_batch(const launch *call, int64_t count, int64_t bytes)
{
    int64_t even = ceil_div(count, (int64_t)call->traits->compute_units * ITEMS_PER_CORE);
    return min64(count, max64(even, LEAST_ITEM_BYTES / max64(bytes, 1)));
}

int64_t launch_span(const launch *call, int64_t count, int64_t bytes)
{
    return call->traits->gpu_shape ? 1 : launch_batch(call, count, bytes);
}

bool launch_run_spans(launch *call, const char *kernel, int64_t count, int64_t span)
{
    launch_add_index(call, count);
    launch_add_index(call, span);
    return launch_run(call, kernel, ceil_div(count, span * call->group_size));
}

bool launch_streams(const launch *call, int64_t bytes)
{
    return !call->traits->gpu_shape && bytes >= call->traits->stream_bytes;
}
