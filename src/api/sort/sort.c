#include "api/sort/sort.h"

#include <inttypes.h>
#include <string.h>

#include <tilefire/tilefire.h>

#include "api/common/indirect.h"
#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/sort.h"
#include "engine/scope.h"
#include "engine/transfer.h"

enum { LEAST_TO_MEASURE = 1 << 16 };

/* Wide integers seldom use their whole range, and each byte that they leave alone saves a pass. */
static bool measure_range(sort_plan *plan, const tlf_array *keys)
{
    if (plan->wanted_count || dtype_is_inexact(keys->dtype) || DTYPES[keys->dtype].size < 4 ||
        plan->length < LEAST_TO_MEASURE)
        return true;
    tlf_array *lowest = tlf_min(keys, TLF_ALL_AXES, NULL), *highest = tlf_max(keys, TLF_ALL_AXES, NULL);
    uint64_t low, high;
    if (!read_integer(lowest, &low) || !read_integer(highest, &high))
        return false;
    plan->first = plan->descending ? high : low;
    plan->bits = 64 - __builtin_clzll((high - low) | 1);
    return true;
}

/* Three stable sorts, by the least significant key first. */
static tlf_array *sort_complex(const tlf_array *z, bool descending, tlf_array **positions)
{
    int last = z->shape.rank - 1;
    tlf_array *x = tlf_real_part(z), *y = tlf_imag_part(z), *order = NULL;
    tlf_array *nans = tlf_cast(tlf_where(tlf_isnan(x), tlf_add(tlf_isnan(y), tlf_int(z, 2)), tlf_isnan(y)), TLF_U8);
    const tlf_array *keys[] = {y, x, nans};
    for (int pass = 0; pass < 3; pass++) {
        tlf_array *lines = pass ? gather_along(keys[pass], last, order) : y, *moves = NULL;
        tlf_array *sorted = sort_lines(lines, descending && pass < 2, &moves);
        order = !sorted ? NULL : pass ? gather_along(order, last, moves) : moves;
        tlf_release(sorted);
    }
    if (positions)
        *positions = order;
    return gather_along(z, last, order);
}

/* `payload`, if there is any, has 4-byte elements and real keys, and `moved` gets those in place of positions. The
 * plan has only the direction and any wanted positions so far. */
static tlf_array *sort_pairs(const tlf_array *keys, const tlf_array *payload, sort_plan plan, tlf_array **moved)
{
    if (!keys)
        return NULL;
    if (DTYPES[keys->dtype].kind == KIND_COMPLEX)
        return sort_complex(keys, plan.descending, moved);
    int64_t length = last_dim(keys);
    if (length > LONGEST_SORT)
        return FAIL_NULL(TLF_ERROR_VALUE,
                         "a line of %" PRId64 " elements is longer than the %" PRIu32 " that can be sorted", length,
                         LONGEST_SORT);
    tlf_array *sorted = scoped(array_new(keys->context, keys->dtype, &keys->shape));
    if (!sorted ||
        (moved && !(*moved = scoped(array_new(keys->context, payload ? payload->dtype : TLF_I64, &keys->shape)))))
        return NULL;
    if (array_is_empty(keys))
        return sorted;

    plan.dtype = keys->dtype;
    plan.rows = tlf_size(keys) / length;
    plan.length = length;
    sort_buffers in = {NULL, NULL}, out = {array_buffer(sorted), moved ? array_buffer(*moved) : NULL};
    bool queued = measure_range(&plan, keys) && (in.keys = array_packed(keys)) &&
                  (!payload || (in.payload = array_packed(payload))) && launch_sort(keys->context, out, in, &plan);
    buffer_release(in.payload);
    buffer_release(in.keys);
    return queued ? sorted : NULL;
}

tlf_array *sort_lines(const tlf_array *x, bool descending, tlf_array **positions)
{
    return sort_pairs(x, NULL, (sort_plan){.descending = descending}, positions);
}

/* Keeps the list ascending and distinct. Returns false if it is full. */
static bool add_wanted(sort_plan *plan, uint32_t position)
{
    int at = 0;
    while (at < plan->wanted_count && plan->wanted[at] < position)
        at++;
    if (at < plan->wanted_count && plan->wanted[at] == position)
        return true;
    if (plan->wanted_count == MOST_WANTED)
        return false;
    memmove(plan->wanted + at + 1, plan->wanted + at, (size_t)(plan->wanted_count++ - at) * sizeof position);
    plan->wanted[at] = position;
    return true;
}

tlf_array *partition_lines(const tlf_array *x, int64_t count, const int64_t *kth, tlf_array **positions)
{
    if (!x)
        return NULL;
    int64_t length = last_dim(x);
    sort_plan plan = {0};
    bool selects = !array_is_empty(x) && partition_pays(x->context, tlf_size(x) / length, length);
    for (int64_t i = 0; i < count && selects; i++)
        selects = add_wanted(&plan, (uint32_t)(kth[i] < 0 ? kth[i] + length : kth[i]));
    return sort_pairs(x, NULL, selects ? plan : (sort_plan){0}, positions);
}

static tlf_array *sort(const tlf_array *x, int axis, const tlf_sort_opts *opts, bool gives_positions)
{
    tlf_sort_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return NULL;
    tlf_array *positions = NULL;
    tlf_array *sorted = sort_lines(tlf_swap_axes(x, axis, -1), options.descending, gives_positions ? &positions : NULL);
    return tlf_swap_axes(sorted && gives_positions ? positions : sorted, axis, -1);
}

tlf_array *tlf_sort(const tlf_array *x, int axis, const tlf_sort_opts *opts)
{
    return x ? COMPOSE("sort", sort(x, axis, opts, false)) : NULL;
}

tlf_array *tlf_argsort(const tlf_array *x, int axis, const tlf_sort_opts *opts)
{
    return x ? COMPOSE("argsort", sort(x, axis, opts, true)) : NULL;
}

static tlf_array *partition(const tlf_array *x, int count, const int64_t *kth, int axis, bool gives_positions)
{
    if (!shape_axis(&x->shape, &axis) || !check_list(count, kth, "positions"))
        return NULL;
    int64_t length = x->shape.dims[axis];
    for (int i = 0; i < count && !array_is_empty(x); i++)
        if (kth[i] < -length || kth[i] >= length)
            return FAIL_NULL(TLF_ERROR_VALUE, "kth %" PRId64 " is outside axis %d, of length %" PRId64, kth[i], axis,
                             length);
    tlf_array *positions = NULL;
    tlf_array *parted = partition_lines(tlf_swap_axes(x, axis, -1), count, kth, gives_positions ? &positions : NULL);
    return tlf_swap_axes(parted && gives_positions ? positions : parted, axis, -1);
}

tlf_array *tlf_partition(const tlf_array *x, int count, const int64_t *kth, int axis)
{
    return x ? COMPOSE("partition", partition(x, count, kth, axis, false)) : NULL;
}

tlf_array *tlf_argpartition(const tlf_array *x, int count, const int64_t *kth, int axis)
{
    return x ? COMPOSE("argpartition", partition(x, count, kth, axis, true)) : NULL;
}

static bool sort_by_key(results *out, const tlf_array *keys, const tlf_array *values, int axis,
                        const tlf_sort_opts *opts)
{
    tlf_sort_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&values->shape, &axis) ||
        !check_lines(keys, "keys", values, axis))
        return false;
    bool are_paired = keys->shape.rank == values->shape.rank,
         ride_along = are_paired && DTYPES[values->dtype].size == 4 && DTYPES[keys->dtype].kind != KIND_COMPLEX;
    int key_axis = are_paired ? axis : 0;
    tlf_array *payload = ride_along ? tlf_swap_axes(values, axis, -1) : NULL, *moved = NULL;
    if (ride_along && !payload)
        return false;
    tlf_array *sorted =
        sort_pairs(tlf_swap_axes(keys, key_axis, -1), payload, (sort_plan){.descending = options.descending}, &moved);
    if (!sorted)
        return false;
    moved = tlf_swap_axes(moved, key_axis, -1);
    out->made[0] = tlf_swap_axes(sorted, key_axis, -1);
    out->made[1] = ride_along ? moved : gather_along(values, axis, moved);
    return true;
}

tlf_status tlf_sort_by_key(const tlf_array *keys, const tlf_array *values, int axis, tlf_array **sorted_keys,
                           tlf_array **sorted_values, const tlf_sort_opts *opts)
{
    results out = {.slots = {sorted_keys, sorted_values}};
    return keys && values ? COMPOSE_RESULTS("sort_by_key", &out, sort_by_key(&out, keys, values, axis, opts))
                          : refuse_results("sort_by_key", &out);
}
