/* What the functions of other families do when an operand is sparse. */
#ifndef TILEFIRE_COMPAT_SPARSE_ARITHMETIC_H
#define TILEFIRE_COMPAT_SPARSE_ARITHMETIC_H

#include "common/sparse.h"

typedef enum sparse_operator { SPARSE_ADD, SPARSE_SUB, SPARSE_MUL, SPARSE_DIV } sparse_operator;

/* Either operand is sparse, or both are. */
bool give_sparse_arithmetic(af_array *out, sparse_operator op, af_array lhs, af_array rhs);

bool give_sparse_cast(af_array *out, sparse_array a, af_dtype code);

/* The dense product of a CSR matrix, in this form, and a dense one. */
tlf_array *sparse_product(sparse_array a, af_mat_prop form, const tlf_array *b);

#endif
