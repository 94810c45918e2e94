/* Sparse matrices, as the operations see them. For compositions: each of these passes a NULL along. */
#ifndef TILEFIRE_API_SPARSE_MATRIX_H
#define TILEFIRE_API_SPARSE_MATRIX_H

#include <tilefire/sparse.h>

#include "api/common/segments.h"
#include "engine/scope.h"

enum { MOST_COLUMNS = INT32_MAX, MOST_ROWS_AND_ENTRIES = 2000000000 };

/* The places of a matrix's entries. Matrices that differ only in their values share one. */
typedef struct pattern {
    atomic_int references;
    shape shape;
    segments rows;
    tlf_array *indices;
    atomic_bool is_canonical; /* as far as is known */
} pattern;

/* A pattern, and what transposing it has found. That is kept apart from the pattern, or a matrix would keep its
 * transpose's transpose too, and so on without end. */
typedef struct structure {
    attachment head;
    atomic_int references;
    pattern *places;
    remembered transposed; /* a matrix, whose values say where each of its entries is in this one */
} structure;

/* A matrix is a handle on its values, with the structure attached. So scopes own it with no code of their own. */
struct tlf_sparse {
    tlf_array values;
};

static inline structure *structure_of(const tlf_sparse *a)
{
    return (structure *)a->values.attached;
}

static inline pattern *pattern_of(const tlf_sparse *a)
{
    return structure_of(a)->places;
}

static inline tlf_array *values_of(const tlf_sparse *a)
{
    return (tlf_array *)a;
}

static inline int64_t row_count(const tlf_sparse *a)
{
    return pattern_of(a)->shape.dims[0];
}

static inline int64_t column_count(const tlf_sparse *a)
{
    return pattern_of(a)->shape.dims[1];
}

#define COMPOSE_SPARSE(operation, body) ((tlf_sparse *)COMPOSE(operation, values_of(body)))

/* Fails unless a matrix can have this shape and so many entries. */
bool check_sparse_size(const shape *dims, int64_t entries);

/* Trusts the offsets and the indices, which have any type of integer, and must not be written again. */
tlf_sparse *matrix_new(const shape *dims, const tlf_array *offsets, const tlf_array *indices, const tlf_array *values,
                       bool is_canonical);

/* Other values in the places of `a`. The first shares its whole structure, and the second only its pattern. */
tlf_sparse *matrix_like(const tlf_sparse *a, const tlf_array *values);
tlf_sparse *matrix_in_pattern(const tlf_sparse *a, const tlf_array *values);

/* The rows of `a` and then those of `b`, in their common type. */
tlf_sparse *matrix_stack(const tlf_sparse *a, const tlf_sparse *b);

/* Rows `first` up to `end`, which share their values with `a`. It waits for the device. */
tlf_sparse *matrix_slice(const tlf_sparse *a, int64_t first, int64_t end);

/* Fails unless `x`, which a message calls `what`, is a vector of this length on the context of `like`. */
bool check_vector(const tlf_array *x, const char *what, int64_t length, const tlf_array *like);

#endif
