/* The handle of a sparse matrix, and what it can be asked. */
#include "api/sparse/matrix.h"

#include <inttypes.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"

static void pattern_release(pattern *places)
{
    if (atomic_fetch_sub(&places->references, 1) > 1)
        return;
    segments_forget(&places->rows);
    tlf_release(places->rows.offsets);
    tlf_release(places->indices);
    free(places);
}

static void structure_release(attachment *head)
{
    structure *shared = (structure *)head;
    if (atomic_fetch_sub(&shared->references, 1) > 1)
        return;
    pattern_release(shared->places);
    tlf_release(shared->transposed);
    free(shared);
}

/* These two take over a reference to their first argument. */
static tlf_sparse *attach(structure *shared, const tlf_array *values)
{
    tlf_array *handle = scoped(array_alias(values, &values->shape, &values->layout));
    if (handle)
        handle->attached = &shared->head;
    else
        structure_release(&shared->head);
    return (tlf_sparse *)handle;
}

static tlf_sparse *attach_pattern(pattern *places, const tlf_array *values)
{
    structure *fresh = host_alloc(sizeof *fresh);
    if (!fresh) {
        pattern_release(places);
        return NULL;
    }
    *fresh = (structure){{structure_release}, 1, .places = places};
    return attach(fresh, values);
}

bool check_sparse_size(const shape *dims, int64_t entries)
{
    int64_t rows = dims->dims[0], columns = dims->dims[1];
    if (columns < 0 || columns > MOST_COLUMNS)
        return FAIL(TLF_ERROR_VALUE, "%" PRId64 " columns is outside 0 to %d", columns, MOST_COLUMNS);
    return (rows >= 0 && rows <= MOST_ROWS_AND_ENTRIES - entries) ||
           FAIL(TLF_ERROR_VALUE, "%" PRId64 " rows and %" PRId64 " entries are together outside 0 to %d", rows, entries,
                MOST_ROWS_AND_ENTRIES);
}

bool check_vector(const tlf_array *x, const char *what, int64_t length, const tlf_array *like)
{
    return array_check_context(like, x, what) &&
           (shape_equal(&x->shape, &(shape){1, {length}}) ||
            FAIL(TLF_ERROR_VALUE, "the %s have shape %s, and must be a vector of %" PRId64, what, SHAPE_TEXT(&x->shape),
                 length));
}

/* Stored as a kernel reads it. */
static tlf_array *frozen(const tlf_array *integers)
{
    tlf_array *narrow = as_type(integers, TLF_I32);
    if (narrow && (narrow->layout.offset != 0 || narrow->layout.strides[0] != 1))
        narrow = tlf_copy(narrow);
    return tlf_eval(narrow) == TLF_OK ? tlf_read_only(narrow) : NULL;
}

tlf_sparse *matrix_new(const shape *dims, const tlf_array *offsets, const tlf_array *indices, const tlf_array *values,
                       bool is_canonical)
{
    if (!offsets || !indices || !values || !check_sparse_size(dims, tlf_size(values)))
        return NULL;
    tlf_array *own_offsets = frozen(offsets), *own_indices = frozen(indices);
    pattern *places = own_offsets && own_indices ? host_alloc(sizeof *places) : NULL;
    if (!places)
        return NULL;
    *places = (pattern){1, *dims, .rows = {tlf_keep(own_offsets), .length = tlf_size(values)},
                        .indices = tlf_keep(own_indices), .is_canonical = is_canonical};
    return attach_pattern(places, values);
}

tlf_sparse *matrix_like(const tlf_sparse *a, const tlf_array *values)
{
    if (!a || !values)
        return NULL;
    atomic_fetch_add(&structure_of(a)->references, 1);
    return attach(structure_of(a), values);
}

tlf_sparse *matrix_in_pattern(const tlf_sparse *a, const tlf_array *values)
{
    if (!a || !values)
        return NULL;
    atomic_fetch_add(&pattern_of(a)->references, 1);
    return attach_pattern(pattern_of(a), values);
}

tlf_sparse *tlf_sparse_keep(tlf_sparse *a)
{
    return (tlf_sparse *)tlf_keep(values_of(a));
}

void tlf_sparse_release(tlf_sparse *a)
{
    tlf_release(values_of(a));
}

const int64_t *tlf_sparse_dims(const tlf_sparse *a)
{
    return a ? pattern_of(a)->shape.dims : NULL;
}

int64_t tlf_sparse_count(const tlf_sparse *a)
{
    return tlf_size(values_of(a));
}

static tlf_array *view_of(const char *operation, const tlf_array *x)
{
    return deliver(operation, array_alias(x, &x->shape, &x->layout));
}

tlf_array *tlf_sparse_offsets(const tlf_sparse *a)
{
    return a ? view_of("sparse_offsets", pattern_of(a)->rows.offsets) : NULL;
}

tlf_array *tlf_sparse_indices(const tlf_sparse *a)
{
    return a ? view_of("sparse_indices", pattern_of(a)->indices) : NULL;
}

tlf_array *tlf_sparse_values(const tlf_sparse *a)
{
    return a ? view_of("sparse_values", values_of(a)) : NULL;
}

tlf_array *tlf_sparse_entry_rows(const tlf_sparse *a)
{
    if (!a)
        return NULL;
    const segments *rows = &pattern_of(a)->rows;
    return COMPOSE("sparse_entry_rows", tlf_cast(segment_of_each(rows->offsets, rows->length), TLF_I32));
}

static tlf_sparse *with_values(const tlf_sparse *a, const tlf_array *values)
{
    return check_vector(values, "values", tlf_sparse_count(a), values_of(a)) ? matrix_like(a, values) : NULL;
}

tlf_sparse *tlf_sparse_with_values(const tlf_sparse *a, const tlf_array *values)
{
    return a && values ? COMPOSE_SPARSE("sparse_with_values", with_values(a, values)) : NULL;
}
