/* Large matrices, by recursion on their columns: factor the left part, bring the right part up to date with products,
 * and factor that. So nearly all of the arithmetic is in a few large products (Toledo 1997, Gustavson 1997). */
#include "backend/opencl/factor/panel.h"

enum {
    LU_STEPS = 32,
    MOST_REFLECTORS = 256, /* that are applied together, which takes their products with each other */
};

static int64_t leaf_side(tlf_context *context, factor_task task, tlf_dtype dtype)
{
    return fits_on_chip(context, task, dtype, PANEL, PANEL) ? PANEL : PANEL / 2;
}

static view columns_between(const view *x, int64_t first, int64_t end)
{
    return view_upto(view_from(*x, 0, first), rows_of(x), end - first);
}

static view rows_between(const view *x, int64_t first, int64_t end)
{
    return view_upto(view_from(*x, first, 0), end - first, columns_of(x));
}

bool launch_substitute(tlf_context *context, const view *x, const view *a, triangle_form form)
{
    int64_t n = rows_of(a), k = split_point(n);
    if (n <= leaf_side(context, TASK_SUBSTITUTE, a->dtype))
        return launch_small_substitute(context, x, a, x, form);
    const view triangles[] = {view_upto(*a, k, k), view_from(*a, k, k)};
    const view sides[] = {rows_between(x, 0, k), rows_between(x, k, n)};
    view between = form.is_upper ? view_upto(view_from(*a, 0, k), k, n - k) : view_upto(view_from(*a, k, 0), n - k, k);
    int first = form.is_upper, second = !first;
    return launch_substitute(context, &sides[first], &triangles[first], form) &&
           subtract_product(context, sides[second], between, sides[first]) &&
           launch_substitute(context, &sides[second], &triangles[second], form);
}

/* Both are some columns of their matrices, from the diagonal down. */
static bool cholesky_columns(tlf_context *context, view l, buffer *failed, view a, bool is_first)
{
    int64_t m = rows_of(&a), n = columns_of(&a), k = split_point(n);
    if (n <= leaf_side(context, TASK_CHOLESKY, a.dtype))
        return launch_small_cholesky(context, &l, failed, &a, is_first);
    view below = view_upto(view_from(l, k, 0), m - k, k);
    return cholesky_columns(context, view_upto(l, m, k), failed, view_upto(a, m, k), is_first) &&
           subtract_conjugated(context, view_from(a, k, k), below, view_transposed(view_upto(below, n - k, k)), 1) &&
           cholesky_columns(context, view_from(l, k, k), failed, view_from(a, k, k), false);
}

bool launch_cholesky(tlf_context *context, const view *l, buffer *failed, const view *a)
{
    return cholesky_columns(context, *l, failed, *a, true);
}

/* Factors columns `first` to `end`, which may be more than there are rows. Each level of the recursion substitutes in
 * half of the rows, a leaf at a time. So it has no more levels than the products need to run at full speed. */
static bool lu_columns(tlf_context *context, const view *a, const view *pivots, int64_t first, int64_t end)
{
    const triangle_form unit_lower = {.is_unit = true};
    int64_t widest = max64(floor_pow2(columns_of(pivots) / LU_STEPS), 2 * PANEL);
    for (int64_t k; first < min64(end, rows_of(a)); first += k) {
        view rest = view_upto(view_from(*a, first, first), rows_of(a) - first, end - first);
        int64_t m = rows_of(&rest), n = columns_of(&rest);
        if (n <= min64(m, PANEL)) {
            view own = columns_between(pivots, first, end);
            return launch_panel(context, &rest, &own, first) &&
                   (n == columns_of(a) || launch_swaps(context, a, &own, first));
        }
        k = min64(m, clamp64(split_point(n), PANEL, widest));
        view l = view_upto(rest, k, k), u = view_upto(view_from(rest, 0, k), k, n - k);
        if (!lu_columns(context, a, pivots, first, first + k) || !launch_substitute(context, &u, &l, unit_lower) ||
            (k < m && !subtract_product(context, view_from(rest, k, k), view_upto(view_from(rest, k, 0), m - k, k), u)))
            return false;
    }
    return true;
}

bool launch_lu(tlf_context *context, const view *a, const view *pivots)
{
    return lu_columns(context, a, pivots, 0, columns_of(a));
}

/* Each reflector takes a multiple of its vector from what the ones before it have left. With the vectors as V, and
 * their scaled conjugates as W, the multiples Z solve a triangular system: (I + a triangle of W^T V) Z = W^T X. */
static bool reflect_together(tlf_context *context, view x, view packed, view scales, bool is_adjoint)
{
    int64_t m = rows_of(&packed), k = columns_of(&packed);
    const int64_t sizes[][2] = {{m, k}, {m, k}, {k, k}, {k, columns_of(&x)}};
    view scratch[4] = {0}, *v = &scratch[0], *w = &scratch[1], *gram = &scratch[2], *z = &scratch[3];
    bool queued = true;
    for (int i = 0; i < COUNT_OF(scratch) && queued; i++)
        queued = (scratch[i] = scratch_like(context, &x, sizes[i][0], sizes[i][1])).buffer;
    queued =
        queued && launch_unpack(context, v->buffer, w->buffer, &packed, &scales, is_adjoint) &&
        store_product(context, gram, view_transposed(*w), *v) && store_product(context, z, view_transposed(*w), x) &&
        launch_substitute(context, z, gram, (triangle_form){!is_adjoint, true}) && subtract_product(context, x, *v, *z);
    for (int i = 0; i < COUNT_OF(scratch); i++)
        buffer_release(scratch[i].buffer);
    return queued;
}

bool launch_reflect(tlf_context *context, const view *x, const view *packed, const view *scales, reflection how)
{
    int64_t k = columns_of(scales), blocks = ceil_div(k, MOST_REFLECTORS);
    for (int64_t turn = 0; turn < blocks; turn++) {
        int64_t first = (how == BY_ADJOINT_OF_Q ? turn : blocks - 1 - turn) * MOST_REFLECTORS;
        int64_t end = min64(first + MOST_REFLECTORS, k);
        if (!reflect_together(context, view_from(*x, first, how == IDENTITY_BY_Q ? first : 0),
                              view_from(columns_between(packed, first, end), first, 0),
                              columns_between(scales, first, end), how == BY_ADJOINT_OF_Q))
            return false;
    }
    return true;
}

bool launch_qr(tlf_context *context, const view *a, const view *scales)
{
    view rest = *a, own = *scales;
    while (columns_of(&rest) > min64(rows_of(&rest), PANEL)) {
        int64_t m = rows_of(&rest), k = min64(m, clamp64(split_point(columns_of(&rest)), PANEL, MOST_REFLECTORS));
        view left = view_upto(rest, m, k), right = view_from(rest, 0, k), used = view_upto(own, 1, k);
        if (!launch_qr(context, &left, &used) || !reflect_together(context, right, left, used, true))
            return false;
        if (k == m)
            return true;
        rest = view_from(rest, k, k);
        own = view_from(own, 0, k);
    }
    return launch_panel(context, &rest, &own, 0);
}
