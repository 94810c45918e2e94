#include "api/common/axes.h"

#include <inttypes.h>

#include "core/error.h"

enum { FARTHEST_AXIS = 24 };

bool axes_read(const shape *dims, tlf_axes axes, bool *reduced)
{
    if (axes == 0 || axes % TLF_AXIS(-FARTHEST_AXIS) != 0)
        return FAIL(TLF_ERROR_VALUE, "%" PRId64 " is a plain number; give axes as TLF_AXIS(n) or TLF_ALL_AXES",
                    (int64_t)axes);
    if (axes & TLF_AXIS(FARTHEST_AXIS + 1))
        return FAIL(ERROR_AXIS, "an axis outside -%d to %d is out of range for rank %d", FARTHEST_AXIS, FARTHEST_AXIS,
                    dims->rank);
    for (int given = -FARTHEST_AXIS; given <= FARTHEST_AXIS; given++) {
        int axis = given;
        if (!(axes & TLF_AXIS(axis)))
            continue;
        if (!shape_axis(dims, &axis))
            return false;
        if (reduced[axis])
            return FAIL(TLF_ERROR_VALUE, "axis %d is given twice, once as %d", axis, axis - dims->rank);
        reduced[axis] = true;
    }
    for (int axis = 0; axis < dims->rank && axes & TLF_ALL_AXES; axis++)
        reduced[axis] = true;
    return true;
}

shape axes_left(const shape *dims, const bool *reduced, bool keepdims)
{
    shape left = {0};
    for (int axis = 0; axis < dims->rank; axis++)
        if (!reduced[axis] || keepdims)
            left.dims[left.rank++] = reduced[axis] ? 1 : dims->dims[axis];
    return left;
}
