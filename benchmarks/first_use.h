/* What a program pays for compiling, on a new machine and the next time that it runs. */
#ifndef BENCH_FIRST_USE_H
#define BENCH_FIRST_USE_H

#include "latency.h"

enum { FIRST_USE_COUNT = 10 };

/* Whether any row is wanted. */
bool first_uses_wanted(bool (*wanted)(const char *family, const char *name));

/* Runs each wanted program in a new process with every cache empty, and then in another that has what the first left in
 * the library's cache, but nothing in the driver's. Call it before this process uses OpenCL. */
void measure_first_uses(latency rows[FIRST_USE_COUNT], bool (*wanted)(const char *family, const char *name));

#endif
