/* Views: new handles on the same storage. They launch nothing, and a write shows through all of them.
 * Negative axes and indices count from the end. */
#ifndef TILEFIRE_VIEW_H
#define TILEFIRE_VIEW_H

#include <tilefire/array.h>

/* A bound left out of a slice, as in Python's x[::-1]. */
#define TLF_EDGE INT64_MIN

/* x[start:stop:step] along one axis. As in Python, bounds past the ends are clipped. */
TLF_API tlf_array *tlf_slice(const tlf_array *x, int axis, int64_t start, int64_t stop, int64_t step);

/* x[index] along one axis, which is dropped. */
TLF_API tlf_array *tlf_select(const tlf_array *x, int axis, int64_t index);

/* Axis i of the result is axis axes[i] of `x`. `rank` is the length of `axes`, and must be x's rank. */
TLF_API tlf_array *tlf_permute(const tlf_array *x, int rank, const int *axes);

/* The two axes change places. */
TLF_API tlf_array *tlf_swap_axes(const tlf_array *x, int first, int second);

/* The axis, last element first. */
TLF_API tlf_array *tlf_flip(const tlf_array *x, int axis);

/* Drops an axis of length 1. */
TLF_API tlf_array *tlf_squeeze(const tlf_array *x, int axis);

/* Adds an axis of length 1, which is `axis` of the result. */
TLF_API tlf_array *tlf_expand_dims(const tlf_array *x, int axis);

/* (..., M, N) -> (..., K): the elements (i, i + offset) of each matrix. */
TLF_API tlf_array *tlf_diagonal(const tlf_array *x, int64_t offset);

/* The runs of `length` elements that start every `step` along an axis of N. That axis then counts them, of which there
 * are (N - length) / step + 1, and a new last axis goes along each. The result is read-only, as are its views. */
TLF_API tlf_array *tlf_sliding_windows(const tlf_array *x, int axis, int64_t length, int64_t step);

/* Any layout of x's storage that starts at x's first element. Strides count elements. It fails if an element would be
 * outside the storage. The result is read-only, as are its views, if two of its elements may be in one place. */
TLF_API tlf_array *tlf_strided(const tlf_array *x, int rank, const int64_t *dims, const int64_t *strides);

/* The same bytes, as another type. If that has another size, the last axis must have no gaps, and changes its length.
 * A wider element must start a whole number of its own size into the storage. */
TLF_API tlf_array *tlf_reinterpret(const tlf_array *x, tlf_dtype dtype);

/* A view that cannot be written through, and nor can its views. It still shows what is written to `x`. */
TLF_API tlf_array *tlf_read_only(const tlf_array *x);

/* The same elements in row-major order; one dim may be -1, for what is left. Copies if no strides fit. */
TLF_API tlf_array *tlf_reshape(const tlf_array *x, int rank, const int64_t *dims);

/* Repeats `x` along new leading axes and along its axes of length 1. The result is read-only, as are its views. */
TLF_API tlf_array *tlf_broadcast_to(const tlf_array *x, int rank, const int64_t *dims);

#endif
