#include "api/readers.h"

enum { LAUNCH_BYTES = 128 << 10 }; /* about what a device could have moved in the time that a launch takes */

static pthread_mutex_t lists = PTHREAD_MUTEX_INITIALIZER;

void readers_add(reader *entries, const expression *e, storage *owner)
{
    pthread_mutex_lock(&lists);
    for (int i = 0; i < e->leaf_count; i++) {
        buffer *memory = e->leaves[i].buffer;
        entries[i] = (reader){.owner = owner};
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

void readers_remove(reader *entries, int count)
{
    pthread_mutex_lock(&lists);
    for (reader *entry = entries; entry < entries + count; entry++) {
        if (entry->link)
            *entry->link = entry->next;
        if (entry->next)
            entry->next->link = entry->link;
    }
    pthread_mutex_unlock(&lists);
}

bool readers_cost_less(const buffer *memory)
{
    int64_t left = memory->bytes;
    pthread_mutex_lock(&lists);
    for (const reader *entry = memory->readers; entry && left > 0; entry = entry->next) {
        int size = DTYPES[entry->owner->dtype].size;
        left = entry->owner->size < left / size ? left - entry->owner->size * size - LAUNCH_BYTES : 0;
    }
    pthread_mutex_unlock(&lists);
    return left > 0;
}

/* A storage with no references is on its way out of the list. */
static bool try_retain(storage *shared)
{
    int seen = shared->references;
    while (seen > 0 && !atomic_compare_exchange_weak(&shared->references, &seen, seen + 1))
        continue;
    return seen > 0;
}

storage *readers_take_one(const buffer *memory)
{
    pthread_mutex_lock(&lists);
    const reader *entry = memory->readers;
    while (entry && !try_retain(entry->owner))
        entry = entry->next;
    storage *taken = entry ? entry->owner : NULL;
    pthread_mutex_unlock(&lists);
    return taken;
}
