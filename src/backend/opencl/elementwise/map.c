#include <stdlib.h>

#include "backend/elementwise.h"
#include "backend/opencl/compiler/program.h"
#include "backend/opencl/launch/load.h"
#include "backend/opencl/runtime/context.h"
#include "core/error.h"
#include "core/rearrange.h"
#include "kernels/elementwise/embedded.h"

static const kernel_files MAP = {"map", {embedded_store_cl, embedded_map_cl}};

/* With a `table`, the expression gives places in it. */
static void plan(launch *call, tlf_context *context, const view *out, const expression *in, const buffer *table,
                 int64_t *groups)
{
    expression flat = *in;
    layout placed = out->layout;
    bool strided = placed.offset != 0 || !layout_is_dense(&placed, &in->shape);
    layout *beside = strided ? &placed : NULL;
    expression_merge_axes_beside(&flat, beside);

    const device_traits *traits = context_traits(context);
    int64_t size = shape_size(&in->shape), widest = max64(expression_widest_leaf(in), DTYPES[out->dtype].size);
    int lanes = pack_lanes(traits, widest);
    bool steps = strided && placed.strides[flat.shape.rank - 1] != 1;
    bool aligned = !strided || (!steps && layout_keeps_alignment(&placed, &flat.shape, lanes));

    int64_t reach = max64(load_reach(in), buffer_reach(out->buffer, out->dtype));
    launch_begin(call, context, &MAP, reach, launch_plain_group(traits));
    load_define_beside(call, &flat, lanes, true, beside);
    store_define(call, out->dtype, size, aligned && !out->buffer->is_loosely_aligned, false);
    if (strided) {
        launch_define(call, "STRIDED", 1);
        launch_define(call, "STEPS", steps);
    }
    load_add_arguments_beside(call, &flat, beside);
    if (table) {
        launch_define(call, "GATHER", 1);
        launch_add_buffer(call, table);
    }
    int64_t span = call->group_size > 1 ? lanes : round_up(launch_batch(call, size, widest), 64);
    launch_add_buffer(call, out->buffer);
    launch_add_index(call, size);
    launch_add_index(call, span);
    *groups = ceil_div(size, span * call->group_size);
}

static bool run_operation(tlf_context *context, const view *out, const node *step, const expression *values)
{
    expression operands[MAX_OPERANDS], single;
    for (int k = 0; k < OPERATORS[step->op].arity; k++)
        operands[k] = values[step->operands[k]];
    if (step->op == OP_CAST) {
        expression_copy(&single, &operands[0]);
        expression_cast(&single, step->dtype);
    } else {
        expression_join(&single, step->op, step->dtype, &out->shape, operands); /* three inputs always fit */
    }
    bool queued = launch_map(context, out, &single);
    expression_release(&single);
    return queued;
}

/* One launch for each operation, which gives the same bits through programs that every expression shares. */
static bool map_in_steps(tlf_context *context, const view *out, const expression *in)
{
    expression *values = host_alloc((size_t)in->node_count * sizeof *values);
    int last_use[MAX_NODES] = {0}, made = 0;
    for (int i = 0; i < in->node_count; i++)
        for (int k = 0; k < OPERATORS[in->nodes[i].op].arity; k++)
            last_use[in->nodes[i].operands[k]] = i;

    bool queued = values != NULL;
    for (; queued && made < in->node_count - 1; made++) {
        const node *step = &in->nodes[made];
        if (step->op == OP_LEAF || step->op == OP_SCALAR) {
            expression_of_input(&values[made], in, step);
            continue;
        }
        view result = {buffer_new(context, shape_size(&in->shape), DTYPES[step->dtype].size), step->dtype, in->shape,
                       layout_dense(&in->shape)};
        queued = result.buffer && run_operation(context, &result, step, values);
        expression_of_view(&values[made], &result);
        buffer_release(result.buffer);
        for (int k = 0; k < OPERATORS[step->op].arity; k++)
            if (last_use[step->operands[k]] == made)
                expression_release(&values[step->operands[k]]);
    }
    queued = queued && run_operation(context, out, &in->nodes[made], values);
    while (made > 0)
        expression_release(&values[--made]);
    free(values);
    return queued;
}

static bool has_room_for_steps(tlf_context *context, const expression *in)
{
    int64_t room = context->pool.limit - context->pool.in_use;
    return shape_size(&in->shape) <= room / (int64_t)sizeof(element) / expression_operation_count(in);
}

bool launch_map(tlf_context *context, const view *out, const expression *in)
{
    launch call;
    int64_t groups;
    plan(&call, context, out, in, NULL, &groups);
    int operations = expression_operation_count(in);
    if (operations > SHORT_EXPRESSION && has_room_for_steps(context, in) &&
        !program_is_worth_having(context->programs, &call.variant, &context->programs->maps, operations))
        return map_in_steps(context, out, in);
    return launch_run(&call, "map", groups) || RETRY_NARROWER(context, launch_map(context, out, in));
}

bool launch_gather(tlf_context *context, buffer *out, const buffer *table, int size, const expression *places)
{
    launch call;
    int64_t groups;
    plan(&call, context, &(view){out, dtype_of_bits(size), places->shape, layout_dense(&places->shape)}, places, table,
         &groups);
    return launch_run(&call, "map", groups) ||
           RETRY_NARROWER(context, launch_gather(context, out, table, size, places));
}
