#include "common/sparse.h"

#include <stdlib.h>

bool is_sparse(af_array given)
{
    return given && ((handle *)given)->sparse;
}

sparse_array sparse_operand(af_array given)
{
    return outline(given) && CHECK(is_sparse(given), AF_ERR_ARG, "the array is dense, and a sparse one is needed")
               ? *((handle *)given)->sparse
               : NO_SPARSE_ARRAY;
}

void sparse_free(sparse_array *held)
{
    if (held) {
        tlf_release(held->values);
        tlf_release(held->rows);
        tlf_release(held->columns);
        tlf_sparse_release(held->compressed);
    }
    free(held);
}

/* Each handle has views of its own, as a dense one has. */
bool give_sparse(af_array *out, sparse_array a)
{
    sparse_array *held = allocate(sizeof *held);
    if (!held)
        return false;
    *held = (sparse_array){a.storage,
                           a.dims,
                           tlf_keep(vector_of(a.values)),
                           tlf_keep(vector_of(a.rows)),
                           tlf_keep(vector_of(a.columns)),
                           tlf_sparse_keep(with_values(a, a.values).compressed)};
    tlf_array *zero = filled(ONE_ELEMENT, tlf_dtype_of(a.values), 0);
    if (!give(out, tlf_broadcast_to(zero, RANK, a.dims.axes))) {
        sparse_free(held);
        return false;
    }
    ((handle *)*out)->sparse = held;
    return true;
}

sparse_array from_lines(tlf_sparse *lines, af_storage storage)
{
    if (!lines)
        return NO_SPARSE_ARRAY;
    int64_t count = tlf_sparse_dims(lines)[0], length = tlf_sparse_dims(lines)[1];
    tlf_array *values = tlf_sparse_values(lines), *indices = tlf_sparse_indices(lines);
    if (storage == AF_STORAGE_CSR)
        return (sparse_array){storage, SHAPE(count, length, 1, 1), values, tlf_sparse_offsets(lines), indices, lines};
    if (storage == AF_STORAGE_CSC)
        return (sparse_array){storage, SHAPE(length, count, 1, 1), values, indices, tlf_sparse_offsets(lines), lines};
    return (sparse_array){storage, SHAPE(length, count, 1, 1), values, indices, tlf_sparse_entry_rows(lines), NULL};
}

tlf_sparse *row_lines(sparse_array a)
{
    if (a.storage == AF_STORAGE_COO)
        return tlf_sparse_from_triplets(a.dims.axes[AXIS(0)], a.dims.axes[AXIS(1)], a.rows, a.columns, a.values);
    return a.storage == AF_STORAGE_CSR ? a.compressed : tlf_sparse_transpose(a.compressed);
}

tlf_sparse *column_lines(sparse_array a)
{
    if (a.storage == AF_STORAGE_COO)
        return tlf_sparse_from_triplets(a.dims.axes[AXIS(1)], a.dims.axes[AXIS(0)], a.columns, a.rows, a.values);
    return a.storage == AF_STORAGE_CSC ? a.compressed : tlf_sparse_transpose(a.compressed);
}

sparse_array converted(sparse_array a, af_storage storage)
{
    return a.storage == storage ? a : from_lines(storage == AF_STORAGE_CSR ? row_lines(a) : column_lines(a), storage);
}

sparse_array with_values(sparse_array a, tlf_array *values)
{
    a.values = values;
    a.compressed = a.compressed ? tlf_sparse_with_values(a.compressed, values) : NULL;
    return a;
}

/* CSR is not sorted by columns first. Its result lies in memory row by row instead. */
tlf_array *densified(sparse_array a)
{
    return reshaped(a.storage == AF_STORAGE_CSR ? tlf_swap_axes(tlf_sparse_to_dense(row_lines(a)), 0, 1)
                                                : tlf_sparse_to_dense(column_lines(a)),
                    a.dims);
}
