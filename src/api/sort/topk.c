/* The best k of a line lie in the k groups whose own best are best. So one reduction leaves only the groups' bests, and
 * then those k groups, to choose among; with groups of sqrt(n / k), both are sqrt(n k) long. */
#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/sort/sort.h"
#include "core/integers.h"
#include "engine/scope.h"

enum { LEAST_GROUP = 8, LEAST_TO_SIFT = 1 << 15 };

/* Of a matrix, which may be NULL. */
static tlf_array *choose(const tlf_array *lines, int64_t k, bool smallest, tlf_array **positions);

/* Ascending positions, among which are those of each line's best k. */
static tlf_array *candidates_of(const tlf_array *lines, int64_t k, bool smallest, int64_t group)
{
    int64_t rows = lines->shape.dims[0], length = last_dim(lines), grouped = length / group * group;
    tlf_array *groups = reshaped(slice_last(lines, 0, grouped), (shape){3, {rows, length / group, group}});
    tlf_array *bests = (smallest ? tlf_min : tlf_max)(groups, TLF_AXIS(2), TLF_OPTS(tlf_reduce_opts, .skip_nan = true));
    tlf_array *chosen;
    if (!choose(bests, k, smallest, &chosen))
        return NULL;

    tlf_array *starts = tlf_mul(tlf_expand_dims(sort_lines(chosen, false, NULL), 2), tlf_int(lines, group));
    tlf_array *members = tlf_add(starts, tlf_arange(lines->context, TLF_I64, 0, group, 1));
    tlf_array *rest = tlf_arange(lines->context, TLF_I64, grouped, length, 1);
    return tlf_concat(2,
                      (tlf_array *[]){reshaped(members, (shape){2, {rows, k * group}}),
                                      tlf_broadcast_to(rest, 2, (int64_t[]){rows, length - grouped})},
                      1);
}

static tlf_array *choose(const tlf_array *lines, int64_t k, bool smallest, tlf_array **positions)
{
    if (!lines)
        return NULL;
    int64_t group = floor_pow2((int64_t)sqrt((double)last_dim(lines) / (double)max64(k, 1)));
    tlf_array *values;
    if (group < LEAST_GROUP || tlf_size(lines) < LEAST_TO_SIFT || DTYPES[lines->dtype].kind == KIND_COMPLEX) {
        values = tlf_copy(slice_last(sort_lines(lines, !smallest, positions), 0, k));
        *positions = values ? tlf_copy(slice_last(*positions, 0, k)) : NULL;
    } else {
        tlf_array *candidates = candidates_of(lines, k, smallest, group);
        values = choose(gather_along(lines, 1, candidates), k, smallest, positions);
        *positions = values ? gather_along(candidates, 1, *positions) : NULL;
    }
    return *positions ? values : NULL;
}

static bool topk(results *out, const tlf_array *x, int64_t k, int axis, const tlf_topk_opts *opts)
{
    tlf_topk_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return false;
    if (k < 0 || k > x->shape.dims[axis])
        return FAIL(TLF_ERROR_VALUE, "k %" PRId64 " is outside 0 to %" PRId64 ", the length of axis %d", k,
                    x->shape.dims[axis], axis);
    tlf_array *lines = slice_last(tlf_swap_axes(x, axis, -1), 0, k ? TLF_EDGE : 0), *positions = NULL;
    if (!lines)
        return false;
    shape dims = lines->shape;
    dims.dims[dims.rank - 1] = 1;
    tlf_array *values =
        choose(reshaped(lines, (shape){2, {shape_size(&dims), last_dim(lines)}}), k, options.smallest, &positions);
    dims.dims[dims.rank - 1] = k;
    out->made[0] = tlf_swap_axes(reshaped(values, dims), axis, -1);
    out->made[1] = tlf_swap_axes(reshaped(positions, dims), axis, -1);
    return values;
}

tlf_status tlf_topk(const tlf_array *x, int64_t k, int axis, tlf_array **values, tlf_array **indices,
                    const tlf_topk_opts *opts)
{
    results out = {.slots = {values, indices}};
    return x ? COMPOSE_RESULTS("topk", &out, topk(&out, x, k, axis, opts)) : refuse_results("topk", &out);
}
