/* Recursive filters along dim 0. Tilefire takes one filter at a time, with its coefficients on the host. */
#include <stdlib.h>

#include "common/types.h"

/* The polynomials of a batch of filters, one after another. A complex coefficient is two doubles. */
typedef struct polynomials {
    double *coefficients;
    int count, parts; /* in each polynomial, and in each coefficient */
} polynomials;

/* The caller frees the coefficients. `batch` has length 1 along dim 0. */
static polynomials download(const tlf_array *x, dim4 batch)
{
    polynomials found = {NULL, (int)length_of(x, 0), is_complex(x) ? 2 : 1};
    batch.axes[AXIS(0)] = found.count;
    x = tlf_broadcast_to(x, RANK, batch.axes);
    size_t count = (size_t)tlf_size(x), size = tlf_dtype_size(tlf_dtype_of(x));
    char *elements = allocate(count * size);
    found.coefficients = allocate(count * found.parts * sizeof(double));
    if (elements && found.coefficients && tlf_to_host(x, elements, count * size) == TLF_OK)
        for (size_t i = 0; i < count; i++) {
            number value = decode(elements + i * size, tlf_dtype_of(x));
            for (int part = 0; part < found.parts; part++)
                found.coefficients[i * found.parts + part] = part ? value.imaginary : value.real;
        }
    free(elements);
    return found;
}

static tlf_array *apply_filter(const tlf_array *x, polynomials b, polynomials a, int64_t filter)
{
    return tlf_lfilter(x, AXIS(0), b.count, b.coefficients + filter * b.count * b.parts, a.count,
                       a.coefficients + filter * a.count * a.parts,
                       TLF_OPTS(tlf_recursive_opts, .complex_coefficients = is_complex(x)));
}

/* The columns to which one filter of the batch applies. */
static tlf_array *share_of(tlf_array *x, dim4 batch, int64_t filter)
{
    for (int axis = AXIS(1); axis >= 0; filter /= batch.axes[axis--])
        if (batch.axes[axis] > 1)
            x = tlf_slice(x, axis, filter % batch.axes[axis], filter % batch.axes[axis] + 1, 1);
    return x;
}

static tlf_array *apply_filters(tlf_array *x, polynomials b, polynomials a, dim4 batch)
{
    int64_t filters = batch.axes[0] * batch.axes[1] * batch.axes[2];
    if (filters == 1)
        return apply_filter(x, b, a, 0);
    tlf_array *y = tlf_empty(call_context(), tlf_dtype_of(x), RANK, tlf_dims(x));
    for (int64_t filter = 0; filter < filters && all_well(); filter++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_assign(share_of(y, batch, filter), apply_filter(share_of(x, batch, filter), b, a, filter));
        tlf_scope_close(scope);
    }
    return y;
}

/* Broadcasts the later dims of `dims` with those of `x`. */
static bool widen_batch(dim4 *dims, const tlf_array *x)
{
    for (int dim = 1; dim < RANK; dim++) {
        int64_t *length = &dims->axes[AXIS(dim)], other = length_of(x, dim);
        if (!CHECK(*length == 1 || other == 1 || *length == other, AF_ERR_ARG, "dim %d of %s and %s does not match",
                   dim, DIMS_TEXT(*dims), DIMS_TEXT(shape_of(x))))
            return false;
        *length = *length == 1 ? other : *length;
    }
    return true;
}

static bool check_coefficients(const tlf_array *coefficients, const tlf_array *x)
{
    return CHECK(type_of(coefficients) == type_of(x), AF_ERR_ARG, "the coefficients are %s, and the signal is %s",
                 type_of(coefficients)->name, type_of(x)->name) &&
           check_range(tlf_size(coefficients), tlf_size(x) > 0, INT32_MAX, "the count of coefficients");
}

static tlf_array *iir(const tlf_array *b, const tlf_array *a, tlf_array *x)
{
    if (!check_coefficients(b, x) || !check_coefficients(a, x) || !check_blas_type(x) || tlf_size(x) == 0)
        return x;
    dim4 batch = ONE_ELEMENT, dims = shape_of(x);
    if (!widen_batch(&batch, b) || !widen_batch(&batch, a) || !widen_batch(&dims, b) || !widen_batch(&dims, a))
        return NULL;

    polynomials numerators = download(b, batch), denominators = download(a, batch);
    x = tlf_broadcast_to(x, RANK, dims.axes);
    tlf_array *y = all_well() ? apply_filters(x, numerators, denominators, batch) : NULL;
    free(numerators.coefficients);
    free(denominators.coefficients);
    return y;
}

af_err af_iir(af_array *out, af_array b, af_array a, af_array signal)
{
    return GIVE(out, iir(operand(b), operand(a), operand(signal)));
}
