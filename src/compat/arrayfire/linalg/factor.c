/* Factorisations in LAPACK's forms, and the numbers that are read from them. */
#include <math.h>

#include "linalg/matrices.h"

static tlf_array *column(const tlf_array *list)
{
    return along(list, AXIS(0));
}

/* An empty matrix is left as it is. */
static bool replace_matrix(af_array target, const tlf_array *a)
{
    return all_well() && (tlf_size(a) == 0 || overwrite(target, turned(a)));
}

/* The matrix is replaced by its packed factors, and `list` is what else it takes to use them. */
static bool give_packed(af_array *out, const tlf_array *list, af_array target, const tlf_array *packed)
{
    return CHECK_PLACE(out) && replace_matrix(target, packed) && give(out, column(list));
}

/* `a` in the first rows and columns of zeros like `whole`. */
static tlf_array *padded_like(const tlf_array *a, const tlf_array *whole)
{
    dim4 after = SHAPE(columns_of(whole) - columns_of(a), rows_of(whole) - rows_of(a), 0, 0);
    return tlf_pad(a, RANK, (int64_t[RANK]){0}, after.axes, TLF_BORDER_CONSTANT);
}

/* Tilefire says where each row went, and ArrayFire where each came from. */
static tlf_array *inverse_permutation(const tlf_array *places)
{
    int64_t count = tlf_size(places);
    tlf_array *sources = tlf_empty(call_context(), TLF_I32, 1, &count);
    tlf_put_along_axis(sources, 0, vector_of(places), tlf_arange(call_context(), TLF_I32, 0, count, 1));
    return sources;
}

static bool lu(af_array *lower, af_array *upper, af_array *pivots, const tlf_array *a)
{
    tlf_array *places, *l, *u;
    return tlf_lu(a, &places, &l, &u) == TLF_OK &&
           give_all(3, (af_array *[]){lower, upper, pivots},
                    (tlf_array *[]){as_held(l), as_held(u), column(inverse_permutation(places))});
}

af_err af_lu(af_array *lower, af_array *upper, af_array *pivots, af_array in)
{
    return CALL(lu(lower, upper, pivots, read_matrix(in)));
}

static bool lu_with_permutation(af_array *pivots, af_array target)
{
    tlf_array *a = read_matrix(target), *places, *l, *u;
    return tlf_lu(a, &places, &l, &u) == TLF_OK &&
           give_packed(pivots, inverse_permutation(places), target,
                       tlf_add(padded_like(tlf_tril(l, -1), a), padded_like(u, a)));
}

/* LAPACK counts rows from 1. */
static bool lu_with_swaps(af_array *pivots, af_array target)
{
    tlf_array *packed, *swaps;
    return tlf_lu_factor(read_matrix(target), &packed, &swaps) == TLF_OK &&
           give_packed(pivots, tlf_add(swaps, tlf_int(swaps, 1)), target, packed);
}

af_err af_lu_inplace(af_array *pivots, af_array in, bool as_swaps)
{
    return CALL(as_swaps ? lu_with_swaps(pivots, in) : lu_with_permutation(pivots, in));
}

/* Tilefire gives either Q or the reflections' scales, so the matrix is factorised for each. */
static bool qr(af_array *q_out, af_array *r_out, af_array *tau_out, const tlf_array *a)
{
    tlf_array *q, *r, *tau;
    return tlf_qr(a, &q, &r, TLF_OPTS(tlf_orthogonal_opts, .complete = true)) == TLF_OK &&
           tlf_qr_factor(a, NULL, &tau) == TLF_OK &&
           give_all(3, (af_array *[]){q_out, r_out, tau_out}, (tlf_array *[]){as_held(q), as_held(r), column(tau)});
}

af_err af_qr(af_array *q, af_array *r, af_array *tau, af_array in)
{
    return CALL(qr(q, r, tau, read_matrix(in)));
}

static bool qr_in_place(af_array *tau_out, af_array target)
{
    tlf_array *packed, *tau;
    return tlf_qr_factor(read_matrix(target), &packed, &tau) == TLF_OK && give_packed(tau_out, tau, target, packed);
}

af_err af_qr_inplace(af_array *tau, af_array in)
{
    return CALL(qr_in_place(tau, in));
}

static bool svd(af_array *u_out, af_array *values_out, af_array *vh_out, const tlf_array *a)
{
    tlf_array *u, *values, *vh;
    return tlf_svd(a, &u, &values, &vh, TLF_OPTS(tlf_orthogonal_opts, .complete = true)) == TLF_OK &&
           give_all(3, (af_array *[]){u_out, values_out, vh_out},
                    (tlf_array *[]){as_held(u), column(values), as_held(vh)});
}

af_err af_svd(af_array *u, af_array *values, af_array *vh, af_array in)
{
    return CALL(svd(u, values, vh, read_matrix(in)));
}

/* It may use its input as scratch, and has no need to. */
af_err af_svd_inplace(af_array *u, af_array *values, af_array *vh, af_array in)
{
    return CALL(svd(u, values, vh, read_matrix(in)));
}

static tlf_array *leading_minor(const tlf_array *a, int64_t order)
{
    return tlf_slice(tlf_slice(a, -1, 0, order, 1), -2, 0, order, 1);
}

/* Tilefire lets a NaN through to the factor's diagonal, where LAPACK stops at it. */
static bool has_failed(const tlf_array *factor)
{
    return was_unfit() || isnan(read_number(tlf_sum(tlf_diagonal(factor, 0), TLF_ALL_AXES, NULL)).real);
}

/* The order of the first leading minor that is not positive definite, given that the whole is not. Every minor after
 * it fails too, so bisection finds it. */
static int64_t first_unfit_minor(const tlf_array *a, const tlf_hermitian_opts *options)
{
    int64_t fit = 0, unfit = rows_of(a);
    while (unfit - fit > 1 && all_well()) {
        int64_t order = (fit + unfit) / 2;
        tlf_scope *scope = tlf_scope_open();
        *(has_failed(tlf_cholesky(leading_minor(a, order), options)) ? &unfit : &fit) = order;
        tlf_scope_close(scope);
    }
    return unfit;
}

/* If there is no factor, the result is that of the largest minor that has one, with zeros after it. */
static tlf_array *cholesky(const tlf_array *a, bool is_upper, int *info)
{
    tlf_hermitian_opts options = {sizeof options, is_upper};
    tlf_array *factor = check_square(a) ? tlf_cholesky(a, &options) : NULL;
    *info = has_failed(factor) ? (int)first_unfit_minor(a, &options) : 0;
    return *info ? padded_like(tlf_cholesky(leading_minor(a, *info - 1), &options), a) : factor;
}

af_err af_cholesky(af_array *out, int *info, af_array in, bool is_upper)
{
    return CALL(CHECK_PLACE(info) && give(out, as_held(cholesky(read_matrix(in), is_upper, info))));
}

static bool cholesky_in_place(int *info, af_array target, bool is_upper)
{
    tlf_array *a = read_matrix(target), *factor = cholesky(a, is_upper, info);
    tlf_array *is_written = (is_upper ? tlf_triu : tlf_tril)(filled(shape_of(a), TLF_BOOL, 1), 0);
    return replace_matrix(target, tlf_where(is_written, factor, a));
}

af_err af_cholesky_inplace(int *info, af_array in, bool is_upper)
{
    return CALL(CHECK_PLACE(info) && cholesky_in_place(info, in, is_upper));
}

static tlf_array *determinant(const tlf_array *a)
{
    return check_square(a) ? tlf_det(a) : NULL;
}

af_err af_det(double *real, double *imaginary, af_array in)
{
    return CALL(put_number(real, imaginary, determinant(read_matrix(in))));
}

/* Not the count of singular values, but of the rows of R that hold a magnitude above the tolerance. */
static unsigned rank_of(const tlf_array *a, double tolerance)
{
    tlf_array *r = NULL;
    tlf_qr(a, NULL, &r, NULL);
    tlf_array *rows = tlf_any(tlf_greater(tlf_abs(r), tlf_real(r, tolerance)), TLF_AXIS(-1), NULL);
    return (unsigned)read_number(tlf_count_nonzero(rows, TLF_ALL_AXES, NULL)).bits;
}

af_err af_rank(unsigned *out, af_array in, double tolerance)
{
    return ANSWER(out, rank_of(read_matrix(in), tolerance));
}

static tlf_array *norm(const tlf_array *x, af_norm_type type, double p, double q)
{
    if (!check_unbatched(x) || !check_floating(x))
        return NULL;
    x = as_type(x, type_of(x)->sum);
    switch (type) {
    case AF_NORM_VECTOR_1:
        return tlf_vector_norm(x, 1, TLF_ALL_AXES, NULL);
    case AF_NORM_VECTOR_2:
        return tlf_vector_norm(x, 2, TLF_ALL_AXES, NULL);
    case AF_NORM_VECTOR_INF:
        return tlf_vector_norm(x, INFINITY, TLF_ALL_AXES, NULL);
    case AF_NORM_VECTOR_P:
        return tlf_vector_norm(x, p, TLF_ALL_AXES, NULL);
    case AF_NORM_MATRIX_1:
        return tlf_matrix_norm(turned(x), TLF_MATRIX_MAX_COLUMN);
    case AF_NORM_MATRIX_2:
        return tlf_matrix_norm(turned(x), TLF_MATRIX_MAX_SINGULAR);
    case AF_NORM_MATRIX_INF:
        return tlf_matrix_norm(turned(x), TLF_MATRIX_MAX_ROW);
    case AF_NORM_MATRIX_L_PQ:
        return tlf_vector_norm(tlf_vector_norm(x, p, TLF_AXIS(AXIS(0)), NULL), q, TLF_ALL_AXES, NULL);
    }
    refuse(AF_ERR_ARG, "%d is not a type of norm", (int)type);
    return NULL;
}

af_err af_norm(double *out, af_array in, af_norm_type type, double p, double q)
{
    return CALL(put_number(out, NULL, norm(operand(in), type, p, q)));
}
