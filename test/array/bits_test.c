/* Truths packed into bytes, and back. */
#include "harness/sweep.h"

/* Where element `i` of the unpacked shape is in the packed one, and which bit it is there. */
static int64_t byte_of(extent unpacked, extent packed, int axis, int64_t i, bool lowest_first, int *bit)
{
    extent index = extent_index(unpacked, i);
    *bit = (int)(lowest_first ? index.dims[axis] % 8 : 7 - index.dims[axis] % 8);
    index.dims[axis] /= 8;
    int64_t place = 0;
    for (int each = 0; each < packed.rank; each++)
        place = place * packed.dims[each] + index.dims[each];
    return place;
}

static tensor reference_pack(tensor x, int axis, bool lowest_first)
{
    extent packed = x.shape;
    packed.dims[axis] = (packed.dims[axis] + 7) / 8;
    tensor bytes = tensor_zeros(TLF_U8, packed);
    for (int64_t i = 0; i < x.size; i++) {
        int bit;
        int64_t place = byte_of(x.shape, packed, axis, i, lowest_first, &bit);
        bytes.values[place] += (x.values[i] != 0) << bit;
    }
    return bytes;
}

static tensor reference_unpack(tensor bytes, int axis, bool lowest_first)
{
    extent unpacked = bytes.shape;
    unpacked.dims[axis] *= 8;
    tensor bits = tensor_zeros(TLF_U8, unpacked);
    for (int64_t i = 0; i < bits.size; i++) {
        int bit;
        int64_t place = byte_of(unpacked, bytes.shape, axis, i, lowest_first, &bit);
        bits.values[i] = (int)bytes.values[place] >> bit & 1;
    }
    return bits;
}

static void check_both_ways(tlf_dtype type, extent shape, int axis)
{
    tensor x = tensor_random(TLF_BOOL, shape);
    x.type = type;
    for (int lowest_first = 0; lowest_first < 2; lowest_first++) {
        name_case("%s along %d, lowest first %d", extent_text(shape), axis, lowest_first);
        const tlf_bits_opts *options = TLF_OPTS(tlf_bits_opts, .lowest_first = lowest_first);
        tensor bytes = reference_pack(x, axis, lowest_first);
        poison_pool(bytes);
        EXPECT_TENSOR(tlf_pack_bits(to_device(x), axis, options), bytes);
        EXPECT_TENSOR(tlf_unpack_bits(to_device(bytes), axis, options), reference_unpack(bytes, axis, lowest_first));
    }
}

DEVICE_TEST(bits, lines_of_any_length)
{
    static const extent shapes[] = {EXTENT(1), EXTENT(77), EXTENT(5, 16), EXTENT(3, 13), EXTENT(0, 9), EXTENT(2, 0)};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        check_both_ways(TLF_BOOL, shapes[i], shapes[i].rank - 1);
}

FULL_TEST(bits, every_axis_of_large_arrays)
{
    static const extent shapes[] = {EXTENT(300007), EXTENT(520, 301), EXTENT(9, 64, 35)};
    for (int i = 0; i < COUNT_OF(shapes) && affordable(8 * extent_size(shapes[i])); i++)
        for (int axis = 0; axis < shapes[i].rank; axis++)
            check_both_ways(axis % 2 ? TLF_I32 : TLF_BOOL, shapes[i], axis);
}

DEVICE_TEST(bits, refusals)
{
    tlf_array *floats = ARRAY(TLF_F32, DIMS(2), 1, 0);
    EXPECT_REFUSED(tlf_pack_bits(floats, 0, NULL), TLF_ERROR_TYPE, "pack_bits", "f32");
    EXPECT_REFUSED(tlf_unpack_bits(floats, 0, NULL), TLF_ERROR_TYPE, "unpack_bits", "u8");
    EXPECT_REFUSED(tlf_pack_bits(floats, 1, NULL), TLF_ERROR_INDEX, "pack_bits", "axis 1");
}
