/* A pass of any length, for work too small to pay for a kernel of its own. A team of items takes each line, and keeps
 * it in local memory throughout.
 *
 *   TILE   points that a group has room for, and as many again for the pairs of a prime */

KERNEL fft(JOB_PARAMETERS, global const Complex *restrict twiddles, bytes8 radices, index_t team, index_t across)
{
    local Point tile[2 * TILE];
    const Job job = JOB;
    const uint id = get_local_id(0), items = team, lines = GROUP / items, length = pass.length;
    const uint own = across ? id % lines : id / items, item = across ? id / lines : id % items;
    const Line line = line_at(&job.pass, get_group_id(0) * lines + own);
    local Point *x = tile + own * (length | 1);

    for (uint q = item; q < length; q += items) {
        const Point z = read_point(&job, line, q);
        x[starting_places(twiddles, length)[q]] = line.k ? times(z, root(roots, pass.shift, q * line.k)) : z;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    Stage stage = {twiddles, length, 1, item, items};
    for (; radices; radices >>= 8) {
        const uint radix = radices & 255, each = radix / 2 + 1,
                   tasks = radix > WRITTEN_RADIX ? length / radix * each : 0;
        run_stage(x, stage, radix);
        for (uint task = item; task < tasks; task += items)
            pair_points(x, stage, radix, task / each, task % each, x + TILE + task / each * radix);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint task = item; task < tasks; task += items)
            sum_pairs(x, stage, radix, task / each, task % each, x + TILE + task / each * radix);
        stage.done *= radix;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (uint q = item; q < (pass.untangles ? length / 2 + 1 : length); q += items) {
        if (pass.untangles)
            write_untangled(&job, line, q, length, near_root(roots, q), x[q], x[q ? length - q : 0]);
        else
            write_point(&job, line, q, x[q]);
    }
}
