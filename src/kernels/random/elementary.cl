/* The functions that normal deviates are made with. Those of an f32 on a CPU have no branches, so become vector code.
 * They are apart from kernels/functions because a seed must keep its numbers when a function there is improved. */

#if IS_CPU && HAS_F64 && defined(__clang__)
/* x is m * 2^e with m near 1, and log m is 2 atanh(s), of whose series all but the exact m - 1 is a small correction.
 */
INLINE float log_of_float(float x)
{
    const bool tiny = x < FLT_MIN;
    const int bits = as_int(tiny ? x * 0x1p23f : x), e = (int)((uint)bits - as_uint(M_SQRT1_2_F)) >> 23;
    const float f = as_float(bits - ((uint)e << 23)) - 1, s = f / (2 + f), z = s * s, half_square = f * f / 2;
    const float series = z * (2.0f / 3 + z * (2.0f / 5 + z * (2.0f / 7 + z * (2.0f / 9))));
    const float k = e - (tiny ? 23 : 0), ln2_high = 0x1.62e4p-1f, ln2_low = 0x1.7f7d1cp-20f;
    const float result = k * ln2_high + (f - (half_square - (s * (half_square + series) + k * ln2_low)));
    const float special = x == 0 ? -INFINITY : x < 0 ? NAN : x;
    return (x > 0) & (x < INFINITY) ? result : special;
}

/* For up to half a turn either way, by Taylor's series about the nearest zero. */
INLINE float sine_of_turns(double turns)
{
    const double halves = __builtin_rint(2 * turns);
    const float x = (turns - halves / 2) * (halves == 0 ? 2 * M_PI : -2 * M_PI), z = x * x;
    return x + x * z *
                   (-1.0f / 6 +
                    z * (1.0f / 120 +
                         z * (-1.0f / 5040 + z * (1.0f / 362880 + z * (-1.0f / 39916800 + z * (1.0f / 6227020800))))));
}

INLINE float cosine_of_turns(double turns)
{
    return sine_of_turns(0.25 - __builtin_fabs(turns));
}

#define LOG(x) (sizeof(x) == 4 ? log_of_float(x) : log(x))
#define SINPI(x) (sizeof(x) == 4 ? sine_of_turns((x) / 2) : sinpi(x)) /* these two for -1 to 1 */
#define COSPI(x) (sizeof(x) == 4 ? cosine_of_turns((x) / 2) : cospi(x))
#else
#define LOG log
#define SINPI sinpi
#define COSPI cospi
#endif

#if GROUP > 1 && LANES == 4
/* A GPU's own functions would take longer than its memory does. These minimax polynomials serve only the range that is
 * needed, and the sine and the cosine share one reduction. */
INLINE float radius_of(float length)
{
    const int e = (as_int(length) - as_int(M_SQRT1_2_F)) >> 23;
    const float f = as_float(as_uint(length) - ((uint)e << 23)) - 1;
    const float high = fma(fma(fma(0.0873483643f, f, -0.143075183f), f, 0.149179742f), f, -0.165705085f);
    const float series = fma(fma(fma(fma(high, f, 0.199620724f), f, -0.250017554f), f, 0.333339512f), f, -0.499999911f);
    const float square = -2 * fma((float)e, M_LN2_F, fma(series * f, f, f));
    return square * rsqrt(fmax(square, FLT_MIN));
}

INLINE float direction_of(float half_turns, bool is_sine)
{
    const float shifted = fma(half_turns, 2, 0x1.8p23f); /* the nearest quarter turn is now in the last bits */
    const float x = fma(shifted - 0x1.8p23f, -0.5f, half_turns), z = x * x;
    const float sine = x * fma(fma(fma(-0.589078665f, z, 2.54976726f), z, -5.16770792f), z, 3.14159274f);
    const float cosine = fma(fma(fma(fma(0.231429547f, z, -1.33505845f), z, 4.05870771f), z, -4.93480206f), z, 1);
    const uint quarter = as_uint(shifted) + !is_sine;
    return as_float(as_uint(quarter & 1 ? cosine : sine) ^ (quarter & 2) << 30);
}
#else
#define radius_of(length) sqrt(-2 * LOG(length))
#define direction_of(half_turns, is_sine) ((is_sine) ? SINPI(half_turns) : COSPI(half_turns))
#endif
