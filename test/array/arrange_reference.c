#include "array/arrange_reference.h"

#include "elementwise/elementwise_reference.h"

/* Element i along the axis is x's element sources[i], or `constant` where that is negative. */
static tensor rearranged(tensor x, int axis, int64_t length, const int64_t *sources, number constant)
{
    extent shape = x.shape;
    shape.dims[axis] = length;
    tensor result = tensor_zeros(x.type, shape);
    for (int64_t i = 0; i < result.size; i++) {
        extent index = extent_index(shape, i);
        int64_t source = sources[index.dims[axis]], position = 0;
        for (int each = 0; each < shape.rank; each++)
            position = position * x.shape.dims[each] + (each == axis ? source : index.dims[each]);
        result.values[i] = source < 0 ? constant : x.values[position];
    }
    return result;
}

/* Steps back inside by one reflection or one period at a time. */
static int64_t source_of(int64_t i, int64_t length, tlf_border border)
{
    while (i < 0 || i >= length) {
        if (border == TLF_BORDER_CONSTANT)
            return -1;
        if (border == TLF_BORDER_EDGE || length == 1)
            return i < 0 ? 0 : length - 1;
        if (border == TLF_BORDER_WRAP)
            i += i < 0 ? length : -length;
        else if (border == TLF_BORDER_SYMMETRIC)
            i = i < 0 ? -1 - i : 2 * length - 1 - i;
        else
            i = i < 0 ? -i : 2 * length - 2 - i;
    }
    return i;
}

/* `length` elements along the axis from `first` on, wherever they lie. */
static tensor window(tensor x, int axis, int64_t first, int64_t length, tlf_border border, number constant)
{
    int64_t *sources = scratch(length * sizeof *sources);
    for (int64_t i = 0; i < length; i++)
        sources[i] = source_of(first + i, x.shape.dims[axis], border);
    return rearranged(x, axis, length, sources, constant);
}

tensor reference_concat(tensor a, tensor b, int axis)
{
    int64_t split = a.shape.dims[axis], length = split + b.shape.dims[axis];
    a = window(a, axis, 0, length, TLF_BORDER_CONSTANT, 0);
    b = window(b, axis, -split, length, TLF_BORDER_CONSTANT, 0);
    for (int64_t i = 0; i < a.size; i++)
        if (extent_index(a.shape, i).dims[axis] >= split)
            a.values[i] = b.values[i];
    return a;
}

tensor reference_tile(tensor x, const int64_t *repeats)
{
    for (int axis = 0; axis < x.shape.rank; axis++)
        x = window(x, axis, 0, x.shape.dims[axis] * repeats[axis], TLF_BORDER_WRAP, 0);
    return x;
}

tensor reference_pad(tensor x, const int64_t *before, const int64_t *after, tlf_border border, number constant)
{
    for (int axis = 0; axis < x.shape.rank; axis++)
        x = window(x, axis, -before[axis], before[axis] + x.shape.dims[axis] + after[axis], border, constant);
    return x;
}

tensor reference_repeat(tensor x, int axis, tensor times)
{
    int64_t length = 0;
    for (int64_t i = 0; i < times.size; i++)
        length += (int64_t)creall(times.values[i]);
    int64_t *sources = scratch(length * sizeof *sources), done = 0;
    for (int64_t i = 0; i < times.size; i++)
        for (int64_t copy = 0; copy < (int64_t)creall(times.values[i]); copy++)
            sources[done++] = i;
    return rearranged(x, axis, length, sources, 0);
}

tensor reference_roll(tensor x, int axis, int64_t shift)
{
    int64_t length = x.shape.dims[axis];
    return length ? window(x, axis, -(shift % length), length, TLF_BORDER_WRAP, 0) : x;
}

tensor reference_diff(tensor x, int axis, int order)
{
    for (; order > 0 && x.shape.dims[axis] > 0; order--) {
        int64_t length = x.shape.dims[axis] - 1;
        x = reference_formula(x.type == TLF_BOOL ? NOT_EQUAL : SUB, window(x, axis, 1, length, TLF_BORDER_EDGE, 0),
                              window(x, axis, 0, length, TLF_BORDER_EDGE, 0));
    }
    return x;
}
