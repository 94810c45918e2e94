/* The special functions against long double, on every scale of their domains. test_special.py has their edge values. */
#include <float.h>
#include <math.h>

#include "elementwise/special_reference.h"
#include "harness/expect.h"
#include "harness/random.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a definition */
#define REFERENCE(name, value)                                 \
    static long double name##_of(long double x, long double y) \
    {                                                          \
        return (void)y, value;                                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

REFERENCE(erfcx, reference_erfcx(x))
REFERENCE(erfinv, reference_erfinv(x))
REFERENCE(erfcinv, reference_erfcinv(x))
REFERENCE(ndtr, x < 0 ? reference_erfcx(-x * M_SQRT1_2l) * powl(expl(x), -x / 2) / 2 : erfcl(-x * M_SQRT1_2l) / 2)
REFERENCE(log_ndtr, x < 0 ? logl(ndtr_of(x, y)) : log1pl(-ndtr_of(-x, y)))
REFERENCE(ndtri, (-M_SQRT2l) * reference_erfcinv(2 * x))
REFERENCE(rel_entr, (x < y / 2 ? logl(x / y) : log1pl((x - y) / y)) * x)
REFERENCE(digamma, reference_digamma(x))
REFERENCE(beta, tgammal(x) * tgammal(y) / tgammal(x + y) *
                    (1 - reference_digamma(x + y) * (fabsl(x) < fabsl(y) ? x - (x + y - y) : y - (x + y - x))))
REFERENCE(betaln, logl(fabsl(beta_of(x, y))))
REFERENCE(gammainc, reference_gammainc(x, y, false))
REFERENCE(gammaincc, reference_gammainc(x, y, true))
REFERENCE(j0, j0l(x))
REFERENCE(j1, j1l(x))
REFERENCE(y0, y0l(x))
REFERENCE(y1, y1l(x))
REFERENCE(i0e, reference_scaled_i(0, fabsl(x)))
REFERENCE(i1e, copysignl(reference_scaled_i(1, fabsl(x)), x))
REFERENCE(k0e, reference_scaled_k(0, x))
REFERENCE(k1e, reference_scaled_k(1, x))
REFERENCE(i0, i0e_of(x, y) * expl(fabsl(x)))
REFERENCE(i1, i1e_of(x, y) * expl(fabsl(x)))
REFERENCE(k0, k0e_of(x, y) * expl(-x))
REFERENCE(k1, k1e_of(x, y) * expl(-x))

/* Near a zero, ulps are those of the values around it. */
REFERENCE(wave, fabsl(x) < 0.5 ? 0 : 0.8 / sqrtl(fabsl(x)))
REFERENCE(logarithm, logl(2 + fabsl(x)))

typedef struct special_function {
    const char *name;
    long double (*reference)(long double, long double);
    tlf_array *(*unary)(const tlf_array *);
    tlf_array *(*binary)(const tlf_array *, const tlf_array *);
    double least, most; /* of the operands' sizes; a least of 0 stands for the least denormal */
    bool is_signed;
    long double (*scale)(long double, long double);
} special_function;

static const special_function SPECIAL[] = {
    {"erfcx", erfcx_of, tlf_erfcx, .most = 100, .is_signed = true},
    {"erfinv", erfinv_of, tlf_erfinv, .most = 1, .is_signed = true},
    {"erfcinv", erfcinv_of, tlf_erfcinv, .most = 2},
    {"ndtr", ndtr_of, tlf_ndtr, .most = 40, .is_signed = true},
    {"log_ndtr", log_ndtr_of, tlf_log_ndtr, .most = 100, .is_signed = true},
    {"ndtri", ndtri_of, tlf_ndtri, .most = 1},
    {"rel_entr", rel_entr_of, .binary = tlf_rel_entr, .most = 1e30},
    {"digamma", digamma_of, tlf_digamma, .most = 100, .is_signed = true, .scale = logarithm_of},
    {"beta", beta_of, .binary = tlf_beta, .least = 1e-30, .most = 100, .is_signed = true},
    {"betaln", betaln_of, .binary = tlf_betaln, .most = 500, .scale = logarithm_of},
    {"gammainc", gammainc_of, .binary = tlf_gammainc, .most = 300},
    {"gammaincc", gammaincc_of, .binary = tlf_gammaincc, .least = 1e-3, .most = 300},
    {"j0", j0_of, tlf_j0, .most = 1e30, .is_signed = true, .scale = wave_of},
    {"j1", j1_of, tlf_j1, .most = 1e30, .is_signed = true, .scale = wave_of},
    {"y0", y0_of, tlf_y0, .most = 1e30, .scale = wave_of},
    {"y1", y1_of, tlf_y1, .most = 1e30, .scale = wave_of},
    {"i0", i0_of, tlf_i0, .most = 720, .is_signed = true},
    {"i1", i1_of, tlf_i1, .most = 720, .is_signed = true},
    {"k0", k0_of, tlf_k0, .most = 750},
    {"k1", k1_of, tlf_k1, .most = 750},
    {"i0e", i0e_of, tlf_i0e, .most = 1000, .is_signed = true},
    {"i1e", i1e_of, tlf_i1e, .most = 1000, .is_signed = true},
    {"k0e", k0e_of, tlf_k0e, .most = 1000},
    {"k1e", k1e_of, tlf_k1e, .most = 1000},
};

/* Spread evenly, over the exponents, or where the methods change. */
static tensor operands_for(const special_function *f, tlf_dtype type, int count)
{
    double least = f->least ? f->least : type == TLF_F64 ? DBL_TRUE_MIN : FLT_TRUE_MIN;
    tensor x = tensor_zeros(type, DIMS(count));
    for (int i = 0; i < count; i++) {
        const double sizes[] = {random_between(least, f->most), exp(random_between(log(least), log(f->most))),
                                random_between(least, fmin(f->most, 3)), random_between(least, fmin(f->most, 40))};
        x.values[i] =
            number_round(sizes[random_below(COUNT_OF(sizes))] * (f->is_signed && random_one_in(2) ? -1 : 1), type);
    }
    return x;
}

/* The bound is what OpenCL allows erfc and gamma. On a CPU the errors are under half of it. */
static void check_special(const special_function *f, tlf_dtype type)
{
    int count = suite_is_quick() ? 100 : 2000, wrong = 0;
    tensor a = operands_for(f, type, count), b = operands_for(f, type, count);
    tensor got = to_host(f->unary ? f->unary(to_device(a)) : f->binary(to_device(a), to_device(b)));
    for (int i = 0; i < count && wrong < 4; i++) {
        long double x = creall(a.values[i]), y = creall(b.values[i]), found = creall(got.values[i]);
        long double want = f->reference(x, y), size = fmaxl(fabsl(want), f->scale ? f->scale(x, y) : 0);
        long double slack = 16 * (size * step_error(type) + (type == TLF_F64 ? DBL_TRUE_MIN : FLT_TRUE_MIN));
        bool is_right = !isfinite(want) || fabsl(found - want) <= slack || found == creall(number_round(want, type));
        wrong += !is_right;
        cr_expect(is_right, "%s(%.17Lg, %.17Lg) is %.17Lg, expected %.17Lg", f->name, x, y, found, want);
    }
}

static void check_all_special(tlf_dtype type)
{
    skip_if_small();
    for (int i = 0; i < COUNT_OF(SPECIAL); i++)
        check_special(&SPECIAL[i], type);
}

DEVICE_TEST(special, on_f32)
{
    check_all_special(TLF_F32);
}

FULL_TEST(special, on_f64)
{
    skip_without_f64();
    check_all_special(TLF_F64);
}

DEVICE_TEST(special, exponents_of_floats)
{
    skip_if_small();
    tlf_array *x = ARRAY(TLF_F32, DIMS(6), 0, 1, -0.75, 0x3p-149, 0x1p127, INFINITY);
    EXPECT_ARRAY(tlf_binary_exponent(x), TLF_I32, DIMS(6), 0, 1, 0, -147, 128, 0);
    EXPECT_ARRAY(tlf_ldexp(x, ARRAY(TLF_I64, DIMS(6), 999, 0x1p40, 2, -1, -276, -999)), TLF_F32, DIMS(6), 0, INFINITY,
                 -3, 0x2p-149, 0x1p-149, INFINITY);
    EXPECT_REFUSED(tlf_ldexp(x, x), TLF_ERROR_TYPE, "ldexp", "must be an integer");
}

DEVICE_TEST(special, divisors_and_bits_of_integers)
{
    tlf_array *a = ARRAY(TLF_I8, DIMS(5), 0, -128, -128, 84, -1), *b = ARRAY(TLF_I8, DIMS(5), 0, 0, 96, -35, 127);
    EXPECT_ARRAY(tlf_gcd(a, b), TLF_I8, DIMS(5), 0, -128, 32, 7, 1);
    EXPECT_ARRAY(tlf_bitwise_count(a), TLF_U8, DIMS(5), 0, 1, 1, 3, 1);
    EXPECT_REFUSED(tlf_gcd(a, tlf_real(a, 2)), TLF_ERROR_TYPE, "gcd", "not a type");
}
