#include <inttypes.h>

#include <tilefire/random.h>

#include "api/random/generator.h"
#include "backend/random.h"
#include "core/integers.h"
#include "engine/array.h"

enum { BLOCK_BYTES = 16 };

typedef struct draw_request {
    draw_kind kind;
    int64_t least, most;
} draw_request;

static bool plan_integers(draw *wanted, int64_t least, int64_t most)
{
    tlf_dtype dtype = wanted->dtype, reading = dtype == TLF_U64 ? TLF_U64 : TLF_I64;
    weak_number low = {reading, .integer = (uint64_t)least}, high = {reading, .integer = (uint64_t)most};
    if (!number_check(&low, dtype) || !number_check(&high, dtype))
        return false;
    if (dtype == TLF_U64 && low.integer > high.integer)
        return FAIL(TLF_ERROR_VALUE, "the least value, %" PRIu64 ", is above the most, %" PRIu64, low.integer,
                    high.integer);
    if (dtype != TLF_U64 && least > most)
        return FAIL(TLF_ERROR_VALUE, "the least value, %" PRId64 ", is above the most, %" PRId64, least, most);
    wanted->least = low.integer;
    wanted->range = high.integer - low.integer + 1;
    wanted->per_block = DTYPES[dtype].size == 8 ? 1 : 2;
    return true;
}

static bool plan(draw *wanted, draw_request asked, tlf_dtype dtype)
{
    static const struct {
        dtype_kind lowest, highest;
        const char *name;
    } TAKES[] = {[DRAW_BITS] = {KIND_UNSIGNED, KIND_SIGNED, "an integer type"},
                 [DRAW_UNIFORM] = {KIND_FLOAT, KIND_FLOAT, "a real float type"},
                 [DRAW_NORMAL] = {KIND_FLOAT, KIND_FLOAT, "a real float type"},
                 [DRAW_INTEGERS] = {KIND_BOOL, KIND_SIGNED, "bool or an integer type"}};
    const dtype_info *type = &DTYPES[dtype];
    if (type->kind < TAKES[asked.kind].lowest || type->kind > TAKES[asked.kind].highest)
        return FAIL(TLF_ERROR_TYPE, "%s is not %s", type->name, TAKES[asked.kind].name);
    *wanted = (draw){asked.kind, dtype,
                     .per_block = BLOCK_BYTES / (asked.kind == DRAW_NORMAL ? type->computed_size : type->size)};
    return asked.kind != DRAW_INTEGERS || plan_integers(wanted, asked.least, asked.most);
}

static tlf_array *draw_array(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                             draw_request asked)
{
    shape given;
    draw wanted;
    tlf_dtype usual = asked.kind == DRAW_UNIFORM || asked.kind == DRAW_NORMAL ? TLF_F64 : TLF_I64;
    if (!check_generator(rng) || !array_plan(&given, &dtype, context, usual, rank, dims) ||
        !plan(&wanted, asked, dtype))
        return NULL;
    tlf_array *x = array_new(context, dtype, &given);
    if (!x || array_is_empty(x))
        return x;

    wanted.from = take_blocks(rng, ceil_div(shape_size(&given), wanted.per_block));
    return launch_random(context, array_buffer(x), shape_size(&given), &wanted) ? x : array_discard(x);
}

static tlf_array *random_array(const char *operation, tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank,
                               const int64_t *dims, draw_request asked)
{
    return context ? deliver(operation, draw_array(context, rng, dtype, rank, dims, asked))
                   : refuse_null_context(operation);
}

tlf_array *tlf_random_bits(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims)
{
    return random_array("random_bits", context, rng, dtype, rank, dims, (draw_request){.kind = DRAW_BITS});
}

tlf_array *tlf_random_uniform(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims)
{
    return random_array("random_uniform", context, rng, dtype, rank, dims, (draw_request){.kind = DRAW_UNIFORM});
}

tlf_array *tlf_random_normal(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims)
{
    return random_array("random_normal", context, rng, dtype, rank, dims, (draw_request){.kind = DRAW_NORMAL});
}

tlf_array *tlf_random_integers(tlf_context *context, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                               int64_t least, int64_t most)
{
    return random_array("random_integers", context, rng, dtype, rank, dims, (draw_request){DRAW_INTEGERS, least, most});
}
