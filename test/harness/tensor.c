#include "harness/tensor.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/random.h"

typedef struct block {
    struct block *older;
    max_align_t data[];
} block;

static block *newest;

void *scratch(size_t bytes)
{
    block *fresh = calloc(1, sizeof *fresh + bytes);
    if (!fresh)
        abort();
    fresh->older = newest;
    newest = fresh;
    return fresh->data;
}

void scratch_clear(void)
{
    while (newest) {
        block *older = newest->older;
        free(newest);
        newest = older;
    }
}

const char *text(const char *format, ...)
{
    enum { ROOM = 1024 };
    char *result = scratch(ROOM);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result, ROOM, format, arguments);
    va_end(arguments);
    return result;
}

extent extent_of(const tlf_array *x)
{
    extent shape = {.rank = tlf_rank(x)};
    for (int axis = 0; axis < shape.rank; axis++)
        shape.dims[axis] = tlf_dims(x)[axis];
    return shape;
}

int64_t extent_size(extent shape)
{
    int64_t size = 1;
    for (int axis = 0; axis < shape.rank; axis++)
        size *= shape.dims[axis];
    return size;
}

const char *extent_text(extent shape)
{
    const char *list = "";
    for (int axis = 0; axis < shape.rank; axis++)
        list = text("%s%s%" PRId64, list, axis ? ", " : "", shape.dims[axis]);
    return text("(%s)", list);
}

extent extent_index(extent shape, int64_t position)
{
    extent index = {.rank = shape.rank};
    for (int axis = shape.rank - 1; axis >= 0; axis--) {
        index.dims[axis] = position % shape.dims[axis];
        position /= shape.dims[axis];
    }
    return index;
}

int64_t extent_address(const extent *shape, const int64_t *strides, int64_t position)
{
    int64_t address = 0;
    for (int axis = shape->rank - 1; axis >= 0; axis--) {
        address += position % shape->dims[axis] * strides[axis];
        position /= shape->dims[axis];
    }
    return address;
}

int64_t line_position(extent shape, int axis, int64_t line, int64_t along)
{
    int64_t inner = 1;
    for (int later = axis + 1; later < shape.rank; later++)
        inner *= shape.dims[later];
    return (line / inner * shape.dims[axis] + along) * inner + line % inner;
}

tensor tensor_zeros(tlf_dtype type, extent shape)
{
    int64_t size = extent_size(shape);
    return (tensor){.type = type, .shape = shape, .size = size, .values = scratch(size * sizeof(number))};
}

tensor tensor_random(tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = random_number(type);
    return x;
}

tensor tensor_counting(tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = number_cast(i, TLF_I64, type);
    return x;
}

tensor tensor_of(tlf_dtype type, extent shape, const number *values, size_t count)
{
    tensor x = tensor_zeros(type, shape);
    cr_assert_eq((size_t)x.size, count, "the test gives %zu values for %s", count, extent_text(shape));
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = is_inexact(type) ? number_round(values[i], type) : values[i];
    return x;
}

tensor tensor_within(tensor x, long double relative)
{
    x.slack = scratch(x.size * sizeof *x.slack);
    for (int64_t i = 0; i < x.size && relative > 0; i++)
        x.slack[i] = relative * cabsl(x.values[i]);
    return x;
}

tensor tensor_cast(tensor x, tlf_dtype type)
{
    if (type == x.type)
        return x;
    tensor result = tensor_zeros(type, x.shape);
    for (int64_t i = 0; i < x.size; i++)
        result.values[i] = number_cast(x.values[i], x.type, type);
    return result;
}

tensor tensor_broadcast(tensor x, extent shape)
{
    int64_t strides[TLF_MAX_RANK] = {0}, stride = 1;
    for (int back = 1; back <= x.shape.rank; back++) {
        int64_t length = x.shape.dims[x.shape.rank - back];
        strides[shape.rank - back] = length == 1 ? 0 : stride;
        stride *= length;
    }
    tensor result = tensor_zeros(x.type, shape);
    for (int64_t i = 0; i < result.size; i++)
        result.values[i] = x.values[extent_address(&shape, strides, i)];
    return result;
}

tensor tensor_row(tensor x, int64_t index)
{
    tensor row = {.type = x.type, .shape.rank = x.shape.rank - 1, .size = x.size / x.shape.dims[0]};
    memcpy(row.shape.dims, x.shape.dims + 1, row.shape.rank * sizeof *row.shape.dims);
    row.values = x.values + index * row.size;
    return row;
}
