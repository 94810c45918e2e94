/* Sparse matrices, stored by rows (CSR). Row r has the entries from offsets[r] up to offsets[r + 1], and each entry has
 * an index, which is its column, and a value. Rows may be empty, values may be 0, and a row's indices may come in any
 * order and repeat, in which case their values add up. A matrix is *canonical* if the indices rise within every row.
 *
 * The offsets and the indices are checked when a matrix is made, and never change. The values can be written. A matrix
 * has up to 2^31 - 1 columns, and up to 2 billion rows and entries together.
 *
 * Calls that make a matrix may wait for the device. Those that are given a NULL matrix pass the error along. */
#ifndef TILEFIRE_SPARSE_H
#define TILEFIRE_SPARSE_H

#include <tilefire/array.h>
#include <tilefire/error.h>

/* It belongs to a scope as an array does, and any number of threads may read it at once. */
typedef struct tlf_sparse tlf_sparse;

/* As tlf_keep and tlf_release. */
TLF_API tlf_sparse *tlf_sparse_keep(tlf_sparse *a);
TLF_API void tlf_sparse_release(tlf_sparse *a);

/* From vectors as they are to be stored. The offsets start at 0, never fall, and end at the number of entries, and
 * there is one more of them than there are rows. They and the indices are copied, and the values are shared. */
TLF_API tlf_sparse *tlf_sparse_from_rows(int64_t rows, int64_t columns, const tlf_array *offsets,
                                         const tlf_array *indices, const tlf_array *values);

/* From vectors that give the row, the column and the value of each entry, in any order. The values of one place add up
 * in their own type, or for bool combine by "or". The result is canonical. */
TLF_API tlf_sparse *tlf_sparse_from_triplets(int64_t rows, int64_t columns, const tlf_array *row_of,
                                             const tlf_array *column_of, const tlf_array *values);

/* The elements of a matrix that are not zero, which are canonical, and the way back. */
TLF_API tlf_sparse *tlf_sparse_from_dense(const tlf_array *x);
TLF_API tlf_array *tlf_sparse_to_dense(const tlf_sparse *a);

/* The rows and the columns, valid as long as the matrix is, and the number of entries. Given NULL, NULL and 0. */
TLF_API const int64_t *tlf_sparse_dims(const tlf_sparse *a);
TLF_API int64_t tlf_sparse_count(const tlf_sparse *a);

/* Views of its three vectors. The first two are i32 and read-only. A write to the values changes the matrix. */
TLF_API tlf_array *tlf_sparse_offsets(const tlf_sparse *a);
TLF_API tlf_array *tlf_sparse_indices(const tlf_sparse *a);
TLF_API tlf_array *tlf_sparse_values(const tlf_sparse *a);

/* The i32 row of each entry. */
TLF_API tlf_array *tlf_sparse_entry_rows(const tlf_sparse *a);

/* The same places with other values, which are a vector of any type, and are shared. It launches nothing, so it is the
 * way to do elementwise arithmetic:
 *
 *     tlf_sparse_with_values(a, tlf_abs(tlf_sparse_values(a))) */
TLF_API tlf_sparse *tlf_sparse_with_values(const tlf_sparse *a, const tlf_array *values);

/* The same matrix with each row in order, and one entry for each place. If `a` is so already, they share values. */
TLF_API tlf_sparse *tlf_sparse_canonical(const tlf_sparse *a);

/* A copy with rows and columns exchanged. The order of its entries is found once, and is kept with `a` and the matrices
 * that tlf_sparse_with_values makes of it. */
TLF_API tlf_sparse *tlf_sparse_transpose(const tlf_sparse *a);

/* The rows that a vector of integers names, in that order. Negative ones count from the end. */
TLF_API tlf_sparse *tlf_sparse_take_rows(const tlf_sparse *a, const tlf_array *rows);

/* The entries at which `keep`, a vector with an element for each, is not zero. */
TLF_API tlf_sparse *tlf_sparse_select(const tlf_sparse *a, const tlf_array *keep);

/* Two matrices of one shape, each given a 0 wherever only the other has an entry. The results are canonical and have
 * the same places, so a sum is tlf_sparse_with_values of the sum of their values. On failure both are NULL. */
TLF_API tlf_status tlf_sparse_align(const tlf_sparse *a, const tlf_sparse *b, tlf_sparse **wider_a,
                                    tlf_sparse **wider_b);

/* (M, K) times (K) or (K, N), in their common type. Every part of the device gets an equal share of the entries,
 * however long the rows are, and the same input gives the same bits. Only a matrix's first product waits. */
TLF_API tlf_array *tlf_sparse_times_dense(const tlf_sparse *a, const tlf_array *x);

/* (M, K) times (K, N), in their common type. The result has one entry for each place that a product reaches, even if
 * the sum there is 0. A CPU leaves each row out of order. */
TLF_API tlf_sparse *tlf_sparse_times_sparse(const tlf_sparse *a, const tlf_sparse *b);

#endif
