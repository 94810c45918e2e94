/* Engines of every type draw from Philox. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/types.h"

/* An af_random_engine. Retaining one shares its state. */
typedef struct generator {
    atomic_int references;
    af_random_engine_type type;
    tlf_rng state;
} generator;

static bool check_type(af_random_engine_type type)
{
    return CHECK(type == AF_RANDOM_ENGINE_PHILOX || type == AF_RANDOM_ENGINE_THREEFRY ||
                     type == AF_RANDOM_ENGINE_MERSENNE,
                 AF_ERR_ARG, "%d is not a type of engine", (int)type);
}

static generator *new_generator(af_random_engine_type type, uint64_t seed)
{
    generator *fresh = check_type(type) ? allocate(sizeof *fresh) : NULL;
    if (fresh)
        *fresh = (generator){1, type, {.seed = seed}};
    return fresh;
}

static void release(void *engine)
{
    if (engine && atomic_fetch_sub(&((generator *)engine)->references, 1) == 1)
        free(engine);
}

static pthread_key_t default_key;

static void make_default_key(void)
{
    pthread_key_create(&default_key, release);
}

/* Each thread has its own, which starts from seed 0. */
static generator *default_generator(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_default_key);
    generator *own = pthread_getspecific(default_key);
    if (!own && (own = new_generator(AF_RANDOM_ENGINE_DEFAULT, 0)))
        pthread_setspecific(default_key, own);
    return own;
}

static generator *generator_of(af_random_engine engine)
{
    return CHECK_GIVEN(engine, "the engine") ? engine : NULL;
}

af_err af_create_random_engine(af_random_engine *out, af_random_engine_type type, unsigned long long seed)
{
    return CALL(CHECK_PLACE(out) && (*out = new_generator(type, seed)));
}

af_err af_retain_random_engine(af_random_engine *out, af_random_engine engine)
{
    return CALL(PUT(out, generator_of(engine)) && ++((generator *)engine)->references);
}

af_err af_release_random_engine(af_random_engine engine)
{
    release(engine);
    return AF_SUCCESS;
}

af_err af_get_default_random_engine(af_random_engine *out)
{
    return ANSWER(out, default_generator());
}

static bool set_seed(generator *engine, uint64_t seed)
{
    if (engine)
        engine->state = (tlf_rng){.seed = seed};
    return engine != NULL;
}

static bool set_type(generator *engine, af_random_engine_type type)
{
    return engine && check_type(type) && PUT(&engine->type, type);
}

static bool get_seed(unsigned long long *seed, const generator *engine)
{
    return engine && PUT(seed, engine->state.seed);
}

af_err af_random_engine_set_seed(af_random_engine *engine, unsigned long long seed)
{
    return CALL(set_seed(generator_of(engine ? *engine : NULL), seed));
}

af_err af_random_engine_get_seed(unsigned long long *seed, af_random_engine engine)
{
    return CALL(get_seed(seed, generator_of(engine)));
}

af_err af_random_engine_set_type(af_random_engine *engine, af_random_engine_type type)
{
    return CALL(set_type(generator_of(engine ? *engine : NULL), type));
}

af_err af_random_engine_get_type(af_random_engine_type *type, af_random_engine engine)
{
    return CALL(CHECK_GIVEN(engine, "the engine") && PUT(type, ((generator *)engine)->type));
}

af_err af_set_seed(unsigned long long seed)
{
    return CALL(set_seed(default_generator(), seed));
}

af_err af_get_seed(unsigned long long *seed)
{
    return CALL(get_seed(seed, default_generator()));
}

af_err af_set_default_random_engine_type(af_random_engine_type type)
{
    return CALL(set_type(default_generator(), type));
}

/* Uniform integers take every value of their type. */
static tlf_array *draw(generator *engine, bool is_normal, dim4 dims, tlf_dtype type)
{
    type_kind kind = TYPES[type].kind;
    if (!CHECK(kind >= FLOATING || !is_normal, AF_ERR_TYPE, "%s is not a floating type", TYPES[type].name) ||
        !all_well())
        return NULL;
    if (kind == COMPLEX) {
        tlf_dtype part = type == TLF_C64 ? TLF_F32 : TLF_F64;
        tlf_array *real = draw(engine, is_normal, dims, part);
        return tlf_from_parts(real, draw(engine, is_normal, dims, part));
    }
    if (kind == BOOLEAN)
        return tlf_random_integers(call_context(), &engine->state, type, RANK, dims.axes, 0, 1);
    return (is_normal          ? tlf_random_normal
            : kind == FLOATING ? tlf_random_uniform
                               : tlf_random_bits)(call_context(), &engine->state, type, RANK, dims.axes);
}

af_err af_random_uniform(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type, af_random_engine engine)
{
    return GIVE(out, draw(generator_of(engine), false, read_dims(ndims, dims), read_type(type)));
}

af_err af_random_normal(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type, af_random_engine engine)
{
    return GIVE(out, draw(generator_of(engine), true, read_dims(ndims, dims), read_type(type)));
}

af_err af_randu(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return GIVE(out, draw(default_generator(), false, read_dims(ndims, dims), read_type(type)));
}

af_err af_randn(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type)
{
    return GIVE(out, draw(default_generator(), true, read_dims(ndims, dims), read_type(type)));
}
