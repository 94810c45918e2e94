#include "api/factor/systems.h"

#include <inttypes.h>

static bool join_shapes(shape *joint, const matrix_stack *stack, const tlf_array *a, const tlf_array *b)
{
    *joint = b->shape;
    joint->rank -= 2;
    if (b->shape.dims[joint->rank] != stack->rows)
        return FAIL(TLF_ERROR_VALUE,
                    "the matrices of shape %s have %" PRId64 " rows, and the right-hand sides %" PRId64,
                    SHAPE_TEXT(&a->shape), stack->rows, b->shape.dims[joint->rank]);
    if (!shape_broadcast(joint, &stack->batch))
        return FAIL(TLF_ERROR_VALUE, "the leading axes of shapes %s and %s do not broadcast", SHAPE_TEXT(&a->shape),
                    SHAPE_TEXT(&b->shape));
    joint->dims[joint->rank++] = stack->rows;
    joint->dims[joint->rank++] = last_dim(b);
    return true;
}

/* 0 for an axis of the stack of matrices, 1 for that of the rows, and 2 for one that goes with the columns. */
static int part_of(const shape *joint, const shape *batch, int axis)
{
    int own = axis - (joint->rank - 2 - batch->rank);
    return axis == joint->rank - 2 ? 1 : own >= 0 && own < batch->rank && batch->dims[own] != 1 ? 0 : 2;
}

bool systems_read(linear_systems *systems, const tlf_array *a, const tlf_array *b, bool is_square)
{
    if (!array_check_context(a, b, "operands") || !shape_check_rank(&b->shape, 1, "right-hand sides"))
        return false;
    tlf_dtype dtype = dtype_promote(factor_type(a), factor_type(b));
    shape joint, merged = {3, {1, 1, 1}};
    systems->is_vector = b->shape.rank == 1;
    b = as_type(systems->is_vector ? tlf_expand_dims(b, 1) : b, dtype);
    if (!b || !(is_square ? stack_read_square : stack_read)(&systems->a, a, dtype) ||
        !join_shapes(&joint, &systems->a, a, b) || !(b = tlf_broadcast_to(b, joint.rank, joint.dims)))
        return false;

    int axes[TLF_MAX_RANK], next = 0;
    for (int part = 0; part < 3; part++)
        for (int axis = 0; axis < joint.rank; axis++)
            if (part_of(&joint, &systems->a.batch, axis) == part) {
                merged.dims[part] *= systems->moved.dims[next] = joint.dims[axis];
                systems->order[axes[next] = axis] = next;
                next++;
            }
    systems->moved.rank = joint.rank;
    if (merged.dims[1] * merged.dims[2] > INT32_MAX)
        return FAIL(TLF_ERROR_VALUE,
                    "one matrix has %" PRId64 " right-hand sides of %" PRId64 ", which is more than 2^31 - 1 elements",
                    merged.dims[2], merged.dims[1]);
    return (systems->b = reshaped(tlf_permute(b, joint.rank, axes), merged));
}

tlf_array *systems_answer(const linear_systems *systems, const tlf_array *x)
{
    if (!x)
        return NULL;
    shape dims = systems->moved;
    dims.dims[systems->order[dims.rank - 2]] = x->shape.dims[1];
    tlf_array *answer = tlf_permute(reshaped(x, dims), dims.rank, systems->order);
    return systems->is_vector ? tlf_squeeze(answer, -1) : answer;
}
