#include "engine/storage.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/integers.h"
#include "core/row_folds.h"
#include "engine/evaluate.h"
#include "engine/readers.h"
#include "engine/reuse.h"

enum { MOST_UNCHECKED_BYTES = 1 << 20 };

typedef struct pending {
    expression elements;
    reader entries[MAX_LEAVES];
    reuse history;
} pending;

/* An expression is too large for malloc's fast path, and most live only until the next is made. */
static _Atomic(pending *) spare;

storage *storage_of_buffer(tlf_context *context, tlf_dtype dtype, int64_t size, buffer *memory)
{
    storage *shared = host_alloc(sizeof *shared);
    if (!shared) {
        buffer_release(memory);
        return NULL;
    }
    *shared = (storage){1, context_retain(context), dtype, size, PTHREAD_MUTEX_INITIALIZER, .buffer = memory};
    return shared;
}

static bool defer(storage *shared, const expression *elements)
{
    pending *waiting = atomic_exchange(&spare, NULL);
    shared->pending = waiting ? waiting : host_alloc(sizeof *waiting);
    if (!shared->pending)
        return false;
    expression_borrow(&shared->pending->elements, elements);
    shared->pending->history = (reuse){0};
    readers_add(shared->pending->entries, &shared->pending->elements, shared);
    return true;
}

static bool buffer_of(storage *shared, buffer **memory);

static bool evaluate_and_release(storage *reading)
{
    buffer *result = NULL;
    bool evaluated = buffer_of(reading, &result);
    buffer_release(result);
    storage_release(reading);
    return evaluated;
}

bool storage_free_inputs(tlf_context *context)
{
    if (!backend_usable())
        return false;
    *context_bytes_requested(context) = 0;
    for (storage *next;
         (next = readers_take_wasteful(context, context_memory_limit(context) - context_memory_used(context)));)
        if (!evaluate_and_release(next))
            return false;
    return true;
}

/* Inputs are freed whenever a little more memory has been asked for. So laziness never holds much more than evaluating
 * each step would have, and that needs no failed allocation, which a CPU's driver would never report. Calls that take
 * no memory leave everything lazy, and so fuse. */
bool storage_make_room(tlf_context *context, int64_t count, tlf_dtype dtype)
{
    int64_t limit = context_memory_limit(context), allowed = min64(MOST_UNCHECKED_BYTES, limit / 16);
    int64_t bytes = min64(count, allowed) * DTYPES[dtype].size;
    bool is_due = atomic_fetch_add(context_bytes_requested(context), bytes) + bytes >= allowed ||
                  bytes > limit - context_memory_used(context);
    return is_due ? storage_free_inputs(context) : backend_usable();
}

buffer *storage_new_buffer(tlf_context *context, int64_t count, tlf_dtype dtype)
{
    if (!buffer_check_size(context, count, DTYPES[dtype].size) || !storage_make_room(context, count, dtype))
        return NULL;
    buffer *memory = buffer_new(context, count, DTYPES[dtype].size);
    return memory || !storage_free_inputs(context) ? memory : buffer_new(context, count, DTYPES[dtype].size);
}

storage *storage_of_expression(tlf_context *context, expression *elements)
{
    storage *shared = backend_usable()
                          ? storage_of_buffer(context, expression_dtype(elements), shape_size(&elements->shape), NULL)
                          : NULL;
    if (shared && shared->size > 0) {
        if (expression_reads_exposed(elements))
            shared->buffer = evaluate(context, elements);
        else if (defer(shared, elements))
            return shared;
        if (!shared->buffer) {
            storage_release(shared);
            shared = NULL;
        }
    }
    expression_release(elements);
    return shared;
}

bool storage_await_fold(storage *fresh, expression *fold)
{
    if (!defer(fresh, fold)) {
        expression_release(fold);
        return false;
    }
    fresh->buffer->awaits_fold = true;
    buffer_release(fresh->buffer);
    fresh->buffer = NULL;
    return true;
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
        readers_note_orphan(shared->buffer);
    buffer_release(shared->buffer);
    if (shared->pending) {
        readers_remove(shared->pending->entries, &shared->pending->elements);
        expression_release(&shared->pending->elements);
        free(atomic_exchange(&spare, shared->pending));
    }
    shared->pending = NULL;
    shared->buffer = next;
}

void storage_release(storage *shared)
{
    if (!shared || atomic_fetch_sub(&shared->references, 1) > 1)
        return;
    replace_contents(shared, NULL);
    storage_release(shared->notes.nonzero);
    pthread_mutex_destroy(&shared->lock);
    context_release(shared->context);
    free(shared);
}

bool storage_pending(storage *shared, int64_t count, int64_t reads, expression *out)
{
    pthread_mutex_lock(&shared->lock);
    pending *waiting = shared->pending;
    bool stays_lazy = false;
    if (waiting) {
        expression_copy(out, &waiting->elements);
        expression_drop_known_folds(out);
        stays_lazy = !reuse_calls_for_storing(&waiting->history, shared->context, out, count, reads);
        out->repeats_work |= waiting->history.computed >= 1;
        if (!stays_lazy)
            expression_release(out);
    }
    pthread_mutex_unlock(&shared->lock);
    return stays_lazy;
}

static bool evaluate_pending(storage *shared)
{
    buffer *next = shared->pending ? evaluate_or_share(shared->context, &shared->pending->elements) : NULL;
    if (next)
        replace_contents(shared, next);
    return !shared->pending;
}

static bool buffer_of(storage *shared, buffer **memory)
{
    pthread_mutex_lock(&shared->lock);
    bool evaluated = evaluate_pending(shared);
    *memory = buffer_retain(shared->buffer);
    pthread_mutex_unlock(&shared->lock);
    return evaluated;
}

const expression *storage_try_lock_pending(storage *shared)
{
    if (pthread_mutex_trylock(&shared->lock) != 0)
        return NULL;
    if (shared->pending)
        return &shared->pending->elements;
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

buffer *storage_present_buffer(storage *shared)
{
    pthread_mutex_lock(&shared->lock);
    buffer *memory = buffer_retain(shared->buffer);
    pthread_mutex_unlock(&shared->lock);
    return memory;
}

/* Freeing inputs would run a fold alone for the sake of its own array. It spares those that a running call holds. */
static bool make_room_to_evaluate(storage *shared)
{
    expression held;
    held.leaf_count = held.call_count = 0;
    const expression *waiting = storage_try_lock_pending(shared);
    if (waiting && waiting->fold_length)
        expression_copy(&held, waiting);
    if (waiting)
        storage_end_write(shared, NULL, false);
    bool made = storage_make_room(shared->context, shared->size, shared->dtype);
    expression_release(&held);
    return made;
}

bool storage_buffer(storage *shared, buffer **memory)
{
    *memory = NULL;
    return backend_usable() &&
           ((*memory = storage_present_buffer(shared)) || (make_room_to_evaluate(shared) && buffer_of(shared, memory)));
}

bool storage_is_exposed(storage *shared)
{
    buffer *memory = process_is_forked() ? NULL : storage_present_buffer(shared);
    bool exposed = memory && memory->exposed;
    buffer_release(memory);
    return exposed;
}

bool storage_reclaim(storage *shared)
{
    if (!backend_usable())
        return false;
    buffer *memory = storage_present_buffer(shared);
    if (memory)
        memory->exposed = memory->of_host;
    buffer_release(memory);
    return true;
}

static view all_of(const storage *shared, buffer *memory)
{
    return (view){memory, shared->dtype, {1, {shared->size}}, {0, {1}}};
}

bool storage_settle_readers(storage *shared, const storage_write *plan)
{
    if (!backend_usable())
        return false;
    buffer *memory = storage_present_buffer(shared);
    hazard write = {plan->part ? *plan->part : all_of(shared, NULL), plan->update, plan->is_whole};
    write.written.buffer = memory;
    bool settled = true, worth_it = memory && readers_cost_less(&write);
    for (storage *other; worth_it && settled && (other = readers_take_one(&write));)
        settled = evaluate_and_release(other);
    buffer_release(memory);
    return settled;
}

static bool can_change(const storage *shared, const storage_write *plan)
{
    buffer *now = shared->buffer;
    hazard write = {plan->part ? *plan->part : all_of(shared, NULL), plan->update, false};
    write.written.buffer = now;
    int references = 1;
    bool reads_first = !plan->is_whole || plan->update; /* otherwise a new buffer saves a temporary */
    for (int i = 0; plan->source && reads_first && i < plan->source->leaf_count; i++)
        references += plan->source->leaves[i].buffer == now;
    return now->exposed || (!now->is_loosely_aligned && readers_allow(&write, references));
}

/* A reference to a buffer with the storage's elements, or with any if the write is whole, that is safe to change. It is
 * loosely aligned only if it is exposed. */
static buffer *writable_buffer(storage *shared, const storage_write *plan)
{
    if (!plan->is_whole && !evaluate_pending(shared))
        return NULL;
    if (shared->buffer && can_change(shared, plan))
        return buffer_retain(shared->buffer);
    if (plan->is_whole)
        return buffer_new(shared->context, shared->size, DTYPES[shared->dtype].size);

    expression elements;
    view old = all_of(shared, shared->buffer);
    expression_of_view(&elements, &old);
    buffer *copy = evaluate(shared->context, &elements);
    expression_release(&elements);
    return copy;
}

buffer *storage_begin_write(storage *shared, const storage_write *plan)
{
    if (!storage_make_room(shared->context, shared->size, shared->dtype))
        return NULL;
    pthread_mutex_lock(&shared->lock);
    if (plan->update)
        pthread_mutex_lock(&plan->update->lock);
    buffer *out = writable_buffer(shared, plan);
    if (!out && plan->update)
        pthread_mutex_unlock(&plan->update->lock);
    if (!out)
        pthread_mutex_unlock(&shared->lock);
    return out;
}

buffer *storage_begin_change(storage *shared)
{
    const storage_write anywhere = {0};
    return storage_settle_readers(shared, &anywhere) ? storage_begin_write(shared, &anywhere) : NULL;
}

bool storage_end_write(storage *shared, buffer *out, bool written)
{
    if (out) {
        storage_release(shared->notes.nonzero);
        shared->notes = (storage_notes){.writes = shared->notes.writes + 1};
    }
    if (written && out != shared->buffer)
        replace_contents(shared, out);
    else
        buffer_release(out);
    pthread_mutex_unlock(&shared->lock);
    return written;
}

void storage_end_update(storage *value, const expression *copy)
{
    pending *waiting = value->pending;
    if (waiting && copy) {
        readers_remove(waiting->entries, &waiting->elements);
        expression_release(&waiting->elements);
        expression_copy(&waiting->elements, copy);
        readers_add(waiting->entries, &waiting->elements, value);
    }
    pthread_mutex_unlock(&value->lock);
}

buffer *storage_expose(storage *shared)
{
    if (storage_is_exposed(shared))
        return shared->buffer;
    buffer *out = storage_begin_change(shared);
    if (!out)
        return NULL;
    out->exposed = context_flush(shared->context); /* the caller's own commands may follow at once */
    return storage_end_write(shared, out, out->exposed) ? out : NULL;
}
