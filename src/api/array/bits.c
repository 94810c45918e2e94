/* Eight truths of a byte each are one u64, with the first of them lowest. So either direction is elementwise arithmetic
 * between those words and single bytes. */
#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "engine/scope.h"

#define IN_EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Bit i of byte i, and bit 7 - i of byte i. */
static const uint64_t RISING = 0x8040201008040201, FALLING = 0x0102040810204080;

/* The memory of `x` in row-major order, as lines of `length` in another type. Only one of the two may be written to. */
static tlf_array *reinterpreted(const tlf_array *x, tlf_dtype dtype, int64_t length)
{
    if (!x)
        return NULL;
    shape dims = x->shape;
    dims.dims[dims.rank - 1] = length;
    if (array_is_empty(x))
        return tlf_empty(x->context, dtype, dims.rank, dims.dims);
    buffer *memory = array_packed(x);
    return memory ? scoped(array_of_view(x->context, &(view){memory, dtype, dims, layout_dense(&dims)})) : NULL;
}

/* A product moves each truth to a bit of its own in the top byte. No two terms meet, so nothing carries. */
static tlf_array *pack_eights(const tlf_array *truths, bool lowest_first)
{
    tlf_array *words = truths ? reinterpreted(truths, TLF_U64, last_dim(truths) / 8) : NULL;
    words = tlf_mul(words, tlf_uint(words, lowest_first ? FALLING : RISING));
    return tlf_copy(tlf_cast(tlf_right_shift(words, tlf_int(words, 56)), TLF_U8));
}

static tlf_array *pack_lines(const tlf_array *lines, bool lowest_first)
{
    if (dtype_is_inexact(lines->dtype))
        return FAIL_NULL(TLF_ERROR_TYPE, "the elements are %s, and must be integers or bool",
                         DTYPES[lines->dtype].name);
    int rank = lines->shape.rank;
    int64_t length = last_dim(lines), whole = length / 8 * 8;
    tlf_array *truths = as_type(lines, TLF_BOOL), *bytes = pack_eights(slice_last(truths, 0, whole), lowest_first);
    if (whole == length)
        return bytes;

    /* Padding only the ends saves a copy of the rest. */
    int64_t before[TLF_MAX_RANK] = {0}, after[TLF_MAX_RANK] = {0};
    after[rank - 1] = 8 - length % 8;
    tlf_array *ends = tlf_pad(slice_last(truths, whole, length), rank, before, after, TLF_BORDER_CONSTANT);
    return tlf_concat(2, (tlf_array *[]){bytes, pack_eights(ends, lowest_first)}, -1);
}

/* A product copies a byte to all eight of a word, and a mask keeps another bit of each. Adding 127 carries that to the
 * top of its byte, from where one shift brings them all down. */
static tlf_array *unpack_lines(const tlf_array *lines, bool lowest_first)
{
    if (lines->dtype != TLF_U8)
        return FAIL_NULL(TLF_ERROR_TYPE, "the elements are %s, and must be u8", DTYPES[lines->dtype].name);
    if (last_dim(lines) > INT64_MAX / 8)
        return FAIL_NULL(TLF_ERROR_VALUE, "the axis would be longer than 2^63 - 1");
    tlf_array *words = tlf_cast(lines, TLF_U64);
    words = tlf_mul(words, tlf_uint(words, IN_EACH_BYTE(1)));
    words = tlf_bitwise_and(words, tlf_uint(words, lowest_first ? RISING : FALLING));
    words = tlf_right_shift(tlf_add(words, tlf_uint(words, IN_EACH_BYTE(127))), tlf_int(words, 7));
    return reinterpreted(tlf_bitwise_and(words, tlf_uint(words, IN_EACH_BYTE(1))), TLF_U8, 8 * last_dim(lines));
}

static tlf_array *along(tlf_array *(*convert)(const tlf_array *, bool), const tlf_array *x, int axis,
                        const tlf_bits_opts *opts)
{
    tlf_bits_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return NULL;
    const tlf_array *lines = tlf_swap_axes(x, axis, -1);
    if (axis != x->shape.rank - 1)
        lines = tlf_contiguous(lines); /* by the tiled transpose */
    return lines ? tlf_swap_axes(convert(lines, options.lowest_first), axis, -1) : NULL;
}

tlf_array *tlf_pack_bits(const tlf_array *x, int axis, const tlf_bits_opts *opts)
{
    return x ? COMPOSE("pack_bits", along(pack_lines, x, axis, opts)) : NULL;
}

tlf_array *tlf_unpack_bits(const tlf_array *x, int axis, const tlf_bits_opts *opts)
{
    return x ? COMPOSE("unpack_bits", along(unpack_lines, x, axis, opts)) : NULL;
}
