#include "backend/image.h"
#include "backend/opencl/launch/launch.h"
#include "kernels/image/embedded.h"

static const kernel_files NEAREST_SITES = {"nearest_sites", .texts = {embedded_nearest_sites_cl}};

enum {
    RADIX = 4,
    BUNDLE = 16,           /* the lines that share a CPU's cache line */
    RESIDENT_ITEMS = 2048, /* of one of a GPU's compute units */
    GPU_LINES = 8,         /* the fewest that a group reads side by side */
    LONGEST_FIRST_ROUND = 16,
};

/* The first round is slow, and keeps few items busy. So teams are no larger than it takes to fill the device. */
static int64_t team_for(const device_traits *traits, fold_extent extent)
{
    int64_t filling = (int64_t)traits->compute_units * RESIDENT_ITEMS / (extent.outer * extent.inner);
    int64_t most = min64(extent.length / RADIX, traits->group_size / (extent.inner > 1 ? GPU_LINES : 1));
    return traits->gpu_shape ? floor_pow2(min64(max64(filling, extent.inner > 1 ? RADIX : 16), most)) : 1;
}

static bool run_gpu(launch *call, fold_extent extent)
{
    int64_t lines = extent.outer * extent.inner, team = team_for(call->traits, extent);
    launch_add_index(call, team);
    launch_add_index(call, lines);
    return launch_run(call, "nearest_sites", ceil_div(lines * team, call->group_size));
}

static bool run_cpu(launch *call, fold_extent extent)
{
    int64_t bundles = ceil_div(extent.inner, BUNDLE), count = extent.outer * bundles;
    launch_define(call, "BUNDLE", BUNDLE);
    launch_add_divisor(call, bundles);
    return launch_run_spans(call, "nearest_sites", count, launch_batch(call, count, 64 * extent.length));
}

bool launch_nearest_sites(tlf_context *context, buffer *sites, buffer *sums, const buffer *costs, tlf_dtype dtype,
                          fold_extent extent, double spacing)
{
    const device_traits *traits = context_traits(context);
    int64_t first_step = 1;
    while (extent.length / first_step > clamp64(team_for(traits, extent), RADIX - 1, LONGEST_FIRST_ROUND))
        first_step *= RADIX;
    element unit;
    if (!number_convert(&(weak_number){TLF_F64, .real = spacing}, dtype, &unit))
        return false;

    launch call;
    int64_t reach = max64(extent.outer * extent.inner, 2 * (int64_t)traits->group_size) *
                    extent.length; /* items overshoot a line */
    launch_begin(&call, context, &NEAREST_SITES, reach, launch_plain_group(traits));
    launch_define_text(&call, "COST", dtype == TLF_U32 ? "uint" : dtype == TLF_F32 ? "float" : "double");
    launch_define(&call, "INTEGRAL", dtype == TLF_U32);
    launch_define(&call, "RADIX", RADIX);
    launch_add_buffer(&call, costs);
    launch_add_buffer(&call, sites);
    launch_add_buffer(&call, sums);
    launch_add_bytes(&call, &unit, DTYPES[dtype].size);
    launch_add_index(&call, extent.length);
    launch_add_divisor(&call, extent.inner);
    launch_add_index(&call, first_step);
    return (traits->gpu_shape ? run_gpu : run_cpu)(&call, extent) ||
           RETRY_NARROWER(context, launch_nearest_sites(context, sites, sums, costs, dtype, extent, spacing));
}
