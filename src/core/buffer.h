/* Counted blocks of device memory, and the views that kernels read and write them through. */
#ifndef TILEFIRE_CORE_BUFFER_H
#define TILEFIRE_CORE_BUFFER_H

#include <stdatomic.h>

#include "core/dtype.h"
#include "core/shape.h"

/* The head of the backend's own record. An array with no elements has a NULL buffer. */
typedef struct buffer {
    atomic_int references;
    atomic_bool orphaned;    /* no array stores its elements here any more; only pending expressions read it */
    atomic_bool exposed;     /* the caller has it too, and may use it whenever no call is running */
    atomic_bool awaits_fold; /* it is for the result of a pending reduction, which no launch has written yet */
    bool read_only;
    bool of_host;              /* it lies in memory that the caller will free, so it stays exposed */
    bool is_loosely_aligned;   /* it is the caller's host memory, and has only the 16 bytes that a pack needs */
    int64_t bytes, used_bytes; /* the second is what was asked for, which may be less */
    struct reader *readers;    /* these four are for engine/readers.h */
    int pending_references;
    _Atomic(struct buffer *) next_orphan, *link_among_orphans;
    void (*recycle)(struct buffer *);
} buffer;

static inline buffer *buffer_retain(buffer *memory)
{
    if (memory)
        atomic_fetch_add(&memory->references, 1);
    return memory;
}

static inline void buffer_release(buffer *memory)
{
    if (memory && atomic_fetch_sub(&memory->references, 1) == 1)
        memory->recycle(memory);
}

typedef struct view {
    buffer *buffer;
    tlf_dtype dtype;
    shape shape;
    layout layout;
} view;

#endif
