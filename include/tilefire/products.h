/* Sums of products, by NumPy's rules, in the operands' common type. Integers wrap, bool is "or" of "and", and f16 is
 * computed in f32. A matrix that is contiguous along either axis is read where it lies. A product may be lazy, so that
 * the arithmetic that follows it runs in the same kernel. */
#ifndef TILEFIRE_PRODUCTS_H
#define TILEFIRE_PRODUCTS_H

#include <tilefire/error.h>

/* (..., M, K) times (..., K, N) is (..., M, N); the leading axes broadcast. A vector on the left is one row, on the
 * right one column, and that axis is dropped from the result. */
TLF_API tlf_array *tlf_matmul(const tlf_array *a, const tlf_array *b);

/* c = alpha * matmul(a, b) + beta * c, where the product has the shape of `c`, and a type of no higher kind. If `c` is
 * the wider, the sums are that wide. `alpha` and `beta` are weak scalars, such as tlf_real(c, 0.5). If beta is 0, what
 * `c` held does not matter, even NaN, and if alpha is 0, `a` and `b` are not read. It is a write as in index.h, so `c`
 * may be any view, and may overlap the others.
 */
TLF_API tlf_status tlf_gemm(tlf_array *c, const tlf_array *alpha, const tlf_array *a, const tlf_array *b,
                            const tlf_array *beta);

/* Sums over axis a_axes[i] of `a` with axis b_axes[i] of `b`, for `count` pairs. The result has a's other axes, and
 * then b's. */
TLF_API tlf_array *tlf_tensordot(const tlf_array *a, const tlf_array *b, int count, const int *a_axes,
                                 const int *b_axes);

/* tensordot over the last axis of `a` and the last but one of `b`, or its only one. With rank 0, a plain product. */
TLF_API tlf_array *tlf_dot(const tlf_array *a, const tlf_array *b);

/* sum(conj(a) * b) along `axis` of each; the other axes broadcast. */
TLF_API tlf_array *tlf_vecdot(const tlf_array *a, const tlf_array *b, int axis);

/* The lazy matrix of every element of `a` times every element of `b`, each in row-major order. */
TLF_API tlf_array *tlf_outer(const tlf_array *a, const tlf_array *b);

/* tensordot over the last axis of each, with no conjugate. With rank 0, a plain product. */
TLF_API tlf_array *tlf_inner(const tlf_array *a, const tlf_array *b);

/* sum(conj(a) * b) over all the elements, each in row-major order. Only the sizes need agree. */
TLF_API tlf_array *tlf_vdot(const tlf_array *a, const tlf_array *b);

/* (..., M, N) times (..., N) is (..., M), and conj(..., M) times (..., M, N) is (..., N). The leading axes broadcast.
 */
TLF_API tlf_array *tlf_matvec(const tlf_array *matrices, const tlf_array *vectors);
TLF_API tlf_array *tlf_vecmat(const tlf_array *vectors, const tlf_array *matrices);

/* The Kronecker product: a block like `b` for each element of `a`. The lower rank gains leading axes of length 1. The
 * two together may have TLF_MAX_RANK axes of other lengths. */
TLF_API tlf_array *tlf_kron(const tlf_array *a, const tlf_array *b);

/* The lazy cross product of the vectors along `axis` of each, which is that axis of the result too. The other axes
 * broadcast. A vector of length 2 lies in the plane z = 0, and if both do, the result is z alone, without the axis. */
TLF_API tlf_array *tlf_cross(const tlf_array *a, const tlf_array *b, int axis);

/* Pairs are {vertical, horizontal}, with the limits of patches.h. */
typedef struct tlf_conv2d_opts {
    size_t size;
    int64_t stride[2];     /* default 1 */
    int64_t padding[2];    /* zeros on each side of the image */
    int64_t dilation[2];   /* default 1 */
    int64_t scratch_bytes; /* the most that patches may take; none are stored, so any limit holds */
    int64_t groups;        /* default 1. Each has its own share of the channels, and of the filters */
} tlf_conv2d_opts;

/* The convolution of neural networks, whose filters are not flipped. Images (..., C, H, W) and filters (F, C / groups,
 * h, w) give (..., F, rows, columns), with as many rows and columns as tlf_unwrap has patches. */
TLF_API tlf_array *tlf_conv2d(const tlf_array *images, const tlf_array *filters, const tlf_conv2d_opts *opts);

#endif
