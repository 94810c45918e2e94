/* Kernels of your own, in OpenCL C 1.2, built through the library's caches and run on its arrays in its queue.
 * docs/kernels.md has an example, and lists what a kernel can use. */
#ifndef TILEFIRE_KERNEL_H
#define TILEFIRE_KERNEL_H

#include <tilefire/error.h>

/* It keeps its context alive, belongs to no scope, and any thread may run it. */
typedef struct tlf_kernel tlf_kernel;

/* #define name value, where the value is one line; NULL stands for 1. */
typedef struct tlf_define {
    const char *name;
    const char *value;
} tlf_define;

/* The kernel `name` in `source`, which may have up to 1 MiB. A source that does not compile is TLF_ERROR_VALUE, with
 * the compiler's log in the message, by the source's own line numbers. */
TLF_API tlf_kernel *tlf_kernel_build(tlf_context *context, const char *source, const char *name, int define_count,
                                     const tlf_define *defines);

/* Accepts NULL. */
TLF_API void tlf_kernel_release(tlf_kernel *kernel);

/* Queues the kernel on `grid` work-items along each of 1 to 3 dimensions, in work-groups of `group`, which must divide
 * it. With a NULL `group`, the kernel's required size is used, or else the driver chooses. Each argument fills a
 * parameter, and is checked against its type:
 *
 *   global T *data, KParam layout   any array, of up to 8 axes, which the layout places in the buffer
 *   global T *data                  any array, as dense row-major elements; a view is copied to be so, and back
 *   local T *scratch                a weak integer: the size in bytes
 *   T value                         a weak scalar, or an array that holds the value
 *
 * An array is written to, as by tlf_assign, unless its pointer is const or constant. */
TLF_API tlf_status tlf_kernel_run(tlf_kernel *kernel, int rank, const int64_t *grid, const int64_t *group, int count,
                                  tlf_array *const *arguments);

#endif
