/* What the operators of COST_SPECIAL share: a template. Drivers have none of those, so every device runs this code. It
 * is written in T alone, and keeps to the rules of function_tools.cl, except that it may choose between two calls. A
 * GPU then makes only one of them, and a CPU's compiler still turns both into vectors. */

#define T $

#if !OWN_FUNCTIONS
/* As in exponent_operators.cl. */
INLINE T scale_$(T x, T k)
{
    return ldexp(x, (int)k);
}

INLINE T split_$(T x, T *k)
{
    int exponent;
    const T m = frexp(x, &exponent);
    const bool is_low = m < CONSTANT_$(M_SQRT1_2);
    *k = exponent - is_low;
    return is_low ? 2 * m : m;
}
#endif

INLINE T multiply_add_$(T a, T b, T c)
{
#if IS_CPU
    return a * b + c;
#else
    return fma(a, b, c);
#endif
}

/* For up to 16 terms. A loop that starts from `count` is unrolled too late for the code around it to become vectors. */
INLINE T horner_$(constant T *terms, const int count, T x)
{
    T sum = terms[count - 1];
#pragma unroll
    for (int i = 14; i >= 0; i--)
        if (i < count - 1)
            sum = multiply_add_$(sum, x, terms[i]);
    return sum;
}

INLINE T ratio_$(constant T *terms, const int count, T x)
{
    return terms[0] + x * horner_$(terms + 1, count / 2, x) / horner_$(terms + 1 + count / 2, count / 2, x);
}

/* These read a table of special_coefficients.cl. */
#define LENGTH_OF(table) (int)(sizeof(table) / sizeof(table[0]))
#define POLYNOMIAL_$(name, x) horner_$(name##_$, LENGTH_OF(name##_$), x)
#define RATIO_$(name, x) ratio_$(name##_$, LENGTH_OF(name##_$), x)

INLINE bool is_positive_and_finite_$(T x)
{
    return (x > 0) & (x < INFINITY);
}

/* The k for which |x| is from 2^(k - 1) up to 2^k, or 0 if there is none. */
INLINE T binary_exponent_$(T x)
{
    T k;
    const T m = split_$(fabs_$(x), &k);
    return is_positive_and_finite_$(fabs_$(x)) ? k + (m < 1 ? 0 : (T)1) : 0;
}

/* x 2^n for a whole n. Scaling only the fraction rounds a denormal result once. */
INLINE T ldexp_$(T x, T n)
{
    T k;
    const T m = split_$(fabs_$(x), &k), result = scale_$(m, within_$(k + n, IS_DOUBLE_$ ? 1500 : 200));
    return is_positive_and_finite_$(fabs_$(x)) ? copysign_$(result, x) : x;
}

#undef T
