#include "backend/image.h"
#include "backend/opencl/launch/launch.h"
#include "kernels/image/embedded.h"

static const kernel_files NEAREST_SITES = {"nearest_sites", .texts = {embedded_nearest_sites_cl}};

enum { RADIX = 4 };

bool launch_nearest_sites(tlf_context *context, buffer *sites, buffer *sums, const buffer *costs, tlf_dtype dtype,
                          fold_extent extent, double spacing)
{
    int64_t lines = extent.outer * extent.inner, step = 1;
    while (step * RADIX <= extent.length)
        step *= RADIX;
    element unit;
    if (!number_convert(&(weak_number){TLF_F64, .real = spacing}, dtype, &unit))
        return false;

    launch call;
    launch_begin(&call, context, &NEAREST_SITES, max64(lines, RADIX + 1) * extent.length,
                 launch_plain_group(context_traits(context)));
    launch_define_text(&call, "COST", dtype == TLF_U32 ? "uint" : dtype == TLF_F32 ? "float" : "double");
    launch_define(&call, "INTEGRAL", dtype == TLF_U32);
    launch_define(&call, "RADIX", RADIX);
    bool queued = true;
    for (; step > 0 && queued; step /= RADIX) {
        int64_t in_line = extent.length / step - extent.length / (step * RADIX), count = lines * in_line;
        launch_add_buffer(&call, costs);
        launch_add_buffer(&call, sites);
        launch_add_buffer(&call, sums);
        launch_add_bytes(&call, &unit, DTYPES[dtype].size);
        launch_add_index(&call, extent.length);
        launch_add_index(&call, step);
        launch_add_divisor(&call, extent.inner);
        launch_add_divisor(&call, in_line);
        queued = launch_run_spans(&call, "nearest_sites", count, launch_span(&call, count, 32 * step));
    }
    return queued || RETRY_NARROWER(context, launch_nearest_sites(context, sites, sums, costs, dtype, extent, spacing));
}
