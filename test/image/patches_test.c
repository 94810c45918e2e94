#include "array/move_reference.h"
#include "harness/expect.h"

#define PATCH_OPTS(...) TLF_OPTS(tlf_patch_opts, __VA_ARGS__)

DEVICE_TEST(patches, come_in_row_major_order)
{
    tlf_array *image = ARRAY(TLF_F32, DIMS(2, 4), 1, 2, 3, 4, 5, 6, 7, 8);
    tlf_array *patches = tlf_unwrap(image, 2, 2, NULL);
    EXPECT_ARRAY(patches, TLF_F32, DIMS(3, 4), 1, 2, 5, 6, 2, 3, 6, 7, 3, 4, 7, 8);
    EXPECT_ARRAY(tlf_unwrap(image, 2, 2, PATCH_OPTS(.columns = true)), TLF_F32, DIMS(4, 3), 1, 2, 3, 2, 3, 4, 5, 6, 7,
                 6, 7, 8);
    EXPECT_ARRAY(tlf_wrap(patches, 2, 4, 2, 2, NULL), TLF_F32, DIMS(2, 4), 1, 4, 6, 4, 5, 12, 14, 8);
}

FULL_TEST(patches, windows_larger_than_a_work_group)
{
    const patching patchings[] = {{.window = {17, 17}}, {.window = {19, 23}}};
    skip_if_small();
    tensor image = tensor_random(TLF_F32, DIMS(40, 40));
    for (int i = 0; i < COUNT_OF(patchings); i++) {
        const patching *p = &patchings[i];
        name_case("%s", patching_text(p, false));
        tensor expected = reference_unwrap(image, p, false);
        poison_pool(expected);
        EXPECT_TENSOR(tlf_unwrap(to_device(image), p->window[0], p->window[1], NULL), expected);
    }
}

FULL_TEST(patches, a_window_may_fill_the_padded_image)
{
    tlf_array *image = ARRAY(TLF_F32, DIMS(3, 3), 1, 2, 3, 4, 5, 6, 7, 8, 9);
    const tlf_patch_opts *padded = PATCH_OPTS(.padding = {1, 1});
    EXPECT_ARRAY(tlf_sum(tlf_unwrap(image, 5, 5, padded), TLF_AXIS(-1), NULL), TLF_F32, DIMS(1), 45);
    EXPECT_REFUSED(tlf_unwrap(image, 6, 6, padded), TLF_ERROR_VALUE, "unwrap", "6x6", "5x5");
}

/* Positions in the padded image do not fit 32 bits, though the arrays are tiny. */
FULL_TEST(patches, the_largest_stride_and_padding)
{
    const tlf_patch_opts *opts = PATCH_OPTS(.stride = {INT32_MAX, INT32_MAX}, .padding = {INT32_MAX, INT32_MAX});
    tlf_array *patches = tlf_unwrap(ARRAY(TLF_I32, DIMS(2, 2), 1, 2, 3, 4), 1, 1, opts);
    EXPECT_ARRAY(patches, TLF_I32, DIMS(9, 1), 0, 0, 0, 0, 1, 0, 0, 0, 0);
    EXPECT_ARRAY(tlf_wrap(patches, 2, 2, 1, 1, opts), TLF_I32, DIMS(2, 2), 1, 0, 0, 0);
}

static uint64_t dot(tensor a, tensor b)
{
    cr_assert_eq(a.size, b.size);
    uint64_t sum = 0;
    for (int64_t i = 0; i < a.size; i++)
        sum += number_bits(a.values[i]) * number_bits(b.values[i]);
    return sum;
}

/* <unwrap(x), y> = <x, wrap(y)>, exactly, modulo 2^64. This one owes nothing to the references. */
FULL_TEST(patches, wrap_is_the_adjoint_of_unwrap)
{
    for (int variety = 0; variety < 16; variety++) {
        bool strided = variety & 1, padded = variety & 2, dilated = variety & 4, columns = variety & 8;
        patching p = {{3, 4}, {1 + strided, 1 + 2 * strided}, {3 * padded, padded}, {1 + dilated, 1 + 2 * dilated}};
        tlf_patch_opts opts = patching_opts(&p, columns);
        name_case("%s", patching_text(&p, columns));

        tensor x = tensor_random(TLF_U64, DIMS(2, 11, 14));
        tensor unwrapped = to_host(tlf_unwrap(to_device(x), 3, 4, &opts));
        tensor y = tensor_random(TLF_U64, unwrapped.shape);
        tensor wrapped = to_host(tlf_wrap(to_device(y), 11, 14, 3, 4, &opts));
        cr_expect_eq(dot(unwrapped, y), dot(x, wrapped), "%s", case_name());
    }
}

DEVICE_TEST(patches, unwrap_refuses_bad_arguments)
{
    tlf_array *image = filled(TLF_F32, DIMS(8, 8), 1), *line = filled(TLF_F32, DIMS(8), 1);
    EXPECT_REFUSED(tlf_unwrap(image, 9, 9, NULL), TLF_ERROR_VALUE, "unwrap", "9x9", "8x8");
    EXPECT_REFUSED(tlf_unwrap(image, 3, 3, PATCH_OPTS(.dilation = {1, 4})), TLF_ERROR_VALUE, "unwrap", "8x8");
    EXPECT_REFUSED(tlf_unwrap(line, 1, 1, NULL), TLF_ERROR_VALUE, "unwrap", "1", "2");
    EXPECT_REFUSED(tlf_unwrap(image, 0, 3, NULL), TLF_ERROR_VALUE, "unwrap", "window", "0");
    EXPECT_REFUSED(tlf_unwrap(image, 3, -7, NULL), TLF_ERROR_VALUE, "unwrap", "window", "-7");
    EXPECT_REFUSED(tlf_unwrap(image, 3, 3, PATCH_OPTS(.stride = {1, -7})), TLF_ERROR_VALUE, "unwrap", "stride", "-7");
    EXPECT_REFUSED(tlf_unwrap(image, 3, 3, PATCH_OPTS(.padding = {-7, 0})), TLF_ERROR_VALUE, "unwrap", "padding", "-7");
    EXPECT_REFUSED(tlf_unwrap(image, 3, 3, PATCH_OPTS(.dilation = {-7, 1})), TLF_ERROR_VALUE, "unwrap", "dilation",
                   "-7");
    EXPECT_REFUSED(tlf_unwrap(image, 3, 3, PATCH_OPTS(.stride = {1LL << 31, 1})), TLF_ERROR_VALUE, "unwrap",
                   "2147483648", "2147483647");
    EXPECT_REFUSED(tlf_unwrap(image, 3, 3, PATCH_OPTS(.padding = {INT32_MAX, INT32_MAX})), TLF_ERROR_VALUE, "unwrap",
                   NULL);
}

DEVICE_TEST(patches, wrap_refuses_bad_arguments)
{
    tlf_array *patches = filled(TLF_F32, DIMS(12, 4), 1), *line = filled(TLF_F32, DIMS(4), 1);
    EXPECT_REFUSED(tlf_wrap(patches, 6, 6, 2, 2, NULL), TLF_ERROR_VALUE, "wrap", "12", "25");
    EXPECT_REFUSED(tlf_wrap(patches, 6, 6, 3, 4, NULL), TLF_ERROR_VALUE, "wrap", "12", "4");
    EXPECT_REFUSED(tlf_wrap(patches, -7, 5, 2, 2, NULL), TLF_ERROR_VALUE, "wrap", "-7");
    EXPECT_REFUSED(tlf_wrap(line, 2, 2, 2, 2, NULL), TLF_ERROR_VALUE, "wrap", "1", "2");

    /* The formula gives -4 by -3 patches. */
    EXPECT_REFUSED(tlf_wrap(patches, 4, 5, 2, 2, PATCH_OPTS(.dilation = {8, 8})), TLF_ERROR_VALUE, "wrap", "4x5");

    const tlf_patch_opts *overflowing =
        PATCH_OPTS(.stride = {INT64_MAX, INT64_MAX}, .padding = {INT64_MAX - 1, INT64_MAX - 1});
    EXPECT_REFUSED(tlf_wrap(patches, 4, 5, 2, 2, overflowing), TLF_ERROR_VALUE, "wrap", "922337203685477580",
                   "2147483647");
    EXPECT_REFUSED(tlf_wrap(patches, INT64_MAX, INT64_MAX, 2, 2, PATCH_OPTS(.padding = {1, 1})), TLF_ERROR_VALUE,
                   "wrap", "9223372036854775807");
}
