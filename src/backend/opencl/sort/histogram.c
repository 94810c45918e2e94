#include "backend/opencl/launch/load.h"
#include "backend/opencl/runtime/pool.h"
#include "backend/sort.h"
#include "core/rearrange.h"
#include "kernels/sort/embedded.h"

static const kernel_files HISTOGRAM = {"histogram", .texts = {embedded_search_cl, embedded_histogram_cl}};

enum {
    LOCAL_BINS = 4096,
    GROUPS_PER_UNIT = 8,
    LEAST_SPAN = 1 << 14,
    TABLE_ELEMENTS = 1 << 30, /* no table counts more, so no bin overflows */
};

typedef struct histogram_split {
    int64_t span, sharers;
} histogram_split;

/* A CPU's item has a table to itself, which is worth clearing and adding only if it counts more than that holds. */
static histogram_split split_of(const device_traits *traits, int64_t size, int64_t bins)
{
    int64_t groups = (int64_t)traits->compute_units * (traits->gpu_shape ? GROUPS_PER_UNIT : 2);
    int64_t span = max64(ceil_div(size, groups), traits->gpu_shape ? 0 : bins);
    span = clamp64(round_up(span, LEAST_SPAN), LEAST_SPAN, TABLE_ELEMENTS);
    return (histogram_split){span, traits->gpu_shape ? TABLE_ELEMENTS / span : 1};
}

int64_t histogram_tables(tlf_context *context, int64_t size, int64_t bins)
{
    histogram_split split = split_of(context_traits(context), size, bins);
    return ceil_div(size, split.span * split.sharers);
}

bool launch_histogram(tlf_context *context, buffer *tables, const expression *in, const buffer *edges, int64_t bins)
{
    const device_traits *traits = context_traits(context);
    expression flat;
    expression_flatten(&flat, in);
    int64_t size = shape_size(&flat.shape), entries = histogram_tables(context, size, bins) * bins;
    histogram_split split = split_of(traits, size, bins);

    launch call;
    launch_begin(&call, context, &HISTOGRAM, max64(load_reach(in), entries), launch_plain_group(traits));
    load_define(&call, &flat, pack_lanes(traits, max64(expression_widest_leaf(in), 4)), true);
    launch_define(&call, "BY_EDGES", edges != NULL);
    launch_define_text(&call, "GUESS", expression_dtype(in) == TLF_F64 ? "double" : "float");
    launch_define(&call, "LOCAL_BINS", traits->gpu_shape && bins <= LOCAL_BINS ? LOCAL_BINS : 0);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, edges);
    launch_add_index(&call, bins);
    launch_add_buffer(&call, tables);
    launch_add_divisor(&call, split.sharers);
    launch_add_index(&call, size);
    launch_add_index(&call, split.span);
    return (buffer_clear(tables, entries * 4) && launch_run(&call, "histogram", ceil_div(size, split.span))) ||
           RETRY_NARROWER(context, launch_histogram(context, tables, in, edges, bins));
}
