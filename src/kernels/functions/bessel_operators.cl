/* The Bessel functions of order 0 and 1: a template. Near zero each is a polynomial, with a logarithm and a pole where
 * it has them. Further out it is a slowly changing ratio over sqrt(x), times a wave or an exponential. The order is
 * always a constant. */

#define T $
#define POLYNOMIAL_OF(letter, z) (order ? x * POLYNOMIAL_$(letter##1, z) : POLYNOMIAL_$(letter##0, z))

/* Hankel's form, for an x of 2 or more. Its phase is x less an odd number of eighth turns. That difference would be
 * rounded, so the sine and cosine of x itself are turned instead: by one more quarter for order 1, and again for Y. */
INLINE T bessel_wave_$(const int order, const bool is_y, T x)
{
    const T inverse = 1 / x, z = inverse * inverse, sine = sin_$(x), cosine = cos_$(x);
    const T p = order ? RATIO_$(P1, z) : RATIO_$(P0, z), q = inverse * (order ? RATIO_$(Q1, z) : RATIO_$(Q0, z));
    const T sum = sine + cosine, difference = sine - cosine;
    const T along = order ? difference : sum, across = order ? -sum : difference;
    return (is_y ? p * across + q * along : p * along - q * across) * (CONSTANT_$(M_2_SQRTPI) / 2) / sqrt_$(x);
}

INLINE T bessel_j_$(const int order, T x)
{
    const T size = fabs_$(x), wave = bessel_wave_$(order, false, size);
    return size < 2 ? POLYNOMIAL_OF(J, x * x) : order && x < 0 ? -wave : wave;
}

INLINE T bessel_y_$(const int order, T x)
{
    const T factor = CONSTANT_$(M_2_PI), pole = order ? factor / x : 0, wave = bessel_wave_$(order, true, x);
    const T near = factor * log_$(x) * POLYNOMIAL_OF(J, x * x) + POLYNOMIAL_OF(Y, x * x) - pole;
    return x == 0 ? -INFINITY : x < 2 ? near : wave;
}

/* I(x) / e^|x| */
INLINE T scaled_bessel_i_$(const int order, T x)
{
    const T size = fabs_$(x), inverse = 1 / size;
    if (order)
        return size < 16 ? x / RATIO_$(I1_NEAR, size) : copysign_$(RATIO_$(I1_FAR, inverse) / sqrt_$(size), x);
    return size < 16 ? 1 / RATIO_$(I0_NEAR, size) : RATIO_$(I0_FAR, inverse) / sqrt_$(size);
}

/* At infinity this is NaN, as in SciPy and NumPy. */
INLINE T bessel_i_$(const int order, T x)
{
    const T size = fabs_$(x);
    const T result = size < 1 ? POLYNOMIAL_OF(I, x * x) : times_exp_$(scaled_bessel_i_$(order, x), (Pair_$){size, 0});
    return size < INFINITY ? result : NAN;
}

/* K(x), or K(x) e^x. The far form lacks the exponential that the near one has, so each function multiplies one. */
INLINE T bessel_k_$(const int order, const bool is_scaled, T x)
{
    const T singular = log_$(x) * POLYNOMIAL_OF(I, x * x), inverse = 1 / x;
    const T near = order ? POLYNOMIAL_OF(K, x * x) + singular + inverse : POLYNOMIAL_OF(K, x * x) - singular;
    const T far = (order ? RATIO_$(K1_FAR, inverse) : RATIO_$(K0_FAR, inverse)) / sqrt_$(x);
    const T result = is_scaled ? (x < 1 ? near * exp_$(x) : far) : (x < 1 ? near : far * exp_$(-x));
    return x == 0 ? INFINITY : result;
}

#undef POLYNOMIAL_OF
#undef T
