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

/* Leaves L and U in place of A, and swaps the rows of B with them. Gives whether a pivot was 0. `pivots` may be null.
 */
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
        FOR_OWN_COLUMNS (j, k + 1, work->columns)
            TAKE_FROM_OWN_ROWS(j, k, AT(k, j), k + 1, work->rows);
        SYNC();
    }
    return is_singular;
}

/* Where the compiler knows the size, a column of B stays in registers. */
#if IS_KNOWN
#define MOST_ROWS ROWS
#else
#define MOST_ROWS LONGEST_SIDE
#endif
#define FOR_ROWS(i, first) UNROLLED_IF_KNOWN for (uint i = (first); i < (IS_KNOWN ? MOST_ROWS : work->rows); i++)

/* A lane takes whole columns of B. An upper triangle is a lower one with its rows and columns in reverse. */
INLINE void substitute(const Work *work, bool is_upper, bool is_unit)
{
#define TURNED(i) (is_upper ? work->rows - 1 - (i) : (i))
    FOR_OWN (j, work->columns, work->columns + work->extra) {
        Number x[MOST_ROWS];
        FOR_ROWS (i, 0)
            x[i] = AT(TURNED(i), j);
        FOR_ROWS (k, 0) {
            if (!is_unit)
                x[k] = quotient(x[k], AT(TURNED(k), TURNED(k)));
            FOR_ROWS (i, k + 1)
                x[i] = less_product(x[i], AT(TURNED(i), TURNED(k)), x[k]);
        }
        FOR_ROWS (i, 0)
            AT(TURNED(i), j) = x[i];
    }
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
    substitute(work, false, true);
    substitute(work, true, false);
    SYNC();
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
    if (is_upper)
        substitute(work, true, is_unit);
    else
        substitute(work, false, is_unit);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    write_region(work, sides_region(work), x, x_block);
}
