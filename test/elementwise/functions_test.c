/* Every rounded function against libm: on ordinary values, at the ends of the range, on branch cuts, and on special
 * values. */
#include <float.h>

#include "elementwise/elementwise_reference.h"
#include "elementwise/functions_reference.h"
#include "harness/batch.h"
#include "harness/expect.h"
#include "harness/random.h"

static long double part_of(number z, int part)
{
    return part ? cimagl(z) : creall(z);
}

static bool is_finite(number z)
{
    return isfinite(creall(z)) && isfinite(cimagl(z));
}

/* Whether this part of f(z) may have either sign: in Annex G, where it would follow from a NaN or an infinite angle. */
static bool sign_is_open(const function *f, number z, int part)
{
    if (f->traits & OPEN_AT_ZERO && z == 0)
        return part == 0;
    return (f->traits & PERIODIC_IN_REAL && !isfinite(creall(z))) ||
           (f->traits & PERIODIC_IN_IMAGINARY && !isfinite(cimagl(z))) || (f->traits & EVEN && is_nan(z)) ||
           (isnan(part_of(z, part)) && (part == 1 || f->traits & ODD));
}

static long double slack_of(const function *f, number a, number b, number want, tlf_dtype type)
{
    /* A part that overflows does not excuse the other. */
    number rounded = number_round(want, type);
    want = complex_of(isfinite(creall(rounded)) || !is_complex(type) ? creall(want) : 0,
                      isfinite(cimagl(rounded)) ? cimagl(want) : 0);
    long double (*scale)(number, number, number) = is_complex(type) ? f->complex_scale : f->scale;
    long double size = scale && is_finite(a) ? scale(a, b, want) : cabsl(want);
    long double ulp = size * step_error(type) + (needs_f64(type) ? DBL_TRUE_MIN : FLT_TRUE_MIN);
    return (is_complex(type) ? f->complex_ulps : f->ulps) * ulp;
}

/* Rounding both ends of the interval lets f16 round what it computed in f32, and any type overflow. */
static bool is_within(long double got, long double want, long double slack, tlf_dtype type)
{
    return got >= creall(number_round(want - slack, type)) && got <= creall(number_round(want + slack, type));
}

static bool is_right(const function *f, number a, number b, number got, tlf_dtype type)
{
    number want = reference_function(f, a, b, type);
    bool loose = is_complex(type) && f->traits & NO_SPECIAL_VALUES;
    if (loose && !(is_finite(a) && (f->unary || is_finite(b)) && is_finite(number_round(want, type))))
        return true;

    long double slack = slack_of(f, a, b, want, type);
    bool angle_is_lost = f->unary == tlf_exp2 && fabsl(cimagl(a)) * step_error(type) > 1;
    for (int part = 0; part <= is_complex(type); part++) {
        long double found = part_of(got, part), exact = part_of(want, part);
        if (is_complex(type) && (sign_is_open(f, a, part) || angle_is_lost))
            found = copysignl(found, exact);
        bool signed_zero = exact == 0 && !loose;
        bool right = isnan(exact)                  ? isnan(found)
                     : isinf(exact) || signed_zero ? found == exact && !signbit(found) == !signbit(exact)
                                                   : is_within(found, exact, slack, real_type(type));
        if (!right)
            return false;
    }
    return true;
}

static void expect_function(const function *f, tensor a, tensor b, tensor got)
{
    cr_assert_eq(got.type, a.type, "%s of %s gives %s", f->name, tlf_dtype_name(a.type), tlf_dtype_name(got.type));
    int wrong = 0;
    for (int64_t i = 0; i < a.size && wrong < 4; i++) {
        number x = a.values[i], y = b.values[i];
        if (is_right(f, x, y, got.values[i], a.type))
            continue;
        wrong++;
        cr_expect_fail("%s: %s(%s%s) is %s, expected %s", case_name(), f->name, number_text(x, a.type),
                       f->unary ? "" : text(", %s", number_text(y, a.type)), number_text(got.values[i], a.type),
                       number_text(reference_function(f, x, y, a.type), a.type));
    }
}

/* Each with both signs. As the two parts of a complex number, they give both sides of every cut and its ends. */
static tensor landmarks(tlf_dtype type)
{
    bool wide = type == TLF_F64, half = type == TLF_F16;
    long double largest = wide ? DBL_MAX : half ? 65504 : FLT_MAX, epsilon = half ? 0x1p-10 : step_error(type);
    long double normal = wide ? DBL_MIN : half ? 0x1p-14 : FLT_MIN;
    long double sizes[] = {
        0,
        1,
        INFINITY,
        0.5,
        2,
        3,
        M_PI_2l,
        1 - epsilon,
        1 + epsilon,
        1e-3,
        sqrtl(epsilon) / 8,
        30,
        logl(largest) + 0.25, /* exp overflows, but neither cosh nor its product with a cosine need to */
        4 / epsilon,
        4 * sqrtl(largest), /* its square overflows, and the next one's underflows */
        sqrtl(normal) * epsilon,
        largest,
        normal,
        normal * epsilon,
    };
    tensor x = tensor_zeros(type, DIMS(2 * COUNT_OF(sizes) + 1));
    for (int i = 0; i < 2 * COUNT_OF(sizes); i++)
        x.values[i] = number_round(i % 2 ? -sizes[i / 2] : sizes[i / 2], type);
    x.values[x.size - 1] = NAN;
    return x;
}

static long double ordinary(void)
{
    return random_between(-1, 1) * (random_one_in(2) ? 2 : exp2(random_between(-12, 7)));
}

/* Every pair of landmarks, as two operands or as the parts of one, and then random values. */
static void make_operands(tlf_dtype type, tensor *a, tensor *b)
{
    const number powers[] = {0, 1, 2, 3, -1, -2, 0.5, I, 1.5 - 2 * I};
    tensor marks = landmarks(real_type(type));
    *a = tensor_zeros(type, DIMS(marks.size * marks.size + 2000));
    *b = tensor_zeros(type, a->shape);
    for (int64_t i = 0; i < a->size; i++) {
        bool marked = i < marks.size * marks.size;
        long double x = marked ? creall(marks.values[i / marks.size]) : ordinary();
        long double y = marked ? creall(marks.values[i % marks.size]) : ordinary();
        number power = i % 2 ? powers[random_below(COUNT_OF(powers))] : random_number(type);
        a->values[i] = number_round(complex_of(x, y), type);
        b->values[i] = number_round(is_complex(type) ? power : y, type);
    }
}

static void check_functions(tlf_dtype type)
{
    skip_if_small();
    if (needs_f64(type))
        skip_without_f64();
    name_case("%s", tlf_dtype_name(type));
    tensor a, b;
    make_operands(type, &a, &b);
    tlf_array *first = to_device(a), *second = to_device(b), *results[FUNCTION_COUNT];
    const function *taken[FUNCTION_COUNT];
    int count = 0;
    for (const function *f = functions; f < functions + FUNCTION_COUNT; f++) {
        if (function_takes(f, type)) {
            taken[count] = f;
            results[count++] = function_call(f, first, second);
        }
    }
    tensor *got = to_host_together(count, results);
    for (int i = 0; i < count; i++)
        expect_function(taken[i], a, b, got[i]);
}

FULL_TEST(functions, on_f16)
{
    check_functions(TLF_F16);
}

DEVICE_TEST(functions, on_f32)
{
    check_functions(TLF_F32);
}

FULL_TEST(functions, on_f64)
{
    check_functions(TLF_F64);
}

FULL_TEST(functions, on_c64)
{
    check_functions(TLF_C64);
}

FULL_TEST(functions, on_c128)
{
    check_functions(TLF_C128);
}

DEVICE_TEST(functions, integers_are_converted_first)
{
    tlf_array *legs = tlf_hypot(ARRAY(TLF_I8, DIMS(2), -128, 90), ARRAY(TLF_I8, DIMS(2), 96, 120));
    EXPECT_ARRAY(legs, TLF_F16, DIMS(2), 160, 150);
    tensor logarithms = tensor_within(TENSOR(fixture_type(TLF_F64), DIMS(3), -INFINITY, 0, 63), 3 * FLT_EPSILON);
    EXPECT_TENSOR(tlf_log2(ARRAY(TLF_U64, DIMS(3), 0, 1, 0x1p63)), logarithms);
}

static void check_result_types(const function *f, tlf_dtype type, tlf_dtype second_type)
{
    /* NumPy takes the first float that holds each operand, so i8 and u8 give f16 although together they are i16. */
    tlf_dtype common = f->unary ? type : numpy_result_type(numpy_result_type(type, TLF_F16), second_type);
    tlf_array *a = filled(type, DIMS(2, 1), 1), *b = filled(second_type, DIMS(3), 1);
    name_case("%s of %s and %s", f->name, tlf_dtype_name(type), tlf_dtype_name(second_type));
    if (function_takes(f, common))
        EXPECT_KIND(function_call(f, a, b), fixture_type(numpy_result_type(common, TLF_F16)),
                    DIMS(2, f->unary ? 1 : 3));
    else
        EXPECT_REFUSED(function_call(f, a, b), TLF_ERROR_TYPE, f->name, tlf_dtype_name(fixture_type(common)));
}

UNTILED_TEST(functions, result_types_and_refusals)
{
    /* The powers of integers are integers: see exact_test.c. */
    for (const function *f = functions; f < functions + FUNCTION_COUNT; f++)
        for (tlf_dtype a = f->binary == tlf_pow ? TLF_F16 : TLF_BOOL; a <= TLF_C128; a++)
            for (tlf_dtype b = TLF_BOOL; b <= (f->unary ? TLF_BOOL : TLF_C128); b++)
                if (fixture_has(a) && fixture_has(b))
                    check_result_types(f, a, b);
}
