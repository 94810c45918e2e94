#include "support.h"

#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void require(tlf_status status)
{
    if (status != TLF_OK)
        die("%s", tlf_error_message());
}

double bytes_of(const tlf_array *x)
{
    return (double)tlf_size(x) * (double)tlf_dtype_size(tlf_dtype_of(x));
}

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(double *values, int count, double share)
{
    qsort(values, count, sizeof *values, compare_doubles);
    double place = share * (count - 1);
    int below = (int)place, above = below + (place > below);
    return values[below] + (place - below) * (values[above] - values[below]);
}

double median(double *values, int count)
{
    return quantile(values, count, 0.5);
}

double spread(double *values, int count)
{
    return (quantile(values, count, 0.75) - quantile(values, count, 0.25)) / 2;
}

float *random_floats(int64_t count)
{
    float *values = malloc(count * sizeof *values);
    if (!values)
        die("no host memory for %lld floats", (long long)count);

    /* Knuth's 64-bit congruential generator: drand48 would take seconds over a gigabyte. */
    uint64_t state = 1;
    for (int64_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        values[i] = (float)(int32_t)(state >> 40) * 0x1p-24F;
    }
    return values;
}

pid_t child_start(void (*work)(void *), void *argument)
{
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        die("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        work(argument);
        _exit(EXIT_SUCCESS);
    }
    return child;
}

bool child_wait(pid_t child)
{
    int status;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
