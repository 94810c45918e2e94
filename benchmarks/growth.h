/* How time and memory grow when a job does. */
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "workloads.h"

/* Prints a row for each case that is wanted, at the side given and at one with a tenth of the elements. */
void print_growth(int64_t side, bool is_gpu, bool (*wanted)(const char *family, const char *name));

#endif
