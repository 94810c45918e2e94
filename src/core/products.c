#include "core/products.h"

#include "core/rearrange.h"
#include "core/row_folds.h"

enum { MOST_ENDING_LEAVES = 5, MOST_ENDING_RANK = 4 }; /* which leave room for the product's own arguments */

/* A factor as a leaf of the product's shape. It is the same all along `other`, the axis of the other factor's lines. */
static leaf factor_leaf(const view *x, int other)
{
    leaf spread = {x->buffer, x->dtype, x->layout, .fold_stride = x->layout.strides[other]};
    spread.layout.strides[other] = 0;
    return spread;
}

static shape product_shape(const view *a, const view *b)
{
    shape dims = a->shape;
    dims.dims[dims.rank - 1] = b->shape.dims[dims.rank - 1];
    return dims;
}

/* Takes the last axis as the lines of `own`, if `other` is the same all along it. */
static int64_t take_lines(shape *dims, factor *own, const factor *other)
{
    if (dims->rank == 0 || other->matrices.strides[dims->rank - 1] != 0)
        return 1;
    own->line_stride = own->matrices.strides[--dims->rank];
    return dims->dims[dims->rank];
}

/* The axes are merged first. So many matrices times the same one become one tall product, and a product is planned
 * alike whatever views it has been through. */
static void plan(product *out, shape dims, const leaf *left, const leaf *right, int64_t terms, tlf_dtype dtype)
{
    *out = (product){.terms = terms,
                     .dtype = dtype,
                     .left = {left->buffer, left->dtype, left->layout, 0, left->fold_stride},
                     .right = {right->buffer, right->dtype, right->layout, 0, right->fold_stride}};
    axes_merge(&dims, (layout *[]){&out->left.matrices, &out->right.matrices}, 2);
    out->columns = take_lines(&dims, &out->right, &out->left);
    out->rows = take_lines(&dims, &out->left, &out->right);
    out->batch = dims;
}

void product_of_views(product *out, const view *a, const view *b, tlf_dtype dtype)
{
    int last = a->shape.rank - 1;
    leaf left = factor_leaf(a, last), right = factor_leaf(b, last - 1);
    plan(out, product_shape(a, b), &left, &right, a->shape.dims[last], dtype);
}

void expression_product(expression *out, const view *a, const view *b, buffer *results)
{
    int last = a->shape.rank - 1;
    shape dims = product_shape(a, b);
    expression_of_view(out, &(view){results, a->dtype, dims, layout_dense(&dims)});
    out->leaves[out->leaf_count++] = factor_leaf(a, last);
    out->leaves[out->leaf_count++] = factor_leaf(b, last - 1);
    for (uint8_t i = 1; i < 3; i++) {
        buffer_retain(out->leaves[i].buffer);
        out->nodes[out->node_count++] = (node){OP_LEAF, (uint8_t)a->dtype, {i}};
    }
    out->nodes[out->node_count++] = (node){OP_PRODUCT, (uint8_t)a->dtype, {1, 0, 2}};
    out->fold_length = a->shape.dims[last];
}

void product_of_node(product *out, const expression *e, const node *waiting)
{
    expression once;
    expression_borrow(&once, e);
    expression_follow_results(&once, fold_results(e, waiting));
    const leaf *left = &once.leaves[e->nodes[waiting->operands[0]].operands[0]];
    const leaf *right = &once.leaves[e->nodes[waiting->operands[2]].operands[0]];
    plan(out, once.shape, left, right, e->fold_length, waiting->dtype);
}

void ending_plain(product_ending *ending, const view *out, tlf_dtype dtype)
{
    ending_scaled(ending, out, dtype, NULL, NULL);
}

/* Replaces `e` with op(e, other). Both are short, and both borrow their leaves. */
static void join_borrowed(expression *e, operator_id op, const expression *other)
{
    expression operands[2], joined;
    expression_borrow(&operands[0], e);
    expression_borrow(&operands[1], other);
    expression_join(&joined, op, expression_dtype(e), &operands[0].shape, operands);
    expression_borrow(e, &joined);
    expression_release(&joined);
}

static void scale(expression *e, const element *by)
{
    expression number;
    expression_of_scalar(&number, expression_dtype(e), *by);
    join_borrowed(e, OP_MUL, &number);
}

void ending_scaled(product_ending *ending, const view *c, tlf_dtype dtype, const element *alpha, const element *beta)
{
    ending->leaf = 0;
    ending->out = *c;
    expression_of_view(&ending->elements, &(view){NULL, dtype, c->shape, layout_dense(&c->shape)});
    if (alpha)
        scale(&ending->elements, alpha);
    if (beta) {
        expression old;
        expression_of_view(&old, c);
        buffer_release(c->buffer);
        expression_cast(&old, dtype);
        scale(&old, beta);
        join_borrowed(&ending->elements, OP_ADD, &old);
    }
    expression_cast(&ending->elements, c->dtype);
}

bool ending_of_expression(product_ending *ending, const view *out, const expression *e)
{
    expression whole, *elements = &ending->elements;
    expression_borrow(&whole, e);
    node *waiting = &whole.nodes[expression_first_fold(e) - e->nodes];
    const leaf *results = fold_results(e, waiting);
    if (!layout_is_dense(&results->layout, &e->shape))
        return false;
    *waiting = whole.nodes[waiting->operands[1]];
    expression_extract(elements, &whole, whole.node_count - 1);
    ending->leaf = 0;
    ending->out = *out;
    expression_merge_axes_beside(elements, &ending->out.layout);
    ending->out.shape = elements->shape;

    int readings = 0;
    for (int i = 0; i < elements->leaf_count; i++) {
        readings += elements->leaves[i].buffer == results->buffer;
        ending->leaf = elements->leaves[i].buffer == results->buffer ? i : ending->leaf;
    }
    return readings == 1 && elements->leaf_count <= MOST_ENDING_LEAVES && elements->scalar_count < MAX_SCALARS &&
           elements->shape.rank <= MOST_ENDING_RANK && !expression_count(elements, OP_KEEP);
}

int ending_with_slot(expression *out, const product_ending *ending)
{
    expression whole, slot;
    expression_borrow(&whole, &ending->elements);
    expression_of_scalar(&slot, whole.leaves[ending->leaf].dtype, (element){0});
    for (node *n = whole.nodes; n < whole.nodes + whole.node_count; n++)
        if (n->op == OP_LEAF && n->operands[0] == ending->leaf)
            *n = (node){OP_SCALAR, n->dtype, {(uint8_t)whole.scalar_count}};
    whole.scalars[whole.scalar_count++] = slot.scalars[0];
    expression_extract(out, &whole, whole.node_count - 1);

    int number = 0;
    while (out->scalars[number].identity != slot.scalars[0].identity)
        number++;
    return number;
}
