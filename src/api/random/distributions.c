/* The distributions whose parameters are arrays. One kernel draws them all. */
#include "api/common/operands.h"
#include "api/random/generator.h"
#include "backend/random.h"
#include "engine/evaluate.h"

typedef struct distribution {
    const char *operation, *define;
    bool gives_counts;
    int count;                            /* of parameters */
    const char *integers[MAX_PARAMETERS]; /* what a message calls each that must be of an integer type */
} distribution;

static const distribution BETWEEN = {"random_between", "BETWEEN", true, 2, {"least values", "most values"}};
static const distribution GAMMA = {"random_gamma", "GAMMA", false, 1, {0}};
static const distribution LOG_GAMMA = {"random_log_gamma", "LOG_GAMMA", false, 1, {0}};
static const distribution VON_MISES = {"random_von_mises", "VON_MISES", false, 1, {0}};
static const distribution POISSON = {"random_poisson", "POISSON", true, 1, {0}};
static const distribution BINOMIAL = {"random_binomial", "BINOMIAL", true, 2, {"trials"}};
static const distribution HYPERGEOMETRIC = {
    "random_hypergeometric", "HYPERGEOMETRIC", true, 3, {"good items", "bad items", "items taken"}};
static const distribution ZIPF = {"random_zipf", "ZIPF", true, 1, {0}};
static const distribution LOG_SERIES = {"random_log_series", "LOG_SERIES", true, 1, {0}};

static bool check_parameters(const distribution *law, const tlf_array *const *parameters, const shape *dims)
{
    for (int i = 0; i < law->count; i++) {
        const tlf_array *x = parameters[i];
        if (!array_check_context(parameters[0], x, "parameters") || !shape_check_broadcast(&x->shape, dims) ||
            !(law->integers[i] ? check_integers(x, law->integers[i]) : check_real(x)))
            return false;
    }
    return true;
}

/* With `stored`, it is one leaf, and so surely leaves room for the others. */
static bool read_parameter(const tlf_array *x, tlf_dtype dtype, const shape *over, bool stored, expression *out)
{
    if (!(stored ? array_leaf(x, out) : array_expression_over(x, over, out)))
        return false;
    expression_cast(out, dtype);
    return prepare_input(x->context, out, "sample");
}

/* A kernel has one load, so the parameters become one expression: log(a + b + c). The kernel reads a, b and c from
 * their nodes, and its compiler drops the rest. The logarithm brings the library's functions into the program.
 * False, with no error and nothing to release, if that is more than a kernel can take. */
static bool join_parameters(sampling *wanted, const expression *parts, const shape *dims)
{
    expression pair[2], *joined = &wanted->parameters;
    expression_borrow(&pair[0], &parts[0]);
    for (int i = 1; i < wanted->count; i++) {
        expression_borrow(&pair[1], &parts[i]);
        if (!expression_join(joined, OP_ADD, wanted->working, dims, pair))
            return false;
        expression_borrow(&pair[0], joined);
        expression_release(joined);
    }
    if (!expression_join(joined, OP_LOG, wanted->working, dims, pair))
        return false;

    int sum = joined->nodes[joined->node_count - 1].operands[0];
    for (int i = wanted->count - 1; i > 0; i--, sum = joined->nodes[sum].operands[0])
        wanted->nodes[i] = joined->nodes[sum].operands[1];
    wanted->nodes[0] = sum;
    return true;
}

static bool read_parameters(sampling *wanted, const distribution *law, const tlf_array *const *parameters,
                            const shape *dims, bool stored)
{
    expression parts[MAX_PARAMETERS];
    int ready = 0;
    while (ready < law->count && read_parameter(parameters[ready], law->integers[ready] ? TLF_I64 : wanted->working,
                                                dims, stored, &parts[ready]))
        ready++;
    bool has_all = ready == law->count, fits = has_all && join_parameters(wanted, parts, dims);
    while (ready > 0)
        expression_release(&parts[--ready]);
    return fits || (has_all && !stored && read_parameters(wanted, law, parameters, dims, true));
}

static tlf_array *sample_array(const distribution *law, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                               const tlf_array *const *parameters)
{
    tlf_context *context = parameters[0]->context;
    shape given;
    if (!check_generator(rng) || !array_plan(&given, &dtype, context, TLF_F64, rank, dims) ||
        !check_parameters(law, parameters, &given))
        return NULL;
    if (dtype != TLF_F32 && dtype != TLF_F64)
        return FAIL_NULL(TLF_ERROR_TYPE, "%s is not f32 or f64", DTYPES[dtype].name);
    sampling wanted = {law->define, dtype, law->gives_counts ? TLF_I64 : dtype, .count = law->count};
    tlf_array *x = array_new(context, wanted.result, &given);
    if (!x || array_is_empty(x))
        return x;
    if (!read_parameters(&wanted, law, parameters, &given, false))
        return array_discard(x);

    wanted.from = take_blocks(rng, shape_size(&given));
    bool queued = launch_sample(context, array_buffer(x), &wanted);
    expression_release(&wanted.parameters);
    return queued ? x : array_discard(x);
}

static tlf_array *sample(const distribution *law, tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                         const tlf_array *const *parameters)
{
    for (int i = 0; i < law->count; i++)
        if (!parameters[i])
            return NULL;
    return deliver(law->operation, sample_array(law, rng, dtype, rank, dims, parameters));
}

tlf_array *tlf_random_between(tlf_rng *rng, int rank, const int64_t *dims, const tlf_array *least,
                              const tlf_array *most)
{
    return sample(&BETWEEN, rng, TLF_F32, rank, dims, (const tlf_array *[]){least, most});
}

tlf_array *tlf_random_gamma(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims, const tlf_array *alpha)
{
    return sample(&GAMMA, rng, dtype, rank, dims, &alpha);
}

tlf_array *tlf_random_log_gamma(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims, const tlf_array *alpha)
{
    return sample(&LOG_GAMMA, rng, dtype, rank, dims, &alpha);
}

tlf_array *tlf_random_von_mises(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                const tlf_array *concentration)
{
    return sample(&VON_MISES, rng, dtype, rank, dims, &concentration);
}

tlf_array *tlf_random_poisson(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims, const tlf_array *mean)
{
    return sample(&POISSON, rng, dtype, rank, dims, &mean);
}

tlf_array *tlf_random_binomial(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims, const tlf_array *trials,
                               const tlf_array *chance)
{
    return sample(&BINOMIAL, rng, dtype, rank, dims, (const tlf_array *[]){trials, chance});
}

tlf_array *tlf_random_hypergeometric(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims,
                                     const tlf_array *good, const tlf_array *bad, const tlf_array *taken)
{
    return sample(&HYPERGEOMETRIC, rng, dtype, rank, dims, (const tlf_array *[]){good, bad, taken});
}

tlf_array *tlf_random_zipf(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims, const tlf_array *excess)
{
    return sample(&ZIPF, rng, dtype, rank, dims, &excess);
}

tlf_array *tlf_random_log_series(tlf_rng *rng, tlf_dtype dtype, int rank, const int64_t *dims, const tlf_array *ratio)
{
    return sample(&LOG_SERIES, rng, dtype, rank, dims, &ratio);
}
