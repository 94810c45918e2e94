/* Products of matrices, as the kernels take them, and as they wait in an expression.
 *
 * A product waits as a fold does (core/row_folds.h), and its terms are the folded axis. A node of OP_PRODUCT has the
 * left factor's leaf, the leaf of the results, and the right factor's leaf. */
#ifndef TILEFIRE_CORE_PRODUCTS_H
#define TILEFIRE_CORE_PRODUCTS_H

#include "core/expression.h"
#include "core/patch_grid.h"

/* A line is a row of the left factor, or a column of the right one. */
typedef struct factor {
    buffer *buffer;
    tlf_dtype dtype;
    layout matrices; /* over the batch */
    int64_t line_stride, term_stride;
} factor;

/* A right factor whose lines are the patches of images, and whose terms count through the window's rows, its columns
 * and the channels. The factor's two strides are then those of an image and of a channel. */
typedef struct image_windows {
    patch_grid grid;
    int64_t channels, row_stride, column_stride;
} image_windows;

/* It borrows its buffers. Nothing is empty, and the factors have one type unless there are windows. */
typedef struct product {
    shape batch;
    int64_t rows, columns, terms;
    tlf_dtype dtype; /* that of the left factor, or f32 for f16 */
    factor left, right;
    const image_windows *windows;
} product;

/* What becomes of a product: an expression with as many elements, which reads it in row-major order through one leaf.
 * If that leaf has a buffer, the product is stored there too. It borrows its buffers. */
typedef struct product_ending {
    expression elements;
    int leaf;
    view out;
} product_ending;

/* `a` is (..., m, k) and `b` is (..., k, n), with the same leading dims. */
void product_of_views(product *out, const view *a, const view *b, tlf_dtype dtype);

/* The same, waiting to go into `results`. */
void expression_product(expression *out, const view *a, const view *b, buffer *results);

void product_of_node(product *out, const expression *e, const node *waiting);

/* The product is stored in `out`, with a cast if need be. */
void ending_plain(product_ending *ending, const view *out, tlf_dtype dtype);

/* c = alpha * product + beta * c, worked out in the product's type. A NULL stands for an alpha of 1 or a beta of 0. */
void ending_scaled(product_ending *ending, const view *c, tlf_dtype dtype, const element *alpha, const element *beta);

/* `e` as the ending of its one fold, which is a product. False if it does not read each element once. */
bool ending_of_expression(product_ending *ending, const view *out, const expression *e);

/* The ending with a scalar in place of the product's leaf, for a kernel to set. Returns the scalar's number. */
int ending_with_slot(expression *out, const product_ending *ending);

#endif
