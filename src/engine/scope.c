#include "engine/scope.h"

#include <stdlib.h>

#include "core/integers.h"
#include "platform/fork.h"

static _Thread_local tlf_scope *innermost;

/* Over every scope's list, because any thread may keep or release an array. */
static pthread_mutex_t lists = PTHREAD_MUTEX_INITIALIZER;
GUARD_ACROSS_FORK(lists)

static void unlink_locked(tlf_array *x)
{
    tlf_array **link = x->link_in_scope;
    if (!link)
        return;
    *link = x->next_in_scope;
    if (x->next_in_scope)
        x->next_in_scope->link_in_scope = link;
    x->link_in_scope = NULL;
}

tlf_array *scoped(tlf_array *x)
{
    if (!x || !innermost)
        return x;
    pthread_mutex_lock(&lists);
    x->next_in_scope = innermost->arrays;
    if (innermost->arrays)
        innermost->arrays->link_in_scope = &x->next_in_scope;
    x->link_in_scope = &innermost->arrays;
    innermost->arrays = x;
    pthread_mutex_unlock(&lists);
    return x;
}

tlf_array *deliver(const char *operation, tlf_array *result)
{
    conclude(operation, result);
    return scoped(result);
}

tlf_scope *tlf_scope_open(void)
{
    tlf_scope *scope = host_alloc(sizeof *scope);
    if (conclude("scope_open", scope) != TLF_OK || !scope)
        return NULL;
    *scope = (tlf_scope){.outer = innermost};
    return innermost = scope;
}

static tlf_array *take_newest(tlf_scope *scope)
{
    pthread_mutex_lock(&lists);
    tlf_array *x = scope->arrays;
    if (x)
        unlink_locked(x);
    pthread_mutex_unlock(&lists);
    return x;
}

static tlf_scope *close_innermost(void)
{
    tlf_scope *closing = innermost;
    innermost = closing->outer;
    for (tlf_array *x; (x = take_newest(closing));)
        tlf_release(x);
    return closing;
}

void composition_begin(tlf_scope *scope)
{
    scope->outer = innermost;
    innermost = scope;
    error_begin_inner_calls();
}

tlf_status composition_conclude(const char *operation, bool succeeded)
{
    close_innermost();
    error_end_inner_calls();
    return conclude(operation, succeeded);
}

tlf_array *composition_deliver(const char *operation, tlf_array *result)
{
    composition_conclude(operation, tlf_keep(result));
    return scoped(result);
}

static void fill_slots(const results *out, bool succeeded)
{
    for (int i = 0; i < COUNT_OF(out->slots); i++)
        if (out->slots[i])
            *out->slots[i] = succeeded ? scoped(out->made[i]) : NULL;
}

tlf_status composition_hand_out(const char *operation, results *out, bool succeeded)
{
    for (int i = 0; i < COUNT_OF(out->slots); i++)
        succeeded &= !out->slots[i] || out->made[i];
    for (int i = 0; i < COUNT_OF(out->slots) && succeeded; i++)
        if (out->slots[i])
            tlf_keep(out->made[i]);
    tlf_status status = composition_conclude(operation, succeeded);
    fill_slots(out, succeeded);
    return status;
}

tlf_status refuse_results(const char *operation, const results *out)
{
    fill_slots(out, false);
    return conclude_null(operation, "array");
}

void tlf_scope_close(tlf_scope *scope)
{
    const tlf_scope *open = innermost;
    while (open && open != scope)
        open = open->outer;
    if (!open)
        return;

    for (const tlf_scope *outer = open->outer; innermost != outer;)
        free(close_innermost());
}

tlf_array *tlf_keep(tlf_array *x)
{
    if (x && x->link_in_scope) {
        pthread_mutex_lock(&lists);
        unlink_locked(x);
        pthread_mutex_unlock(&lists);
    }
    return x;
}

tlf_array *tlf_retain(tlf_array *x)
{
    if (x)
        atomic_fetch_add(&x->references, 1);
    return x;
}

void tlf_release(tlf_array *x)
{
    if (x && atomic_fetch_sub(&x->references, 1) == 1)
        array_free(tlf_keep(x));
}

tlf_status tlf_replace(tlf_array **slot, tlf_array *x)
{
    if (!slot)
        return conclude("replace", FAIL(TLF_ERROR_VALUE, "the slot is NULL"));
    if (tlf_keep(x) != *slot)
        tlf_release(*slot);
    *slot = x;
    return x ? TLF_OK : conclude_null("replace", "array");
}
