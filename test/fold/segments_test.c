#include "fold/combine_reference.h"
#include "harness/expect.h"
#include "harness/layout.h"
#include "harness/random.h"

/* Segments of every length up to `longest`, with a few elements before the first and after the last. */
static void expect_segments(tlf_op op, fold_kind kind, tlf_dtype type, int64_t longest, extent dims, int axis,
                            input_layout layout)
{
    name_case("op %d of %s, up to %d, %s, axis %d", op, tlf_dtype_name(type), (int)longest, extent_text(dims), axis);
    int64_t length = dims.dims[axis], count = 0;
    tensor x = tensor_random(type, dims), keys = tensor_zeros(TLF_I32, DIMS(length));
    tensor offsets = tensor_zeros(TLF_I64, DIMS(length));
    for (int64_t start = 2; start < length - 3; count++) {
        int64_t end = start + 1 + random_below(random_one_in(4) ? longest : 9);
        for (end = end < length - 3 ? end : length - 3; start < end; start++)
            keys.values[start] = count + 1;
        offsets.values[0] = 2;
        offsets.values[count + 1] = end;
    }
    offsets.size = offsets.shape.dims[0] = count + 1;
    placement input = place(x, layout);
    tlf_array *folded = tlf_reduce_segments(input.array, to_device(offsets), op, axis, NULL);

    /* The reference has a run for what is left at each end too. */
    tensor expected = reference_reduce_runs(kind, keys, x, axis, &(tlf_reduce_opts){0});
    tlf_array *ends = tlf_cast(to_device(expected), tlf_dtype_of(folded));
    tlf_array *parts[] = {tlf_slice(ends, axis, 0, 1, 1), folded, tlf_slice(ends, axis, -1, TLF_EDGE, 1)};
    EXPECT_TENSOR(tlf_concat(3, parts, axis), expected);
}

FULL_TEST(segments, every_op_type_and_layout)
{
    fixture_specialise(false);
    static const struct {
        tlf_op op;
        fold_kind kind;
        tlf_dtype type;
    } CASES[] = {
        {TLF_SUM, FOLD_SUM, TLF_F32}, {TLF_SUM, FOLD_SUM, TLF_I8},   {TLF_PROD, FOLD_PROD, TLF_I32},
        {TLF_MIN, FOLD_MIN, TLF_F16}, {TLF_MAX, FOLD_MAX, TLF_U8},   {TLF_MEAN, FOLD_MEAN, TLF_C64},
        {TLF_VAR, FOLD_VAR, TLF_F32}, {TLF_ANY, FOLD_ANY, TLF_BOOL}, {TLF_COUNT_NONZERO, FOLD_COUNT_NONZERO, TLF_I16}};
    static const extent SHAPES[] = {EXTENT(30000), EXTENT(3000, 3), EXTENT(1500, 20), EXTENT(2, 900, 7)};
    for (int i = 0; i < 2 * COUNT_OF(CASES); i++) {
        extent dims = SHAPES[i % 4];
        int axis = dims.rank == 3, c = i % COUNT_OF(CASES);
        expect_segments(CASES[c].op, CASES[c].kind, CASES[c].type, dims.dims[axis] / 3, dims, axis, i % 8);
    }
}

FULL_TEST(segments, empty_ones_give_the_identity)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, NAN, 4), *offsets = ARRAY(TLF_U8, DIMS(4), 0, 0, 3, 3);
    const tlf_reduce_opts *skipping = TLF_OPTS(tlf_reduce_opts, .skip_nan = true);
    EXPECT_ARRAY(tlf_reduce_segments(x, offsets, TLF_SUM, 0, skipping), TLF_F32, DIMS(3), 0, 5, 0);
    EXPECT_ARRAY(tlf_reduce_segments(x, offsets, TLF_MEAN, 0, skipping), TLF_F32, DIMS(3), NAN, 2.5, NAN);
    EXPECT_ARRAY(tlf_reduce_segments(x, offsets, TLF_COUNT, 0, skipping), TLF_I64, DIMS(3), 0, 2, 0);
    EXPECT_ARRAY(tlf_reduce_segments(x, ARRAY(TLF_I32, DIMS(2), 1, 1), TLF_MIN, 0, NULL), TLF_F32, DIMS(1), INFINITY);
    EXPECT_KIND(tlf_reduce_segments(x, ARRAY(TLF_I32, DIMS(1), 2), TLF_SUM, 0, NULL), TLF_F32, DIMS(0));
}

FULL_TEST(segments, a_long_sum_is_accurate)
{
    tlf_array *offsets = ARRAY(TLF_I32, DIMS(2), 0, 1 << 24);
    tensor expected = tensor_within(TENSOR(TLF_F32, DIMS(1), 0.1F * 0x1p24), 2e-6);
    EXPECT_TENSOR(tlf_reduce_segments(filled(TLF_F32, DIMS(1 << 24), 0.1F), offsets, TLF_SUM, 0, NULL), expected);
}

DEVICE_TEST(segments, refuses_bad_offsets)
{
    tlf_array *x = filled(TLF_F32, DIMS(3), 1), *offsets = ARRAY(TLF_I32, DIMS(3), 0, 2, 1);
    EXPECT_REFUSED(tlf_reduce_segments(x, x, TLF_SUM, 0, NULL), TLF_ERROR_TYPE, "reduce_segments", "f32");
    EXPECT_REFUSED(tlf_reduce_segments(x, offsets, TLF_ARGMIN, 0, NULL), TLF_ERROR_VALUE, "reduce_segments", "argmin");
}
