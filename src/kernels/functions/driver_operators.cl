/* The functions of floats, on a device that uses its driver's: a template. */

#if !OWN_FUNCTIONS
#define T $

#define exp_$ exp
#define exp2_$ exp2
#define expm1_$ expm1
#define sinh_$ sinh
#define cosh_$ cosh
#define tanh_$ tanh
#define log_$ log
#define log2_$ log2
#define log10_$ log10
#define log1p_$ log1p
#define asinh_$ asinh
#define acosh_$ acosh
#define atanh_$ atanh
#define sin_$ sin
#define cos_$ cos
#define tan_$ tan
#define asin_$ asin
#define acos_$ acos
#define atan_$ atan
#define atan2_$ atan2
#define pow_$ pow
#define cbrt_$ cbrt
#define erf_$ erf
#define erfc_$ erfc
#define tgamma_$ tgamma
#define lgamma_$ lgamma
#define fmod_$ fmod

/* The quotient comes from the exact remainder, so that the two agree: floor(a / b) can be one too high. */
INLINE T floor_div_$(T a, T b)
{
    const T rest = fmod(a, b);
    const T near = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0));
    const T whole = floor(near) + (near - floor(near) > 0.5f);
    return b == 0 ? a / b : near == 0 ? copysign((T)0, a / b) : whole;
}

INLINE T remainder_$(T a, T b)
{
    const T rest = fmod(a, b);
    return rest == 0 ? copysign((T)0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

INLINE T hypot_$(T a, T b)
{
    return isinf(a) || isinf(b) ? (T)INFINITY : hypot(a, b);
}

/* Equal operands are told apart so that infinities are not subtracted. */
INLINE T logaddexp_$(T a, T b)
{
    return (a > b ? a : b) + log1p(exp(a == b ? 0 : -fabs(a - b)));
}

INLINE T sigmoid_$(T a)
{
    const T small = exp(-fabs(a));
    return (a < 0 ? small : 1) / (1 + small);
}

/* In steps of the stored type, which for f16 are longer than those of T. */
INLINE T nextafter_$(T a, T b)
{
    if (sizeof($_stored) == sizeof(T) || a == b || a != a || b != b)
        return a == b ? b : nextafter(a, b);
    return a == 0 ? copysign((T)0x1p-24f, b) : decode_f16(encode_f16(a) + ((a < b) == (a > 0) ? 1 : -1));
}

#undef T
#endif
