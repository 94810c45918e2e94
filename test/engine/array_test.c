#include <inttypes.h>

#include "harness/expect.h"

Test(array, types_have_names_and_sizes)
{
    const char *names[] = {"bool", "i8",  "i16", "i32", "i64", "u8",  "u16",
                           "u32",  "u64", "f16", "f32", "f64", "c64", "c128"};
    const size_t sizes[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8, 8, 16};
    for (int i = 0; i < TYPE_COUNT; i++) {
        cr_expect_str_eq(tlf_dtype_name((tlf_dtype)(TLF_BOOL + i)), names[i]);
        cr_expect_eq(tlf_dtype_size((tlf_dtype)(TLF_BOOL + i)), sizes[i], "%s", names[i]);
    }
    const int not_types[] = {TLF_DTYPE_AUTO, TLF_C128 + 1, -1};
    for (int i = 0; i < COUNT_OF(not_types); i++) {
        cr_expect_null(tlf_dtype_name((tlf_dtype)not_types[i]));
        cr_expect_eq(tlf_dtype_size((tlf_dtype)not_types[i]), 0);
    }
}

Test(array, the_library_is_the_version_of_its_headers)
{
    cr_expect_str_eq(tlf_version(), TLF_VERSION);
}

DEVICE_TEST(array, every_type_goes_there_and_back_without_a_kernel)
{
    const extent shapes[] = {{0}, EXTENT(3, 0), EXTENT(7, 13), EXTENT(2, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2)};
    for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++) {
        for (int i = 0; i < COUNT_OF(shapes) && fixture_has(type); i++) {
            tensor x = tensor_random(type, shapes[i]);
            tlf_array *array = to_device(x);
            name_case("%s %s", tlf_dtype_name(type), extent_text(x.shape));
            EXPECT_TENSOR(array, x);
            expect_row_major(array);
            cr_expect_eq(tlf_size(array), x.size);
            cr_expect_eq(tlf_context_of(array), fixture);
        }
    }
    cr_expect_eq(stats_of(fixture).launches, 0);
}

DEVICE_TEST(array, the_caller_may_reuse_its_data_at_once)
{
    int32_t data[] = {1, 2, 3};
    tlf_array *x = tlf_from_host(fixture, TLF_I32, 1, (int64_t[]){3}, data);
    data[0] = data[1] = data[2] = 0;
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 1, 2, 3);
}

DEVICE_TEST(array, spare_capacity_is_left_alone)
{
    int32_t data[] = {0, 0, 9, 9};
    tlf_array *front = tlf_slice(ARRAY(TLF_I32, DIMS(4), 1, 2, 3, 4), 0, 0, 2, 1);
    cr_assert_eq(tlf_to_host(front, data, sizeof data), TLF_OK);
    cr_expect_arr_eq(data, ((int32_t[]){1, 2, 9, 9}), sizeof data);
}

DEVICE_TEST(array, an_empty_one_needs_no_data)
{
    tlf_array *empty = tlf_from_host(fixture, TLF_F32, 2, (int64_t[]){0, 5}, NULL);
    cr_expect_eq(tlf_to_host(empty, NULL, 0), TLF_OK, "%s", tlf_error_message());
    cr_expect_eq(tlf_to_host(tlf_neg(empty), NULL, 0), TLF_OK, "%s", tlf_error_message());
    cr_expect_eq(stats_of(fixture).launches, 0);
}

Test(array, null_has_no_properties)
{
    cr_expect_null(tlf_context_of(NULL));
    cr_expect_null(tlf_dims(NULL));
    cr_expect_null(tlf_strides(NULL));
    cr_expect_eq(tlf_dtype_of(NULL), 0);
    cr_expect_eq(tlf_rank(NULL), 0);
    cr_expect_eq(tlf_size(NULL), 0);
    cr_expect_eq(tlf_offset(NULL), 0);
}

DEVICE_TEST(array, from_host_refuses_bad_arguments)
{
    const float data[4] = {0};
    const int64_t dims[17] = {4}, negative[] = {-2, -2}, overflowing[] = {1LL << 32, 1LL << 32};
    EXPECT_REFUSED(tlf_from_host(fixture, (tlf_dtype)99, 1, dims, data), TLF_ERROR_TYPE, "from_host", "99");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_DTYPE_AUTO, 1, dims, data), TLF_ERROR_TYPE, "from_host", "0");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F32, 17, dims, data), TLF_ERROR_VALUE, "from_host", "17", "16");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F32, -1, dims, data), TLF_ERROR_VALUE, "from_host", "-1");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F32, 2, negative, data), TLF_ERROR_VALUE, "from_host", "-2");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F32, 2, overflowing, data), TLF_ERROR_VALUE, "from_host", "4294967296");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F32, 1, NULL, data), TLF_ERROR_VALUE, "from_host", "dims");
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F32, 1, dims, NULL), TLF_ERROR_VALUE, "from_host", "data");
}

DEVICE_TEST(array, one_larger_than_the_device_allows_is_refused)
{
    uint64_t limit = tlf_context_device(fixture)->max_array_bytes;
    int64_t count = (int64_t)limit + 1;
    tlf_array *byte = filled(TLF_U8, RANK_0, 1), *wide = filled(TLF_C64, RANK_0, 1);
    EXPECT_REFUSED(tlf_copy(tlf_broadcast_to(byte, 1, &count)), TLF_ERROR_MEMORY, "copy", text("%" PRId64, count),
                   text("%" PRIu64, limit));

    /* Its size in bytes wraps to 8. */
    count = (1LL << 61) + 1;
    EXPECT_REFUSED(tlf_copy(tlf_broadcast_to(wide, 1, &count)), TLF_ERROR_MEMORY, "copy", text("%" PRIu64, limit));
}

DEVICE_TEST(array, to_host_refuses_too_little_room)
{
    float data[6] = {0};
    tlf_array *lazy = tlf_neg(filled(TLF_F32, DIMS(6), 1));
    EXPECT_REFUSED(tlf_to_host(lazy, data, 23), TLF_ERROR_VALUE, "to_host", "23", "24");
    EXPECT_REFUSED(tlf_to_host(lazy, NULL, 24), TLF_ERROR_VALUE, "to_host", "data");
    cr_expect_arr_eq(data, (float[6]){0}, sizeof data);
}
