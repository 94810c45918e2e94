/* The elementwise operators that take more than one expression. The table in core/operators.c calls them. */

#define ABS(T, x) ((x) < 0 ? -(T##_wrap)(x) : (T##_wrap)(x))
#define SATURATE(T, x) \
    ((x) != (x) ? (T)0 : (x) <= T##_lowest() ? T##_lowest() : (x) >= T##_highest() ? T##_highest() : (T)(x))

/* A divisor of 0, or of -1 under the lowest value, would trap; so 1 stands in for both. */
#define DEFINE_INTEGER_DIVISION(T)                                              \
    INLINE bool traps_##T(T b)                                                  \
    {                                                                           \
        return b == 0 || (b < 0 && b == (T)-1);                                 \
    }                                                                           \
    INLINE T floor_div_##T(T a, T b)                                            \
    {                                                                           \
        const T safe = traps_##T(b) ? 1 : b;                                    \
        const T quotient = a / safe - (a % safe != 0 && (a < 0) != (safe < 0)); \
        return traps_##T(b) ? (T)((T##_wrap)a * (T##_wrap)b) : quotient;        \
    }                                                                           \
    INLINE T remainder_##T(T a, T b)                                            \
    {                                                                           \
        const T rest = a % (traps_##T(b) ? 1 : b);                              \
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;            \
    }

/* The quotient comes from the exact remainder, so that the two agree: floor(a / b) can be one too high. */
#define DEFINE_FLOAT_DIVISION(T)                                                        \
    INLINE T remainder_##T(T a, T b)                                                    \
    {                                                                                   \
        const T rest = fmod(a, b);                                                      \
        return rest == 0 ? copysign((T)0, b) : (rest < 0) != (b < 0) ? rest + b : rest; \
    }                                                                                   \
    INLINE T floor_div_##T(T a, T b)                                                    \
    {                                                                                   \
        const T rest = fmod(a, b);                                                      \
        const T near = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0));           \
        const T whole = floor(near) + (near - floor(near) > 0.5f);                      \
        return b == 0 ? a / b : near == 0 ? copysign((T)0, a / b) : whole;              \
    }

/* Division is Smith's, which squares nothing and so does not overflow early. The root is scaled for that reason. */
#define DEFINE_COMPLEX(T, R)                                                                   \
    INLINE T mul_##T(T a, T b)                                                                 \
    {                                                                                          \
        return (T)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                              \
    }                                                                                          \
    INLINE T div_##T(T a, T b)                                                                 \
    {                                                                                          \
        if (b.x == 0 && b.y == 0)                                                              \
            return a / (R)0;                                                                   \
        if (fabs(b.x) < fabs(b.y)) {                                                           \
            a = (T)(a.y, -a.x);                                                                \
            b = (T)(b.y, -b.x);                                                                \
        }                                                                                      \
        const R ratio = b.y / b.x;                                                             \
        return (T)(a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio);                \
    }                                                                                          \
    INLINE R abs_##T(T a)                                                                      \
    {                                                                                          \
        return isinf(a.x) || isinf(a.y) ? (R)INFINITY : hypot(a.x, a.y);                       \
    }                                                                                          \
    INLINE T sqrt_##T(T a)                                                                     \
    {                                                                                          \
        if (isinf(a.y) || (a.x == 0 && a.y == 0))                                              \
            return (T)(fabs(a.y), a.y);                                                        \
        const R scale = fmax(fabs(a.x), fabs(a.y)) > 1 ? 0.5f : 0x1p14f;                       \
        const T scaled = a * (scale * scale);                                                  \
        const R large = sqrt((fabs(scaled.x) + abs_##T(scaled)) / 2) / scale;                  \
        const R small = fabs(a.y) / large / 2;                                                 \
        return a.x >= 0 ? (T)(large, copysign(small, a.y)) : (T)(small, copysign(large, a.y)); \
    }

DEFINE_INTEGER_DIVISION(i8)
DEFINE_INTEGER_DIVISION(i16)
DEFINE_INTEGER_DIVISION(i32)
DEFINE_INTEGER_DIVISION(i64)
DEFINE_INTEGER_DIVISION(u8)
DEFINE_INTEGER_DIVISION(u16)
DEFINE_INTEGER_DIVISION(u32)
DEFINE_INTEGER_DIVISION(u64)
DEFINE_FLOAT_DIVISION(f16)
DEFINE_FLOAT_DIVISION(f32)
DEFINE_COMPLEX(c64, f32)

#if HAS_F64
DEFINE_FLOAT_DIVISION(f64)
DEFINE_COMPLEX(c128, f64)

/* An inexact result gets an odd last bit, so that rounding it on to f16 is as good as rounding once. */
INLINE float round_to_odd(double exact)
{
    const float rounded = (float)exact;
    const bool inexact = rounded < exact || rounded > exact;
    return inexact ? as_float((as_uint(rounded) - (fabs((double)rounded) > fabs(exact))) | 1) : rounded;
}
#endif
