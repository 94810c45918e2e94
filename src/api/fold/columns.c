/* Exponentially weighted statistics and forward fill: scans by combiners that are written as a user would write them.
 */
#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/fold/combiner.h"
#include "engine/scope.h"

/* A stretch's weights are counted at its last value, so that a long gap cannot make them vanish. `lead` is what age
 * leaves of a weight from the stretch's start up to there, and `trail` from there to its end.
 *
 *     . . x . x x . . .
 *     |-- lead --|-trail-|
 *
 * Two stretches mix in the shares of their weights. `spread` is 1 less the sum of the squares of the values' shares. */
#define AGING_FIELDS "T lead, T trail, T weight, T mean"
#define AGING_IDENTITY "lead = 1; trail = 1; weight = 0; mean = 0;"
#define AGING_LIFT                                               \
    "const bool counts = isfinite(x);"                           \
    "lead = counts ? decay : 1; trail = counts ? 1 : gap_decay;" \
    "weight = counts ? new_weight : 0; mean = counts ? x : 0;"
#define AGING_COMBINE                                                                               \
    "const bool adds = b.weight > 0;"                                                               \
    "const T aging = adds ? a.trail * b.lead : 1, older = a.weight * aging;"                        \
    "lead = a.lead * aging; trail = adds ? b.trail : a.trail * b.trail;"                            \
    "weight = older + b.weight;"                                                                    \
    "const T unit = adds ? 1 / weight : 0, of_a = adds ? older * unit : 1, of_b = b.weight * unit;" \
    "const T gap = b.mean - a.mean;"                                                                \
    "mean = of_a < of_b ? b.mean - gap * of_a : a.mean + gap * of_b;"
#define SPREAD_ZEROS "variance = 0; spread = 0;"
#define SPREAD_COMBINE                                                                          \
    "variance = (of_a > 0 ? of_a * (a.variance + gap * (of_b * gap)) : 0) + of_b * b.variance;" \
    "spread = of_a * of_a * a.spread + of_b * of_b * b.spread + 2 * of_a * of_b;"

static tlf_array *scan_aging(tlf_array *const inputs[4], tlf_op op, int axis, bool is_biased)
{
    tlf_combiner_opts definition = {sizeof definition,
                                    "ewm",
                                    .inputs = "T x, T decay, T gap_decay, T new_weight",
                                    .state = AGING_FIELDS,
                                    .lift = AGING_LIFT,
                                    .finish = "weight > 0 ? mean : NAN"};
    if (op == TLF_MEAN)
        return scan_by_text(AGING_COMBINE, AGING_IDENTITY, &definition, 4, inputs, axis, NULL);
    definition.state = AGING_FIELDS ", T variance, T spread";
    definition.lift = AGING_LIFT SPREAD_ZEROS;
    definition.finish = is_biased ? "weight > 0 ? variance : NAN" : "spread > 0 ? variance / spread : NAN";
    tlf_array *variance =
        scan_by_text(AGING_COMBINE SPREAD_COMBINE, AGING_IDENTITY SPREAD_ZEROS, &definition, 4, inputs, axis, NULL);
    return op == TLF_STD ? tlf_sqrt(variance) : variance;
}

/* The recursive form gives each value a share of the whole, which depends on what is `kept` of the one before. That is
 * a product of decays, which starts afresh at each value. Its sign says whether there has been one. */
static void weigh_recursively(tlf_array *inputs[4], int axis, double alpha)
{
    tlf_array *x = inputs[0], *fresh = tlf_real(x, alpha);
    const tlf_combiner_opts definition = {sizeof definition, "ewm_gaps", .inputs = "T x, T decay, T gap_decay",
                                          .lift = "isfinite(x) ? -decay : gap_decay",
                                          .finish = "value < 0 ? -value : 0"};
    tlf_array *kept = scan_by_text("b < 0 ? b : a * b", "1", &definition, 3, inputs, axis,
                                   TLF_OPTS(tlf_scan_opts, .exclusive = true));
    tlf_array *whole = tlf_add(kept, fresh);
    inputs[1] = tlf_div(kept, whole);
    inputs[2] = tlf_int(x, 1);
    inputs[3] = tlf_div(fresh, whole);
}

static tlf_array *ewm(const tlf_array *x, tlf_op op, int axis, double alpha, const tlf_ewm_opts *opts)
{
    tlf_ewm_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis) || !check_real(x))
        return NULL;
    if (op != TLF_MEAN && op != TLF_VAR && op != TLF_STD)
        return FAIL_NULL(TLF_ERROR_VALUE, "op %d is not TLF_MEAN, TLF_VAR or TLF_STD", (int)op);
    if (!(alpha > 0 && alpha <= 1))
        return FAIL_NULL(TLF_ERROR_VALUE, "alpha is %g, and must be above 0 and at most 1", alpha);
    if (options.min_count < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "min_count %" PRId64 " is below 0", options.min_count);

    /* 1 - alpha keeps too few of a small alpha's digits in an f32. */
    tlf_dtype dtype = statistic_type(x, x->dtype);
    tlf_dtype working = alpha < 0x1p-8 ? dtype_available(TLF_F64, array_has_f64(x)) : computed_type(dtype);
    tlf_array *inputs[] = {as_type(x, working), tlf_real(x, 1 - alpha), tlf_real(x, options.ignore_nan ? 1 : 1 - alpha),
                           tlf_int(x, 1)};
    if (inputs[0] && options.is_recursive)
        weigh_recursively(inputs, axis, alpha);
    tlf_array *result = as_type(scan_aging(inputs, op, axis, options.is_biased), dtype);
    if (options.min_count <= 1)
        return result;
    tlf_array *counts = tlf_scan(tlf_isfinite(x), TLF_SUM, axis, NULL);
    return tlf_where(tlf_less(counts, tlf_int(x, options.min_count)), tlf_real(x, NAN), result);
}

tlf_array *tlf_ewm(const tlf_array *x, tlf_op op, int axis, double alpha, const tlf_ewm_opts *opts)
{
    return x ? COMPOSE("ewm", ewm(x, op, axis, alpha, opts)) : NULL;
}

static tlf_array *scan_latest(tlf_array *x, int axis, tlf_fill_opts options)
{
    const tlf_scan_opts *direction = TLF_OPTS(tlf_scan_opts, .reverse = options.reverse);
    tlf_combiner_opts definition = {sizeof definition, .name = "fill"};
    if (options.limit == 0 || options.limit >= x->shape.dims[axis])
        return scan_by_text("b == b ? b : a", "NAN", &definition, 1, &x, axis, direction);

    /* `left` is how many more cells the value may fill; without one, it is minus the stretch's length. */
    definition.inputs = "T x, I limit";
    definition.state = "T value, I left";
    definition.lift = "value = x; left = x == x ? limit : -1;";
    definition.finish = "left < 0 ? NAN : value";
    tlf_dtype counter = x->shape.dims[axis] < INT32_MAX ? TLF_I32 : TLF_I64;
    return scan_by_text("const bool has = b.value == b.value;"
                        "value = has ? b.value : a.value; left = has ? b.left : a.left + b.left;",
                        "value = NAN; left = 0;", &definition, 2,
                        (tlf_array *[]){x, tlf_cast(tlf_int(x, options.limit), counter)}, axis, direction);
}

static tlf_array *fill_forward(const tlf_array *x, int axis, const tlf_fill_opts *opts)
{
    tlf_fill_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return NULL;
    if (options.limit < 0)
        return FAIL_NULL(TLF_ERROR_VALUE, "the limit %" PRId64 " is below 0", options.limit);
    if (!dtype_is_inexact(x->dtype))
        return tlf_cast(x, x->dtype);
    if (DTYPES[x->dtype].kind != KIND_COMPLEX)
        return scan_latest((tlf_array *)x, axis, options);

    tlf_array *whole = tlf_where(tlf_isnan(x), tlf_complex(x, NAN, NAN), x);
    tlf_array *real = tlf_real_part(whole), *imaginary = tlf_imag_part(whole);
    return real && imaginary ? tlf_from_parts(scan_latest(real, axis, options), scan_latest(imaginary, axis, options))
                             : NULL;
}

tlf_array *tlf_fill_forward(const tlf_array *x, int axis, const tlf_fill_opts *opts)
{
    return x ? COMPOSE("fill_forward", fill_forward(x, axis, opts)) : NULL;
}
