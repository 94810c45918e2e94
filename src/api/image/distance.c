/* A squared distance is a sum over the axes, so the nearest zero is found an axis at a time. After each, every element
 * has its *cost*: the squared distance to the nearest zero that differs from it only on the axes so far. */
#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/image.h"
#include "engine/scope.h"

enum {
    LONGEST_AXIS = 1 << 30,
    LONGEST_SEARCH = 1 << 16, /* one item may search a whole line */
};

typedef struct transform {
    double spacing[TLF_MAX_RANK], unit; /* in units of the widest, so that no square overflows */
    tlf_dtype cost_type;
    tlf_array *costs;
    bool finds_zeros;
    tlf_array *zeros[TLF_MAX_RANK]; /* their coordinates, on the axes so far */
} transform;

static bool plan_transform(transform *plan, const tlf_array *x, const double *spacing)
{
    double diagonal = 0;
    bool is_even = true;
    for (int axis = 0; axis < x->shape.rank; axis++) {
        double own = plan->spacing[axis] = spacing ? spacing[axis] : 1;
        if (!(own > 0 && own < INFINITY))
            return FAIL(TLF_ERROR_VALUE, "spacing %g is not a finite number above 0", own);
        if (x->shape.dims[axis] > LONGEST_AXIS)
            return FAIL(TLF_ERROR_VALUE, "axis %d has length %" PRId64 ", and the most is %d", axis,
                        x->shape.dims[axis], LONGEST_AXIS);
        is_even &= own == plan->spacing[0];
        plan->unit = fmax(plan->unit, own);
        diagonal += pow((double)x->shape.dims[axis], 2);
    }
    plan->unit = is_even ? plan->unit : exp2(logb(plan->unit)); /* which rounds nothing */
    for (int axis = 0; axis < x->shape.rank; axis++)
        plan->spacing[axis] /= plan->unit;
    plan->cost_type = is_even && diagonal < NO_SITE ? TLF_U32 : statistic_type(x, TLF_I64);
    return true;
}

/* SciPy takes the axes in order, and that decides which of two equally near zeros it names. */
static int first_axis(const shape *dims)
{
    int longest = 0;
    for (int axis = 1; axis < dims->rank; axis++)
        longest = dims->dims[axis] > dims->dims[longest] ? axis : longest;
    return dims->dims[longest] > LONGEST_SEARCH ? longest : 0;
}

static tlf_array *no_site(const transform *plan, const tlf_array *like)
{
    return plan->cost_type == TLF_U32 ? tlf_int(like, NO_SITE) : tlf_real(like, INFINITY);
}

/* Along the first axis, the candidates are the last zero so far and the next one. It gives the costs and the zeros. */
static bool scan_for_zeros(results *out, const transform *plan, const tlf_array *x, int axis)
{
    int64_t length = x->shape.dims[axis];
    tlf_array *here = tlf_arange(x->context, TLF_I32, 0, length, 1), *is_set = as_type(x, TLF_BOOL);
    if (!here || !(here = lay_along(here, x->shape.rank, axis)))
        return false;
    tlf_array *last = tlf_scan(tlf_where(is_set, tlf_int(x, -length), here), TLF_MAX, axis, NULL);
    tlf_array *next = tlf_scan(tlf_where(is_set, tlf_int(x, 2 * length - 1), here), TLF_MIN, axis,
                               TLF_OPTS(tlf_scan_opts, .reverse = true));
    tlf_array *back = tlf_sub(here, last), *ahead = tlf_sub(next, here), *gap = tlf_minimum(back, ahead);
    tlf_array *distance = tlf_cast(gap, plan->cost_type);
    if (plan->cost_type != TLF_U32)
        distance = tlf_mul(distance, tlf_real(x, plan->spacing[axis]));
    out->made[0] = tlf_copy(tlf_where(tlf_less(gap, tlf_int(x, length)), tlf_square(distance), no_site(plan, x)));
    out->made[1] = plan->finds_zeros ? tlf_copy(tlf_where(tlf_less_equal(back, ahead), last, next)) : NULL;
    return true;
}

static bool search_axis(transform *plan, int axis)
{
    tlf_array *costs = plan->costs;
    const shape *dims = &costs->shape;
    int64_t length = dims->dims[axis], inner = layout_dense(dims).strides[axis];
    tlf_array *sites = scoped(array_new(costs->context, TLF_I32, dims));
    plan->costs = sites ? scoped(array_new(costs->context, plan->cost_type, dims)) : NULL;
    buffer *earlier = plan->costs ? array_packed(costs) : NULL;
    bool queued =
        earlier &&
        launch_nearest_sites(costs->context, array_buffer(sites), array_buffer(plan->costs), earlier, plan->cost_type,
                             (fold_extent){tlf_size(costs) / length / inner, length, inner}, plan->spacing[axis]);
    buffer_release(earlier);
    for (int other = 0; other < dims->rank && queued; other++)
        if (plan->zeros[other])
            queued = (plan->zeros[other] = gather_along(plan->zeros[other], axis, as_type(sites, TLF_I64)));
    tlf_release(costs);
    if (plan->finds_zeros)
        plan->zeros[axis] = sites;
    else
        tlf_release(sites);
    return queued;
}

static bool distance_transform(results *out, const tlf_array *x, const tlf_distance_opts *opts)
{
    tlf_distance_opts options;
    transform plan = {.finds_zeros = out->slots[1]};
    if (!options_read(&options, sizeof options, opts) || !shape_check_rank(&x->shape, 1, "distances") ||
        !plan_transform(&plan, x, options.spacing))
        return false;
    int rank = x->shape.rank, first = first_axis(&x->shape);
    if (array_is_empty(x)) {
        plan.costs = scoped(array_new(x->context, plan.cost_type, &x->shape));
        for (int axis = 0; axis < rank; axis++)
            plan.zeros[axis] = tlf_cast(plan.costs, TLF_I32);
    } else {
        results scanned = {.slots = {&plan.costs, plan.finds_zeros ? &plan.zeros[first] : NULL}};
        bool found =
            COMPOSE_RESULTS("distance_transform", &scanned, scan_for_zeros(&scanned, &plan, x, first)) == TLF_OK;
        for (int axis = 0; axis < rank && found; axis++)
            found = axis == first || search_axis(&plan, axis);
        if (!found)
            return false;
    }
    tlf_array *has_zero = tlf_less(plan.costs, no_site(&plan, x));
    tlf_array *distances = tlf_mul(tlf_sqrt(as_type(plan.costs, statistic_type(x, TLF_I64))), tlf_real(x, plan.unit));
    out->made[0] = tlf_where(has_zero, distances, tlf_real(x, INFINITY));
    out->made[1] = plan.finds_zeros ? tlf_where(has_zero, tlf_stack(rank, plan.zeros, 0), tlf_int(x, -1)) : NULL;
    return true;
}

tlf_status tlf_distance_transform(const tlf_array *x, tlf_array **distances, tlf_array **nearest,
                                  const tlf_distance_opts *opts)
{
    results out = {.slots = {distances, nearest}};
    return x ? COMPOSE_RESULTS("distance_transform", &out, distance_transform(&out, x, opts))
             : refuse_results("distance_transform", &out);
}
