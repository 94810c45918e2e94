/* The combiners. One is chosen by a define such as COMBINE_SUM, and gives:
 *
 *   State                    what is known about some elements; for a struct, FIELDS(X) lists its fields
 *   identity()               ... about none
 *   lift(x, i)               ... about element i, whose value is x
 *   combine(a, b)            ... about the elements of a and those of b. Reduce deals elements out of order, so
 *                            it commutes, unless ORDERED
 *   finish(state, folded)    the result
 *
 * It may also give a cheaper way to fold a short run of elements (Run, a State whose fields mean something else), and
 * a more exact way to add up many states (COMPENSATE); the plain ones are at the end of this file. One whose State is
 * a scalar may give COMBINE_VECTORS.
 *
 *   IN, OUT                  the types of the elements and of the result
 *   IN_FLOAT, IN_COMPLEX     the elements' kind
 *   STATE_BYTES              the room that the host allows for a State
 *   ORDERED                  the elements of b must follow those of a
 *   SKIP_NAN                 NaN is a missing value
 *   KEYED                    what is folded is a run of keys, not a whole row */

typedef JOIN(IN, _real) Real;
#define IN_INEXACT (IN_FLOAT || IN_COMPLEX)

/* What was folded: element i is number i / inner % length of its row. */
typedef struct {
    index_t length, inner;
    Real ddof;
} Folded;

#define FOLDED_PARAMETERS index_t length, index_t inner, Real ddof
#define FOLDED_ARGUMENTS length, inner, ddof
#define FOLDED ((Folded){FOLDED_ARGUMENTS})

#if IN_COMPLEX
#define IS_NAN(v) ((v).x != (v).x || (v).y != (v).y)
#define IS_ZERO(v) ((v).x == 0 && (v).y == 0)
#define IS_ONE(v) ((v).x == 1 && (v).y == 0)
#define IS_LESS(a, b) LEXICAL(a, <, b)
#define SQUARED(v) ((v).x * (v).x + (v).y * (v).y)
#define MAGNITUDE(v) (fabs((v).x) + fabs((v).y))
#define ONE ((IN)(1, 0))
/* Multiplying by the identity must change nothing, but its 0 would make NaN of an infinity. */
#define TIMES(a, b) (IS_ONE(a) ? (b) : IS_ONE(b) ? (a) : JOIN(mul_, IN)(a, b))
#else
#define IS_NAN(v) ((v) != (v))
#define IS_ZERO(v) ((v) == 0)
#define IS_LESS(a, b) ((a) < (b))
#define SQUARED(v) ((v) * (v))
#define MAGNITUDE(v) fabs(v)
#define ONE ((IN)1)
#define TIMES(a, b) ((IN)((JOIN(IN, _wrap))(a) * (JOIN(IN, _wrap))(b)))
#endif
#define IS_MISSING(v) (SKIP_NAN && IS_NAN(v))

/* Kahan's addition. After an infinity the error is dropped, or it would turn the sum into NaN. */
#define ADD_COMPENSATED(T, sum, error, term)                            \
    do {                                                                \
        const T corrected = (term) - (error), next = (sum) + corrected; \
        const T lost = (next - (sum)) - corrected;                      \
        (error) = fabs(lost) < (T)INFINITY ? lost : (T)0;               \
        (sum) = next;                                                   \
    } while (0)

#define STATE_FIELD(T, name) T name;
#define STATE_OF_FIELDS     \
    typedef struct {        \
        FIELDS(STATE_FIELD) \
    } State

#if COMBINE_SUM
typedef JOIN(IN, _wrap) State;
#define identity() ((State)0)
#define lift(x, i) (IS_MISSING(x) ? identity() : (State)(x))
#define combine(a, b) ((a) + (b))
#define finish(state, folded) ((OUT)(state))
#if !IN_COMPLEX
#define COMBINE_VECTORS combine
#endif
#if IN_INEXACT
#define COMPENSATE(sum, error, term) ADD_COMPENSATED(State, sum, error, term)
#endif

#elif COMBINE_PROD && !IN_INEXACT
typedef JOIN(IN, _wrap) State;
#define identity() ((State)1)
#define lift(x, i) ((State)(x))
#define combine(a, b) ((a) * (b))
#define finish(state, folded) ((OUT)(state))
#define COMBINE_VECTORS combine

#elif COMBINE_PROD
/* The product is value * UNIT^scale, with the value between 1 / UNIT and UNIT. Without that, a part of the product
 * could overflow where the whole does not, and meet a zero as NaN. */
#define FIELDS(X) X(IN, value) X(int, scale)
STATE_OF_FIELDS;
#define UNIT (sizeof(Real) == 4 ? (Real)0x1p50f : (Real)0x1p100f * 0x1p100f * 0x1p100f * 0x1p100f)
#define identity() ((State){ONE, 0})

INLINE State rescaled(State state, bool down, bool up)
{
    return (State){state.value * (down ? 1 / UNIT : up ? UNIT : 1), state.scale + down - up};
}

INLINE State normalized(State state)
{
    return rescaled(state, MAGNITUDE(state.value) > UNIT, MAGNITUDE(state.value) < 1 / UNIT);
}

INLINE State lift(IN x, index_t i)
{
    return normalized(normalized((State){IS_MISSING(x) ? ONE : x, 0}));
}

INLINE State combine(State a, State b)
{
    return normalized((State){TIMES(a.value, b.value), clamp(a.scale + b.scale, -(1 << 29), 1 << 29)});
}

INLINE IN finish(State state, Folded folded)
{
    UNROLLED (step, 4) { /* enough to reach zero or infinity */
        const bool down = state.scale < 0;
        const bool up = state.scale > 0;
        state = rescaled(state, down, up);
    }
    return state.value;
}

#elif COMBINE_COUNT_NONZERO
typedef index_t State;
#define identity() ((State)0)
#define lift(x, i) ((State)(!IS_ZERO(x) && !IS_MISSING(x)))
#define combine(a, b) ((a) + (b))
#define finish(state, folded) ((OUT)(state))

#elif COMBINE_ANY || COMBINE_ALL
typedef uchar State; /* whether an element that settles the answer has been seen */
#define identity() ((State)0)
#define combine(a, b) ((State)((a) | (b)))
#if COMBINE_ANY
#define lift(x, i) ((State)(!IS_ZERO(x) && !IS_MISSING(x)))
#define finish(state, folded) (state)
#else
#define lift(x, i) ((State)IS_ZERO(x))
#define finish(state, folded) ((OUT)((state) == 0))
#endif

#elif COMBINE_MIN || COMBINE_MAX || COMBINE_ARGMIN || COMBINE_ARGMAX
#if COMBINE_MIN || COMBINE_ARGMIN
#define EXCEEDS(a, b) IS_LESS(a, b)
#define WORST JOIN(IN, _highest)()
#else
#define EXCEEDS(a, b) IS_LESS(b, a)
#define WORST JOIN(IN, _lowest)()
#endif

/* NaN beats every number, or, when it is skipped, loses to every number and so is the identity. */
#if SKIP_NAN
#define BEATS(a, b) (EXCEEDS(a, b) | (IS_NAN(b) & !IS_NAN(a)))
#define NO_VALUE ((IN)NAN)
#else
#define BEATS(a, b) (EXCEEDS(a, b) | (IS_NAN(a) & !IS_NAN(b)))
#define NO_VALUE ((IN)WORST)
#endif

#if COMBINE_MIN || COMBINE_MAX
typedef IN State;
#define identity() NO_VALUE
#define lift(x, i) (x)
#define finish(state, folded) (state)
#define BETTER(a, b) (EXCEEDS(b, a) | IS_NAN(SKIP_NAN ? (a) : (b)) ? (b) : (a))
#if !IN_COMPLEX
#define COMBINE_VECTORS BETTER
#endif

INLINE State combine(State a, State b)
{
    return BETTER(a, b);
}
#else
#define FIELDS(X) X(IN, value) X(index_t, at)
STATE_OF_FIELDS;
#define identity() ((State){NO_VALUE, (index_t)-1})
#define lift(x, i) ((State){x, i})
#define finish(state, folded) ((OUT)((state).at / (folded).inner % (folded).length))

INLINE State combine(State a, State b)
{
    const bool second = BEATS(b.value, a.value) | (!BEATS(a.value, b.value) & (b.at < a.at));
    return (State){second ? b.value : a.value, second ? b.at : a.at};
}

/* A run meets its elements in order, so a later one never wins a tie. */
#define HAS_RUN 1
typedef State Run;
#define run_start() identity()
#define run_end(run) (run)

INLINE Run run_add(Run run, IN x, index_t i)
{
    const bool wins = BEATS(x, run.value) | (run.at == (index_t)-1);
    return (Run){wins ? x : run.value, wins ? i : run.at};
}
#endif

#elif COMBINE_MEAN
#if SKIP_NAN || KEYED
#define COUNTED 1
#else
#define COUNTED 0 /* the count is the length */
#endif
#define FIELDS(X) X(IN, sum) X(index_t, count)
STATE_OF_FIELDS;
#define identity() ((State){(IN)0, 0})
#define lift(x, i) ((State){IS_MISSING(x) ? (IN)0 : (x), !IS_MISSING(x)})
#define finish(state, folded) ((state).sum / (Real)(COUNTED ? (state).count : (folded).length))

INLINE State combine(State a, State b)
{
    return (State){a.sum + b.sum, COUNTED ? a.count + b.count : 0};
}

#define COMPENSATE(total, error, term)                         \
    ADD_COMPENSATED(IN, (total).sum, (error).sum, (term).sum); \
    (total).count += COUNTED ? (term).count : 0

#elif COMBINE_NORM
/* The root of a sum of squares, after Blue. Elements whose squares could overflow or vanish are scaled first, and are
 * summed apart from the others. */
#define FIELDS(X) X(Real, small) X(Real, medium) X(Real, large)
STATE_OF_FIELDS;
#define LIMIT (sizeof(Real) == 4 ? (Real)0x1p44f : (Real)0x1p100f * 0x1p100f * 0x1p100f * 0x1p100f)
#define SCALE (LIMIT * LIMIT)
#define identity() ((State){0, 0, 0})

INLINE State lift(IN x, index_t i)
{
    x = IS_MISSING(x) ? (IN)0 : x;
    const bool is_small = MAGNITUDE(x)<1 / LIMIT, is_large = MAGNITUDE(x)> LIMIT;
    const IN scaled = x * (is_small ? SCALE : is_large ? 1 / SCALE : 1);
    const Real square = SQUARED(scaled);
    return (State){is_small ? square : 0, is_small | is_large ? 0 : square, is_large ? square : 0};
}

INLINE State combine(State a, State b)
{
    return (State){a.small + b.small, a.medium + b.medium, a.large + b.large};
}

#define COMPENSATE(total, error, term)                                    \
    ADD_COMPENSATED(Real, (total).small, (error).small, (term).small);    \
    ADD_COMPENSATED(Real, (total).medium, (error).medium, (term).medium); \
    ADD_COMPENSATED(Real, (total).large, (error).large, (term).large)

INLINE Real finish(State state, Folded folded)
{
    if (state.large != 0)
        return sqrt(state.large + state.medium / SCALE / SCALE) * SCALE;
    return state.medium != 0 ? sqrt(state.medium + state.small / SCALE / SCALE) : sqrt(state.small) / SCALE;
}

#elif COMBINE_USER
typedef tlf_State State;
#define FIELDS TLF_FIELDS
#define identity() tlf_state_of(tlf_own_identity())
#define lift(x, i) (x)
#define combine tlf_combine

INLINE OUT finish(State state, Folded folded)
{
    return JOIN(round_, OUT)(tlf_own_finish(TLF_VALUES_OF(state)));
}

#elif COMBINE_VAR || COMBINE_STD || COMBINE_COV
/* The mean is kept as a distance from one of the elements, so data far from zero loses no digits to its offset.
 * m2 is the sum of squared distances from the mean, or for a covariance, of the products of their parts.
 * With `count` last, PoCL's vectors take nearly twice as long. */
#if COMBINE_COV
#define MOMENT(v) ((v).x * (v).y)
#define IS_SIGNED 1
#else
#define MOMENT SQUARED
#define IS_SIGNED 0
#endif
#define FIELDS(X) X(IN, origin) X(IN, mean) X(index_t, count) X(Real, m2)
STATE_OF_FIELDS;
#define identity() ((State){(IN)0, (IN)0, 0, 0})
#define lift(x, i) run_end(run_add(run_start(), x, i))

/* What `b` adds to the fields of `a`, after Chan, Golub and LeVeque. */
INLINE State increment(State a, State b)
{
    const bool both = a.count && b.count;
    const Real share = (Real)b.count / (Real)(a.count + b.count);
    const IN gap = (b.origin - a.origin) + (b.mean - a.mean);
    return (State){a.count ? (IN)0 : b.origin, both ? gap * share : b.mean, b.count,
                   both ? b.m2 + MOMENT(gap) * ((Real)a.count * share) : b.m2};
}

INLINE State combine(State a, State b)
{
    const State more = increment(a, b);
    return (State){a.origin + more.origin, a.mean + more.mean, a.count + more.count, a.m2 + more.m2};
}

#define COMPENSATE(total, error, term)                          \
    const State more = increment(total, term);                  \
    ADD_COMPENSATED(IN, (total).mean, (error).mean, more.mean); \
    ADD_COMPENSATED(Real, (total).m2, (error).m2, more.m2);     \
    (total).origin += more.origin;                              \
    (total).count += more.count

/* A run needs no division: its `mean` and `m2` are the sums of distances from its first element and of their
 * squares. Subtracting at the end cancels no more digits than the run's length has. */
#define HAS_RUN 1
#define LONGEST_RUN 64 /* the squares are divided by it, so that their sum overflows no sooner than the result */
typedef State Run;
#define run_start() identity()

INLINE Run run_add(Run run, IN x, index_t i)
{
    const bool counts = !IS_MISSING(x);
    const IN origin = counts && !run.count ? x : run.origin, distance = counts ? x - origin : (IN)0;
    return (Run){origin, run.mean + distance, run.count + counts, run.m2 + MOMENT(distance) / LONGEST_RUN};
}

INLINE State run_end(Run run)
{
    const Real count = (Real)(run.count ? run.count : 1);
    const IN mean = run.mean * (1 / count);
    const Real m2 = (run.m2 - MOMENT(mean) * (count / LONGEST_RUN)) * LONGEST_RUN;
    const Real overflowed = run.m2 + MOMENT(mean * 0); /* infinite; NaN if an element was */
    return (State){run.origin, mean, run.count, fabs(run.m2) < INFINITY ? (m2 < 0 && !IS_SIGNED ? 0 : m2) : overflowed};
}

INLINE Real finish(State state, Folded folded)
{
    const Real freedom = (Real)state.count - folded.ddof;
    const Real variance = state.count ? state.m2 / (freedom > 0 ? freedom : 0) : (Real)NAN;
#if COMBINE_STD
    return sqrt(variance);
#else
    return variance;
#endif
}
#endif

ASSERT_FITS(State, STATE_BYTES);

#ifndef HAS_RUN
typedef State Run;
#define run_start() identity()
#define run_end(run) (run)

INLINE Run run_add(Run run, IN x, index_t i)
{
    return combine(run, lift(x, i));
}
#endif

/* Adds `term` to a long-running `total`. Where the combiner rounds, `error` keeps what has been lost, so the total
 * is as good as a tree's however many terms there are. Both start as the identity. */
INLINE void accumulate(State *total, State *error, State term)
{
#ifdef COMPENSATE
    COMPENSATE(*total, *error, term);
#else
    *total = combine(*total, term);
#endif
}
