/* What the distributions in continuous.cl, counts.cl and integers.cl are written with. A define of a distribution's
 * name selects its block, which has:
 *
 *   Law, law_of(parameters...)   its parameters in the form that it needs, with the field `is_valid`
 *   Hat, hat_of(law)             the constants of the curve that it draws from, which lies above the distribution
 *   attempt(law, hat, block)     a value from one block of random bits, and whether that is accepted
 *
 * None of these branches, so that a CPU runs them as vectors. That is also why there are no squeezes: a test that
 * spares most lanes the logarithms seldom spares a whole vector, or a whole warp.
 *
 *   IN    the float type that they compute in */

typedef In Real;

#define real_abs JOIN(fabs_, IN)
#define real_atan JOIN(atan_, IN)
#define real_exp JOIN(exp_, IN)
#define real_expm1 JOIN(expm1_, IN)
#define real_floor JOIN(floor_, IN)
#define real_log JOIN(log_, IN)
#define real_log1p JOIN(log1p_, IN)
#define real_sqrt JOIN(sqrt_, IN)

#if OWN_FUNCTIONS
#define real_sinpi(x) JOIN(shifted_sine_, IN)((Real)M_PI * (x), 0) /* these two for a positive x */
#define real_cospi(x) JOIN(shifted_sine_, IN)((Real)M_PI * (x), 1)
#else
#define real_sinpi sinpi
#define real_cospi cospi
#endif

typedef struct {
    Stored value;
    int is_accepted;
} Outcome;

/* The nth of a block's three uniform numbers, which are never 0 or 1. As f64 they have 52, 44 and 32 bits. */
INLINE Real uniform(Block block, uint n)
{
#if HAS_F64
    if (sizeof(Real) == 8) {
        const uint low = n == 0 ? block.word[3] >> 12 : n == 1 ? (block.word[3] & 0xfff) << 8 : 0;
        return as_double(as_ulong(1.0) | (ulong)block.word[n] << 20 | low) - (1 - 0x1p-53);
    }
#endif
    const float u = ((int)(block.word[n] >> 1) + 0.5f) * 0x1p-31f;
    return u < 1 ? u : 1 - 0x1p-24f;
}

/* x log(x / mean) - excess, where the excess is x - mean. Near the mean those terms cancel, so there it is a series
 * (Loader, 2000). The caller knows the excess better than a subtraction would. */
INLINE Real deviance(Real x, Real mean, Real excess)
{
    const Real v = excess / (x + mean), square = v * v;
    Real series = 0;
#pragma unroll
    for (int odd = sizeof(Real) == 4 ? 7 : 15; odd > 1; odd -= 2)
        series = (series + (Real)1 / odd) * square;
    const Real near = v * (excess + 2 * x * series), far = x * real_log(x / mean) - excess;
    return square < 0.01f ? near : far;
}
