#include "engine/reuse.h"

#include <math.h>

#include "engine/evaluate.h"

/* Storing costs a launch, a write and a read. A second computation often is the last, and costs about as much, so it is
 * the third that is saved. Work that an expression took over from its operands counts as one: that is what ends the
 * growth of a value that is carried round a loop. */
bool reuse_calls_for_storing(reuse *history, tlf_context *context, const expression *e, int64_t count, int64_t reads)
{
    uint64_t launches = context_launches(context);
    if (launches != history->launches)
        *history = (reuse){launches, 0, history->computed + history->wanted};
    history->wanted = fmax(history->wanted, (double)count / (double)shape_size(&e->shape));

    double saving = expression_cost(e) - (COST_READ + COST_STEP);
    double price = (double)launch_cost(context_traits(context)) + 2.0 * COST_READ * (double)count;
    bool is_read_again = history->computed + e->repeats_work >= 2;
    bool is_broadcast = (double)(reads - count) * saving > price;
    return saving > 0 && (is_read_again || is_broadcast) && has_room_to_store(context, e);
}
