/* Chooses the kernel for a product, and joins the parts of its sums if they have been split. */
#include "backend/opencl/linalg/product.h"
#include "backend/elementwise.h"
#include "backend/fold.h"
#include "core/rearrange.h"

static bool launch_tiles(tlf_context *context, const product *job, const product_tiling *tiling,
                         const product_ending *ending)
{
    return tiling->tile.step == STEP_WGMMA ? launch_wgmma(context, job, tiling, ending)
                                           : launch_tiled(context, job, tiling, ending, (product_alarm){0});
}

static bool add_parts(tlf_context *context, const product *job, const product_tiling *tiling, buffer *totals)
{
    tlf_dtype dtype = job->dtype == TLF_F16 ? TLF_F32 : job->dtype;
    int64_t size = shape_size(&job->batch) * job->rows * job->columns;
    view parts = {
        buffer_new(context, tiling->parts * size, DTYPES[dtype].size), dtype, {1, {tiling->parts * size}}, {0, {1}}};
    if (!parts.buffer)
        return false;
    product_ending plain;
    ending_plain(&plain, &parts, dtype);
    expression terms;
    expression_of_view(&terms, &parts);
    combiner sum = {dtype == TLF_BOOL ? COMBINE_ANY : COMBINE_SUM, dtype, dtype, .result = job->dtype};
    bool queued = launch_tiles(context, job, tiling, &plain) &&
                  launch_reduce(context, totals, &terms, (fold_extent){1, tiling->parts, size}, &sum);
    expression_release(&terms);
    buffer_release(parts.buffer);
    return queued;
}

static bool launch_in_parts(tlf_context *context, const product *job, const product_tiling *tiling,
                            const product_ending *ending)
{
    view out = ending->out;
    expression last;
    expression_borrow(&last, &ending->elements);
    leaf *totals = &last.leaves[ending->leaf];
    if (expression_is_plain(&last) && !totals->buffer && out.layout.offset == 0 &&
        layout_is_dense(&out.layout, &out.shape) && !out.buffer->is_loosely_aligned)
        return add_parts(context, job, tiling, out.buffer);

    totals->buffer = totals->buffer ? buffer_retain(totals->buffer)
                                    : buffer_new(context, shape_size(&out.shape), DTYPES[job->dtype].size);
    expression_merge_axes_beside(&last, &out.layout);
    out.shape = last.shape;
    bool queued = totals->buffer && add_parts(context, job, tiling, totals->buffer) && launch_map(context, &out, &last);
    buffer_release(totals->buffer);
    return queued;
}

bool launch_product(tlf_context *context, const product *job, const product_ending *ending)
{
    bool takes_wgmma;
    if (!wgmma_choose(context, job, &takes_wgmma))
        return false;
    product_tiling tiling =
        tiling_plan(context, job, takes_wgmma ? STEP_WGMMA : usual_step(context_traits(context), job));
    return (tiling.parts > 1 ? launch_in_parts : launch_tiles)(context, job, &tiling, ending) ||
           RETRY_NARROWER(context, launch_product(context, job, ending));
}
