/* Row r of A times B adds up the rows of B that A's row r names. A CPU does that in one step, with a hash table. A GPU
 * merges up to MERGE_WAYS rows at a time. So there a longer row of A is cut into pieces, each of which gives a row of
 * an intermediate matrix, and those rows are merged in turn. */
#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/sparse/row_sums.h"

enum { MOST_PRODUCTS = 1 << 27 }; /* that are merged at once, which bounds the intermediate matrices */

static bool check_factors(const tlf_sparse *a, const shape *other, const tlf_array *other_values, combiner *sum)
{
    const shape *dims = &pattern_of(a)->shape;
    if (other->rank < 1 || other->rank > 2 || other->dims[0] != dims->dims[1])
        return FAIL(TLF_ERROR_VALUE, "shape %s cannot be multiplied by shape %s", SHAPE_TEXT(dims), SHAPE_TEXT(other));
    tlf_dtype dtype = computed_type(common_type(values_of(a), other_values));
    return array_check_context(values_of(a), other_values, "factors") &&
           combiner_plan(sum, COMBINE_SUM, dtype, dtype, array_has_f64(other_values));
}

static tlf_array *times_dense(const tlf_sparse *a, const tlf_array *x)
{
    combiner sum;
    if (!check_factors(a, &x->shape, x, &sum))
        return NULL;
    pattern *places = pattern_of(a);
    tlf_array *product = fold_picked(&places->rows, values_of(a), places->indices, x, &sum);
    return common_type(values_of(a), x) == TLF_F16 ? tlf_cast(product, TLF_F16) : product;
}

tlf_array *tlf_sparse_times_dense(const tlf_sparse *a, const tlf_array *x)
{
    return a && x ? COMPOSE("sparse_times_dense", times_dense(a, x)) : NULL;
}

/* Where each of the `count` pieces of the segments starts, and where the last ends. */
static tlf_array *piece_starts(const tlf_array *offsets, const tlf_array *first_piece, int64_t count)
{
    tlf_array *ways = tlf_int(offsets, MERGE_WAYS), *shifts = tlf_sub(offsets, tlf_mul(first_piece, ways));
    return tlf_add(gather_along(shifts, 0, segment_of_each(first_piece, count + 1)),
                   tlf_mul(tlf_arange(offsets->context, TLF_I64, 0, count + 1, 1), ways));
}

static tlf_sparse *merge_in_rounds(const tlf_sparse *a, const tlf_sparse *b, const combiner *sum)
{
    const tlf_array *offsets = pattern_of(a)->rows.offsets, *picks = pattern_of(a)->indices, *weights = values_of(a);
    for (tlf_sparse *pieces = NULL;; b = pieces) {
        int64_t count = 0;
        tlf_array *first_piece = pieces_of(segment_lengths(offsets), MERGE_WAYS, &count);
        bool is_last = !first_piece || count == row_count(a);
        tlf_sparse *earlier = pieces;
        const tlf_array *starts = !first_piece ? NULL : is_last ? offsets : piece_starts(offsets, first_piece, count);
        pieces = COMPOSE_SPARSE("sparse_times_sparse", sum_rows(ROWS_MERGED, starts, picks, weights, b, sum));
        tlf_sparse_release(earlier);
        if (is_last || !pieces)
            return pieces;
        offsets = first_piece;
        picks = tlf_arange(offsets->context, TLF_I32, 0, count, 1);
        weights = NULL;
    }
}

/* Many products may add up to few entries, so a matrix that brings too many at once is taken in halves. */
static tlf_sparse *merge_in_blocks(const tlf_sparse *a, const tlf_sparse *b, const combiner *sum)
{
    if (!a || !b)
        return NULL;
    tlf_array *lengths =
        gather_along(segment_lengths(pattern_of(b)->rows.offsets), 0, as_type(pattern_of(a)->indices, TLF_I64));
    int64_t rows = row_count(a), products = 0;
    if (tlf_read_int(tlf_sum(lengths, TLF_ALL_AXES, NULL), &products) != TLF_OK)
        return NULL;
    if (products <= MOST_PRODUCTS || rows == 1)
        return merge_in_rounds(a, b, sum);
    tlf_sparse *upper = COMPOSE_SPARSE("sparse_times_sparse", merge_in_blocks(matrix_slice(a, 0, rows / 2), b, sum));
    return matrix_stack(
        upper,
        upper ? COMPOSE_SPARSE("sparse_times_sparse", merge_in_blocks(matrix_slice(a, rows / 2, rows), b, sum)) : NULL);
}

static tlf_sparse *times_sparse(const tlf_sparse *a, const tlf_sparse *b)
{
    combiner sum;
    if (!check_factors(a, &pattern_of(b)->shape, values_of(b), &sum))
        return NULL;
    const pattern *places = pattern_of(a);
    tlf_sparse *product = context_traits(a->values.context)->gpu_shape
                              ? merge_in_blocks(a, tlf_sparse_canonical(b), &sum)
                              : sum_rows(ROWS_HASHED, places->rows.offsets, places->indices, values_of(a), b, &sum);
    return matrix_like(product, as_type(values_of(product), common_type(values_of(a), values_of(b))));
}

tlf_sparse *tlf_sparse_times_sparse(const tlf_sparse *a, const tlf_sparse *b)
{
    return a && b ? COMPOSE_SPARSE("sparse_times_sparse", times_sparse(a, b)) : NULL;
}
