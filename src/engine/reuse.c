#include "engine/reuse.h"

#include <math.h>

#include "core/rearrange.h"
#include "engine/evaluate.h"

enum { MOST_SHARED_USES = 8 }; /* a formula seldom names one value more often */

/* What reading a stored element saves. */
static double saving_of(const expression *e)
{
    return expression_cost(e) - (COST_READ + COST_STEP);
}

/* Storing costs a launch, a write and a read. What is broadcast along the rows that it folds is computed once a row. */
static bool repetition_pays(tlf_context *context, const expression *e, int64_t count, int64_t reads)
{
    double price = (double)launch_cost(context_traits(context)) + 2.0 * COST_READ * (double)count;
    return reads > count && reads != count * e->fold_length && (double)(reads - count) * saving_of(e) > price;
}

/* A second computation often is the last, and costs about as much as storing, so it is the third that is saved. Work
 * that an expression took over from its operands counts as one: that is what ends the growth of a value that is carried
 * round a loop. */
bool reuse_calls_for_storing(reuse *history, tlf_context *context, const expression *e, int64_t count, int64_t reads)
{
    uint64_t launches = context_launches(context);
    if (launches != history->launches)
        *history = (reuse){launches, .computed = history->computed + history->wanted};
    double share = (double)count / (double)shape_size(&e->shape);
    history->wanted = fmax(history->wanted, share);
    history->asked += share;

    bool is_read_again = history->computed + e->repeats_work >= 2 || history->asked > MOST_SHARED_USES;
    return (is_read_again ? saving_of(e) > 0 : repetition_pays(context, e, count, reads)) &&
           has_room_to_store(context, e);
}

bool reuse_along_axes(tlf_context *context, expression *e, int64_t reads)
{
    shape whole = e->shape, varying = whole;
    for (int axis = 0; axis < whole.rank; axis++) {
        bool varies = false;
        for (int i = 0; i < e->leaf_count; i++)
            varies |= e->leaves[i].layout.strides[axis] != 0;
        varying.dims[axis] = varies ? whole.dims[axis] : 1;
    }
    if (shape_size(&varying) >= shape_size(&whole))
        return true;

    e->shape = varying;
    bool stores = repetition_pays(context, e, shape_size(&varying), reads) && has_room_to_store(context, e);
    if (stores && !store_elements(context, e))
        return false;
    expression_broadcast(e, &whole);
    return true;
}
