/* Factorisations by LAPACK. It keeps a matrix by columns, so it is given a row-major copy of the transpose, or else
 * the problem that a transpose solves. */
#include <float.h>
#include <math.h>

#include "api/factor/lapack_call.h"
#include "api/factor/methods.h"

static bool is_complex(const tlf_array *a)
{
    return DTYPES[a->dtype].kind == KIND_COMPLEX;
}

static tlf_array *by_columns(const tlf_array *a)
{
    return tlf_copy(transposed(a));
}

/* OpenBLAS multiplies by a pivot's reciprocal, and that of a subnormal one may be infinite. The kernels divide. */
static bool find_subnormal(const tlf_array *triangles, bool *is_found)
{
    tlf_array *sizes = tlf_abs(tlf_diagonal(triangles, 0));
    tlf_array *is_tiny = tlf_less(sizes, tlf_real(sizes, sizes && sizes->dtype == TLF_F32 ? FLT_MIN : DBL_MIN));
    int64_t any = 0;
    bool is_read = tlf_read_int(tlf_any(tlf_logical_and(sizes, is_tiny), TLF_ALL_AXES, NULL), &any) == TLF_OK;
    *is_found = any;
    return is_read;
}

typedef enum nan_reach { WHOLE_ROWS, CORNER, UPPER_CORNER } nan_reach;

/* Some versions of OpenBLAS scale a column by NaN to zeros. This writes NaN in `x` where it should have spread: to the
 * rows, or the corner, that start at the first NaN on the diagonal of `packed`. */
static bool spread_nan(tlf_array *x, const tlf_array *packed, nan_reach reach)
{
    tlf_array *is_nan = tlf_isnan(tlf_diagonal(packed, 0));
    int64_t any = 0;
    if (tlf_read_int(tlf_any(is_nan, TLF_ALL_AXES, NULL), &any) != TLF_OK)
        return false;
    if (!any)
        return true;
    tlf_array *reached = tlf_pad(tlf_scan(is_nan, TLF_MAX, 1, NULL), 2, (int64_t[]){0, 0},
                                 (int64_t[]){0, x->shape.dims[1] + x->shape.dims[2]}, TLF_BORDER_EDGE);
    tlf_array *spoilt = tlf_expand_dims(slice_last(reached, 0, x->shape.dims[1]), 2);
    if (reach != WHOLE_ROWS)
        spoilt = tlf_logical_and(spoilt, tlf_expand_dims(slice_last(reached, 0, x->shape.dims[2]), 1));
    spoilt = reach == UPPER_CORNER ? tlf_triu(spoilt, 0) : spoilt;
    return tlf_assign(x, tlf_where(spoilt, tlf_real(x, NAN), x)) == TLF_OK;
}

static bool lu(const tlf_array *a, lu_factors *out)
{
    int64_t m = a->shape.dims[1], n = a->shape.dims[2];
    tlf_array *packed = by_columns(a);
    lapack_call call = {"getrf", "mn 0m 1 !", m, n, .arrays = {packed, new_lists(a, TLF_I32, min64(m, n))}};
    bool is_subnormal;
    if (!lapack_run(&call, 2) || !find_subnormal(packed, &is_subnormal) || !spread_nan(packed, packed, CORNER))
        return false;
    if (is_subnormal)
        return kernels_for(TASK_LU, a)->lu(a, out);
    *out = (lu_factors){transposed(packed), tlf_sub(call.arrays[1], tlf_int(a, 1))};
    return out->packed && out->pivots;
}

static tlf_array *solve(const tlf_array *a, const tlf_array *b, tlf_array **failed)
{
    int64_t n = a->shape.dims[1], k = b ? last_dim(b) : n;
    tlf_array *x = b ? by_columns(b) : identities(a, n, n), *packed = by_columns(a);
    lapack_call call = {"gesv", "nk 0n i 1n !", .n = n, .k = k, .arrays = {packed, x}, .ints = n, .failed = failed};
    bool is_subnormal;
    if (!lapack_run(&call, 2) || !find_subnormal(packed, &is_subnormal))
        return NULL;
    return is_subnormal ? kernels_for(TASK_SOLVE, a)->solve(a, b, failed) : transposed(x);
}

/* The transposes have the matrix on the right, and its other triangle. */
static tlf_array *substitute(const tlf_array *a, const tlf_array *b, triangle_form form)
{
    static const char *const PARAMETERS[2][2] = {{"RUNN kn e 0n 1k", "RUNU kn e 0n 1k"},
                                                 {"RLNN kn e 0n 1k", "RLNU kn e 0n 1k"}};
    bool is_subnormal = false;
    if (!form.is_unit && !find_subnormal(a, &is_subnormal))
        return NULL;
    if (is_subnormal)
        return kernels_for(TASK_SUBSTITUTE, a)->substitute(a, b, form);
    tlf_array *x = tlf_copy(b);
    lapack_call call = {"trsm", PARAMETERS[form.is_upper][form.is_unit], .n = last_dim(a), .k = last_dim(b),
                        .arrays = {tlf_copy(a), x}};
    return lapack_run(&call, 2) ? x : NULL;
}

static tlf_array *cholesky(const tlf_array *a, tlf_array **failed)
{
    tlf_array *factor = by_columns(tlf_tril(a, 0));
    lapack_call call = {"potrf", "L n 0n !", .n = last_dim(a), .arrays = {factor}, .failed = failed};
    bool is_factored = lapack_run(&call, 1) && spread_nan(factor, factor, UPPER_CORNER);
    return is_factored ? transposed(factor) : NULL;
}

static bool qr(const tlf_array *a, int64_t q_columns, qr_factors *out)
{
    int64_t m = a->shape.dims[1], n = a->shape.dims[2], k = min64(m, n);
    tlf_array *packed = by_columns(a);
    *out = (qr_factors){.packed = transposed(packed), new_lists(a, a->dtype, k)};
    if (!out->packed ||
        !lapack_run(&(lapack_call){"geqrf", "mn 0m 1 wl !", m, n, k, .arrays = {packed, out->scales}}, 2) ||
        !spread_nan(packed, packed, CORNER))
        return false;
    if (q_columns == 0)
        return true;

    tlf_array *q = new_matrices(a, a->dtype, q_columns, m);
    lapack_call call = {is_complex(a) ? "ungqr" : "orgqr", "mnk 0m 1 wl !", m, q_columns, k,
                        .arrays = {q, out->scales}};
    return tlf_assign(tlf_slice(q, 1, 0, k, 1), tlf_slice(packed, 1, 0, k, 1)) == TLF_OK && lapack_run(&call, 2) &&
           spread_nan(q, packed, WHOLE_ROWS) && (out->q = transposed(q));
}

/* The iterations may never end on a NaN. No finite matrix is known to make them fail. */
static bool find_spectra(const matrix_stack *stack, lapack_call call, int count)
{
    tlf_array *failed;
    call.failed = &failed;
    return stack_check_finite(stack, call.arrays[0]) && lapack_run(&call, count) &&
           stack_check(stack, failed, "has a spectrum that did not converge");
}

static bool eigh(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    static const char *const PARAMETERS[2][2] = {{"NL n 0n 1 wl il !", "VL n 0n 1 wl il !"},
                                                 {"NL n 0n 1 wl rl il !", "VL n 0n 1 wl rl il !"}};
    const tlf_array *a = stack->matrices;
    int64_t n = last_dim(a);
    tlf_array *vectors = by_columns(tlf_tril(with_real_diagonal(a), 0));
    *out = (spectral_factors){.values = new_lists(a, DTYPES[a->dtype].real, n), transposed(vectors)};
    lapack_call call = {is_complex(a) ? "heevd" : "syevd", PARAMETERS[is_complex(a)][with_vectors], .n = n,
                        .arrays = {vectors, out->values}};
    return out->left && find_spectra(stack, call, 2);
}

/* Of the transpose, whose factors by columns are those of `a` by rows. */
static bool svd(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    static const char *const PARAMETERS[2][2] = {{"N nn 0n 1 2n 3n wl i !", "S nn 0n 1 2n 3n wl i !"},
                                                 {"N nn 0n 1 2n 3n wl r i !", "S nn 0n 1 2n 3n wl r i !"}};
    const tlf_array *a = stack->matrices;
    int64_t n = last_dim(a), side = with_vectors ? n : 1;
    tlf_array *vh = new_matrices(a, a->dtype, side, side);
    *out = (spectral_factors){.values = new_lists(a, DTYPES[a->dtype].real, n), new_matrices(a, a->dtype, side, side)};
    lapack_call call = {"gesdd",
                        PARAMETERS[is_complex(a)][with_vectors],
                        .n = n,
                        .arrays = {tlf_copy(a), out->values, vh, out->left},
                        .reals = is_complex(a) ? 5 * n * side + 7 * n : 0,
                        .ints = 8 * n};
    return find_spectra(stack, call, 4) && (out->right = adjoint(vh));
}

const factor_methods LAPACK = {lu, solve, substitute, cholesky, qr, eigh, svd};

/* A real matrix has its complex vectors in pairs of conjugates, of which LAPACK stores the first as two real vectors.
 * These are the rows of `parts`. */
static tlf_array *paired_vectors(const tlf_array *parts, const tlf_array *imaginary_values)
{
    tlf_array *zero = tlf_int(parts, 0), *side = tlf_expand_dims(imaginary_values, -1);
    tlf_array *is_second = tlf_less(side, zero), *real = tlf_where(is_second, tlf_roll(parts, 1, 1), parts);
    tlf_array *of_first = tlf_where(tlf_greater(side, zero), tlf_roll(parts, 1, -1), zero);
    return tlf_from_parts(real, tlf_where(is_second, tlf_neg(parts), of_first));
}

bool lapack_eig(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    static const char *const PARAMETERS[2][2] = {{"NN n 0n 1 3 2n 2n wl !", "NV n 0n 1 3 2n 2n wl !"},
                                                 {"NN n 0n 1 2n 2n wl r !", "NV n 0n 1 2n 2n wl r !"}};
    const tlf_array *a = stack->matrices;
    int64_t n = last_dim(a), side = with_vectors ? n : 1;
    tlf_array *values = new_lists(a, a->dtype, n), *vectors = new_matrices(a, a->dtype, side, side);
    tlf_array *imaginary = is_complex(a) ? NULL : new_lists(a, a->dtype, n);
    lapack_call call = {"geev", PARAMETERS[is_complex(a)][with_vectors], .n = n,
                        .arrays = {by_columns(a), values, vectors, imaginary}, .reals = 2 * n};
    if (!find_spectra(stack, call, is_complex(a) ? 3 : 4))
        return false;
    *out = (spectral_factors){.values = imaginary ? tlf_from_parts(values, imaginary) : values,
                              transposed(imaginary && with_vectors ? paired_vectors(vectors, imaginary) : vectors)};
    return out->values && out->left;
}
