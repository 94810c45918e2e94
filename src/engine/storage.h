/* What an array and its views share: row-major elements that are in a buffer, or still an expression. Expressions
 * hold buffers, never storages, so a write can move the storage to a new buffer and leave them the old values. */
#ifndef TILEFIRE_ENGINE_STORAGE_H
#define TILEFIRE_ENGINE_STORAGE_H

#include <pthread.h>

#include "backend/runtime.h"
#include "core/expression.h"

typedef struct storage {
    atomic_int references;
    tlf_context *context;
    tlf_dtype dtype;
    int64_t size;
    pthread_mutex_t lock; /* over the two fields below */
    buffer *buffer;
    struct pending *pending;
} storage;

/* Both take over what they are given, even if they fail. An expression that reads an exposed buffer is evaluated at
 * once. */
storage *storage_of_buffer(tlf_context *context, tlf_dtype dtype, int64_t size, buffer *memory);
storage *storage_of_expression(tlf_context *context, expression *elements);

storage *storage_retain(storage *shared);
void storage_release(storage *shared);

/* Evaluates the pending results that keep alive more memory than they would take. No storage may be locked. */
bool storage_free_inputs(tlf_context *context);

/* Comes before taking memory for so many elements, and frees inputs if that is due. */
bool storage_make_room(tlf_context *context, int64_t count, tlf_dtype dtype);

/* Makes room and takes it. If the driver has none, inputs are freed whether or not that was due. */
buffer *storage_new_buffer(tlf_context *context, int64_t count, tlf_dtype dtype);

/* A reference to the buffer; NULL if there is none yet. While that is held, a write moves the storage to another. */
buffer *storage_present_buffer(storage *shared);

/* Copies the expression into `out`, for a use that reads `count` of the elements, `reads` times in all. False if there
 * is none, or if it should be stored first. */
bool storage_pending(storage *shared, int64_t count, int64_t reads, expression *out);

/* Evaluates the storage if need be, and gives a reference to its buffer. */
bool storage_buffer(storage *shared, buffer **memory);

/* Evaluates the storage into a buffer that it will never leave, and that no expression will wait to read. The storage
 * keeps the only reference. */
buffer *storage_expose(storage *shared);
bool storage_is_exposed(storage *shared);
bool storage_reclaim(storage *shared);

/* Before a write to part of the storage: evaluates what waits to read it, if that is less work than moving it. */
bool storage_settle_readers(storage *shared);

/* Locks the storage, and gives a buffer to write to that nothing reads but, perhaps, `source`, which may be NULL. The
 * buffer holds the storage's elements unless the write `is_whole`. If this fails, nothing is locked. */
buffer *storage_begin_write(storage *shared, bool is_whole, const expression *source);

/* Makes that buffer the storage's if it was `written`, unlocks, and returns `written`. */
bool storage_end_write(storage *shared, buffer *out, bool written);

#endif
