#include "core/overlap.h"

#include "core/integers.h"

/* The bytes that a view spans, once every stride that is a multiple of `period` is left out; with 0, none is. */
static interval span_within(const view *elements, int64_t period)
{
    int64_t size = DTYPES[elements->dtype].size;
    interval span = {elements->layout.offset * size, elements->layout.offset * size + size - 1};
    for (int axis = 0; axis < elements->shape.rank; axis++) {
        int64_t steps = elements->shape.dims[axis] - 1, stride = steps ? elements->layout.strides[axis] * size : 0;
        if (!period || stride % period)
            *(stride < 0 ? &span.first : &span.last) += steps * stride;
    }
    return span;
}

/* Whether the two keep to different parts of every stretch as long as one of a's strides, as two blocks of columns do.
 */
static bool interleave(const view *a, const view *b)
{
    for (int axis = 0; axis < a->shape.rank; axis++) {
        int64_t period = a->shape.dims[axis] > 1 ? abs64(a->layout.strides[axis]) * DTYPES[a->dtype].size : 0;
        if (!period)
            continue;
        interval first = span_within(a, period), second = span_within(b, period);
        int64_t gap = ((second.first - first.first) % period + period) % period;
        if (first.last - first.first < gap && gap + second.last - second.first < period)
            return true;
    }
    return false;
}

static overlap view_overlap(const view *read, const view *written)
{
    if (read->buffer != written->buffer) /* the caller can wrap one memory twice */
        return read->buffer && read->buffer->exposed && written->buffer->exposed ? OVERLAP_ANY : OVERLAP_NONE;
    interval a = span_within(read, 0), b = span_within(written, 0);
    if (a.last < b.first || b.last < a.first)
        return OVERLAP_NONE;
    if (DTYPES[read->dtype].size == DTYPES[written->dtype].size && shape_equal(&read->shape, &written->shape) &&
        layout_equal(&read->layout, &written->layout, &read->shape))
        return OVERLAP_IN_STEP;
    return interleave(read, written) || interleave(written, read) ? OVERLAP_NONE : OVERLAP_ANY;
}

overlap expression_overlap(const expression *e, const view *written)
{
    overlap worst = OVERLAP_NONE;
    for (const leaf *input = e->leaves; input < e->leaves + e->leaf_count; input++) {
        overlap found = view_overlap(&(view){input->buffer, input->dtype, e->shape, input->layout}, written);
        if (input->fold_stride && input->buffer == written->buffer)
            found = OVERLAP_ANY;
        worst = found > worst ? found : worst;
    }
    return worst;
}
