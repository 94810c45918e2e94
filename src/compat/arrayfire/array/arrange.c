/* The same elements in other places. */
#include <stdlib.h>

#include "common/types.h"

static tlf_array *with_dims(const tlf_array *x, dim4 dims)
{
    int64_t count = 1;
    bool overflows = false;
    for (int axis = 0; axis < RANK; axis++)
        overflows |= __builtin_mul_overflow(count, dims.axes[axis], &count);
    return CHECK(!overflows && count == tlf_size(x), AF_ERR_SIZE, "the elements of dims %s do not make dims %s",
                 DIMS_TEXT(shape_of(x)), DIMS_TEXT(dims))
               ? reshaped(x, dims)
               : NULL;
}

af_err af_moddims(af_array *out, af_array in, unsigned ndims, const dim_t *dims)
{
    return GIVE(out, ndims ? with_dims(operand(in), read_dims(ndims, dims)) : operand(in));
}

af_err af_flat(af_array *out, af_array in)
{
    return GIVE(out, along(operand(in), AXIS(0)));
}

af_err af_flip(af_array *out, af_array in, unsigned dim)
{
    return GIVE(out, lazy_copy(tlf_flip(operand(in), read_axis(dim))));
}

/* Moving the first dim turns the elements once, here, and not in each operation that reads them. */
static tlf_array *reorder(const tlf_array *x, const int axes[RANK])
{
    tlf_array *view = all_well() ? tlf_permute(x, RANK, axes) : NULL;
    return axes[AXIS(0)] == AXIS(0) || is_linear(view) ? lazy_copy(view) : tlf_copy(view);
}

af_err af_reorder(af_array *out, af_array in, unsigned x, unsigned y, unsigned z, unsigned w)
{
    return GIVE(out, reorder(operand(in), (int[]){read_axis(w), read_axis(z), read_axis(y), read_axis(x)}));
}

af_err af_tile(af_array *out, af_array in, unsigned x, unsigned y, unsigned z, unsigned w)
{
    return GIVE(out, tiled(operand(in), SHAPE(x, y, z, w)));
}

/* Each shifted axis splits the block in two, so every element moves once. */
static bool move_blocks(tlf_array *to, const tlf_array *from, const dim4 *shifts, int axis)
{
    if (axis == RANK)
        return tlf_assign(to, from) == TLF_OK;
    int64_t length = shape_of(from).axes[axis], cut = length ? shifts->axes[axis] % length : 0;
    if (cut == 0)
        return move_blocks(to, from, shifts, axis + 1);
    return move_blocks(tlf_slice(to, axis, cut, TLF_EDGE, 1), tlf_slice(from, axis, 0, -cut, 1), shifts, axis + 1) &&
           move_blocks(tlf_slice(to, axis, 0, cut, 1), tlf_slice(from, axis, -cut, TLF_EDGE, 1), shifts, axis + 1);
}

static tlf_array *shift(const tlf_array *x, dim4 shifts)
{
    tlf_array *moved = tlf_empty(call_context(), tlf_dtype_of(x), RANK, shape_of(x).axes);
    return move_blocks(moved, x, &shifts, 0) ? moved : NULL;
}

af_err af_shift(af_array *out, af_array in, int x, int y, int z, int w)
{
    return GIVE(out, shift(operand(in), SHAPE(x, y, z, w)));
}

/* Empty arrays are left out, whatever their dims and types. */
static tlf_array *join(int axis, unsigned count, const af_array *arrays)
{
    if (!check_range(count, 1, INT32_MAX, "count") || !CHECK_GIVEN(arrays, "the list"))
        return NULL;
    tlf_array **parts = allocate(count * sizeof *parts);
    int used = 0;
    for (unsigned i = 0; parts && i < count && all_well(); i++) {
        parts[used] = operand(arrays[i]);
        dim4 dims = shape_of(parts[used]);
        dims.axes[axis] = shape_of(parts[0]).axes[axis];
        used += tlf_size(parts[used]) > 0 && check_same_type(parts[0], parts[used]) &&
                CHECK(same_dims(dims, shape_of(parts[0])), AF_ERR_SIZE, "dims %s and %s do not join along dim %d",
                      DIMS_TEXT(shape_of(parts[0])), DIMS_TEXT(shape_of(parts[used])), AXIS(axis));
    }
    tlf_array *joined = !parts || !all_well() ? NULL : used > 1 ? tlf_concat(used, parts, axis) : parts[0];
    free(parts);
    return joined;
}

af_err af_join(af_array *out, int dim, af_array first, af_array second)
{
    return GIVE(out, join(read_axis(dim), 2, (af_array[]){first, second}));
}

af_err af_join_many(af_array *out, int dim, unsigned count, const af_array *arrays)
{
    return GIVE(out, join(read_axis(dim), count, arrays));
}

static tlf_array *pad(const tlf_array *x, dim4 before, dim4 after, af_border_type border)
{
    static const tlf_border BORDERS[] = {[AF_PAD_ZERO] = TLF_BORDER_CONSTANT,
                                         [AF_PAD_SYM] = TLF_BORDER_SYMMETRIC,
                                         [AF_PAD_CLAMP_TO_EDGE] = TLF_BORDER_EDGE,
                                         [AF_PAD_PERIODIC] = TLF_BORDER_WRAP};
    return check_range(border, AF_PAD_ZERO, AF_PAD_PERIODIC, "border") && all_well()
               ? tlf_pad(x, RANK, before.axes, after.axes, BORDERS[border])
               : NULL;
}

af_err af_pad(af_array *out, af_array in, unsigned nbefore, const dim_t *before, unsigned nafter, const dim_t *after,
              af_border_type border)
{
    return GIVE(
        out, pad(operand(in), read_list(nbefore, before, 0, "widths"), read_list(nafter, after, 0, "widths"), border));
}
