/* Reading what a user gives to define a function or a combiner. include/tilefire/custom.h has the rules. */
#ifndef TILEFIRE_API_COMMON_DECLARATIONS_H
#define TILEFIRE_API_COMMON_DECLARATIONS_H

#include "core/user_code.h"

/* Begins `code`, with a list such as "T x, float32 y". Only an input can bring in a letter. */
bool declare_inputs(user_code *code, const char *name, const char *text);

/* Another list, of at most MAX_USER_OUTPUTS, which a message calls `what`. */
bool declare_outputs(user_code *code, const char *text, const char *what);

/* A type alone. */
bool declare_type(user_code *code, user_parameter *out, const char *text, const char *what);

/* Where the list has that name; -1 if nowhere. */
int find_parameter(const user_parameters *list, const char *name, size_t length);

/* Fails unless `text` can be the body of a function with these outputs. */
bool check_piece(const char *text, const char *what, const user_parameters *outputs);

#endif
