/* The order in which an einsum multiplies pairs of arrays. */
#ifndef TILEFIRE_API_LINALG_EINSUM_PATH_H
#define TILEFIRE_API_LINALG_EINSUM_PATH_H

#include "api/linalg/einsum_subscripts.h"

/* A tree. Its first nodes are the operands, and step i makes the node after them by i. */
typedef struct einsum_plan {
    int operand_count, step_count;
    int steps[TLF_EINSUM_MAX_OPERANDS - 1][2];

    /* Each node's indices, less those of length 1, and those that neither the output nor a node outside it has. */
    index_set indices[2 * TLF_EINSUM_MAX_OPERANDS - 1];
} einsum_plan;

bool einsum_plan_path(einsum_plan *out, const einsum_equation *equation, tlf_array *const *operands,
                      const tlf_einsum_opts *options);

/* Writes the steps in the form that the options take. */
void einsum_write_path(const einsum_plan *plan, int *path);

/* The product of the indices' lengths. It is finite, and stays so in any sum over a plan. */
double einsum_volume(const einsum_equation *equation, index_set indices);

#endif
