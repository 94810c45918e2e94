/* The launchers that multiply matrices. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_LINALG_H
#define TILEFIRE_BACKEND_LINALG_H

#include "backend/runtime.h"
#include "core/products.h"

/* The library's own kernels, for any type and any strides. The ending may read `out`, in step. */
bool launch_product(tlf_context *context, const product *job, const product_ending *ending);

/* What should multiply m x k by k x n on this context. It is never TLF_PRODUCTS_AUTO. */
tlf_products product_engine(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k);

/* c = alpha * a @ b + beta * c in the context's BLAS, for matrices of one type, f32 or wider, with the same leading
 * dims. blas_takes is true of each, and blas_fits of their sides. */
bool launch_blas(tlf_context *context, const view *c, element alpha, const view *a, const view *b, element beta);
bool blas_takes(tlf_context *context, const view *matrices);
bool blas_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k);

#endif
