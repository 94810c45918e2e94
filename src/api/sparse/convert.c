/* From other forms to a sparse matrix, and back. An entry's *key* is its row-major position in the dense matrix. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/sparse/matrix.h"
#include "core/integers.h"

/* Waits for the device. `what` is "row" or "column". */
static bool check_indices(const tlf_array *indices, const char *what, int64_t bound, const tlf_array *values)
{
    if (!check_vector(indices, "indices", tlf_size(values), values) || !check_integers(indices, "the indices"))
        return false;
    uint64_t largest = 0; /* which a negative one is */
    if (array_is_empty(indices))
        return true;
    if (tlf_read_uint(tlf_max(tlf_cast(indices, TLF_U64), TLF_ALL_AXES, NULL), &largest) != TLF_OK)
        return false;
    bool is_negative = DTYPES[indices->dtype].kind == KIND_SIGNED && largest > INT64_MAX;
    return largest < (uint64_t)bound ||
           FAIL(TLF_ERROR_VALUE, "%s index %s%" PRIu64 " is out of range for %" PRId64 " %ss", what,
                is_negative ? "-" : "", is_negative ? -largest : largest, bound, what);
}

static bool check_entries(const shape *dims, const tlf_array *columns, const tlf_array *values)
{
    return check_sparse_size(dims, tlf_size(values)) && check_vector(values, "values", tlf_size(values), values) &&
           check_indices(columns, "column", dims->dims[1], values);
}

static tlf_sparse *from_rows(const shape *dims, const tlf_array *offsets, const tlf_array *indices,
                             const tlf_array *values)
{
    interval ends;
    if (!check_entries(dims, indices, values) || !check_vector(offsets, "offsets", dims->dims[0] + 1, values) ||
        !check_offsets(offsets, tlf_size(values), &ends))
        return NULL;
    if (ends.first != 0 || ends.last != tlf_size(values))
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "the offsets run from %" PRId64 " to %" PRId64 ", and must run from 0 to %" PRId64, ends.first,
                         ends.last, tlf_size(values));
    return matrix_new(dims, tlf_copy(as_type(offsets, TLF_I32)), tlf_copy(as_type(indices, TLF_I32)), values, false);
}

tlf_sparse *tlf_sparse_from_rows(int64_t rows, int64_t columns, const tlf_array *offsets, const tlf_array *indices,
                                 const tlf_array *values)
{
    if (!offsets || !indices || !values)
        return NULL;
    return COMPOSE_SPARSE("sparse_from_rows", from_rows(&(shape){2, {rows, columns}}, offsets, indices, values));
}

static tlf_array *keys_at(const tlf_array *row_of, const tlf_array *column_of, int64_t columns)
{
    return tlf_add(tlf_mul(as_type(row_of, TLF_I64), tlf_int(row_of, columns)), as_type(column_of, TLF_I64));
}

static tlf_array *keys_of(const tlf_sparse *a)
{
    const pattern *places = pattern_of(a);
    return keys_at(segment_of_each(places->rows.offsets, places->rows.length), places->indices, column_count(a));
}

/* The keys rise. */
static tlf_sparse *from_sorted_keys(const shape *dims, const tlf_array *keys, const tlf_array *values)
{
    if (!keys)
        return NULL;
    tlf_array *width = tlf_int(keys, max64(dims->dims[1], 1));
    tlf_array *row_starts = tlf_mul(tlf_arange(keys->context, TLF_I64, 0, dims->dims[0] + 1, 1), width);
    return matrix_new(dims, tlf_searchsorted(keys, row_starts, 0, NULL), tlf_remainder(keys, width), values, true);
}

static tlf_sparse *from_keys(const shape *dims, const tlf_array *keys, const tlf_array *values)
{
    tlf_array *sorted_keys = NULL, *sorted = NULL, *distinct = NULL, *sums = NULL;
    tlf_sort_by_key(keys, values, 0, &sorted_keys, &sorted, NULL);
    tlf_reduce_by_key(sorted_keys, sorted, TLF_SUM, 0, &distinct, &sums,
                      TLF_OPTS(tlf_reduce_opts, .dtype = values->dtype));
    return from_sorted_keys(dims, distinct, sums);
}

static tlf_sparse *from_triplets(const shape *dims, const tlf_array *row_of, const tlf_array *column_of,
                                 const tlf_array *values)
{
    if (!check_entries(dims, column_of, values) || !check_indices(row_of, "row", dims->dims[0], values))
        return NULL;
    return from_keys(dims, keys_at(row_of, column_of, dims->dims[1]), values);
}

tlf_sparse *tlf_sparse_from_triplets(int64_t rows, int64_t columns, const tlf_array *row_of, const tlf_array *column_of,
                                     const tlf_array *values)
{
    if (!row_of || !column_of || !values)
        return NULL;
    return COMPOSE_SPARSE("sparse_from_triplets",
                          from_triplets(&(shape){2, {rows, columns}}, row_of, column_of, values));
}

static tlf_sparse *from_dense(const tlf_array *x)
{
    if (x->shape.rank != 2)
        return FAIL_NULL(TLF_ERROR_VALUE, "shape %s is not a matrix's", SHAPE_TEXT(&x->shape));
    tlf_array *keys = check_sparse_size(&x->shape, 0) ? nonzero_positions(x) : NULL;
    return keys ? from_sorted_keys(&x->shape, keys, gather_along(flattened(x), 0, keys)) : NULL;
}

tlf_sparse *tlf_sparse_from_dense(const tlf_array *x)
{
    return x ? COMPOSE_SPARSE("sparse_from_dense", from_dense(x)) : NULL;
}

static tlf_sparse *canonical(const tlf_sparse *a)
{
    pattern *places = pattern_of(a);
    if (!places->is_canonical) {
        tlf_array *keys = keys_of(a), *lags = tlf_less_equal(slice_last(keys, 1, TLF_EDGE), slice_last(keys, 0, -1));
        int64_t disordered = 0;
        if (tlf_read_int(tlf_count_nonzero(lags, TLF_ALL_AXES, NULL), &disordered) != TLF_OK)
            return NULL;
        if (disordered)
            return from_keys(&places->shape, keys, values_of(a));
        places->is_canonical = true;
    }
    return matrix_like(a, values_of(a));
}

tlf_sparse *tlf_sparse_canonical(const tlf_sparse *a)
{
    return a ? COMPOSE_SPARSE("sparse_canonical", canonical(a)) : NULL;
}

static tlf_array *to_dense(const tlf_sparse *a)
{
    const shape *dims = &pattern_of(a)->shape;
    tlf_array *dense = tlf_zeros(a->values.context, a->values.dtype, 1, (int64_t[]){shape_size(dims)});
    if (!dense || !(a = canonical(a)))
        return NULL;
    return reshaped(scatter_into(dense, keys_of(a), values_of(a)), *dims);
}

tlf_array *tlf_sparse_to_dense(const tlf_sparse *a)
{
    return a ? COMPOSE("sparse_to_dense", to_dense(a)) : NULL;
}
