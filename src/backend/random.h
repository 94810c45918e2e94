/* The launchers that draw random numbers. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_RANDOM_H
#define TILEFIRE_BACKEND_RANDOM_H

#include <tilefire/random.h>

#include "backend/runtime.h"
#include "core/expression.h"

typedef enum draw_kind { DRAW_BITS, DRAW_UNIFORM, DRAW_NORMAL, DRAW_INTEGERS } draw_kind;

typedef struct draw {
    draw_kind kind;
    tlf_dtype dtype;
    int per_block;         /* values */
    uint64_t least, range; /* of integers, modulo 2^64 */
    tlf_rng from;
} draw;

bool launch_random(tlf_context *context, buffer *out, int64_t size, const draw *wanted);

enum { MAX_PARAMETERS = 3 };

typedef struct sampling {
    const char *distribution; /* the define that selects its block of kernels/random */
    tlf_dtype working, result;
    int count;                 /* of parameters */
    int nodes[MAX_PARAMETERS]; /* of `parameters`, one for each */
    expression parameters;     /* in the result's shape; its last node is a logarithm in the working type */
    tlf_rng from;
} sampling;

/* Takes a block for each element. */
bool launch_sample(tlf_context *context, buffer *out, const sampling *wanted);

/* `lines` of i64, each the first `taken` of the numbers below `count` in some order. Takes a block for each line. */
bool launch_permutation(tlf_context *context, buffer *out, int64_t lines, int64_t taken, int64_t count, tlf_rng from);

#endif
