/* The one fold that the general kernel does itself. */
#include "backend/fold.h"
#include "backend/opencl/elementwise/general.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/common/statement_words.h"

bool is_short_sum(tlf_context *context, const expression *in)
{
    tlf_dtype dtype = expression_dtype(in);
    int64_t size = shape_size(&in->shape);
    return size > 0 && size <= MOST_TERMS && size < context_traits(context)->large_size &&
           (dtype == TLF_F32 || (DTYPES[dtype].size == 8 && dtype != TLF_C64));
}

bool launch_short_sum(tlf_context *context, buffer *out, const expression *in)
{
    expression flat;
    expression_flatten(&flat, in);
    tlf_dtype dtype = expression_dtype(in);
    map_job job = {&flat, &(view){out, .dtype = dtype}, NULL, true, shape_size(&in->shape), load_reach(in)};
    if (general_can_take(context_traits(context), &flat, job.reach))
        return launch_general(context, &job);

    view terms = {buffer_new(context, job.size, DTYPES[dtype].size), dtype, flat.shape, layout_dense(&flat.shape)};
    expression stored;
    expression_of_view(&stored, &terms);
    bool queued = terms.buffer && launch_map(context, &terms, &flat) && launch_short_sum(context, out, &stored);
    expression_release(&stored);
    buffer_release(terms.buffer);
    return queued;
}
