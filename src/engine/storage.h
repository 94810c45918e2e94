/* What an array and its views share: row-major elements that are in a buffer, or still an expression. Expressions
 * hold buffers, never storages, so a write can move the storage to a new buffer and leave them the old values. */
#ifndef TILEFIRE_ENGINE_STORAGE_H
#define TILEFIRE_ENGINE_STORAGE_H

#include <pthread.h>

#include "backend/runtime.h"
#include "core/expression.h"

/* What has been learnt about the elements by waiting for the device. A write clears it. */
typedef struct storage_notes {
    uint64_t writes;     /* that came before it was learnt */
    bool has_maximum[2]; /* as api/common/notes.h numbers them */
    uint64_t maxima[2];
    struct storage *nonzero;
} storage_notes;

typedef struct storage {
    atomic_int references;
    tlf_context *context;
    tlf_dtype dtype;
    int64_t size;
    pthread_mutex_t lock; /* over the fields below */
    buffer *buffer;
    struct pending *pending;
    storage_notes notes;
} storage;

/* Both take over what they are given, even if they fail. An expression that reads an exposed buffer is evaluated at
 * once. */
storage *storage_of_buffer(tlf_context *context, tlf_dtype dtype, int64_t size, buffer *memory);
storage *storage_of_expression(tlf_context *context, expression *elements);

/* Makes a storage that nothing else has seen wait for `fold`, whose results belong in its buffer. It takes that over.
 */
bool storage_await_fold(storage *fresh, expression *fold);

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

/* Locks the storage and gives its expression, for a caller that ends with storage_end_write. NULL, with nothing locked,
 * if it has none or is locked already. */
const expression *storage_try_lock_pending(storage *shared);

/* Evaluates the storage if need be, and gives a reference to its buffer. */
bool storage_buffer(storage *shared, buffer **memory);

/* Evaluates the storage into a buffer that it will never leave, and that no expression will wait to read. The storage
 * keeps the only reference. */
buffer *storage_expose(storage *shared);
bool storage_is_exposed(storage *shared);
bool storage_reclaim(storage *shared);

typedef struct storage_write {
    const view *part;         /* what it changes, whatever that view's buffer; NULL if it may be anything */
    bool is_whole;            /* it replaces every element */
    const expression *source; /* what it reads, or NULL */
    storage *update;          /* the pending result that it writes, if that reads each element only for its own place */
} storage_write;

/* Before a write: evaluates what waits to read the part, if that is less work than moving the storage. A whole write
 * moves it at no cost but the memory, so then only folds are evaluated, whose results are small. */
bool storage_settle_readers(storage *shared, const storage_write *plan);

/* Locks the storage, and gives a buffer in which nothing reads the part but, perhaps, the source. The buffer holds the
 * storage's elements unless the write is whole. If this fails, nothing is locked. */
buffer *storage_begin_write(storage *shared, const storage_write *plan);

/* Those two, for a write that may change any elements. */
buffer *storage_begin_change(storage *shared);

/* Makes that buffer the storage's if it was `written`, unlocks, and returns `written`. */
bool storage_end_write(storage *shared, buffer *out, bool written);

/* An update overwrites what its own value reads, so beginning the write locks that too. This unlocks it, and makes it
 * `copy`, which reads the same elements from where they were written. A NULL leaves it as it is. */
void storage_end_update(storage *value, const expression *copy);

#endif
