/* Arrays from rules. Most are lazy, but one too large to store is refused at once. TLF_DTYPE_AUTO is the default
 * float (f64, or f32 on a device without it), but for tlf_arange, where it is i64. */
#ifndef TILEFIRE_CREATE_H
#define TILEFIRE_CREATE_H

#include <tilefire/array.h>

/* Memory of its own, taken now, with any contents. */
TLF_API tlf_array *tlf_empty(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims);

/* Every element is 0, or 1. */
TLF_API tlf_array *tlf_zeros(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims);
TLF_API tlf_array *tlf_ones(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims);

/* An integer type takes the value's whole part, which must fit. */
TLF_API tlf_array *tlf_full(tlf_context *context, tlf_dtype dtype, int rank, const int64_t *dims, double value);

/* The type and dims of `like`, with what tlf_assign would put there. For values that a double cannot hold:
 * tlf_full_like(x, tlf_int(x, INT64_MAX)). */
TLF_API tlf_array *tlf_full_like(const tlf_array *like, const tlf_array *value);

/* start, start + step... short of `stop`. In an integer type, every value must fit. */
TLF_API tlf_array *tlf_arange(tlf_context *context, tlf_dtype dtype, int64_t start, int64_t stop, int64_t step);

/* The same for floats and complex types, with NumPy's length, ceil((stop - start) / step), and its rounding. */
TLF_API tlf_array *tlf_arange_real(tlf_context *context, tlf_dtype dtype, double start, double stop, double step);

typedef struct tlf_linspace_opts {
    size_t size;
    bool exclude_stop;      /* the first `count` of count + 1 values */
    tlf_dtype working_type; /* the float that each step is rounded to; default f64 */
} tlf_linspace_opts;

/* `count` evenly spaced values from `start` to `stop`. An integer type takes their floors. */
TLF_API tlf_array *tlf_linspace(tlf_context *context, tlf_dtype dtype, double start, double stop, int64_t count,
                                const tlf_linspace_opts *opts);

typedef struct tlf_meshgrid_opts {
    size_t size;
    bool cartesian; /* swap the first two axes, so that vectors x and y give grids of (y, x) */
} tlf_meshgrid_opts;

/* grids[i] has an axis for each vector, and holds vectors[i] along axis i. On failure every grid is NULL. */
TLF_API tlf_status tlf_meshgrid(int count, tlf_array *const *vectors, tlf_array **grids, const tlf_meshgrid_opts *opts);

/* In the rest, diagonal `offset` is the elements (i, i + offset). */

/* Ones on that diagonal, and zeros elsewhere. */
TLF_API tlf_array *tlf_eye(tlf_context *context, tlf_dtype dtype, int64_t rows, int64_t columns, int64_t offset);

/* (..., N) -> (..., N + |offset|, N + |offset|): `x` on that diagonal, and zeros elsewhere. */
TLF_API tlf_array *tlf_diag(const tlf_array *x, int64_t offset);

/* The matrices (..., M, N), with zeros above that diagonal (tril) or below it (triu). */
TLF_API tlf_array *tlf_tril(const tlf_array *x, int64_t offset);
TLF_API tlf_array *tlf_triu(const tlf_array *x, int64_t offset);

#endif
