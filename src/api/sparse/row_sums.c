#include "api/sparse/row_sums.h"

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"

enum { GPU_TASK = 512, CPU_TASK = 1 << 16 }; /* the products that one item should merge, at most */

tlf_array *pieces_of(const tlf_array *amounts, int64_t size, int64_t *count)
{
    tlf_array *one = tlf_int(amounts, 1), *more = tlf_trunc_div(tlf_sub(amounts, one), tlf_int(amounts, size));
    tlf_array *offsets = offsets_of_lengths(tlf_add(more, one));
    return read_total(offsets, count) ? offsets : NULL;
}

/* Fills in the tasks. If some sum is shared by several, it gives the first of each. */
static bool plan_tasks(tlf_context *context, row_sums *sums, const tlf_array **first_task)
{
    tlf_array *products = scoped(array_new(context, TLF_I64, &(shape){1, {sums->tasks}}));
    if (!products || !launch_count_products(context, array_buffer(products), sums) ||
        tlf_read_int(tlf_max(products, TLF_ALL_AXES, NULL), &sums->most_products) != TLF_OK)
        return false;
    int64_t size = context_traits(context)->gpu_shape ? GPU_TASK : CPU_TASK;
    if (sums->method == ROWS_HASHED || sums->most_products <= size)
        return true;
    *first_task = pieces_of(products, size, &sums->tasks);
    return table_of(*first_task, TLF_I32, &sums->first_task) &&
           table_of(segment_of_each(*first_task, sums->tasks), TLF_I32, &sums->sum_of_task);
}

static tlf_sparse *count_and_sum(tlf_context *context, const row_sums *sums, const tlf_array *first_task,
                                 const shape *dims)
{
    tlf_array *counts = scoped(array_new(context, TLF_I32, &(shape){1, {sums->tasks}}));
    if (!counts || !launch_count_entries(context, array_buffer(counts), sums))
        return NULL;
    tlf_array *places = offsets_of_lengths(counts);
    shape entries = {1, {0}};
    buffer *narrow_places;
    if (!read_total(places, entries.dims) || !check_sparse_size(dims, entries.dims[0]) ||
        !table_of(places, TLF_I32, &narrow_places))
        return NULL;
    tlf_array *indices = scoped(array_new(context, TLF_I32, &entries));
    tlf_array *values = indices ? scoped(array_new(context, sums->sum->result, &entries)) : NULL;
    if (!values || !launch_sum_rows(context, array_buffer(indices), array_buffer(values), narrow_places, sums))
        return NULL;
    return matrix_new(dims, first_task ? gather_along(places, 0, first_task) : places, indices, values,
                      sums->method == ROWS_MERGED);
}

static tlf_sparse *without_entries(const shape *dims, tlf_context *context, tlf_dtype dtype)
{
    const int64_t none = 0, offsets = dims->dims[0] + 1;
    return matrix_new(dims, tlf_zeros(context, TLF_I32, 1, &offsets), tlf_empty(context, TLF_I32, 1, &none),
                      tlf_empty(context, dtype, 1, &none), true);
}

tlf_sparse *sum_rows(row_method method, const tlf_array *starts, const tlf_array *picks, const tlf_array *weights,
                     const tlf_sparse *b, const combiner *sum)
{
    if (!starts || !picks || !b)
        return NULL;
    shape dims = {2, {tlf_size(starts) - 1, column_count(b)}};
    if (array_is_empty(picks) || array_is_empty(values_of(b)))
        return without_entries(&dims, picks->context, sum->result);

    expression factors;
    row_sums sums = {method, .weights = &factors, .columns = column_count(b), .sum = sum, .tasks = dims.dims[0]};
    weights = weights ? weights : tlf_ones(picks->context, sum->input, 1, picks->shape.dims);
    if (!weights || !table_of(starts, TLF_I32, &sums.starts) || !table_of(picks, TLF_I32, &sums.picks) ||
        !table_of(pattern_of(b)->rows.offsets, TLF_I32, &sums.offsets) ||
        !table_of(pattern_of(b)->indices, TLF_I32, &sums.indices) ||
        !table_of(values_of(b), sum->input, &sums.values) || !array_input(weights, sum->input, "sum_rows", &factors))
        return NULL;
    const tlf_array *first_task = NULL;
    tlf_sparse *summed =
        plan_tasks(picks->context, &sums, &first_task) ? count_and_sum(picks->context, &sums, first_task, &dims) : NULL;
    expression_release(&factors);
    return summed;
}
