/* A pass of any length. An item takes SIDE lines at a time, one in each lane, so that a butterfly is the same plain
 * arithmetic on vectors whatever its radix and stride. The lines stay in the item's cache from first stage to last.
 *
 *   LONGEST   the most points in a line
 *   MASK      the unsigned type that is as large as a Real */

#define FINE_ROOTS 32

OUTLINE void find_roots(const Job *job, const Line *lines, uint q, Point *w)
{
#pragma nounroll
    for (uint l = 0; l < SIDE; l++) {
        const Complex one = root(job->roots, job->pass.shift, q * lines[l].k);
        ((Lane *)w)[l] = one.x;
        ((Lane *)w)[SIDE + l] = one.y;
    }
}

/* Roots are looked up a lane at a time, so each is the product of two from short lists. */
INLINE void turn_points(const Job *job, const Line *lines, global const ushort *places, Point *x)
{
    const uint length = job->pass.length;
    Point fine[FINE_ROOTS], coarse;
    for (uint q = 0; q < min(length, (uint)FINE_ROOTS); q++)
        find_roots(job, lines, q, &fine[q]);
    for (uint q = 0; q < length; q++) {
        if (q % FINE_ROOTS == 0)
            find_roots(job, lines, q, &coarse);
        x[places[q]] = times(x[places[q]], times(coarse, fine[q % FINE_ROOTS]));
    }
}

/* Tangles the points x[places[q]], or without places, untangles x[q]. There is one more than the length. */
INLINE void tangle_points(const Job *job, global const ushort *places, Point *x)
{
    const uint length = job->pass.length;
    for (uint k = 0; 2 * k <= length; k++) {
        Point *low = x + (places ? places[k] : k), *high = x + (places ? places[length - k] : length - k);
        Point a = *low, b = *high;
        if (places)
            tangle(&a, &b, near_root(job->roots, k));
        else
            untangle(&a, &b, near_root(job->roots, k));
        *high = b;
        *low = a;
    }
}

INLINE void run_prime(Point *x, Stage stage, uint radix)
{
    Point pairs[LARGEST_PRIME];
    for (uint j = 0; j < stage.length / radix; j++) {
        for (uint r = 0; 2 * r < radix; r++)
            pair_points(x, stage, radix, j, r, pairs);
        for (uint q = 0; 2 * q < radix; q++)
            sum_pairs(x, stage, radix, j, q, pairs);
    }
}

BODY void transform_lines(const Job *job, global const Complex *restrict twiddles, bytes8 radices, bool streams,
                          index_t first, index_t end)
{
    const uint length = job->pass.length;
    global const ushort *places = starting_places(twiddles, length);
    Point x[LONGEST + 1];
    for (; first < end; first += SIDE) {
        Line lines[SIDE];
#pragma nounroll
        for (uint l = 0; l < SIDE; l++)
            lines[l] = line_at(&job->pass, first + l);

        read_lines(job, lines, length + job->pass.tangles, places, x);
        if (job->pass.done.value > 1)
            turn_points(job, lines, places, x);
        if (IN_COMPLEX && job->pass.tangles) {
            x[0].y = x[length].y = 0;
            tangle_points(job, places, x);
        }
        Stage stage = {twiddles, length, 1, 0, 1};
        for (bytes8 left = radices; left; stage.done *= left & 255, left >>= 8) {
            if ((left & 255) > WRITTEN_RADIX)
                run_prime(x, stage, left & 255);
            else
                run_stage(x, stage, left & 255);
        }
        if (!IN_COMPLEX && job->pass.untangles) {
            x[length] = x[0];
            tangle_points(job, 0, x);
        }
        write_lines(job, lines, length + job->pass.untangles, x, streams);
    }
}

KERNEL fft(JOB_PARAMETERS, global const Complex *restrict twiddles, bytes8 radices, index_t streams, index_t count,
           index_t span)
{
    const Job job = JOB;
    const index_t first = get_global_id(0) * span;
    transform_lines(&job, twiddles, radices, streams, first, min(first + span, count));
}
