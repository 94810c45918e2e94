/* Cholesky's factor of a small matrix, or of a panel of a large one. Every part of a panel factors the square at its
 * top for itself, and carries along its own `extra` of the rows below:
 *
 *     | A11 |      | L11 |
 *     | A21 |  ->  | L21 |
 *
 * The steps are those of L D L^H. That leaves the square roots to the end, where they are taken side by side. */

INLINE Block block_below(Block block, uint rows)
{
    block.offset += rows * block.row;
    block.rows -= rows;
    return block;
}

KERNEL small_cholesky(Tasks tasks, global const Number *a, Block a_block, global Number *l, Block l_block,
                      global uchar *failed, index_t is_first)
{
    BEGIN_WORK;
    const uint n = work->rows, height = n + work->extra;
    const Region top = {0, 0, n, n, 0, 0}, below = {n, 0, work->extra, n, work->extra, 0};
    read_region(work, top, a, a_block);
    read_region(work, below, a, block_below(a_block, n));
    SYNC();

    bool is_indefinite = false;
    for (uint k = 0; k < n; k++) {
        const Real pivot = RE(AT(k, k));
        is_indefinite |= pivot <= 0;
        FOR_OWN_COLUMNS (j, k + 1, n)
            TAKE_FROM_OWN_ROWS(j, k, conjugate(AT(j, k)) / pivot, j, height);
        SYNC();
    }

    FOR_OWN (k, 0, n)
        work->spare[k] = NUMBER(sqrt(RE(AT(k, k))));
    SYNC();
    FOR_OWN_COLUMNS (j, 0, n) {
        const Real root = RE(work->spare[j]), shrink = 1 / root;
        FOR_OWN_ROWS (i, height)
            AT(i, j) = i < j ? NUMBER(0) : i == j ? NUMBER(root) : AT(i, j) * shrink;
    }
    SYNC();
    write_region(work, top, l, l_block);
    write_region(work, below, l, block_below(l_block, n));
    if (work->reports && work->lane == 0)
        failed[work->matrix] = is_indefinite || (!is_first && failed[work->matrix]);
}
