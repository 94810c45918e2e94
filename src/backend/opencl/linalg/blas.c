#include "backend/opencl/linalg/blas.h"

#include "backend/opencl/launch/launch.h"

enum {
    LEAST_SIDE = 64, /* CLBlast is tuned for large matrices, and splits no sums to fill a device */
    LEAST_RESULTS = 256 * 256,
};

static bool uses_clblast(const device_traits *traits)
{
    return traits->products == TLF_PRODUCTS_CLBLAST || !traits->is_cpu;
}

tlf_products product_engine(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k)
{
    const device_traits *traits = context_traits(context);
    if (!dtype_is_inexact(dtype))
        return TLF_PRODUCTS_TILED;
    if (traits->products != TLF_PRODUCTS_AUTO)
        return traits->products;
    if (traits->is_cpu)
        return !traits->gpu_shape && openblas_is_present() ? TLF_PRODUCTS_OPENBLAS : TLF_PRODUCTS_TILED;
    bool is_large = min64(min64(m, n), k) >= LEAST_SIDE && m * n >= LEAST_RESULTS;
    bool suits_clblast = is_large && !traits->has_ptx && !traits->is_simulator;
    return suits_clblast && clblast_is_present() ? TLF_PRODUCTS_CLBLAST : TLF_PRODUCTS_TILED;
}

/* The step between the matrices' lines along `axis`, -1 or -2, if those are contiguous and in order; otherwise 0. */
static int64_t line_step(const view *x, int axis)
{
    int along = x->shape.rank + axis, across = x->shape.rank - 3 - axis;
    int64_t length = x->shape.dims[along], step = x->shape.dims[across] == 1 ? length : x->layout.strides[across];
    return (length == 1 || x->layout.strides[along] == 1) && step >= length ? step : 0;
}

/* CLBlast's vectors are wider than our packs. The host may have no right to map a buffer that the caller made. */
bool blas_takes(tlf_context *context, const view *matrices)
{
    const device_traits *traits = context_traits(context);
    const buffer *memory = matrices->buffer;
    bool is_usable =
        !memory || (uses_clblast(traits) ? !memory->is_loosely_aligned : !memory->exposed || memory->of_host);
    return is_usable && (line_step(matrices, -1) || line_step(matrices, -2)) &&
           layout_bounds(&matrices->layout, &matrices->shape).last <= traits->blas_reach;
}

bool blas_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k)
{
    const device_traits *traits = context_traits(context);
    if (uses_clblast(traits))
        return clblast_fits(context, dtype, m, n, k);
    return max64(m * n, k * max64(m, n)) <= traits->blas_reach;
}

int64_t blas_offset(const blas_product *job, const blas_operand *x, int64_t number)
{
    int64_t offset = x->matrices.offset;
    for (int axis = job->batch.rank - 1; axis >= 0; number /= job->batch.dims[axis--])
        offset += number % job->batch.dims[axis] * x->matrices.strides[axis];
    return offset;
}

static blas_operand operand_of(view x, bool is_turned)
{
    if (is_turned)
        axes_swap(&x.shape, &x.layout, x.shape.rank - 2, x.shape.rank - 1);
    int64_t by_rows = line_step(&x, -1);
    return (blas_operand){x.buffer, !by_rows, by_rows ? by_rows : line_step(&x, -2), x.layout};
}

bool launch_blas(tlf_context *context, const view *c, element alpha, const view *a, const view *b, element beta)
{
    int last = c->shape.rank - 1;
    bool is_turned = !line_step(c, -1); /* `c` lies by columns */
    blas_product job = {
        .dtype = c->dtype,
        .batch = c->shape,
        .m = c->shape.dims[last - is_turned],
        .n = c->shape.dims[last - !is_turned],
        .k = a->shape.dims[last],
        .left = operand_of(is_turned ? *a : *b, is_turned),
        .right = operand_of(is_turned ? *b : *a, is_turned),
        .out = operand_of(*c, is_turned),
        .alpha = alpha,
        .beta = beta,
    };
    job.batch.rank -= 2;
    axes_merge(&job.batch, (layout *[]){&job.left.matrices, &job.right.matrices, &job.out.matrices}, 3);
    return backend_usable() &&
           (uses_clblast(context_traits(context)) ? clblast_multiply : openblas_multiply)(context, &job);
}
