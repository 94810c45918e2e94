/* Factorisations of large matrices on the device, which work in place on copies. */
#include "api/factor/methods.h"

static bool lu(const tlf_array *a, lu_factors *out)
{
    *out = (lu_factors){tlf_copy(a), new_lists(a, TLF_I32, min64(a->shape.dims[1], a->shape.dims[2]))};
    view packed = fresh_view(out->packed), pivots = fresh_view(out->pivots);
    return out->packed && out->pivots && launch_lu(a->context, &packed, &pivots);
}

static tlf_array *solve(const tlf_array *a, const tlf_array *b, tlf_array **failed)
{
    lu_factors factors;
    if (!lu(a, &factors) || !(*failed = zero_pivots(factors.packed)))
        return NULL;
    return solve_factored(&factors, b ? b : identities(a, last_dim(a), last_dim(a)), TLF_SYSTEM_PLAIN);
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
