/* Products, and the merging of rows that gives both the product and the sum of two sparse matrices.
 *
 * Row r of A times B adds up the rows of B that A's row r names. A kernel merges up to MERGE_WAYS rows. So a longer row
 * of A is cut into pieces, each of which gives a row of an intermediate matrix, and those rows are merged in turn. */
#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/sparse/matrix.h"
#include "backend/sparse.h"

enum {
    GPU_TASK = 512, /* the products that one item should have, at most */
    CPU_TASK = 1 << 16,
    MOST_PRODUCTS = 1 << 27, /* at once, which bounds the intermediate matrices */
};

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

static bool read_last(const tlf_array *offsets, int64_t *last)
{
    return tlf_read_int(tlf_select(offsets, 0, -1), last) == TLF_OK;
}

/* The offsets of the pieces, of at most `size`, that amounts are cut into. Each has at least one. */
static tlf_array *cut_up(const tlf_array *amounts, int64_t size, int64_t *pieces)
{
    tlf_array *one = tlf_int(amounts, 1), *more = tlf_trunc_div(tlf_sub(amounts, one), tlf_int(amounts, size));
    tlf_array *offsets = offsets_of_lengths(tlf_add(more, one));
    return read_last(offsets, pieces) ? offsets : NULL;
}

/* How many entries of `b` each segment of `picks` brings together. */
static tlf_array *products_in(const tlf_array *offsets, const tlf_array *picks, const tlf_sparse *b)
{
    tlf_array *lengths = gather_along(segment_lengths(pattern_of(b)->rows.offsets), 0, as_type(picks, TLF_I64));
    return tlf_reduce_segments(lengths, offsets, TLF_SUM, 0, NULL);
}

/* Gives the first task of each merge. */
static tlf_array *share_out(row_merges *merges, const tlf_array *starts, const tlf_array *picks, const tlf_sparse *b)
{
    int64_t size = context_traits(starts->context)->gpu_shape ? GPU_TASK : CPU_TASK;
    tlf_array *first_task = cut_up(products_in(starts, picks, b), size, &merges->tasks);
    bool is_shared = first_task && merges->tasks >= tlf_size(starts);
    return !is_shared || (table_of(first_task, TLF_I32, &merges->first_task) &&
                          table_of(segment_of_each(first_task, merges->tasks), TLF_I32, &merges->merge_of_task))
               ? first_task
               : NULL;
}

static tlf_sparse *run_merges(const row_merges *merges, const tlf_array *first_task, const shape *dims)
{
    tlf_context *context = first_task->context;
    tlf_array *counts = scoped(array_new(context, TLF_I32, &(shape){1, {merges->tasks}}));
    tlf_array *places =
        counts && launch_count_merged(context, array_buffer(counts), merges) ? offsets_of_lengths(counts) : NULL;
    shape entries = {1, {0}};
    buffer *narrow_places;
    if (!read_last(places, entries.dims) || !check_sparse_size(dims, entries.dims[0]) ||
        !table_of(places, TLF_I32, &narrow_places))
        return NULL;
    tlf_array *indices = scoped(array_new(context, TLF_I32, &entries));
    tlf_array *values = indices ? scoped(array_new(context, merges->sum->result, &entries)) : NULL;
    if (!values || !launch_merge_rows(context, array_buffer(indices), array_buffer(values), narrow_places, merges))
        return NULL;
    return matrix_new(dims, merges->first_task ? gather_along(places, 0, first_task) : places, indices, values, true);
}

static tlf_sparse *no_entries(const shape *dims, tlf_context *context, tlf_dtype dtype)
{
    return matrix_new(dims, tlf_zeros(context, TLF_I32, 1, (int64_t[]){dims->dims[0] + 1}),
                      tlf_empty(context, TLF_I32, 1, (int64_t[]){0}), tlf_empty(context, dtype, 1, (int64_t[]){0}),
                      true);
}

/* A row for each segment of `picks`, none of which has more than MERGE_WAYS. NULL weights are ones. */
static tlf_sparse *merge_rows(const tlf_array *starts, const tlf_array *picks, const tlf_array *weights,
                              const tlf_sparse *b, const combiner *sum)
{
    if (!starts || !picks || !b)
        return NULL;
    shape dims = {2, {tlf_size(starts) - 1, column_count(b)}};
    if (array_is_empty(picks) || array_is_empty(values_of(b)))
        return no_entries(&dims, picks->context, sum->result);
    expression factors;
    row_merges merges = {.weights = &factors, .sum = sum};
    const tlf_array *first_task = share_out(&merges, starts, picks, b);
    weights = weights ? weights : tlf_ones(picks->context, sum->input, 1, picks->shape.dims);
    if (!first_task || !weights || !table_of(starts, TLF_I32, &merges.starts) ||
        !table_of(picks, TLF_I32, &merges.picks) || !table_of(pattern_of(b)->rows.offsets, TLF_I32, &merges.offsets) ||
        !table_of(pattern_of(b)->indices, TLF_I32, &merges.indices) ||
        !table_of(values_of(b), sum->input, &merges.values) ||
        !array_input(weights, sum->input, "merge_rows", &factors))
        return NULL;
    tlf_sparse *merged = run_merges(&merges, first_task, &dims);
    expression_release(&factors);
    return merged;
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
        tlf_array *first_piece = cut_up(segment_lengths(offsets), MERGE_WAYS, &count);
        bool is_last = !first_piece || count == row_count(a);
        tlf_sparse *earlier = pieces;
        const tlf_array *starts = !first_piece ? NULL : is_last ? offsets : piece_starts(offsets, first_piece, count);
        pieces = COMPOSE_SPARSE("sparse_times_sparse", merge_rows(starts, picks, weights, b, sum));
        tlf_sparse_release(earlier);
        if (is_last || !pieces)
            return pieces;
        offsets = first_piece;
        picks = tlf_arange(offsets->context, TLF_I32, 0, count, 1);
        weights = NULL;
    }
}

/* Many products may add up to few entries, so a matrix that brings too many at once is taken in halves. */
static tlf_sparse *multiply(const tlf_sparse *a, const tlf_sparse *b, const combiner *sum)
{
    if (!a || !b)
        return NULL;
    tlf_array *whole =
        tlf_mul(tlf_arange(a->values.context, TLF_I64, 0, 2, 1), tlf_int(values_of(a), tlf_sparse_count(a)));
    int64_t rows = row_count(a), products = 0;
    if (!read_last(products_in(whole, pattern_of(a)->indices, b), &products))
        return NULL;
    if (products <= MOST_PRODUCTS || rows == 1)
        return merge_in_rounds(a, b, sum);
    tlf_sparse *upper = COMPOSE_SPARSE("sparse_times_sparse", multiply(matrix_slice(a, 0, rows / 2), b, sum));
    return matrix_stack(
        upper, upper ? COMPOSE_SPARSE("sparse_times_sparse", multiply(matrix_slice(a, rows / 2, rows), b, sum)) : NULL);
}

static tlf_sparse *times_sparse(const tlf_sparse *a, const tlf_sparse *b)
{
    combiner sum;
    if (!check_factors(a, &pattern_of(b)->shape, values_of(b), &sum))
        return NULL;
    tlf_sparse *product = multiply(a, tlf_sparse_canonical(b), &sum);
    return matrix_like(product, as_type(values_of(product), common_type(values_of(a), values_of(b))));
}

tlf_sparse *tlf_sparse_times_sparse(const tlf_sparse *a, const tlf_sparse *b)
{
    return a && b ? COMPOSE_SPARSE("sparse_times_sparse", times_sparse(a, b)) : NULL;
}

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
    tlf_sparse *joint = merge_rows(tlf_arange(context, TLF_I64, 0, 2 * rows + 1, 2), flattened(pairs), NULL,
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
