#include "api/linalg/gemm.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "backend/linalg.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { LONGEST_SUM = 4096 }; /* CLBlast adds in order, so its error grows with the length */

/* CLBlast's vectors are wider than our packs. */
static bool blas_takes(const tlf_array *x)
{
    buffer *memory = storage_present_buffer(x->storage);
    bool is_aligned = !memory || !memory->is_loosely_aligned;
    buffer_release(memory);
    return is_aligned && gemm_takes(x->context, &x->shape, &x->layout);
}

/* The matrices as CLBlast can read them, repeated for each of `c`. The caller releases the buffer. */
static bool view_operand(const tlf_array *x, const tlf_array *c, view *out)
{
    out->buffer = NULL;
    if (!(x = blas_takes(x) ? x : tlf_copy(x)) || !array_view(x, out))
        return false;
    shape repeated = x->shape;
    for (int axis = 0; axis < repeated.rank - 2; axis++)
        repeated.dims[axis] = c->shape.dims[axis];
    out->layout = layout_broadcast(&out->layout, &out->shape, &repeated);
    out->shape = repeated;
    return true;
}

static bool write_product(tlf_array *c, weak_number alpha, const view *a, const view *b, weak_number beta)
{
    element factors[2];
    view out = {NULL, c->dtype, c->shape, c->layout};
    storage_write plan = {&out, .is_whole = number_is_zero(&beta) && array_is_whole(c)};
    if (!number_convert(&alpha, c->dtype, &factors[0]) || !number_convert(&beta, c->dtype, &factors[1]) ||
        (!plan.is_whole && !storage_settle_readers(c->storage, &plan)))
        return false;
    out.buffer = storage_begin_write(c->storage, &plan);
    return out.buffer &&
           storage_end_write(c->storage, out.buffer, launch_gemm(c->context, &out, factors[0], a, b, factors[1]));
}

static bool multiply(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta)
{
    tlf_array *out = blas_takes(c) ? c : tlf_copy(c);
    view left = {0}, right = {0};
    bool written = out && view_operand(a, c, &left) && view_operand(b, c, &right) &&
                   write_product(out, alpha, &left, &right, beta);
    buffer_release(right.buffer);
    buffer_release(left.buffer);
    return written && (out == c || tlf_assign(c, out) == TLF_OK);
}

/* An axis of length 1 is broadcast, and belongs to both halves. */
static tlf_array *half_of(const tlf_array *x, int axis, int half)
{
    int64_t length = x->shape.dims[axis], middle = length / 2;
    return tlf_slice(x, axis, half ? middle : 0, half || length == 1 ? length : middle, 1);
}

/* The axis of `c` to halve, its rank for the summed one, or -1 if CLBlast can take the whole. */
static int axis_to_halve(const tlf_array *c, const tlf_array *a, const tlf_array *b)
{
    int rank = c->shape.rank;
    bool too_many = max64(tlf_size(c), max64(tlf_size(a), tlf_size(b))) > context_traits(c->context)->blas_reach;
    for (int axis = 0; axis < rank - 2 && too_many; axis++)
        if (c->shape.dims[axis] > 1)
            return axis;
    int64_t m = c->shape.dims[rank - 2], n = last_dim(c), k = last_dim(a);
    if (gemm_fits(c->context, c->dtype, m, n, k))
        return k > LONGEST_SUM ? rank : -1;
    return k > max64(m, n) ? rank : m >= n ? rank - 2 : rank - 1;
}

static bool multiply_half(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta,
                          int axis, int half)
{
    int rank = c->shape.rank;
    if (axis == rank)
        return gemm_into(c, alpha, half_of(a, rank - 1, half), half_of(b, rank - 2, half),
                         half ? weak_integer(1) : beta);
    return gemm_into(half_of(c, axis, half), alpha, axis == rank - 1 ? a : half_of(a, axis, half),
                     axis == rank - 2 ? b : half_of(b, axis, half), beta);
}

/* A view of all the matrices' rows as one matrix, or NULL, with no error, if there is none. */
static tlf_array *stacked_rows(const tlf_array *x)
{
    shape dims = {2, {tlf_size(x) / last_dim(x), last_dim(x)}};
    layout placed = x->layout;
    return layout_reshape(&placed, &x->shape, &dims) ? scoped(array_alias(x, &dims, &placed)) : NULL;
}

bool gemm_into(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta)
{
    if (!c || !a || !b)
        return false;
    /* Many matrices times the same one are one tall product. */
    if (c->shape.rank > 2 && tlf_size(b) == last_dim(a) * last_dim(b)) {
        tlf_array *tall_c = stacked_rows(c), *tall_a = stacked_rows(a);
        if (tall_c && tall_a)
            return gemm_into(tall_c, alpha, tall_a, reshaped(b, (shape){2, {last_dim(a), last_dim(b)}}), beta);
    }

    int axis = axis_to_halve(c, a, b);
    if (axis < 0)
        return multiply(c, alpha, a, b, beta);
    for (int half = 0; half < 2; half++)
        if (COMPOSE_STATUS("gemm", multiply_half(c, alpha, a, b, beta, axis, half)) != TLF_OK)
            return false;
    return true;
}
