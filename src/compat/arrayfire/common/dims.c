#include "common/dims.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

dim4 read_list(unsigned count, const dim_t *values, int64_t usual, const char *what)
{
    dim4 list = {{usual, usual, usual, usual}};
    if (!CHECK(count <= RANK, AF_ERR_ARG, "there are %u %s, and at most 4 are taken", count, what) ||
        !CHECK(values || count == 0, AF_ERR_ARG, "the %s are NULL", what))
        return list;
    for (int dim = 0; dim < (int)count; dim++)
        if (CHECK(values[dim] >= 0, AF_ERR_SIZE, "the %s include %lld, which is below 0", what, values[dim]))
            list.axes[AXIS(dim)] = values[dim];
    return list;
}

dim4 read_dims(unsigned count, const dim_t *dims)
{
    return count ? read_list(count, dims, 1, "dims") : NO_ELEMENTS;
}

int read_axis(dim_t dim)
{
    return check_range(dim, 0, RANK - 1, "dim") ? AXIS((int)dim) : 0;
}

dim4 shape_of(const tlf_array *x)
{
    dim4 dims = NO_ELEMENTS;
    if (x)
        memcpy(dims.axes, tlf_dims(x), sizeof dims.axes);
    return dims;
}

int64_t length_of(const tlf_array *x, int dim)
{
    return shape_of(x).axes[AXIS(dim)];
}

int dims_used(const tlf_array *x)
{
    int count = tlf_size(x) ? RANK : 0;
    while (count > 1 && length_of(x, count - 1) == 1)
        count--;
    return count;
}

bool takes_writes(const tlf_array *x)
{
    return tlf_view_count(x) == 1 && is_linear(x);
}

bool is_linear(const tlf_array *x)
{
    int64_t stride = 1;
    for (int axis = RANK - 1; axis >= 0 && tlf_size(x) > 0; stride *= tlf_dims(x)[axis--])
        if (tlf_dims(x)[axis] != 1 && tlf_strides(x)[axis] != stride)
            return false;
    return true;
}

bool same_dims(dim4 first, dim4 second)
{
    return memcmp(&first, &second, sizeof first) == 0;
}

bool is_line(dim4 dims)
{
    int long_axes = 0;
    for (int axis = 0; axis < RANK; axis++)
        long_axes += dims.axes[axis] != 1;
    return long_axes <= 1;
}

bool is_one_matrix(const tlf_array *x)
{
    return length_of(x, 2) == 1 && length_of(x, 3) == 1;
}

bool check_line(const tlf_array *x, const char *what)
{
    return CHECK(is_line(shape_of(x)) || tlf_size(x) == 0, AF_ERR_SIZE, "%s has dims %s, and must be a vector", what,
                 DIMS_TEXT(shape_of(x)));
}

bool check_same_dims(dim4 first, dim4 second)
{
    return CHECK(same_dims(first, second), AF_ERR_SIZE, "dims %s and %s differ", DIMS_TEXT(first), DIMS_TEXT(second));
}

bool check_broadcast(const tlf_array *first, const tlf_array *second)
{
    dim4 a = shape_of(first), b = shape_of(second);
    bool match = true;
    for (int axis = 0; axis < RANK; axis++)
        match &= a.axes[axis] == b.axes[axis] || a.axes[axis] == 1 || b.axes[axis] == 1;
    return CHECK(match, AF_ERR_SIZE, "dims %s and %s do not broadcast", DIMS_TEXT(a), DIMS_TEXT(b));
}

dims_text format_dims(dim4 dims)
{
    dims_text out;
    snprintf(out.text, sizeof out.text, "[%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "]", dims.axes[3], dims.axes[2],
             dims.axes[1], dims.axes[0]);
    return out;
}

tlf_array *reshaped(const tlf_array *x, dim4 dims)
{
    return tlf_reshape(x, RANK, dims.axes);
}

tlf_array *vector_of(const tlf_array *x)
{
    return tlf_reshape(x, 1, (int64_t[]){tlf_size(x)});
}

tlf_array *along(const tlf_array *x, int axis)
{
    dim4 dims = ONE_ELEMENT;
    dims.axes[axis] = tlf_size(x);
    return reshaped(x, dims);
}

tlf_array *spread(const tlf_array *x, dim4 dims)
{
    return tlf_cast(tlf_broadcast_to(x, RANK, dims.axes), tlf_dtype_of(x));
}

tlf_array *tiled(const tlf_array *x, dim4 repeats)
{
    dim4 dims = shape_of(x);
    for (int axis = 0; axis < RANK; axis++) {
        if (dims.axes[axis] != 1 && repeats.axes[axis] != 1)
            return tlf_tile(x, RANK, repeats.axes);
        dims.axes[axis] *= repeats.axes[axis];
    }
    return spread(x, dims);
}

tlf_array *mirrored(const tlf_array *indices, int64_t length)
{
    tlf_array *given = tlf_cast(indices, TLF_I64), *count = tlf_int(given, length), *last = tlf_int(given, length - 1);
    tlf_array *reflection = tlf_sub(last, tlf_remainder(given, count));
    return tlf_where(tlf_less(tlf_cast(indices, TLF_U64), count), given, reflection);
}
