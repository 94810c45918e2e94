#include "harness/layout.h"

#include <string.h>

#include "harness/expect.h"
#include "harness/random.h"

typedef struct recipe {
    const char *name;
    int lead;     /* unused elements at each end of the buffer */
    int margin;   /* unused elements at each end of the last two axes */
    int steps[2]; /* along the axis before the last, and along the last */
    bool column_major, repeats, lazy;
} recipe;

static const recipe recipes[LAYOUT_COUNT] = {
    [DENSE] = {"dense", .steps = {1, 1}},
    [OFFSET] = {"offset", .lead = 3, .steps = {1, 1}},
    [CROPPED] = {"cropped", .margin = 1, .steps = {1, 1}},
    [STEPPED] = {"stepped", .steps = {-2, 2}},
    [REVERSED] = {"reversed", .steps = {-1, -1}},
    [PERMUTED] = {"permuted", .steps = {1, 1}, .column_major = true},
    [BROADCAST] = {"broadcast", .steps = {1, 1}, .repeats = true},
    [LAZY] = {"lazy", .steps = {1, 1}, .lazy = true},
    [VIEW_OF_LAZY] = {"view of lazy", .margin = 1, .steps = {1, -1}, .column_major = true, .lazy = true},
};

const char *input_layout_name(input_layout layout)
{
    return recipes[layout].name;
}

/* How one axis of the input is cut from an axis of the stored array. */
typedef struct cut {
    int stored_axis;
    int64_t stored_length, first, step, length;
} cut;

static cut cut_for(const recipe *how, extent shape, int axis, bool repeated)
{
    int from_end = shape.rank - 1 - axis;
    int64_t margin = from_end < 2 ? how->margin : 0;
    int64_t step = from_end < 2 ? how->steps[1 - from_end] : 1;
    int64_t length = repeated ? 1 : shape.dims[axis];
    int64_t stored_length = length * (step < 0 ? -step : step) + 2 * margin;
    int64_t first = step < 0 ? stored_length - 1 - margin : margin;
    return (cut){how->column_major ? from_end : axis, stored_length, first, step, length};
}

static tensor poisoned(tlf_dtype type, int64_t size)
{
    tensor x = tensor_zeros(type, DIMS(size));
    number poison = number_load(memset(scratch(16), POISON_BYTE, 16), 0, type);
    for (int64_t i = 0; i < size; i++)
        x.values[i] = poison;
    return x;
}

static tlf_array *add_buffer(placement *placed, tensor contents)
{
    placed->contents[placed->buffer_count] = contents;
    return placed->buffers[placed->buffer_count++] = to_device(contents);
}

/* Deals the elements between two buffers and picks them out again: an expression that is exact in every type. */
static tlf_array *add_lazy(placement *placed, tensor contents, extent stored)
{
    tensor mask = tensor_random(TLF_BOOL, contents.shape);
    tensor hands[2] = {poisoned(contents.type, contents.size), poisoned(contents.type, contents.size)};
    for (int64_t i = 0; i < contents.size; i++)
        hands[mask.values[i] == 0].values[i] = contents.values[i];
    mask.shape = hands[0].shape = hands[1].shape = stored;
    tlf_array *condition = add_buffer(placed, mask);
    tlf_array *first = add_buffer(placed, hands[0]);
    return tlf_where(condition, first, add_buffer(placed, hands[1]));
}

static tlf_array *cut_view(tlf_array *stored, const cut *cuts, extent shape)
{
    int order[TLF_MAX_RANK] = {0};
    for (int axis = 0; axis < shape.rank; axis++)
        order[axis] = cuts[axis].stored_axis;
    tlf_array *view = tlf_permute(stored, shape.rank, order);
    for (int axis = 0; axis < shape.rank; axis++) {
        int64_t stop = cuts[axis].first + cuts[axis].length * cuts[axis].step;
        view = tlf_slice(view, axis, cuts[axis].first, stop < 0 ? TLF_EDGE : stop, cuts[axis].step);
    }
    return view;
}

static void scatter(tensor contents, const placement *placed, tensor x)
{
    for (int64_t i = 0; i < x.size; i++)
        contents.values[placed->start + extent_address(&x.shape, placed->strides, i)] = x.values[i];
}

placement place(tensor x, input_layout layout)
{
    const recipe *how = &recipes[layout];
    int repeated = how->repeats ? (int)random_below(x.shape.rank) : -1;
    cut cuts[TLF_MAX_RANK] = {0};
    extent stored = {.rank = x.shape.rank};
    for (int axis = 0; axis < stored.rank; axis++) {
        cuts[axis] = cut_for(how, x.shape, axis, axis == repeated);
        stored.dims[cuts[axis].stored_axis] = cuts[axis].stored_length;
    }

    /* The addresses are worked out here, so that a fault in the library's views cannot cancel itself. */
    placement placed = {.start = how->lead};
    for (int axis = 0; axis < stored.rank; axis++) {
        int64_t stride = 1;
        for (int inner = cuts[axis].stored_axis + 1; inner < stored.rank; inner++)
            stride *= stored.dims[inner];
        placed.start += cuts[axis].first * stride;
        placed.strides[axis] = axis == repeated ? 0 : cuts[axis].step * stride;
    }
    tensor contents = poisoned(x.type, how->lead + extent_size(stored) + how->lead);
    scatter(contents, &placed, x);
    for (int64_t i = 0; i < x.size && how->repeats; i++)
        x.values[i] = contents.values[placed.start + extent_address(&x.shape, placed.strides, i)];

    tlf_array *whole;
    if (how->lazy) {
        whole = add_lazy(&placed, contents, stored);
    } else {
        whole = tlf_slice(add_buffer(&placed, contents), 0, how->lead, contents.size - how->lead, 1);
        whole = tlf_reshape(whole, stored.rank, stored.dims);
    }
    placed.array = layout == LAZY ? whole : cut_view(whole, cuts, x.shape);
    if (how->repeats)
        placed.array = tlf_broadcast_to(placed.array, x.shape.rank, x.shape.dims);
    cr_assert_not_null(placed.array, "%s: %s", case_name(), tlf_error_message());
    return placed;
}

void placement_update(placement *placed, tensor x)
{
    scatter(placed->contents[0], placed, x);
}

void placement_written(placement *placed, tensor x)
{
    if (placed->buffer_count > 1)
        expect_tensor("the target", placed->array, x);
    else
        placement_update(placed, x);
}

void expect_intact(const placement *placed)
{
    for (int i = 0; i < placed->buffer_count; i++)
        expect_tensor("the input's buffer", placed->buffers[i], placed->contents[i]);
}
