/* Covering arrays: a short list of rows in which every wanted combination of levels appears. */
#ifndef TEST_HARNESS_COVER_H
#define TEST_HARNESS_COVER_H

#include <stdbool.h>

#define COVER_FACTORS 6
#define COVER_SETS (1 << COVER_FACTORS)

typedef struct cover_row {
    int levels[COVER_FACTORS];
} cover_row;

typedef struct cover_goal {
    int level_counts[COVER_FACTORS];
    /* Indexed by a set of factors, one bit each: whether every combination of their levels must appear. */
    bool required[COVER_SETS];
    /* Rules out rows that make no sense. */
    bool (*admits)(const cover_row *row, const void *subject);
    const void *subject;
} cover_goal;

/* Returns the rows, which the caller frees. The levels that a row leaves open go to pairs not yet seen, whether
 * or not they are required. */
cover_row *cover(const cover_goal *goal, int *row_count);

#endif
