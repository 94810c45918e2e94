#include "backend/opencl/launch/load.h"
#include "backend/sort.h"
#include "core/rearrange.h"
#include "kernels/sort/embedded.h"

static const kernel_files SEARCH = {"searchsorted", .texts = {embedded_search_cl, embedded_searchsorted_cl}};
static const kernel_files SEARCH_TREE = {"searchsorted", .texts = {embedded_search_cl, embedded_search_tree_cl}};
static const kernel_files INTERP = {"interp", .texts = {embedded_search_cl, embedded_interp_cl}};

enum { CPU_SEARCHES = 8, BYTES_PER_SEARCH = 256, SHORTEST_FOR_TREE = 256 };

static void begin(launch *call, tlf_context *context, const kernel_files *files, const expression *values,
                  int64_t entries, bool right)
{
    launch_begin(call, context, files, max64(load_reach(values), entries), launch_plain_group(context_traits(context)));
    load_define(call, values, 1, false);
    kind_define(call, expression_dtype(values));
    launch_define(call, "RIGHT", right);
}

static bool search_tree(launch *call, buffer *out, const expression *values, const buffer *table, int64_t length)
{
    int32_t root = -1;
    int64_t nodes = 0, size = shape_size(&values->shape);
    for (int64_t in_level = length; in_level > 1; root++)
        nodes += in_level = ceil_div(in_level, 4);
    buffer *tree = buffer_new(call->context, 4 * nodes, DTYPES[expression_dtype(values)].size);
    launch_add_buffer(call, table);
    launch_add_index(call, length);
    launch_add_bytes(call, &root, sizeof root);
    launch_add_buffer(call, tree);
    bool queued = tree && launch_run(call, "plant_tree", ceil_div(nodes, call->group_size));
    if (queued) {
        load_add_arguments(call, values);
        launch_add_buffer(call, tree);
        launch_add_index(call, length);
        launch_add_bytes(call, &root, sizeof root);
        launch_add_buffer(call, out);
        launch_add_index(call, size);
        queued = launch_run(call, "search_tree", ceil_div(size, call->group_size));
    }
    buffer_release(tree);
    return queued;
}

static bool search_table(launch *call, buffer *out, const expression *values, const buffer *table, int64_t lines,
                         int64_t length)
{
    int64_t size = shape_size(&values->shape);
    launch_define(call, "SEARCHES", call->traits->gpu_shape ? 1 : CPU_SEARCHES);
    load_add_arguments(call, values);
    launch_add_buffer(call, table);
    launch_add_index(call, length);
    launch_add_divisor(call, size / lines);
    launch_add_buffer(call, out);
    return launch_run_spans(call, "searchsorted", size, launch_span(call, size, BYTES_PER_SEARCH));
}

bool launch_search(tlf_context *context, buffer *out, const expression *values, const buffer *table, int64_t lines,
                   int64_t length, bool right)
{
    const device_traits *traits = context_traits(context);
    expression flat;
    expression_flatten(&flat, values);
    bool tree_pays = traits->gpu_shape && lines == 1 && length >= SHORTEST_FOR_TREE &&
                     shape_size(&flat.shape) >= max64(2 * length, 4 * traits->large_size);

    launch call;
    begin(&call, context, tree_pays ? &SEARCH_TREE : &SEARCH, &flat, lines * length, right);
    return (tree_pays ? search_tree(&call, out, &flat, table, length)
                      : search_table(&call, out, &flat, table, lines, length)) ||
           RETRY_NARROWER(context, launch_search(context, out, values, table, lines, length, right));
}

bool launch_interp(tlf_context *context, buffer *out, const expression *values, const polyline *line)
{
    expression flat;
    expression_flatten(&flat, values);
    int64_t size = shape_size(&flat.shape);

    launch call;
    begin(&call, context, &INTERP, &flat, line->length, true);
    launch_define(&call, "SEARCHES", call.traits->gpu_shape ? 1 : CPU_SEARCHES);
    launch_define(&call, "PARTS", DTYPES[line->dtype].kind == KIND_COMPLEX ? 2 : 1);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, line->knots);
    launch_add_buffer(&call, line->heights);
    launch_add_buffer(&call, line->beyond);
    launch_add_index(&call, line->length - 1);
    launch_add_buffer(&call, out);
    return launch_run_spans(&call, "interp", size, launch_span(&call, size, BYTES_PER_SEARCH)) ||
           RETRY_NARROWER(context, launch_interp(context, out, values, line));
}
