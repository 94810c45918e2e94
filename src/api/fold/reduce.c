#include "api/fold/reduce.h"

#include "api/common/axes.h"
#include "api/common/fold_input.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/fold.h"
#include "engine/evaluate.h"
#include "engine/folds.h"

static bool check_has_values(const shape *dims, const bool *reduced, combiner_id id)
{
    for (int axis = 0; axis < dims->rank && COMBINERS[id].input == INPUT_ORDERED; axis++)
        if (reduced[axis] && dims->dims[axis] == 0)
            return FAIL(TLF_ERROR_VALUE, "axis %d of shape %s is empty, and at least 1 value is needed", axis,
                        SHAPE_TEXT(dims));
    return true;
}

static bool reduce_into(tlf_array *result, fold_input *input, const combiner *fold)
{
    tlf_context *context = result->context;
    expression waiting;
    if (expression_count(&input->elements, OP_PRODUCT) && !store_folds(context, &input->elements))
        return false;
    if (is_row_fold(context, input->extent, fold) && !expression_reads_exposed(&input->elements) &&
        expression_fold(&waiting, &input->elements, input->extent.length, fold, array_buffer(result)))
        return storage_await_fold(result->storage, &waiting);

    bool is_total = fold->id == COMBINE_SUM && !fold->skip_nan && shape_size(&result->shape) == 1;
    if (is_total && is_short_sum(context, &input->elements))
        return store_folds(context, &input->elements) &&
               launch_short_sum(context, array_buffer(result), &input->elements);
    return prepare_input(context, &input->elements, COMBINERS[fold->id].name) &&
           launch_reduce(context, array_buffer(result), &input->elements, input->extent, fold);
}

static tlf_array *reduce(const tlf_array *x, combiner_id id, tlf_axes axes, const tlf_reduce_opts *opts)
{
    tlf_reduce_opts options;
    bool reduced[TLF_MAX_RANK] = {false};
    combiner fold;
    if (!options_read(&options, sizeof options, opts) || !axes_read(&x->shape, axes, reduced) ||
        !combiner_plan(&fold, id, x->dtype, options.dtype, array_has_f64(x)) ||
        !check_has_values(&x->shape, reduced, id))
        return NULL;
    if (!check_ddof(options.ddof))
        return NULL;
    fold.skip_nan = options.skip_nan;
    fold.ddof = options.ddof;

    fold_input input;
    if (!fold_input_arrange(&input, x, reduced, &fold))
        return NULL;
    shape dims = axes_left(&x->shape, reduced, true);
    tlf_array *result = fold_result(&input, x->context, fold.result, &dims);
    if (result && !array_is_empty(result) && !reduce_into(result, &input, &fold))
        result = array_discard(result);
    expression_release(&input.elements);

    return options.keepdims ? result : fold_drop_axes(result, reduced);
}

tlf_array *reduction(combiner_id id, const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return x ? deliver(COMBINERS[id].name, reduce(x, id, axes, opts)) : NULL;
}

tlf_array *tlf_sum(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_SUM, x, axes, opts);
}

tlf_array *tlf_prod(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_PROD, x, axes, opts);
}

tlf_array *tlf_min(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_MIN, x, axes, opts);
}

tlf_array *tlf_max(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_MAX, x, axes, opts);
}

tlf_array *tlf_argmin(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ARGMIN, x, axes, opts);
}

tlf_array *tlf_argmax(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ARGMAX, x, axes, opts);
}

tlf_array *tlf_count_nonzero(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_COUNT_NONZERO, x, axes, opts);
}

tlf_array *tlf_any(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ANY, x, axes, opts);
}

tlf_array *tlf_all(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_ALL, x, axes, opts);
}

tlf_array *tlf_mean(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_MEAN, x, axes, opts);
}

tlf_array *tlf_var(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_VAR, x, axes, opts);
}

tlf_array *tlf_std(const tlf_array *x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    return reduction(COMBINE_STD, x, axes, opts);
}
