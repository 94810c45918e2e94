/* The launchers that draw random numbers. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_RANDOM_H
#define TILEFIRE_BACKEND_RANDOM_H

#include <tilefire/random.h>

#include "backend/runtime.h"

typedef enum draw_kind { DRAW_BITS, DRAW_UNIFORM, DRAW_NORMAL, DRAW_INTEGERS } draw_kind;

typedef struct draw {
    draw_kind kind;
    tlf_dtype dtype;
    int per_block;         /* values */
    uint64_t least, range; /* of integers, modulo 2^64 */
    tlf_rng from;
} draw;

bool launch_random(tlf_context *context, buffer *out, int64_t size, const draw *wanted);

#endif
