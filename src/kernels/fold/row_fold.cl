/* One fold of row_folds.cl. The program has a copy of this file and of combiners.cl for each.
 *
 *   TAP    the field of a pack that is folded
 *   DDOF   what a variance takes off its count */

DEFINE_COLLECTIVES(State, State, identity, combine)

INLINE State fold_run(const Pack *packs, const uint count)
{
    Run run = run_start();
    UNROLLED (k, count)
        FOR_LANES (l)
            run = run_add(run, packs[k].TAP[l], 0);
    return run_end(run);
}

/* Every member of the team gets the result. */
INLINE OUT fold_row(const Source *source, Row row, local State *scratch)
{
    State total = identity(), error = identity();
    FOR_LOOSE (k, row) {
        const IN x = load_element(source, loose_element(row, k)).TAP;
        total = combine(total, lift(x, 0));
    }
    FOR_RUNS (run, row) {
        Pack packs[IN_FLIGHT];
        UNROLLED (k, IN_FLIGHT)
            packs[k] = load_pack(source, row_pack(row, PACK_OF(row, run, k)));
        if (PACK_OF(row, run, IN_FLIGHT - 1) < row.packs)
            accumulate(&total, &error, fold_run(packs, IN_FLIGHT));
        else
            UNROLLED (k, IN_FLIGHT - 1)
                if (PACK_OF(row, run, k) < row.packs)
                    accumulate(&total, &error, fold_run(packs + k, 1));
    }
    const Folded folded = {row.length, 1, DDOF};
    total = JOIN(State, _team_reduce)(total, team_of(TEAM, 1), scratch);
    return finish(total, folded);
}
