#include "api/common/runs.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"

tlf_array *run_borders(const tlf_array *keys)
{
    if (!keys)
        return NULL;
    shape line_end = keys->shape;
    line_end.dims[line_end.rank - 1] = 1;
    tlf_array *edge = tlf_ones(keys->context, TLF_BOOL, line_end.rank, line_end.dims);
    if (last_dim(keys) == 0)
        return edge;
    tlf_array *before = slice_last(keys, 0, -1), *after = slice_last(keys, 1, TLF_EDGE);
    tlf_array *differ = tlf_not_equal(before, after);
    if (dtype_is_inexact(keys->dtype))
        differ = tlf_logical_and(differ, tlf_logical_or(tlf_equal(before, before), tlf_equal(after, after)));
    return tlf_concat(3, (tlf_array *[]){edge, differ, edge}, -1);
}
