#include "sparse/arithmetic.h"

static tlf_array *apply(sparse_operator op, const tlf_array *a, const tlf_array *b)
{
    static tlf_array *(*const FUNCTIONS[])(const tlf_array *, const tlf_array *) = {
        [SPARSE_ADD] = tlf_add, [SPARSE_SUB] = tlf_sub, [SPARSE_MUL] = tlf_mul, [SPARSE_DIV] = tlf_div};
    tlf_dtype type = implicit_type(tlf_dtype_of(a), tlf_dtype_of(b));
    return FUNCTIONS[op](as_type(a, type), as_type(b, type));
}

/* The result has an entry wherever either has one, and the storage of the first. */
static sparse_array merge(sparse_operator op, sparse_array a, sparse_array b)
{
    tlf_sparse *(*lines)(sparse_array) = a.storage == AF_STORAGE_CSR ? row_lines : column_lines;
    tlf_sparse *left = NULL, *right = NULL;
    if (check_same_dims(a.dims, b.dims))
        tlf_sparse_align(lines(a), lines(b), &left, &right);
    return from_lines(tlf_sparse_with_values(left, apply(op, tlf_sparse_values(left), tlf_sparse_values(right))),
                      a.storage);
}

/* A dense operand, which may repeat along a dim to fit the sparse one. */
static tlf_array *fitted(const tlf_array *x, dim4 dims)
{
    dim4 own = shape_of(x);
    for (int axis = 0; axis < RANK; axis++)
        own.axes[axis] = own.axes[axis] == 1 ? dims.axes[axis] : own.axes[axis];
    return check_same_dims(own, dims) ? tlf_broadcast_to(x, RANK, dims.axes) : NULL;
}

/* Each entry with the dense element at its place. */
static sparse_array scale(sparse_operator op, sparse_array a, const tlf_array *dense)
{
    tlf_array *rows = a.storage == AF_STORAGE_CSR ? tlf_sparse_entry_rows(a.compressed) : a.rows;
    tlf_array *columns = a.storage == AF_STORAGE_CSC ? tlf_sparse_entry_rows(a.compressed) : a.columns;
    tlf_array *beside = tlf_get(fitted(dense, a.dims), TLF_INDEX(TLF_AT(0), TLF_AT(0), TLF_BY(columns), TLF_BY(rows)));
    return with_values(a, apply(op, a.values, beside));
}

bool give_sparse_arithmetic(af_array *out, sparse_operator op, af_array lhs, af_array rhs)
{
    bool is_sum = op == SPARSE_ADD || op == SPARSE_SUB, is_first = is_sparse(lhs);
    if (!outline(lhs) || !outline(rhs))
        return false;
    if (is_first && is_sparse(rhs))
        return CHECK(is_sum, AF_ERR_NOT_SUPPORTED, "two sparse arrays can only be added or subtracted") &&
               give_sparse(out, merge(op, sparse_operand(lhs), sparse_operand(rhs)));

    sparse_array a = sparse_operand(is_first ? lhs : rhs);
    tlf_array *dense = operand(is_first ? rhs : lhs);
    if (!is_sum)
        return CHECK(is_first || op == SPARSE_MUL, AF_ERR_NOT_SUPPORTED, "a sparse array cannot be a divisor") &&
               give_sparse(out, scale(op, a, dense));
    dense = fitted(dense, a.dims);
    return dense && give(out, is_first ? apply(op, densified(a), dense) : apply(op, dense, densified(a)));
}

bool give_sparse_cast(af_array *out, sparse_array a, af_dtype code)
{
    tlf_dtype type = read_type(code);
    return CHECK(is_blas_type(type) && (TYPES[type].kind == COMPLEX || !is_complex(a.values)), AF_ERR_TYPE,
                 "a sparse array of %s cannot become one of %s", type_of(a.values)->name, TYPES[type].name) &&
           give_sparse(out, with_values(a, as_type(a.values, type)));
}

static bool check_factors(sparse_array a, bool turns, const tlf_array *b)
{
    return CHECK(a.storage == AF_STORAGE_CSR, AF_ERR_ARG, "a sparse factor must be CSR") &&
           CHECK(is_one_matrix(b), AF_ERR_BATCH, "dims %s are a batch, and a sparse product takes none",
                 DIMS_TEXT(shape_of(b))) &&
           check_same_type(a.values, b) &&
           CHECK(a.dims.axes[AXIS(!turns)] == length_of(b, 0), AF_ERR_SIZE,
                 "matrices of dims %s and %s cannot be multiplied", DIMS_TEXT(a.dims), DIMS_TEXT(shape_of(b)));
}

/* Both the dense factor and the result are turned by views, so the result lies in memory row by row. */
tlf_array *sparse_product(sparse_array a, af_mat_prop form, const tlf_array *b)
{
    bool turns = form == AF_MAT_TRANS || form == AF_MAT_CTRANS;
    if (!check_factors(a, turns, b))
        return NULL;
    if (is_complex(b) && (form == AF_MAT_CTRANS || form == AF_MAT_CONJ))
        a = with_values(a, tlf_conj(a.values));
    tlf_sparse *matrix = turns ? column_lines(a) : row_lines(a);
    if (length_of(b, 1) == 1)
        return along(tlf_sparse_times_dense(matrix, vector_of(b)), AXIS(0));
    tlf_array *product = tlf_sparse_times_dense(matrix, tlf_swap_axes(tlf_squeeze(tlf_squeeze(b, 0), 0), 0, 1));
    return reshaped(tlf_swap_axes(product, 0, 1), SHAPE(a.dims.axes[AXIS(turns)], length_of(b, 1), 1, 1));
}
