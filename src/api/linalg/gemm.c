#include "api/linalg/gemm.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "backend/linalg.h"
#include "core/integers.h"
#include "engine/scope.h"

static bool is_tiled(const tlf_array *a, const tlf_array *b)
{
    return product_engine(a->context, a->dtype, a->shape.dims[a->shape.rank - 2], last_dim(b), last_dim(a)) ==
           TLF_PRODUCTS_TILED;
}

/* The matrices, repeated for each of those in `dims`. The caller releases the buffer. */
static bool view_operand(const tlf_array *x, const shape *dims, view *out)
{
    out->buffer = NULL;
    if (!x || !array_view(x, out))
        return false;
    shape repeated = x->shape;
    for (int axis = 0; axis < repeated.rank - 2; axis++)
        repeated.dims[axis] = dims->dims[axis];
    out->layout = layout_broadcast(&out->layout, &out->shape, &repeated);
    out->shape = repeated;
    return true;
}

static bool is_one(weak_number value)
{
    return dtype_is_inexact(value.dtype) ? value.real == 1 && value.imaginary == 0 : value.integer == 1;
}

static bool launch(tlf_context *context, bool tiled, const view *c, weak_number alpha, const view *a, const view *b,
                   weak_number beta)
{
    element scales[2];
    tlf_dtype dtype = computed_type(c->dtype);
    if (!number_convert(&alpha, dtype, &scales[0]) || !number_convert(&beta, dtype, &scales[1]))
        return false;
    if (!tiled)
        return launch_blas(context, c, scales[0], a, b, scales[1]);
    product job;
    product_ending ending;
    product_of_views(&job, a, b, dtype);
    ending_scaled(&ending, c, dtype, is_one(alpha) ? NULL : &scales[0], number_is_zero(&beta) ? NULL : &scales[1]);
    return launch_product(context, &job, &ending);
}

static bool write_product(tlf_array *c, bool tiled, weak_number alpha, const tlf_array *a, const tlf_array *b,
                          weak_number beta)
{
    view left = {0}, right = {0}, out = {NULL, c->dtype, c->shape, c->layout};
    storage_write plan = {&out, .is_whole = number_is_zero(&beta) && array_is_whole(c)};
    if (view_operand(a, &c->shape, &left) && view_operand(b, &c->shape, &right) &&
        storage_settle_readers(c->storage, &plan))
        out.buffer = storage_begin_write(c->storage, &plan);
    bool written = out.buffer && storage_end_write(c->storage, out.buffer,
                                                   launch(c->context, tiled, &out, alpha, &left, &right, beta));
    buffer_release(right.buffer);
    buffer_release(left.buffer);
    return written;
}

/* `x`, or a copy if the BLAS cannot use it where it lies. */
static tlf_array *for_blas(const tlf_array *x)
{
    view matrices = {storage_present_buffer(x->storage), x->dtype, x->shape, x->layout};
    bool is_taken = blas_takes(x->context, &matrices);
    buffer_release(matrices.buffer);
    return is_taken ? (tlf_array *)x : tlf_copy(x);
}

static bool multiply(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta)
{
    tlf_array *out = for_blas(c);
    return out && write_product(out, false, alpha, for_blas(a), for_blas(b), beta) &&
           (out == c || tlf_assign(c, out) == TLF_OK);
}

static bool blas_into(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta);

/* An axis of length 1 is broadcast, and belongs to both halves. */
static tlf_array *half_of(const tlf_array *x, int axis, int half)
{
    int64_t length = x->shape.dims[axis], middle = length / 2;
    return tlf_slice(x, axis, half ? middle : 0, half || length == 1 ? length : middle, 1);
}

/* The axis of `c` to halve, its rank for the summed one, or -1 if the BLAS can take the whole. */
static int axis_to_halve(const tlf_array *c, const tlf_array *a, const tlf_array *b)
{
    int rank = c->shape.rank;
    bool too_many = max64(tlf_size(c), max64(tlf_size(a), tlf_size(b))) > context_traits(c->context)->blas_reach;
    for (int axis = 0; axis < rank - 2 && too_many; axis++)
        if (c->shape.dims[axis] > 1)
            return axis;
    int64_t m = c->shape.dims[rank - 2], n = last_dim(c), k = last_dim(a);
    if (blas_fits(c->context, c->dtype, m, n, k))
        return -1;
    return k > max64(m, n) || blas_fits(c->context, c->dtype, m, n, k / 2 + 1) ? rank : m >= n ? rank - 2 : rank - 1;
}

static bool multiply_half(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta,
                          int axis, int half)
{
    int rank = c->shape.rank;
    if (axis == rank)
        return blas_into(c, alpha, half_of(a, rank - 1, half), half_of(b, rank - 2, half),
                         half ? weak_integer(1) : beta);
    return blas_into(half_of(c, axis, half), alpha, axis == rank - 1 ? a : half_of(a, axis, half),
                     axis == rank - 2 ? b : half_of(b, axis, half), beta);
}

/* A view of all the matrices' rows as one matrix, or NULL, with no error, if there is none. */
static tlf_array *stacked_rows(const tlf_array *x)
{
    shape dims = {2, {tlf_size(x) / last_dim(x), last_dim(x)}};
    layout placed = x->layout;
    return layout_reshape(&placed, &x->shape, &dims) ? scoped(array_alias(x, &dims, &placed)) : NULL;
}

static bool blas_into(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta)
{
    if (!c || !a || !b)
        return false;
    /* Many matrices times the same one are one tall product. */
    if (c->shape.rank > 2 && tlf_size(b) == last_dim(a) * last_dim(b)) {
        tlf_array *tall_c = stacked_rows(c), *tall_a = stacked_rows(a);
        if (tall_c && tall_a)
            return blas_into(tall_c, alpha, tall_a, reshaped(b, (shape){2, {last_dim(a), last_dim(b)}}), beta);
    }

    int axis = axis_to_halve(c, a, b);
    if (axis < 0)
        return multiply(c, alpha, a, b, beta);
    for (int half = 0; half < 2; half++)
        if (COMPOSE_STATUS("gemm", multiply_half(c, alpha, a, b, beta, axis, half)) != TLF_OK)
            return false;
    return true;
}

static tlf_array *blas_new(const shape *dims, const tlf_array *a, const tlf_array *b)
{
    tlf_dtype dtype = computed_type(a->dtype);
    tlf_array *c = scoped(array_new(a->context, dtype, dims));
    return blas_into(c, weak_integer(1), as_type(a, dtype), as_type(b, dtype), weak_integer(0)) ? c : NULL;
}

/* A CPU gains too little from an ending to pay for its build, and the caller may change its own memory at any time. */
static tlf_array *tiled_new(const shape *dims, const tlf_array *a, const tlf_array *b)
{
    view left = {0}, right = {0};
    tlf_array *c = view_operand(a, dims, &left) && view_operand(b, dims, &right)
                       ? scoped(array_new(a->context, a->dtype, dims))
                       : NULL;
    if (c) {
        expression waiting;
        expression_product(&waiting, &left, &right, array_buffer(c));
        bool may_wait = context_traits(a->context)->gpu_shape && !expression_reads_exposed(&waiting);
        c = storage_await_fold(c->storage, &waiting) && (may_wait || tlf_eval(c) == TLF_OK) ? c : NULL;
    }
    buffer_release(right.buffer);
    buffer_release(left.buffer);
    return c;
}

tlf_array *gemm_new(const shape *dims, const tlf_array *a, const tlf_array *b)
{
    if (!a || !b)
        return NULL;
    return is_tiled(a, b) ? tiled_new(dims, a, b) : blas_new(dims, a, b);
}

bool gemm_into(tlf_array *c, weak_number alpha, const tlf_array *a, const tlf_array *b, weak_number beta)
{
    if (!c || !a || !b)
        return false;
    if (is_tiled(a, b))
        return write_product(c, true, alpha, a, b, beta);
    if (c->dtype != TLF_F16)
        return blas_into(c, alpha, a, b, beta);
    tlf_array *wide = tlf_cast(c, TLF_F32);
    return blas_into(wide, alpha, tlf_cast(a, TLF_F32), tlf_cast(b, TLF_F32), beta) && tlf_assign(c, wide) == TLF_OK;
}
