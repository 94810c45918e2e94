#include "api/runtime/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Less than this can come from where the buffers lie, which is the same in every round and so shows in no spread. */
static const double LEAST_GAIN = 0.02;

static int compare_samples(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile_of_sorted(const double *samples, int count, double share)
{
    double place = share * (count - 1), below = samples[(int)place], above = samples[(int)ceil(place)];
    return below + (place - floor(place)) * (above - below);
}

/* Sorts `samples` on the way. */
static estimate estimate_from(double *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, compare_samples);
    return (estimate){quantile_of_sorted(samples, count, 0.5),
                      (quantile_of_sorted(samples, count, 0.75) - quantile_of_sorted(samples, count, 0.25)) / 2};
}

estimate time_of_width(const round_times *times, int width)
{
    double ms[FINAL_ROUNDS];
    memcpy(ms, times->ms[width], sizeof ms);
    return estimate_from(ms, times->rounds);
}

estimate gain_of_width(const round_times *times, int width, int built_in)
{
    double gains[FINAL_ROUNDS] = {0};
    for (int round = 0; round < times->rounds; round++)
        gains[round] = 1 - times->ms[width][round] / times->ms[built_in][round];
    return estimate_from(gains, times->rounds);
}

int winning_width(const round_times *times, int built_in)
{
    int best = built_in;
    double to_beat = LEAST_GAIN;
    for (int width = 0; width < WIDTH_COUNT; width++) {
        if (times->ms[width][0] == 0 || times->ms[built_in][0] == 0)
            continue;
        estimate gain = gain_of_width(times, width, built_in);
        if (gain.median > fmax(gain.spread, to_beat))
            best = width, to_beat = gain.median;
    }
    return best;
}
