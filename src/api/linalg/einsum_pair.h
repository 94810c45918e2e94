/* One step of an einsum: the product of two arrays. The arrays that these make are in the innermost scope. */
#ifndef TILEFIRE_API_LINALG_EINSUM_PAIR_H
#define TILEFIRE_API_LINALG_EINSUM_PAIR_H

#include "api/linalg/einsum_subscripts.h"

/* An array whose axes each have a different index. */
typedef struct indexed_array {
    tlf_array *array; /* NULL after a failure */
    index_list axes;
} indexed_array;

/* A view with its axes in this order, which has every index of `x`. Those that `x` lacks have length 1. */
tlf_array *einsum_arrange(const indexed_array *x, const index_list *order);

typedef struct einsum_step {
    const einsum_equation *equation;
    const index_list *wanted; /* the output's indices, in the order that they would best have in memory */
    index_set kept;           /* at most TLF_MAX_RANK, and among them all that only one of the two arrays has */
    bool is_last;             /* so f16 need not stay in f32 */
} einsum_step;

/* Multiplies the two, and sums over the indices that are not kept. No axis of either is shorter than 2. */
indexed_array einsum_multiply(const einsum_step *step, indexed_array a, indexed_array b);

#endif
