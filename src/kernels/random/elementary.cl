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
