/* What the launchers know about a device. Tests lower these right after opening a context, to imitate other
 * devices and to reach with small arrays the paths that large ones take. */
#ifndef TILEFIRE_BACKEND_TRAITS_H
#define TILEFIRE_BACKEND_TRAITS_H

#include <tilefire/context.h>

#include "backend/widths.h"

enum { NARROWEST_GROUP = 32 }; /* the fewest items that GPU-shaped kernels are written for */

typedef struct device_traits {
    bool gpu_shape;        /* run GPU-shaped kernels */
    bool is_cpu;           /* kernels run on the host's cores, in its memory */
    bool is_simulator;     /* Oclgrind, which claims to be every type of device */
    bool has_f64;          /* f64 and c128 exist */
    bool has_ptx;          /* NVIDIA: inline PTX works, and a running group may wait for an earlier one */
    bool reports_failures; /* a kernel that fails while running fails every later call of the driver */
    bool exact_divide;     /* f32 divide and sqrt can be correctly rounded */
    bool wide_indices;     /* use 64-bit indices even where 32 bits would do */
    tlf_products products; /* as the settings have it */
    int ptx_generation;    /* NVIDIA's major compute capability */
    int tile;              /* the forced tile width, or 0 */
    int group_size;        /* items in a GPU-shaped work-group: a power of two, 256 where the device allows */
    int compute_units;     /* sets how finely work is split */
    int core_streams;      /* the streams of memory that one CPU core reads at full speed */
    int most_programs;     /* that stay in memory when they are not in use */
    int64_t large_size;    /* work on fewer elements than this shares a few general kernels */
    int64_t local_bytes;   /* local memory of one group */
    int64_t private_bytes; /* what a CPU-shaped item may keep in arrays of its own */
    int64_t stream_bytes;  /* CPU-shaped kernels write outputs of at least this size past the cache */
    int64_t staged_bytes;  /* large transfers pass through pinned memory in pieces of this size; 0 if none do */
    int64_t blas_reach;    /* the furthest element that a BLAS can address */
    int64_t cache_bytes;   /* the most that compiled kernels may take on disk */
    tuned_widths tuned;
} device_traits;

/* What the device computes in the time that a launch takes, in the units of an operator's cost. */
static inline int64_t launch_cost(const device_traits *traits)
{
    return (int64_t)traits->compute_units << 17;
}

device_traits *context_traits(tlf_context *context);

#endif
