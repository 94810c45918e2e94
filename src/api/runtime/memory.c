#include <tilefire/memory.h>

#include "engine/array.h"

int tlf_view_count(const tlf_array *x)
{
    return x ? x->storage->references : 0;
}

bool tlf_shares_storage(const tlf_array *a, const tlf_array *b)
{
    return a && b && a->storage == b->storage;
}

int64_t tlf_storage_size(const tlf_array *x)
{
    if (!x)
        return 0;
    int stored = DTYPES[x->storage->dtype].size, seen = DTYPES[x->dtype].size;
    int64_t size = x->storage->size;
    if (seen > stored)
        return size / (seen / stored);
    return __builtin_mul_overflow(size, stored / seen, &size) ? INT64_MAX : size; /* a lazy array can be that large */
}

tlf_status tlf_trim(tlf_context *context)
{
    return context ? conclude("trim", storage_free_inputs(context) && context_trim(context))
                   : conclude_null("trim", "context");
}

void *tlf_pinned_alloc(tlf_context *context, size_t bytes)
{
    if (!context)
        return refuse_null_context("pinned_alloc");
    void *memory = pinned_new(context, bytes);
    conclude("pinned_alloc", memory);
    return memory;
}

void tlf_pinned_free(void *memory)
{
    pinned_release(memory);
}
