/* Checks one workload, then times it against the copy, in one context or in several that take turns. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "baseline.h"
#include "workloads.h"

enum { MAX_PROBES = 251, MAX_RIGS = 6 };

/* One context, with the same numbers on the host, in an array and in the baseline's source. */
typedef struct rig {
    tlf_context *context;
    const float *host_data;
    tlf_array *data;
    baseline baseline;
    int tile;         /* the width that the context forces, or 0 */
    double budget_ms; /* its part of the time after which the rounds stop */
} rig;

/* Elements of the right result, `step` apart and counted back from the last. Zero it to start with: it is filled
 * in by the first check and serves the later ones. */
typedef struct answer_key {
    int count;
    int64_t step;
    double values[MAX_PROBES];
} answer_key;

typedef enum outcome { NOT_RUN, MEASURED, FAILED } outcome;

/* How a forced width did against the others. If noise could have chosen the fastest, it is tied with its rivals. */
typedef enum standing { BEHIND, TIED, WINNER } standing;

typedef struct timing {
    outcome outcome;
    int tile; /* really launched; 0 if the kernel has none */
    double ms, gb_per_s, share_of_copy;
    double gflop_per_s; /* 0, but for a product */
    double spread_ms;   /* half of the distance between the quartiles */
    standing standing;
} timing;

/* Gives a timing for each rig, all from the same rounds and against the same copy. A failed call or a wrong result is
 * reported on stderr, and is not timed. `bare` gets the timing of the bare call to CLBlast, if the work has one. */
void measure(const rig *rigs, int count, const workload *work, answer_key *key, timing *timings, timing *bare);

#define BARE_SGEMM_NAME "the same by a bare CLBlastSgemm"

/* The copy alone. */
timing measure_copy(const rig *on);

/* Runs `work` once on the vector `data`, and returns the width launched: 0 if there is none or the call failed. */
int launched_tile(const tlf_array *data, const workload *work);

#endif
