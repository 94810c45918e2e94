/* Derivatives and integrals on a grid. */
#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "engine/scope.h"

/* (x[start + distance:] - x[start:]) / (distance * spacing), for `count` elements. */
static tlf_array *slope(const tlf_array *x, int axis, int64_t start, int64_t count, int64_t distance, double spacing)
{
    tlf_array *rise = tlf_sub(tlf_slice(x, axis, start + distance, start + distance + count, 1),
                              tlf_slice(x, axis, start, start + count, 1));
    return tlf_div(rise, tlf_real(x, (double)distance * spacing));
}

static tlf_array *gradient(const tlf_array *x, int axis, double spacing)
{
    if (!shape_axis(&x->shape, &axis))
        return NULL;
    int64_t length = x->shape.dims[axis];
    if (length < 2)
        return FAIL_NULL(TLF_ERROR_VALUE, "axis %d has length %" PRId64 ", and at least 2 is needed", axis, length);
    if (!dtype_is_inexact(x->dtype))
        x = tlf_cast(x, statistic_type(x, x->dtype));
    tlf_array *parts[] = {slope(x, axis, 0, 1, 1, spacing), slope(x, axis, 0, length - 2, 2, spacing),
                          slope(x, axis, length - 2, 1, 1, spacing)};
    return tlf_concat(3, parts, axis);
}

tlf_array *tlf_gradient(const tlf_array *x, int axis, double spacing)
{
    return x ? COMPOSE("gradient", gradient(x, axis, spacing)) : NULL;
}

static tlf_array *summed_area_table(const tlf_array *x)
{
    if (!shape_check_rank(&x->shape, 2, "areas"))
        return NULL;
    return tlf_scan(tlf_scan(x, TLF_SUM, -1, NULL), TLF_SUM, -2, NULL);
}

tlf_array *tlf_summed_area_table(const tlf_array *x)
{
    return x ? COMPOSE("summed_area_table", summed_area_table(x)) : NULL;
}
