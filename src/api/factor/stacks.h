/* A caller's matrices as the factorisations take them, and the way back. For compositions: those that take an array
 * pass a NULL along. */
#ifndef TILEFIRE_API_FACTOR_STACKS_H
#define TILEFIRE_API_FACTOR_STACKS_H

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "core/integers.h"
#include "engine/scope.h"

typedef struct matrix_stack {
    const tlf_array *matrices; /* (count, rows, columns), of `dtype` */
    shape batch;               /* the caller's leading dims */
    int64_t count, rows, columns;
    tlf_dtype dtype;
} matrix_stack;

/* The type that a factorisation of `x` is computed in. */
static inline tlf_dtype factor_type(const tlf_array *x)
{
    return computed_type(statistic_type(x, x->dtype));
}

bool stack_read(matrix_stack *stack, const tlf_array *x, tlf_dtype dtype);
bool stack_read_square(matrix_stack *stack, const tlf_array *x, tlf_dtype dtype);

/* (count, ...) -> (batch..., ...) */
tlf_array *unstacked(const matrix_stack *stack, const tlf_array *x);

/* Waits for `failed`, which is bool (count, ...), and fails if any is true. `fault` completes "the matrix ...". */
bool stack_check(const matrix_stack *stack, const tlf_array *failed, const char *fault);

/* The same where the fault is that an element of `x`, which is (count, ...), is not finite. */
#define NOT_FINITE "holds a NaN or an infinity"
bool stack_check_finite(const matrix_stack *stack, const tlf_array *x);

/* Views of each matrix's transpose, and of its conjugate transpose, which if complex is lazy. */
tlf_array *transposed(const tlf_array *x);
tlf_array *adjoint(const tlf_array *x);
tlf_array *conjugated(const tlf_array *x);

/* The imaginary parts of a Hermitian diagonal may hold anything, and a complex product would spread a NaN there. */
const tlf_array *with_real_diagonal(const tlf_array *x);

/* A matrix, or a list, for each matrix of `like`: row-major, and with any contents. */
tlf_array *new_matrices(const tlf_array *like, tlf_dtype dtype, int64_t rows, int64_t columns);
tlf_array *new_lists(const tlf_array *like, tlf_dtype dtype, int64_t length);

/* A bool for each. */
static inline tlf_array *new_flags(const tlf_array *like)
{
    return tlf_empty(like->context, TLF_BOOL, 1, like->shape.dims);
}

/* Matrices of its type, with ones on the diagonal and zeros elsewhere. */
tlf_array *identities(const tlf_array *like, int64_t rows, int64_t columns);

#endif
