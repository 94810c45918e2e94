/* Every rounded function against libm: on ordinary values, at the ends of the range, on branch cuts, and on special
 * values. */
#include <float.h>

#include "backend/traits.h"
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

/* The results of those of `count` functions that take the operands' type, in order. */
static tensor *results_of(const function *list, int count, tensor a, tensor b)
{
    tlf_array *first = to_device(a), *second = to_device(b), *results[FUNCTION_COUNT];
    int taken = 0;
    for (const function *f = list; f < list + count; f++)
        if (function_takes(f, a.type))
            results[taken++] = function_call(f, first, second);
    return to_host_together(taken, results);
}

static void expect_functions(const function *list, int count, tensor a, tensor b)
{
    const tensor *got = results_of(list, count, a, b);
    for (const function *f = list; f < list + count; f++)
        if (function_takes(f, a.type))
            expect_function(f, a, b, *got++);
}

static void check_functions(tlf_dtype type)
{
    skip_if_small();
    if (needs_f64(type))
        skip_without_f64();
    name_case("%s", tlf_dtype_name(type));
    tensor a, b;
    make_operands(type, &a, &b);
    expect_functions(functions, FUNCTION_COUNT, a, b);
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

/* The tests from here to `exact_powers` are of the code in kernels/functions, and would otherwise be of a driver's. */
static void skip_without_own_functions(void)
{
    skip_if_small();
    skip_without_f64();
    if (!context_traits(fixture)->is_cpu)
        cr_skip_test("only a CPU has the library's own functions");
}

static long double either_sign(long double x)
{
    return random_one_in(2) ? x : -x;
}

static long double of_any_exponent(bool wide)
{
    return exp2l(wide ? random_between(-1075, 1024) : random_between(-150, 128));
}

/* Where a method changes, a result overflows or vanishes, or a function has a zero or a pole. */
static long double seam(bool wide)
{
    long double largest = wide ? DBL_MAX : FLT_MAX, least = wide ? DBL_TRUE_MIN : FLT_TRUE_MIN;
    long double normal = wide ? DBL_MIN : FLT_MIN, few = random_below(8), many = floor(exp2(random_between(0, 25)));
    const long double seams[] = {
        few / 2,
        random_below(wide ? 190 : 45),
        (few + 0.5L) * M_LN2l / 2,
        (random_below(wide ? 1080 : 155) + 0.5L) * M_LN2l,
        ldexpl(M_SQRT2l, (int)few - 4),
        ldexpl(M_SQRT2l, (int)few - 4) - 1,
        ldexpl(1, (int)random_below(64)),
        few * M_PI_4l,
        many * M_PI_2l,
        (1 + random_below(2)) / sqrtl(5), /* the sines of the angles whose tangents are 1/2 and 2 */
        logl(largest) + random_below(2) * M_LN2l,
        logl(random_one_in(2) ? least : normal),
        log2l(random_one_in(2) ? least : largest),
        sqrtl(-logl(random_one_in(2) ? least : normal)),
        wide ? 171.6243769563027L : 35.04009L, /* gamma overflows */
        normal,
    };
    return seams[random_below(COUNT_OF(seams))];
}

/* From 1/4 of x away to less than its last bit. */
static long double close_to(long double x, bool wide)
{
    return x * (1 + either_sign(exp2l(-random_between(2, wide ? 55 : 26))));
}

static long double first_operand(bool wide)
{
    const long double choices[] = {of_any_exponent(wide), ordinary(), close_to(seam(wide), wide)};
    return either_sign(choices[random_below(COUNT_OF(choices))]);
}

static long double second_operand(long double first, bool wide)
{
    const long double choices[] = {
        first_operand(wide),
        random_below(40),
        random_between(0, wide ? 750 : 105) / logl(fabsl(first)), /* a power of any size */
        close_to(ldexpl(first, (int)random_below(3) - 1), wide),  /* the seams of atan2 */
        first / floor(exp2(random_between(0, 30))),               /* a quotient that is almost whole */
    };
    return either_sign(choices[random_below(COUNT_OF(choices))]);
}

static long double fmod_real(long double x, long double y, tlf_dtype type)
{
    return (void)type, fmodl(x, y);
}

static void sweep_functions(tlf_dtype type)
{
    static const function exact[] = {{"fmod", 0, .binary = tlf_fmod, .on_reals = fmod_real},
                                     {"round_away", 0, .unary = tlf_round_away, .on_real = roundl}};
    skip_without_own_functions();
    name_case("%s", tlf_dtype_name(type));
    tensor a = tensor_zeros(type, DIMS(30001)), b = tensor_zeros(type, a.shape);
    for (int64_t i = 0; i < a.size; i++) {
        a.values[i] = number_round(first_operand(type == TLF_F64), type);
        b.values[i] = number_round(second_operand(creall(a.values[i]), type == TLF_F64), type);
    }
    expect_functions(functions, FUNCTION_COUNT, a, b);
    expect_functions(exact, COUNT_OF(exact), a, b);
}

FULL_TEST(functions, dense_sweep_of_f32)
{
    sweep_functions(TLF_F32);
}

FULL_TEST(functions, dense_sweep_of_f64)
{
    sweep_functions(TLF_F64);
}

FULL_TEST(functions, exact_powers)
{
    skip_without_own_functions();
    for (tlf_dtype type = TLF_F32; type <= TLF_F64; type++) {
        tlf_array *x = ARRAY(type, DIMS(5), 10, -3, 4095, 49, 0.25), *y = ARRAY(type, DIMS(5), 10, 15, 1, 1.5, -0.5);
        tlf_array *results[] = {
            tlf_pow(x, y),
            tlf_cbrt(ARRAY(type, DIMS(5), 27, -1000, 0.125, 16581375, 343)),
            tlf_log10(ARRAY(type, DIMS(5), 1, 10, 1000, 1e7, 1e10)),
            tlf_gamma(ARRAY(type, DIMS(5), 1, 2, 5, 8, 14)),
        };
        tensor *got = to_host_together(COUNT_OF(results), results);
        expect_same("pow", got[0], TENSOR(type, DIMS(5), 1e10, -14348907, 4095, 343, 2));
        expect_same("cbrt", got[1], TENSOR(type, DIMS(5), 3, -10, 0.5, 255, 7));
        expect_same("log10", got[2], TENSOR(type, DIMS(5), 0, 1, 3, 7, 10));
        expect_same("gamma", got[3], TENSOR(type, DIMS(5), 1, 1, 24, 5040, 6227020800));
    }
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
