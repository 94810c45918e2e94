/* The collectives for OpenCL C's own types, which stand in for the work_group functions of OpenCL 2:
 *
 *   group_T_shuffle, group_T_broadcast, _broadcast_2d, _broadcast_3d     every integer type, float and double
 *   group_T_OP_reduce, _scan_inclusive, _scan_exclusive                  OP is add, min or max; T has 32 or 64 bits
 *   group_any, group_all
 *
 * So `group_float_add_reduce(x, scratch)`. Integers wrap, and NaN propagates. */

#define GROUP_MIN(a, b) ((b) < (a) || (b) != (b) ? (b) : (a))
#define GROUP_MAX(a, b) ((b) > (a) || (b) != (b) ? (b) : (a))

#define DEFINE_ARITHMETIC_COLLECTIVES(T, element)                              \
    INLINE T group_##T##_zero(void)                                            \
    {                                                                          \
        return 0;                                                              \
    }                                                                          \
    INLINE T group_##T##_plus(T a, T b)                                        \
    {                                                                          \
        return (element##_wrap)a + (element##_wrap)b;                          \
    }                                                                          \
    DEFINE_EXCHANGES(group_##T, T)                                             \
    DEFINE_COLLECTIVES(group_##T##_add, T, group_##T##_zero, group_##T##_plus) \
    DEFINE_COLLECTIVES(group_##T##_min, T, element##_highest, GROUP_MIN)       \
    DEFINE_COLLECTIVES(group_##T##_max, T, element##_lowest, GROUP_MAX)

DEFINE_EXCHANGES(group_char, char)
DEFINE_EXCHANGES(group_uchar, uchar)
DEFINE_EXCHANGES(group_short, short)
DEFINE_EXCHANGES(group_ushort, ushort)
DEFINE_ARITHMETIC_COLLECTIVES(int, i32)
DEFINE_ARITHMETIC_COLLECTIVES(uint, u32)
DEFINE_ARITHMETIC_COLLECTIVES(long, i64)
DEFINE_ARITHMETIC_COLLECTIVES(ulong, u64)
DEFINE_ARITHMETIC_COLLECTIVES(float, f32)
#if HAS_F64
DEFINE_ARITHMETIC_COLLECTIVES(double, f64)
#endif

INLINE bool group_any(bool predicate, local uint *scratch)
{
    return group_uint_max_reduce(predicate, scratch);
}

INLINE bool group_all(bool predicate, local uint *scratch)
{
    return group_uint_min_reduce(predicate, scratch);
}
