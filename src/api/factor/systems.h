/* A stack of systems, lined up so that each matrix is factored once, however many right-hand sides share it. */
#ifndef TILEFIRE_API_FACTOR_SYSTEMS_H
#define TILEFIRE_API_FACTOR_SYSTEMS_H

#include "api/factor/stacks.h"

typedef struct linear_systems {
    matrix_stack a;
    const tlf_array *b; /* (count, rows, any), of the same type */

    /* The axes along which `a` is broadcast have joined the columns of `b`. This is its shape before they were merged,
     * and the order that puts them back. */
    shape moved;
    int order[TLF_MAX_RANK];
    bool is_vector;
} linear_systems;

/* `b` is (..., rows, K) or one vector. */
bool systems_read(linear_systems *systems, const tlf_array *a, const tlf_array *b, bool is_square);

/* (count, unknowns, any) -> the shape that the caller expects. */
tlf_array *systems_answer(const linear_systems *systems, const tlf_array *x);

#endif
