/* Reading and writing parts of arrays. Each dim is indexed on its own, so two arrays pick a grid and not pairs. */
#include <math.h>

#include "common/types.h"

/* A view that the sequences have narrowed, and what is left for arrays to pick from it. */
typedef struct picked_view {
    tlf_array *view;
    const tlf_array *picks[RANK]; /* by axis; NULL takes all */
    int pick_count;
    dim4 dims; /* of what is selected */
} picked_view;

static tlf_array *narrowed(const tlf_array *x, int dim, af_seq given)
{
    if (given.step == 0 && given.begin == 1 && given.end == 1) /* af_span */
        return (tlf_array *)x;
    double length = (double)length_of(x, dim), step = given.step == 0 && given.begin == given.end ? 1 : given.step;
    double first = trunc(given.begin < 0 ? given.begin + length : given.begin);
    double last = trunc(given.end < 0 ? given.end + length : given.end);
    if (!CHECK(step != 0 && step == trunc(step) && fabs(step) < 0x1p62, AF_ERR_ARG,
               "step %g is not a whole number other than 0", step))
        return NULL;
    if (step > 0 ? first > last : first < last)
        return tlf_slice(x, AXIS(dim), 0, 0, 1);
    if (!CHECK(first >= 0 && first < length && last >= 0 && last < length, AF_ERR_SIZE,
               "%g to %g is out of range for dim %d of %s", given.begin, given.end, dim, DIMS_TEXT(shape_of(x))))
        return NULL;
    int64_t stop = step > 0 ? (int64_t)last + 1 : last > 0 ? (int64_t)last - 1 : TLF_EDGE;
    return tlf_slice(x, AXIS(dim), (int64_t)first, stop, (int64_t)step);
}

static tlf_array *read_picks(af_array given)
{
    tlf_array *indices = side_operand(given);
    if (!indices || !check_real(indices) ||
        !CHECK(!((handle *)given)->is_b8, AF_ERR_TYPE, "b8 is no index; af_where gives a mask's positions"))
        return NULL;
    return as_unsigned_indices(indices);
}

static bool select_from(picked_view *out, const tlf_array *x, dim_t count, const af_index_t *indices)
{
    *out = (picked_view){.view = (tlf_array *)x};
    for (int dim = 0; dim < count; dim++)
        if (indices[dim].isSeq)
            out->view = narrowed(out->view, dim, indices[dim].idx.seq);
    out->dims = shape_of(out->view);
    for (int dim = 0; dim < count; dim++) {
        if (indices[dim].isSeq)
            continue;
        out->picks[AXIS(dim)] = read_picks(indices[dim].idx.arr);
        out->dims.axes[AXIS(dim)] = tlf_size(out->picks[AXIS(dim)]);
        out->pick_count++;
    }
    return all_well();
}

/* NumPy's subscripts for a selection. They suit the view once its axes are put in `order`, where the picked ones are
 * neighbours, and each array has an axis of its own among those. */
typedef struct subscripts {
    tlf_subscript entries[RANK];
    int order[RANK], inverse[RANK];
} subscripts;

static subscripts spell(const picked_view *part)
{
    subscripts out = {.entries = {TLF_WHOLE, TLF_WHOLE, TLF_WHOLE, TLF_WHOLE}};
    int first = 0, picked = 0, passed = 0;
    while (first < RANK && !part->picks[first])
        first++;
    for (int axis = 0; axis < RANK; axis++) {
        int place = part->picks[axis] ? first + picked : axis < first ? axis : first + part->pick_count + passed++;
        out.order[out.inverse[axis] = place] = axis;
        if (!part->picks[axis])
            continue;
        int64_t dims[RANK] = {1, 1, 1, 1};
        dims[picked++] = part->dims.axes[axis];
        out.entries[place] = (tlf_subscript)TLF_BY(tlf_reshape(part->picks[axis], part->pick_count, dims));
    }
    return out;
}

static tlf_array *gather(const picked_view *part)
{
    subscripts list = spell(part);
    return tlf_permute(tlf_get(tlf_permute(part->view, RANK, list.order), RANK, list.entries), RANK, list.inverse);
}

static tlf_array *read_part(picked_view *part)
{
    if (part->pick_count == 0)
        return part->view;
    tlf_array *result = gather(part);
    if (result || tlf_error_code() != TLF_ERROR_INDEX || tlf_size(part->view) == 0)
        return result;
    tlf_error_clear();
    for (int axis = 0; axis < RANK; axis++)
        part->picks[axis] = mirrored(part->picks[axis], tlf_dims(part->view)[axis]);
    return gather(part);
}

static bool check_indices(dim_t count, const void *indices)
{
    return check_range(count, 1, RANK, "the count of indices") && CHECK_GIVEN(indices, "the list of indices");
}

/* One index alone counts through the whole array. */
static tlf_array *get(const tlf_array *x, dim_t count, const af_index_t *indices)
{
    picked_view part;
    return check_indices(count, indices) && select_from(&part, count == 1 ? along(x, AXIS(0)) : x, count, indices)
               ? read_part(&part)
               : NULL;
}

static bool give_part(af_array *out, const tlf_array *x, dim_t count, const af_index_t *indices)
{
    tlf_array *part = get(x, count, indices);
    if (!give(out, part))
        return false;
    ((handle *)*out)->is_indexed = tlf_shares_storage(part, x);
    return true;
}

/* Sequences as general indices, in `room`. */
static const af_index_t *generalised(af_index_t room[RANK], unsigned count, const af_seq *sequences)
{
    for (unsigned dim = 0; sequences && dim < count && dim < RANK; dim++)
        room[dim] = (af_index_t){.idx.seq = sequences[dim], .isSeq = true};
    return sequences ? room : NULL;
}

af_err af_index(af_array *out, af_array in, unsigned count, const af_seq *sequences)
{
    af_index_t room[RANK];
    return CALL(give_part(out, operand(in), count, generalised(room, count, sequences)));
}

af_err af_index_gen(af_array *out, af_array in, dim_t count, const af_index_t *indices)
{
    return CALL(give_part(out, operand(in), count, indices));
}

static tlf_array *look_up(const tlf_array *x, const tlf_array *indices, int axis)
{
    picked_view part = {(tlf_array *)x, .pick_count = 1};
    part.picks[axis] = indices;
    part.dims.axes[axis] = tlf_size(indices);
    return check_line(indices, "the array of indices") && all_well() ? read_part(&part) : NULL;
}

af_err af_lookup(af_array *out, af_array in, af_array indices, unsigned dim)
{
    return GIVE(out, look_up(operand(in), read_picks(indices), read_axis(dim)));
}

static tlf_array *nonzero_positions(const tlf_array *x)
{
    return check_countable(tlf_size(x), TLF_U32) ? along(tlf_cast(tlf_nonzero(vector_of(x)), TLF_U32), AXIS(0)) : NULL;
}

af_err af_where(af_array *out, af_array in)
{
    return GIVE(out, nonzero_positions(operand(in)));
}

/* A line of elements takes as many values in any line, or one for all; a part chosen by one index, in any dims. */
static tlf_array *fitted(const tlf_array *values, dim4 dims, bool is_flat)
{
    int64_t count = is_line(dims) ? dims.axes[0] * dims.axes[1] * dims.axes[2] * dims.axes[3] : -1;
    if (count == tlf_size(values) && (is_flat || is_line(shape_of(values))))
        return reshaped(values, dims);
    return (count >= 0 && tlf_size(values) == 1) || check_same_dims(dims, shape_of(values)) ? (tlf_array *)values
                                                                                            : NULL;
}

static bool write_part(const picked_view *part, const tlf_array *values)
{
    if (part->pick_count == 0)
        return tlf_assign(part->view, values) == TLF_OK;
    subscripts list = spell(part);
    return tlf_set(tlf_permute(part->view, RANK, list.order), RANK, list.entries,
                   tlf_permute(values, RANK, list.order)) == TLF_OK;
}

static bool selects_nothing(const picked_view *part)
{
    return !part->dims.axes[0] || !part->dims.axes[1] || !part->dims.axes[2] || !part->dims.axes[3];
}

/* No values fit no places, whatever the types and the other dims; an empty array has none, whatever the indices. */
static bool set(tlf_array *target, dim_t count, const af_index_t *indices, const tlf_array *values)
{
    if (tlf_size(values) == 0 && tlf_size(target) == 0)
        return all_well();
    picked_view part;
    if (!select_from(&part, count == 1 ? along(target, AXIS(0)) : target, count, indices))
        return false;
    return (tlf_size(values) == 0 && selects_nothing(&part)) ||
           write_part(&part, fitted(values, part.dims, count == 1));
}

/* b8 takes the bytes of b8, and the truth of any other type. */
static tlf_array *read_values(af_array lhs, af_array rhs)
{
    tlf_array *target = operand(lhs), *values = side_operand(rhs);
    return target && values && ((handle *)lhs)->is_b8 && !((handle *)rhs)->is_b8 ? tlf_cast(values, TLF_BOOL) : values;
}

static bool assign(af_array *out, af_array lhs, dim_t count, const af_index_t *indices, af_array rhs)
{
    tlf_array *values = read_values(lhs, rhs);
    if (!CHECK_PLACE(out) || !check_indices(count, indices))
        return false;
    bool in_place = *out == lhs;
    tlf_array *target = widened_for(in_place ? writable(lhs) : tlf_copy(operand(lhs)), tlf_dtype_of(values));
    if (!set(target, count, indices, values))
        return false;
    if (in_place)
        return rebind(lhs, target);
    if (give(out, target))
        inherit_lock(*out, lhs);
    return all_well();
}

af_err af_assign_seq(af_array *out, af_array lhs, unsigned count, const af_seq *sequences, af_array rhs)
{
    af_index_t room[RANK];
    return CALL(assign(out, lhs, count, generalised(room, count, sequences), rhs));
}

af_err af_assign_gen(af_array *out, af_array lhs, dim_t count, const af_index_t *indices, af_array rhs)
{
    return CALL(assign(out, lhs, count, indices, rhs));
}
