/* A filter that is given as a numerator and a denominator. */
#include <complex.h>
#include <stdlib.h>
#include <string.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/signal/cascade.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { MOST_DENOMINATOR = 1 << 16, LONGEST_FUSED_NUMERATOR = 33, CONVOLVED_AXES = 3 };

/* The coefficients as the caller gave them. */
typedef struct transfer_function {
    int b_count, a_count;
    const double *b, *a;
    bool is_complex;
    tlf_dtype dtype; /* that it runs in */
} transfer_function;

static double complex coefficient(const transfer_function *given, const double *list, int64_t i)
{
    tlf_dtype real = DTYPES[given->dtype].real;
    return given->is_complex ? __builtin_complex(nearest_float(list[2 * i], real), nearest_float(list[2 * i + 1], real))
                             : nearest_float(list[i], real);
}

static int parts_of(tlf_dtype dtype)
{
    return DTYPES[dtype].kind == KIND_COMPLEX ? 2 : 1;
}

/* Writes the list, divided by a[0], as a cascade has it. */
static void normalise(const transfer_function *given, const double *list, int count, double *out)
{
    double complex lead = coefficient(given, given->a, 0);
    tlf_dtype real = DTYPES[given->dtype].real;
    for (int i = 0; i < count; i++) {
        double complex value = coefficient(given, list, i);
        value = cimag(lead) == 0 ? value / creal(lead) : value / lead;
        *out++ = nearest_float(creal(value), real);
        if (parts_of(given->dtype) == 2)
            *out++ = nearest_float(cimag(value), real);
    }
}

/* The numerator counts as 1 unless it is `included`. */
static tlf_array *recurse(const transfer_function *given, bool included, const tlf_array *x, int axis,
                          const tlf_array *initial, tlf_array **final)
{
    int count = (int)max64(included ? given->b_count : 1, given->a_count);
    size_t half = (size_t)count * (size_t)parts_of(given->dtype);
    double *coefficients = host_alloc(2 * half * sizeof *coefficients);
    if (!coefficients)
        return NULL;
    memset(coefficients, 0, 2 * half * sizeof *coefficients);
    coefficients[0] = 1;
    normalise(given, given->b, included ? given->b_count : 0, coefficients);
    normalise(given, given->a, given->a_count, coefficients + half);
    cascade filter = {given->dtype, .sections = 1, .order = count - 1, .coefficients = coefficients};
    tlf_array *y = cascade_run(&filter, x, axis, initial, final);
    free(coefficients);
    return y;
}

static tlf_array *numerator(const transfer_function *given, tlf_context *context)
{
    size_t count = (size_t)given->b_count * (size_t)parts_of(given->dtype);
    double *values = host_alloc(count * sizeof *values);
    if (!values)
        return NULL;
    normalise(given, given->b, given->b_count, values);
    narrow_in_place(values, (int64_t)count, DTYPES[given->dtype].real);
    tlf_array *weights = tlf_from_host(context, given->dtype, 1, &(int64_t){given->b_count}, values);
    free(values);
    return weights;
}

static tlf_array *convolve_along(const tlf_array *x, const tlf_array *vector, int axis)
{
    int later = x->shape.rank - 1 - axis;
    x = as_type(x, vector->dtype);
    if (later < CONVOLVED_AXES)
        return tlf_convolve(x, lay_along(vector, later + 1, 0), TLF_EXTENT_FULL, NULL);
    return tlf_swap_axes(tlf_convolve(tlf_swap_axes(x, axis, -1), vector, TLF_EXTENT_FULL, NULL), axis, -1);
}

static bool add_to_start(tlf_array *x, int axis, const tlf_array *added)
{
    tlf_array *start = tlf_slice(x, axis, 0, added->shape.dims[axis], 1);
    return tlf_assign(start, tlf_add(start, added)) == TLF_OK;
}

/* A state is what the past adds to each of the next results. So the initial one is added to the start of the full
 * convolution, and what passes the end of the line is the numerator's share of the final one. */
static tlf_array *convolve_then_recurse(const transfer_function *given, const tlf_array *x, int axis,
                                        const tlf_array *initial, tlf_array **final)
{
    int64_t length = x->shape.dims[axis];
    tlf_array *weights = numerator(given, x->context), *sums = weights ? convolve_along(x, weights, axis) : NULL;
    if (!sums || (initial && !add_to_start(sums, axis, initial)))
        return NULL;
    tlf_array *y = tlf_slice(sums, axis, 0, length, 1);
    if (!y || (initial && !(* final = tlf_copy(tlf_slice(sums, axis, length, TLF_EDGE, 1)))))
        return NULL;
    if (given->a_count == 1)
        return y;
    if (!initial)
        return recurse(given, false, y, axis, NULL, NULL);

    tlf_array *rest = tlf_full_like(tlf_slice(initial, axis, 0, given->a_count - 1, 1), tlf_int(x, 0)), *echo;
    y = rest ? recurse(given, false, y, axis, rest, &echo) : NULL;
    return y && add_to_start(*final, axis, echo) ? y : NULL;
}

static bool check_transfer_function(const transfer_function *given)
{
    if (!check_list(given->b_count, given->b, "coefficients") || !check_list(given->a_count, given->a, "coefficients"))
        return false;
    if (given->b_count == 0)
        return FAIL(TLF_ERROR_VALUE, "b has no coefficients");
    if (given->a_count == 0 || given->a_count > MOST_DENOMINATOR)
        return FAIL(TLF_ERROR_VALUE, "a has %d coefficients, and must have 1 to %d", given->a_count, MOST_DENOMINATOR);
    return coefficient(given, given->a, 0) != 0 ||
           FAIL(TLF_ERROR_VALUE, "a[0] is 0 as %s, and every result is divided by it", DTYPES[given->dtype].name);
}

static tlf_array *lfilter(transfer_function given, const tlf_array *x, int axis, const tlf_array *initial,
                          tlf_array **final, const tlf_recursive_opts *opts)
{
    tlf_recursive_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return NULL;
    given.is_complex = options.complex_coefficients;
    given.dtype = filtered_type(x, initial, given.is_complex);
    if (!check_transfer_function(&given))
        return NULL;
    int order = (int)max64(given.b_count, given.a_count) - 1;
    if (initial && !(initial = state_for(x, axis, 0, order, initial, given.dtype)))
        return NULL;

    bool convolves = given.a_count == 1 || given.b_count > max64(given.a_count, LONGEST_FUSED_NUMERATOR);
    return convolves && !array_is_empty(x) ? convolve_then_recurse(&given, x, axis, initial, final)
                                           : recurse(&given, true, x, axis, initial, final);
}

tlf_array *tlf_lfilter(const tlf_array *x, int axis, int b_count, const double *b, int a_count, const double *a,
                       const tlf_recursive_opts *opts)
{
    transfer_function given = {b_count, a_count, .b = b, .a = a};
    return x ? COMPOSE("lfilter", lfilter(given, x, axis, NULL, NULL, opts)) : NULL;
}

tlf_status tlf_lfilter_from(const tlf_array *x, const tlf_array *initial, int axis, int b_count, const double *b,
                            int a_count, const double *a, tlf_array **y, tlf_array **final,
                            const tlf_recursive_opts *opts)
{
    transfer_function given = {b_count, a_count, .b = b, .a = a};
    results out = {.slots = {y, final}};
    if (!x || !initial)
        return refuse_results("lfilter", &out);
    return COMPOSE_RESULTS("lfilter", &out, (out.made[0] = lfilter(given, x, axis, initial, &out.made[1], opts)));
}
