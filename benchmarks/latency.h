/* What a call costs when there is next to no data. */
#ifndef BENCH_LATENCY_H
#define BENCH_LATENCY_H

#include "measure.h"

#define BARE_LAUNCH_NAME "bare launch, queued"
#define SMALL_ADD_NAME "add of 100 elements, queued"

typedef struct latency {
    const char *name; /* NULL if it was not measured */
    double ms;
    int builds; /* programs compiled from source meanwhile */
} latency;

/* The time for each of many calls that are queued without waiting. */
void measure_launches(const rig *on, latency *bare, latency *add);

int builds_so_far(tlf_context *context);

#endif
