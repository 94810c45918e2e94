/* Result types, and weak scalars. Results are lazy, so asking for a type compiles nothing. */
#include "elementwise/elementwise_reference.h"
#include "harness/expect.h"

static void expect_type(const char *what, const tlf_array *x, tlf_dtype expected)
{
    cr_expect_eq(tlf_dtype_of(x), expected, "%s: %s gives %s, expected %s", case_name(), what,
                 x ? tlf_dtype_name(tlf_dtype_of(x)) : tlf_error_message(), tlf_dtype_name(expected));
}

#define EXPECT_TYPE(x, expected) expect_type(#x, x, expected)

static void check_pair(tlf_dtype first, tlf_dtype second)
{
    name_case("%s with %s", tlf_dtype_name(first), tlf_dtype_name(second));
    /* Unlike NumPy 1, NumPy 2 gives a rank-0 array's type its full weight. */
    tlf_array *a = filled(first, DIMS(2), 1), *b = filled(second, RANK_0, 1);
    tlf_dtype common = numpy_result_type(first, second);
    for (formula f = ADD; f < FORMULA_COUNT; f++)
        if (formula_takes(f, formula_is_unary(f) ? first : common))
            expect_type(formula_name(f), formula_call(f, a, b), formula_type(f, first, second));
    EXPECT_TYPE(tlf_where(a, a, b), fixture_type(common));
}

static void check_all_pairs(const char *setup_name)
{
    fixture_open(setup_named(setup_name));
    for (tlf_dtype first = TLF_BOOL; first <= TLF_C128; first++)
        for (tlf_dtype second = TLF_BOOL; second <= TLF_C128; second++)
            if (fixture_has(first) && fixture_has(second))
                check_pair(first, second);
    cr_expect_eq(stats_of(fixture).launches, 0);
    fixture_close();
}

Test(promotion, follows_numpy)
{
    check_all_pairs("gpu");
}

Test(promotion, stops_at_f32_without_f64)
{
    check_all_pairs("gpu_no_ptx_no_f64");
}

DEVICE_TEST(promotion, weak_scalars_widen_only_to_their_kind)
{
    skip_without_f64();
    for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++) {
        name_case("%s", tlf_dtype_name(type));
        tlf_array *x = filled(type, DIMS(2), 1);
        EXPECT_TYPE(tlf_add(x, tlf_int(x, 3)), type == TLF_BOOL ? TLF_I64 : type);
        EXPECT_TYPE(tlf_mul(tlf_real(x, 0.1), x), is_inexact(type) ? type : TLF_F64);
        EXPECT_TYPE(tlf_add(x, tlf_complex(x, 0, 1)), is_inexact(type) ? numpy_result_type(type, TLF_C64) : TLF_C128);
        EXPECT_TYPE(tlf_where(x, x, tlf_real(x, 0.5)), is_inexact(type) ? type : TLF_F64);
        EXPECT_TYPE(tlf_add(tlf_uint(x, 3), x), type == TLF_BOOL ? TLF_I64 : type);
    }
}

FULL_TEST(promotion, weak_scalars_alone_are_widest)
{
    skip_without_f64();
    tlf_array *like = filled(TLF_U8, DIMS(2), 1);
    EXPECT_SCALAR(tlf_int(like, INT64_MIN), TLF_I64, INT64_MIN);
    EXPECT_SCALAR(tlf_uint(like, UINT64_MAX), TLF_U64, UINT64_MAX);
    EXPECT_SCALAR(tlf_real(like, 0.1), TLF_F64, 0.1);
    EXPECT_SCALAR(tlf_complex(like, 0.1, -2), TLF_C128, 0.1 - 2 * I);
    cr_expect_eq(tlf_context_of(tlf_int(like, 1)), fixture);
}

FULL_TEST(promotion, weak_scalars_round_to_the_other_type_first)
{
    tlf_array *single = ARRAY(TLF_F32, DIMS(2), 0.1, 0.2), *half = ARRAY(TLF_F16, DIMS(2), 0.1, 0.2);
    EXPECT_ARRAY(tlf_equal(single, tlf_real(single, 0.1)), TLF_BOOL, DIMS(2), 1, 0);
    EXPECT_ARRAY(tlf_sub(half, tlf_real(half, 0.1)), TLF_F16, DIMS(2), 0, 0.1);
}

FULL_TEST(promotion, weak_integers_must_fit)
{
    tlf_array *bytes = ARRAY(TLF_U8, DIMS(2), 0, 200), *longs = ARRAY(TLF_I64, DIMS(1), 1);
    EXPECT_ARRAY(tlf_add(bytes, tlf_int(bytes, 255)), TLF_U8, DIMS(2), 255, 199);

    tlf_array *too_high = tlf_int(bytes, 256), *negative = tlf_int(bytes, -1), *huge = tlf_uint(longs, 1ULL << 63);
    EXPECT_REFUSED(tlf_add(bytes, too_high), TLF_ERROR_VALUE, "add", "256", "u8");
    EXPECT_REFUSED(tlf_mul(negative, bytes), TLF_ERROR_VALUE, "mul", "-1", "u8");
    EXPECT_REFUSED(tlf_sub(longs, huge), TLF_ERROR_VALUE, "sub", "9223372036854775808", "i64");
}

FULL_TEST(promotion, weak_integers_compare_even_if_they_do_not_fit)
{
    tlf_array *bytes = ARRAY(TLF_U8, DIMS(3), 0, 44, 255), *longs = ARRAY(TLF_I64, DIMS(2), -1, INT64_MAX);
    EXPECT_ARRAY(tlf_less(bytes, tlf_int(bytes, 300)), TLF_BOOL, DIMS(3), 1, 1, 1);
    EXPECT_ARRAY(tlf_less(bytes, tlf_int(bytes, -1)), TLF_BOOL, DIMS(3), 0, 0, 0);
    EXPECT_ARRAY(tlf_equal(longs, tlf_uint(longs, UINT64_MAX)), TLF_BOOL, DIMS(2), 0, 0);
}

Test(promotion, a_device_without_f64_refuses_it_and_does_without)
{
    skip_if_quick();
    fixture_open(setup_named("gpu_no_ptx_no_f64"));
    tlf_array *x = ARRAY(TLF_I32, DIMS(2), 1, 4);
    EXPECT_ARRAY(tlf_mul(x, tlf_real(x, 0.5)), TLF_F32, DIMS(2), 0.5, 2);
    EXPECT_TYPE(tlf_add(x, tlf_complex(x, 0, 1)), TLF_C64);
    EXPECT_REFUSED(tlf_from_host(fixture, TLF_F64, 0, NULL, &(double){1}), TLF_ERROR_TYPE, "from_host", "f64");
    EXPECT_REFUSED(tlf_cast(x, TLF_C128), TLF_ERROR_TYPE, "cast", "c128");
    EXPECT_REFUSED(tlf_sum(x, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .dtype = TLF_F64)), TLF_ERROR_TYPE, "sum", "f64");
    fixture_close();
}
