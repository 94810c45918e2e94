/* Products through a BLAS: CLBlast on the device, or OpenBLAS on a CPU device's memory. */
#ifndef TILEFIRE_OPENCL_LINALG_BLAS_H
#define TILEFIRE_OPENCL_LINALG_BLAS_H

#include "backend/linalg.h"

typedef struct blas_operand {
    const buffer *buffer;
    bool is_transposed;
    int64_t leading;
    layout matrices; /* over the batch */
} blas_operand;

/* In the terms of a BLAS, which are column-major: a row-major C = A B is C' = B' A', so `left` is our B. */
typedef struct blas_product {
    tlf_dtype dtype;
    shape batch; /* of at least one axis */
    int64_t m, n, k;
    blas_operand left, right, out;
    element alpha, beta;
} blas_product;

/* Where an operand's matrix of that number starts. */
int64_t blas_offset(const blas_product *job, const blas_operand *x, int64_t number);

/* The first loads it, if that has not been tried. The second fails if it could not be. */
bool clblast_is_present(void);
bool clblast_multiply(tlf_context *context, const blas_product *job);
bool clblast_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k);

/* For a context that is closing. CLBlast's programs keep it alive, and can only be dropped all at once, so that is done
 * when the last context that has any closes. */
void clblast_forget(tlf_context *context);

/* As for CLBlast. */
bool openblas_is_present(void);
bool openblas_multiply(tlf_context *context, const blas_product *job);

#endif
