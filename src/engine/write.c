#include "engine/write.h"

#include <tilefire/index.h>

#include "core/overlap.h"
#include "core/rearrange.h"
#include "engine/apply.h"
#include "engine/evaluate.h"
#include "engine/folds.h"
#include "engine/scope.h"

bool check_writable(const tlf_array *x)
{
    if (x->weak.dtype)
        return FAIL(TLF_ERROR_VALUE, "a weak scalar cannot be written to");
    return !x->is_read_only ||
           FAIL(TLF_ERROR_VALUE,
                "the array of shape %s is read-only, as is any view of a broadcast, of windows that overlap, of a real "
                "array's imaginary part or of a read-only array or buffer; write to a copy",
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
    if (expression_overlap(source, out) != OVERLAP_ANY)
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

/* Whether the values are all of a storage, each once, so that they can be found in the target afterwards. */
static bool can_follow(const tlf_array *values, const tlf_array *target)
{
    return values->storage != target->storage && array_is_whole(values) &&
           shape_equal(&values->shape, &target->shape) && !layout_repeats(&values->layout, &values->shape);
}

static overlap overlap_with(const tlf_array *target, const expression *source)
{
    view now = {storage_present_buffer(target->storage), target->dtype, target->shape, target->layout};
    overlap found = now.buffer ? expression_overlap(source, &now) : OVERLAP_NONE;
    buffer_release(now.buffer);
    return found;
}

/* The values, as the elements of their storage, read from where they have been written. */
static void read_back(const tlf_array *values, const view *written, expression *out)
{
    layout placed = values->layout;
    expression_of_view(out, written);
    expression_follow(out, &placed);
}

static bool write_source(tlf_array *target, const tlf_array *values, const storage_write *plan)
{
    view out = *plan->part;
    if (!(out.buffer = storage_begin_write(target->storage, plan)))
        return false;
    bool written = write_expression(target->context, &out, plan->source);
    if (plan->update) {
        expression copy;
        read_back(values, &out, &copy);
        storage_end_update(plan->update, written ? &copy : NULL);
        expression_release(&copy);
    }
    return storage_end_write(target->storage, out.buffer, written);
}

static bool assign(tlf_array *target, const tlf_array *values)
{
    values = check_writable(target) ? values_to_write(target, &target->shape, values) : NULL;
    if (!values)
        return false;
    if (array_is_empty(target) || is_same_view(target, values))
        return true;

    expression source;
    if (!spread(values, &target->shape, &source))
        return false;
    view part = {NULL, target->dtype, target->shape, target->layout};
    overlap reading = overlap_with(target, &source);
    bool folds_target = source.fold_length && reading == OVERLAP_ANY; /* once the folds have run, it may be in step */
    if (folds_target && !store_folds(target->context, &source))
        return false;
    reading = folds_target ? overlap_with(target, &source) : reading;
    bool updates = reading == OVERLAP_IN_STEP && can_follow(values, target);
    storage_write plan = {&part, array_is_whole(target), &source, updates ? values->storage : NULL};

    /* Values that are in the way may be evaluated here, and then are read from where that put them. */
    bool ready = storage_settle_readers(target->storage, &plan);
    if (ready && reading != OVERLAP_NONE && !updates) {
        expression_release(&source);
        ready = spread(values, &target->shape, &source);
    }
    bool written = ready && write_source(target, values, &plan);
    expression_release(&source);
    return written;
}

tlf_status tlf_assign(tlf_array *target, const tlf_array *values)
{
    return target && values ? COMPOSE_STATUS("assign", assign(target, values)) : conclude_null("assign", "array");
}
