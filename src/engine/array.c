#include "engine/array.h"

#include <stdlib.h>

#include "core/integers.h"
#include "core/rearrange.h"
#include "engine/evaluate.h"
#include "engine/folds.h"
#include "engine/reuse.h"

/* Takes over the reference to `shared`, which may be NULL. */
static tlf_array *array_of_storage(storage *shared, const shape *dims, layout placed)
{
    tlf_array *x = shared ? host_alloc(sizeof *x) : NULL;
    if (!x) {
        storage_release(shared);
        return NULL;
    }
    *x = (tlf_array){1, shared, shared->context, shared->dtype, .shape = *dims, .layout = placed};
    return x;
}

bool array_check_context(const tlf_array *x, const tlf_array *other, const char *what)
{
    return other->context == x->context ||
           FAIL(TLF_ERROR_VALUE, "the %s belong to another context; tlf_to_context moves an array", what);
}

bool array_plan(shape *out, tlf_dtype *dtype, tlf_context *context, tlf_dtype usual, int rank, const int64_t *dims)
{
    bool has_f64 = context_traits(context)->has_f64;
    *dtype = *dtype ? *dtype : dtype_available(usual, has_f64);
    return dtype_check(*dtype, has_f64) && shape_read(out, rank, dims) && shape_check(out) &&
           buffer_check_size(context, shape_size(out), DTYPES[*dtype].size);
}

tlf_array *array_new(tlf_context *context, tlf_dtype dtype, const shape *dims)
{
    if (!shape_check(dims) || !backend_usable())
        return NULL;
    int64_t size = shape_size(dims);
    buffer *memory = size ? storage_new_buffer(context, size, dtype) : NULL;
    if (size && !memory)
        return NULL;
    return array_of_storage(storage_of_buffer(context, dtype, size, memory), dims, layout_dense(dims));
}

tlf_array *array_lazy(tlf_context *context, expression *pending)
{
    return array_of_storage(storage_of_expression(context, pending), &pending->shape, layout_dense(&pending->shape));
}

tlf_array *array_lazy_like(tlf_context *context, expression *pending, const layout *layouts, int count)
{
    int order[TLF_MAX_RANK];
    shape dims = pending->shape;
    axes_memory_order(&dims, layouts, count, order);
    expression_permute(pending, order);
    return array_of_storage(storage_of_expression(context, pending), &dims, layout_ordered(&dims, order));
}

tlf_array *array_of_view(tlf_context *context, const view *elements)
{
    int64_t size = elements->buffer->bytes / DTYPES[elements->dtype].size;
    bool is_read_only = elements->buffer->read_only || layout_repeats(&elements->layout, &elements->shape);
    tlf_array *x = array_of_storage(storage_of_buffer(context, elements->dtype, size, elements->buffer),
                                    &elements->shape, elements->layout);
    if (x)
        x->is_read_only = is_read_only;
    return x;
}

tlf_array *array_of_vector(storage *shared)
{
    return array_of_storage(shared, &(shape){1, {shared->size}}, (layout){0, {1}});
}

tlf_array *array_positions(tlf_context *context, const shape *dims, const layout *placed)
{
    expression positions;
    expression_of_positions(&positions, dims, placed);
    return array_lazy(context, &positions);
}

tlf_array *array_alias(const tlf_array *x, const shape *dims, const layout *placed)
{
    tlf_array *alias = array_of_storage(storage_retain(x->storage), dims, *placed);
    if (alias) {
        alias->dtype = x->dtype;
        alias->is_read_only = x->is_read_only;
    }
    return alias;
}

tlf_array *array_read_only(const tlf_array *x, const shape *dims, const layout *placed)
{
    tlf_array *alias = array_alias(x, dims, placed);
    if (alias)
        alias->is_read_only = true;
    return alias;
}

tlf_array *array_part(const tlf_array *x, bool imaginary)
{
    layout placed = {.offset = 2 * x->layout.offset + imaginary};
    for (int axis = 0; axis < x->shape.rank; axis++)
        placed.strides[axis] = (int64_t)(2 * (uint64_t)x->layout.strides[axis]); /* an unused stride may be huge */
    tlf_array *part = array_alias(x, &x->shape, &placed);
    if (part)
        part->dtype = DTYPES[x->dtype].real;
    return part;
}

tlf_array *array_copy(const tlf_array *x)
{
    if (array_is_empty(x))
        return array_new(x->context, x->dtype, &x->shape);
    expression elements;
    if (!storage_make_room(x->context, shape_size(&x->shape), x->dtype) ||
        !array_expression_over(x, &x->shape, &elements))
        return NULL;
    buffer *memory = evaluate(x->context, &elements);
    expression_release(&elements);
    if (!memory)
        return NULL;
    storage *shared = storage_of_buffer(x->context, x->dtype, shape_size(&x->shape), memory);
    return array_of_storage(shared, &x->shape, layout_dense(&x->shape));
}

tlf_array *array_reshape(const tlf_array *x, const shape *dims)
{
    layout placed = x->layout;
    if (layout_reshape(&placed, &x->shape, dims))
        return array_alias(x, dims, &placed);
    tlf_array *copy = array_copy(x);
    if (copy) {
        copy->shape = *dims;
        copy->layout = layout_dense(dims);
    }
    return copy;
}

tlf_array *array_discard(tlf_array *x)
{
    tlf_release(x);
    return NULL;
}

void array_free(tlf_array *x)
{
    if (x->attached)
        x->attached->release(x->attached);
    storage_release(x->storage);
    free(x);
}

typedef enum pending_outcome { MUST_STORE, STAYS_LAZY, PENDING_FAILED } pending_outcome;

/* The expression that `x` stands for, if it should stay lazy and strides can say which part of its storage it is. */
static pending_outcome pending_view(const tlf_array *x, int64_t reads, expression *out)
{
    if (array_is_empty(x) || x->dtype != x->storage->dtype ||
        !storage_pending(x->storage, min64(layout_distinct(&x->layout, &x->shape), x->storage->size), reads, out))
        return MUST_STORE;
    bool drops_rows = out->fold_length && !layout_covers(&x->layout, &x->shape, x->storage->size);
    if (drops_rows && !store_folds(x->context, out))
        return PENDING_FAILED;
    if (expression_take_view(out, &x->shape, &x->layout))
        return STAYS_LAZY;
    expression_release(out);
    return MUST_STORE;
}

bool array_view(const tlf_array *x, view *out)
{
    *out = (view){NULL, x->dtype, x->shape, x->layout};
    if (array_is_empty(x))
        return true;
    if (!backend_usable())
        return false;

    /* A small part of a lazy array is computed alone, and the rest stays lazy. */
    expression part;
    pending_outcome found = shape_size(&x->shape) > x->storage->size / 4 ? MUST_STORE : pending_view(x, 0, &part);
    if (found != STAYS_LAZY)
        return found == MUST_STORE && storage_buffer(x->storage, &out->buffer);
    out->buffer = evaluate(x->context, &part);
    out->layout = layout_dense(&x->shape);
    expression_release(&part);
    return out->buffer != NULL;
}

bool array_leaf(const tlf_array *x, expression *out)
{
    view elements;
    if (!array_view(x, &elements))
        return false;
    expression_of_view(out, &elements);
    buffer_release(elements.buffer);
    return true;
}

/* Whether `x` is the real parts of some of its storage's complex numbers, or their imaginary parts. */
static bool is_part(const tlf_array *x)
{
    bool keeps_side = true;
    for (int axis = 0; axis < x->shape.rank; axis++)
        keeps_side &= x->layout.strides[axis] % 2 == 0;
    return keeps_side && x->dtype == DTYPES[x->storage->dtype].real;
}

/* A part is taken from the whole numbers, which may be lazy, and which load as neighbours. */
static bool part_expression(const tlf_array *x, const shape *over, expression *out)
{
    tlf_array whole = {
        .storage = x->storage, x->context, x->storage->dtype, .shape = x->shape, {.offset = x->layout.offset / 2}};
    for (int axis = 0; axis < x->shape.rank; axis++)
        whole.layout.strides[axis] = x->layout.strides[axis] / 2;
    expression numbers;
    if (!array_expression_over(&whole, over, &numbers))
        return false;
    bool fits = expression_join(out, x->layout.offset % 2 ? OP_IMAG_PART : OP_REAL_PART, x->dtype, &x->shape, &numbers);
    expression_release(&numbers);
    return fits || array_leaf(x, out);
}

bool array_expression_over(const tlf_array *x, const shape *over, expression *out)
{
    if (x->dtype != x->storage->dtype)
        return is_part(x) ? part_expression(x, over, out) : array_leaf(x, out);
    if (!backend_usable())
        return false;
    int64_t reads = shape_size(over);
    pending_outcome found = pending_view(x, reads, out);
    return found == STAYS_LAZY ? reuse_along_axes(x->context, out, reads) : found == MUST_STORE && array_leaf(x, out);
}

bool array_expression(const tlf_array *x, expression *out)
{
    return array_expression_over(x, &x->shape, out) && store_folds(x->context, out);
}

bool array_input(const tlf_array *x, tlf_dtype dtype, const char *kernel, expression *out)
{
    if (!array_expression_over(x, &x->shape, out))
        return false;
    expression_cast(out, dtype);
    return prepare_input(x->context, out, kernel);
}

buffer *array_packed(const tlf_array *x)
{
    expression elements;
    if (!array_expression_over(x, &x->shape, &elements))
        return NULL;
    const leaf *first = &elements.leaves[0];
    bool is_packed =
        expression_is_plain(&elements) && first->layout.offset == 0 && layout_is_dense(&first->layout, &elements.shape);
    buffer *memory = is_packed ? buffer_retain(first->buffer) : evaluate(x->context, &elements);
    expression_release(&elements);
    return memory;
}

tlf_context *tlf_context_of(const tlf_array *x)
{
    return x ? x->context : NULL;
}

tlf_dtype tlf_dtype_of(const tlf_array *x)
{
    return x ? x->dtype : TLF_DTYPE_AUTO;
}

int tlf_rank(const tlf_array *x)
{
    return x ? x->shape.rank : 0;
}

int64_t tlf_size(const tlf_array *x)
{
    return x ? shape_size(&x->shape) : 0;
}

const int64_t *tlf_dims(const tlf_array *x)
{
    return x ? x->shape.dims : NULL;
}

const int64_t *tlf_strides(const tlf_array *x)
{
    return x ? x->layout.strides : NULL;
}

int64_t tlf_offset(const tlf_array *x)
{
    return x ? x->layout.offset : 0;
}

bool tlf_is_writable(const tlf_array *x)
{
    return x && !x->is_read_only && !x->weak.dtype;
}
