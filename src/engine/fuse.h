/* Joining operands' expressions under one operator, or one call of a user's code. */
#ifndef TILEFIRE_ENGINE_FUSE_H
#define TILEFIRE_ENGINE_FUSE_H

#include "engine/array.h"

/* One use of an operator, with its types settled. */
typedef struct application {
    operator_id op;
    int arity;
    const tlf_array *const *operands;
    bool weak[MAX_USER_INPUTS];       /* the operand is converted on the host */
    tlf_dtype types[MAX_USER_INPUTS]; /* what each is cast to */
    tlf_dtype result;
    shape shape;
    const user_call *call; /* these two are for OP_CALL */
    int output;
} application;

/* Finds its shape, or fails. */
bool application_broadcast(application *use);

/* The lazy result. While it is too much for one kernel, the longest operand is evaluated on its own. */
tlf_array *fuse(const application *use);

/* The same as an expression, with each operand's layout over its shape. */
bool fuse_expression(expression *out, layout *layouts, const application *use);

bool scalar_expression(const weak_number *value, tlf_dtype dtype, expression *out);

/* The expression of `x` as `dtype`, small enough to build on; with `evaluated`, as small as can be. */
bool cast_expression(const tlf_array *x, tlf_dtype dtype, const shape *over, bool evaluated, expression *out);

#endif
