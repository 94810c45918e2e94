/* For each buffer, a list of the storages whose pending expressions read it. */
#ifndef TILEFIRE_ENGINE_READERS_H
#define TILEFIRE_ENGINE_READERS_H

#include "engine/storage.h"

typedef struct reader {
    struct reader *next, **link; /* `link` is what points here; NULL in an entry that is in no list */
    storage *owner;
    const expression *elements;
} reader;

/* `entries` has one for each leaf of `e`. Both last until they are removed. */
void readers_add(reader *entries, const expression *e, storage *owner);
void readers_remove(reader *entries, const expression *e);

/* Notes that no storage has this buffer any more. The caller still holds a reference. */
void readers_note_orphan(buffer *memory);

/* A reference to a result of this context, of at most `room` bytes, that keeps more than its own size of orphans alive;
 * or NULL. Once all such are evaluated, laziness holds no more memory than evaluating each step would have. */
storage *readers_take_wasteful(const tlf_context *context, int64_t room);

/* A write, as the readers of its buffer see it. Those that it would change are in its way. */
typedef struct hazard {
    view written;
    const storage *excused; /* a reader that the writer looks after itself, or NULL */
    bool minds_only_folds;  /* all other readers are excused too */
} hazard;

/* Whether evaluating those in the way would move fewer bytes than copying the buffer. */
bool readers_cost_less(const hazard *write);

/* A reference to one of them, or NULL if none is left. */
storage *readers_take_one(const hazard *write);

/* Whether none is in the way, and the buffer has only so many references besides those of its readers. */
bool readers_allow(const hazard *write, int references);

#endif
