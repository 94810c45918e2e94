/* Reductions over any set of axes. Sums, means and variances are about as accurate as pairwise summation along
 * every axis, and the same input, device and settings give the same bits. As in NumPy, the result's axes lie in
 * memory in the order that the input's do. */
#ifndef TILEFIRE_REDUCE_H
#define TILEFIRE_REDUCE_H

#include <tilefire/array.h>

/* A set of axes: TLF_AXIS(0) | TLF_AXIS(-1), or TLF_ALL_AXES. With TLF_NO_AXES, the empty set, each element is
 * reduced alone. Bit 31 + a stands for axis a, and bit 62 for any axis too far out to have a bit. A plain number,
 * as in tlf_sum(x, 0, NULL), is no set and is refused. */
typedef uint64_t tlf_axes;

#define TLF_AXIS(axis) ((tlf_axes)1 << ((axis) >= -24 && (axis) <= 24 ? 31 + (axis) : 62))
#define TLF_ALL_AXES ((tlf_axes)1 << 63)
#define TLF_NO_AXES ((tlf_axes)1 << 61)

typedef struct tlf_reduce_opts {
    size_t size;
    bool keepdims;   /* reduced axes stay, with length 1 */
    bool skip_nan;   /* NaN counts as a missing value; otherwise it propagates */
    tlf_dtype dtype; /* sum, prod, mean, var, std: cast the input to this type, and give the result in it */
    double ddof;     /* var, std: divide by the count less this, or by 0 if that is negative */
} tlf_reduce_opts;

/* bool and signed integers give i64, unsigned ones u64. Of nothing: 0 and 1. A product of floats overflows only
 * if its result does, in whatever order the factors come. */
TLF_API tlf_array *tlf_sum(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_prod(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);

/* Complex numbers compare as in tlf_less. Reducing an empty axis is an error. Skipping NaN where all is NaN gives NaN.
 */
TLF_API tlf_array *tlf_min(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_max(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);

/* The i64 position of the first such extreme, counted through the reduced axes in row-major order. The first NaN
 * wins; skipping NaN where all is NaN gives 0. */
TLF_API tlf_array *tlf_argmin(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_argmax(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);

/* i64, bool and bool. NaN is not zero, unless it is skipped. */
TLF_API tlf_array *tlf_count_nonzero(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_any(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_all(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);

/* bool and integers give f64, and a `dtype` must be a float or complex. Of nothing: NaN. The variance and the
 * standard deviation of complex numbers are real. */
TLF_API tlf_array *tlf_mean(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_var(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_std(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts);

#endif
