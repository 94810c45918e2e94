#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/common/runs.h"
#include "api/sort/sort.h"
#include "engine/scope.h"

enum { VALUES, FIRST, INVERSE, COUNTS };

/* Comparing with so few members is cheaper than searching them. */
enum { FEW_MEMBERS = 32 };

/* How many elements of its line are less than each. */
static tlf_array *ranks_of(const tlf_array *lines)
{
    return tlf_cast(tlf_searchsorted(sort_lines(lines, false, NULL), lines, -1, NULL), TLF_U64);
}

/* A vector of keys that order the matrix's columns as a dictionary would. Each round joins the ranks in
 * neighbouring rows, so it halves them. */
static tlf_array *keys_of_columns(const tlf_array *matrix, bool distinct_nans)
{
    int64_t count = last_dim(matrix);
    if (array_is_empty(matrix))
        return tlf_zeros(matrix->context, TLF_BOOL, 1, &count);
    tlf_array *rows = as_type(matrix, matrix->dtype);
    if (DTYPES[matrix->dtype].kind == KIND_COMPLEX && matrix->shape.dims[0] > 1 && !distinct_nans)
        rows = tlf_where(tlf_isnan(rows), tlf_complex(rows, NAN, NAN), rows); /* so that all NaN have one rank */
    while (rows && rows->shape.dims[0] > 1) {
        tlf_array *ranks =
            tlf_pad(ranks_of(rows), 2, (int64_t[]){0, 0}, (int64_t[]){rows->shape.dims[0] % 2, 0}, TLF_BORDER_CONSTANT);
        rows = tlf_add(tlf_mul(tlf_slice(ranks, 0, 0, TLF_EDGE, 2), tlf_int(ranks, count)),
                       tlf_slice(ranks, 0, 1, TLF_EDGE, 2));
    }
    return tlf_select(rows, 0, 0);
}

static bool unique_along(results *out, const tlf_array *x, int axis, const tlf_unique_opts *opts)
{
    tlf_unique_opts options;
    if (!x || !options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return false;
    int order[TLF_MAX_RANK], last = x->shape.rank - 1;
    int64_t count = x->shape.dims[axis];
    for (int i = 0; i <= last; i++)
        order[i] = i == last ? axis : i + (i >= axis);
    tlf_array *matrix = reshaped(tlf_permute(x, last + 1, order), (shape){2, {count ? tlf_size(x) / count : 0, count}});
    if (!matrix)
        return false;

    /* The elements of a vector are their own keys, and need no positions to be found again. */
    bool are_keys = last == 0 && count > 0;
    bool needs_positions = !are_keys || out->slots[FIRST] || out->slots[INVERSE];
    tlf_array *positions = NULL, *sorted = sort_lines(keys_of_columns(matrix, options.distinct_nans), false,
                                                      needs_positions ? &positions : NULL);
    tlf_array *borders = run_borders(sorted);
    if (borders && options.distinct_nans && dtype_is_inexact(x->dtype)) {
        tlf_array *alone =
            are_keys ? tlf_isnan(sorted) : gather_along(tlf_any(tlf_isnan(matrix), TLF_AXIS(0), NULL), 0, positions);
        borders = tlf_logical_or(borders, tlf_pad(alone, 1, (int64_t[]){0}, (int64_t[]){1}, TLF_BORDER_CONSTANT));
    }
    tlf_array *bounds = borders ? nonzero_positions(borders) : NULL, *starts = slice_last(bounds, 0, -1);
    if (!starts)
        return false;

    out->made[FIRST] = gather_along(positions, 0, starts);
    out->made[VALUES] = are_keys ? gather_along(sorted, 0, starts) : gather_along(x, axis, out->made[FIRST]);
    out->made[COUNTS] = tlf_diff(bounds, 0, 1);
    if (out->slots[INVERSE]) {
        tlf_array *runs =
            tlf_scan(slice_last(borders, 1, TLF_EDGE), TLF_SUM, 0, TLF_OPTS(tlf_scan_opts, .exclusive = true));
        out->made[INVERSE] = scatter_into(scoped(array_new(x->context, TLF_I64, &sorted->shape)), positions, runs);
    }
    return true;
}

tlf_status tlf_unique_along(const tlf_array *x, int axis, tlf_array **values, tlf_array **first, tlf_array **inverse,
                            tlf_array **counts, const tlf_unique_opts *opts)
{
    results out = {.slots = {values, first, inverse, counts}};
    return x ? COMPOSE_RESULTS("unique_along", &out, unique_along(&out, x, axis, opts))
             : refuse_results("unique_along", &out);
}

static bool unique_all(results *out, const tlf_array *x, const tlf_unique_opts *opts)
{
    if (!unique_along(out, flattened(x), 0, opts))
        return false;
    out->made[INVERSE] = reshaped(out->made[INVERSE], x->shape);
    return true;
}

tlf_status tlf_unique_all(const tlf_array *x, tlf_array **values, tlf_array **first, tlf_array **inverse,
                          tlf_array **counts, const tlf_unique_opts *opts)
{
    results out = {.slots = {values, first, inverse, counts}};
    return x ? COMPOSE_RESULTS("unique_all", &out, unique_all(&out, x, opts)) : refuse_results("unique_all", &out);
}

static tlf_array *unique(const tlf_array *x, const tlf_unique_opts *opts)
{
    results out = {0};
    return unique_along(&out, flattened(x), 0, opts) ? out.made[VALUES] : NULL;
}

tlf_array *tlf_unique(const tlf_array *x, const tlf_unique_opts *opts)
{
    return x ? COMPOSE("unique", unique(x, opts)) : NULL;
}

static tlf_array *matches(const tlf_array *member, const tlf_array *sought)
{
    tlf_array *same = same_keys(member, sought);
    return same && dtype_is_inexact(sought->dtype) ? tlf_logical_and(same, tlf_equal(sought, sought)) : same;
}

static tlf_array *isin(const tlf_array *x, const tlf_array *members)
{
    if (!array_check_context(x, members, "members"))
        return NULL;
    int64_t count = tlf_size(members);
    tlf_array *sought = flattened(x);
    if (count <= FEW_MEMBERS) {
        tlf_array *pairs = matches(tlf_expand_dims(readable_later(flattened(members)), 1), readable_later(sought));
        return reshaped(tlf_any(pairs, TLF_AXIS(0), NULL), x->shape);
    }

    tlf_array *sorted = sort_lines(flattened(members), false, NULL);
    tlf_array *places = tlf_searchsorted(sorted, sought, 0, NULL);
    tlf_array *nearest = gather_along(sorted, 0, tlf_minimum(places, tlf_int(x, count - 1)));
    return reshaped(matches(nearest, sought), x->shape);
}

tlf_array *tlf_isin(const tlf_array *x, const tlf_array *members)
{
    return x && members ? COMPOSE("isin", isin(x, members)) : NULL;
}

tlf_array *tlf_union(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("union", unique(tlf_concat(2, (tlf_array *[]){flattened(a), flattened(b)}, 0), NULL))
                  : NULL;
}

static tlf_array *intersection(const tlf_array *a, const tlf_array *b)
{
    if (!array_check_context(a, b, "members"))
        return NULL;
    bool a_is_smaller = tlf_size(a) <= tlf_size(b);
    tlf_array *values = unique(as_type(a_is_smaller ? a : b, common_type(a, b)), NULL);
    return tlf_get(values, TLF_INDEX(TLF_BY(tlf_isin(values, a_is_smaller ? b : a))));
}

tlf_array *tlf_intersection(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("intersection", intersection(a, b)) : NULL;
}
