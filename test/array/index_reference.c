#include "array/index_reference.h"

#include <string.h>

/* The axes that ranges and new axes give, and what the arrays and single indices add to each position. */
typedef struct selection {
    extent ranges;
    int64_t start, steps[TLF_MAX_RANK];
    tensor picks;
} selection;

static int64_t stride_of(extent shape, int axis)
{
    int64_t stride = 1;
    while (++axis < shape.rank)
        stride *= shape.dims[axis];
    return stride;
}

static int64_t from_start(number index, int64_t length)
{
    return (int64_t)creall(index) + (creall(index) < 0 ? length : 0);
}

static int64_t range_bound(int64_t bound, int64_t length, int64_t step, bool is_start)
{
    int64_t low = step < 0 ? -1 : 0, high = low + length;
    if (bound == TLF_EDGE)
        return is_start == (step > 0) ? low : high;
    bound = from_start(bound, length);
    return bound < low ? low : bound > high ? high : bound;
}

static void add_range(selection *s, tlf_subscript range, int64_t length, int64_t stride)
{
    int64_t start = range_bound(range.start, length, range.step, true), count = 0;
    int64_t stop = range_bound(range.stop, length, range.step, false);
    for (int64_t i = start; range.step > 0 ? i < stop : i > stop; i += range.step)
        count++;
    s->start += start * stride;
    s->steps[s->ranges.rank] = range.step * stride;
    s->ranges.dims[s->ranges.rank++] = count;
}

static extent broadcast_extent(extent a, extent b)
{
    extent longer = a.rank > b.rank ? a : b, shorter = a.rank > b.rank ? b : a;
    for (int back = 1; back <= shorter.rank; back++)
        if (longer.dims[longer.rank - back] == 1)
            longer.dims[longer.rank - back] = shorter.dims[shorter.rank - back];
    return longer;
}

static void add_indices(tensor *picks, tensor indices, int64_t length, int64_t stride)
{
    *picks = tensor_broadcast(*picks, broadcast_extent(picks->shape, indices.shape));
    indices = tensor_broadcast(indices, picks->shape);
    for (int64_t i = 0; i < picks->size; i++)
        picks->values[i] += from_start(indices.values[i], length) * stride;
}

/* The row-major positions of the elements that are not zero. */
static tensor flat_nonzero(tensor x)
{
    tensor found = tensor_zeros(TLF_I64, DIMS(x.size));
    found.size = 0;
    for (int64_t i = 0; i < x.size; i++)
        if (x.values[i] != 0)
            found.values[found.size++] = i;
    found.shape = DIMS(found.size);
    return found;
}

static int axes_named(int count, const tlf_subscript *subscripts, const tensor *arrays)
{
    int named = 0;
    for (int i = 0; i < count; i++) {
        const tensor *array = subscripts[i].kind == TLF_SUBSCRIPT_ARRAY ? arrays++ : NULL;
        named += array && array->type == TLF_BOOL ? array->shape.rank : subscripts[i].kind <= TLF_SUBSCRIPT_ARRAY;
    }
    return named;
}

/* The picks' axes go in before axis `place` of the ranges. */
static tensor positions_of(const selection *s, int place)
{
    extent shape = {.rank = s->ranges.rank + s->picks.shape.rank};
    int64_t steps[TLF_MAX_RANK] = {0}, pick_strides[TLF_MAX_RANK] = {0};
    for (int axis = 0, range = 0; axis < shape.rank; axis++) {
        if (axis >= place && axis < place + s->picks.shape.rank) {
            shape.dims[axis] = s->picks.shape.dims[axis - place];
            pick_strides[axis] = stride_of(s->picks.shape, axis - place);
        } else {
            shape.dims[axis] = s->ranges.dims[range];
            steps[axis] = s->steps[range++];
        }
    }
    tensor positions = tensor_zeros(TLF_I64, shape);
    for (int64_t i = 0; i < positions.size; i++)
        positions.values[i] =
            s->start + extent_address(&shape, steps, i) + s->picks.values[extent_address(&shape, pick_strides, i)];
    return positions;
}

tensor positions_picked(extent shape, int count, const tlf_subscript *subscripts, const tensor *arrays)
{
    selection s = {.picks = tensor_zeros(TLF_I64, RANK_0)};
    int unnamed = shape.rank - axes_named(count, subscripts, arrays), axis = 0, place = -1, last_pick = -1;
    for (int i = 0; i <= count; i++) {
        tlf_subscript entry = i < count ? subscripts[i] : (tlf_subscript)TLF_ELLIPSIS;
        if (entry.kind == TLF_SUBSCRIPT_ELLIPSIS) {
            for (; unnamed > 0; unnamed--, axis++)
                add_range(&s, (tlf_subscript)TLF_WHOLE, shape.dims[axis], stride_of(shape, axis));
        } else if (entry.kind == TLF_SUBSCRIPT_NEW_AXIS) {
            add_range(&s, (tlf_subscript)TLF_WHOLE, 1, 0);
        } else if (entry.kind == TLF_SUBSCRIPT_RANGE) {
            add_range(&s, entry, shape.dims[axis], stride_of(shape, axis));
            axis++;
        } else {
            /* The picks stay where they are if nothing stands between them, and otherwise come first. */
            place = last_pick < 0 ? s.ranges.rank : last_pick == i - 1 ? place : 0;
            last_pick = i;
            tensor array = entry.kind == TLF_SUBSCRIPT_AT ? TENSOR(TLF_I64, RANK_0, entry.start) : *arrays++;
            axis += array.type == TLF_BOOL ? array.shape.rank : 1;
            if (array.type == TLF_BOOL)
                add_indices(&s.picks, flat_nonzero(array), 0, stride_of(shape, axis - 1));
            else
                add_indices(&s.picks, array, shape.dims[axis - 1], stride_of(shape, axis - 1));
        }
    }
    return positions_of(&s, place);
}

tensor positions_along_axis(extent shape, int axis, tensor indices)
{
    tensor positions = tensor_zeros(TLF_I64, RANK_0);
    for (int i = 0; i < shape.rank; i++) {
        extent line = shape;
        for (int other = 0; other < shape.rank; other++)
            line.dims[other] = other == i ? shape.dims[i] : 1;
        add_indices(&positions, i == axis ? indices : tensor_counting(TLF_I64, line), shape.dims[i],
                    stride_of(shape, i));
    }
    return positions;
}

tensor reference_get(tensor x, tensor positions)
{
    tensor result = tensor_zeros(x.type, positions.shape);
    for (int64_t i = 0; i < result.size; i++)
        result.values[i] = x.values[(int64_t)creall(positions.values[i])];
    return result;
}

tensor reference_set(tensor x, tensor positions, tensor values)
{
    tensor result = tensor_zeros(x.type, x.shape);
    memcpy(result.values, x.values, x.size * sizeof *x.values);
    values = tensor_broadcast(tensor_cast(values, x.type), positions.shape);
    for (int64_t i = 0; i < positions.size; i++)
        result.values[(int64_t)creall(positions.values[i])] = values.values[i];
    return result;
}

tensor reference_nonzero(tensor x)
{
    tensor found = flat_nonzero(x), result = tensor_zeros(TLF_I64, DIMS(x.shape.rank, found.size));
    for (int64_t i = 0; i < found.size; i++) {
        extent index = extent_index(x.shape, (int64_t)creall(found.values[i]));
        for (int axis = 0; axis < index.rank; axis++)
            result.values[axis * found.size + i] = index.dims[axis];
    }
    return result;
}
