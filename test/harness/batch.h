/* Many lazy results from few kernels, since builds are what the suite's time goes on. */
#ifndef TEST_HARNESS_BATCH_H
#define TEST_HARNESS_BATCH_H

#include "harness/fixture.h"

/* Reads lazy vectors of one length, each an operation or two on the same few arrays. Those of one type are chosen
 * between by row, a dozen to a kernel. A context compiles only 8 such long expressions in quick succession. */
tensor *to_host_together(int count, tlf_array *const *vectors);

#endif
