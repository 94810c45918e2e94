/* The indices of a pair fall in four groups. Both arrays have the batch indices and the summed ones, and each has free
 * indices of its own. That is a matmul of (batch, free, summed) by (batch, summed, free), if the free indices of each
 * and the summed ones can be made one axis each. The work here is to do that with views wherever strides allow. */
#include "api/linalg/einsum_pair.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/linalg/gemm.h"
#include "core/integers.h"
#include "engine/scope.h"

/* One of the pair, on its way to being a batch of matrices. */
typedef struct matrix_side {
    const indexed_array *x;
    index_list rows; /* the free indices that make one axis. Any others join the batch */
    bool is_copied;
} matrix_side;

static int64_t stride_of(const indexed_array *x, int index)
{
    return x->array->layout.strides[index_find(&x->axes, index)];
}

static int fastest_index(const indexed_array *x)
{
    return x->axes.at[layout_fastest_axis(&x->array->layout, &x->array->shape)];
}

static int64_t length_of(const einsum_step *step, const index_list *list)
{
    shape dims = shape_of_indices(step->equation, list);
    return shape_size(&dims);
}

/* Appends the indices of `from` that are in `set` and not in `list` yet. */
static void append_among(index_list *list, const index_list *from, index_set set)
{
    set &= ~indices_of(list);
    for (int i = 0; i < from->count; i++)
        if (set & index_bit(from->at[i]))
            index_append(list, from->at[i]);
}

/* Those of the output come first, in its order, and then the others as the two lists have them. */
static index_list in_wanted_order(const einsum_step *step, index_set set, const index_list *a, const index_list *b)
{
    index_list list = {0};
    append_among(&list, step->wanted, set);
    append_among(&list, a, set);
    append_among(&list, b, set);
    return list;
}

/* From the one that strides furthest. */
static index_list in_memory_order(const indexed_array *x, index_set set)
{
    index_list list = {0};
    append_among(&list, &x->axes, set);
    for (int i = 1; i < list.count; i++) {
        uint8_t index = list.at[i];
        int place = i;
        for (; place > 0 && abs64(stride_of(x, list.at[place - 1])) < abs64(stride_of(x, index)); place--)
            list.at[place] = list.at[place - 1];
        list.at[place] = index;
    }
    return list;
}

/* The indices from `start` on that `x` steps through as one axis. */
static index_list run_from(const einsum_step *step, const indexed_array *x, const index_list *list, int start)
{
    index_list run = {0};
    for (int i = start; i < list->count; i++) {
        int index = list->at[i];
        if (i > start && stride_of(x, list->at[i - 1]) != stride_of(x, index) * step->equation->lengths[index])
            break;
        index_append(&run, index);
    }
    return run;
}

tlf_array *einsum_arrange(const indexed_array *x, const index_list *order)
{
    if (!x->array)
        return NULL;
    shape dims = {.rank = order->count};
    layout placed = {.offset = x->array->layout.offset};
    for (int i = 0; i < order->count; i++) {
        int axis = index_find(&x->axes, order->at[i]);
        dims.dims[i] = axis < 0 ? 1 : x->array->shape.dims[axis];
        placed.strides[i] = axis < 0 ? 0 : x->array->layout.strides[axis];
    }
    return scoped(array_alias(x->array, &dims, &placed));
}

/* A lazy product, which the sum, if there is one, computes as it reads. It takes any strides. */
static indexed_array multiply_and_sum(const einsum_step *step, const indexed_array *a, const indexed_array *b)
{
    index_list order = in_wanted_order(step, step->kept, &a->axes, &b->axes);
    indexed_array product = {.axes = order};
    append_among(&order, &a->axes, ~step->kept);
    tlf_dtype dtype = computed_type(a->array->dtype);
    product.array = tlf_mul(as_type(einsum_arrange(a, &order), dtype), einsum_arrange(b, &order));

    tlf_axes summed = 0;
    for (int axis = product.axes.count; axis < order.count; axis++)
        summed |= TLF_AXIS(axis);
    if (summed)
        product.array = tlf_sum(product.array, summed, TLF_OPTS(tlf_reduce_opts, .dtype = dtype));
    return product;
}

/* If the free indices make several runs, one of them is the rows: that which is contiguous, or else the longest. */
static matrix_side plan_side(const einsum_step *step, const indexed_array *x, index_set own, const index_list *summed)
{
    matrix_side side = {.x = x};
    index_list all = in_memory_order(x, own);
    for (int start = 0; start < all.count;) {
        index_list run = run_from(step, x, &all, start);
        bool is_fastest = index_find(&run, fastest_index(x)) >= 0;
        if (is_fastest || length_of(step, &run) > length_of(step, &side.rows))
            side.rows = run;
        start = is_fastest ? all.count : start + run.count;
    }
    side.is_copied = run_from(step, x, summed, 0).count < summed->count ||
                     (side.rows.count < all.count && length_of(step, &side.rows) < LEAST_BATCHED_SIDE);
    if (side.is_copied)
        side.rows = in_wanted_order(step, own, &all, &all);
    return side;
}

typedef struct matmul_plan {
    matrix_side sides[2];
    index_list summed;
    double copied; /* elements */
} matmul_plan;

/* The summed indices need one order in both arrays. Here it is the one that they have in `leader`. */
static matmul_plan plan_matmul(const einsum_step *step, const indexed_array *a, const indexed_array *b,
                               const indexed_array *leader)
{
    index_set in_a = indices_of(&a->axes), in_b = indices_of(&b->axes);
    matmul_plan plan = {.summed = in_memory_order(leader, ~step->kept)};
    plan.sides[0] = plan_side(step, a, in_a & ~in_b, &plan.summed);
    plan.sides[1] = plan_side(step, b, in_b & ~in_a, &plan.summed);
    for (int i = 0; i < 2; i++)
        plan.copied += plan.sides[i].is_copied ? (double)tlf_size(plan.sides[i].x->array) : 0;
    return plan;
}

static bool sums_along_fastest(const matrix_side *side, const index_list *summed)
{
    return index_find(summed, fastest_index(side->x)) >= 0;
}

/* The result is row-major, so the output's order decides. Failing that, both matrices had best be row-major too. */
static bool goes_left(const einsum_step *step, const matrix_side *side, const matrix_side *other,
                      const index_list *summed)
{
    int own = side->rows.count ? index_find(step->wanted, side->rows.at[0]) : -1;
    int others = other->rows.count ? index_find(step->wanted, other->rows.at[0]) : -1;
    if (own >= 0 && others >= 0)
        return own < others;
    return sums_along_fastest(side, summed) && !sums_along_fastest(other, summed);
}

/* (batch..., rows, summed) on the left, and (batch..., summed, rows) on the right. A copy keeps the group that was
 * contiguous so, which spares it a transpose. */
static tlf_array *as_matrices(const einsum_step *step, const matrix_side *side, const index_list *batch,
                              const index_list *summed, bool is_left)
{
    index_set own = indices_of(&side->x->axes);
    bool summed_last = sums_along_fastest(side, summed);
    const index_list *outer = summed_last ? &side->rows : summed, *inner = summed_last ? summed : &side->rows;
    index_list order = {0};
    append_among(&order, batch, own);
    append_among(&order, outer, own);
    append_among(&order, inner, own);

    shape dims = shape_of_indices(step->equation, batch);
    for (int axis = 0; axis < batch->count; axis++)
        if (!(own & index_bit(batch->at[axis])))
            dims.dims[axis] = 1;
    dims.dims[dims.rank++] = length_of(step, outer);
    dims.dims[dims.rank++] = length_of(step, inner);
    tlf_array *matrices = reshaped(einsum_arrange(side->x, &order), dims);
    return summed_last == is_left ? matrices : tlf_swap_axes(matrices, -2, -1);
}

/* The rank fits: the batch leaves out a kept index of each side, or a kept and a summed one of the same side. */
static indexed_array run_matmul(const einsum_step *step, const matmul_plan *plan)
{
    bool swaps = goes_left(step, &plan->sides[1], &plan->sides[0], &plan->summed);
    const matrix_side *left = &plan->sides[swaps], *right = &plan->sides[!swaps];
    index_set in_batch = step->kept & ~indices_of(&left->rows) & ~indices_of(&right->rows);
    index_list batch = in_wanted_order(step, in_batch, &left->x->axes, &right->x->axes);

    indexed_array product = {.axes = batch};
    append_among(&product.axes, &left->rows, step->kept);
    append_among(&product.axes, &right->rows, step->kept);
    product.array = reshaped(tlf_matmul(as_matrices(step, left, &batch, &plan->summed, true),
                                        as_matrices(step, right, &batch, &plan->summed, false)),
                             shape_of_indices(step->equation, &product.axes));
    return product;
}

indexed_array einsum_multiply(const einsum_step *step, indexed_array a, indexed_array b)
{
    if (a.array && b.array && (a.array->dtype != b.array->dtype || (a.array->dtype == TLF_F16 && !step->is_last))) {
        a.array = as_type(a.array, TLF_F32); /* only f16 and f32 ever meet */
        b.array = as_type(b.array, TLF_F32);
    }
    if (!a.array || !b.array)
        return (indexed_array){0};
    index_set in_a = indices_of(&a.axes), in_b = indices_of(&b.axes);
    if (in_a == in_b || (in_a | in_b) == step->kept)
        return multiply_and_sum(step, &a, &b);

    matmul_plan plan = plan_matmul(step, &a, &b, &a);
    if (plan.copied > 0) {
        matmul_plan other = plan_matmul(step, &a, &b, &b);
        plan = other.copied < plan.copied ? other : plan;
    }
    /* Against a vector, each element of a matrix is read once, so a copy would cost more than the product. */
    for (int i = 0; i < 2; i++)
        if (plan.sides[i].is_copied && plan.sides[!i].rows.count == 0)
            return multiply_and_sum(step, &a, &b);
    return run_matmul(step, &plan);
}
