#include "sort/order_reference.h"

#include <stdlib.h>

#include "harness/random.h"

static number without_nan(number x)
{
    return complex_of(isnan(creall(x)) ? 0 : creall(x), isnan(cimagl(x)) ? 0 : cimagl(x));
}

static int nan_class(number x)
{
    return 2 * (isnan(creall(x)) != 0) + (isnan(cimagl(x)) != 0);
}

bool goes_before(number a, number b, bool descending)
{
    if (nan_class(a) != nan_class(b))
        return nan_class(a) < nan_class(b);
    return descending ? is_less(without_nan(b), without_nan(a)) : is_less(without_nan(a), without_nan(b));
}

typedef struct entry {
    number value;
    int64_t position;
    bool descending;
} entry;

static int compare(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    int order = goes_before(b->value, a->value, a->descending) - goes_before(a->value, b->value, a->descending);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

tensor reference_argsort(tensor x, int axis, bool descending, int64_t count)
{
    extent shape = x.shape;
    shape.dims[axis] = count;
    tensor positions = tensor_zeros(TLF_I64, shape);
    int64_t length = x.shape.dims[axis];
    entry *entries = scratch(length * sizeof *entries);
    for (int64_t line = 0; line * count < positions.size; line++) {
        for (int64_t i = 0; i < length; i++)
            entries[i] = (entry){x.values[line_position(x.shape, axis, line, i)], i, descending};
        qsort(entries, length, sizeof *entries, compare);
        for (int64_t i = 0; i < count; i++)
            positions.values[line_position(shape, axis, line, i)] = entries[i].position;
    }
    return positions;
}

tensor reference_reorder(tensor x, int axis, tensor positions)
{
    tensor result = tensor_zeros(x.type, positions.shape);
    int64_t count = positions.shape.dims[axis];
    for (int64_t line = 0; line * count < result.size; line++) {
        for (int64_t i = 0; i < count; i++) {
            int64_t to = line_position(result.shape, axis, line, i);
            result.values[to] = x.values[line_position(x.shape, axis, line, (int64_t)creall(positions.values[to]))];
        }
    }
    return result;
}

tensor sample_to_order(tlf_dtype type, extent shape)
{
    const number extremes[] = {lowest_of(type), highest_of(type), 0, complex_of(-0.0, 0), NAN, -NAN};
    tensor x = tensor_random(type, shape);
    for (int64_t i = 0; i < x.size; i++) {
        if (random_one_in(4))
            x.values[i] = x.values[random_below(x.size)];
        else if (random_one_in(2) && is_inexact(type))
            x.values[i] = number_round(x.values[i] * exp2l(random_below(24) - 12), type);
        else if (random_one_in(x.size / 40 + 5))
            x.values[i] = extremes[random_below(is_inexact(type) ? 6 : 3)];
        if (is_complex(type) && random_one_in(4))
            x.values[i] =
                complex_of(creall(x.values[random_below(x.size)]), random_one_in(9) ? NAN : cimagl(x.values[i]));
    }
    return x;
}
