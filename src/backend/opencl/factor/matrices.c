#include "backend/opencl/factor/matrices.h"

#include "backend/elementwise.h"
#include "backend/linalg.h"
#include "core/error.h"
#include "core/rearrange.h"

view view_from(view x, int64_t row, int64_t column)
{
    x.layout.offset += row * x.layout.strides[1] + column * x.layout.strides[2];
    return view_upto(x, rows_of(&x) - row, columns_of(&x) - column);
}

view view_upto(view x, int64_t rows, int64_t columns)
{
    x.shape.dims[1] = rows;
    x.shape.dims[2] = columns;
    return x;
}

view view_transposed(view x)
{
    axes_swap(&x.shape, &x.layout, 1, 2);
    return x;
}

int64_t reach_of_views(const view *const *views)
{
    int64_t reach = 0;
    for (int i = 0; views[i]; i++)
        if (views[i]->buffer)
            reach = max64(reach, layout_bounds(&views[i]->layout, &views[i]->shape).last);
    return reach;
}

void factor_begin(launch *call, tlf_context *context, const kernel_files *files, tlf_dtype dtype, int64_t reach,
                  int group_size)
{
    launch_begin(call, context, files, reach, group_size);
    launch_define_text(call, "REAL", DTYPES[dtype].real == TLF_F32 ? "float" : "double");
    launch_define(call, "COMPLEX", DTYPES[dtype].kind == KIND_COMPLEX);
    launch_define(call, "PANEL", PANEL);
}

bool check_wide_groups(tlf_context *context)
{
    int most = context_traits(context)->group_size;
    return most >= PANEL ||
           FAIL(TLF_ERROR_DEVICE, "the device allows %d items in a group, and a matrix this large needs %d", most,
                PANEL);
}

void add_matrices(launch *call, const view *x)
{
    const int64_t *strides = x->layout.strides;
    launch_add_buffer(call, x->buffer);
    LAUNCH_ADD_STRUCT(
        call, Block, {x->layout.offset, strides[0], strides[1], strides[2], x->buffer ? rows_of(x) : 0, columns_of(x)});
}

view scratch_like(tlf_context *context, const view *like, int64_t rows, int64_t columns)
{
    shape dims = {3, {count_of(like), rows, columns}};
    return (view){buffer_new(context, shape_size(&dims), DTYPES[like->dtype].size), like->dtype, dims,
                  layout_dense(&dims)};
}

bool copy_conjugate(tlf_context *context, const view *to, const view *from)
{
    expression plain, conjugate;
    expression_of_view(&plain, from);
    bool is_complex = DTYPES[from->dtype].kind == KIND_COMPLEX;
    expression *copied =
        is_complex && expression_join(&conjugate, OP_CONJ, from->dtype, &from->shape, &plain) ? &conjugate : &plain;
    view out = *to;
    expression_merge_axes_beside(copied, &out.layout);
    out.shape = copied->shape;
    bool queued = launch_map(context, &out, copied);
    if (copied != &plain)
        expression_release(copied);
    expression_release(&plain);
    return queued;
}

static element whole_number(int value, tlf_dtype dtype)
{
    return DTYPES[dtype].real == TLF_F32 ? (element){.f32 = {(float)value}} : (element){.f64 = {value}};
}

static bool multiply(tlf_context *context, const view *c, const view *a, const view *b, bool subtracts)
{
    int64_t m = rows_of(c), n = columns_of(c), k = columns_of(a);
    element alpha = whole_number(subtracts ? -1 : 1, c->dtype), beta = whole_number(subtracts, c->dtype);
    if (product_engine(context, c->dtype, m, n, k) != TLF_PRODUCTS_TILED && blas_takes(context, c) &&
        blas_takes(context, a) && blas_takes(context, b) && blas_fits(context, c->dtype, m, n, k))
        return launch_blas(context, c, alpha, a, b, beta);
    product job;
    product_ending ending;
    product_of_views(&job, a, b, c->dtype);
    ending_scaled(&ending, c, c->dtype, subtracts ? &alpha : NULL, subtracts ? &beta : NULL);
    return launch_product(context, &job, &ending);
}

bool store_product(tlf_context *context, const view *c, view a, view b)
{
    return multiply(context, c, &a, &b, false);
}

bool subtract_product(tlf_context *context, view c, view a, view b)
{
    return multiply(context, &c, &a, &b, true);
}

bool subtract_conjugated(tlf_context *context, view c, view a, view b, int which)
{
    view factors[] = {a, b}, *plain = which ? &b : &a;
    if (DTYPES[c.dtype].kind != KIND_COMPLEX)
        return subtract_product(context, c, a, b);
    factors[which] = scratch_like(context, plain, rows_of(plain), columns_of(plain));
    bool queued = factors[which].buffer && copy_conjugate(context, &factors[which], plain) &&
                  subtract_product(context, c, factors[0], factors[1]);
    buffer_release(factors[which].buffer);
    return queued;
}
