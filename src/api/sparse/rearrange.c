/* Matrices that are made of another's entries. */
#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/sparse/matrix.h"

/* Has the entries of `a` at these positions, in which the columns keep their order. */
static tlf_sparse *gather_entries(const tlf_sparse *a, const tlf_array *offsets, const tlf_array *positions)
{
    const pattern *places = pattern_of(a);
    return matrix_new(&(shape){2, {tlf_size(offsets) - 1, column_count(a)}}, offsets,
                      gather_along(places->indices, 0, positions), gather_along(values_of(a), 0, positions),
                      places->is_canonical);
}

static tlf_sparse *find_transposed(const tlf_sparse *a)
{
    const pattern *places = pattern_of(a);
    tlf_context *context = a->values.context;
    shape dims = {2, {column_count(a), row_count(a)}};
    tlf_array *columns = NULL, *order = NULL;
    if (!check_sparse_size(&dims, places->rows.length) ||
        tlf_sort_by_key(places->indices, tlf_arange(context, TLF_I32, 0, places->rows.length, 1), 0, &columns, &order,
                        NULL) != TLF_OK)
        return NULL;
    tlf_array *offsets = tlf_searchsorted(columns, tlf_arange(context, TLF_I32, 0, dims.dims[0] + 1, 1), 0, NULL);
    return matrix_new(&dims, offsets, gather_along(tlf_sparse_entry_rows(a), 0, as_type(order, TLF_I64)), order,
                      places->is_canonical);
}

static tlf_sparse *transpose(const tlf_sparse *a)
{
    remembered *slot = &structure_of(a)->transposed;
    tlf_array *order = *slot;
    if (!order)
        order = remember(slot, values_of(find_transposed(a)));
    return matrix_in_pattern((tlf_sparse *)order, gather_along(values_of(a), 0, as_type(order, TLF_I64)));
}

tlf_sparse *tlf_sparse_transpose(const tlf_sparse *a)
{
    return a ? COMPOSE_SPARSE("sparse_transpose", transpose(a)) : NULL;
}

static tlf_sparse *take_rows(const tlf_sparse *a, const tlf_array *rows)
{
    if (!check_vector(rows, "rows", tlf_size(rows), values_of(a)))
        return NULL;
    const tlf_array *old = pattern_of(a)->rows.offsets;
    tlf_array *starts = tlf_take(slice_last(old, 0, -1), 0, rows),
              *ends = tlf_take(slice_last(old, 1, TLF_EDGE), 0, rows);
    tlf_array *offsets = offsets_of_lengths(tlf_sub(ends, starts));
    int64_t count = 0;
    if (!read_total(offsets, &count) || !check_sparse_size(&(shape){2, {tlf_size(rows), column_count(a)}}, count))
        return NULL;
    tlf_array *shifts = gather_along(tlf_sub(starts, slice_last(offsets, 0, -1)), 0, segment_of_each(offsets, count));
    return gather_entries(a, offsets, tlf_add(shifts, tlf_arange(rows->context, TLF_I64, 0, count, 1)));
}

tlf_sparse *tlf_sparse_take_rows(const tlf_sparse *a, const tlf_array *rows)
{
    return a && rows ? COMPOSE_SPARSE("sparse_take_rows", take_rows(a, rows)) : NULL;
}

static tlf_sparse *select_entries(const tlf_sparse *a, const tlf_array *keep)
{
    tlf_array *kept = check_vector(keep, "choices", tlf_sparse_count(a), values_of(a)) ? nonzero_positions(keep) : NULL;
    if (kept && tlf_size(kept) == tlf_size(keep))
        return matrix_like(a, tlf_copy(values_of(a)));
    return kept ? gather_entries(a, tlf_searchsorted(kept, pattern_of(a)->rows.offsets, 0, NULL), kept) : NULL;
}

tlf_sparse *tlf_sparse_select(const tlf_sparse *a, const tlf_array *keep)
{
    return a && keep ? COMPOSE_SPARSE("sparse_select", select_entries(a, keep)) : NULL;
}

tlf_sparse *matrix_slice(const tlf_sparse *a, int64_t first, int64_t end)
{
    const pattern *places = pattern_of(a);
    tlf_array *offsets = slice_last(places->rows.offsets, first, end + 1);
    int64_t from = 0, to = 0;
    if (tlf_read_int(tlf_select(offsets, 0, 0), &from) != TLF_OK || !read_total(offsets, &to))
        return NULL;
    return matrix_new(&(shape){2, {end - first, column_count(a)}}, tlf_sub(offsets, tlf_int(offsets, from)),
                      slice_last(places->indices, from, to), slice_last(values_of(a), from, to), places->is_canonical);
}

static tlf_array *joined(tlf_array *first, tlf_array *second)
{
    return tlf_concat(2, (tlf_array *[]){first, second}, 0);
}

tlf_sparse *matrix_stack(const tlf_sparse *a, const tlf_sparse *b)
{
    if (!a || !b)
        return NULL;
    const pattern *upper = pattern_of(a), *lower = pattern_of(b);
    shape dims = {2, {row_count(a) + row_count(b), column_count(a)}};
    if (!check_sparse_size(&dims, upper->rows.length + lower->rows.length))
        return NULL;
    tlf_array *later = tlf_add(lower->rows.offsets, tlf_int(lower->indices, upper->rows.length));
    return matrix_new(&dims, joined(slice_last(upper->rows.offsets, 0, -1), later),
                      joined(upper->indices, lower->indices), joined(values_of(a), values_of(b)),
                      upper->is_canonical && lower->is_canonical);
}
