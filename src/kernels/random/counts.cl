/* Poisson, binomial and hypergeometric counts. Besides what sampler_tools.cl lists, each has
 *
 *   ratio(law, k)   the chance of k over that of k - 1, by which sampler.cl inverts a law of a small mean
 *
 * A law is mirrored so that its mean is the least it can be, and a count k then stands for origin + step * k.
 * A float cannot hold a large count, so that is kept as the whole part of the mean and an offset from it. */

#if POISSON || BINOMIAL || HYPERGEOMETRIC
#define LEAST_MEAN_TO_REJECT 10

/* log k! less Stirling's formula, for k from 1 to 7. */
constant Real STIRLING_ERRORS[] = {
    0.08106146679532726, 0.04134069595540929, 0.02767792568499834, 0.02079067210376509,
    0.01664469118982119, 0.01387612882307075, 0.01189670994589177,
};

/* The logarithm of the Poisson chance of k, whose excess over the mean is given. The other two laws are products of
 * such chances. Unlike a sum of log factorials, this is as accurate for a mean of 10^18 as for one of 10. */
INLINE Real log_poisson(Real k, Real mean, Real excess)
{
    const Real r = 1 / k, s = r * r;
    const Real series =
        r * ((Real)1 / 12 - s * ((Real)1 / 360 - s * ((Real)1 / 1260 - s * ((Real)1 / 1680 - s * ((Real)1 / 1188)))));
    const Real listed = STIRLING_ERRORS[(int)((k > 1) & (k < 8) ? k : 1) - 1];
    const Real usual =
        -deviance(k, mean, excess) - real_log((Real)6.283185307179586 * k) / 2 - (k < 8 ? listed : series);
    return k > 0 ? usual : k == 0 ? -mean : -INFINITY;
}

INLINE Real fraction_of(Real mean)
{
    return mean - real_floor(mean);
}

/* For a cell of a table whose margins are fixed: when the count is `offset` above the whole part of its mean, the cell
 * has `whole` + sign * offset. */
INLINE Real log_cell(Real whole, Real fraction, Real sign, Real offset)
{
    return log_poisson(whole + sign * offset, whole + sign * fraction, sign * (offset - fraction));
}

#define OUTCOME(law, offset, is_accepted)                                                                    \
    ((Outcome){(law).origin + (law).step * ((ulong)(long)(law).mean + (long)((is_accepted) ? (offset) : 0)), \
               is_accepted})
#endif

#if POISSON
typedef struct {
    int is_valid;
    Real mean;
    long origin, step;
} Law;

INLINE Law law_of(Real mean)
{
    return (Law){(mean >= 0) & (mean < 0x1p63f), mean, 0, 1};
}

INLINE Real ratio(Law law, Real k)
{
    return law.mean * (1 / k);
}

INLINE Real log_weight(Law law, Real offset)
{
    const Real room = 0x1p63f - real_floor(law.mean),
               weight = log_cell(real_floor(law.mean), fraction_of(law.mean), 1, offset);
    return offset < room ? weight : -INFINITY;
}
#endif

#if BINOMIAL
typedef struct {
    int is_valid;
    Real mean, chance;
    long trials, origin, step;
} Law;

INLINE Law law_of(long trials, Real chance)
{
    const bool is_mirrored = chance > 0.5f;
    const Real lesser = is_mirrored ? 1 - chance : chance;
    return (Law){(trials >= 0) & (lesser >= 0), trials * lesser,     lesser, trials,
                 is_mirrored ? trials : 0,      is_mirrored ? -1 : 1};
}

INLINE Real ratio(Law law, Real k)
{
    return law.chance / (1 - law.chance) * ((Real)law.trials - (k - 1)) * (1 / k);
}

INLINE Real log_weight(Law law, Real offset)
{
    const Real fraction = fraction_of(law.mean);
    return log_cell(real_floor(law.mean), fraction, 1, offset) +
           log_cell(law.trials - (long)law.mean, fraction, -1, offset);
}
#endif

#if POISSON || BINOMIAL
/* Transformed rejection, as in Hoermann's PTRS and BTRS (1993). The Poisson hat is centred 0.445 above the mean: with
 * the 0.43 that is often quoted, it dips 0.6% below the distribution for some small means. */
typedef struct {
    Real tails, width, centre, height, log_scale;
} Hat;

INLINE Hat hat_of(Law law)
{
    const Real fraction = fraction_of(law.mean);
#if POISSON
    const Real width = 0.931f + 2.53f * real_sqrt(law.mean);
    return (Hat){0.02483f * width - 0.059f, width, fraction + 0.445f, 1.1239f + 1.1328f / (width - 3.4f), 0};
#else
    const Real deviation = real_sqrt(law.mean * (1 - law.chance)), width = 1.15f + 2.53f * deviation;
    return (Hat){0.0248f * width - 0.0873f + 0.01f * law.chance, width, fraction + 0.5f,
                 (2.83f + 5.1f / width) * deviation, log_weight(law, real_floor(fraction + law.chance))};
#endif
}

INLINE Outcome attempt(Law law, Hat hat, Block block)
{
    const Real u = uniform(block, 0), stretch = 1 / (u < 0.5f ? u : 1 - u);
    const Real offset = real_floor((2 * hat.tails * stretch + hat.width) * (u - 0.5f) + hat.centre);
    const Real level = uniform(block, 1) * hat.height / (hat.tails * stretch * stretch + hat.width);
    const int is_accepted = real_log(level) <= log_weight(law, offset) - hat.log_scale;
    return OUTCOME(law, offset, is_accepted);
}
#endif

#if HYPERGEOMETRIC
/* The ratio of two uniform numbers (Stadlober, 1990). */
typedef struct {
    int is_valid;
    Real mean;
    long good, taken, all, origin, step;
} Law;

typedef struct {
    Real centre, width, log_scale;
} Hat;

INLINE Law law_of(long good, long bad, long taken)
{
    const long all = (ulong)good + bad, left = (ulong)all - taken;
    const bool counts_bad = bad < good, counts_left = left < taken;
    const long fewer = counts_bad ? bad : good, part = counts_left ? left : taken;
    const long among_taken = counts_left ? fewer : 0, origin = counts_bad ? (ulong)taken - among_taken : among_taken;
    const Real mean = (Real)fewer * ((Real)part / (all ? all : 1));
    return (Law){(good | bad | all | taken | left) >= 0, mean, fewer, part, all, origin,
                 counts_bad == counts_left ? 1 : -1};
}

INLINE Real ratio(Law law, Real k)
{
    return ((Real)law.good - (k - 1)) * ((Real)law.taken - (k - 1)) /
           (k * ((Real)(law.all - law.good - law.taken) + k));
}

INLINE Real log_weight(Law law, Real offset)
{
    const long whole = law.mean;
    const Real fraction = fraction_of(law.mean);
    return log_cell(whole, fraction, 1, offset) + log_cell(law.good - whole, fraction, -1, offset) +
           log_cell(law.taken - whole, fraction, -1, offset) +
           log_cell(law.all - law.good - law.taken + whole, fraction, 1, offset);
}

INLINE Hat hat_of(Law law)
{
    const Real all = law.all, fraction = fraction_of(law.mean);
    const Real variance = law.mean * (1 - law.good / all) * ((all - law.taken) / (all - 1));
    const Real mode = real_floor(fraction + ((Real)law.good + law.taken + 1 - 2 * law.mean) / (all + 2));
    return (Hat){fraction + 0.5f, 1.7155278f * real_sqrt(variance + 0.5f) + 0.8989162f, log_weight(law, mode)};
}

INLINE Outcome attempt(Law law, Hat hat, Block block)
{
    const Real u = uniform(block, 1), offset = real_floor(hat.centre + hat.width * (uniform(block, 0) - 0.5f) / u);
    const int is_accepted = 2 * real_log(u) <= log_weight(law, offset) - hat.log_scale;
    return OUTCOME(law, offset, is_accepted);
}
#endif
