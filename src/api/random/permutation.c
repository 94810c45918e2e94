#include <inttypes.h>

#include "api/random/generator.h"
#include "backend/random.h"
#include "engine/array.h"

static tlf_array *permutation(tlf_context *context, tlf_rng *rng, int rank, const int64_t *dims, int64_t count)
{
    shape given;
    tlf_dtype dtype = TLF_I64;
    if (!check_generator(rng) || !array_plan(&given, &dtype, context, dtype, rank, dims) ||
        !shape_check_rank(&given, 1, "permutations"))
        return NULL;
    int64_t taken = given.dims[rank - 1];
    if (taken > count)
        return FAIL_NULL(TLF_ERROR_VALUE, "%" PRId64 " different numbers cannot be taken from %" PRId64, taken, count);
    tlf_array *x = array_new(context, dtype, &given);
    if (!x || array_is_empty(x))
        return x;

    int64_t lines = shape_size(&given) / taken;
    return launch_permutation(context, array_buffer(x), lines, taken, count, take_blocks(rng, lines))
               ? x
               : array_discard(x);
}

tlf_array *tlf_random_permutation(tlf_context *context, tlf_rng *rng, int rank, const int64_t *dims, int64_t count)
{
    return context ? deliver("random_permutation", permutation(context, rng, rank, dims, count))
                   : refuse_null_context("random_permutation");
}
