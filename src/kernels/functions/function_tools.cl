/* What the templates in this folder share. A CPU driver's math functions are scalar calls full of branches, so a CPU
 * gets the library's own, and any other device gets its driver's. Ours keep to two rules:
 *
 *   - No branches, so that the lanes of a pack become vectors. Every case is computed, and then one is chosen.
 *   - No fused multiply-add, which some CPUs lack, and no NaN whose sign depends on the order of operands. So a result
 *     has the same bits however its code is compiled. */

#define IS_DOUBLE_f16 0
#define IS_DOUBLE_f32 0
#define IS_DOUBLE_f64 1
#define CONSTANT_f16(name) name##_F
#define CONSTANT_f32(name) name##_F
#define CONSTANT_f64(name) name

#if IS_CPU && HAS_F64 && defined(__clang__)
#define OWN_FUNCTIONS 1

typedef uint f16_word, f32_word;
typedef ulong f64_word;

#define BY_TYPE(for_f32, for_f64) __builtin_choose_expr(sizeof(T) == 4, for_f32, for_f64)
#define FRACTION_BITS BY_TYPE(23, 52)
#define EXPONENT_BIAS BY_TYPE(127, 1023)
#define LEAST_WHOLE BY_TYPE(0x1p23f, 0x1p52) /* from here to twice this, the last bit is worth 1 */

/* These read the table of that name for T in coefficients.cl. A polynomial is computed in the type of x, with its odd
 * and even terms as two chains, which a processor runs side by side. */
#define TABLE_FOR_TYPE(name) BY_TYPE(name##_f32, name##_f64)
#define HIGH_PART(name) ((T)TABLE_FOR_TYPE(name)[0])
#define LOW_PART(name) ((T)TABLE_FOR_TYPE(name)[1])
#define FITTED_RATIO(name, x) (FITTED(name##_ABOVE, x) / FITTED(name##_BELOW, x))
// clang-format off
#define FITTED(name, argument) ({                                    \
    typedef __typeof__((argument) + 0) Real;                         \
    const Real variable = (argument), square = variable * variable;  \
    constant double *terms = TABLE_FOR_TYPE(name);                   \
    const int count = sizeof(TABLE_FOR_TYPE(name)) / sizeof(double); \
    Real higher = terms[count - 1], lower = terms[count - 2];        \
    _Pragma("unroll") for (int i = count - 3; i > 0; i--) {          \
        const Real next = (Real)terms[i] + higher * square;          \
        higher = lower, lower = next;                                \
    }                                                                \
    (Real)terms[0] + variable * (lower + variable * higher);         \
})
// clang-format on

/* The one way to keep rare and long work from the vectors: a function that every lane calls, and that mostly returns
 * at once. A branch in the caller would part the lanes' code, and none of it would become vectors. */
#define SELDOM_NEEDED OUTLINE __attribute__((const))

/* A number with more digits than a double: the sum of its parts. */
typedef struct {
    double high, low;
} DoubleDouble;

/* Dekker's sum, which is exact if `large` has the larger exponent or is zero. */
INLINE DoubleDouble exact_sum(double large, double small)
{
    const double high = large + small;
    return (DoubleDouble){high, small - (high - large)};
}
#else
#define OWN_FUNCTIONS 0
#endif
