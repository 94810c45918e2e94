/* Eigenvalues or singular values of a small square matrix, by Jacobi's method, in a tile that is [A | V | U]. There are
 * `extra` of the last two. In each round the indices meet in pairs, as the players of a tournament do. A turn from each
 * side makes each pair's 2 x 2 block diagonal, and then every other block takes the turns of its rows and its columns.
 * For singular values the two turns differ, which is Kogbetliantz's method, so U is orthogonal whatever the rank.
 *
 * The side is even: an odd matrix has a row and a column of zeros added, which never turn.
 *
 *   HERMITIAN   the lower triangle is read, and U is V */

#define MOST_SWEEPS 60 /* about 10 are needed */

/* The unitary matrix whose first column is (a, b), and whose determinant is `phase`. */
typedef struct {
    Number a, b, phase;
} Turn;

#define NO_TURN ((Turn){NUMBER(1), NUMBER(0), NUMBER(1)})

/* The row vector (x, y) times the turn. */
INLINE Pair turned(Number x, Number y, Turn by)
{
    return (Pair)(plus_product(times(x, by.a), y, by.b),
                  times(by.phase, less_product(times(y, conjugate(by.a)), x, conjugate(by.b))));
}

INLINE Turn conjugate_turn(Turn turn)
{
    return (Turn){conjugate(turn.a), conjugate(turn.b), conjugate(turn.phase)};
}

/* Of size 1, even for 0. */
INLINE Number phase_of(Number z)
{
    if (taxicab(z) == 0)
        return NUMBER(1);
    z /= taxicab(z);
    return COMPLEX ? z / sqrt(squared(z)) : z;
}

/* Whether an element, of this square, counts beside the two on the diagonal. The largest in the matrix is about 1. */
INLINE bool matters(Real square, Real x, Real y)
{
    return square > EPSILON * EPSILON * fmax(fabs(x * y) / 4, EPSILON * EPSILON);
}

/* The smaller turn that makes a Hermitian block diagonal. It updates the diagonal, x and y. */
INLINE Turn jacobi_turn(Real *x, Real *y, Number below)
{
    const Real square = squared(below), half_gap = (*y - *x) / 2;
    if (!matters(square, *x, *y))
        return NO_TURN;
    const Real slope = 1 / (half_gap + copysign(sqrt(FUSED(half_gap, half_gap, square)), half_gap));
    const Real shift = slope * square, secant_squared = FUSED(slope, shift, (Real)1);
    /* The reciprocal of the secant would be rounded up more often than down, and the vectors would grow. */
    const Real cosine = 1 - slope * shift / (secant_squared + sqrt(secant_squared));
    *x -= shift;
    *y += shift;
    return (Turn){NUMBER(cosine), below * (-slope * cosine), NUMBER(1)};
}

/* The unitary factor of the polar form of [[a, b], [c, d]], which is not all zeros. */
INLINE Turn polar_turn(Number a, Number b, Number c, Number d)
{
    const Number phase = phase_of(less_product(times(a, d), b, c));
    const Number top = plus_product(a, phase, conjugate(d)), bottom = less_product(c, phase, conjugate(b));
    const Real length = sqrt(squared(top) + squared(bottom));
    return (Turn){top / length, bottom / length, phase};
}

/* The last index stays in its seat, and the others move on by one in each round. */
INLINE uint2 pair_in(uint round, uint pair, uint side)
{
    const uint seats = side - 1, ahead = round + pair, behind = round + seats - pair;
    return (uint2)(ahead < seats ? ahead : ahead - seats, pair == 0 ? seats : behind < seats ? behind : behind - seats);
}

#define SAVED(field, pair) work->spare[(field) * (work->rows / 2) + (pair)]

INLINE Turn right_turn(const Work *work, uint pair)
{
    return (Turn){NUMBER(RE(SAVED(0, pair))), SAVED(1, pair), NUMBER(1)};
}

INLINE Turn left_turn(const Work *work, uint pair)
{
    return HERMITIAN ? right_turn(work, pair) : (Turn){SAVED(2, pair), SAVED(3, pair), SAVED(4, pair)};
}

/* Finds and keeps the pair's turns, and applies them to its own block. Gives whether there was anything to do. */
INLINE bool settle_pair(const Work *work, uint pair, uint2 both)
{
    const uint p = both.x, q = both.y;
    const Number a = AT(p, p), b = AT(p, q), c = AT(q, p), d = AT(q, q);
    const bool is_needed = matters(HERMITIAN ? squared(c) : fmax(squared(b), squared(c)), taxicab(a), taxicab(d));
    Turn polar = NO_TURN, right = NO_TURN;
    if (is_needed) {
        Pair first = (Pair)(a, c), second = (Pair)(b, d);
        if (!HERMITIAN) {
            polar = polar_turn(a, b, c, d);
            first = turned(a, c, conjugate_turn(polar));
            second = turned(b, d, conjugate_turn(polar));
        }
        Real x = RE(first.lo), y = RE(second.hi);
        right = jacobi_turn(&x, &y, first.hi);
        AT(p, p) = NUMBER(x);
        AT(q, q) = NUMBER(y);
        AT(p, q) = AT(q, p) = NUMBER(0);
    }
    SAVED(0, pair) = right.a;
    SAVED(1, pair) = right.b;
    if (!HERMITIAN) {
        const Number mixed = times(polar.phase, right.b);
        SAVED(2, pair) = less_product(polar.a * RE(right.a), conjugate(polar.b), mixed);
        SAVED(3, pair) = plus_product(polar.b * RE(right.a), conjugate(polar.a), mixed);
        SAVED(4, pair) = polar.phase;
    }
    return is_needed;
}

INLINE void turn_block(const Work *work, uint2 rows, uint2 columns, Turn left, Turn right)
{
    const Pair upper = turned(AT(rows.x, columns.x), AT(rows.x, columns.y), right);
    const Pair lower = turned(AT(rows.y, columns.x), AT(rows.y, columns.y), right);
    const Pair first = turned(upper.lo, lower.lo, conjugate_turn(left));
    const Pair second = turned(upper.hi, lower.hi, conjugate_turn(left));
    AT(rows.x, columns.x) = first.lo, AT(rows.y, columns.x) = first.hi;
    AT(rows.x, columns.y) = second.lo, AT(rows.y, columns.y) = second.hi;
}

INLINE void turn_two_rows(const Work *work, uint2 rows, uint2 columns, Turn by)
{
    const Pair upper = turned(AT(rows.x, columns.x), AT(rows.x, columns.y), by);
    const Pair lower = turned(AT(rows.y, columns.x), AT(rows.y, columns.y), by);
    AT(rows.x, columns.x) = upper.lo, AT(rows.x, columns.y) = upper.hi;
    AT(rows.y, columns.x) = lower.lo, AT(rows.y, columns.y) = lower.hi;
}

INLINE void apply_turns(const Work *work, uint round)
{
    const uint side = work->rows;
    FOR_OWN_COLUMNS (j, 0, side / 2) {
        const uint2 columns = pair_in(round, j, side);
        const Turn left = left_turn(work, j), right = right_turn(work, j);
        FOR_OWN_ROWS (i, side / 2) {
            if (i != j)
                turn_block(work, pair_in(round, i, side), columns, left_turn(work, i), right);
            if (work->extra > 0)
                turn_two_rows(work, (uint2)(i, i + side / 2), columns + side, right);
            if (work->extra > 1)
                turn_two_rows(work, (uint2)(i, i + side / 2), columns + 2 * side, left);
        }
    }
}

/* The matrix's largest part, which is infinite if any is a NaN. */
INLINE Real find_peak(const Work *work)
{
    FOR_OWN (j, 0, work->rows) {
        Real peak = 0;
        for (uint i = 0; i < work->rows; i++)
            peak = fmax(peak, fmax(merit_as_pivot(NUMBER(RE(AT(i, j)))), merit_as_pivot(NUMBER(IM(AT(i, j))))));
        work->spare[j] = NUMBER(peak);
    }
    SYNC();
    Real peak = 0;
    for (uint j = 0; j < work->rows; j++)
        peak = fmax(peak, RE(work->spare[j]));
    return peak;
}

/* Brings the peak near 1 by a power of two, and gives what undoes that. A matrix that is not finite becomes zeros. */
INLINE Real normalise(const Work *work, Real peak)
{
    const int most = sizeof(Real) == 4 ? 126 : 1022, exponent = clamp(ilogb(peak), -most, most);
    const Real shrink = ldexp((Real)1, -exponent);
    FOR_OWN_COLUMNS (j, 0, work->rows)
        FOR_OWN_ROWS (i, work->rows)
            AT(i, j) = isinf(peak) ? NUMBER(0) : AT(i, j) * shrink;
    SYNC();
    return ldexp((Real)1, exponent);
}

/* What the diagonal is sorted by. It has been copied to `spare`. */
INLINE Real key_of(const Work *work, uint j)
{
    const Number z = work->spare[j];
    return HERMITIAN ? RE(z) : -RE(times(z, conjugate(phase_of(z))));
}

INLINE uint rank_of(const Work *work, uint j, uint n)
{
    const Real own = key_of(work, j);
    uint rank = 0;
    for (uint i = 0; i < n; i++)
        rank += key_of(work, i) < own || (key_of(work, i) == own && i < j);
    return rank;
}

/* Moves V or U one place to the left, with its columns in order. U takes the diagonal's phases. */
INLINE void sort_columns(const Work *work, uint n, uint which)
{
    FOR_OWN (j, 0, which < work->extra ? n : 0) {
        const uint to = which * work->rows + rank_of(work, j, n), from = (which + 1) * work->rows + j;
        for (uint i = 0; i < n; i++)
            AT(i, to) = which ? times(AT(i, from), phase_of(work->spare[j])) : AT(i, from);
    }
    SYNC();
}

/* Without `failed`, the matrices are finite and scaled already. */
KERNEL jacobi(Tasks tasks, global const Number *a, Block a_block, global Number *v, Block vectors, global Number *u,
              global Real *values, global uchar *failed)
{
    BEGIN_WORK;
    local uint quiet_from; /* the round after the last in which any team turned anything */
    const uint side = work->rows, n = a_block.rows;
    read_region(work, (Region){0, 0, side, side, 0, 0}, a, a_block);
    for (uint i = 1; i <= work->extra; i++)
        write_identity(work, (Region){0, i * side, side, side, 0, 0}, 0);
    if (get_local_id(0) == 0)
        quiet_from = 0;
    SYNC();
    FOR_OWN_COLUMNS (j, 0, HERMITIAN ? side : 0)
        FOR_OWN_ROWS (i, side)
            if (i <= j)
                AT(i, j) = i == j ? NUMBER(RE(AT(j, j))) : conjugate(AT(j, i));
    SYNC();
    const Real peak = find_peak(work), scale = normalise(work, failed ? peak : 1);
    if (failed && work->reports && work->lane == 0)
        failed[work->matrix] = isinf(peak);

    for (uint played = 0, end = side - 1; played < end; played++) {
        const uint round = played % (side - 1);
        FOR_OWN (pair, 0, side / 2)
            if (settle_pair(work, pair, pair_in(round, pair, side)))
                quiet_from = played + 1;
        SYNC();
        end = min(quiet_from + side - 1, MOST_SWEEPS * side);
        if (quiet_from > played)
            apply_turns(work, round);
        SYNC();
    }

    FOR_OWN (j, 0, n)
        work->spare[j] = AT(j, j);
    SYNC();
    FOR_OWN (j, 0, work->reports ? n : 0)
        values[work->matrix * n + rank_of(work, j, n)] = scale * (HERMITIAN ? key_of(work, j) : fabs(key_of(work, j)));
    sort_columns(work, n, 0);
    sort_columns(work, n, 1);
    if (work->extra > 0)
        write_region(work, (Region){0, 0, side, side, 0, 0}, v, vectors);
    if (work->extra > 1)
        write_region(work, (Region){0, side, side, side, 0, 0}, u, vectors);
}
