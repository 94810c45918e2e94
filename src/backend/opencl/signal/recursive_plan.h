/* How a recursive filter's lines are cut into chunks, and the table that its kernels read. */
#ifndef TILEFIRE_OPENCL_SIGNAL_RECURSIVE_PLAN_H
#define TILEFIRE_OPENCL_SIGNAL_RECURSIVE_PLAN_H

#include "backend/signal.h"

/* The chunks of a line are the parts of level 0. CARRY_FAN parts of one level make a part of the next. */
enum { CARRY_FAN = 16, MOST_CARRY_LEVELS = 16 };

typedef struct recursive_plan {
    const cascade *filter;
    fold_extent extent;
    int64_t span;                      /* the elements in a chunk */
    int levels;                        /* 0 if a line is one chunk */
    int64_t counts[MOST_CARRY_LEVELS]; /* the parts in a line, at each level */
    bool remembers;                    /* a state has not died away by the end of a chunk */

    /* Real numbers: the coefficients, and then for each level, the power of the state matrix that crosses one part. */
    buffer *table;
} recursive_plan;

/* If it succeeds, the caller releases the table. */
bool recursive_plan_open(recursive_plan *plan, tlf_context *context, const cascade *filter, fold_extent extent);

/* Where the table has that level's power. */
int64_t recursive_plan_power_at(const recursive_plan *plan, int level);

/* The tracks that one item filters at once. */
static inline int recursive_lanes(const device_traits *traits, tlf_dtype dtype)
{
    return traits->gpu_shape ? 1 : 64 / DTYPES[DTYPES[dtype].real].size;
}

/* Each chunk's state in `ends`, which is where it ends if it starts from 0, becomes the one that it truly starts from.
 * The lines start from `initial`, or from 0 if that is NULL. */
bool launch_carry(tlf_context *context, const recursive_plan *plan, buffer *ends, const buffer *initial);

/* Corrects those `starts`, given the `ends` that the chunks reach from them, which it overwrites. */
bool launch_refine(tlf_context *context, const recursive_plan *plan, buffer *starts, buffer *ends);

#endif
