/* Giving a product of matrices to the engine that suits it. For compositions.
 *
 * The operands have one rank and one type, and any may be NULL. None is empty, and their leading dims broadcast. */
#ifndef TILEFIRE_API_LINALG_GEMM_H
#define TILEFIRE_API_LINALG_GEMM_H

#include "engine/array.h"

enum { LEAST_BATCHED_SIDE = 32 }; /* a batch of matrices with fewer rows wastes more of a tile than a copy costs */

/* A row-major product of shape `dims`, which may be lazy. That of f16 may be f32. */
tlf_array *gemm_new(const shape *dims, const tlf_array *a, const tlf_array *b);

/* c = alpha * a @ b + beta * c. They have the type of `c`, which is not bool, and do not overlap it. */
bool gemm_into(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta);

#endif
