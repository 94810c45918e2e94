#include "backend/opencl/launch/load.h"
#include "backend/sort.h"
#include "core/rearrange.h"
#include "kernels/sort/embedded.h"

static const kernel_files SEARCH = {"searchsorted", {embedded_search_cl, embedded_searchsorted_cl}};

enum { CPU_SEARCHES = 8, BYTES_PER_SEARCH = 256 };

bool launch_search(tlf_context *context, buffer *out, const expression *values, const buffer *table, int64_t lines,
                   int64_t length, bool right)
{
    const device_traits *traits = context_traits(context);
    expression flat = *values;
    expression_merge_axes(&flat);
    int64_t size = shape_size(&flat.shape);

    launch call;
    launch_begin(&call, context, &SEARCH, max64(load_reach(values), lines * length), launch_plain_group(traits));
    load_define(&call, &flat, 1, false);
    kind_define(&call, expression_dtype(values));
    launch_define(&call, "SEARCHES", traits->gpu_shape ? 1 : CPU_SEARCHES);
    launch_define(&call, "RIGHT", right);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, table);
    launch_add_index(&call, length);
    launch_add_divisor(&call, size / lines);
    launch_add_buffer(&call, out);
    return launch_run_spans(&call, "searchsorted", size, launch_span(&call, size, BYTES_PER_SEARCH)) ||
           RETRY_NARROWER(context, launch_search(context, out, values, table, lines, length, right));
}
