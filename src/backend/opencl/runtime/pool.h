/* Device memory. A released buffer waits here for the next request of about its size, because a fresh one costs a
 * driver call and, on a CPU, a page fault for every page. Memory that waits is lost to other programs, so beyond a
 * little, the pool keeps only what the recent work has been asking for again. */
#ifndef TILEFIRE_OPENCL_RUNTIME_POOL_H
#define TILEFIRE_OPENCL_RUNTIME_POOL_H

#include <pthread.h>

#include "backend/foreign.h"
#include "backend/opencl/runtime/settings.h"

enum { POOL_SLOTS = 256 };

typedef struct freed_buffer {
    int64_t bytes;
    double at;
} freed_buffer;

typedef struct pool {
    tlf_context *context;
    int64_t limit;
    bool on_host;
    pthread_mutex_t lock;
    struct device_buffer *spares[POOL_SLOTS]; /* the oldest first */
    freed_buffer freed[POOL_SLOTS];           /* the latest that were not kept */
    uint64_t freed_count;
    atomic_int spare_count, used_count;
    _Atomic int64_t in_use, pooled, peak; /* bytes; these five are written under the lock */
} pool;

void pool_init(pool *memory, tlf_context *context);
void pool_destroy(pool *memory);
void pool_empty(pool *memory);
buffer *pool_take(pool *memory, int64_t bytes);

/* Drivers allocate late, so any call that touches a buffer may find no room. If `status` says so, this frees the
 * spares and returns true: the call is worth one more try. */
bool pool_relieve(pool *memory, cl_int status);

/* An exposed buffer that belongs to no pool and counts against no limit. Takes over the handle, even if it fails. */
buffer *pool_adopt(cl_mem handle, int64_t bytes);

bool buffer_clear(buffer *memory, int64_t bytes);

#endif
