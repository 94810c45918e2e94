/* What the kernels of rolling quantiles share: where the quantile lies among a window's numbers, and what it then is.
 *
 *   REAL   the elements' type, float or double */

typedef REAL Real;
#if HAS_F64
typedef double Position;
#define as_position as_double
#else
typedef float Position;
#define as_position(bits) as_float((uint)(bits))
#endif

enum { LINEAR, LOWER, HIGHER, NEAREST, MIDPOINT }; /* as in tlf_quantile_method */

/* The quantile is `fraction` of the way from the number of this rank to the next. */
typedef struct {
    uint rank;
    Real fraction;
} Between;

/* `count` is at least 1. */
INLINE Between place_among(uint count, Quantile wanted)
{
    const Position position = as_position(wanted.q) * (count - 1);
    const uint rank = position < count - 1 ? (uint)position : count - 1;
    const Position rest = rank < count - 1 ? position - rank : 0;
    const bool is_nearer_next = rest > 0.5f | (rest == 0.5f & rank % 2);
    const bool rounds_up = (wanted.method == HIGHER & rest > 0) | (wanted.method == NEAREST & is_nearer_next);
    const Real fraction = wanted.method == LINEAR ? (Real)rest : wanted.method == MIDPOINT & rest > 0 ? 0.5f : 0;
    return (Between){rank + rounds_up, fraction};
}

/* The second form rounds a mean only once, and cannot overflow. */
INLINE Real value_between(Real low, Real high, Real fraction)
{
    const Real step = high - low;
    const Real mixed =
        fraction != 0.5f & step < INFINITY ? low + step * fraction : low * (1 - fraction) + high * fraction;
    return fraction == 0 | low == high ? low : mixed;
}

typedef struct {
    index_t first, end;
} Range;

/* The outputs of a line whose windows lie in one of its blocks. */
INLINE Range outputs_of(index_t block, Blocks cut)
{
    const index_t first = block * cut.step.value + cut.before;
    return (Range){block ? first : 0, block + 1 < cut.in_line ? first + cut.step.value : cut.line_length.value};
}

/* Where such a window lies in that block. */
INLINE Range window_of(index_t output, index_t block, Blocks cut)
{
    const index_t start = block * cut.step.value;
    return (Range){max(output, cut.before) - cut.before - start,
                   min(output + cut.after + 1, cut.line_length.value) - start};
}
