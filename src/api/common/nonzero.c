#include "api/common/nonzero.h"

#include <tilefire/tilefire.h>

#include "backend/array.h"
#include "core/integers.h"
#include "engine/scope.h"

static tlf_array *new_vector(const tlf_array *like, tlf_dtype dtype, int64_t length)
{
    return scoped(array_new(like->context, dtype, &(shape){1, {length}}));
}

tlf_array *nonzero_bits(const tlf_array *x, tlf_array **counts)
{
    int64_t count = ceil_div(tlf_size(x), 32);
    tlf_array *words = x ? new_vector(x, TLF_U32, count) : NULL;
    expression truths;
    if (!words || (counts && !(*counts = new_vector(x, TLF_U8, count))) ||
        !array_input(x, TLF_BOOL, "nonzero", &truths))
        return NULL;
    bool packed = launch_pack_bits(x->context, array_buffer(words), counts ? array_buffer(*counts) : NULL, &truths);
    expression_release(&truths);
    return packed ? words : NULL;
}

/* The input is read once, into a bit for each element, so the scratch memory is under half a byte for each. */
tlf_array *nonzero_positions(const tlf_array *x)
{
    if (array_is_empty(x))
        return new_vector(x, TLF_I64, 0);
    tlf_array *counts = NULL, *words = nonzero_bits(x, &counts);
    tlf_array *ends = words ? tlf_scan(counts, TLF_SUM, 0, NULL) : NULL;
    int64_t count = tlf_size(words), total = 0;
    if (tlf_to_host(tlf_select(ends, 0, -1), &total, sizeof total) != TLF_OK || !ends)
        return NULL;
    tlf_array *positions = new_vector(x, TLF_I64, total);
    if (positions && total &&
        !launch_list_bits(x->context, array_buffer(positions), array_buffer(words), array_buffer(ends), count))
        return NULL;
    return positions;
}

tlf_array *coordinates_of(tlf_array *positions, const shape *dims, int axis)
{
    if (axis < dims->rank - 1)
        positions = tlf_floor_div(positions, tlf_int(positions, layout_dense(dims).strides[axis]));
    return axis > 0 ? tlf_remainder(positions, tlf_int(positions, dims->dims[axis])) : positions;
}
