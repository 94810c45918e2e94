#include "linalg/matrices.h"

bool check_floating(const tlf_array *x)
{
    return CHECK(type_of(x)->kind >= FLOATING, AF_ERR_ARG, "%s is not a floating type", type_of(x)->name);
}

bool check_unbatched(const tlf_array *x)
{
    return CHECK(dims_used(x) <= 2, AF_ERR_BATCH, "dims %s are a batch, and one matrix is needed",
                 DIMS_TEXT(shape_of(x)));
}

bool check_square(const tlf_array *a)
{
    return CHECK(rows_of(a) == columns_of(a), AF_ERR_SIZE, "dims %s are not square", DIMS_TEXT(shape_of(turned(a))));
}

tlf_array *read_matrices(af_array given)
{
    tlf_array *x = operand(given);
    if (!check_floating(x) || !CHECK(tlf_dtype_of(x) != TLF_F16, AF_ERR_TYPE, "f16 is too narrow to factorise"))
        return NULL;
    return tlf_size(x) > 0 ? turned(x) : reshaped(x, SHAPE(0, 0, 1, 1));
}

tlf_array *read_matrix(af_array given)
{
    return check_unbatched(operand(given)) ? read_matrices(given) : NULL;
}

tlf_array *as_held(const tlf_array *a)
{
    return tlf_size(a) > 0 ? turned(a) : reshaped(a, NO_ELEMENTS);
}

bool was_unfit(void)
{
    if (tlf_error_code() != TLF_ERROR_LINALG)
        return false;
    tlf_error_clear();
    return true;
}

af_err af_is_lapack_available(bool *out)
{
    return ANSWER(out, true);
}
