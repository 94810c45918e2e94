/* What the tuner concludes from its times. Nothing here reads a clock or a device. */
#ifndef TILEFIRE_API_RUNTIME_VERDICT_H
#define TILEFIRE_API_RUNTIME_VERDICT_H

#include <stdbool.h>

#include "backend/widths.h"

/* In the heat every width runs. In the final only the heat's winner and the built-in width do, on fresh samples,
 * because the best of four was likely to be lucky in the heat. */
enum { HEAT_ROUNDS = 15, FINAL_ROUNDS = 24 };

/* A time for each width in each round. A width that is not timed has zeros. */
typedef struct round_times {
    int rounds;
    double ms[WIDTH_COUNT][FINAL_ROUNDS];
} round_times;

/* The spread is half of the distance between the quartiles, which a few stalls do not move. */
typedef struct estimate {
    double median, spread;
} estimate;

/* Below, a width is given by its index in `ms`. */
estimate time_of_width(const round_times *times, int width);

/* The share of the built-in width's time that `width` saves. It is taken round by round, so that a slow spell which
 * falls on both cancels out. */
estimate gain_of_width(const round_times *times, int width, int built_in);

/* The width with the greatest gain, of those whose gain exceeds both its spread and 2%, or else `built_in`. */
int winning_width(const round_times *times, int built_in);

#endif
