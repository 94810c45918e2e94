/* The launchers that multiply matrices. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_LINALG_H
#define TILEFIRE_BACKEND_LINALG_H

#include "backend/runtime.h"
#include "core/number.h"

/* c = alpha * a @ b + beta * c, for matrices of one type, f32 or wider, with the same leading dims. gemm_takes is true
 * of each, and gemm_fits of their sides. */
bool launch_gemm(tlf_context *context, const view *c, element alpha, const view *a, const view *b, element beta);
bool gemm_takes(tlf_context *context, const shape *dims, const layout *placed);
bool gemm_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k);

#endif
