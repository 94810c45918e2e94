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

/* The x for which matmul(a, x) is `b`, where `a` is a triangle. */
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

/* Least squares and rank. A singular value counts as 0 unless it is above a cutoff: the greater of those given here.
 * They are real, and broadcast with the stack, so that each matrix can have its own.
 *
 * With neither, `relative` is the type's epsilon times the longer side. For a long matrix of f32 or c64 that would drop
 * much of a solution, so there tlf_lstsq and tlf_pinv take the shorter side plus the root of the longer, if that is
 * less. */
typedef struct tlf_cutoff_opts {
    size_t size;
    const tlf_array *relative; /* times the greatest singular value */
    const tlf_array *absolute;
    bool hermitian; /* read only the lower triangle, and use tlf_eigh, which is quicker */
} tlf_cutoff_opts;

/* The shortest `x` for which matmul(a, x) is nearest to `b`. `a` is (..., M, N), and `b` is (..., M, K), or else one
 * vector of M. `residuals` is the real (..., K) squares of the distances that are left, whatever the rank. The i64
 * `rank`, the singular `values` and any cutoffs go with the stack of `a` alone. */
TLF_API tlf_status tlf_lstsq(const tlf_array *a, const tlf_array *b, tlf_array **x, tlf_array **residuals,
                             tlf_array **rank, tlf_array **values, const tlf_cutoff_opts *opts);

/* Moore and Penrose's (..., N, M) inverse, and the i64 count of the singular values that are above the cutoff. */
TLF_API tlf_array *tlf_pinv(const tlf_array *a, const tlf_cutoff_opts *opts);
TLF_API tlf_array *tlf_matrix_rank(const tlf_array *a, const tlf_cutoff_opts *opts);

/* Norms, with the orders by which NumPy knows them. */
typedef enum tlf_matrix_order {
    TLF_MATRIX_FROBENIUS = 0,    /* the root of the sum of the squared sizes */
    TLF_MATRIX_NUCLEAR = 1,      /* the sum of the singular values */
    TLF_MATRIX_MAX_SINGULAR = 2, /* 2 */
    TLF_MATRIX_MIN_SINGULAR = 3, /* -2 */
    TLF_MATRIX_MAX_COLUMN = 4,   /* 1: the greatest sum of the sizes in a column */
    TLF_MATRIX_MIN_COLUMN = 5,   /* -1 */
    TLF_MATRIX_MAX_ROW = 6,      /* infinity */
    TLF_MATRIX_MIN_ROW = 7,      /* -infinity */
} tlf_matrix_order;

/* A real number for each matrix, which overflows or vanishes only if the norm does. The greatest of nothing is 0, and
 * the least of nothing is an error. */
TLF_API tlf_array *tlf_matrix_norm(const tlf_array *a, tlf_matrix_order order);

/* The norm of each matrix times that of its inverse, or infinity if it is singular. For the orders 2 and -2 it is a
 * ratio of singular values, and the matrices need not be square. They may not be empty. */
TLF_API tlf_array *tlf_cond(const tlf_array *a, tlf_matrix_order order);

/* Functions of matrices. */

/* By repeated squaring, in the type of `a`, so integers are exact until they wrap. A negative power is one of tlf_inv.
 */
TLF_API tlf_array *tlf_matrix_power(const tlf_array *a, int64_t power);

/* The exponential of square matrices, by scaling and squaring. It waits for the device. A matrix that holds a NaN or an
 * infinity gives all NaN, unless it is diagonal. */
TLF_API tlf_array *tlf_expm(const tlf_array *a);

#define TLF_MAX_CHAIN 1024

/* The product of 2 to TLF_MAX_CHAIN matrices, not stacks, in the order that takes the fewest multiplications, and in
 * their common type. The first and the last may be vectors, as in tlf_matmul. */
TLF_API tlf_array *tlf_multi_dot(int count, tlf_array *const *matrices);

/* A tensor is a square matrix whose rows are counted by its first axes, and its columns by the rest. For
 * tlf_tensorsolve as many count rows as `b` has axes, and the result has the shape of the rest. The inverse has the
 * rest first. */
TLF_API tlf_array *tlf_tensorsolve(const tlf_array *a, const tlf_array *b);
TLF_API tlf_array *tlf_tensorinv(const tlf_array *a, int row_axes);

#endif
