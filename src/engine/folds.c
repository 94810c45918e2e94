#include "engine/folds.h"

#include "backend/elementwise.h"
#include "backend/fold.h"
#include "backend/linalg.h"
#include "engine/evaluate.h"

static bool store_reduction(tlf_context *context, buffer *results, const expression *e, const node *waiting)
{
    expression borrowed, input;
    expression_fold_input(&borrowed, e, waiting);
    combiner fold = fold_combiner(waiting);
    fold_extent extent = {shape_size(&borrowed.shape) / e->fold_length, e->fold_length, 1};
    expression_copy(&input, &borrowed);
    bool queued = prepare_input(context, &input, COMBINERS[fold.id].name) &&
                  launch_reduce(context, results, &input, extent, &fold);
    expression_release(&input);
    return queued;
}

static bool store_product(tlf_context *context, buffer *results, const expression *e, const node *waiting)
{
    product job;
    product_ending ending;
    product_of_node(&job, e, waiting);
    shape flat = {1, {shape_size(&job.batch) * job.rows * job.columns}};
    ending_plain(&ending, &(view){results, job.dtype, flat, layout_dense(&flat)}, job.dtype);
    return launch_product(context, &job, &ending);
}

static bool store_first_fold(tlf_context *context, const expression *e)
{
    const node *first = expression_first_fold(e);
    buffer *results = fold_results(e, first)->buffer;
    bool queued = (first->op == OP_PRODUCT ? store_product : store_reduction)(context, results, e, first);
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

static bool reads_across_rows(const expression *e)
{
    for (const leaf *input = e->leaves; input < e->leaves + e->leaf_count; input++)
        if (is_transposed(input, &e->shape))
            return true;
    return false;
}

/* With a second fold it saves a pass over the rows. With one, it saves no more than a launch of `e` would cost. */
static bool plan_rows(tlf_context *context, view *out, expression *rows, const expression *e)
{
    if (expression_count(e, OP_PRODUCT) || !expression_as_rows(rows, e, &out->layout))
        return false;
    out->shape = rows->shape;
    return can_launch_row_folds(context, rows) && !reads_across_rows(rows) &&
           is_worth_fusing(context, expression_count(e, OP_FOLD) > 1 ? rows : e, "row_folds");
}

static bool run_rows(tlf_context *context, const view *out, const expression *rows, bool *declined)
{
    if (!launch_row_folds(context, out, rows, declined))
        return false;
    for (const node *n = rows->nodes; n < rows->nodes + rows->node_count; n++)
        if (n->op == OP_FOLD)
            fold_results(rows, n)->buffer->awaits_fold = false;
    return true;
}

static bool plan_ending(tlf_context *context, product_ending *ending, const view *out, const expression *e)
{
    return expression_count(e, OP_PRODUCT) == 1 && !expression_count(e, OP_FOLD) &&
           ending_of_expression(ending, out, e) && !reads_across_rows(&ending->elements) &&
           is_worth_fusing(context, &ending->elements, "product");
}

/* The product is not stored if only `e` and the expression that it is a copy of could ever want it. */
static bool run_ending(tlf_context *context, product_ending *ending, const expression *e)
{
    product job;
    product_of_node(&job, e, expression_first_fold(e));
    buffer **kept = &ending->elements.leaves[ending->leaf].buffer;
    *kept = (*kept)->references > 2 ? *kept : NULL;
    if (!launch_product(context, &job, ending))
        return false;
    if (*kept)
        (*kept)->awaits_fold = false;
    return true;
}

bool evaluate_with_folds(tlf_context *context, const view *out, expression *e)
{
    product_ending ending;
    if (plan_ending(context, &ending, out, e))
        return run_ending(context, &ending, e);
    expression rows;
    view out_as_rows = *out;
    bool declined = !plan_rows(context, &out_as_rows, &rows, e);
    if (!declined && run_rows(context, &out_as_rows, &rows, &declined))
        return true;
    return declined && store_folds(context, e) && evaluate_into(context, out, e);
}

buffer *bare_fold_results(const expression *e)
{
    const node *last = &e->nodes[e->node_count - 1];
    if (!node_folds(last) || expression_waiting_folds(e) > 1)
        return NULL;
    const leaf *results = fold_results(e, last);
    return layout_is_dense(&results->layout, &e->shape) ? results->buffer : NULL;
}
