/* The element types. For each name T:
 *
 *   T          what a kernel computes with      T_stored   what lies in memory
 *   T_wrap     where overflow is defined        T_real     the type of a complex number's parts
 *   decode_T, encode_T                          between memory and computation
 *   round_T                                     to a value that memory can hold
 *   T_lowest, T_highest                         the ends of its order */

#define DEFINE_NAMES(T, computed, stored, wrap, real) \
    typedef computed T;                               \
    typedef stored T##_stored;                        \
    typedef wrap T##_wrap;                            \
    typedef real T##_real;

// clang-format off
#define DEFINE_TYPE(T, computed, wrap, real, lowest, highest) \
    DEFINE_NAMES(T, computed, computed, wrap, real)           \
    INLINE T decode_##T(T x) { return x; }                    \
    INLINE T encode_##T(T x) { return x; }                    \
    INLINE T round_##T(T x) { return x; }                     \
    INLINE T T##_lowest(void) { return lowest; }              \
    INLINE T T##_highest(void) { return highest; }
// clang-format on

DEFINE_TYPE(i8, char, uint, char, SCHAR_MIN, SCHAR_MAX)
DEFINE_TYPE(i16, short, uint, short, SHRT_MIN, SHRT_MAX)
DEFINE_TYPE(i32, int, uint, int, INT_MIN, INT_MAX)
DEFINE_TYPE(i64, long, ulong, long, LONG_MIN, LONG_MAX)
DEFINE_TYPE(u8, uchar, uint, uchar, 0, UCHAR_MAX)
DEFINE_TYPE(u16, ushort, uint, ushort, 0, USHRT_MAX)
DEFINE_TYPE(u32, uint, uint, uint, 0, UINT_MAX)
DEFINE_TYPE(u64, ulong, ulong, ulong, 0, ULONG_MAX)
DEFINE_TYPE(f32, float, float, float, -INFINITY, INFINITY)
DEFINE_TYPE(c64, float2, float2, float, -INFINITY, INFINITY)
#if HAS_F64
DEFINE_TYPE(f64, double, double, double, -INFINITY, INFINITY)
DEFINE_TYPE(c128, double2, double2, double, -INFINITY, INFINITY)
#endif

/* One of OpenCL's constants, such as M_PI, in the precision of a complex type. */
#define CONSTANT_c64(name) name##_F
#define CONSTANT_c128(name) name

DEFINE_NAMES(b8, uchar, uchar, uint, uchar)
#define decode_b8(x) ((b8)((x) != 0))
#define encode_b8(x) ((b8)(x))
#define round_b8(x) ((b8)(x))
#define b8_lowest() 0
#define b8_highest() 1

DEFINE_NAMES(f16, float, ushort, float, float)
#define round_f16(x) decode_f16(encode_f16(x))
#define f16_lowest f32_lowest
#define f16_highest f32_highest

#if IS_CPU
/* A CPU driver's conversions are library calls full of branches. These vectorize. */
#define REBIAS ((127u - 15) << 23)

INLINE f16 decode_f16(f16_stored bits)
{
    const uint size = bits & 0x7fff, normal = (size << 13) + (size >= 0x7c00 ? 2 * REBIAS : REBIAS);
    return as_float((size < 0x400 ? as_uint((int)size * 0x1p-24f) : normal) | (uint)(bits & 0x8000) << 16);
}

INLINE f16_stored encode_f16(f16 x)
{
    const uint size = as_uint(x) & 0x7fffffff;
    const uint tiny = as_uint(as_float(size) + 0.5f) - as_uint(0.5f); /* the sum's last place is 2^-24 */
    const uint normal = (size - REBIAS + 0xfff + (size >> 13 & 1)) >> 13;
    const uint huge = size > as_uint(INFINITY) ? 0x7e00 : 0x7c00;
    const uint sign = as_uint(x) >> 16 & 0x8000;
    return sign | (size < as_uint(0x1p-14f) ? tiny : size < as_uint(0x1p16f) ? normal : huge);
}
#else
INLINE f16 decode_f16(f16_stored bits)
{
    return vload_half(0, (const half *)&bits);
}

INLINE f16_stored encode_f16(f16 x)
{
    f16_stored bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return bits;
}
#endif

/* A function of floats that a processor has an instruction for. A CPU driver may make a long call of it, so there the
 * compiler is asked directly. */
#if IS_CPU && HAS_F64 && defined(__clang__)
#define INSTRUCTION(T, name, operands) \
    __builtin_choose_expr(sizeof(T) == 4, __builtin_##name##f operands, __builtin_##name operands)
#else
#define INSTRUCTION(T, name, operands) name operands
#endif

/* One of two integers. For AVX2, LLVM 15 ends the process if it must widen a choice between two loaded vectors that
 * nothing else reads. The comparison changes no result, and is a reader that the optimizer keeps. */
#define CHOOSE(condition, x, y) (((condition) | (IS_CPU && (x) == (y))) ? (x) : (y))

/* For the larger of x and ~x on AVX-512, Intel's CPU driver makes its constant of all ones with the wrong instruction.
 * It cannot see the constant in this form, which holds since the grid has one dimension. */
#if IS_CPU && defined(cl_intel_vec_len_hint)
#define INVERT(x) (x ^ ((int)get_work_dim() - 2))
#else
#define INVERT(x) ~x
#endif

/* Floats in the order of a sort, where NaN is last and equal to itself. An f32 is compared by its bits, as the sorts
 * compare it, because some devices take its denormals for zero. */
INLINE int ordinal(float x)
{
    const int size = as_int(x) & INT_MAX;
    return size > as_int(INFINITY) ? INT_MAX : as_int(x) < 0 ? -size : size;
}

#define SAME(a, b) (sizeof(a) == 4 ? ordinal(a) == ordinal(b) : ((a) == (b)) | ((a) != (a) & (b) != (b)))
#define PRECEDES(a, b) (sizeof(a) == 4 ? ordinal(a) < ordinal(b) : ((a) < (b)) | ((a) == (a) & (b) != (b)))

/* Complex numbers compare by their real parts, and then by the others. With any NaN, the answer is no. */
#define LEXICAL(a, less, b) ((a).x == (b).x ? (a).y less(b).y : (a).x < (b).x && (a).y == (a).y && (b).y == (b).y)

/* Intel's CPU driver may take a cast to an integer and back for trunc, which gives -0 for -0.5. So the integer passes
 * through a zero that it cannot see. */
#if IS_CPU && defined(cl_intel_vec_len_hint)
#define TO_INTEGER(T, x) (T)((T)(x) ^ (T)(get_work_dim() - 1))
#else
#define TO_INTEGER(T, x) (T)(x)
#endif

/* A float as an integer of type T. */
#define SATURATE(T, x) \
    ((x) != (x) ? (T)0 : (x) <= T##_lowest() ? T##_lowest() : (x) >= T##_highest() ? T##_highest() : TO_INTEGER(T, x))

#if HAS_F64
/* An inexact result gets an odd last bit, so that rounding it on to f16 is as good as rounding once. */
INLINE float round_to_odd(double exact)
{
    const float rounded = (float)exact;
    const bool inexact = rounded < exact || rounded > exact;
    return inexact ? as_float((as_uint(rounded) - (fabs((double)rounded) > fabs(exact))) | 1) : rounded;
}
#endif
