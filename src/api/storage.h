/* What an array and its views share: row-major elements that are in a buffer, or still an expression. Expressions
 * hold buffers, never storages, so a write can move the storage to a new buffer and leave them the old values. */
#ifndef TILEFIRE_API_STORAGE_H
#define TILEFIRE_API_STORAGE_H

#include <pthread.h>

#include "backend/backend.h"

typedef struct storage {
    atomic_int references;
    tlf_context *context;
    tlf_dtype dtype;
    int64_t size;
    pthread_mutex_t lock; /* over the two fields below */
    buffer *buffer;
    expression *pending;
} storage;

/* Both take over what they are given, even if they fail. */
storage *storage_of_buffer(tlf_context *context, tlf_dtype dtype, int64_t size, buffer *memory);
storage *storage_of_expression(tlf_context *context, expression *pending);

storage *storage_retain(storage *shared);
void storage_release(storage *shared);

/* Copies the expression into `out`; false if there is none. */
bool storage_pending(storage *shared, expression *out);

/* Evaluates the storage if need be, and gives a reference to its buffer. */
bool storage_buffer(storage *shared, buffer **memory);

/* Locks the storage over a buffer that nothing else reads, until storage_end_write. If it fails, nothing is locked. */
bool storage_begin_write(storage *shared);
void storage_end_write(storage *shared);

#endif
