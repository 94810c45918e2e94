#include <tilefire/scan.h>

#include "api/fold.h"
#include "api/options.h"

static tlf_array *scan(const tlf_array *x, tlf_op op, int axis, const tlf_scan_opts *opts)
{
    static const combiner_id IDS[] = {
        [TLF_SUM] = COMBINE_SUM, [TLF_PROD] = COMBINE_PROD, [TLF_MIN] = COMBINE_MIN, [TLF_MAX] = COMBINE_MAX};
    if (op < TLF_SUM || op > TLF_MAX)
        return FAIL_NULL(TLF_ERROR_VALUE, "op %d is outside TLF_SUM (%d) to TLF_MAX (%d)", (int)op, TLF_SUM, TLF_MAX);
    tlf_scan_opts options;
    combiner fold;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis) ||
        !combiner_plan(&fold, IDS[op], x->dtype, options.dtype, array_has_f64(x)))
        return NULL;
    fold.skip_nan = options.skip_nan;

    bool scanned[TLF_MAX_RANK] = {false};
    scanned[axis] = true;
    fold_input input;
    if (!fold_input_open(&input, x, scanned, &fold))
        return NULL;
    tlf_array *result = fold_result(&input, x->context, fold.result, &x->shape);
    if (result && !array_is_empty(result) &&
        !launch_scan(x->context, array_buffer(result), &input.elements, input.extent, &fold,
                     (scan_form){options.exclusive, options.reverse}))
        result = array_discard(result);
    expression_release(&input.elements);
    return result;
}

tlf_array *tlf_scan(const tlf_array *x, tlf_op op, int axis, const tlf_scan_opts *opts)
{
    return x ? deliver("scan", scan(x, op, axis, opts)) : NULL;
}
