#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/sparse/row_sums.h"

/* Has, in place of each value, its position counted from 1, moved up by `shift` bits. */
static tlf_sparse *numbered(const tlf_sparse *a, int shift)
{
    tlf_array *numbers = tlf_arange(a->values.context, TLF_I64, 1, tlf_sparse_count(a) + 1, 1);
    return matrix_like(a, tlf_left_shift(numbers, tlf_int(numbers, shift)));
}

static tlf_array *values_by_number(const tlf_sparse *joint, const tlf_sparse *a, const tlf_array *numbers)
{
    tlf_array *after_zero = tlf_pad(values_of(a), 1, (int64_t[]){1}, (int64_t[]){0}, TLF_BORDER_CONSTANT);
    return values_of(matrix_like(joint, gather_along(after_zero, 0, numbers)));
}

/* The sum of the numbered matrices has the places of both, and says where each of its entries came from. */
static bool align(results *out, const tlf_sparse *a, const tlf_sparse *b)
{
    const shape *dims = &pattern_of(a)->shape;
    if (!shape_equal(dims, &pattern_of(b)->shape))
        return FAIL(TLF_ERROR_VALUE, "shapes %s and %s differ", SHAPE_TEXT(dims), SHAPE_TEXT(&pattern_of(b)->shape));
    if (!array_check_context(values_of(a), values_of(b), "matrices") || !(a = tlf_sparse_canonical(a)) ||
        !(b = tlf_sparse_canonical(b)))
        return false;
    if (pattern_of(a) == pattern_of(b)) {
        out->made[0] = values_of(matrix_like(a, tlf_copy(values_of(a))));
        out->made[1] = values_of(matrix_like(b, tlf_copy(values_of(b))));
        return true;
    }
    tlf_context *context = a->values.context;
    int64_t rows = row_count(a);
    combiner sum = {.id = COMBINE_SUM, .given = TLF_I64, .input = TLF_I64, .result = TLF_I64};
    tlf_array *pairs = scoped(array_positions(context, &(shape){2, {rows, 2}}, &(layout){0, {1, rows}}));
    tlf_sparse *joint = sum_rows(ROWS_MERGED, tlf_arange(context, TLF_I64, 0, 2 * rows + 1, 2), flattened(pairs), NULL,
                                 matrix_stack(numbered(a, 0), numbered(b, 32)), &sum);
    tlf_array *numbers = values_of(joint);
    out->made[0] = values_by_number(joint, a, tlf_bitwise_and(numbers, tlf_int(numbers, UINT32_MAX)));
    out->made[1] = values_by_number(joint, b, tlf_right_shift(numbers, tlf_int(numbers, 32)));
    return true;
}

tlf_status tlf_sparse_align(const tlf_sparse *a, const tlf_sparse *b, tlf_sparse **wider_a, tlf_sparse **wider_b)
{
    tlf_array *made[2] = {NULL, NULL};
    results out = {.slots = {wider_a ? &made[0] : NULL, wider_b ? &made[1] : NULL}};
    tlf_status status =
        a && b ? COMPOSE_RESULTS("sparse_align", &out, align(&out, a, b)) : conclude_null("sparse_align", "matrix");
    if (wider_a)
        *wider_a = (tlf_sparse *)made[0];
    if (wider_b)
        *wider_b = (tlf_sparse *)made[1];
    return status;
}
