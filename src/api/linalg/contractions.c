#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/linalg/gemm.h"
#include "core/integers.h"
#include "engine/scope.h"

/* One operand of a tensordot, on its way to being a matrix. */
typedef struct side {
    int order[TLF_MAX_RANK]; /* the free axes, and then the summed ones */
    shape free, summed;
} side;

static bool read_side(side *out, const shape *dims, int count, const int *axes)
{
    bool is_summed[TLF_MAX_RANK] = {false};
    int summed[TLF_MAX_RANK];
    *out = (side){0};
    if (!check_list(count, axes, "axes"))
        return false;
    for (int i = 0; i < count; i++) {
        int axis = axes[i];
        if (!shape_axis(dims, &axis))
            return false;
        if (is_summed[axis])
            return FAIL(TLF_ERROR_VALUE, "axis %d of shape %s is given twice", axis, SHAPE_TEXT(dims));
        is_summed[summed[i] = axis] = true;
        out->summed.dims[out->summed.rank++] = dims->dims[axis];
    }
    for (int axis = 0; axis < dims->rank; axis++)
        if (!is_summed[axis]) {
            out->order[out->free.rank] = axis;
            out->free.dims[out->free.rank++] = dims->dims[axis];
        }
    for (int i = 0; i < count; i++)
        out->order[out->free.rank + i] = summed[i];
    return true;
}

static tlf_array *as_matrix(const tlf_array *x, const side *axes)
{
    return reshaped(tlf_permute(x, x->shape.rank, axes->order),
                    (shape){2, {shape_size(&axes->free), shape_size(&axes->summed)}});
}

/* Free axes that only a copy could make one stay apart, as a batch, if its matrices are tall and hold the fastest axis.
 */
static tlf_array *as_matrices(const tlf_array *x, const side *axes)
{
    const tlf_array *ordered = tlf_permute(x, x->shape.rank, axes->order);
    int rows = axes->free.rank - 1;
    if (!ordered || rows < 1 || axes->summed.rank == 0 || axes->free.dims[rows] < LEAST_BATCHED_SIDE ||
        layout_fastest_axis(&ordered->layout, &ordered->shape) < rows)
        return as_matrix(x, axes);
    shape batched = axes->free, flat = {2, {shape_size(&axes->free), shape_size(&axes->summed)}};
    batched.dims[batched.rank++] = flat.dims[1];
    layout placed = ordered->layout;
    return reshaped(ordered, layout_reshape(&placed, &ordered->shape, &flat) ? flat : batched);
}

static tlf_array *tensordot(const tlf_array *a, const tlf_array *b, int count, const int *a_axes, const int *b_axes)
{
    side left, right;
    if (!read_side(&left, &a->shape, count, a_axes) || !read_side(&right, &b->shape, count, b_axes))
        return NULL;
    if (!shape_equal(&left.summed, &right.summed))
        return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s do not match: the summed axes have lengths %s and %s",
                         SHAPE_TEXT(&a->shape), SHAPE_TEXT(&b->shape), SHAPE_TEXT(&left.summed),
                         SHAPE_TEXT(&right.summed));
    shape dims = left.free;
    for (int axis = 0; axis < right.free.rank; axis++)
        if (!axes_insert(&dims, &(layout){0}, dims.rank, right.free.dims[axis], 0))
            return NULL;
    return reshaped(tlf_matmul(as_matrices(a, &left), tlf_swap_axes(as_matrix(b, &right), 0, 1)), dims);
}

tlf_array *tlf_tensordot(const tlf_array *a, const tlf_array *b, int count, const int *a_axes, const int *b_axes)
{
    return a && b ? COMPOSE("tensordot", tensordot(a, b, count, a_axes, b_axes)) : NULL;
}

static tlf_array *dot(const tlf_array *a, const tlf_array *b)
{
    if (a->shape.rank == 0 || b->shape.rank == 0)
        return tlf_mul(a, b);
    return tensordot(a, b, 1, (int[]){-1}, (int[]){b->shape.rank == 1 ? 0 : -2});
}

tlf_array *tlf_dot(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("dot", dot(a, b)) : NULL;
}

static tlf_array *vecdot(const tlf_array *a, const tlf_array *b, int axis)
{
    side left, right;
    if (!read_side(&left, &a->shape, 1, &axis) || !read_side(&right, &b->shape, 1, &axis))
        return NULL;
    if (!shape_equal(&left.summed, &right.summed) || !shape_broadcast(&left.free, &right.free))
        return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s must agree along axis %d, and broadcast beside it",
                         SHAPE_TEXT(&a->shape), SHAPE_TEXT(&b->shape), axis);
    tlf_dtype dtype = common_type(a, b);
    const tlf_array *x = as_type(tlf_permute(a, a->shape.rank, left.order), computed_type(dtype));
    const tlf_array *y = as_type(tlf_permute(b, b->shape.rank, right.order), computed_type(dtype));
    if (shape_size(&left.free) > max64(tlf_size(a), tlf_size(b)) / max64(left.summed.dims[0], 1)) {
        x = readable_later(x);
        y = readable_later(y);
    }
    tlf_array *terms = tlf_mul(DTYPES[a->dtype].kind == KIND_COMPLEX ? tlf_conj(x) : x, y);
    return as_type(tlf_sum(terms, TLF_AXIS(-1), TLF_OPTS(tlf_reduce_opts, .dtype = computed_type(dtype))), dtype);
}

tlf_array *tlf_vecdot(const tlf_array *a, const tlf_array *b, int axis)
{
    return a && b ? COMPOSE("vecdot", vecdot(a, b, axis)) : NULL;
}

tlf_array *tlf_outer(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("outer", tlf_mul(tlf_expand_dims(flattened(a), 1), flattened(b))) : NULL;
}

static tlf_array *inner(const tlf_array *a, const tlf_array *b)
{
    return a->shape.rank == 0 || b->shape.rank == 0 ? tlf_mul(a, b) : tensordot(a, b, 1, (int[]){-1}, (int[]){-1});
}

tlf_array *tlf_inner(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("inner", inner(a, b)) : NULL;
}

static tlf_array *vdot(const tlf_array *a, const tlf_array *b)
{
    if (tlf_size(a) != tlf_size(b))
        return FAIL_NULL(TLF_ERROR_VALUE, "shapes %s and %s must have as many elements as each other",
                         SHAPE_TEXT(&a->shape), SHAPE_TEXT(&b->shape));
    /* Flattening a view may copy it, and two of one shape have no need of that. */
    bool is_alike = shape_equal(&a->shape, &b->shape);
    tlf_dtype dtype = common_type(a, b), computed = computed_type(dtype);
    const tlf_array *x = as_type(is_alike ? a : flattened(a), computed);
    const tlf_array *y = as_type(is_alike ? b : flattened(b), computed);
    tlf_array *terms = tlf_mul(DTYPES[a->dtype].kind == KIND_COMPLEX ? tlf_conj(x) : x, y);
    return as_type(tlf_sum(terms, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .dtype = computed)), dtype);
}

tlf_array *tlf_vdot(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("vdot", vdot(a, b)) : NULL;
}

/* Sums the last axis of the vectors with `axis` of the matrices, which is -1 or -2. */
static tlf_array *apply_matrices(const tlf_array *matrices, const tlf_array *vectors, int axis)
{
    if (!vectors || !shape_check_rank(&matrices->shape, 2, "matrices") ||
        !shape_check_rank(&vectors->shape, 1, "vectors"))
        return NULL;
    shape batch = matrices->shape, other = vectors->shape;
    batch.rank -= 2;
    other.rank -= 1;
    if (matrices->shape.dims[matrices->shape.rank + axis] != last_dim(vectors) || !shape_broadcast(&batch, &other))
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "vectors of shape %s must be as long as axis %d of matrices of shape %s, and their leading "
                         "axes must broadcast",
                         SHAPE_TEXT(&vectors->shape), axis, SHAPE_TEXT(&matrices->shape));

    /* Vectors that share a matrix are the rows of another. */
    if (matrices->shape.rank == 2 && vectors->shape.rank > 1)
        return tlf_matmul(vectors, axis == -1 ? tlf_swap_axes(matrices, 0, 1) : matrices);
    if (axis == -1)
        return tlf_squeeze(tlf_matmul(matrices, tlf_expand_dims(vectors, -1)), -1);
    return tlf_squeeze(tlf_matmul(tlf_expand_dims(vectors, -2), matrices), -2);
}

tlf_array *tlf_matvec(const tlf_array *matrices, const tlf_array *vectors)
{
    return matrices && vectors ? COMPOSE("matvec", apply_matrices(matrices, vectors, -1)) : NULL;
}

static tlf_array *vecmat(const tlf_array *vectors, const tlf_array *matrices)
{
    return apply_matrices(matrices, DTYPES[vectors->dtype].kind == KIND_COMPLEX ? tlf_conj(vectors) : vectors, -2);
}

tlf_array *tlf_vecmat(const tlf_array *vectors, const tlf_array *matrices)
{
    return vectors && matrices ? COMPOSE("vecmat", vecmat(vectors, matrices)) : NULL;
}
