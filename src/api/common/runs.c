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
    tlf_array *differ = tlf_logical_not(same_keys(slice_last(keys, 0, -1), slice_last(keys, 1, TLF_EDGE)));
    return tlf_concat(3, (tlf_array *[]){edge, differ, edge}, -1);
}
