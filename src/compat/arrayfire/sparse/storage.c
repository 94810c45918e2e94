/* Making sparse arrays, converting them, and taking them apart. Indices are checked when an array is made. */
#include <inttypes.h>

#include "common/loans.h"
#include "common/sparse.h"

static bool check_storage(af_storage storage)
{
    return check_range(storage, AF_STORAGE_CSR, AF_STORAGE_COO, "storage");
}

static bool check_sides(dim_t rows, dim_t columns)
{
    return check_range(rows, 0, INT32_MAX, "the count of rows") &&
           check_range(columns, 0, INT32_MAX, "the count of columns");
}

/* How many indices there are along a dim of this length: offsets, or one for each entry. */
static int64_t index_count(af_storage storage, int dim, int64_t length, int64_t entries)
{
    return storage == (dim == 0 ? AF_STORAGE_CSR : AF_STORAGE_CSC) ? length + 1 : entries;
}

static bool check_index_list(sparse_array a, const tlf_array *indices, int dim)
{
    const char *what = dim == 0 ? "row" : "column";
    int64_t count = index_count(a.storage, dim, a.dims.axes[AXIS(dim)], tlf_size(a.values));
    return CHECK(tlf_dtype_of(indices) == TLF_I32, AF_ERR_ARG, "the %s indices are %s, not s32", what,
                 type_of(indices)->name) &&
           CHECK(tlf_size(indices) == count, AF_ERR_SIZE, "there are %" PRId64 " %s indices, and must be %" PRId64,
                 tlf_size(indices), what, count);
}

/* As unsigned numbers, negative indices are the largest. */
static bool check_bounds(const tlf_array *indices, int64_t length, const char *what)
{
    return tlf_size(indices) == 0 ||
           check_range((int64_t)read_number(tlf_max(tlf_cast(indices, TLF_U64), TLF_ALL_AXES, NULL)).bits, 0,
                       length - 1, what);
}

/* Tilefire checks the offsets and the indices. */
static tlf_sparse *compress(sparse_array a)
{
    int64_t height = a.dims.axes[AXIS(0)], width = a.dims.axes[AXIS(1)];
    return a.storage == AF_STORAGE_CSR ? tlf_sparse_from_rows(height, width, a.rows, a.columns, a.values)
                                       : tlf_sparse_from_rows(width, height, a.columns, a.rows, a.values);
}

static sparse_array from_parts(dim_t rows, dim_t columns, const tlf_array *values, const tlf_array *row_indices,
                               const tlf_array *column_indices, af_storage storage)
{
    sparse_array a = {
        storage, SHAPE(rows, columns, 1, 1), vector_of(values), vector_of(row_indices), vector_of(column_indices),
        NULL};
    if (!check_storage(storage) || !check_sides(rows, columns) || !check_blas_type(values) ||
        !check_index_list(a, a.rows, 0) || !check_index_list(a, a.columns, 1))
        return NO_SPARSE_ARRAY;
    if (storage != AF_STORAGE_COO)
        return from_lines(compress(a), storage);
    bool fits = check_bounds(a.rows, rows, "row index") && check_bounds(a.columns, columns, "column index");
    return fits ? a : NO_SPARSE_ARRAY;
}

af_err af_create_sparse_array(af_array *out, dim_t rows, dim_t columns, af_array values, af_array row_indices,
                              af_array column_indices, af_storage storage)
{
    return CALL(give_sparse(
        out, from_parts(rows, columns, operand(values), operand(row_indices), operand(column_indices), storage)));
}

/* A copy, so that the program cannot change an index once it has been checked. */
static tlf_array *read_vector(const void *data, int64_t count, tlf_dtype type, af_source source)
{
    return source == afHost || count == 0
               ? tlf_from_host(call_context(), type, 1, &count, data)
               : tlf_copy(tlf_opencl_share(call_context(), (cl_mem)data, type, 1, &count, NULL, 0));
}

/* As af_device_array does, this takes the program's references to its buffers. */
static bool take_over(const void *const buffers[3])
{
    bool taken = true;
    for (int i = 0; i < 3; i++)
        if (buffers[i] && (i == 0 || (buffers[i] != buffers[0] && buffers[i] != buffers[i - 1])))
            taken &= loan_take_over((cl_mem)buffers[i]);
    return taken;
}

af_err af_create_sparse_array_from_ptr(af_array *out, dim_t rows, dim_t columns, dim_t entries, const void *values,
                                       const int *row_indices, const int *column_indices, af_dtype type,
                                       af_storage storage, af_source source)
{
    return CALL(
        check_storage(storage) && check_sides(rows, columns) && check_range(source, afDevice, afHost, "source") &&
        check_range(entries, 0, INT32_MAX, "the count of entries") &&
        give_sparse(out,
                    from_parts(rows, columns, read_vector(values, entries, read_type(type), source),
                               read_vector(row_indices, index_count(storage, 0, rows, entries), TLF_I32, source),
                               read_vector(column_indices, index_count(storage, 1, columns, entries), TLF_I32, source),
                               storage)) &&
        (source == afHost || take_over((const void *[]){values, row_indices, column_indices})));
}

static sparse_array from_dense(const tlf_array *x, af_storage storage)
{
    if (!check_storage(storage) || !check_blas_type(x) ||
        !CHECK(is_one_matrix(x), AF_ERR_SIZE, "dims %s are not those of one matrix", DIMS_TEXT(shape_of(x))))
        return NO_SPARSE_ARRAY;
    tlf_array *columns = tlf_squeeze(tlf_squeeze(x, 0), 0);
    return from_lines(tlf_sparse_from_dense(storage == AF_STORAGE_CSR ? tlf_swap_axes(columns, 0, 1) : columns),
                      storage);
}

af_err af_create_sparse_array_from_dense(af_array *out, af_array dense, af_storage storage)
{
    return CALL(give_sparse(out, from_dense(operand(dense), storage)));
}

af_err af_sparse_to_dense(af_array *out, af_array sparse)
{
    return GIVE(out, densified(sparse_operand(sparse)));
}

static bool convert(af_array *out, af_array in, af_storage storage)
{
    if (storage == AF_STORAGE_DENSE)
        return give(out, is_sparse(in) ? densified(sparse_operand(in)) : operand(in));
    return check_storage(storage) &&
           give_sparse(out, is_sparse(in) ? converted(sparse_operand(in), storage) : from_dense(operand(in), storage));
}

af_err af_sparse_convert_to(af_array *out, af_array in, af_storage storage)
{
    return CALL(convert(out, in, storage));
}

/* Tilefire's indices are read-only, so the program gets a lazy copy. */
static tlf_array *index_column(const tlf_array *indices)
{
    return along(tlf_cast(indices, TLF_I32), AXIS(0));
}

af_err af_sparse_get_values(af_array *out, af_array sparse)
{
    return GIVE(out, along(sparse_operand(sparse).values, AXIS(0)));
}

af_err af_sparse_get_row_idx(af_array *out, af_array sparse)
{
    return GIVE(out, index_column(sparse_operand(sparse).rows));
}

af_err af_sparse_get_col_idx(af_array *out, af_array sparse)
{
    return GIVE(out, index_column(sparse_operand(sparse).columns));
}

/* Any of the places may be NULL. */
static bool take_apart(af_array *places[3], af_storage *storage, sparse_array a)
{
    tlf_array *parts[] = {along(a.values, AXIS(0)), index_column(a.rows), index_column(a.columns)};
    int wanted = 0;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        places[wanted] = places[i];
        parts[wanted] = parts[i];
        wanted += places[i] != NULL;
    }
    return give_all(wanted, places, parts) && (!storage || PUT(storage, a.storage));
}

af_err af_sparse_get_info(af_array *values, af_array *row_indices, af_array *column_indices, af_storage *storage,
                          af_array sparse)
{
    return CALL(take_apart((af_array *[]){values, row_indices, column_indices}, storage, sparse_operand(sparse)));
}

af_err af_sparse_get_nnz(dim_t *out, af_array sparse)
{
    return ANSWER(out, tlf_size(sparse_operand(sparse).values));
}

af_err af_sparse_get_storage(af_storage *out, af_array sparse)
{
    return ANSWER(out, sparse_operand(sparse).storage);
}
