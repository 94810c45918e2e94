/* Evaluates an expression that has folds along its rows in it, such as a softmax. A team takes one row. It passes over
 * it once for each fold, and once more to store the result:
 *
 *     x ---> max ---+
 *     x ---> exp(x - max) ---> sum ---+
 *     x ---> exp(x - max) / sum <-----+
 *
 * Only the first pass reads memory. The others find a short row in registers, and a long one in the cache.
 *
 *   PER_ROW   the result has one element for each row */

#define DECLARE_SCRATCH(n, value, T, number, Bits) local State_##n scratch##n[GROUP];
#define RUN_FOLD(n, value, T, number, Bits) source.fold##n = fold_row_##n(&source, row, scratch##n);
#define STORE_FOLD(n, value, T, number, Bits) source.leaf##number[row_number] = encode_##T(source.fold##n);

KERNEL row_folds(SOURCE_PARAMETERS, global Stored *restrict out, index_t rows, index_t length)
{
    FOLDS(DECLARE_SCRATCH)
    Source source = SOURCE;
    const Target target = {out, 0};
    const index_t row_number = get_global_id(0) / TEAM;
    const Row row = row_of(min(row_number, rows - 1), length);
    FOLDS(RUN_FOLD)

    if (row_number < rows && row.member == 0) {
        FOLDS(STORE_FOLD)
        if (PER_ROW)
            map_element(&source, 0, target, row.start);
    }
    if (row_number < rows && !PER_ROW) {
        FOR_LOOSE (k, row)
            map_element(&source, 0, target, loose_element(row, k));
        FOR_RUNS (run, row)
            UNROLLED (k, IN_FLIGHT)
                if (PACK_OF(row, run, k) < row.packs)
                    map_pack(&source, 0, target, row_pack(row, PACK_OF(row, run, k)));
    }
}
