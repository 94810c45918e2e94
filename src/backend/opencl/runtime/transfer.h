/* Pinned host memory, through which transfers to and from a GPU pass. The driver would stage pageable memory itself,
 * but on one thread, whose memcpy is several times slower than the bus, and which doubles the time to read one number.
 */
#ifndef TILEFIRE_OPENCL_RUNTIME_TRANSFER_H
#define TILEFIRE_OPENCL_RUNTIME_TRANSFER_H

#include <pthread.h>

#include "backend/opencl/runtime/pinned.h"

typedef struct staging {
    pthread_mutex_t lock; /* held for a whole transfer */
    mapping memory;       /* opened at the first transfer */
} staging;

#endif
