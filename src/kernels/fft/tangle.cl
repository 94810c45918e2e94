/* Between half the spectrum of real data and the transform of its pairs, where that takes several passes and so no
 * kernel holds both ends of an axis. A line here is just points k and length - k. */

BODY void tangle_lines(const Job *job, index_t first, index_t end)
{
    const index_t m = job->pass.length;
    for (index_t number = first; number < end; number++) {
        const Line line = line_at(&job->pass, number);
        const index_t k = line.first_in;
        const Point root_k = root(job->roots, job->pass.shift, k);
        if (job->pass.untangles) {
            write_untangled(job, line, k, m, root_k, read_raw(job, line, k), read_raw(job, line, k ? m - k : 0));
        } else {
            Point low, high;
            read_tangled(job, line, k, m, root_k, &low, &high);
            write_raw(job, line, k, leaving(job, low));
            if (2 * k < m)
                write_raw(job, line, m - k, leaving(job, high));
        }
    }
}

KERNEL tangle_spectrum(JOB_PARAMETERS, index_t count, index_t span)
{
    const Job job = JOB;
    const index_t first = get_global_id(0) * span;
    tangle_lines(&job, first, min(first + span, count));
}
