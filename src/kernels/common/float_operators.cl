/* The operators on floats that a processor has an instruction for: a template, as integer_operators.cl is. A CPU
 * driver may make long calls of them, so there the compiler is asked directly. */

#define T $

#if IS_CPU && HAS_F64 && defined(__clang__)
#define INSTRUCTION(name, operands) \
    __builtin_choose_expr(sizeof(T) == 4, __builtin_##name##f operands, __builtin_##name operands)

/* Adding a whole half would round the number just below a half up to 1. */
INLINE T round_away_$(T a)
{
    const T almost_half = sizeof(T) == 4 ? 0.5 - 0x1p-25 : 0.5 - 0x1p-54;
    return INSTRUCTION(trunc, (a + INSTRUCTION(copysign, (almost_half, a))));
}
#else
#define INSTRUCTION(name, operands) name operands
#define round_away_$ round
#endif

// clang-format off
INLINE T fabs_$(T a) { return INSTRUCTION(fabs, (a)); }
INLINE T copysign_$(T a, T b) { return INSTRUCTION(copysign, (a, b)); }
INLINE T sqrt_$(T a) { return INSTRUCTION(sqrt, (a)); }
INLINE T floor_$(T a) { return INSTRUCTION(floor, (a)); }
INLINE T ceil_$(T a) { return INSTRUCTION(ceil, (a)); }
INLINE T trunc_$(T a) { return INSTRUCTION(trunc, (a)); }
INLINE T rint_$(T a) { return INSTRUCTION(rint, (a)); }
// clang-format on

#undef INSTRUCTION
#undef T
