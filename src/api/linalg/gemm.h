/* Fitting any product of matrices to what CLBlast takes. For compositions. */
#ifndef TILEFIRE_API_LINALG_GEMM_H
#define TILEFIRE_API_LINALG_GEMM_H

#include "engine/array.h"

/* c = alpha * a @ b + beta * c. All three have one rank and one type, f32 or wider, and any may be NULL. None is empty,
 * the leading dims of the operands broadcast to those of `c`, and they do not overlap it. */
bool gemm_into(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta);

#endif
