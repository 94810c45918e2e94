/* With a zero after each line along every axis, an array is one string of bits, in which each neighbour of an element
 * lies at a fixed distance and none lies beyond an edge. */
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/image.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { MOST_BITS = 2000000000 };

static int64_t structure_size(int rank)
{
    return rank ? 3 * structure_size(rank - 1) : 1;
}

static bool check_structure(const bool *structure, int rank)
{
    for (int64_t size = structure_size(rank), i = 0; structure && i < size / 2; i++)
        if (structure[i] != structure[size - 1 - i])
            return FAIL(TLF_ERROR_VALUE, "the structure is not symmetric about its centre");
    return true;
}

/* How far before an element its neighbour at position `i` of the structure lies, or 0 if they are not connected. */
static int64_t distance_to(int64_t i, const tlf_label_opts *options, const shape *padded)
{
    int64_t distance = 0, stride = 1, digits = i;
    int moves = 0;
    for (int axis = padded->rank - 1; axis >= 0; stride *= padded->dims[axis--], digits /= 3) {
        int64_t step = digits % 3 - 1;
        if (step && padded->dims[axis] == 1)
            return 0;
        distance -= step * stride;
        moves += step != 0;
    }
    return (options->structure ? options->structure[i] : options->diagonals || moves == 1) ? distance : 0;
}

static bool list_distances(bit_graph *graph, tlf_context *context, const tlf_label_opts *options, const shape *padded)
{
    int64_t earlier = structure_size(padded->rank) / 2;
    int32_t *distances = host_alloc((size_t)(earlier + 1) * sizeof *distances);
    for (int64_t i = 0; distances && i < earlier; i++) {
        int64_t distance = distance_to(i, options, padded);
        graph->joins_neighbours |= distance == 1;
        if (distance > 1)
            distances[graph->distance_count++] = (int32_t)distance;
    }
    tlf_array *listed = distances ? tlf_from_host(context, TLF_I32, 1, &graph->distance_count, distances) : NULL;
    free(distances);
    return table_of(listed, TLF_I32, &graph->distances);
}

/* Axes of length 1 take no part, so that the last one left has a stride of 1. */
static bool plan_bits(bit_graph *graph, shape *padded, int64_t *after, const shape *dims)
{
    *padded = *dims;
    double size = 1;
    for (int axis = 0; axis < dims->rank; axis++) {
        after[axis] = dims->dims[axis] > 1;
        size *= (double)(padded->dims[axis] += after[axis]);
    }
    if (size > MOST_BITS)
        return FAIL(TLF_ERROR_VALUE, "shape %s, with one more place along each axis, has over %d elements",
                    SHAPE_TEXT(dims), MOST_BITS);
    graph->words = ceil_div(shape_size(padded), 32);
    graph->elements = *dims;
    graph->places = layout_dense(padded);
    axes_merge(&graph->elements, (layout *[]){&graph->places}, 1);
    return true;
}

static buffer *scratch(const tlf_array *like, tlf_dtype dtype, int64_t length)
{
    tlf_array *vector = scoped(array_new(like->context, dtype, &(shape){1, {length}}));
    return vector ? array_buffer(vector) : NULL;
}

static bool label(results *out, const tlf_array *x, const tlf_label_opts *opts)
{
    tlf_label_opts options;
    if (!options_read(&options, sizeof options, opts) || !check_structure(options.structure, x->shape.rank))
        return false;
    if (array_is_empty(x)) {
        out->made[0] = scoped(array_new(x->context, TLF_I32, &x->shape));
        out->made[1] = tlf_zeros(x->context, TLF_I32, 0, NULL);
        return true;
    }
    bit_graph graph = {0};
    shape padded;
    int64_t before[TLF_MAX_RANK] = {0}, after[TLF_MAX_RANK];
    if (!plan_bits(&graph, &padded, after, &x->shape) || !list_distances(&graph, x->context, &options, &padded))
        return false;
    tlf_array *truths = tlf_pad(as_type(x, TLF_BOOL), x->shape.rank, before, after, TLF_BORDER_CONSTANT);
    tlf_array *counts = scoped(array_new(x->context, TLF_U8, &(shape){1, {graph.words}}));
    if (!counts || !table_of(nonzero_bits(truths, NULL), TLF_U32, &graph.bits) ||
        !(graph.parents = scratch(x, TLF_U32, 32 * graph.words)) || !(graph.roots = scratch(x, TLF_U32, graph.words)) ||
        !launch_components(x->context, array_buffer(counts), &graph))
        return false;

    tlf_array *ends = tlf_scan(counts, TLF_SUM, 0, TLF_OPTS(tlf_scan_opts, .dtype = TLF_I32));
    tlf_array *labels = out->made[0] = scoped(array_new(x->context, TLF_I32, &x->shape));
    out->made[1] = tlf_copy(tlf_select(ends, 0, -1));
    buffer *running;
    return labels && table_of(ends, TLF_I32, &running) &&
           launch_number_components(x->context, array_buffer(labels), &graph, running);
}

tlf_status tlf_label(const tlf_array *x, tlf_array **labels, tlf_array **count, const tlf_label_opts *opts)
{
    results out = {.slots = {labels, count}};
    return x ? COMPOSE_RESULTS("label", &out, label(&out, x, opts)) : refuse_results("label", &out);
}
