/* Rounding, tests of values, logic, bits, integer powers and clip, over the values where implementations differ. */
#include <float.h>

#include "elementwise/elementwise_reference.h"
#include "elementwise/exact_reference.h"
#include "harness/batch.h"
#include "harness/expect.h"
#include "harness/random.h"

/* Odd, so that the pairs of values fill vectors and leave a tail. */
#define SPECIAL_COUNT 19

/* As counts of a shift, they lie on both sides of 0 and of the width. */
static number special_integer(tlf_dtype type, int i)
{
    uint64_t low = number_bits(lowest_of(type)), high = number_bits(highest_of(type));
    uint64_t width = 8 * tlf_dtype_size(type);
    uint64_t values[] = {0,     1,         2,  3,  -1ULL, -2ULL, -3ULL, width - 1,
                         width, width + 1, 32, 64, 257,   low,   high,  high - 1};
    return i < COUNT_OF(values) ? number_wrap(values[i], type) : random_number(type);
}

static number special_float(tlf_dtype type, int i)
{
    long double epsilon = type == TLF_F16 ? 0x1p-10 : step_error(type);
    long double largest = type == TLF_F16 ? 65504 : type == TLF_F32 ? FLT_MAX : DBL_MAX;
    long double smallest = type == TLF_F16 ? 0x1p-24 : type == TLF_F32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    /* Adding a half and taking the floor is wrong on these two. */
    long double below_half = 0.5 - epsilon / 4, odd = 1 / epsilon + 1;
    long double values[SPECIAL_COUNT] = {0,         -0.0, 1,       -1,       0.5,        -0.5, 1.5,
                                         2.5,       -2.5, 0.3,     -7.7,     below_half, odd,  INFINITY,
                                         -INFINITY, NAN,  largest, smallest, -smallest};
    return number_round(values[i], type);
}

static number special_complex(tlf_dtype type, int i)
{
    long double huge = type == TLF_C64 ? 1e30 : 1e300;
    number values[] = {0,
                       complex_of(-0.0, -0.0),
                       1,
                       I,
                       3 - 4 * I,
                       -2.5 + 1.5 * I,
                       complex_of(NAN, 0),
                       complex_of(1, NAN),
                       complex_of(-INFINITY, 1),
                       complex_of(0, INFINITY),
                       complex_of(3 * huge, 4 * huge),
                       complex_of(3 / huge, -4 / huge)};
    return i < COUNT_OF(values) ? number_round(values[i], type) : random_number(type);
}

static tensor special_pairs(tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    for (int i = 0; i < SPECIAL_COUNT; i++)
        x.values[i] = (is_complex(type)   ? special_complex
                       : is_inexact(type) ? special_float
                                          : special_integer)(type, i);
    x = tensor_broadcast(x, DIMS(SPECIAL_COUNT, SPECIAL_COUNT));
    x.shape = DIMS(x.size);
    return x;
}

static void check_operators(tlf_dtype type)
{
    if (needs_f64(type))
        skip_without_f64();
    name_case("%s, on special values i / %d and i %% %d", tlf_dtype_name(type), SPECIAL_COUNT, SPECIAL_COUNT);
    tensor a = special_pairs(type, DIMS(SPECIAL_COUNT, 1)), b = special_pairs(type, DIMS(SPECIAL_COUNT));
    tlf_array *first = to_device(a), *second = to_device(b), *results[EXACT_COUNT];
    exact_operator taken[EXACT_COUNT];
    int count = 0;
    for (exact_operator op = POSITIVE; op < EXACT_COUNT; op++) {
        if (exact_type(op, type) && !(op == POW && is_inexact(type))) {
            taken[count] = op;
            results[count++] = exact_call(op, first, second);
        }
    }
    tensor *got = to_host_together(count, results);
    for (int i = 0; i < count; i++) {
        tensor expected = reference_exact(taken[i], a, b);
        /* Libraries differ on the reciprocal of a complex infinity. */
        for (int64_t j = 0; j < a.size && is_complex(type) && taken[i] == RECIPROCAL; j++)
            if (isinf(cabsl(a.values[j])))
                got[i].values[j] = expected.values[j];
        expect_same(exact_name(taken[i]), got[i], expected);
    }
}

#define OPERATORS_TEST(name, type, wanted)          \
    DEVICE_TEST(exact, name)                        \
    {                                               \
        if (!(wanted))                              \
            cr_skip_test("only in a larger suite"); \
        check_operators(type);                      \
    }

OPERATORS_TEST(on_bool, TLF_BOOL, suite_is_full())
OPERATORS_TEST(on_i8, TLF_I8, true)
OPERATORS_TEST(on_i16, TLF_I16, suite_is_full())
OPERATORS_TEST(on_i32, TLF_I32, suite_is_full())
OPERATORS_TEST(on_i64, TLF_I64, suite_is_full())
OPERATORS_TEST(on_u8, TLF_U8, suite_is_full())
OPERATORS_TEST(on_u16, TLF_U16, suite_is_full())
OPERATORS_TEST(on_u32, TLF_U32, suite_is_full())
OPERATORS_TEST(on_u64, TLF_U64, suite_is_full())
OPERATORS_TEST(on_f16, TLF_F16, suite_is_full())
OPERATORS_TEST(on_f32, TLF_F32, !suite_is_small())
OPERATORS_TEST(on_f64, TLF_F64, suite_is_full())
OPERATORS_TEST(on_c64, TLF_C64, suite_is_full())
OPERATORS_TEST(on_c128, TLF_C128, suite_is_full())

static void check_result_type(exact_operator op, tlf_dtype type, tlf_dtype second_type)
{
    tlf_dtype common = fixture_type(exact_is_unary(op) ? type : numpy_result_type(type, second_type));
    tlf_array *a = filled(type, DIMS(2, 1), 1), *b = filled(second_type, DIMS(3), 1);
    name_case("%s of %s and %s", exact_name(op), tlf_dtype_name(type), tlf_dtype_name(second_type));
    if (exact_type(op, common))
        EXPECT_KIND(exact_call(op, a, b), exact_type(op, common), DIMS(2, exact_is_unary(op) ? 1 : 3));
    else
        EXPECT_REFUSED(exact_call(op, a, b), TLF_ERROR_TYPE, exact_name(op), tlf_dtype_name(common));
}

DEVICE_TEST(exact, result_types_and_refusals)
{
    for (exact_operator op = POSITIVE; op < EXACT_COUNT; op++)
        for (tlf_dtype a = TLF_BOOL; a <= TLF_C128; a++)
            for (tlf_dtype b = TLF_BOOL; b <= (exact_is_unary(op) ? TLF_BOOL : TLF_C128); b++)
                if (fixture_has(a) && fixture_has(b))
                    check_result_type(op, a, b);
}

FULL_TEST(exact, logic_takes_each_operand_in_its_own_type)
{
    tlf_array *bytes = ARRAY(TLF_U8, DIMS(3), 0, 2, 128), *halves = ARRAY(TLF_F16, DIMS(3), 0, -0.0, NAN);
    tlf_array *results[] = {
        tlf_logical_and(bytes, tlf_int(bytes, 256)),
        tlf_logical_or(halves, tlf_real(halves, 1e-30)),
        tlf_logical_xor(bytes, halves),
    };
    tensor *got = to_host_together(COUNT_OF(results), results);
    expect_same("and", got[0], TENSOR(TLF_BOOL, DIMS(3), 0, 1, 1));
    expect_same("or", got[1], TENSOR(TLF_BOOL, DIMS(3), 1, 1, 1));
    expect_same("xor", got[2], TENSOR(TLF_BOOL, DIMS(3), 0, 1, 0));
}

DEVICE_TEST(exact, ieee_remainder_takes_the_nearest_multiple_and_the_even_one_of_two)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(7), 5, 7, -5, 8, 0x1p100, 1, 1),
              *b = ARRAY(TLF_F32, DIMS(7), 2, 2, 3, -3, 3, INFINITY, 0);
    EXPECT_ARRAY(tlf_ieee_remainder(a, b), TLF_F32, DIMS(7), 1, -1, 1, -1, 1, 1, NAN);
    EXPECT_KIND(tlf_ieee_remainder(filled(TLF_I8, DIMS(2), 1), tlf_int(a, 2)), fixture_type(TLF_F64), DIMS(2));
}

FULL_TEST(exact, from_parts_keeps_each_part_as_it_is)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(3), 1, -0.0, NAN), *b = ARRAY(TLF_F32, DIMS(3), INFINITY, 2, 3);
    EXPECT_ARRAY(tlf_from_parts(a, b), TLF_C64, DIMS(3), complex_of(1, INFINITY), complex_of(-0.0, 2),
                 complex_of(NAN, 3));
    EXPECT_KIND(tlf_from_parts(filled(TLF_I32, DIMS(2, 1), 1), b), fixture_type(TLF_C128), DIMS(2, 3));
}

DEVICE_TEST(exact, powers_with_weak_scalars)
{
    tlf_array *x = ARRAY(TLF_I64, DIMS(3), 3, -1, 0), *y = ARRAY(TLF_F32, DIMS(3), -2, -0.0, INFINITY);
    EXPECT_ARRAY(tlf_pow(x, tlf_int(x, 39)), TLF_I64, DIMS(3), 4052555153018976267, -1, 0);
    EXPECT_ARRAY(tlf_pow(y, tlf_int(y, 2)), TLF_F32, DIMS(3), 4, 0, INFINITY);
    EXPECT_KIND(tlf_pow(y, tlf_int(y, -1)), TLF_F32, DIMS(3));
    EXPECT_KIND(tlf_pow(x, tlf_real(x, 2)), fixture_type(TLF_F64), DIMS(3));
    EXPECT_KIND(tlf_pow(filled(TLF_BOOL, DIMS(3), 1), tlf_int(x, 3)), TLF_I64, DIMS(3));
    EXPECT_REFUSED(tlf_pow(x, tlf_int(x, -7)), TLF_ERROR_VALUE, "pow", "-7");
}

FULL_TEST(exact, clip_propagates_nan_and_lets_the_upper_bound_win)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(7), -5, 0.5, 5, NAN, 1, 1, 1);
    tlf_array *low = ARRAY(TLF_F32, DIMS(7), -1, -1, -1, -1, NAN, 0, 9);
    tlf_array *high = ARRAY(TLF_F32, DIMS(7), 2, 2, 2, 2, 2, NAN, 3);
    EXPECT_ARRAY(tlf_clip(x, low, high), TLF_F32, DIMS(7), -1, 0.5, 2, NAN, NAN, NAN, 3);
}

FULL_TEST(exact, clip_ignores_weak_bounds_beyond_an_integer_type)
{
    tlf_array *x = ARRAY(TLF_U8, DIMS(3), 0, 100, 255);
    EXPECT_ARRAY(tlf_clip(x, tlf_int(x, 7), tlf_int(x, 200)), TLF_U8, DIMS(3), 7, 100, 200);
    EXPECT_ARRAY(tlf_clip(x, tlf_int(x, -1), tlf_int(x, 200)), TLF_U8, DIMS(3), 0, 100, 200);
    EXPECT_ARRAY(tlf_clip(x, tlf_int(x, 7), tlf_int(x, 256)), TLF_U8, DIMS(3), 7, 100, 255);
    EXPECT_ARRAY(tlf_clip(x, tlf_int(x, INT64_MIN), tlf_uint(x, UINT64_MAX)), TLF_U8, DIMS(3), 0, 100, 255);
    EXPECT_KIND(tlf_clip(x, tlf_real(x, 0.5), tlf_int(x, 300)), fixture_type(TLF_F64), DIMS(3));
    EXPECT_KIND(tlf_clip(x, filled(TLF_I8, DIMS(2, 1), 1), x), TLF_I16, DIMS(2, 3));

    /* These would change every element, to a value that the type cannot hold. */
    EXPECT_REFUSED(tlf_clip(x, tlf_int(x, 300), tlf_int(x, 400)), TLF_ERROR_VALUE, "clip", "300", "u8");
    EXPECT_REFUSED(tlf_clip(x, tlf_int(x, -9), tlf_int(x, -7)), TLF_ERROR_VALUE, "clip", "-7", "u8");

    tlf_array *z = filled(TLF_C64, DIMS(3), 1), *longer = filled(TLF_U8, DIMS(41), 1);
    EXPECT_REFUSED(tlf_clip(x, x, z), TLF_ERROR_TYPE, "clip", "c64");
    EXPECT_REFUSED(tlf_clip(x, x, longer), TLF_ERROR_VALUE, "clip", "3", "41");
}
