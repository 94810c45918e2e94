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

/* Whether evaluating all that reads the buffer would move fewer bytes than copying it. */
bool readers_cost_less(const buffer *memory);

/* A reference to one of them, or NULL if none is left. */
storage *readers_take_one(const buffer *memory);

#endif
