/* Weighted sums of a matrix's rows, which give both the product and the sum of two sparse matrices. For compositions.
 */
#ifndef TILEFIRE_API_SPARSE_ROW_SUMS_H
#define TILEFIRE_API_SPARSE_ROW_SUMS_H

#include "api/sparse/matrix.h"
#include "backend/sparse.h"

/* A row for each segment of `picks`, which name rows of `b`. NULL weights are ones, and any other NULL passes along. */
tlf_sparse *sum_rows(row_method method, const tlf_array *starts, const tlf_array *picks, const tlf_array *weights,
                     const tlf_sparse *b, const combiner *sum);

/* Cuts each amount into one or more pieces of at most `size`. It gives their offsets, and waits to count them. */
tlf_array *pieces_of(const tlf_array *amounts, int64_t size, int64_t *count);

#endif
