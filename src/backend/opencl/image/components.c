#include "backend/image.h"
#include "backend/opencl/launch/load.h"
#include "kernels/image/embedded.h"

static const kernel_files COMPONENTS = {"components", .texts = {embedded_components_cl}};

enum { CPU_PIECE = 4096, WORD_BYTES = 256 };

static int64_t piece_for(const device_traits *traits)
{
    return traits->gpu_shape ? 1 : CPU_PIECE;
}

/* All four kernels are in one program, which has the load that the last one needs. */
static void begin(launch *call, tlf_context *context, const bit_graph *graph, expression *places)
{
    expression_of_positions(places, &graph->elements, &graph->places);
    launch_begin(call, context, &COMPONENTS, 32 * graph->words, launch_plain_group(context_traits(context)));
    load_define(call, places, 1, false);
    launch_define(call, "JOINS_NEIGHBOURS", graph->joins_neighbours);
    launch_define(call, "PIECE", piece_for(call->traits));
}

static void add_graph(launch *call, const bit_graph *graph)
{
    launch_add_buffer(call, graph->bits);
    launch_add_buffer(call, graph->parents);
}

static bool run_words(launch *call, const char *kernel, const bit_graph *graph)
{
    return launch_run_spans(call, kernel, graph->words, launch_span(call, graph->words, WORD_BYTES));
}

bool launch_components(tlf_context *context, buffer *counts, const bit_graph *graph)
{
    launch call;
    expression places;
    begin(&call, context, graph, &places);
    add_graph(&call, graph);
    bool queued = run_words(&call, "plant", graph);
    if (queued) {
        add_graph(&call, graph);
        launch_add_buffer(&call, graph->distances);
        launch_add_index(&call, graph->distance_count);
        queued = run_words(&call, "unite", graph);
    }
    if (queued) {
        add_graph(&call, graph);
        launch_add_buffer(&call, graph->roots);
        launch_add_buffer(&call, counts);
        queued = run_words(&call, "settle", graph);
    }
    return queued || RETRY_NARROWER(context, launch_components(context, counts, graph));
}

bool launch_number_components(tlf_context *context, buffer *out, const bit_graph *graph, const buffer *ends)
{
    launch call;
    expression places;
    begin(&call, context, graph, &places);
    int64_t width = graph->elements.dims[graph->elements.rank - 1], piece = min64(piece_for(call.traits), width);
    int64_t pieces = ceil_div(width, piece), count = shape_size(&graph->elements) / width * pieces;
    load_add_arguments(&call, &places);
    add_graph(&call, graph);
    launch_add_buffer(&call, graph->roots);
    launch_add_buffer(&call, ends);
    launch_add_buffer(&call, out);
    launch_add_index(&call, width);
    launch_add_divisor(&call, pieces);
    return launch_run_spans(&call, "number", count, launch_span(&call, count, 8 * piece)) ||
           RETRY_NARROWER(context, launch_number_components(context, out, graph, ends));
}
