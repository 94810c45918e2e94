/* Threads that start at once on the fixture. */
#ifndef TEST_HARNESS_SYSTEM_THREADS_H
#define TEST_HARNESS_SYSTEM_THREADS_H

#include "harness/fixture.h"

#define THREADS 8

/* Expects `work` to give true on each. It only reports what it sees: Criterion's checks belong to the main thread. */
void run_together(bool (*work)(tlf_context *context, int number));

#endif
