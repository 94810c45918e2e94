#include "api/sort/places.h"

#include <math.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "engine/scope.h"

typedef struct rounding {
    double (*on_host)(double);
    tlf_array *(*on_device)(const tlf_array *);
} rounding;

static double next_whole(double x)
{
    return floor(x) + 1;
}

static tlf_array *next_wholes(const tlf_array *x)
{
    return tlf_add(tlf_floor(x), tlf_int(x, 1));
}

static const rounding DOWN = {floor, tlf_floor}, UP = {ceil, tlf_ceil}, TO_EVEN = {rint, tlf_round},
                      PAST = {next_whole, next_wholes};

/* Hyndman and Fan (1996) put quantile q of n values at n q + alpha + q (1 - alpha - beta), counting from 1. The methods
 * that count from 0 start at q (n - 1) instead. That is then rounded, or is the mean of two roundings. */
static const struct method {
    bool counts_from_1;
    double alpha, beta;
    const rounding *first, *second;
} METHODS[] = {
    [TLF_QUANTILE_LINEAR] = {false},
    [TLF_QUANTILE_LOWER] = {false, .first = &DOWN},
    [TLF_QUANTILE_HIGHER] = {false, .first = &UP},
    [TLF_QUANTILE_NEAREST] = {false, .first = &TO_EVEN},
    [TLF_QUANTILE_MIDPOINT] = {false, .first = &DOWN, .second = &UP},
    [TLF_QUANTILE_INVERTED_CDF] = {true, 0, 1, .first = &UP},
    [TLF_QUANTILE_AVERAGED_INVERTED_CDF] = {true, 0, 1, .first = &UP, .second = &PAST},
    [TLF_QUANTILE_CLOSEST_OBSERVATION] = {true, 0, 1, .first = &TO_EVEN},
    [TLF_QUANTILE_INTERPOLATED_INVERTED_CDF] = {true, .alpha = 0, .beta = 1},
    [TLF_QUANTILE_HAZEN] = {true, .alpha = 0.5, .beta = 0.5},
    [TLF_QUANTILE_WEIBULL] = {true, .alpha = 0, .beta = 0},
    [TLF_QUANTILE_MEDIAN_UNBIASED] = {true, .alpha = 1.0 / 3, .beta = 1.0 / 3},
    [TLF_QUANTILE_NORMAL_UNBIASED] = {true, .alpha = 3.0 / 8, .beta = 3.0 / 8},
};

bool method_interpolates(tlf_quantile_method method)
{
    return !METHODS[method].first || METHODS[method].second;
}

static double narrowed(quantile_list wanted, double x)
{
    return wanted.rounds_to_f32 ? (float)x : x;
}

/* The part of a position that does not grow with the count. */
static double offset_of(quantile_list wanted, int i)
{
    const struct method *rule = &METHODS[wanted.method];
    double slope = narrowed(wanted, 1 - rule->alpha - rule->beta), rise = narrowed(wanted, wanted.q[i] * slope);
    return rule->counts_from_1 ? narrowed(wanted, narrowed(wanted, rule->alpha) + rise) : 0;
}

double position_of(quantile_list wanted, int i, int64_t length)
{
    const struct method *rule = &METHODS[wanted.method];
    double steps = narrowed(wanted, (double)(length - !rule->counts_from_1));
    double position = narrowed(wanted, narrowed(wanted, narrowed(wanted, wanted.q[i]) * steps) + offset_of(wanted, i));
    if (rule->second)
        position = (rule->first->on_host(position) + rule->second->on_host(position)) / 2;
    else if (rule->first)
        position = rule->first->on_host(position);
    return fmin(fmax(position - rule->counts_from_1, 0), (double)(length - 1));
}

/* Uploads `count` numbers as a column of i64, f32 or f64. */
static tlf_array *column_of(const tlf_array *like, tlf_dtype dtype, int count, const double *numbers)
{
    void *column = host_alloc((size_t)count * sizeof(double));
    for (int i = 0; i < count && column; i++) {
        if (dtype == TLF_I64)
            ((int64_t *)column)[i] = (int64_t)numbers[i];
        else if (dtype == TLF_F32)
            ((float *)column)[i] = (float)numbers[i];
        else
            ((double *)column)[i] = numbers[i];
    }
    tlf_array *uploaded = column ? tlf_from_host(like->context, dtype, 2, (int64_t[]){count, 1}, column) : NULL;
    free(column);
    return uploaded;
}

quantile_places places_among_all(const tlf_array *lines, quantile_list wanted)
{
    int count = wanted.count;
    double *wholes = host_alloc(2 * (size_t)count * sizeof *wholes);
    if (!wholes)
        return (quantile_places){NULL, NULL};
    double *fractions = wholes + count;
    for (int i = 0; i < count; i++)
        fractions[i] = modf(position_of(wanted, i, last_dim(lines)), &wholes[i]);
    quantile_places found = {column_of(lines, TLF_I64, count, wholes),
                             column_of(lines, statistic_type(lines, TLF_F64), count, fractions)};
    free(wholes);
    return found;
}

static tlf_array *offsets_of(const tlf_array *like, tlf_dtype dtype, quantile_list wanted)
{
    double *offsets = host_alloc((size_t)wanted.count * sizeof *offsets);
    for (int i = 0; i < wanted.count && offsets; i++)
        offsets[i] = offset_of(wanted, i);
    tlf_array *column = offsets ? column_of(like, dtype, wanted.count, offsets) : NULL;
    free(offsets);
    return column;
}

quantile_places places_among_each(const tlf_array *counts, quantile_list wanted)
{
    const struct method *rule = &METHODS[wanted.method];
    tlf_dtype dtype = statistic_type(counts, wanted.rounds_to_f32 ? TLF_F32 : TLF_F64);
    tlf_array *zero = tlf_int(counts, 0), *last = tlf_maximum(tlf_sub(counts, tlf_int(counts, 1)), zero);
    tlf_array *position =
        tlf_mul(column_of(counts, dtype, wanted.count, wanted.q), tlf_cast(rule->counts_from_1 ? counts : last, dtype));
    if (rule->counts_from_1)
        position = tlf_add(position, offsets_of(counts, dtype, wanted));
    if (rule->second)
        position = tlf_mul(tlf_add(rule->first->on_device(position), rule->second->on_device(position)),
                           tlf_real(counts, 0.5));
    else if (rule->first)
        position = rule->first->on_device(position);
    position = tlf_maximum(tlf_sub(position, tlf_int(counts, rule->counts_from_1)), zero);
    tlf_array *floors = tlf_floor(position), *whole = tlf_minimum(tlf_cast(floors, TLF_I64), last);
    return (quantile_places){whole, tlf_where(tlf_less(whole, last), tlf_sub(position, floors), zero)};
}
