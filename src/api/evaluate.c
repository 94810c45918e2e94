#include "api/evaluate.h"

#include "core/rearrange.h"

/* Below this many elements the cache hides reading against the grain, and a second launch would cost more. */
enum { LEAST_TO_TRANSPOSE = 1 << 16 };

static buffer *keep_if(bool filled, buffer *out)
{
    if (filled)
        return out;
    buffer_release(out);
    return NULL;
}

static buffer *copy_leaf(tlf_context *context, const leaf *input, const shape *dims)
{
    buffer *out = buffer_new(context, shape_size(dims), DTYPES[input->dtype].size);
    view elements = {input->buffer, input->dtype, *dims, input->layout};
    return keep_if(out && launch_copy(context, out, &elements, false), out);
}

/* Whether the leaf is as large as the result, and a map would take one element from each cache line of it. */
static bool against_the_grain(const leaf *input, const shape *dims)
{
    bool against = shape_size(dims) >= LEAST_TO_TRANSPOSE && dims->dims[dims->rank - 1] >= 16 &&
                   layout_fastest_axis(&input->layout, dims) != dims->rank - 1;
    for (int axis = 0; axis < dims->rank && against; axis++)
        against = input->layout.strides[axis] != 0;
    return against;
}

/* Leaves that lie against the grain go through the tiled transpose first. */
static buffer *map(tlf_context *context, const expression *e)
{
    expression turned;
    expression_copy(&turned, e);
    expression_merge_axes(&turned);
    bool ready = true;
    for (leaf *input = turned.leaves; input < turned.leaves + turned.leaf_count && ready; input++) {
        if (against_the_grain(input, &turned.shape)) {
            buffer *dense = copy_leaf(context, input, &turned.shape);
            buffer_release(input->buffer);
            *input = (leaf){dense, input->dtype, layout_dense(&turned.shape)};
            ready = dense != NULL;
        }
    }
    buffer *out = ready ? buffer_new(context, shape_size(&e->shape), DTYPES[expression_dtype(e)].size) : NULL;
    out = keep_if(out && launch_map(context, out, &turned), out);
    expression_release(&turned);
    return out;
}

buffer *evaluate(tlf_context *context, const expression *e)
{
    bool is_plain = e->node_count == 1 && e->leaf_count == 1;
    return is_plain ? copy_leaf(context, &e->leaves[0], &e->shape) : map(context, e);
}
