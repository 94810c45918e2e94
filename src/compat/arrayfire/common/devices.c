#include "common/devices.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 128 };

typedef struct slot {
    const tlf_device_info *info;
    tlf_context *context; /* NULL until it is used */
    bool was_added;
} slot;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static slot slots[MOST_DEVICES];
static int count;
static _Thread_local int active;

/* Takes the lock, and lists the devices if that has not yet succeeded. */
static void enter(void)
{
    pthread_mutex_lock(&lock);
    tlf_context *best = count ? NULL : tlf_open(NULL);
    if (!best)
        return;
    slots[count++] = (slot){tlf_context_device(best), best, false};
    for (int index = 0; index < tlf_device_count(); index++)
        if (index != slots[0].info->index)
            slots[count++] = (slot){tlf_device_at(index), NULL, false};
}

static void leave(void)
{
    pthread_mutex_unlock(&lock);
}

static slot *find(int number)
{
    number = number == ACTIVE_DEVICE ? active : number;
    return CHECK(number >= 0 && number < count, AF_ERR_DEVICE, "device %d is outside 0 to %d", number, count - 1)
               ? &slots[number]
               : NULL;
}

int device_count(void)
{
    enter();
    int listed = count;
    leave();
    return listed;
}

const tlf_device_info *device_info(int number)
{
    enter();
    const slot *found = find(number);
    const tlf_device_info *info = found ? found->info : NULL;
    leave();
    return info;
}

/* Every device keeps its kernels where the first does. */
static tlf_context *open_device(const tlf_device_info *info)
{
    char index[16], *folder = tlf_get_cache_dir(slots[0].context);
    snprintf(index, sizeof index, "%d", info->index);
    tlf_context *context = folder ? tlf_open(TLF_OPTS(tlf_open_opts, .device = index, .cache_dir = folder)) : NULL;
    free(folder);
    return context;
}

tlf_context *device_context(int number)
{
    enter();
    slot *found = find(number);
    if (found && !found->context)
        found->context = open_device(found->info);
    tlf_context *context = found ? found->context : NULL;
    leave();
    return context;
}

tlf_context *device_if_open(int number)
{
    enter();
    const slot *found = find(number);
    tlf_context *context = found ? found->context : NULL;
    leave();
    return context;
}

int device_of(const tlf_context *context)
{
    enter();
    int number = count - 1;
    while (number >= 0 && slots[number].context != context)
        number--;
    leave();
    return number;
}

int device_active(void)
{
    return active;
}

bool device_activate(int number)
{
    if (!CHECK(number >= 0, AF_ERR_DEVICE, "device %d is below 0", number) || !device_context(number))
        return false;
    active = number;
    return true;
}

bool device_add(tlf_context *context)
{
    enter();
    char *folder = context && count ? tlf_get_cache_dir(slots[0].context) : NULL;
    bool added = folder && tlf_set_cache_dir(context, folder) == TLF_OK &&
                 CHECK(count < MOST_DEVICES, AF_ERR_DEVICE, "there are %d devices already", count);
    if (added)
        slots[count++] = (slot){tlf_context_device(context), context, true};
    else
        tlf_close(context);
    leave();
    free(folder);
    return added;
}

bool device_remove(int number)
{
    enter();
    slot *found = find(number);
    bool removed =
        found && CHECK(found->was_added, AF_ERR_DEVICE, "device %d is not one that the program added", number);
    if (removed) {
        tlf_close(found->context);
        memmove(found, found + 1, (size_t)(--count - number) * sizeof *found);
        active = active == number ? 0 : active - (active > number);
    }
    leave();
    return removed;
}

bool devices_set_cache_dir(const char *folder)
{
    enter();
    for (const slot *each = slots; each < slots + count && all_well(); each++)
        if (each->context)
            tlf_set_cache_dir(each->context, folder);
    leave();
    return all_well();
}
