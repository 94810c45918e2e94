/* What the API asks of a device for users' own kernels. */
#ifndef TILEFIRE_BACKEND_USER_KERNEL_H
#define TILEFIRE_BACKEND_USER_KERNEL_H

#include <tilefire/kernel.h>

#include "backend/runtime.h"
#include "core/user_code.h"

enum { USER_AXES = 8, GRID_AXES = 3, LARGEST_VALUE = 256 };

typedef enum parameter_kind {
    TAKES_VALUE,
    TAKES_LOCAL,
    TAKES_INPUT,
    TAKES_OUTPUT,
    TAKES_LAYOUT,
    TAKES_IMAGE,
} parameter_kind;

/* As the compiler describes it. It is plain bytes, since it is cached on disk. */
typedef struct kernel_parameter {
    uint64_t kernel; /* a hash of its kernel's name */
    parameter_kind kind;
    char type[64], name[64]; /* the type has no star; both may be cut short */
} kernel_parameter;

/* What fills one parameter. */
typedef struct kernel_argument {
    view elements; /* of an input, an output or a layout */
    int64_t size;  /* of a value or of local memory, in bytes */
    unsigned char value[LARGEST_VALUE];
} kernel_argument;

/* The source has been checked, and so have the names. */
tlf_kernel *kernel_build(tlf_context *context, const char *source, bool wants_collectives, const char *name,
                         int define_count, const tlf_define *defines);
void kernel_free(tlf_kernel *kernel);

tlf_context *kernel_context(const tlf_kernel *kernel);
const char *kernel_name(const tlf_kernel *kernel);
const kernel_parameter *kernel_parameters(const tlf_kernel *kernel, int *count);

typedef struct kernel_grid {
    size_t rank, items[GRID_AXES], group[GRID_AXES]; /* the driver chooses a group of zeros */
} kernel_grid;

/* Checks a caller's grid and group, which may be NULL, against the kernel and the device. */
bool kernel_plan_grid(kernel_grid *out, const tlf_kernel *kernel, int rank, const int64_t *grid, const int64_t *group);

/* Fails if the kernel's own local memory and so much more are too much for the device. */
bool kernel_check_local(const tlf_kernel *kernel, int64_t bytes);

/* There is an argument for each parameter. */
bool kernel_launch(tlf_kernel *kernel, const kernel_grid *grid, const kernel_argument *arguments);

/* Fails, with the compiler's log, unless a function or a combiner compiles for these types. */
bool user_call_compiles(tlf_context *context, const user_call *call);

#endif
