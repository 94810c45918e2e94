#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "core/integers.h"
#include "engine/scope.h"

/* The length of an axis of `x`, once leading axes of length 1 have raised it to `rank`. */
static int64_t raised_dim(const tlf_array *x, int rank, int axis)
{
    int own = axis - (rank - x->shape.rank);
    return own < 0 ? 1 : x->shape.dims[own];
}

/* An outer product in which the axes of the two take turns, so that each pair of them is one axis of the result. */
static tlf_array *kron(const tlf_array *a, const tlf_array *b)
{
    shape result = {.rank = (int)max64(a->shape.rank, b->shape.rank)}, spread[2] = {{0}};
    for (int axis = 0; axis < result.rank; axis++) {
        int64_t dims[2] = {raised_dim(a, result.rank, axis), raised_dim(b, result.rank, axis)};
        if (__builtin_mul_overflow(dims[0], dims[1], &result.dims[axis]))
            return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s give more than 2^63 - 1 elements",
                             SHAPE_TEXT(&a->shape), SHAPE_TEXT(&b->shape));
        for (int side = 0; side < 2; side++) {
            if (dims[side] == 1)
                continue;
            if (spread[side].rank == TLF_MAX_RANK)
                return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s have more than %d axes whose length is not 1",
                                 SHAPE_TEXT(&a->shape), SHAPE_TEXT(&b->shape), TLF_MAX_RANK);
            spread[side].dims[spread[side].rank++] = dims[side];
            spread[!side].dims[spread[!side].rank++] = 1;
        }
    }
    return reshaped(tlf_mul(reshaped(a, spread[0]), reshaped(b, spread[1])), result);
}

tlf_array *tlf_kron(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("kron", kron(a, b)) : NULL;
}
