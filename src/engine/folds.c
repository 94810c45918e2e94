#include "engine/folds.h"

#include "backend/elementwise.h"
#include "backend/fold.h"
#include "engine/evaluate.h"

static bool store_first_fold(tlf_context *context, const expression *e)
{
    expression borrowed, input;
    const node *first = expression_first_fold(&borrowed, e);
    combiner fold = fold_combiner(first);
    buffer *results = fold_results(e, first)->buffer;
    fold_extent extent = {shape_size(&borrowed.shape) / e->fold_length, e->fold_length, 1};
    expression_copy(&input, &borrowed);
    bool queued = prepare_input(context, &input, COMBINERS[fold.id].name) &&
                  launch_reduce(context, results, &input, extent, &fold);
    expression_release(&input);
    if (queued)
        results->awaits_fold = false;
    return queued;
}

bool store_folds(tlf_context *context, expression *e)
{
    for (expression_drop_known_folds(e); e->fold_length; expression_drop_known_folds(e)) {
        if (!store_first_fold(context, e)) {
            expression_release(e);
            return false;
        }
    }
    return true;
}

static bool reads_across_rows(const expression *rows)
{
    for (const leaf *input = rows->leaves; input < rows->leaves + rows->leaf_count; input++)
        if (is_transposed(input, &rows->shape))
            return true;
    return false;
}

/* With a second fold it saves a pass over the rows. With one, it saves no more than a launch of `e` would cost. */
bool fused_folds_plan(fused_folds *plan, tlf_context *context, const view *out, const expression *e)
{
    plan->out = *out;
    if (!expression_as_rows(&plan->rows, e, &plan->out.layout))
        return false;
    plan->out.shape = plan->rows.shape;
    return can_launch_row_folds(context, &plan->rows) && !reads_across_rows(&plan->rows) &&
           is_worth_fusing(context, expression_count(e, OP_FOLD) > 1 ? &plan->rows : e, "row_folds");
}

bool fused_folds_run(const fused_folds *plan, tlf_context *context)
{
    const expression *rows = &plan->rows;
    if (!launch_row_folds(context, &plan->out, rows))
        return false;
    for (const node *n = rows->nodes; n < rows->nodes + rows->node_count; n++)
        if (n->op == OP_FOLD)
            fold_results(rows, n)->buffer->awaits_fold = false;
    return true;
}

buffer *bare_fold_results(const expression *e)
{
    const node *last = &e->nodes[e->node_count - 1];
    if (last->op != OP_FOLD || expression_waiting_folds(e) > 1)
        return NULL;
    const leaf *results = fold_results(e, last);
    return layout_is_dense(&results->layout, &e->shape) ? results->buffer : NULL;
}
