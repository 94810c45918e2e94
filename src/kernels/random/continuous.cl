/* The distributions of floats. sampler_tools.cl says what each defines. */

#if GAMMA || LOG_GAMMA
/* The cube of a shifted normal value (Marsaglia and Tsang, 2000). A shape below 1 is raised by 1, and the value then
 * multiplied by u^(1 / shape). The margin by which it was accepted is the logarithm of such a u, and is independent of
 * it. */
typedef struct {
    int is_valid;
    Real shape;
} Law;

typedef struct {
    Real centre, spread, power;
} Hat;

INLINE Law law_of(Real shape)
{
    return (Law){shape >= 0, real_abs(shape)};
}

INLINE Hat hat_of(Law law)
{
    const Real centre = law.shape + (law.shape < 1 ? (Real)2 / 3 : (Real)-1 / 3);
    return (Hat){centre, 1 / (3 * real_sqrt(centre)), 1 / law.shape};
}

INLINE Outcome attempt(Law law, Hat hat, Block block)
{
    const Real normal = real_sqrt(-2 * real_log(uniform(block, 1))) * real_cospi(uniform(block, 2));
    const Real t = normal * hat.spread, growth = t * (3 + t * (3 + t));
    const Real cube = t > -0.25f ? 1 + growth : (1 + t) * (1 + t) * (1 + t);
    const Real bound = normal * normal / 2 - hat.centre * deviance(1, cube, -growth);
    const Real margin = real_log(uniform(block, 0)) - bound, value = hat.centre * cube;
    const int is_accepted = (t > -1) & !(margin >= 0); /* an infinite shape has a margin of NaN */
#if LOG_GAMMA
    return (Outcome){real_log(value) + (law.shape < 1 ? margin * hat.power : 0), is_accepted};
#else
    return (Outcome){law.shape < 1 ? value * real_exp(margin * hat.power) : value, is_accepted};
#endif
}
#endif

#if VON_MISES
/* From a wrapped Cauchy distribution (Best and Fisher, 1979). It is written with the tangent of half the angle, so
 * that nothing cancels at either extreme of the concentration. */
typedef struct {
    int is_valid;
    Real twice; /* the concentration */
} Law;

typedef struct {
    Real least, width;
} Hat;

INLINE Law law_of(Real concentration)
{
    const Real most = sizeof(Real) == 4 ? 0x1p120f : (Real)0x1p120f * 0x1p120f * 0x1p120f * 0x1p120f;
    return (Law){concentration >= 0, 2 * (concentration < most ? concentration : most)};
}

INLINE Hat hat_of(Law law)
{
    const Real least = 0.5f + 0.5f / (real_sqrt(1 + law.twice * law.twice) + law.twice);
    return (Hat){least, real_sqrt(least / (least + law.twice))};
}

INLINE Outcome attempt(Law law, Hat hat, Block block)
{
    const Real u = uniform(block, 0), tangent = hat.width * real_cospi(u) / real_sinpi(u), square = tangent * tangent;
    const Real c = hat.least + law.twice * (square / (1 + square));
    return (Outcome){2 * real_atan(tangent), uniform(block, 1) <= c * real_exp(1 - c)};
}
#endif
