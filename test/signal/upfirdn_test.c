/* tlf_upfirdn against the three steps of its definition. */
#include "harness/expect.h"
#include "harness/layout.h"

#define FILL 3

/* Element i of the extended line, by folding it back towards the line one end at a time. */
static number extended(const number *line, int64_t n, int64_t i, tlf_extension extension)
{
    if (i >= 0 && i < n)
        return line[i];
    int64_t end = i < 0 ? 0 : n - 1, inward = i < 0 ? 1 : -1;
    switch (n == 1 && (extension == TLF_EXTEND_REFLECT || extension >= TLF_EXTEND_ANTIREFLECT) ? TLF_EXTEND_EDGE
                                                                                               : extension) {
    case TLF_EXTEND_CONSTANT:
        return FILL;
    case TLF_EXTEND_EDGE:
        return line[end];
    case TLF_EXTEND_SYMMETRIC:
        return extended(line, n, 2 * end - inward - i, extension);
    case TLF_EXTEND_REFLECT:
        return extended(line, n, 2 * end - i, extension);
    case TLF_EXTEND_WRAP:
        return extended(line, n, i + inward * n, extension);
    case TLF_EXTEND_ANTISYMMETRIC:
        return -extended(line, n, 2 * end - inward - i, extension);
    case TLF_EXTEND_ANTIREFLECT:
        return 2 * line[end] - extended(line, n, 2 * end - i, extension);
    case TLF_EXTEND_SMOOTH:
        return line[end] + (line[end + inward] - line[end]) * ((i - end) * inward);
    default:
        return line[0] + (line[n - 1] - line[0]) * i / (n - 1);
    }
}

static tensor upfirdn_reference(tensor x, tensor taps, int64_t up, int64_t down, int axis, tlf_extension extension)
{
    extent shape = x.shape;
    int64_t n = shape.dims[axis];
    shape.dims[axis] = ((n - 1) * up + taps.size - 1) / down + 1;
    tensor y = tensor_zeros(x.type, shape);
    y.slack = scratch(sizeof *y.slack * y.size);
    number *values = scratch(sizeof *values * n);
    for (int64_t line = 0; line < x.size / n; line++) {
        for (int64_t i = 0; i < n; i++)
            values[i] = x.values[line_position(x.shape, axis, line, i)];
        for (int64_t k = 0; k < shape.dims[axis]; k++)
            for (int64_t tap = k * down % up, at = line_position(shape, axis, line, k); tap < taps.size; tap += up) {
                number element = extended(values, n, (k * down - tap) / up, extension);
                y.values[at] += taps.values[tap] * element;
                y.slack[at] += 4 * step_error(x.type) * cabsl(taps.values[tap]) * (cabsl(element) + 2);
            }
    }
    return y;
}

static void check(tlf_dtype type, extent shape, int axis, input_layout layout, int64_t tap_count, int64_t up,
                  int64_t down, tlf_extension extension)
{
    name_case("%s %s along %d, %s, %d taps, up %d, down %d, extension %d", tlf_dtype_name(type), extent_text(shape),
              axis, input_layout_name(layout), (int)tap_count, (int)up, (int)down, (int)extension);
    tensor x = tensor_random(type, shape), taps = tensor_random(type, DIMS(tap_count));
    placement placed = place(x, layout);
    tensor expected = upfirdn_reference(x, taps, up, down, axis, extension);
    poison_pool(expected);
    const tlf_upfirdn_opts *opts = TLF_OPTS(tlf_upfirdn_opts, .extension = extension, .fill = FILL);
    EXPECT_TENSOR(tlf_upfirdn(placed.array, to_device(taps), up, down, axis, opts), expected);
    expect_intact(&placed);
}

KERNEL_TEST(upfirdn, extensions_and_ratios)
{
    for (tlf_extension extension = 0; extension <= TLF_EXTEND_LINE; extension++) {
        check(TLF_F32, DIMS(1), 0, DENSE, 5, 2, 1, extension);
        check(TLF_F32, DIMS(3), 0, DENSE, 17, 1, 1, extension);
        check(TLF_F32, DIMS(2, 90), 1, DENSE, 31, 3, 2, extension);
        check(TLF_F32, DIMS(3, 70), 1, DENSE, 16, 1, 5, extension);
        check(TLF_F32, DIMS(40), 0, DENSE, 3, 7, 4, extension);
    }
}

FULL_TEST(upfirdn, layouts)
{
    for (input_layout layout = 0; layout < LAYOUT_COUNT; layout++)
        for (int axis = 0; axis < 3; axis++)
            check(TLF_F32, DIMS(20, 3, 31), axis, layout, 11, 2, 3, TLF_EXTEND_REFLECT);
}

UNTILED_TEST(upfirdn, types)
{
    const tlf_dtype types[] = {TLF_F32, TLF_F64, TLF_C64, TLF_C128};
    for (int i = 0; i < COUNT_OF(types); i++)
        check(fixture_type(types[i]), DIMS(2, 3001, 2), 1, DENSE, 50, 5, 3, TLF_EXTEND_ANTIREFLECT);
}

DEVICE_TEST(upfirdn, errors)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, 2, 3), *matrix = ARRAY(TLF_F32, DIMS(1, 1), 1);
    tlf_array *vast = tlf_broadcast_to(matrix, 2, (int64_t[]){1, INT64_C(1) << 40});
    EXPECT_REFUSED(tlf_upfirdn(x, matrix, 1, 1, 0, NULL), TLF_ERROR_VALUE, "upfirdn", "(1, 1)", "vector");
    EXPECT_REFUSED(tlf_upfirdn(x, x, 0, 1, 0, NULL), TLF_ERROR_VALUE, "upfirdn", "up 0");
    EXPECT_REFUSED(tlf_upfirdn(x, x, 1, INT64_MAX, 0, NULL), TLF_ERROR_VALUE, "upfirdn", "down", "2147483647");
    EXPECT_REFUSED(tlf_upfirdn(vast, x, INT32_MAX, 1, 1, NULL), TLF_ERROR_VALUE, "upfirdn", "2^63");
    EXPECT_REFUSED(tlf_upfirdn(x, x, 1, 1, 0, TLF_OPTS(tlf_upfirdn_opts, .extension = 9)), TLF_ERROR_VALUE, "upfirdn",
                   "extension 9");
    EXPECT_REFUSED(tlf_upfirdn(x, x, 1, 1, 0, TLF_OPTS(tlf_upfirdn_opts, .exact_fill = x)), TLF_ERROR_TYPE, "upfirdn",
                   "weak scalar");
}
