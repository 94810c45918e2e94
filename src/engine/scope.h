/* Operations that are composed of public calls. */
#ifndef TILEFIRE_ENGINE_SCOPE_H
#define TILEFIRE_ENGINE_SCOPE_H

#include "engine/array.h"

struct tlf_scope {
    tlf_scope *outer;
    tlf_array *arrays;
};

/* Both end a public call, as `deliver` and `conclude` do, with `body` run in a scope of its own. There the library
 * writes as its users do: temporaries need no releasing, and a NULL passes along a chain to one check. */
#define COMPOSE(operation, body) (composition_begin(&(tlf_scope){0}), composition_deliver(operation, body))
#define COMPOSE_STATUS(operation, body) (composition_begin(&(tlf_scope){0}), composition_conclude(operation, body))

void composition_begin(tlf_scope *scope);
tlf_array *composition_deliver(const char *operation, tlf_array *result);
tlf_status composition_conclude(const char *operation, bool succeeded);

/* For a call with several results. The body fills `made`, and may leave out one whose slot is NULL. */
typedef struct results {
    tlf_array **slots[4];
    tlf_array *made[4];
} results;

#define COMPOSE_RESULTS(operation, out, body) \
    (composition_begin(&(tlf_scope){0}), composition_hand_out(operation, out, body))

tlf_status composition_hand_out(const char *operation, results *out, bool succeeded);

/* Ends one that was handed a NULL array. */
tlf_status refuse_results(const char *operation, const results *out);

/* Puts an array from engine/array.h, which may be NULL, in the innermost scope. */
tlf_array *scoped(tlf_array *x);

#endif
