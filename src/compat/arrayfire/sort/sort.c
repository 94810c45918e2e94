/* Sorting and sets. */
#include "common/types.h"

#define DIRECTION(ascending) TLF_OPTS(tlf_sort_opts, .descending = !(ascending))

af_err af_sort(af_array *out, af_array in, unsigned dim, bool ascending)
{
    return GIVE(out, tlf_sort(operand(in), read_axis(dim), DIRECTION(ascending)));
}

static bool sort_pairs(af_array *keys_out, af_array *values_out, const tlf_array *keys, const tlf_array *values,
                       int axis, bool ascending)
{
    tlf_array *sorted[2];
    return check_same_dims(shape_of(keys), shape_of(values)) && all_well() &&
           tlf_sort_by_key(keys, values, axis, &sorted[0], &sorted[1], DIRECTION(ascending)) == TLF_OK &&
           give_both(keys_out, values_out, sorted);
}

/* Keys and values each keep their type, even if one is b8 and the other s8. */
static bool sort_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array values, int axis,
                        bool ascending)
{
    if (!sort_pairs(keys_out, values_out, operand(keys), operand(values), axis, ascending))
        return false;
    ((handle *)*keys_out)->is_b8 = ((handle *)keys)->is_b8;
    ((handle *)*values_out)->is_b8 = ((handle *)values)->is_b8;
    return true;
}

af_err af_sort_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, unsigned dim,
                      bool ascending)
{
    return CALL(sort_by_key(keys_out, values_out, keys, in, read_axis(dim), ascending));
}

static bool sort_with_positions(af_array *out, af_array *positions, const tlf_array *x, int axis, bool ascending)
{
    dim4 dims = shape_of(x);
    if (!check_countable(dims.axes[axis], TLF_U32))
        return false;
    tlf_array *places = tlf_arange(call_context(), TLF_U32, 0, dims.axes[axis], 1);
    return sort_pairs(out, positions, x, spread(along(places, axis), dims), axis, ascending);
}

af_err af_sort_index(af_array *out, af_array *positions, af_array in, unsigned dim, bool ascending)
{
    return CALL(sort_with_positions(out, positions, operand(in), read_axis(dim), ascending));
}

static bool top(af_array *values, af_array *positions, const tlf_array *x, int k, int dim, af_topk_function order)
{
    if (dim == -1) /* the first that is longer than 1 */
        for (dim = 0; dim < dims_used(x) - 1 && length_of(x, dim) == 1;)
            dim++;
    int axis = read_axis(dim);
    int64_t length = shape_of(x).axes[axis];
    tlf_array *best, *found;
    return check_range(k, 1, length, "k") && check_range(order, 0, AF_TOPK_STABLE_MAX, "order") && all_well() &&
           tlf_topk(x, k, axis, &best, &found, TLF_OPTS(tlf_topk_opts, .smallest = order & AF_TOPK_MIN)) == TLF_OK &&
           give_both(values, positions, (tlf_array *[]){best, as_positions(found, length)});
}

af_err af_topk(af_array *values, af_array *positions, af_array in, int k, int dim, af_topk_function order)
{
    return CALL(top(values, positions, operand(in), k, dim, order));
}

/* The first of each run of equal neighbours, so a descending order is kept. As in tlf_unique, NaNs count as equal. */
static tlf_array *run_starts(const tlf_array *x)
{
    if (tlf_size(x) <= 1)
        return lazy_copy(x);
    tlf_array *earlier = tlf_slice(x, 0, 0, -1, 1), *later = tlf_slice(x, 0, 1, TLF_EDGE, 1);
    tlf_array *repeats =
        tlf_logical_or(tlf_equal(earlier, later), tlf_logical_and(tlf_isnan(earlier), tlf_isnan(later)));
    tlf_array *starts = tlf_get(later, TLF_INDEX(TLF_BY(tlf_logical_not(repeats))));
    return tlf_concat(2, (tlf_array *[]){tlf_slice(x, 0, 0, 1, 1), starts}, 0);
}

af_err af_set_unique(af_array *out, af_array in, bool is_sorted)
{
    return GIVE(out, along(is_sorted ? run_starts(vector_of(operand(in))) : tlf_unique(operand(in), NULL), AXIS(0)));
}

/* An empty set has no say in the type. Both are sorted here, so `is_unique` changes nothing. */
static tlf_array *join_sets(tlf_array *(*join)(const tlf_array *, const tlf_array *), const tlf_array *a,
                            const tlf_array *b)
{
    a = tlf_size(a) ? a : as_type(a, tlf_dtype_of(b));
    b = tlf_size(b) ? b : as_type(b, tlf_dtype_of(a));
    return check_same_type(a, b) ? along(join(a, b), AXIS(0)) : NULL;
}

af_err af_set_union(af_array *out, af_array first, af_array second, bool is_unique)
{
    (void)is_unique;
    return GIVE(out, join_sets(tlf_union, operand(first), operand(second)));
}

af_err af_set_intersect(af_array *out, af_array first, af_array second, bool is_unique)
{
    (void)is_unique;
    return GIVE(out, join_sets(tlf_intersection, operand(first), operand(second)));
}
