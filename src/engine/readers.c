#include "engine/readers.h"

#include "core/integers.h"
#include "core/overlap.h"
#include "platform/fork.h"

enum { LAUNCH_BYTES = 128 << 10 }; /* about what a device could have moved in the time that a launch takes */
enum { MOST_BYSTANDERS = 8 };      /* any more count as in the way, so that no write has to look at many */

static pthread_mutex_t lists = PTHREAD_MUTEX_INITIALIZER;
GUARD_ACROSS_FORK(lists)

/* An orphan is a buffer that no array has any more, and that only pending results read. It is listed afresh whenever it
 * loses a reader or its storage, and leaves the list once none of its readers is found wasteful. */
static _Atomic(buffer *) orphans;

static void unlist(buffer *memory)
{
    if (!memory->link_among_orphans)
        return;
    buffer *next = memory->next_orphan;
    *memory->link_among_orphans = next;
    if (next)
        next->link_among_orphans = memory->link_among_orphans;
    memory->link_among_orphans = NULL;
}

static void relist(buffer *memory)
{
    unlist(memory);
    if (!memory->orphaned || !memory->readers)
        return;
    buffer *next = orphans;
    memory->next_orphan = next;
    if (next)
        next->link_among_orphans = &memory->next_orphan;
    memory->link_among_orphans = &orphans;
    orphans = memory;
}

void readers_note_orphan(buffer *memory)
{
    memory->orphaned = true;
    if (memory->references == 1)
        return;
    pthread_mutex_lock(&lists);
    relist(memory);
    pthread_mutex_unlock(&lists);
}

void readers_add(reader *entries, const expression *e, storage *owner)
{
    pthread_mutex_lock(&lists);
    for (int i = 0; i < e->leaf_count; i++) {
        buffer *memory = e->leaves[i].buffer;
        entries[i] = (reader){.owner = owner, .elements = e};
        if (memory)
            memory->pending_references++;
        if (!memory || (memory->readers && memory->readers->owner == owner))
            continue;
        entries[i].next = memory->readers;
        if (entries[i].next)
            entries[i].next->link = &entries[i].next;
        entries[i].link = &memory->readers;
        memory->readers = &entries[i];
    }
    pthread_mutex_unlock(&lists);
}

void readers_remove(reader *entries, const expression *e)
{
    pthread_mutex_lock(&lists);
    for (int i = 0; i < e->leaf_count; i++) {
        if (!e->leaves[i].buffer)
            continue;
        e->leaves[i].buffer->pending_references--;
        if (!entries[i].link)
            continue;
        *entries[i].link = entries[i].next;
        if (entries[i].next)
            entries[i].next->link = entries[i].link;
        relist(e->leaves[i].buffer);
    }
    pthread_mutex_unlock(&lists);
}

/* The first from `entry` on. `bystanders` counts those that have been passed over. */
static const reader *next_in_way(const reader *entry, const hazard *write, int *bystanders)
{
    for (; entry; entry = entry->next)
        if (entry->owner != write->excused && (!write->minds_only_folds || entry->elements->fold_length) &&
            ((*bystanders)++ >= MOST_BYSTANDERS ||
             expression_overlap(entry->elements, &write->written) != OVERLAP_NONE))
            break;
    return entry;
}

bool readers_cost_less(const hazard *write)
{
    const buffer *memory = write->written.buffer;
    int64_t left = memory->bytes + LAUNCH_BYTES;
    int bystanders = 0;
    pthread_mutex_lock(&lists);
    for (const reader *entry = memory->readers; left > 0 && (entry = next_in_way(entry, write, &bystanders));
         entry = entry->next) {
        int size = DTYPES[entry->owner->dtype].size;
        left = entry->owner->size < left / size ? left - entry->owner->size * size - LAUNCH_BYTES : 0;
    }
    pthread_mutex_unlock(&lists);
    return left > 0;
}

bool readers_allow(const hazard *write, int references)
{
    const buffer *memory = write->written.buffer;
    pthread_mutex_lock(&lists);
    bool allowed = memory->references == references + memory->pending_references &&
                   !next_in_way(memory->readers, write, &(int){0});
    pthread_mutex_unlock(&lists);
    return allowed;
}

/* A storage with no references is on its way out of the list. */
static bool try_retain(storage *shared)
{
    int seen = shared->references;
    while (seen > 0 && !atomic_compare_exchange_weak(&shared->references, &seen, seen + 1))
        continue;
    return seen > 0;
}

storage *readers_take_one(const hazard *write)
{
    int bystanders = 0;
    pthread_mutex_lock(&lists);
    const reader *entry = write->written.buffer->readers;
    while ((entry = next_in_way(entry, write, &bystanders)) && !try_retain(entry->owner))
        entry = entry->next;
    storage *taken = entry ? entry->owner : NULL;
    pthread_mutex_unlock(&lists);
    return taken;
}

/* The buffer leaves the list if it has no such reader, but stays for one that only lacks the room. */
static storage *take_wasteful(buffer *memory, int64_t room)
{
    bool has_one = false;
    for (const reader *entry = memory->readers; entry; entry = entry->next) {
        int size = DTYPES[entry->owner->dtype].size;
        bool wasteful = entry->owner->size <= (expression_orphaned_bytes(entry->elements) - 1) / size;
        if (wasteful && entry->owner->size <= room / size && try_retain(entry->owner))
            return entry->owner;
        has_one |= wasteful;
    }
    if (!has_one)
        unlist(memory);
    return NULL;
}

storage *readers_take_wasteful(const tlf_context *context, int64_t room)
{
    if (!orphans)
        return NULL;
    storage *taken = NULL;
    pthread_mutex_lock(&lists);
    for (buffer *memory = orphans, *next; memory && !taken; memory = next) {
        next = memory->next_orphan;
        bool is_in_use = memory->references > memory->pending_references; /* by a running call, so it would stay */
        if (memory->readers->owner->context == context && !is_in_use)
            taken = take_wasteful(memory, room);
    }
    pthread_mutex_unlock(&lists);
    return taken;
}
