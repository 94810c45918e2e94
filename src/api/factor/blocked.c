/* Factorisations of large matrices on the device, which work in place on copies. */
#include "api/factor/methods.h"

static bool lu(const tlf_array *a, lu_factors *out)
{
    *out = (lu_factors){tlf_copy(a), new_lists(a, TLF_I32, min64(a->shape.dims[1], a->shape.dims[2]))};
    view packed = fresh_view(out->packed), pivots = fresh_view(out->pivots);
    return out->packed && out->pivots && launch_lu(a->context, &packed, &pivots);
}

/* Elimination takes the right-hand sides along as more columns. Rows start at whole packs, for the products' sake. */
static tlf_array *solve(const tlf_array *a, const tlf_array *b, tlf_array **failed)
{
    int64_t n = last_dim(a), width = n + (b ? last_dim(b) : n);
    tlf_array *room = new_matrices(a, a->dtype, n, round_up(width, 4)), *swaps = new_lists(room, TLF_I32, n);
    tlf_array *left = slice_last(room, 0, n), *right = slice_last(room, n, width);
    if (!swaps || tlf_assign(left, a) != TLF_OK ||
        tlf_assign(right, b ? b : tlf_eye(a->context, a->dtype, n, n, 0)) != TLF_OK)
        return NULL;
    view both = view_upto(fresh_view(room), n, width), pivots = fresh_view(swaps), u = fresh_view(left),
         x = fresh_view(right);
    bool queued = launch_lu(a->context, &both, &pivots) &&
                  launch_substitute(a->context, &x, &u, (triangle_form){.is_upper = true});
    return queued && (*failed = zero_pivots(left)) ? tlf_copy(right) : NULL;
}

static tlf_array *substitute(const tlf_array *a, const tlf_array *b, triangle_form form)
{
    tlf_array *x = tlf_copy(b);
    view in = {0}, out = fresh_view(x);
    return released(x && array_view(a, &in) && launch_substitute(a->context, &out, &in, form), &in) ? x : NULL;
}

static tlf_array *cholesky(const tlf_array *a, tlf_array **failed)
{
    tlf_array *spoilt = tlf_copy(with_real_diagonal(a)),
              *l = tlf_copy(tlf_zeros(a->context, a->dtype, 3, a->shape.dims));
    view in = fresh_view(spoilt), out = fresh_view(l);
    return spoilt && l && (*failed = new_flags(a)) && launch_cholesky(a->context, &out, array_buffer(*failed), &in)
               ? l
               : NULL;
}

static bool qr(const tlf_array *a, int64_t q_columns, qr_factors *out)
{
    int64_t m = a->shape.dims[1];
    *out = (qr_factors){.packed = tlf_copy(a),
                        new_lists(a, a->dtype, min64(m, last_dim(a))),
                        q_columns ? identities(a, m, q_columns) : NULL};
    view packed = fresh_view(out->packed), scales = fresh_view(out->scales), q = fresh_view(out->q);
    return out->packed && out->scales && launch_qr(a->context, &packed, &scales) &&
           (!q_columns || (out->q && launch_reflect(a->context, &q, &packed, &scales, IDENTITY_BY_Q)));
}

const factor_methods BLOCKED = {lu, solve, substitute, cholesky, qr, reduced_eigh, reduced_svd};
