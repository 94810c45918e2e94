/* The benchmark's own kernels, run on a context's queue. Each moves `source`, a square of floats, to `target`.
 * A failure of OpenCL ends the process. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include <tilefire/opencl.h>

typedef struct copy_form {
    const char *description;
    const char *kernel;
    bool for_cpu;
    cl_uint floats_per_item;
    size_t group_size;
} copy_form;

typedef struct baseline {
    cl_command_queue queue;
    cl_program program;
    cl_mem source, target;
    cl_kernel copy, transpose, nothing;
    const copy_form *form;
    size_t side, max_group_size;
} baseline;

/* Times each copy that suits the device and keeps the fastest. */
void baseline_open(baseline *base, const tlf_context *context, const float *data, int64_t side);
void baseline_close(baseline *base);

/* These two wait for the kernel, and return its time in milliseconds. */
double baseline_copy(const baseline *base);
double baseline_transpose(const baseline *base, int group_width);

/* The same for CLBlast's product of the first two matrices of this side in `source`. */
double baseline_sgemm(const baseline *base, size_t side);

/* Queues one work-group that does nothing, without waiting. */
void baseline_bare_launch(const baseline *base);

float baseline_target_at(const baseline *base, int64_t at);

#endif
