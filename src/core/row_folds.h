/* Reductions along rows that wait inside an expression, so that a kernel can use a result while the row is at hand.
 *
 * They run along one more axis, of `fold_length` elements, which is no part of the expression's shape. So views,
 * broadcasts and joins treat such an expression as they do any other. A node of OP_FOLD has three operands:
 *
 *   0   the node whose values it folds. Only the leaves below this one can have a `fold_stride`
 *   1   a leaf of the buffer that the results belong in. The first launch that computes them writes them there, and
 *       from then on the fold is just that leaf. So no fold is computed twice, and an expression must keep every row
 *   2   no node, but the combiner and its ddof
 *
 * Only the engine and launch_row_folds see such expressions. */
#ifndef TILEFIRE_CORE_ROW_FOLDS_H
#define TILEFIRE_CORE_ROW_FOLDS_H

#include "core/combiners.h"
#include "core/expression.h"

/* The combiner of a node of OP_FOLD. */
combiner fold_combiner(const node *fold);

/* The buffer that its results belong in, as a leaf of `e`. */
const leaf *fold_results(const expression *e, const node *fold);

/* The fold of floats over the last axes of `e`, which hold `length` elements, with `results` in row-major order over
 * the other axes. False, with no error and nothing to release, if no expression can say that. */
bool expression_fold(expression *out, const expression *e, int64_t length, const combiner *fold, buffer *results);

/* How many of its folds have not been computed. */
int expression_waiting_folds(const expression *e);

/* Replaces each fold that has been computed with its leaf. */
void expression_drop_known_folds(expression *e);

const node *expression_first_fold(const expression *e);

/* Leaves `e` with one element for each result of a fold, in their order. */
void expression_follow_results(expression *e, const leaf *results);

/* What a node of OP_FOLD reads, with the folded axis last and the rows in the order of the results. It borrows its
 * leaves. */
void expression_fold_input(expression *input, const expression *e, const node *fold);

/* `e` as whole rows, each of which all its folds run along: the form that launch_row_folds takes. That is possible if
 * each element of `e` stands for a row, or if its last axes do. It borrows its leaves, and keeps `beside` in step. */
bool expression_as_rows(expression *out, const expression *e, layout *beside);

#endif
