/* The distributions of integers that do not gather about a mean. sampler_tools.cl says what each defines. */

#if BETWEEN
typedef struct {
    int is_valid;
    ulong least, most;
} Law;

typedef ulong Hat; /* the range */

INLINE Law law_of(long least, long most)
{
    return (Law){true, least, most};
}

INLINE Hat hat_of(Law law)
{
    return law.most - law.least + 1;
}

INLINE Outcome attempt(Law law, Hat range, Block block)
{
    return (Outcome){law.least + scaled_block(&block, range), true};
}
#endif

#if ZIPF
/* The whole part of a Pareto value (Devroye, 1986). That is cut off at 2^63 before it is drawn, since for a small
 * excess nearly all of it lies beyond. */
typedef struct {
    int is_valid;
    Real excess;
} Law;

typedef struct {
    Real in_range, of_one; /* the Pareto chances of a value below 2^63, and below 2 */
} Hat;

INLINE Law law_of(Real excess)
{
    return (Law){excess > 0, excess};
}

INLINE Hat hat_of(Law law)
{
    const Real log_halving = law.excess * (Real)-0.6931471805599453;
    return (Hat){-real_expm1(63 * log_halving), -real_expm1(log_halving)};
}

INLINE Outcome attempt(Law law, Hat hat, Block block)
{
    const Real k = real_floor(real_exp(-real_log1p(-uniform(block, 0) * hat.in_range) / law.excess));
    const Real share = -real_expm1(-law.excess * real_log1p(1 / k));
    const int is_accepted = (k < 0x1p63f) & (uniform(block, 1) * k * share <= hat.of_one);
    return (Outcome){is_accepted ? k : 1, is_accepted};
}
#endif

#if LOG_SERIES
/* A geometric count whose own ratio, 1 - (1 - ratio)^u, is random (Kemp, 1981). */
typedef struct {
    int is_valid;
    Real ratio;
} Law;

typedef Real Hat; /* log(1 - ratio) */

INLINE Law law_of(Real ratio)
{
    return (Law){(ratio >= 0) & (ratio < 1), ratio};
}

INLINE Hat hat_of(Law law)
{
    return real_log1p(-law.ratio);
}

INLINE Outcome attempt(Law law, Hat hat, Block block)
{
    const Real log_ratio = real_log1p(-real_exp(hat * uniform(block, 1)));
    return (Outcome){1 + (long)(real_log(uniform(block, 0)) / log_ratio), true};
}
#endif
