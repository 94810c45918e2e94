/* What a call costs when there is next to no data. */
#ifndef BENCH_LATENCY_H
#define BENCH_LATENCY_H

#include "measure.h"

#define BARE_LAUNCH_NAME "bare launch, queued"
#define SMALL_ADD_NAME "add of 100 elements, queued"
#define COLD_START_NAME "first sum, cold caches"
#define WARM_START_NAME "first sum, warm caches"

typedef struct latency {
    const char *name; /* NULL if it was not measured */
    double ms;
    int builds; /* programs compiled from source meanwhile */
} latency;

/* The time for each of many calls that are queued without waiting. */
void measure_launches(const rig *on, latency *bare, latency *add);

/* A sum in a new process with empty caches, then in another with what the first left. Call it before this process
 * uses OpenCL. */
void measure_first_sums(latency *cold, latency *warm);

#endif
