/* The QR factors of a small matrix, in a tile that is [A | Q]. Q has `extra` columns, and a lane takes whole columns.
 */

/* Of what is below row k in two columns. */
INLINE Number inner_product(const Work *work, uint k, uint j)
{
    Number sum = NUMBER(0);
    for (uint i = k + 1; i < work->rows; i++)
        sum = plus_product(sum, conjugate(AT(i, k)), AT(i, j));
    return sum;
}

/* Takes `part` times v from column j. Below its 1, v is column k times `shrink`. */
INLINE void take_away(const Work *work, uint k, uint j, Number part, Number shrink)
{
    AT(k, j) -= part;
    part = times(part, shrink);
    for (uint i = k + 1; i < work->rows; i++)
        AT(i, j) = less_product(AT(i, j), AT(i, k), part);
}

KERNEL small_qr(Tasks tasks, global const Number *a, Block a_block, global Number *packed, Block packed_block,
                global Number *q, Block q_block, global Number *scales)
{
    BEGIN_WORK;
    const uint n = work->columns, steps = min(work->rows, n);
    const Region matrix = {0, 0, work->rows, n, 0, 0}, basis = {0, n, work->rows, work->extra, 0, 0};
    read_region(work, matrix, a, a_block);
    write_identity(work, basis, 0);
    SYNC();

    for (uint k = 0; k < steps; k++) {
        const Reflector h = reflector_of(AT(k, k), RE(inner_product(work, k, k)));
        FOR_OWN (j, k + 1, n)
            take_away(work, k, j, reflected_part(h, AT(k, j), inner_product(work, k, j)), h.shrink);
        SYNC();
        FOR_OWN (i, k, work->rows)
            AT(i, k) = i == k ? NUMBER(h.beta) : times(AT(i, k), h.shrink);
        if (work->lane == 0)
            work->spare[k] = h.scale;
        SYNC();
    }

    /* A column of the identity is changed by no reflector after its own. */
    FOR_OWN (j, n, n + work->extra)
        for (uint k = min(j - n + 1, steps); k-- > 0;)
            take_away(work, k, j, times(work->spare[k], AT(k, j) + inner_product(work, k, j)), NUMBER(1));
    FOR_OWN (k, 0, work->reports ? steps : 0)
        scales[work->matrix * steps + k] = work->spare[k];
    SYNC();
    write_region(work, matrix, packed, packed_block);
    write_region(work, basis, q, q_block);
}
