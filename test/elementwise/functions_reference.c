#include "elementwise/functions_reference.h"

static long double rsqrt_real(long double x)
{
    return 1 / sqrtl(x);
}

static long double sigmoid_real(long double x)
{
    return 1 / (1 + expl(-x));
}

static number rsqrt_complex(number z)
{
    return 1 / csqrtl(z);
}

static number sigmoid_complex(number z)
{
    return creall(z) < 0 ? cexpl(z) / (1 + cexpl(z)) : 1 / (1 + cexpl(-z));
}

static number scaled(number z, long double factor)
{
    return complex_of(creall(z) * factor, cimagl(z) * factor);
}

static number exp2_complex(number z)
{
    number turn = cexpl(complex_of(0, cimagl(z) * M_LN2l));
    return fabsl(creall(z)) < 10000 && isfinite(cimagl(z)) ? scaled(turn, exp2l(creall(z))) : cexpl(scaled(z, M_LN2l));
}

static number expm1_complex(number z)
{
    long double x = creall(z), y = cimagl(z), half = sinl(y / 2);
    return complex_of(cabsl(z) < 1 ? expm1l(x) * cosl(y) - 2 * half * half : creall(cexpl(z)) - 1, cimagl(cexpl(z)));
}

static number log2_complex(number z)
{
    return scaled(clogl(z), M_LOG2El);
}

static number log10_complex(number z)
{
    return scaled(clogl(z), M_LOG10El);
}

static number log1p_complex(number z)
{
    long double x = creall(z), y = cimagl(z);
    if (cabsl(z) < 0.25)
        return complex_of(log1pl(x * (2 + x) + y * y) / 2, atan2l(y, 1 + x));
    return clogl(complex_of(1 + x, y));
}

static number pow_complex(number a, number b)
{
    return b == 0 ? 1 : a == 0 && creall(b) > 0 ? 0 : cpowl(a, b);
}

static long double pow_real(long double x, long double y, tlf_dtype type)
{
    return (void)type, powl(x, y);
}

static long double atan2_real(long double x, long double y, tlf_dtype type)
{
    return (void)type, atan2l(x, y);
}

static long double hypot_real(long double x, long double y, tlf_dtype type)
{
    return (void)type, hypotl(x, y);
}

static long double copysign_real(long double x, long double y, tlf_dtype type)
{
    return (void)type, copysignl(x, y);
}

static long double logaddexp_real(long double x, long double y, tlf_dtype type)
{
    return (void)type, x == y ? x + M_LN2l : (x > y ? x : y) + log1pl(expl(-fabsl(x - y)));
}

static long double nextafter_real(long double x, long double y, tlf_dtype type)
{
    if (type != TLF_F16)
        return type == TLF_F32 ? nextafterf((float)x, (float)y) : nextafter((double)x, (double)y);
    if (isnan(x) || isnan(y) || x == y)
        return x == y ? y : NAN;
    uint16_t bits = 0;
    number_store(&bits, 0, type, x == 0 ? copysignl(0, y) : x);
    bits += x == 0 || (y > x) == (x > 0) ? 1 : -1;
    return creall(number_load(&bits, 0, type));
}

/* Near its zeros, lgamma is a difference of terms that are not small. */
static long double lgamma_scale(number a, number b, number result)
{
    return (void)a, (void)b, fmaxl(cabsl(result), 1);
}

/* The two terms may cancel, and the second carries the rounding of a - b. */
static long double logaddexp_scale(number a, number b, number result)
{
    long double gap = cabsl(a - b);
    return isfinite(gap) ? cabsl(result) + (2 + gap) * log1pl(expl(-gap)) : cabsl(result);
}

/* In these two an angle is a rounded product, so its error grows with it. */
static long double exp2_scale(number a, number b, number result)
{
    return (void)b, cabsl(result) * (1 + fabsl(cimagl(a)) / 8);
}

static long double pow_scale(number a, number b, number result)
{
    return cabsl(result) * (a == 0 ? 1 : 1 + cabsl(b * clogl(a)));
}

/* Near a pole, 1 + exp(-a) cancels. */
static long double sigmoid_scale(number a, number b, number result)
{
    return (void)a, (void)b, cabsl(result) * fmaxl(cabsl(1 - result), 1);
}

/* The first figure is from table 7.1 of the OpenCL 1.2 specification. What that lacks is allowed the sum of its
 * steps in the usual formula, with 2.5 for a division and 0.5 for other arithmetic: sigmoid is 3 + 0.5 + 2.5, and
 * logaddexp 3 + 2 + 1. lgamma has no bound there, and takes gamma's.
 *
 * The second figure, for complex numbers, is in ulps of the result's modulus, and is such a sum too: 8 for a product
 * of two functions or for the logarithm of a hypot, 16 for a quotient of those or a function of complex roots. */
const function functions[FUNCTION_COUNT] = {
    {"sqrt", 3, 8, tlf_sqrt, sqrtl, csqrtl, .traits = 0},
    {"rsqrt", 2, 16, tlf_rsqrt, rsqrt_real, rsqrt_complex, .traits = NO_SPECIAL_VALUES},
    {"exp", 3, 8, tlf_exp, expl, cexpl, .traits = PERIODIC_IN_IMAGINARY},
    {"exp2", 3, 8, tlf_exp2, exp2l, exp2_complex, .traits = PERIODIC_IN_IMAGINARY, .complex_scale = exp2_scale},
    {"expm1", 3, 16, tlf_expm1, expm1l, expm1_complex, .traits = PERIODIC_IN_IMAGINARY | OPEN_AT_ZERO},
    {"log", 3, 8, tlf_log, logl, clogl, .traits = 0},
    {"log2", 3, 8, tlf_log2, log2l, log2_complex, .traits = 0},
    {"log10", 3, 8, tlf_log10, log10l, log10_complex, .traits = 0},
    {"log1p", 2, 8, tlf_log1p, log1pl, log1p_complex, .traits = OPEN_AT_ZERO},
    {"sigmoid", 6, 16, tlf_sigmoid, sigmoid_real, sigmoid_complex, .traits = NO_SPECIAL_VALUES,
     .complex_scale = sigmoid_scale},
    {"sin", 4, 8, tlf_sin, sinl, csinl, .traits = ODD | PERIODIC_IN_REAL},
    {"cos", 4, 8, tlf_cos, cosl, ccosl, .traits = EVEN | PERIODIC_IN_REAL},
    {"tan", 5, 16, tlf_tan, tanl, ctanl, .traits = ODD | PERIODIC_IN_REAL},
    {"asin", 4, 16, tlf_asin, asinl, casinl, .traits = ODD},
    {"acos", 4, 16, tlf_acos, acosl, cacosl, .traits = 0},
    {"atan", 5, 16, tlf_atan, atanl, catanl, .traits = ODD},
    {"sinh", 4, 8, tlf_sinh, sinhl, csinhl, .traits = ODD | PERIODIC_IN_IMAGINARY},
    {"cosh", 4, 8, tlf_cosh, coshl, ccoshl, .traits = EVEN | PERIODIC_IN_IMAGINARY},
    {"tanh", 5, 16, tlf_tanh, tanhl, ctanhl, .traits = ODD | PERIODIC_IN_IMAGINARY},
    {"asinh", 4, 16, tlf_asinh, asinhl, casinhl, .traits = ODD},
    {"acosh", 4, 16, tlf_acosh, acoshl, cacoshl, .traits = 0},
    {"atanh", 5, 16, tlf_atanh, atanhl, catanhl, .traits = ODD},
    {"cbrt", 2, .unary = tlf_cbrt, .on_real = cbrtl},
    {"erf", 16, .unary = tlf_erf, .on_real = erfl},
    {"erfc", 16, .unary = tlf_erfc, .on_real = erfcl},
    {"gamma", 16, .unary = tlf_gamma, .on_real = tgammal},
    {"lgamma", 16, .unary = tlf_lgamma, .on_real = lgammal, .scale = lgamma_scale},
    {"pow", 16, 16, .traits = NO_SPECIAL_VALUES, .binary = tlf_pow, .on_reals = pow_real, .on_complexes = pow_complex,
     .complex_scale = pow_scale},
    {"atan2", 6, .binary = tlf_atan2, .on_reals = atan2_real},
    {"hypot", 4, .binary = tlf_hypot, .on_reals = hypot_real},
    {"logaddexp", 6, .binary = tlf_logaddexp, .on_reals = logaddexp_real, .scale = logaddexp_scale},
    {"copysign", 0, .binary = tlf_copysign, .on_reals = copysign_real},
    {"nextafter", 0, .binary = tlf_nextafter, .on_reals = nextafter_real},
};

tlf_array *function_call(const function *f, const tlf_array *a, const tlf_array *b)
{
    return f->unary ? f->unary(a) : f->binary(a, b);
}

bool function_takes(const function *f, tlf_dtype type)
{
    return !is_complex(type) || f->on_complex || f->on_complexes;
}

number reference_function(const function *f, number a, number b, tlf_dtype type)
{
    if (is_complex(type))
        return f->unary ? f->on_complex(a) : f->on_complexes(a, b);
    return f->unary ? f->on_real(creall(a)) : f->on_reals(creall(a), creall(b), type);
}
