/* What the benchmark needs from the operating system: a clock, memory, child processes and a way out. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stddef.h>
#include <sys/types.h>

#include <tilefire/tilefire.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Prints the message and ends the process. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends the process with the library's message, unless the status is TLF_OK. */
void require(tlf_status status);

double bytes_of(const tlf_array *x);

double now_ms(void);

/* The spread is half of the distance between the quartiles. Both sort `values` on the way. */
double median(double *values, int count);
double spread(double *values, int count);

/* Multiples of 2^-24, uniform in [0, 1), and the same on every run. The caller frees them. */
float *random_floats(int64_t count);

/* Runs `work` in a new process. OpenCL does not survive a fork, so this must come before its first use. */
pid_t child_start(void (*work)(void *), void *argument);

/* True if the child's work returned. */
bool child_wait(pid_t child);

void remove_tree(const char *path);

#endif
