/* Gaussian elimination with partial pivoting, and substitution, in a tile that is [A | B]. B is `extra` columns of the
 * right-hand sides, and each part of a matrix has its own. */

INLINE Region matrix_region(const Work *work)
{
    return (Region){0, 0, work->rows, work->columns, 0, 0};
}

INLINE Region sides_region(const Work *work)
{
    return (Region){0, work->columns, work->rows, work->extra, 0, work->extra};
}

INLINE uint best_pivot(const Work *work, uint k)
{
    uint best = k;
    Real most = merit_as_pivot(AT(k, k));
    for (uint i = k + 1; i < work->rows; i++) {
        const Real merit = merit_as_pivot(AT(i, k));
        best = merit > most ? i : best;
        most = fmax(merit, most);
    }
    return best;
}

/* Leaves L and U in place of A, and L^-1 P B in place of B. Gives whether a pivot was 0. `pivots` may be null. */
INLINE bool eliminate(const Work *work, global int *pivots)
{
    const uint steps = min(work->rows, work->columns), width = work->columns + work->extra;
    bool is_singular = false;
    for (uint k = 0; k < steps; k++) {
        const uint best = best_pivot(work, k);
        const Number pivot = AT(best, k);
        is_singular |= taxicab(pivot) == 0;
        if (pivots && work->reports && work->lane == 0)
            pivots[work->matrix * steps + k] = best;
        SYNC();
        FOR_OWN (j, 0, width) {
            const Number displaced = AT(k, j);
            AT(k, j) = AT(best, j);
            AT(best, j) = displaced;
        }
        SYNC();
        FOR_OWN (i, k + 1, work->rows)
            AT(i, k) = multiplier(AT(i, k), pivot);
        SYNC();
        FOR_OWN_COLUMNS (j, k + 1, width) {
            const Number above = AT(k, j);
            FOR_OWN_ROWS (i, k + 1, work->rows)
                AT(i, j) = less_product(AT(i, j), AT(i, k), above);
        }
        SYNC();
    }
    return is_singular;
}

/* A row is divided where it is used, and again at the end, so that a step needs only one barrier. */
INLINE void substitute(const Work *work, bool is_upper, bool is_unit)
{
    const uint n = work->rows, width = n + work->extra;
    for (uint step = 0; step + 1 < n; step++) {
        const uint k = is_upper ? n - 1 - step : step;
        FOR_OWN_COLUMNS (j, n, width) {
            const Number known = is_unit ? AT(k, j) : quotient(AT(k, j), AT(k, k));
            FOR_OWN_ROWS (i, is_upper ? 0 : k + 1, is_upper ? k : n)
                AT(i, j) = less_product(AT(i, j), AT(i, k), known);
        }
        SYNC();
    }
    FOR_OWN_COLUMNS (j, n, width)
        FOR_OWN_ROWS (i, 0, is_unit ? 0 : n)
            AT(i, j) = quotient(AT(i, j), AT(i, i));
    SYNC();
}

KERNEL small_lu(Tasks tasks, global const Number *a, Block a_block, global Number *packed, Block packed_block,
                global int *pivots)
{
    BEGIN_WORK;
    read_region(work, matrix_region(work), a, a_block);
    SYNC();
    eliminate(work, pivots);
    write_region(work, matrix_region(work), packed, packed_block);
}

/* Without `b`, the right-hand sides are the identity. */
KERNEL small_solve(Tasks tasks, global const Number *a, Block a_block, global const Number *b, Block b_block,
                   global Number *x, Block x_block, global uchar *failed)
{
    BEGIN_WORK;
    read_region(work, matrix_region(work), a, a_block);
    if (b_block.rows)
        read_region(work, sides_region(work), b, b_block);
    else
        write_identity(work, sides_region(work), work->part * work->extra);
    SYNC();
    const bool is_singular = eliminate(work, 0);
    substitute(work, true, false);
    write_region(work, sides_region(work), x, x_block);
    if (work->reports && work->lane == 0)
        failed[work->matrix] = is_singular;
}

/* `x` may be `b`. */
KERNEL small_substitute(Tasks tasks, global const Number *a, Block a_block, global const Number *b, Block b_block,
                        global Number *x, Block x_block, index_t is_upper, index_t is_unit)
{
    BEGIN_WORK;
    read_region(work, matrix_region(work), a, a_block);
    read_region(work, sides_region(work), b, b_block);
    SYNC();
    substitute(work, is_upper, is_unit);
    write_region(work, sides_region(work), x, x_block);
}
