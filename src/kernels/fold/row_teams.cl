/* How a team shares out a row in row_folds.cl. It is the way of reduce_gpu.cl, since both must give the same bits.
 *
 *   TEAM        the items that share a row
 *   ROWS_ALIGN  every row is whole packs
 *   IN_FLIGHT   packs in a run
 *   RUNS        the runs that one member takes, or 0 if they are too many to unroll */

typedef struct {
    index_t start, length;
    index_t head, loose; /* the elements before the first aligned pack, and those with the ones after the last */
    index_t packs, member;
} Row;

INLINE Row row_of(index_t number, index_t length)
{
    const index_t start = number * length, head = ROWS_ALIGN ? 0 : -start % LANES;
    const index_t loose = ROWS_ALIGN ? 0 : head + (length - head) % LANES;
    return (Row){start, length, head, loose, (length - head) / LANES, group_rank() % TEAM};
}

INLINE index_t loose_element(Row row, index_t k)
{
    return row.start + (k < row.head ? k : row.length - row.loose + k);
}

/* A member that has no such pack loads the last. Every load then happens whatever the length, so that the compiler can
 * see that a later pass repeats it, and keep the values in registers. */
INLINE index_t row_pack(Row row, index_t k)
{
    return row.start + row.head + min(k, row.packs - 1) * LANES;
}

#define FOR_LOOSE(k, row) _Pragma("unroll 1") for (index_t k = row.member; k < row.loose; k += TEAM)
#if RUNS
#define FOR_RUNS(run, row) UNROLLED (run, RUNS)
#else
#define FOR_RUNS(run, row) _Pragma("unroll 1") for (index_t run = 0; PACK_OF(row, run, 0) < row.packs; run++)
#endif
#define PACK_OF(row, run, k) (row.member + ((run)*IN_FLIGHT + (k)) * TEAM)
