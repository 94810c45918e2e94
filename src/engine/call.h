/* Applying a user's code to arrays: the counterpart of apply.h. */
#ifndef TILEFIRE_ENGINE_CALL_H
#define TILEFIRE_ENGINE_CALL_H

#include "engine/array.h"

/* Gives the code's letters the types of these inputs, or fails if it cannot take them. */
bool call_bind(user_call *call, user_code *code, int count, tlf_array *const *inputs);

/* A lazy array of one of its outputs. */
tlf_array *call_output(const user_call *call, tlf_array *const *inputs, int output);

/* An expression of a combiner's states, which only a fold can read, and the layout that their axes follow in memory. */
bool call_states(expression *out, layout *placed, const user_call *call, tlf_array *const *inputs);

#endif
