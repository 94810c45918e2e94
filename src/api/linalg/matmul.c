#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/linalg/gemm.h"
#include "core/integers.h"
#include "engine/scope.h"
#include "engine/write.h"

enum { THIN = 64 }; /* if two sides multiply to no more, memory sets the speed, and a fused sum is as fast */

/* (..., m, k) and (..., k, n), of one rank and of the product's type. */
typedef struct matmul_plan {
    const tlf_array *a, *b;
    int64_t m, n, k;
    shape matrices, result; /* the second lacks the axis of an operand that was a vector */
    tlf_dtype dtype;
} matmul_plan;

static const tlf_array *with_rank(const tlf_array *x, int rank)
{
    while (x && x->shape.rank < rank)
        x = tlf_expand_dims(x, 0);
    return x;
}

/* A cast or a copy would store every repeat of a broadcast matrix. One will do where `other` gives the batch its size.
 */
static const tlf_array *without_repeats(const tlf_array *x, const tlf_array *other)
{
    for (int axis = 0; x && other && axis < x->shape.rank - 2; axis++)
        if (x->layout.strides[axis] == 0 && x->shape.dims[axis] > 1 && other->shape.dims[axis] > 1)
            x = tlf_slice(x, axis, 0, 1, 1);
    return x;
}

static bool plan_product(matmul_plan *p, const tlf_array *a, const tlf_array *b, tlf_dtype dtype)
{
    if (!array_check_context(a, b, "operands"))
        return false;
    if (a->shape.rank == 0 || b->shape.rank == 0)
        return FAIL(TLF_ERROR_VALUE, "shapes %s and %s need a rank of at least 1 each", SHAPE_TEXT(&a->shape),
                    SHAPE_TEXT(&b->shape));
    int rank = (int)max64(2, max64(a->shape.rank, b->shape.rank));
    p->dtype = dtype;
    p->a = with_rank(a, rank);
    p->b = with_rank(b->shape.rank == 1 ? tlf_expand_dims(b, 1) : b, rank);
    if (!p->a || !p->b)
        return false;
    p->m = p->a->shape.dims[rank - 2];
    p->n = last_dim(p->b);
    p->k = last_dim(p->a);
    if (p->b->shape.dims[rank - 2] != p->k)
        return FAIL(TLF_ERROR_VALUE, "shapes %s and %s do not match: rows of %" PRId64 " meet columns of %" PRId64,
                    SHAPE_TEXT(&a->shape), SHAPE_TEXT(&b->shape), p->k, p->b->shape.dims[rank - 2]);

    shape batch = p->a->shape, other = p->b->shape;
    batch.rank = other.rank = rank - 2;
    if (!shape_broadcast(&batch, &other))
        return FAIL(TLF_ERROR_VALUE, "the leading axes of shapes %s and %s do not broadcast", SHAPE_TEXT(&a->shape),
                    SHAPE_TEXT(&b->shape));
    p->matrices = p->result = batch;
    p->matrices.dims[p->matrices.rank++] = p->m;
    p->matrices.dims[p->matrices.rank++] = p->n;
    if (a->shape.rank > 1)
        p->result.dims[p->result.rank++] = p->m;
    if (b->shape.rank > 1)
        p->result.dims[p->result.rank++] = p->n;
    p->b = as_type(without_repeats(p->b, p->a), dtype);
    p->a = as_type(without_repeats(p->a, p->b), dtype);
    return p->a && p->b && shape_check(&p->matrices) &&
           buffer_check_size(a->context, shape_size(&p->matrices), DTYPES[dtype].size);
}

static bool suits_tiles(const matmul_plan *p)
{
    int64_t least = min64(p->m, min64(p->n, p->k));
    int64_t middle = max64(min64(p->m, p->n), min64(max64(p->m, p->n), p->k));
    return shape_size(&p->matrices) > 0 && least > 1 && middle > THIN / least;
}

/* Ready to be read by a lazy product. */
static const tlf_array *as_factor(const tlf_array *x, const matmul_plan *p)
{
    x = as_type(p->m * p->n > max64(p->m, p->n) ? readable_later(x) : x, computed_type(p->dtype));
    if (!x || x->shape.rank < TLF_MAX_RANK)
        return x;
    shape all = p->matrices; /* the product needs one more axis */
    int64_t rows = all.dims[all.rank - 2] = x->shape.dims[all.rank - 2], columns = all.dims[all.rank - 1] = last_dim(x);
    shape batch = all;
    batch.rank -= 2;
    return reshaped(tlf_broadcast_to(x, all.rank, all.dims), (shape){3, {shape_size(&batch), rows, columns}});
}

static tlf_array *fused_product(const matmul_plan *p)
{
    tlf_array *terms = tlf_mul(tlf_expand_dims(as_factor(p->a, p), -1), tlf_expand_dims(as_factor(p->b, p), -3));
    return tlf_contiguous(tlf_sum(terms, TLF_AXIS(-2), TLF_OPTS(tlf_reduce_opts, .dtype = computed_type(p->dtype))));
}

/* That of f16 may be f32. */
static tlf_array *product_of(const matmul_plan *p)
{
    return reshaped(suits_tiles(p) ? gemm_new(&p->matrices, p->a, p->b) : fused_product(p), p->result);
}

static tlf_array *matmul(const tlf_array *a, const tlf_array *b)
{
    matmul_plan p;
    return plan_product(&p, a, b, common_type(a, b)) ? as_type(product_of(&p), p.dtype) : NULL;
}

tlf_array *tlf_matmul(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("matmul", matmul(a, b)) : NULL;
}

static bool check_kind(tlf_dtype dtype, const char *what, const tlf_array *c)
{
    return max64(DTYPES[dtype].kind, KIND_SIGNED) <= max64(DTYPES[c->dtype].kind, KIND_SIGNED) ||
           FAIL(TLF_ERROR_TYPE, "%s is %s, and cannot go into %s", what, DTYPES[dtype].name, DTYPES[c->dtype].name);
}

static bool check_factor(const tlf_array *factor, const char *what, const tlf_array *c)
{
    return (factor->weak.dtype || FAIL(TLF_ERROR_TYPE, "%s is an array, and must be a weak scalar", what)) &&
           array_check_context(c, factor, "factors") && check_kind(factor->weak.dtype, what, c);
}

static const tlf_array *apart_from(const tlf_array *x, const tlf_array *c)
{
    return x->storage == c->storage || (storage_is_exposed(x->storage) && storage_is_exposed(c->storage)) ? tlf_copy(x)
                                                                                                          : x;
}

/* As wide as the output too, so that small integers do not wrap on their way into it. */
static tlf_dtype summed_type(const tlf_array *c, const tlf_array *a, const tlf_array *b)
{
    tlf_dtype own = common_type(a, b),
              output = DTYPES[c->dtype].kind == KIND_COMPLEX ? DTYPES[c->dtype].real : c->dtype;
    tlf_dtype both = dtype_available(dtype_promote(own, output), array_has_f64(c));
    if (dtype_is_inexact(both) && !dtype_is_inexact(c->dtype)) /* u64 has met a signed type, and either wraps alike */
        return dtype_is_inexact(own) || DTYPES[own].size >= DTYPES[c->dtype].size ? own : c->dtype;
    return both;
}

static bool gemm(tlf_array *c, const tlf_array *alpha, const tlf_array *a, const tlf_array *b, const tlf_array *beta)
{
    matmul_plan p;
    if (!check_writable(c) || !array_check_context(c, a, "operands") || !plan_product(&p, a, b, summed_type(c, a, b)) ||
        !check_kind(common_type(a, b), "the product", c) || !check_factor(alpha, "alpha", c) ||
        !check_factor(beta, "beta", c))
        return false;
    if (!shape_equal(&p.result, &c->shape))
        return FAIL(TLF_ERROR_VALUE, "the product has shape %s, and the output %s", SHAPE_TEXT(&p.result),
                    SHAPE_TEXT(&c->shape));
    if (number_is_zero(&alpha->weak))
        return tlf_assign(c, number_is_zero(&beta->weak)
                                 ? tlf_int(c, 0)
                                 : tlf_mul(beta, as_type(c, computed_type(c->dtype)))) == TLF_OK;
    if (suits_tiles(&p) && c->dtype == p.dtype && c->dtype != TLF_BOOL)
        return gemm_into(c, alpha->weak, apart_from(p.a, c), apart_from(p.b, c), beta->weak);

    tlf_dtype dtype = dtype_is_inexact(c->dtype) ? dtype_promote(computed_type(p.dtype), c->dtype) : p.dtype;
    tlf_array *sum = tlf_mul(alpha, as_type(product_of(&p), dtype));
    if (!number_is_zero(&beta->weak))
        sum = tlf_add(sum, tlf_mul(beta, as_type(c, dtype)));
    return tlf_assign(c, sum) == TLF_OK;
}

tlf_status tlf_gemm(tlf_array *c, const tlf_array *alpha, const tlf_array *a, const tlf_array *b, const tlf_array *beta)
{
    return c && alpha && a && b && beta ? COMPOSE_STATUS("gemm", gemm(c, alpha, a, b, beta))
                                        : conclude_null("gemm", "array");
}
