#include "core/shape.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <tilefire/view.h>

#include "core/error.h"
#include "core/integers.h"

shape_text shape_format(const shape *dims)
{
    shape_text out = {"("};
    size_t used = 1;
    for (int axis = 0; axis < dims->rank; axis++)
        used +=
            (size_t)snprintf(out.text + used, sizeof out.text - used, "%s%" PRId64, axis ? ", " : "", dims->dims[axis]);
    out.text[used] = ')';
    return out;
}

bool shape_read(shape *out, int rank, const int64_t *dims)
{
    if (rank < 0 || rank > TLF_MAX_RANK)
        return FAIL(TLF_ERROR_VALUE, "rank %d is outside 0 to %d", rank, TLF_MAX_RANK);
    if (rank > 0 && !dims)
        return FAIL(TLF_ERROR_VALUE, "dims is NULL at rank %d", rank);
    *out = (shape){.rank = rank};
    for (int axis = 0; axis < rank; axis++)
        out->dims[axis] = dims[axis];
    return true;
}

bool shape_check(const shape *dims)
{
    int64_t size = 1;
    for (int axis = 0; axis < dims->rank; axis++) {
        if (dims->dims[axis] < 0)
            return FAIL(TLF_ERROR_VALUE, "dim %" PRId64 " of shape %s is below 0", dims->dims[axis], SHAPE_TEXT(dims));
        if (__builtin_mul_overflow(size, max64(dims->dims[axis], 1), &size))
            return FAIL(TLF_ERROR_VALUE, "shape %s has more than 2^63 - 1 elements", SHAPE_TEXT(dims));
    }
    return true;
}

int64_t shape_size(const shape *dims)
{
    int64_t size = 1;
    for (int axis = 0; axis < dims->rank; axis++)
        size *= dims->dims[axis];
    return size;
}

bool shape_equal(const shape *a, const shape *b)
{
    return a->rank == b->rank && memcmp(a->dims, b->dims, (size_t)a->rank * sizeof *a->dims) == 0;
}

bool shape_axis(const shape *dims, int *axis)
{
    if (*axis < -dims->rank || *axis >= dims->rank)
        return FAIL(ERROR_AXIS, "axis %d is out of range for rank %d", *axis, dims->rank);
    *axis += *axis < 0 ? dims->rank : 0;
    return true;
}

bool shape_broadcast(shape *joint, const shape *other)
{
    shape wide = {.rank = (int)max64(joint->rank, other->rank)};
    for (int back = 1; back <= wide.rank; back++) {
        int64_t a = back <= joint->rank ? joint->dims[joint->rank - back] : 1;
        int64_t b = back <= other->rank ? other->dims[other->rank - back] : 1;
        if (a != b && a != 1 && b != 1)
            return FAIL(TLF_ERROR_VALUE, "shapes %s and %s do not broadcast", SHAPE_TEXT(joint), SHAPE_TEXT(other));
        wide.dims[wide.rank - back] = a == 1 ? b : a;
    }
    *joint = wide;
    return shape_check(joint);
}

bool shape_check_rank(const shape *dims, int least, const char *needer)
{
    return dims->rank >= least || FAIL(TLF_ERROR_VALUE, "shape %s has rank %d, and %s need at least %d",
                                       SHAPE_TEXT(dims), dims->rank, needer, least);
}

bool shape_check_broadcast(const shape *from, const shape *to)
{
    bool fits = from->rank <= to->rank;
    for (int back = 1; back <= from->rank && fits; back++)
        fits = from->dims[from->rank - back] == 1 || from->dims[from->rank - back] == to->dims[to->rank - back];
    return fits || FAIL(TLF_ERROR_VALUE, "shape %s does not broadcast to %s", SHAPE_TEXT(from), SHAPE_TEXT(to));
}

void axes_permute(int64_t *values, int rank, const int *order)
{
    int64_t before[TLF_MAX_RANK];
    memcpy(before, values, (size_t)rank * sizeof *values);
    for (int axis = 0; axis < rank; axis++)
        values[axis] = before[order[axis]];
}

void axes_swap(shape *dims, layout *placed, int first, int second)
{
    int64_t dim = dims->dims[first], stride = placed->strides[first];
    dims->dims[first] = dims->dims[second];
    dims->dims[second] = dim;
    placed->strides[first] = placed->strides[second];
    placed->strides[second] = stride;
}

bool axes_insert(shape *dims, layout *placed, int axis, int64_t dim, int64_t stride)
{
    if (dims->rank == TLF_MAX_RANK)
        return FAIL(TLF_ERROR_VALUE, "the result would have %d axes or more, and the most is %d", TLF_MAX_RANK + 1,
                    TLF_MAX_RANK);
    for (int moved = dims->rank++; moved > axis; moved--) {
        dims->dims[moved] = dims->dims[moved - 1];
        placed->strides[moved] = placed->strides[moved - 1];
    }
    dims->dims[axis] = dim;
    placed->strides[axis] = stride;
    return true;
}

void axes_remove(shape *dims, layout *placed, int axis)
{
    for (dims->rank--; axis < dims->rank; axis++) {
        dims->dims[axis] = dims->dims[axis + 1];
        placed->strides[axis] = placed->strides[axis + 1];
    }
}

static int64_t clip_bound(int64_t bound, int64_t edge, int64_t length, int64_t step)
{
    if (bound == TLF_EDGE)
        return edge;
    return step > 0 ? clamp64(bound < 0 ? bound + length : bound, 0, length)
                    : clamp64(bound < 0 ? bound + length : bound, -1, length - 1);
}

bool axes_slice(shape *dims, layout *placed, int axis, int64_t start, int64_t stop, int64_t step)
{
    if (step == 0)
        return FAIL(TLF_ERROR_VALUE, "step 0 goes nowhere; it must be above or below 0");
    int64_t length = dims->dims[axis];
    step = max64(step, -INT64_MAX);
    start = clip_bound(start, step > 0 ? 0 : length - 1, length, step);
    stop = clip_bound(stop, step > 0 ? length : -1, length, step);

    dims->dims[axis] = ceil_div(max64(step > 0 ? stop - start : start - stop, 0), abs64(step));
    placed->offset += dims->dims[axis] > 0 ? start * placed->strides[axis] : 0;
    placed->strides[axis] *= dims->dims[axis] > 1 ? step : 1;
    return true;
}

bool axes_select(shape *dims, layout *placed, int axis, int64_t index)
{
    int64_t length = dims->dims[axis];
    if (index < -length || index >= length)
        return FAIL(TLF_ERROR_INDEX, "index %" PRId64 " is out of range for axis %d, of length %" PRId64, index, axis,
                    length);
    placed->offset += (index < 0 ? index + length : index) * placed->strides[axis];
    dims->dims[axis] = 1;
    return true;
}

void axes_merge(shape *dims, layout *const *layouts, int count)
{
    int rank = 0;
    for (int axis = 0; axis < dims->rank; axis++) {
        int64_t dim = dims->dims[axis];
        if (dim == 1)
            continue;
        bool merges = rank > 0;
        for (int i = 0; i < count && merges; i++)
            merges = layouts[i]->strides[rank - 1] == layouts[i]->strides[axis] * dim;
        if (merges)
            dims->dims[rank - 1] *= dim;
        else
            dims->dims[rank++] = dim;
        for (int i = 0; i < count; i++)
            layouts[i]->strides[rank - 1] = layouts[i]->strides[axis];
    }
    if (rank == 0) {
        dims->dims[rank++] = 1;
        for (int i = 0; i < count; i++)
            layouts[i]->strides[0] = 1;
    }
    dims->rank = rank;
}

layout layout_dense(const shape *dims)
{
    layout dense = {0};
    int64_t stride = 1;
    for (int axis = dims->rank - 1; axis >= 0; axis--) {
        dense.strides[axis] = stride;
        stride *= max64(dims->dims[axis], 1);
    }
    return dense;
}

int64_t layout_distinct(const layout *placed, const shape *dims)
{
    int64_t count = 1;
    for (int axis = 0; axis < dims->rank; axis++)
        count *= placed->strides[axis] ? dims->dims[axis] : 1;
    return count;
}

bool layout_repeats(const layout *placed, const shape *dims)
{
    for (int axis = 0; axis < dims->rank; axis++)
        if (dims->dims[axis] > 1 && placed->strides[axis] == 0)
            return true;
    return false;
}

bool layout_may_overlap(const layout *placed, const shape *dims)
{
    for (int axis = 0; axis < dims->rank; axis++) {
        if (dims->dims[axis] < 2)
            continue;
        int64_t stride = abs64(placed->strides[axis]), reach = 0;
        for (int other = 0; other < dims->rank; other++)
            if (other != axis && dims->dims[other] > 1 && abs64(placed->strides[other]) <= stride)
                reach += (dims->dims[other] - 1) * abs64(placed->strides[other]);
        if (stride <= reach)
            return true;
    }
    return false;
}

bool layout_is_dense(const layout *placed, const shape *dims)
{
    int64_t stride = 1;
    for (int axis = dims->rank - 1; axis >= 0; axis--) {
        if (dims->dims[axis] != 1 && placed->strides[axis] != stride)
            return shape_size(dims) == 0;
        stride *= dims->dims[axis];
    }
    return true;
}

bool layout_covers(const layout *placed, const shape *dims, int64_t size)
{
    shape distinct = *dims;
    for (int axis = 0; axis < dims->rank; axis++)
        distinct.dims[axis] = placed->strides[axis] ? dims->dims[axis] : 1;
    int order[TLF_MAX_RANK];
    axes_memory_order(&distinct, placed, 1, order);
    layout gapless = layout_ordered(&distinct, order);
    return shape_size(&distinct) == size && layout_equal(placed, &gapless, &distinct);
}

void layout_flip(layout *placed, const shape *dims, int axis)
{
    placed->offset += max64(dims->dims[axis] - 1, 0) * placed->strides[axis];
    placed->strides[axis] = -placed->strides[axis];
}

interval layout_bounds(const layout *placed, const shape *dims)
{
    interval bounds = {placed->offset, placed->offset};
    for (int axis = 0; axis < dims->rank; axis++)
        *(placed->strides[axis] < 0 ? &bounds.first : &bounds.last) += (dims->dims[axis] - 1) * placed->strides[axis];
    return bounds;
}

bool layout_equal(const layout *a, const layout *b, const shape *dims)
{
    bool same = a->offset == b->offset;
    for (int axis = 0; axis < dims->rank && same; axis++)
        same = dims->dims[axis] == 1 || a->strides[axis] == b->strides[axis];
    return same;
}

layout layout_broadcast(const layout *placed, const shape *from, const shape *to)
{
    layout wide = {.offset = placed->offset};
    int added = to->rank - from->rank;
    for (int axis = 0; axis < from->rank; axis++)
        wide.strides[added + axis] = from->dims[axis] == to->dims[added + axis] ? placed->strides[axis] : 0;
    return wide;
}

bool layout_reshape(layout *placed, const shape *from, const shape *to)
{
    layout reshaped = layout_dense(to), merged = *placed;
    shape runs = *from;
    reshaped.offset = placed->offset;
    if (shape_size(from) > 1) {
        /* Each new axis must split off one run: axes that could be merged already have been. */
        axes_merge(&runs, (layout *[]){&merged}, 1);
        int run = runs.rank - 1;
        for (int axis = to->rank - 1; axis >= 0; axis--) {
            if (runs.dims[run] == 1 && run > 0)
                run--;
            if (runs.dims[run] % to->dims[axis] != 0)
                return false;
            reshaped.strides[axis] = merged.strides[run];
            merged.strides[run] *= to->dims[axis];
            runs.dims[run] /= to->dims[axis];
        }
    }
    *placed = reshaped;
    return true;
}

/* Above 0 if the layouts agree that `later` strides further than `earlier`, and 0 if none can tell. */
static int compare_strides(const shape *dims, const layout *layouts, int count, int earlier, int later)
{
    int verdict = 0;
    for (int i = 0; i < count && verdict >= 0 && dims->dims[earlier] > 1 && dims->dims[later] > 1; i++) {
        int64_t along_earlier = abs64(layouts[i].strides[earlier]), along_later = abs64(layouts[i].strides[later]);
        if (along_earlier && along_later)
            verdict = along_later > along_earlier ? 1 : -1;
    }
    return verdict;
}

/* An insertion sort from the last axis, which looks past the axes that it cannot compare with. */
void axes_memory_order(const shape *dims, const layout *layouts, int count, int *order)
{
    for (int axis = dims->rank - 1; axis >= 0; axis--) {
        int place = axis;
        for (int next = axis + 1, verdict = 0; next < dims->rank && verdict >= 0; next++)
            if ((verdict = compare_strides(dims, layouts, count, axis, order[next])) > 0)
                place = next;
        for (int moved = axis; moved < place; moved++)
            order[moved] = order[moved + 1];
        order[place] = axis;
    }
}

layout layout_ordered(const shape *dims, const int *order)
{
    layout dense = {0};
    int64_t stride = 1;
    for (int place = dims->rank - 1; place >= 0; place--) {
        dense.strides[order[place]] = stride;
        stride *= max64(dims->dims[order[place]], 1);
    }
    return dense;
}

int layout_fastest_axis(const layout *placed, const shape *dims)
{
    int fastest = dims->rank - 1;
    int64_t shortest = INT64_MAX;
    for (int axis = dims->rank - 1; axis >= 0; axis--) {
        int64_t step = abs64(placed->strides[axis]);
        if (dims->dims[axis] > 1 && step != 0 && step < shortest) {
            shortest = step;
            fastest = axis;
        }
    }
    return fastest;
}
