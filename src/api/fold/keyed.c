#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/common/runs.h"
#include "api/common/segments.h"
#include "backend/fold.h"
#include "engine/scope.h"

/* Gives the values as the combiner wants them, with `axis` and `place` exchanged. */
static tlf_array *plan_fold(combiner *fold, const tlf_array *values, tlf_op op, int axis, int place,
                            const tlf_reduce_opts *options)
{
    combiner_id id;
    if (!combiner_of_op(&id, op, TLF_COUNT_NONZERO) ||
        !combiner_plan(fold, id, op == TLF_COUNT ? TLF_BOOL : values->dtype, options->dtype, array_has_f64(values)))
        return NULL;
    if (!check_ddof(options->ddof))
        return NULL;
    fold->skip_nan = options->skip_nan;
    fold->ddof = options->ddof;

    if (op == TLF_COUNT)
        values = options->skip_nan ? tlf_equal(values, values)
                                   : tlf_ones(values->context, TLF_BOOL, values->shape.rank, values->shape.dims);
    tlf_array *lines = tlf_swap_axes(values, axis, place);
    bool against_the_grain = lines && layout_fastest_axis(&lines->layout, &lines->shape) != lines->shape.rank - 1;
    return against_the_grain ? tlf_copy(lines) : lines;
}

/* `length` is that of the result's lines. */
static tlf_array *fold_runs(const tlf_array *lines, const tlf_array *ends, const combiner *fold, keyed_form form,
                            int64_t length)
{
    if (!lines || !(ends = tlf_broadcast_to(ends, lines->shape.rank, lines->shape.dims)))
        return NULL;
    shape dims = lines->shape;
    dims.dims[dims.rank - 1] = length;
    tlf_array *result = scoped(array_new(lines->context, fold->result, &dims));
    if (!result || array_is_empty(result) || array_is_empty(lines))
        return result;

    expression elements, truths;
    if (!array_input(lines, fold->input, "keyed", &elements))
        return NULL;
    bool queued = array_input(ends, TLF_BOOL, "nonzero", &truths);
    if (queued) {
        queued = launch_keyed(lines->context, array_buffer(result), &elements, &truths, fold, form);
        expression_release(&truths);
    }
    expression_release(&elements);
    return queued ? result : NULL;
}

static tlf_array *scan_by_key(const tlf_array *keys, const tlf_array *values, tlf_op op, int axis,
                              const tlf_scan_opts *opts)
{
    tlf_scan_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&values->shape, &axis) ||
        !check_lines(keys, "keys", values, axis))
        return NULL;
    bool gives_positions = op == TLF_ARGMIN || op == TLF_ARGMAX;
    if (gives_positions && options.exclusive)
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "argmin and argmax cannot be exclusive: a run's first would have no position");
    combiner fold;
    tlf_array *lines = plan_fold(&fold, values, op, axis, -1,
                                 &(tlf_reduce_opts){.skip_nan = options.skip_nan, .dtype = options.dtype});
    if (!lines)
        return NULL;

    int64_t length = last_dim(lines);
    tlf_array *borders = run_borders(keys->shape.rank == 1 ? keys : tlf_swap_axes(keys, axis, -1));
    if (options.reverse) {
        lines = tlf_flip(lines, -1);
        borders = tlf_flip(borders, -1);
    }
    tlf_array *result =
        fold_runs(lines, slice_last(borders, 1, TLF_EDGE), &fold, (keyed_form){.exclusive = options.exclusive}, length);
    if (options.reverse && gives_positions)
        result = tlf_sub(tlf_int(result, length - 1), result);
    return tlf_swap_axes(options.reverse ? tlf_flip(result, -1) : result, axis, -1);
}

tlf_array *tlf_scan_by_key(const tlf_array *keys, const tlf_array *values, tlf_op op, int axis,
                           const tlf_scan_opts *opts)
{
    return keys && values ? COMPOSE("scan_by_key", scan_by_key(keys, values, op, axis, opts)) : NULL;
}

static bool reduce_by_key(results *out, const tlf_array *keys, const tlf_array *values, tlf_op op, int axis,
                          const tlf_reduce_opts *opts)
{
    tlf_reduce_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&values->shape, &axis) ||
        !array_check_context(values, keys, "keys"))
        return false;
    if (!shape_equal(&keys->shape, &(shape){1, {values->shape.dims[axis]}}))
        return FAIL(TLF_ERROR_VALUE, "keys of shape %s are not a vector as long as axis %d of shape %s",
                    SHAPE_TEXT(&keys->shape), axis, SHAPE_TEXT(&values->shape));
    combiner fold;
    tlf_array *lines = plan_fold(&fold, values, op, axis, -1, &options), *borders = lines ? run_borders(keys) : NULL;
    tlf_array *starts = borders ? slice_last(nonzero_positions(borders), 0, -1) : NULL;
    if (!starts)
        return false;
    tlf_array *folded =
        fold_runs(lines, slice_last(borders, 1, TLF_EDGE), &fold, (keyed_form){.reduces = true}, tlf_size(starts));
    out->made[0] = out->slots[0] ? gather_along(keys, 0, starts) : NULL;
    out->made[1] = tlf_swap_axes(folded, axis, -1);
    return true;
}

tlf_status tlf_reduce_by_key(const tlf_array *keys, const tlf_array *values, tlf_op op, int axis, tlf_array **run_keys,
                             tlf_array **reduced, const tlf_reduce_opts *opts)
{
    results out = {.slots = {run_keys, reduced}};
    return keys && values ? COMPOSE_RESULTS("reduce_by_key", &out, reduce_by_key(&out, keys, values, op, axis, opts))
                          : refuse_results("reduce_by_key", &out);
}

static tlf_array *reduce_segments(const tlf_array *values, const tlf_array *offsets, tlf_op op, int axis,
                                  const tlf_reduce_opts *opts)
{
    tlf_reduce_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&values->shape, &axis) ||
        !array_check_context(values, offsets, "offsets"))
        return NULL;
    if (op == TLF_ARGMIN || op == TLF_ARGMAX)
        return FAIL_NULL(TLF_ERROR_VALUE, "argmin and argmax are not taken: an empty segment would have no position");
    combiner fold;
    interval ends;
    tlf_array *lines = plan_fold(&fold, values, op, axis, 0, &options);
    if (!lines || !check_offsets(offsets, values->shape.dims[axis], &ends))
        return NULL;

    tlf_array *from_zero = tlf_sub(as_type(offsets, TLF_I64), tlf_int(offsets, ends.first));
    segments parts = {tlf_copy(as_type(from_zero, ends.last > INT32_MAX ? TLF_I64 : TLF_I32)),
                      .length = ends.last - ends.first};
    tlf_array *folded =
        parts.offsets ? fold_segments(&parts, tlf_slice(lines, 0, ends.first, ends.last, 1), &fold) : NULL;
    segments_forget(&parts);
    return tlf_swap_axes(folded, axis, 0);
}

tlf_array *tlf_reduce_segments(const tlf_array *values, const tlf_array *offsets, tlf_op op, int axis,
                               const tlf_reduce_opts *opts)
{
    return values && offsets ? COMPOSE("reduce_segments", reduce_segments(values, offsets, op, axis, opts)) : NULL;
}
