#include <tilefire/scan.h>

#include "api/common/fold_input.h"
#include "api/common/options.h"

static tlf_array *scan(const tlf_array *x, tlf_op op, int axis, const tlf_scan_opts *opts)
{
    tlf_scan_opts options;
    combiner_id id;
    combiner fold;
    if (!combiner_of_op(&id, op, TLF_MAX) || !options_read(&options, sizeof options, opts) ||
        !shape_axis(&x->shape, &axis) || !combiner_plan(&fold, id, x->dtype, options.dtype, array_has_f64(x)))
        return NULL;
    fold.skip_nan = options.skip_nan;

    bool scanned[TLF_MAX_RANK] = {false};
    scanned[axis] = true;
    fold_input input;
    if (!fold_input_open(&input, x, scanned, &fold))
        return NULL;
    tlf_array *result =
        fold_input_scan(&input, x->context, &x->shape, &fold, (scan_form){options.exclusive, options.reverse});
    expression_release(&input.elements);
    return result;
}

tlf_array *tlf_scan(const tlf_array *x, tlf_op op, int axis, const tlf_scan_opts *opts)
{
    return x ? deliver("scan", scan(x, op, axis, opts)) : NULL;
}
