#include "core/row_folds.h"

#include "core/rearrange.h"

enum { DDOF_SHIFT = 4, MOST_DDOF = 15 };
_Static_assert(COMBINE_NORM < 1 << DDOF_SHIFT, "a combiner must fit beside its ddof");

combiner fold_combiner(const node *fold)
{
    int ddof = fold->operands[2] >> DDOF_SHIFT;
    return (combiner){fold->operands[2] % (1 << DDOF_SHIFT), fold->dtype, fold->dtype, fold->dtype, .ddof = ddof};
}

const leaf *fold_results(const expression *e, const node *fold)
{
    return &e->leaves[e->nodes[fold->operands[1]].operands[0]];
}

/* A bit for each leaf that lies below a fold. */
static unsigned folded_leaves(const expression *e)
{
    unsigned below[MAX_NODES] = {0}, folded = 0;
    for (int i = 0; i < e->node_count; i++) {
        const node *n = &e->nodes[i];
        below[i] = n->op == OP_LEAF ? 1U << n->operands[0] : 0;
        for (int k = 0; k < OPERATORS[n->op].arity; k++)
            below[i] |= below[n->operands[k]];
        folded |= node_folds(n) ? below[i] : 0;
    }
    return folded;
}

/* Where the last axes that hold `length` elements begin; -1 if none do. */
static int start_of_rows(const shape *dims, int64_t length)
{
    int axis = dims->rank;
    int64_t held = 1;
    while (held < length && axis > 0)
        held *= dims->dims[--axis];
    return held == length ? axis : -1;
}

/* Whether the layout walks the axes from `first` on as one, with this stride. */
static bool steps_evenly(const layout *placed, const shape *dims, int first, int64_t stride)
{
    for (int axis = dims->rank - 1; axis >= first; stride *= dims->dims[axis--])
        if (dims->dims[axis] > 1 && placed->strides[axis] != stride)
            return false;
    return true;
}

/* Turns the last axes into the folded one. Folds that are there already must be the same all along it. */
static bool hide_rows(expression *e, int64_t length)
{
    int first = start_of_rows(&e->shape, length), last = e->shape.rank - 1;
    if (first < 0 || (e->fold_length && e->fold_length != length))
        return false;
    while (e->shape.dims[last] == 1)
        last--;
    unsigned folded = folded_leaves(e);
    for (int i = 0; i < e->leaf_count; i++) {
        leaf *input = &e->leaves[i];
        int64_t stride = folded >> i & 1 ? 0 : input->layout.strides[last];
        if (!steps_evenly(&input->layout, &e->shape, first, stride))
            return false;
        input->fold_stride += stride;
    }
    e->shape.rank = first;
    e->fold_length = length;
    return true;
}

bool expression_fold(expression *out, const expression *e, int64_t length, const combiner *fold, buffer *results)
{
    bool can_encode = !fold->skip_nan && fold->ddof >= 0 && fold->ddof <= MOST_DDOF && fold->ddof == (int)fold->ddof;
    expression operands[2];
    expression_borrow(&operands[0], e);
    if (!can_encode || expression_count(e, OP_PRODUCT) || !hide_rows(&operands[0], length))
        return false;
    const shape *rows = &operands[0].shape;
    expression_of_view(&operands[1], &(view){results, fold->result, *rows, layout_dense(rows)});
    bool fits = expression_join(out, OP_FOLD, fold->result, rows, operands);
    expression_release(&operands[1]);
    if (fits) {
        out->fold_length = length;
        out->nodes[out->node_count - 1].operands[2] = (uint8_t)(fold->id | (unsigned)fold->ddof << DDOF_SHIFT);
    }
    return fits;
}

int expression_waiting_folds(const expression *e)
{
    int count = 0;
    for (const node *n = e->nodes; e->fold_length && n < e->nodes + e->node_count; n++)
        count += node_folds(n) && fold_results(e, n)->buffer->awaits_fold;
    return count;
}

void expression_drop_known_folds(expression *e)
{
    if (!e->fold_length)
        return;
    expression before, needed;
    expression_borrow(&before, e);
    for (node *n = before.nodes; n < before.nodes + before.node_count; n++)
        if (node_folds(n) && !fold_results(e, n)->buffer->awaits_fold)
            *n = before.nodes[n->operands[1]];
    expression_extract(&needed, &before, before.node_count - 1);
    expression_copy(e, &needed);
    expression_release(&before);
}

/* Makes the folded axis the last of the shape, which has room for it. */
static void show_rows(expression *e, int64_t length)
{
    for (leaf *input = e->leaves; input < e->leaves + e->leaf_count; input++) {
        input->layout.strides[e->shape.rank] = input->fold_stride;
        input->fold_stride = 0;
    }
    e->shape.dims[e->shape.rank++] = length;
}

const node *expression_first_fold(const expression *e)
{
    const node *fold = e->nodes;
    while (!node_folds(fold))
        fold++;
    return fold;
}

void expression_follow_results(expression *e, const leaf *results)
{
    layout placed = results->layout;
    for (int axis = 0; axis < e->shape.rank; axis++)
        e->shape.dims[axis] = placed.strides[axis] ? e->shape.dims[axis] : 1;
    expression_follow(e, &placed);
}

void expression_fold_input(expression *input, const expression *e, const node *fold)
{
    expression_extract(input, e, fold->operands[0]);
    expression_follow_results(input, fold_results(e, fold));
    expression_merge_axes(input);
    show_rows(input, e->fold_length);
}

/* Whether every fold has one result for each place on the axes before `first`, in order, and has one type. */
static bool folds_follow_rows(const expression *e, int first)
{
    shape rows = e->shape;
    rows.rank = first;
    unsigned folded = folded_leaves(e), types = 0;
    for (int i = 0; i < e->leaf_count; i++)
        if (folded >> i & 1 && !steps_evenly(&e->leaves[i].layout, &e->shape, first, 0))
            return false;
    for (const node *n = e->nodes; n < e->nodes + e->node_count; n++) {
        if (n->op == OP_FOLD && !steps_evenly(&fold_results(e, n)->layout, &rows, 0, 1))
            return false;
        types |= (unsigned)(n->op == OP_FOLD) << n->dtype;
    }
    return (types & (types - 1)) == 0;
}

/* Lays the folded axis over the axes from `first` on. */
static void overlay_rows(expression *e, int first)
{
    layout dense = layout_dense(&e->shape);
    for (leaf *input = e->leaves; input < e->leaves + e->leaf_count; input++) {
        for (int axis = first; axis < e->shape.rank; axis++)
            input->layout.strides[axis] += input->fold_stride * dense.strides[axis];
        input->fold_stride = 0;
    }
}

bool expression_as_rows(expression *out, const expression *e, layout *beside)
{
    expression rows;
    expression_borrow(&rows, e);
    int rank = e->shape.rank, first = start_of_rows(&e->shape, e->fold_length);
    if (rank < TLF_MAX_RANK && folds_follow_rows(e, rank)) {
        show_rows(&rows, e->fold_length);
        beside->strides[rank] = 0;
    } else if (first >= 0 && folds_follow_rows(e, first)) {
        overlay_rows(&rows, first);
    } else {
        return false;
    }
    expression_extract(out, &rows, rows.node_count - 1); /* what is read both inside and outside a fold is now one */
    expression_merge_axes_beside(out, beside);
    return expression_fits(out);
}
