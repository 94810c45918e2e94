#include "engine/write.h"

#include <tilefire/index.h>

#include "core/rearrange.h"
#include "engine/apply.h"
#include "engine/evaluate.h"
#include "engine/scope.h"

bool check_writable(const tlf_array *x)
{
    if (x->weak.dtype)
        return FAIL(TLF_ERROR_VALUE, "a weak scalar cannot be written to");
    return !x->is_read_only ||
           FAIL(TLF_ERROR_VALUE,
                "the array of shape %s is read-only, as is any view of a broadcast, of a real array's imaginary part "
                "or of a read-only buffer; write to a copy",
                SHAPE_TEXT(&x->shape));
}

const tlf_array *values_to_write(const tlf_array *target, const shape *dims, const tlf_array *values)
{
    if (!values || !array_check_context(target, values, "values"))
        return NULL;
    if (DTYPES[values->dtype].kind == KIND_COMPLEX && DTYPES[target->dtype].kind != KIND_COMPLEX &&
        target->dtype != TLF_BOOL)
        return FAIL_NULL(TLF_ERROR_TYPE, "%s values would lose their imaginary parts in %s; cast them if that is meant",
                         DTYPES[values->dtype].name, DTYPES[target->dtype].name);
    if (values->weak.dtype)
        return scoped(typed_scalar(target->context, values->weak, target->dtype));

    while (values && values->shape.rank > dims->rank && values->shape.dims[0] == 1)
        values = tlf_squeeze(values, 0);
    if (!values || !shape_check_broadcast(&values->shape, dims))
        return NULL;
    return values->dtype == target->dtype ? values : scoped(apply_cast(values, target->dtype));
}

static interval bytes_spanned(const view *elements)
{
    interval bounds = layout_bounds(&elements->layout, &elements->shape);
    int size = DTYPES[elements->dtype].size;
    return (interval){bounds.first * size, bounds.last * size + size - 1};
}

/* Whether writing to `out` might change what `in` reads. */
static bool may_overlap(const view *out, const view *in)
{
    if (in->buffer != out->buffer) /* the caller can wrap one memory twice */
        return in->buffer && in->buffer->exposed && out->buffer->exposed;
    interval written = bytes_spanned(out), read = bytes_spanned(in);
    return written.first <= read.last && read.first <= written.last;
}

/* The values as an expression of the target's shape. */
static bool spread(const tlf_array *values, const shape *dims, expression *out)
{
    if (!array_expression_over(values, dims, out))
        return false;
    expression_broadcast(out, dims);
    if (expression_fits(out))
        return true;
    expression_release(out);
    if (!array_leaf(values, out))
        return false;
    expression_broadcast(out, dims);
    return true;
}

static bool write_expression(tlf_context *context, const view *out, const expression *source)
{
    bool overlaps = false;
    for (const leaf *input = source->leaves; input < source->leaves + source->leaf_count; input++)
        overlaps |= may_overlap(out, &(view){input->buffer, input->dtype, source->shape, input->layout});
    if (!overlaps)
        return evaluate_into(context, out, source);

    expression copy;
    view copied = {evaluate(context, source), out->dtype, out->shape, layout_dense(&out->shape)};
    expression_of_view(&copy, &copied);
    bool written = copied.buffer && evaluate_into(context, out, &copy);
    expression_release(&copy);
    buffer_release(copied.buffer);
    return written;
}

static bool is_same_view(const tlf_array *a, const tlf_array *b)
{
    return a->storage == b->storage && a->dtype == b->dtype && shape_equal(&a->shape, &b->shape) &&
           layout_equal(&a->layout, &b->layout, &a->shape);
}

static bool assign(tlf_array *target, const tlf_array *values)
{
    values = check_writable(target) ? values_to_write(target, &target->shape, values) : NULL;
    if (!values)
        return false;
    if (array_is_empty(target) || is_same_view(target, values))
        return true;

    storage *shared = target->storage;
    bool is_whole = array_is_whole(target);
    expression source;
    if ((!is_whole && !storage_settle_readers(shared)) || !spread(values, &target->shape, &source))
        return false;
    view out = {storage_begin_write(shared, is_whole, &source), target->dtype, target->shape, target->layout};
    bool written =
        out.buffer && storage_end_write(shared, out.buffer, write_expression(target->context, &out, &source));
    expression_release(&source);
    return written;
}

tlf_status tlf_assign(tlf_array *target, const tlf_array *values)
{
    return target && values ? COMPOSE_STATUS("assign", assign(target, values)) : conclude_null("assign", "array");
}
