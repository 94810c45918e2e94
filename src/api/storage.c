#include "api/storage.h"

#include <stdlib.h>

#include "api/evaluate.h"
#include "core/error.h"

/* An expression is too large for malloc's fast path, and most live only until the next is made. */
static _Atomic(expression *) spare_expression;

storage *storage_of_buffer(tlf_context *context, tlf_dtype dtype, int64_t size, buffer *memory)
{
    storage *shared = host_alloc(sizeof *shared);
    if (!shared) {
        buffer_release(memory);
        return NULL;
    }
    *shared = (storage){1, context_retain(context), dtype, size, PTHREAD_MUTEX_INITIALIZER, memory, NULL};
    return shared;
}

storage *storage_of_expression(tlf_context *context, expression *pending)
{
    storage *shared = storage_of_buffer(context, expression_dtype(pending), shape_size(&pending->shape), NULL);
    if (shared && shared->size > 0) {
        shared->pending = atomic_exchange(&spare_expression, NULL);
        if (!shared->pending)
            shared->pending = host_alloc(sizeof *pending);
        if (shared->pending) {
            *shared->pending = *pending;
            return shared;
        }
        storage_release(shared);
        shared = NULL;
    }
    expression_release(pending);
    return shared;
}

storage *storage_retain(storage *shared)
{
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

/* Lets go of the buffer or the expression, for `next`. */
static void replace_contents(storage *shared, buffer *next)
{
    if (shared->buffer)
        shared->buffer->orphaned = true;
    buffer_release(shared->buffer);
    if (shared->pending) {
        expression_release(shared->pending);
        free(atomic_exchange(&spare_expression, shared->pending));
    }
    shared->pending = NULL;
    shared->buffer = next;
}

void storage_release(storage *shared)
{
    if (!shared || atomic_fetch_sub(&shared->references, 1) > 1)
        return;
    replace_contents(shared, NULL);
    pthread_mutex_destroy(&shared->lock);
    context_release(shared->context);
    free(shared);
}

bool storage_pending(storage *shared, expression *out)
{
    pthread_mutex_lock(&shared->lock);
    bool is_pending = shared->pending != NULL;
    if (is_pending)
        expression_copy(out, shared->pending);
    pthread_mutex_unlock(&shared->lock);
    return is_pending;
}

static bool refill(storage *shared, const expression *contents)
{
    buffer *next = evaluate(shared->context, contents);
    if (next)
        replace_contents(shared, next);
    return next != NULL;
}

bool storage_buffer(storage *shared, buffer **memory)
{
    if (!backend_usable())
        return false;
    pthread_mutex_lock(&shared->lock);
    bool evaluated = !shared->pending || refill(shared, shared->pending);
    *memory = buffer_retain(shared->buffer);
    pthread_mutex_unlock(&shared->lock);
    return evaluated;
}

static bool move_to_own_buffer(storage *shared)
{
    expression whole;
    expression_of_view(&whole, &(view){shared->buffer, shared->dtype, {1, {shared->size}}, {0, {1}}});
    bool moved = refill(shared, &whole);
    expression_release(&whole);
    return moved;
}

bool storage_begin_write(storage *shared)
{
    if (!backend_usable())
        return false;
    pthread_mutex_lock(&shared->lock);
    bool alone = shared->pending ? refill(shared, shared->pending)
                                 : shared->buffer->references == 1 || move_to_own_buffer(shared);
    if (!alone)
        pthread_mutex_unlock(&shared->lock);
    return alone;
}

void storage_end_write(storage *shared)
{
    pthread_mutex_unlock(&shared->lock);
}
