/* The operators on floats that a processor has an instruction for: a template, as integer_operators.cl is. */

#define T $

#if IS_CPU && HAS_F64 && defined(__clang__)
/* Adding a whole half would round the number just below a half up to 1. */
INLINE T round_away_$(T a)
{
    const T almost_half = sizeof(T) == 4 ? 0.5 - 0x1p-25 : 0.5 - 0x1p-54;
    return INSTRUCTION(T, trunc, (a + INSTRUCTION(T, copysign, (almost_half, a))));
}
#else
#define round_away_$ round
#endif

// clang-format off
INLINE T fabs_$(T a) { return INSTRUCTION(T, fabs, (a)); }
INLINE T copysign_$(T a, T b) { return INSTRUCTION(T, copysign, (a, b)); }
INLINE T sqrt_$(T a) { return INSTRUCTION(T, sqrt, (a)); }
INLINE T floor_$(T a) { return INSTRUCTION(T, floor, (a)); }
INLINE T ceil_$(T a) { return INSTRUCTION(T, ceil, (a)); }
INLINE T trunc_$(T a) { return INSTRUCTION(T, trunc, (a)); }
INLINE T rint_$(T a) { return INSTRUCTION(T, rint, (a)); }
// clang-format on

#undef T
