/* What both shapes of the sampling kernel do for one element. Its nth attempt depends only on its parameters and on its
 * nth block, so it is the same whichever item makes it, and when.
 *
 *   FIRST, SECOND, THIRD   the nodes of the load that are the parameters, as far as there are any
 *   FIXED                  every element has the same parameters */

/* Each sampler accepts more than half of its attempts, so no element will ever need so many. */
#define MOST_ATTEMPTS 128
#define HAS_FRACTIONS ((Stored)0.5f != 0)
#define NO_VALUE (HAS_FRACTIONS ? (Stored)as_float(0x7fc00000) : -1)

INLINE Law load_law(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    LEAVES(READ_ELEMENT)
    NODES
#if defined(THIRD)
    return law_of(JOIN(v, FIRST), JOIN(v, SECOND), JOIN(v, THIRD));
#elif defined(SECOND)
    return law_of(JOIN(v, FIRST), JOIN(v, SECOND));
#else
    return law_of(JOIN(v, FIRST));
#endif
}

typedef enum { BY_REJECTION, BY_INVERSION, NOT_AT_ALL } Method;

typedef struct {
    Law law;
    Hat hat;
    Real total; /* of the weights, for inversion */
} Sampler;

#ifdef LEAST_MEAN_TO_REJECT
#define CAN_INVERT 1
#define INVERTED_COUNTS (sizeof(Real) == 4 ? 36 : 48) /* larger ones are rarer than a uniform number can tell */

INLINE bool is_inverted(Law law)
{
    return law.mean < LEAST_MEAN_TO_REJECT;
}

/* With a weight of 1 for the count 0. */
INLINE Real total_weight(Law law)
{
    Real weight = 1, total = 1;
    UNROLLED (k, INVERTED_COUNTS)
        total += weight *= ratio(law, k + 1);
    return total;
}

/* The sums are those of total_weight, so the last of them is never below the level. */
INLINE Outcome invert(Sampler sampler, Block block)
{
    const Real level = uniform(block, 0) * sampler.total;
    Real weight = 1, total = 1, count = 0;
    UNROLLED (k, INVERTED_COUNTS) {
        if (GROUP > 1 && total >= level)
            break;
        count += total < level ? 1 : (Real)0;
        total += weight *= ratio(sampler.law, k + 1);
    }
    return (Outcome){sampler.law.origin + sampler.law.step * (int)count, true};
}
#else
#define CAN_INVERT 0
#define is_inverted(law) false
#define total_weight(law) 0
#define invert(sampler, block) ((Outcome){0})
#endif

INLINE Method method_of(Law law)
{
    return !law.is_valid ? NOT_AT_ALL : is_inverted(law) ? BY_INVERSION : BY_REJECTION;
}

INLINE Sampler sampler_of(Law law, Method method)
{
    Sampler sampler = {law};
    if (method == BY_REJECTION)
        sampler.hat = hat_of(law);
    if (method == BY_INVERSION)
        sampler.total = total_weight(law);
    return sampler;
}

INLINE Outcome outcome_of(Sampler sampler, Method method, Block block)
{
    if (method == BY_REJECTION)
        return attempt(sampler.law, sampler.hat, block);
    return method == BY_INVERSION ? invert(sampler, block) : (Outcome){NO_VALUE, true};
}
