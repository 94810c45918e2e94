/* Devices, and the contexts that run work on them. */
#ifndef TILEFIRE_CONTEXT_H
#define TILEFIRE_CONTEXT_H

#include <tilefire/error.h>

/* Owned by the library and valid until the process ends. Later versions add fields at the end. */
typedef struct tlf_device_info {
    const char *name;
    const char *platform;
    const char *driver;
    uint64_t memory_bytes;
    uint64_t max_array_bytes;
    int index;
    int compute_units;
    bool is_gpu;
    bool is_cpu;
    bool has_f64;
    bool is_discrete;     /* a GPU with memory of its own */
    const char *unusable; /* why it cannot be opened, as in "has no compiler"; NULL if it can */
} tlf_device_info;

/* The number of devices on all OpenCL platforms. With none, the error says what to install. */
TLF_API int tlf_device_count(void);

/* NULL if there is no such device. */
TLF_API const tlf_device_info *tlf_device_at(int index);

/* How kernels share out their work. Either shape runs on any device, though the GPU's needs groups of 32 items. */
typedef enum tlf_kernels {
    TLF_KERNELS_AUTO = 0, /* the shape that suits the device */
    TLF_KERNELS_GPU = 1,  /* work-groups that share a tile */
    TLF_KERNELS_CPU = 2,  /* one work-item for each large chunk */
} tlf_kernels;

/* What multiplies matrices of floats. Vectors, integers and convolutions always take the library's own kernels. */
typedef enum tlf_products {
    TLF_PRODUCTS_AUTO = 0,  /* OpenBLAS on a CPU, and CLBlast for large ones on a GPU that is not NVIDIA's */
    TLF_PRODUCTS_TILED = 1, /* the library's own kernels */
    TLF_PRODUCTS_CLBLAST = 2,
    TLF_PRODUCTS_OPENBLAS = 3, /* only a CPU device can have this */
} tlf_products;

/* A field left at zero is read from its environment variable, if that is set and not empty. */
typedef struct tlf_open_opts {
    size_t size;
    const char *device;    /* TILEFIRE_DEVICE: an index, "gpu", "cpu" or part of a name, in any letter case */
    const char *cache_dir; /* TILEFIRE_CACHE_DIR: where compiled kernels and tunings are kept; "off" keeps none */
    uint64_t memory_limit; /* TILEFIRE_MEMORY_LIMIT: the most bytes of device memory to hold */
    tlf_kernels kernels;   /* TILEFIRE_KERNELS: "gpu" or "cpu" */
    int tile;              /* TILEFIRE_TILE: 16, 32, 64, 128 or 256, for GPU-shaped kernels */
    tlf_products products; /* TILEFIRE_PRODUCTS: "tiled", "clblast" or "openblas" */
    const char *profile;   /* TILEFIRE_PROFILE: with "run", tlf_close or the program's exit writes a table of where the
                            * time went to run.txt, and a trace to run.json, as in profile.h; "off" writes none */
} tlf_open_opts;

/* Opens a context; by default on the best device, which is a discrete GPU if there is one, or else any GPU. Any number
 * may be open. */
TLF_API tlf_context *tlf_open(const tlf_open_opts *opts);

/* Gives up the caller's handle. The context lives on until its last array is released. Accepts NULL. */
TLF_API void tlf_close(tlf_context *context);

/* The device that the context was opened on. */
TLF_API const tlf_device_info *tlf_context_device(const tlf_context *context);

/* The folder for compiled kernels: a copy of its path, which the caller passes to tlf_free, or of "off"; and a change
 * of it for later builds, where `folder` is read as the option of tlf_open is. */
TLF_API char *tlf_get_cache_dir(const tlf_context *context);
TLF_API tlf_status tlf_set_cache_dir(tlf_context *context, const char *folder);

/* Waits until the device has finished all work launched so far. Lazy arrays stay lazy: see tlf_eval. */
TLF_API tlf_status tlf_sync(tlf_context *context);

/* From now on, any thread that waits long for a device calls `check` about 20 times a second. If that returns anything
 * but 0, the waiting call fails with TLF_CAUSE_INTERRUPT, and the device carries on. `check` must not call the library.
 * NULL ends this. A build cannot be interrupted, nor can a kernel that works on memory shared with the caller. */
typedef int tlf_interrupt_check(void);
TLF_API void tlf_set_interrupt_check(tlf_interrupt_check *check);

/* A context's counters, which tlf_get_stats fills in. */
typedef struct tlf_stats {
    size_t size;             /* set by the caller, to sizeof(tlf_stats) */
    uint64_t builds;         /* programs compiled from source */
    uint64_t cache_loads;    /* programs loaded from the disk cache instead */
    uint64_t launches;       /* kernels launched */
    uint64_t bytes_in_use;   /* device memory that arrays and pending expressions hold */
    uint64_t bytes_pooled;   /* device memory kept for reuse */
    uint64_t peak_bytes;     /* the largest that bytes_in_use has been */
    uint64_t last_tile;      /* the tile width of the latest launch; 0 if that kernel has none */
    uint64_t buffers_in_use; /* the buffers that make up bytes_in_use, */
    uint64_t buffers_pooled; /* and bytes_pooled */
} tlf_stats;

/* Reads the context's counters:  tlf_stats stats = {.size = sizeof stats};  tlf_get_stats(context, &stats); */
TLF_API tlf_status tlf_get_stats(tlf_context *context, tlf_stats *stats);

#endif
