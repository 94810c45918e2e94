/* Linear algebra, on matrices in the last two axes. The axes before those are a stack, and two stacks broadcast.
 *
 * The work is done in f32, f64, c64 or c128: f16 becomes f32, and bool and integers the default float. No input is
 * changed, and a result's axes may lie in memory in any order.
 *
 * A function that can find a matrix unfit waits for the device, and fails with TLF_ERROR_LINALG. The message says which
 * matrix of the stack was the first. "Singular" means that a pivot is exactly 0: a matrix that is only nearly singular
 * gives large numbers. NaN and infinity spread through solutions and factors, and are that error for a spectrum.
 *
 * A function with several results puts them where its pointers say, as those in sort.h do. */
#ifndef TILEFIRE_LINALG_H
#define TILEFIRE_LINALG_H

#include <tilefire/error.h>

/* Systems. `a` is (..., N, N), and `b` is (..., N, K), or else one vector of N. */

/* The x for which matmul(a, x) is `b`, by elimination with partial pivoting. */
TLF_API tlf_array *tlf_solve(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_inv(const tlf_array *a);

/* What stands in the system in place of a matrix. */
typedef enum tlf_system {
    TLF_SYSTEM_PLAIN = 0,
    TLF_SYSTEM_TRANSPOSED = 1,
    TLF_SYSTEM_ADJOINT = 2, /* the conjugate transpose */
} tlf_system;

typedef struct tlf_triangular_opts {
    size_t size;
    bool upper;         /* the triangle of `a` that is read; by default the lower one */
    bool unit_diagonal; /* the diagonal is not read, and counts as ones */
    tlf_system system;
} tlf_triangular_opts;

TLF_API tlf_array *tlf_solve_triangular(const tlf_array *a, const tlf_array *b, const tlf_triangular_opts *opts);

/* Elimination. `a` is (..., M, N), and K is the lesser of M and N. A singular matrix is no error for the first four. */

/* LAPACK's form: U, with L below its diagonal, and i32 (..., K) pivots. Step i swapped rows i and pivots[i]. */
TLF_API tlf_status tlf_lu_factor(const tlf_array *a, tlf_array **packed, tlf_array **pivots);

/* Row i of `a` is row rows[i] of matmul(l, u). `rows` is i32 (..., M), `l` is (..., M, K) and `u` is (..., K, N). */
TLF_API tlf_status tlf_lu(const tlf_array *a, tlf_array **rows, tlf_array **l, tlf_array **u);

/* Of square matrices: the determinant, and the same as a sign of size 1 or 0 and the real logarithm of its size. */
TLF_API tlf_array *tlf_det(const tlf_array *a);
TLF_API tlf_status tlf_slogdet(const tlf_array *a, tlf_array **sign, tlf_array **logarithm);

/* tlf_solve, given what tlf_lu_factor made of `a`. */
TLF_API tlf_array *tlf_lu_solve(const tlf_array *packed, const tlf_array *pivots, const tlf_array *b,
                                tlf_system system);

/* Hermitian matrices, which if real are symmetric. One triangle is read, and of the diagonal only the real parts. */
typedef struct tlf_hermitian_opts {
    size_t size;
    bool upper; /* by default it is the lower one */
} tlf_hermitian_opts;

/* The lower L for which L times its adjoint is `a`, or with `upper`, that adjoint. `a` is positive definite. */
TLF_API tlf_array *tlf_cholesky(const tlf_array *a, const tlf_hermitian_opts *opts);

/* tlf_solve, given what tlf_cholesky made of `a` with the same options. */
TLF_API tlf_array *tlf_cho_solve(const tlf_array *factor, const tlf_array *b, const tlf_hermitian_opts *opts);

/* Orthogonal factors and spectra. Leaving out the vectors saves time. A side of a matrix whose spectrum is wanted may
 * be at most this, but for the longer one in tlf_svd. */
#define TLF_MAX_SPECTRUM 20000

typedef struct tlf_orthogonal_opts {
    size_t size;
    bool complete; /* the orthogonal factors are square */
} tlf_orthogonal_opts;

/* `a` is matmul(q, r). `q` is (..., M, K) with orthonormal columns, and `r` is (..., K, N) and upper triangular. */
TLF_API tlf_status tlf_qr(const tlf_array *a, tlf_array **q, tlf_array **r, const tlf_orthogonal_opts *opts);

/* LAPACK's form: R, with Householder's vectors below its diagonal, and their (..., K) scales. */
TLF_API tlf_status tlf_qr_factor(const tlf_array *a, tlf_array **packed, tlf_array **scales);

/* The real (..., N) eigenvalues of Hermitian matrices, from the least, and orthonormal eigenvectors as columns. */
TLF_API tlf_status tlf_eigh(const tlf_array *a, tlf_array **values, tlf_array **vectors,
                            const tlf_hermitian_opts *opts);

/* The same for any square matrices, in no order, with vectors of length 1. Both results are complex. It runs on the
 * host, and needs OpenBLAS. */
TLF_API tlf_status tlf_eig(const tlf_array *a, tlf_array **values, tlf_array **vectors);

/* `a` is u diag(values) vh. The values are real (..., K), from the greatest. `u` is (..., M, K) with orthonormal
 * columns, and `vh` is (..., K, N) with orthonormal rows. */
TLF_API tlf_status tlf_svd(const tlf_array *a, tlf_array **u, tlf_array **values, tlf_array **vh,
                           const tlf_orthogonal_opts *opts);

#endif
