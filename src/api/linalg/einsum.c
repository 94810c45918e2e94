/* Reads the subscripts, plans the order, and then multiplies one pair at a time. */
#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/linalg/einsum_pair.h"
#include "api/linalg/einsum_path.h"
#include "api/linalg/einsum_report.h"
#include "engine/scope.h"

typedef struct einsum_call {
    tlf_array *const *operands;
    tlf_einsum_opts options; /* with the type settled */
    einsum_equation equation;
    einsum_plan plan;
    index_list wanted; /* the output's indices, reversed if it is to be column-major */
} einsum_call;

/* Promotion is not associative: i8, u8 and f16 make f16 only if the highest kind goes first, as it does in NumPy. */
static tlf_dtype common_type_of_all(int count, tlf_array *const *operands)
{
    tlf_dtype common = operands[0]->dtype;
    for (int i = 1; i < count; i++)
        if (DTYPES[operands[i]->dtype].kind > DTYPES[common].kind)
            common = operands[i]->dtype;
    for (int i = 0; i < count; i++)
        common = dtype_promote(common, operands[i]->dtype);
    return dtype_available(common, array_has_f64(operands[0]));
}

static bool check_operands(int count, tlf_array *const *operands)
{
    if (count < 1 || count > TLF_EINSUM_MAX_OPERANDS)
        return FAIL(TLF_ERROR_VALUE, "the count of operands, %d, is outside 1 to %d", count, TLF_EINSUM_MAX_OPERANDS);
    if (!check_list(count, operands, "operands") || any_is_null(count, operands))
        return false;
    for (int i = 1; i < count; i++)
        if (!array_check_context(operands[0], operands[i], "operands"))
            return false;
    return true;
}

static bool prepare(einsum_call *call, const char *subscripts, int count, tlf_array *const *operands,
                    const tlf_einsum_opts *opts)
{
    tlf_einsum_opts *options = &call->options;
    if (!check_operands(count, operands) || !options_read(options, sizeof *options, opts))
        return false;
    if ((unsigned)options->order > TLF_ORDER_A)
        return FAIL(TLF_ERROR_VALUE, "order %d is outside 0 to %d", (int)options->order, TLF_ORDER_A);
    call->operands = operands;
    options->dtype = options->dtype ? options->dtype : common_type_of_all(count, operands);
    return dtype_check(options->dtype, array_has_f64(operands[0])) &&
           einsum_read(&call->equation, subscripts, count, operands) &&
           einsum_plan_path(&call->plan, &call->equation, operands, options);
}

/* A view of an operand along its diagonals, without its axes of length 1. */
static indexed_array operand_view(const einsum_call *call, int operand)
{
    const tlf_array *x = call->operands[operand];
    const index_list *written = &call->equation.inputs[operand];
    indexed_array out = {0};
    layout placed = {.offset = x->layout.offset};
    for (int axis = 0; axis < written->count; axis++) {
        if (x->shape.dims[axis] == 1)
            continue;
        if (index_find(&out.axes, written->at[axis]) < 0)
            index_append(&out.axes, written->at[axis]);
        placed.strides[index_find(&out.axes, written->at[axis])] += x->layout.strides[axis];
    }
    shape dims = shape_of_indices(&call->equation, &out.axes);
    out.array = scoped(array_alias(x, &dims, &placed));
    return out;
}

/* That view in the call's type, summed over the indices that nothing else has. */
static indexed_array reduced_operand(const einsum_call *call, int operand)
{
    indexed_array whole = operand_view(call, operand), out = {.array = whole.array};
    tlf_dtype dtype = call->options.dtype;
    if (call->operands[operand]->dtype != dtype)
        out.array = tlf_cast(out.array, dtype);
    tlf_axes summed = 0;
    for (int axis = 0; axis < whole.axes.count; axis++)
        if (call->plan.indices[operand] & index_bit(whole.axes.at[axis]))
            index_append(&out.axes, whole.axes.at[axis]);
        else
            summed |= TLF_AXIS(axis);
    if (summed)
        out.array = tlf_sum(out.array, summed, TLF_OPTS(tlf_reduce_opts, .dtype = computed_type(dtype)));
    return out;
}

/* `made` has the results of the earlier steps. This releases those that it uses, and leaves its own axes there. */
static tlf_array *run_step(const einsum_call *call, indexed_array *made, int number)
{
    const einsum_plan *plan = &call->plan;
    int count = plan->operand_count;
    indexed_array pair[2];
    for (int i = 0; i < 2; i++) {
        int node_id = plan->steps[number][i];
        pair[i] = node_id < count ? reduced_operand(call, node_id) : made[node_id - count];
    }
    einsum_step step = {&call->equation, &call->wanted, plan->indices[count + number], number == plan->step_count - 1};
    made[number] = einsum_multiply(&step, pair[0], pair[1]);
    tlf_release(pair[0].array);
    tlf_release(pair[1].array);
    return made[number].array;
}

static bool check_ranks(const einsum_plan *plan)
{
    for (int step = 0; step < plan->step_count; step++) {
        int rank = __builtin_popcountll(plan->indices[plan->operand_count + step]);
        if (rank > TLF_MAX_RANK)
            return FAIL(TLF_ERROR_VALUE, "step %d of the path gives a result of %d axes, and the limit is %d", step,
                        rank, TLF_MAX_RANK);
    }
    return true;
}

/* Each step has a scope of its own, so that its copies are gone before the next makes any. */
static indexed_array run_plan(const einsum_call *call)
{
    indexed_array made[TLF_EINSUM_MAX_OPERANDS - 1];
    if (call->plan.step_count < 1)
        return reduced_operand(call, 0);
    if (!check_ranks(&call->plan))
        return (indexed_array){0};
    for (int step = 0; step < call->plan.step_count; step++)
        if (!COMPOSE("einsum", run_step(call, made, step)))
            return (indexed_array){0};
    return made[call->plan.step_count - 1];
}

static bool has_empty_operand(const einsum_call *call)
{
    for (int i = 0; i < call->equation.operand_count; i++)
        if (array_is_empty(call->operands[i]))
            return true;
    return false;
}

static bool is_column_major(const tlf_array *x)
{
    int64_t stride = 1;
    for (int axis = 0; axis < x->shape.rank; stride *= x->shape.dims[axis++])
        if (x->shape.dims[axis] > 1 && x->layout.strides[axis] != stride)
            return false;
    return true;
}

static index_list wanted_order(const einsum_call *call)
{
    const index_list *output = &call->equation.output;
    bool reverses = call->options.order == TLF_ORDER_F || call->options.order == TLF_ORDER_A;
    for (int i = 0; call->options.order == TLF_ORDER_A && i < call->equation.operand_count; i++)
        reverses &= is_column_major(call->operands[i]);
    index_list wanted = {0};
    for (int i = 0; i < output->count; i++)
        index_append(&wanted, output->at[reverses ? output->count - 1 - i : i]);
    return wanted;
}

static bool is_view(const einsum_call *call)
{
    const einsum_equation *equation = &call->equation;
    return equation->operand_count == 1 && equation->output.count > 0 &&
           equation->output.count == equation->index_count && call->operands[0]->dtype == call->options.dtype;
}

/* The result, with its axes in the wanted order. */
static tlf_array *contract(const einsum_call *call)
{
    const tlf_array *first = call->operands[0];
    tlf_dtype dtype = call->options.dtype;
    shape dims = shape_of_indices(&call->equation, &call->wanted);
    if (!shape_check(&dims))
        return NULL;
    if (has_empty_operand(call))
        return tlf_zeros(first->context, dtype, dims.rank, dims.dims);

    indexed_array product = run_plan(call);
    tlf_array *result = einsum_arrange(&product, &call->wanted);
    /* A sum over axes of length 1 has computed nothing, and must not be a view all the same. */
    if (result && (result->dtype != dtype || result->storage == first->storage))
        result = tlf_cast(result, dtype);
    return call->options.order == TLF_ORDER_K ? result : tlf_contiguous(result);
}

static tlf_array *einsum(const char *subscripts, int count, tlf_array *const *operands, const tlf_einsum_opts *opts)
{
    einsum_call call;
    if (!prepare(&call, subscripts, count, operands, opts))
        return NULL;
    call.wanted = wanted_order(&call);
    indexed_array result = is_view(&call) ? operand_view(&call, 0) : (indexed_array){contract(&call), call.wanted};
    return einsum_arrange(&result, &call.equation.output);
}

tlf_array *tlf_einsum(const char *subscripts, int count, tlf_array *const *operands, const tlf_einsum_opts *opts)
{
    return any_is_null(count, operands) ? NULL : COMPOSE("einsum", einsum(subscripts, count, operands, opts));
}

tlf_status tlf_einsum_path(const char *subscripts, int count, tlf_array *const *operands, int *path, char **report,
                           const tlf_einsum_opts *opts)
{
    einsum_call call;
    bool is_planned = prepare(&call, subscripts, count, operands, opts);
    if (is_planned && path)
        einsum_write_path(&call.plan, path);
    if (report)
        *report = is_planned ? einsum_report(&call.equation, &call.plan) : NULL;
    return conclude("einsum_path", is_planned && (!report || *report));
}
