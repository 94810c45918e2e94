#include "harness/expect.h"

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

FULL_TEST(create, constants)
{
    const int64_t dims[] = {3};
    EXPECT_ARRAY(tlf_zeros(fixture, TLF_I32, 1, dims), TLF_I32, DIMS(3), 0, 0, 0);
    EXPECT_ARRAY(tlf_full(fixture, TLF_I32, 1, dims, -2.9), TLF_I32, DIMS(3), -2, -2, -2);
    EXPECT_ARRAY(tlf_full(fixture, TLF_BOOL, 1, dims, 0.5), TLF_BOOL, DIMS(3), 1, 1, 1);
    EXPECT_ARRAY(tlf_full(fixture, TLF_F16, 1, dims, 0.1), TLF_F16, DIMS(3), 0.1, 0.1, 0.1);
    EXPECT_ARRAY(tlf_ones(fixture, TLF_C64, 1, dims), TLF_C64, DIMS(3), 1, 1, 1);
    EXPECT_SCALAR(tlf_ones(fixture, TLF_I32, 0, NULL), TLF_I32, 1);
    EXPECT_TENSOR(tlf_ones(fixture, TLF_I32, 2, (int64_t[]){3, 0}), tensor_zeros(TLF_I32, DIMS(3, 0)));

    tlf_array *wide = filled(TLF_I64, DIMS(2), 0), *matrix = counting(DIMS(2, 2));
    EXPECT_ARRAY(tlf_full_like(wide, tlf_int(wide, INT64_MAX)), TLF_I64, DIMS(2), INT64_MAX, INT64_MAX);
    EXPECT_ARRAY(tlf_full_like(matrix, ARRAY(TLF_I32, DIMS(2), 7, 8)), TLF_I32, DIMS(2, 2), 7, 8, 7, 8);
}

FULL_TEST(create, results_are_lazy_and_each_element_can_be_written)
{
    tlf_array *zeros = tlf_zeros(fixture, TLF_I32, 1, (int64_t[]){3}), *same = tlf_full_like(zeros, tlf_int(zeros, 5));
    tlf_array *range = tlf_arange(fixture, TLF_I32, 0, 3, 1), *eye = tlf_eye(fixture, TLF_I32, 2, 2, 0);
    cr_expect_eq(stats_of(fixture).launches, 0);
    expect_nothing_in_use();

    tlf_array *all[] = {zeros, same, range, eye};
    for (int i = 0; i < COUNT_OF(all); i++)
        EXPECT_OK(tlf_set(all[i], TLF_INDEX(TLF_AT(1)), tlf_int(zeros, 9)));
    EXPECT_ARRAY(zeros, TLF_I32, DIMS(3), 0, 9, 0);
    EXPECT_ARRAY(same, TLF_I32, DIMS(3), 5, 9, 5);
    EXPECT_ARRAY(range, TLF_I32, DIMS(3), 0, 9, 2);
    EXPECT_ARRAY(eye, TLF_I32, DIMS(2, 2), 1, 0, 9, 9);
}

UNTILED_TEST(create, default_types)
{
    tlf_dtype real = fixture_type(TLF_F64);
    EXPECT_KIND(tlf_zeros(fixture, TLF_DTYPE_AUTO, 0, NULL), real, RANK_0);
    EXPECT_KIND(tlf_ones(fixture, TLF_DTYPE_AUTO, 0, NULL), real, RANK_0);
    EXPECT_KIND(tlf_full(fixture, TLF_DTYPE_AUTO, 0, NULL, 3), real, RANK_0);
    EXPECT_KIND(tlf_arange(fixture, TLF_DTYPE_AUTO, 0, 3, 1), TLF_I64, DIMS(3));
    EXPECT_KIND(tlf_arange_real(fixture, TLF_DTYPE_AUTO, 0, 3, 1), real, DIMS(3));
    EXPECT_KIND(tlf_linspace(fixture, TLF_DTYPE_AUTO, 0, 1, 3, NULL), real, DIMS(3));
    EXPECT_KIND(tlf_eye(fixture, TLF_DTYPE_AUTO, 2, 3, 0), real, DIMS(2, 3));
    if (!fixture_has(TLF_F64))
        EXPECT_REFUSED(tlf_zeros(fixture, TLF_F64, 0, NULL), TLF_ERROR_TYPE, "zeros", "f64");
}

FULL_TEST(create, arange_of_integers)
{
    EXPECT_ARRAY(tlf_arange(fixture, TLF_I32, 5, -4, -3), TLF_I32, DIMS(3), 5, 2, -1);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_I32, 0, 7, 3), TLF_I32, DIMS(3), 0, 3, 6);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_I32, 3, 4, INT64_MAX), TLF_I32, DIMS(1), 3);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_U8, 255, -1, -127), TLF_U8, DIMS(3), 255, 128, 1);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_I64, INT64_MAX - 2, INT64_MAX, 1), TLF_I64, DIMS(2), INT64_MAX - 2,
                 INT64_MAX - 1);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_I64, INT64_MIN, INT64_MAX, INT64_MAX), TLF_I64, DIMS(3), INT64_MIN, -1,
                 INT64_MAX - 1);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_I64, INT64_MAX, INT64_MIN, INT64_MIN), TLF_I64, DIMS(2), INT64_MAX, -1);
    EXPECT_ARRAY(tlf_arange(fixture, TLF_F32, -1, 2, 1), TLF_F32, DIMS(3), -1, 0, 1);
    EXPECT_KIND(tlf_arange(fixture, TLF_U8, 300, 300, 1), TLF_U8, DIMS(0));
    EXPECT_KIND(tlf_arange(fixture, TLF_I32, 0, 5, -1), TLF_I32, DIMS(0));
}

FULL_TEST(create, arange_of_floats_rounds_as_numpy_does)
{
    skip_without_f64();
    /* The stop is passed, and the step is what adding it to the start comes to. */
    EXPECT_ARRAY(tlf_arange_real(fixture, TLF_F64, 1, 1.3, 0.1), TLF_F64, DIMS(4), 1, 1.1, 1.2000000000000002,
                 1.3000000000000003);
    EXPECT_ARRAY(tlf_arange_real(fixture, TLF_F32, 1, 0, -0.25), TLF_F32, DIMS(4), 1, 0.75, 0.5, 0.25);
    EXPECT_ARRAY(tlf_arange_real(fixture, TLF_C64, 0.5, 2, 1), TLF_C64, DIMS(2), 0.5, 1.5);
    EXPECT_KIND(tlf_arange_real(fixture, TLF_F32, 1, 0, 0.25), TLF_F32, DIMS(0));
}

FULL_TEST(create, linspace_ends_exactly_at_its_stop)
{
    const tlf_linspace_opts *open = TLF_OPTS(tlf_linspace_opts, .exclude_stop = true);
    tlf_dtype real = fixture_type(TLF_F64);
    EXPECT_ARRAY(tlf_linspace(fixture, real, 2, 1, 5, NULL), real, DIMS(5), 2, 1.75, 1.5, 1.25, 1);
    EXPECT_ARRAY(tlf_linspace(fixture, real, 2, 1, 4, open), real, DIMS(4), 2, 1.75, 1.5, 1.25);
    EXPECT_ARRAY(tlf_linspace(fixture, real, 2, 1, 1, NULL), real, DIMS(1), 2);
    EXPECT_KIND(tlf_linspace(fixture, real, 2, 1, 0, NULL), real, DIMS(0));
    EXPECT_ARRAY(tlf_linspace(fixture, TLF_I32, -1, 1, 5, NULL), TLF_I32, DIMS(5), -1, -1, 0, 0, 1);

    /* In f64, 49 times 1 / 49 is less than 1. */
    tensor expected = tensor_zeros(real, DIMS(50));
    for (int i = 0; i < 50; i++)
        expected.values[i] = i / 49.0L;
    expected = tensor_within(expected, 2 * step_error(real));
    expected.slack[49] = 0;
    EXPECT_TENSOR(tlf_linspace(fixture, real, 0, 1, 50, NULL), expected);
}

DEVICE_TEST(create, meshgrid)
{
    tlf_array *vectors[] = {ARRAY(TLF_I32, DIMS(3), 1, 2, 3), ARRAY(TLF_I32, DIMS(2), 7, 8),
                            filled(TLF_U8, DIMS(4), 1)};
    const tlf_meshgrid_opts *cartesian = TLF_OPTS(tlf_meshgrid_opts, .cartesian = true);
    tlf_array *grids[3];
    cr_assert_eq(tlf_meshgrid(2, vectors, grids, NULL), TLF_OK);
    EXPECT_ARRAY(grids[0], TLF_I32, DIMS(3, 2), 1, 1, 2, 2, 3, 3);
    EXPECT_ARRAY(grids[1], TLF_I32, DIMS(3, 2), 7, 8, 7, 8, 7, 8);
    cr_assert_eq(tlf_meshgrid(2, vectors, grids, cartesian), TLF_OK);
    EXPECT_ARRAY(grids[0], TLF_I32, DIMS(2, 3), 1, 2, 3, 1, 2, 3);
    EXPECT_ARRAY(grids[1], TLF_I32, DIMS(2, 3), 7, 7, 7, 8, 8, 8);
    cr_assert_eq(tlf_meshgrid(3, vectors, grids, cartesian), TLF_OK);
    EXPECT_KIND(grids[2], TLF_U8, DIMS(2, 3, 4));
    cr_assert_eq(tlf_meshgrid(1, vectors, grids, cartesian), TLF_OK);
    EXPECT_ARRAY(grids[0], TLF_I32, DIMS(3), 1, 2, 3);

    vectors[1] = counting(DIMS(5, 7));
    EXPECT_REFUSED(tlf_meshgrid(3, vectors, grids, NULL), TLF_ERROR_VALUE, "meshgrid", "(5, 7)");
    cr_expect(!grids[0] && !grids[1] && !grids[2]);
    EXPECT_REFUSED(tlf_meshgrid(-1, vectors, grids, NULL), TLF_ERROR_VALUE, "meshgrid", "-1");
    EXPECT_REFUSED(tlf_meshgrid(1, vectors, NULL, NULL), TLF_ERROR_VALUE, "meshgrid", "NULL");
    EXPECT_REFUSED(tlf_meshgrid(1, vectors, grids, &(tlf_meshgrid_opts){0}), TLF_ERROR_VALUE, "meshgrid", "size");
}

DEVICE_TEST(create, refuses_bad_constants)
{
    const int64_t dims[] = {3}, negative[] = {-7}, vast[] = {1LL << 50}, overflowing[] = {1LL << 32, 1LL << 32};
    tlf_array *x = counting(DIMS(37)), *longer = counting(DIMS(41));
    EXPECT_REFUSED(tlf_zeros(fixture, (tlf_dtype)99, 1, dims), TLF_ERROR_TYPE, "zeros", "99");
    EXPECT_REFUSED(tlf_zeros(fixture, TLF_U8, 1, negative), TLF_ERROR_VALUE, "zeros", "-7");
    EXPECT_REFUSED(tlf_zeros(fixture, TLF_U8, 1, vast), TLF_ERROR_MEMORY, "zeros", "1125899906842624");
    EXPECT_REFUSED(tlf_ones(fixture, TLF_U8, 2, overflowing), TLF_ERROR_VALUE, "ones", "4294967296");
    EXPECT_REFUSED(tlf_ones(fixture, TLF_U8, 1, NULL), TLF_ERROR_VALUE, "ones", "NULL");
    EXPECT_REFUSED(tlf_full(fixture, TLF_U8, 1, dims, 256), TLF_ERROR_VALUE, "full", "256", "u8");
    EXPECT_REFUSED(tlf_full(fixture, TLF_I64, 1, dims, 0x1p63), TLF_ERROR_VALUE, "full", "i64");
    EXPECT_REFUSED(tlf_full(fixture, TLF_I32, 1, dims, NAN), TLF_ERROR_VALUE, "full", "nan", "i32");
    EXPECT_REFUSED(tlf_full_like(x, longer), TLF_ERROR_VALUE, "full_like", "37", "41");
    EXPECT_REFUSED(tlf_full_like(x, tlf_int(x, 1LL << 31)), TLF_ERROR_VALUE, "full_like", "2147483648", "i32");
    EXPECT_REFUSED(tlf_full_like(x, tlf_complex(x, 1, 1)), TLF_ERROR_TYPE, "full_like", "i32");
}

DEVICE_TEST(create, refuses_bad_ranges)
{
    EXPECT_REFUSED(tlf_arange(fixture, TLF_I32, 0, 5, 0), TLF_ERROR_VALUE, "arange", "step", "0");
    EXPECT_REFUSED(tlf_arange(fixture, TLF_U8, 0, 257, 1), TLF_ERROR_VALUE, "arange", "256", "u8");
    EXPECT_REFUSED(tlf_arange(fixture, TLF_U64, -1, 5, 1), TLF_ERROR_VALUE, "arange", "-1", "u64");
    EXPECT_REFUSED(tlf_arange(fixture, TLF_I64, 0, 1LL << 50, 1), TLF_ERROR_MEMORY, "arange", "1125899906842624",
                   "largest");
    EXPECT_REFUSED(tlf_arange(fixture, TLF_I64, INT64_MIN, INT64_MAX, 1), TLF_ERROR_VALUE, "arange", "63");
    EXPECT_REFUSED(tlf_arange_real(fixture, TLF_F32, 0, 5, 0), TLF_ERROR_VALUE, "arange_real", "step", "0");
    EXPECT_REFUSED(tlf_arange_real(fixture, TLF_F32, 0, NAN, 1), TLF_ERROR_VALUE, "arange_real", "nan");
    EXPECT_REFUSED(tlf_arange_real(fixture, TLF_F32, 0, INFINITY, 1), TLF_ERROR_VALUE, "arange_real", "inf");
    EXPECT_REFUSED(tlf_arange_real(fixture, TLF_I32, 0, 5, 1), TLF_ERROR_TYPE, "arange_real", "i32");
    EXPECT_REFUSED(tlf_linspace(fixture, TLF_F32, 0, 1, -7, NULL), TLF_ERROR_VALUE, "linspace", "-7");
    EXPECT_REFUSED(tlf_linspace(fixture, TLF_F32, 0, 1, 3, &(tlf_linspace_opts){0}), TLF_ERROR_VALUE, "linspace",
                   "size");
}
