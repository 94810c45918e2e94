/* Small steps that many compositions take with their operands. Those that give an array pass a NULL along. */
#ifndef TILEFIRE_API_COMMON_OPERANDS_H
#define TILEFIRE_API_COMMON_OPERANDS_H

#include "engine/array.h"

/* Fails for a complex type. */
bool check_real(const tlf_array *x);

/* Fails unless `x`, which a message calls `what`, is of an integer type. */
bool check_integers(const tlf_array *x, const char *what);

bool check_ddof(double ddof);

/* Fails unless `x`, which a message calls `what`, has the shape of `like`, or is a vector as long as its `axis`. */
bool check_lines(const tlf_array *x, const char *what, const tlf_array *like, int axis);

/* What NumPy would compute the two in, or what stands in for that. */
tlf_dtype common_type(const tlf_array *a, const tlf_array *b);

/* Whether the two are integers, and that type is a float all the same. */
bool common_type_rounds(const tlf_array *a, const tlf_array *b);

/* Elementwise: whether a sort takes the two for equal, as it does NaN and NaN. */
tlf_array *same_keys(const tlf_array *a, const tlf_array *b);

/* The type of a statistic of such elements, and the one that it is computed in. */
tlf_dtype statistic_type(const tlf_array *like, tlf_dtype dtype);

static inline tlf_dtype computed_type(tlf_dtype dtype)
{
    return dtype == TLF_F16 ? TLF_F32 : dtype;
}

/* Unlike tlf_cast, this gives a view of an array that has the type already. */
tlf_array *as_type(const tlf_array *x, tlf_dtype dtype);

/* `x`, or a copy of it if it is the caller's memory. A result of that is stored at once, which matters if the result
 * is a broadcast that was only to be reduced. */
const tlf_array *readable_later(const tlf_array *x);

/* The buffer of a dense row-major copy of `x` in `dtype`, which lasts until the scope closes. It is NULL if `x` is
 * empty.
 */
bool table_of(const tlf_array *x, tlf_dtype dtype, buffer **table);

tlf_array *reshaped(const tlf_array *x, shape dims);
tlf_array *flattened(const tlf_array *x);

/* A vector as `axis` of `rank` axes, of which the others have length 1. */
tlf_array *lay_along(const tlf_array *vector, int rank, int axis);

/* x[..., start:stop] */
tlf_array *slice_last(const tlf_array *x, int64_t start, int64_t stop);

static inline int64_t last_dim(const tlf_array *x)
{
    return x->shape.dims[x->shape.rank - 1];
}

#endif
