/* tlf_eval and tlf_eval_all. Results of one shape that read the same array come from one kernel, which reads it once.
 */
#include <tilefire/array.h>

#include "engine/array.h"
#include "engine/evaluate.h"

enum { MOST_CANDIDATES = 16 }; /* how far down the list a result looks for company, so that a long list is not slow */

/* The first member is the result of the expression, which keeps each of the others in its buffer. All are locked. */
typedef struct joint_results {
    expression elements;
    int count;
    storage *members[MAX_LEAVES];
    buffer *buffers[MAX_LEAVES];
} joint_results;

/* Whether both read a buffer so large that reading it once is worth a build. */
static bool share_large_input(const expression *a, const expression *b, const device_traits *traits)
{
    for (const leaf *first = a->leaves; first < a->leaves + a->leaf_count; first++) {
        int64_t reads = shape_size(&a->shape) * (first->fold_stride ? a->fold_length : 1);
        if (!first->buffer || reads < traits->large_size || layout_repeats(&first->layout, &a->shape) ||
            is_transposed(first, &a->shape))
            continue;
        for (const leaf *second = b->leaves; second < b->leaves + b->leaf_count; second++)
            if (first->buffer == second->buffer)
                return true;
    }
    return false;
}

static bool try_to_keep(joint_results *joint, const expression *kept, buffer *memory)
{
    expression operands[3], joined;
    expression_borrow(&operands[0], kept);
    expression_of_view(&operands[1], &(view){memory, expression_dtype(kept), kept->shape, layout_dense(&kept->shape)});
    expression_borrow(&operands[2], &joint->elements);
    bool fits = expression_join(&joined, OP_KEEP, expression_dtype(&joint->elements), &kept->shape, operands);
    expression_release(&operands[1]);
    if (fits) {
        expression_release(&joint->elements);
        expression_borrow(&joint->elements, &joined);
    }
    return fits;
}

/* Adds `other` if it belongs. False if there is no memory for it. */
static bool invite(joint_results *joint, storage *other)
{
    tlf_context *context = joint->members[0]->context;
    const expression *kept = other->context == context ? storage_try_lock_pending(other) : NULL;
    if (!kept)
        return true;
    bool belongs = shape_equal(&kept->shape, &joint->elements.shape) &&
                   share_large_input(&joint->elements, kept, context_traits(context)) &&
                   has_room_to_store(context, kept);
    buffer *memory = belongs ? buffer_new(context, other->size, DTYPES[other->dtype].size) : NULL;
    if (!memory || !try_to_keep(joint, kept, memory)) {
        storage_end_write(other, memory, false);
        return memory || !belongs;
    }
    joint->members[joint->count] = other;
    joint->buffers[joint->count++] = memory;
    return true;
}

/* Evaluates the first array if it finds company among the rest, and otherwise leaves it. */
static bool evaluate_in_company(int count, tlf_array *const *arrays)
{
    storage *first = arrays[0]->storage;
    const expression *own = count > 1 ? storage_try_lock_pending(first) : NULL;
    if (!own)
        return true;
    joint_results joint = {.count = 1, .members = {first}};
    expression_copy(&joint.elements, own);
    bool succeeded = true, has_room = has_room_to_store(first->context, own);
    for (int i = 1; has_room && succeeded && i < count && i <= MOST_CANDIDATES; i++)
        succeeded = invite(&joint, arrays[i]->storage);
    if (succeeded && joint.count > 1)
        succeeded = (joint.buffers[0] = evaluate(first->context, &joint.elements));
    expression_release(&joint.elements);
    for (int i = 0; i < joint.count; i++)
        storage_end_write(joint.members[i], joint.buffers[i], joint.buffers[0] != NULL);
    return succeeded;
}

static bool evaluate_array(const tlf_array *x)
{
    buffer *memory = NULL;
    bool evaluated = array_is_empty(x) || storage_buffer(x->storage, &memory);
    buffer_release(memory);
    return evaluated;
}

tlf_status tlf_eval(const tlf_array *x)
{
    return x ? conclude("eval", evaluate_array(x)) : conclude_null("eval", "array");
}

tlf_status tlf_eval_all(int count, tlf_array *const *arrays)
{
    if (count < 0)
        return conclude("eval_all", FAIL(TLF_ERROR_VALUE, "the count is %d, and cannot be negative", count));
    for (int i = 0; i < count; i++)
        if (!arrays || !arrays[i])
            return conclude_null("eval_all", "array");
    bool evaluated = backend_usable();
    for (int i = 0; evaluated && i < count; i++)
        evaluated = evaluate_in_company(count - i, arrays + i) && evaluate_array(arrays[i]);
    return conclude("eval_all", evaluated);
}
