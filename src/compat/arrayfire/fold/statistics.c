#include "common/types.h"

typedef enum statistic { MEAN, VARIANCE, DEVIATION } statistic;

static tlf_axes read_axes(dim_t dim)
{
    int axis = read_axis(dim);
    return TLF_AXIS(axis);
}

/* The deprecated forms' `is_biased` asks for the sample's variance, whatever its name says. */
static af_var_bias bias_of(bool is_biased)
{
    return is_biased ? AF_VARIANCE_SAMPLE : AF_VARIANCE_POPULATION;
}

/* The default is the population's, except for a variance along a dim. */
static af_var_bias sample_by_default(af_var_bias bias)
{
    return bias == AF_VARIANCE_DEFAULT ? AF_VARIANCE_SAMPLE : bias;
}

static double read_ddof(af_var_bias bias)
{
    return check_range(bias, AF_VARIANCE_DEFAULT, AF_VARIANCE_POPULATION, "bias") && bias == AF_VARIANCE_SAMPLE;
}

/* `weights` may be NULL. Even a variance has the type of the mean. */
static tlf_array *measure(statistic which, const tlf_array *x, const tlf_array *weights, tlf_axes axes,
                          af_var_bias bias)
{
    tlf_dtype type = type_of(x)->mean;
    const tlf_reduce_opts *options =
        TLF_OPTS(tlf_reduce_opts, .keepdims = true, .dtype = type, .ddof = read_ddof(bias));
    if (!all_well() || (weights && !check_broadcast(x, weights)))
        return NULL;
    if (weights)
        return as_type((which == MEAN ? tlf_weighted_mean : tlf_weighted_var)(x, weights, axes, options), type);
    return as_type((which == MEAN ? tlf_mean : which == VARIANCE ? tlf_var : tlf_std)(x, axes, options), type);
}

static bool measure_all(double *real, double *imaginary, statistic which, const tlf_array *x, const tlf_array *weights,
                        af_var_bias bias)
{
    x = tlf_dtype_of(x) == TLF_F16 ? tlf_cast(x, TLF_F32) : x;
    return put_number(real, imaginary, measure(which, x, weights, TLF_ALL_AXES, bias));
}

af_err af_mean(af_array *out, af_array in, dim_t dim)
{
    return GIVE(out, measure(MEAN, operand(in), NULL, read_axes(dim), AF_VARIANCE_DEFAULT));
}

af_err af_mean_weighted(af_array *out, af_array in, af_array weights, dim_t dim)
{
    return GIVE(out, measure(MEAN, operand(in), operand(weights), read_axes(dim), AF_VARIANCE_DEFAULT));
}

af_err af_var(af_array *out, af_array in, bool is_biased, dim_t dim)
{
    return GIVE(out, measure(VARIANCE, operand(in), NULL, read_axes(dim), bias_of(is_biased)));
}

af_err af_var_v2(af_array *out, af_array in, af_var_bias bias, dim_t dim)
{
    return GIVE(out, measure(VARIANCE, operand(in), NULL, read_axes(dim), sample_by_default(bias)));
}

af_err af_var_weighted(af_array *out, af_array in, af_array weights, dim_t dim)
{
    return GIVE(out, measure(VARIANCE, operand(in), operand(weights), read_axes(dim), AF_VARIANCE_DEFAULT));
}

af_err af_stdev(af_array *out, af_array in, dim_t dim)
{
    return GIVE(out, measure(DEVIATION, operand(in), NULL, read_axes(dim), AF_VARIANCE_DEFAULT));
}

af_err af_stdev_v2(af_array *out, af_array in, af_var_bias bias, dim_t dim)
{
    return GIVE(out, measure(DEVIATION, operand(in), NULL, read_axes(dim), bias));
}

static bool mean_and_variance(af_array *mean, af_array *variance, const tlf_array *x, const tlf_array *weights,
                              af_var_bias bias, tlf_axes axes)
{
    weights = tlf_size(weights) ? weights : NULL;
    bias = weights ? bias : sample_by_default(bias);
    return give_both(mean, variance,
                     (tlf_array *[]){measure(MEAN, x, weights, axes, bias), measure(VARIANCE, x, weights, axes, bias)});
}

af_err af_meanvar(af_array *mean, af_array *variance, af_array in, af_array weights, af_var_bias bias, dim_t dim)
{
    return CALL(
        mean_and_variance(mean, variance, operand(in), weights ? operand(weights) : NULL, bias, read_axes(dim)));
}

af_err af_mean_all(double *real, double *imaginary, af_array in)
{
    return CALL(measure_all(real, imaginary, MEAN, operand(in), NULL, AF_VARIANCE_DEFAULT));
}

af_err af_mean_all_weighted(double *real, double *imaginary, af_array in, af_array weights)
{
    return CALL(measure_all(real, imaginary, MEAN, operand(in), operand(weights), AF_VARIANCE_DEFAULT));
}

af_err af_var_all(double *real, double *imaginary, af_array in, bool is_biased)
{
    return CALL(measure_all(real, imaginary, VARIANCE, operand(in), NULL, bias_of(is_biased)));
}

af_err af_var_all_v2(double *real, double *imaginary, af_array in, af_var_bias bias)
{
    return CALL(measure_all(real, imaginary, VARIANCE, operand(in), NULL, bias));
}

af_err af_var_all_weighted(double *real, double *imaginary, af_array in, af_array weights)
{
    return CALL(measure_all(real, imaginary, VARIANCE, operand(in), operand(weights), AF_VARIANCE_DEFAULT));
}

af_err af_stdev_all(double *real, double *imaginary, af_array in)
{
    return CALL(measure_all(real, imaginary, DEVIATION, operand(in), NULL, AF_VARIANCE_DEFAULT));
}

af_err af_stdev_all_v2(double *real, double *imaginary, af_array in, af_var_bias bias)
{
    return CALL(measure_all(real, imaginary, DEVIATION, operand(in), NULL, bias));
}

static tlf_array *median(const tlf_array *x, tlf_axes axes)
{
    return all_well() ? tlf_median(x, axes, TLF_OPTS(tlf_quantile_opts, .keepdims = true)) : NULL;
}

af_err af_median(af_array *out, af_array in, dim_t dim)
{
    return GIVE(out, as_type(median(operand(in), read_axes(dim)), type_of(operand(in))->mean));
}

af_err af_median_all(double *real, double *imaginary, af_array in)
{
    return CALL(put_number(real, imaginary, median(operand(in), TLF_ALL_AXES)));
}

static tlf_array *centred(const tlf_array *x, tlf_axes axes)
{
    x = as_type(x, implicit_type(type_of(x)->mean, TLF_F32));
    return tlf_sub(x, measure(MEAN, x, NULL, axes, AF_VARIANCE_DEFAULT));
}

static bool check_paired(const tlf_array *x, const tlf_array *y)
{
    return check_same_dims(shape_of(x), shape_of(y)) && check_same_type(x, y) && check_real(x);
}

/* Of each column of `x` with the same column of `y`, or of two rows. This is one fused sum. tlf_cov relates every pair
 * of variables instead, and takes four times as long on the two inputs stacked. */
static tlf_array *covariance(const tlf_array *x, const tlf_array *y, af_var_bias bias)
{
    int dim = length_of(x, 0) == 1 && dims_used(x) == 2;
    double count = (double)length_of(x, dim) - read_ddof(bias);
    if (!check_paired(x, y))
        return NULL;
    tlf_array *products = tlf_mul(centred(x, read_axes(dim)), centred(y, read_axes(dim)));
    tlf_array *sums = tlf_sum(products, read_axes(dim), TLF_OPTS(tlf_reduce_opts, .keepdims = true));
    return as_type(tlf_div(sums, tlf_real(sums, count > 0 ? count : 0)), type_of(x)->mean);
}

af_err af_cov(af_array *out, af_array x, af_array y, bool is_biased)
{
    return GIVE(out, covariance(operand(x), operand(y), bias_of(is_biased)));
}

af_err af_cov_v2(af_array *out, af_array x, af_array y, af_var_bias bias)
{
    return GIVE(out, covariance(operand(x), operand(y), bias));
}

static tlf_array *correlation(const tlf_array *x, const tlf_array *y)
{
    if (!check_paired(x, y))
        return NULL;
    x = centred(x, TLF_ALL_AXES);
    y = centred(y, TLF_ALL_AXES);
    return tlf_div(tlf_sum(tlf_mul(x, y), TLF_ALL_AXES, NULL),
                   tlf_mul(tlf_vector_norm(x, 2, TLF_ALL_AXES, NULL), tlf_vector_norm(y, 2, TLF_ALL_AXES, NULL)));
}

af_err af_corrcoef(double *real, double *imaginary, af_array x, af_array y)
{
    return CALL(put_number(real, imaginary, correlation(operand(x), operand(y))));
}
