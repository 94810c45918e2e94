/* Sparse arrays. Tilefire stores by rows, which is CSR, and the same of the transpose is CSC. COO is three plain
 * vectors, which are compressed when something needs that. */
#ifndef TILEFIRE_COMPAT_SPARSE_H
#define TILEFIRE_COMPAT_SPARSE_H

#include "common/types.h"

typedef struct sparse_array {
    af_storage storage;
    dim4 dims;
    tlf_array *values, *rows, *columns; /* of rank 1. The rows of CSR are offsets, as are the columns of CSC */
    tlf_sparse *compressed;             /* over those vectors; NULL for COO */
} sparse_array;

/* What a failure gives. */
#define NO_SPARSE_ARRAY ((sparse_array){.storage = AF_STORAGE_COO})

/* False for NULL. */
bool is_sparse(af_array given);

/* As `operand` and `give` are for dense arrays. */
sparse_array sparse_operand(af_array given);
bool give_sparse(af_array *out, sparse_array a);

/* Frees a handle's `sparse`, which may be NULL. */
void sparse_free(sparse_array *held);

/* `lines` has a row for each row if the storage is CSR, and otherwise one for each column. */
sparse_array from_lines(tlf_sparse *lines, af_storage storage);

/* The way back, from any storage: the matrix, or its transpose. */
tlf_sparse *row_lines(sparse_array a);
tlf_sparse *column_lines(sparse_array a);

sparse_array converted(sparse_array a, af_storage storage);
sparse_array with_values(sparse_array a, tlf_array *values);
tlf_array *densified(sparse_array a);

#endif
