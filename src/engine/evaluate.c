#include "engine/evaluate.h"

#include "backend/array.h"
#include "backend/elementwise.h"
#include "core/integers.h"
#include "core/rearrange.h"
#include "engine/folds.h"

/* Below this many elements the cache hides reading across the rows, and a second launch would cost more. */
enum { LEAST_TO_TRANSPOSE = 1 << 16 };

static buffer *keep_if(bool filled, buffer *out)
{
    if (filled)
        return out;
    buffer_release(out);
    return NULL;
}

static bool copy_leaf(tlf_context *context, buffer *out, const leaf *input, const shape *dims)
{
    return launch_copy(context, out, &(view){input->buffer, input->dtype, *dims, input->layout}, false);
}

bool is_transposed(const leaf *input, const shape *dims)
{
    return input->buffer && shape_size(dims) >= LEAST_TO_TRANSPOSE && dims->dims[dims->rank - 1] >= 16 &&
           layout_fastest_axis(&input->layout, dims) != dims->rank - 1 && !layout_repeats(&input->layout, dims);
}

/* Replaces each transposed leaf with a dense copy, which the tiled transpose makes at full speed. */
static bool transpose_leaves(tlf_context *context, expression *e)
{
    for (leaf *input = e->leaves; input < e->leaves + e->leaf_count; input++) {
        if (!is_transposed(input, &e->shape))
            continue;
        buffer *dense = buffer_new(context, shape_size(&e->shape), DTYPES[input->dtype].size);
        if (!keep_if(dense && copy_leaf(context, dense, input, &e->shape), dense))
            return false;
        buffer_release(input->buffer);
        *input = (leaf){dense, input->dtype, .layout = layout_dense(&e->shape)};
    }
    return true;
}

/* `source` has no folds. It is the caller's copy, and this changes it. */
static bool evaluate_elementwise(tlf_context *context, view target, expression *source)
{
    bool is_plain = expression_is_plain(source);
    if (is_plain && target.layout.offset == 0 && layout_is_dense(&target.layout, &target.shape) &&
        !target.buffer->is_loosely_aligned)
        return copy_leaf(context, target.buffer, &source->leaves[0], &source->shape);
    if (is_plain)
        source->nodes[0].dtype = source->leaves[0].dtype = target.dtype = dtype_of_bits(DTYPES[target.dtype].size);
    return transpose_leaves(context, source) && launch_map(context, &target, source);
}

bool evaluate_into(tlf_context *context, const view *out, const expression *e)
{
    view target = *out;
    expression source;
    expression_copy(&source, e);
    expression_drop_known_folds(&source);
    expression_follow(&source, &target.layout);
    expression_merge_axes_beside(&source, &target.layout);
    target.shape = source.shape;
    bool queued = source.fold_length ? evaluate_with_folds(context, &target, &source)
                                     : evaluate_elementwise(context, target, &source);
    expression_release(&source);
    return queued;
}

buffer *evaluate(tlf_context *context, const expression *e)
{
    tlf_dtype dtype = expression_dtype(e);
    view out = {buffer_new(context, shape_size(&e->shape), DTYPES[dtype].size), dtype, e->shape,
                layout_dense(&e->shape)};
    return keep_if(out.buffer && evaluate_into(context, &out, e), out.buffer);
}

buffer *evaluate_or_share(tlf_context *context, const expression *e)
{
    buffer *results = bare_fold_results(e);
    if (!results)
        return evaluate(context, e);
    expression copy;
    expression_copy(&copy, e);
    bool queued = store_folds(context, &copy);
    expression_release(&copy);
    return queued ? buffer_retain(results) : NULL;
}

bool has_room_to_store(tlf_context *context, const expression *e)
{
    int64_t room = min64((context_memory_limit(context) - context_memory_used(context)) / 4,
                         (int64_t)context_device(context)->max_array_bytes);
    return shape_size(&e->shape) <= room / DTYPES[expression_dtype(e)].size;
}

bool store_elements(tlf_context *context, expression *e)
{
    view stored = {evaluate_or_share(context, e), expression_dtype(e), e->shape, layout_dense(&e->shape)};
    expression_release(e);
    if (!stored.buffer)
        return false;
    expression_of_view(e, &stored);
    buffer_release(stored.buffer);
    return true;
}

bool prepare_input(tlf_context *context, expression *e, const char *kernel)
{
    bool saves_passes = expression_waiting_folds(e) > 1 && has_room_to_store(context, e);
    if (!(saves_passes ? store_elements : store_folds)(context, e))
        return false;
    bool is_dense = expression_is_plain(e) && layout_is_dense(&e->leaves[0].layout, &e->shape);
    return is_dense || shape_size(&e->shape) == 0 || !has_room_to_store(context, e) ||
           is_worth_fusing(context, e, kernel) || store_elements(context, e);
}
