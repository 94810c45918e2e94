#include "api/factor/stacks.h"

#include <inttypes.h>

/* LAPACK counts in 32 bits, as pivots do. */
static const int64_t MOST_ELEMENTS = INT32_MAX;

bool stack_read(matrix_stack *stack, const tlf_array *x, tlf_dtype dtype)
{
    if (!x || !shape_check_rank(&x->shape, 2, "matrices"))
        return false;
    *stack = (matrix_stack){NULL, x->shape, .rows = x->shape.dims[x->shape.rank - 2], last_dim(x), dtype};
    stack->batch.rank -= 2;
    stack->count = shape_size(&stack->batch);
    if (stack->rows * stack->columns > MOST_ELEMENTS)
        return FAIL(TLF_ERROR_VALUE, "a matrix of shape %s has more than 2^31 - 1 elements", SHAPE_TEXT(&x->shape));
    stack->matrices = reshaped(as_type(x, dtype), (shape){3, {stack->count, stack->rows, stack->columns}});
    return stack->matrices;
}

bool stack_read_square(matrix_stack *stack, const tlf_array *x, tlf_dtype dtype)
{
    return stack_read(stack, x, dtype) &&
           (stack->rows == stack->columns ||
            FAIL(TLF_ERROR_VALUE, "the matrices of shape %s are not square", SHAPE_TEXT(&x->shape)));
}

tlf_array *unstacked(const matrix_stack *stack, const tlf_array *x)
{
    shape dims = stack->batch;
    for (int axis = 1; x && axis < x->shape.rank; axis++)
        dims.dims[dims.rank++] = x->shape.dims[axis];
    return reshaped(x, dims);
}

bool stack_check(const matrix_stack *stack, const tlf_array *failed, const char *fault)
{
    int64_t any, first;
    if (tlf_read_int(tlf_any(failed, TLF_ALL_AXES, NULL), &any) != TLF_OK)
        return false;
    if (!any)
        return true;
    if (stack->batch.rank == 0)
        return FAIL(TLF_ERROR_LINALG, "the matrix %s", fault);
    if (tlf_read_int(tlf_argmax(failed, TLF_ALL_AXES, NULL), &first) != TLF_OK)
        return false;
    shape place = stack->batch;
    first /= tlf_size(failed) / stack->count;
    for (int axis = place.rank - 1; axis >= 0; first /= stack->batch.dims[axis--])
        place.dims[axis] = first % stack->batch.dims[axis];
    return FAIL(TLF_ERROR_LINALG, "matrix %s of the stack %s", SHAPE_TEXT(&place), fault);
}

bool stack_check_finite(const matrix_stack *stack, const tlf_array *x)
{
    return stack_check(stack, tlf_logical_not(tlf_isfinite(x)), NOT_FINITE);
}

tlf_array *transposed(const tlf_array *x)
{
    return tlf_swap_axes(x, -1, -2);
}

tlf_array *conjugated(const tlf_array *x)
{
    return !x ? NULL : DTYPES[x->dtype].kind == KIND_COMPLEX ? tlf_conj(x) : as_type(x, x->dtype);
}

tlf_array *adjoint(const tlf_array *x)
{
    return transposed(conjugated(x));
}

const tlf_array *with_real_diagonal(const tlf_array *x)
{
    if (!x || DTYPES[x->dtype].kind != KIND_COMPLEX)
        return x;
    return tlf_where(tlf_eye(x->context, TLF_BOOL, last_dim(x), last_dim(x), 0), tlf_real_part(x), x);
}

tlf_array *new_matrices(const tlf_array *like, tlf_dtype dtype, int64_t rows, int64_t columns)
{
    return like ? tlf_empty(like->context, dtype, 3, (int64_t[]){like->shape.dims[0], rows, columns}) : NULL;
}

tlf_array *new_lists(const tlf_array *like, tlf_dtype dtype, int64_t length)
{
    return like ? tlf_empty(like->context, dtype, 2, (int64_t[]){like->shape.dims[0], length}) : NULL;
}

tlf_array *identities(const tlf_array *like, int64_t rows, int64_t columns)
{
    tlf_array *one = tlf_eye(like->context, like->dtype, rows, columns, 0);
    return tlf_copy(tlf_broadcast_to(one, 3, (int64_t[]){like->shape.dims[0], rows, columns}));
}
