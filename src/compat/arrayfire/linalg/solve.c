/* Linear systems and inverses. Tilefire refuses a singular matrix, where ArrayFire divides by its zero pivot and
 * succeeds. So such a system is solved again with NaN for that pivot, which leaves the rest of a batch as it is. */
#include <math.h>

#include "linalg/matrices.h"

static tlf_array *identity_like(const tlf_array *a, tlf_dtype type)
{
    return tlf_eye(call_context(), type, rows_of(a), rows_of(a), 0);
}

static tlf_array *without_zero_pivots(const tlf_array *triangles)
{
    tlf_array *is_zero_pivot = tlf_logical_and(identity_like(triangles, TLF_BOOL), tlf_logical_not(triangles));
    return tlf_where(is_zero_pivot, tlf_real(triangles, NAN), triangles);
}

static tlf_array *solve_singular(const tlf_array *a, const tlf_array *b)
{
    tlf_array *packed, *swaps;
    return tlf_lu_factor(a, &packed, &swaps) == TLF_OK
               ? tlf_lu_solve(without_zero_pivots(packed), swaps, b, TLF_SYSTEM_PLAIN)
               : NULL;
}

static tlf_array *solve_square(const tlf_array *a, const tlf_array *b)
{
    tlf_array *x = tlf_solve(a, b);
    return was_unfit() ? solve_singular(a, b) : x;
}

static tlf_array *solve_triangle(const tlf_array *a, const tlf_array *b, af_mat_prop properties)
{
    tlf_triangular_opts options = {
        .size = sizeof options, .upper = properties & AF_MAT_UPPER, .unit_diagonal = properties & AF_MAT_DIAG_UNIT};
    tlf_array *x = tlf_solve_triangular(a, b, &options);
    return was_unfit() ? tlf_solve_triangular(without_zero_pivots(a), b, &options) : x;
}

static tlf_array *adjoint(const tlf_array *a)
{
    return turned(conjugated(a));
}

/* As LAPACK's gels does. A tall matrix QR has the least-squares solution R \ Q'b, and a wide one (QR)' the shortest
 * solution Q (R' \ b). Only if R is singular does it take the singular values, which cost several times as much. */
static tlf_array *solve_oblong(const tlf_array *a, const tlf_array *b)
{
    bool is_tall = rows_of(a) > columns_of(a);
    tlf_triangular_opts options = {
        .size = sizeof options, .upper = true, .system = is_tall ? TLF_SYSTEM_PLAIN : TLF_SYSTEM_ADJOINT};
    tlf_array *q, *r;
    if (tlf_qr(is_tall ? a : adjoint(a), &q, &r, NULL) != TLF_OK)
        return NULL;
    tlf_array *x = is_tall ? tlf_solve_triangular(r, tlf_matmul(adjoint(q), b), &options)
                           : tlf_matmul(q, tlf_solve_triangular(r, b, &options));
    if (was_unfit())
        tlf_lstsq(a, b, &x, NULL, NULL, NULL, NULL);
    return x;
}

static bool check_system(const tlf_array *a, const tlf_array *b)
{
    dim4 expected = shape_of(a);
    expected.axes[AXIS(0)] = columns_of(b);
    return check_same_type(a, b) &&
           CHECK(same_dims(shape_of(b), expected), AF_ERR_SIZE, "matrices of dims %s do not fit sides of dims %s",
                 DIMS_TEXT(shape_of(turned(a))), DIMS_TEXT(shape_of(turned(b))));
}

static bool check_no_properties(af_mat_prop properties)
{
    return CHECK(properties == AF_MAT_NONE, AF_ERR_NOT_SUPPORTED, "property %d is not NONE", (int)properties);
}

static tlf_array *solve(const tlf_array *a, const tlf_array *b, af_mat_prop properties)
{
    if (tlf_size(a) == 0 || tlf_size(b) == 0)
        return filled(NO_ELEMENTS, tlf_dtype_of(a), 0);
    if (!check_system(a, b))
        return NULL;
    if (properties == AF_MAT_NONE)
        return rows_of(a) == columns_of(a) ? solve_square(a, b) : solve_oblong(a, b);
    bool is_triangle = (properties & (AF_MAT_UPPER | AF_MAT_LOWER)) && !(properties & (AF_MAT_TRANS | AF_MAT_CTRANS));
    return CHECK(is_triangle, AF_ERR_NOT_SUPPORTED, "property %d is neither NONE nor a triangle", (int)properties) &&
                   check_square(a)
               ? solve_triangle(a, b, properties)
               : NULL;
}

af_err af_solve(af_array *out, af_array a, af_array b, af_mat_prop properties)
{
    return GIVE(out, as_held(solve(read_matrices(a), read_matrices(b), properties)));
}

/* LAPACK counts rows from 1. */
static tlf_array *solve_factored(const tlf_array *packed, const tlf_array *pivots, const tlf_array *b)
{
    if (tlf_size(packed) == 0 || tlf_size(b) == 0)
        return filled(NO_ELEMENTS, tlf_dtype_of(packed), 0);
    if (!check_square(packed) || !check_system(packed, b) ||
        !CHECK(tlf_dtype_of(pivots) == TLF_I32, AF_ERR_TYPE, "the pivots are %s, not s32", type_of(pivots)->name) ||
        !check_same_dims(shape_of(pivots), SHAPE(rows_of(packed), 1, 1, 1)))
        return NULL;
    tlf_array *swaps = tlf_squeeze(tlf_sub(pivots, tlf_int(pivots, 1)), 0);
    tlf_array *x = tlf_lu_solve(packed, swaps, b, TLF_SYSTEM_PLAIN);
    if (tlf_error_code() == TLF_ERROR_INDEX) {
        tlf_error_clear();
        refuse(AF_ERR_SIZE, "a pivot is outside 1 to %lld, so these are not LAPACK's row swaps",
               (long long)rows_of(packed));
    }
    return was_unfit() ? tlf_lu_solve(without_zero_pivots(packed), swaps, b, TLF_SYSTEM_PLAIN) : x;
}

af_err af_solve_lu(af_array *out, af_array packed, af_array pivots, af_array b, af_mat_prop properties)
{
    return CALL(check_no_properties(properties) &&
                give(out, as_held(solve_factored(read_matrix(packed), operand(pivots), read_matrix(b)))));
}

static tlf_array *inverse(const tlf_array *a)
{
    tlf_array *x = check_square(a) ? tlf_inv(a) : NULL;
    return was_unfit() ? solve_singular(a, identity_like(a, tlf_dtype_of(a))) : x;
}

af_err af_inverse(af_array *out, af_array in, af_mat_prop properties)
{
    return CALL(check_no_properties(properties) && give(out, as_held(inverse(read_matrix(in)))));
}

static tlf_array *pseudoinverse(const tlf_array *a, double tolerance)
{
    double longer_side = fmax((double)rows_of(a), (double)columns_of(a));
    return CHECK(tolerance >= 0, AF_ERR_ARG, "tolerance %g is not 0 or more", tolerance)
               ? tlf_pinv(a, TLF_OPTS(tlf_cutoff_opts, .relative = tlf_real(a, tolerance * longer_side)))
               : NULL;
}

af_err af_pinverse(af_array *out, af_array in, double tolerance, af_mat_prop properties)
{
    return CALL(check_no_properties(properties) && give(out, as_held(pseudoinverse(read_matrices(in), tolerance))));
}
