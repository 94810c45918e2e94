#include "common/loans.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

/* It lasts until the driver destroys the buffer, whose address may then be another's. */
typedef struct loan {
    cl_mem memory;
    bool is_out, is_locked;
    tlf_array *holder;
} loan;

/* No buffer is released under this, since that may call `forget`. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *loans; /* a search tree */

static int compare(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const loan *)first)->memory, b = (uintptr_t)((const loan *)second)->memory;
    return (a > b) - (a < b);
}

static loan *find(cl_mem memory)
{
    loan **found = tfind(&(loan){.memory = memory}, &loans, compare);
    return found ? *found : NULL;
}

static void CL_CALLBACK forget(cl_mem memory, void *record)
{
    (void)memory;
    pthread_mutex_lock(&lock);
    tdelete(record, &loans, compare);
    pthread_mutex_unlock(&lock);
    free(record);
}

static loan *find_or_add(cl_mem memory)
{
    loan *record = find(memory);
    if (record || !(record = allocate(sizeof *record)))
        return record;
    *record = (loan){.memory = memory};
    if (tsearch(record, &loans, compare) && clSetMemObjectDestructorCallback(memory, forget, record) == CL_SUCCESS)
        return record;
    tdelete(record, &loans, compare);
    free(record);
    refuse(AF_ERR_NO_MEM, "the host has no room to track the buffer");
    return NULL;
}

bool loan_out(cl_mem memory)
{
    pthread_mutex_lock(&lock);
    loan *record = find_or_add(memory);
    if (record)
        record->is_out = true;
    pthread_mutex_unlock(&lock);
    return record != NULL;
}

bool loan_take_over(cl_mem memory)
{
    pthread_mutex_lock(&lock);
    const loan *record = find(memory);
    bool brings_reference = !record || (!record->is_out && !record->is_locked);
    pthread_mutex_unlock(&lock);
    return !brings_reference || clReleaseMemObject(memory) == CL_SUCCESS;
}

bool loan_lock(cl_mem memory, tlf_array *holder)
{
    pthread_mutex_lock(&lock);
    loan *record = find_or_add(memory);
    if (record && !record->is_locked) {
        clRetainMemObject(memory);
        record->is_locked = true;
        record->holder = tlf_keep(holder);
    }
    pthread_mutex_unlock(&lock);
    return record != NULL;
}

bool loan_unlock(cl_mem memory)
{
    pthread_mutex_lock(&lock);
    loan *record = find(memory), was = record ? *record : (loan){0};
    if (record) {
        record->is_locked = false;
        record->holder = NULL;
    }
    pthread_mutex_unlock(&lock);
    tlf_release(was.holder);
    if (was.is_locked)
        clReleaseMemObject(memory);
    return was.is_locked;
}

bool loan_is_locked(cl_mem memory)
{
    pthread_mutex_lock(&lock);
    const loan *record = find(memory);
    bool is_locked = record && record->is_locked;
    pthread_mutex_unlock(&lock);
    return is_locked;
}
