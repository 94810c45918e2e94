/* These operations compose kernels that other files sweep, so one type on every layout is enough for the quick suite.
 */
#include "array/arrange_reference.h"
#include "harness/random.h"
#include "harness/sweep.h"

enum { CONCAT, STACK, TILE, REPEAT, REPEAT_EACH, ROLL, DIFF, PAD, OPERATION_COUNT = PAD + TLF_BORDER_WRAP + 1 };

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

static tensor with_new_axis(tensor x, int axis)
{
    for (int i = x.shape.rank++; i > axis; i--)
        x.shape.dims[i] = x.shape.dims[i - 1];
    x.shape.dims[axis] = 1;
    return x;
}

static void check_join(bool stacks, tensor x, tlf_array *input, int axis)
{
    extent shape = x.shape;
    shape.dims[axis] = stacks ? shape.dims[axis] : 2;
    tensor y = tensor_random(x.type, shape);
    tlf_array *parts[] = {input, to_device(y), input};
    if (stacks)
        x = with_new_axis(x, axis), y = with_new_axis(y, axis);
    EXPECT_TENSOR((stacks ? tlf_stack : tlf_concat)(3, parts, axis - x.shape.rank),
                  reference_concat(reference_concat(x, y, axis), x, axis));
}

static void check_repeat(bool each, tensor x, tlf_array *input, int axis)
{
    tensor times = tensor_zeros(TLF_I64, DIMS(x.shape.dims[axis]));
    for (int64_t i = 0; i < times.size; i++)
        times.values[i] = each ? random_below(4) : 3;
    EXPECT_TENSOR(each ? tlf_repeat_each(input, axis, to_device(times)) : tlf_repeat(input, axis, 3),
                  reference_repeat(x, axis, times));
}

static void check(int operation, tlf_dtype type, input_layout layout, extent shape, int axis)
{
    static const int64_t repeats[] = {2, 3, 1}, before[] = {1, 2, 0}, after[] = {3, 0, 1};
    trial_begin(&(trial){.type = type, .layout = layout}, shape, text("operation %d along axis %d", operation, axis));
    tensor x = tensor_random(type, shape);
    tlf_array *input = trial_input(x, layout)->array;
    if (operation == CONCAT || operation == STACK)
        check_join(operation == STACK, x, input, axis);
    else if (operation == REPEAT || operation == REPEAT_EACH)
        check_repeat(operation == REPEAT_EACH, x, input, axis);
    else if (operation == TILE)
        EXPECT_TENSOR(tlf_tile(input, shape.rank, repeats), reference_tile(x, repeats));
    else if (operation == ROLL)
        EXPECT_TENSOR(tlf_roll(input, axis, -3), reference_roll(x, axis, -3));
    else if (operation == DIFF)
        EXPECT_TENSOR(tlf_diff(input, axis, 1), reference_diff(x, axis, 1));
    else
        EXPECT_TENSOR(tlf_pad(input, shape.rank, before, after, operation - PAD),
                      reference_pad(x, before, after, operation - PAD, 0));
    trial_end();
}

FULL_TEST(arrange, every_operation_on_every_layout)
{
    for (int operation = 0; operation < OPERATION_COUNT; operation++)
        for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++)
            if (!suite_is_small() || (int)layout == operation % LAYOUT_COUNT)
                check(operation, TLF_I32, layout, DIMS(5, 19), (operation + (int)layout) % 2);
}

FULL_TEST(arrange, every_operation_on_every_type)
{
    skip_if_small();
    for (int operation = 0; operation < OPERATION_COUNT; operation++)
        for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++)
            if (fixture_has(type))
                check(operation, type, random_below(LAYOUT_COUNT), DIMS(7, 33, 70), (int)random_below(3));
}

FULL_TEST(arrange, every_operation_beside_an_empty_axis)
{
    for (int operation = 0; operation <= PAD; operation++)
        for (int axis = 0; axis < 2; axis++)
            check(operation, TLF_I32, DENSE, DIMS(0, 4), axis);
}

DEVICE_TEST(arrange, borders_as_the_header_draws_them)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(4), 1, 2, 3, 4);
    const int64_t two[] = {2};
    EXPECT_ARRAY(tlf_pad(x, 1, two, two, TLF_BORDER_CONSTANT), TLF_I32, DIMS(8), 0, 0, 1, 2, 3, 4, 0, 0);
    EXPECT_ARRAY(tlf_pad(x, 1, two, two, TLF_BORDER_EDGE), TLF_I32, DIMS(8), 1, 1, 1, 2, 3, 4, 4, 4);
    EXPECT_ARRAY(tlf_pad(x, 1, two, two, TLF_BORDER_SYMMETRIC), TLF_I32, DIMS(8), 2, 1, 1, 2, 3, 4, 4, 3);
    EXPECT_ARRAY(tlf_pad(x, 1, two, two, TLF_BORDER_REFLECT), TLF_I32, DIMS(8), 3, 2, 1, 2, 3, 4, 3, 2);
    EXPECT_ARRAY(tlf_pad(x, 1, two, two, TLF_BORDER_WRAP), TLF_I32, DIMS(8), 3, 4, 1, 2, 3, 4, 1, 2);
    EXPECT_ARRAY(tlf_pad_with(x, 1, two, two, tlf_int(x, -7)), TLF_I32, DIMS(8), -7, -7, 1, 2, 3, 4, -7, -7);
    EXPECT_ARRAY(tlf_pad_with(counting(DIMS(0)), 1, two, two, filled(TLF_I32, DIMS(1, 1), 9)), TLF_I32, DIMS(4), 9, 9,
                 9, 9);
    EXPECT_SCALAR(tlf_pad(ARRAY(TLF_I32, RANK_0, 7), 0, NULL, NULL, TLF_BORDER_WRAP), TLF_I32, 7);
    EXPECT_KIND(tlf_pad(counting(DIMS(0, 3)), 2, (int64_t[]){0, 1}, (int64_t[]){0, 1}, TLF_BORDER_REFLECT), TLF_I32,
                DIMS(0, 5));
}

FULL_TEST(arrange, pads_wider_than_the_array)
{
    const int64_t widths[] = {0, 1, 2, 3, 4, 7, 29};
    for (tlf_border border = TLF_BORDER_CONSTANT; border <= TLF_BORDER_WRAP; border++) {
        for (int64_t length = 1; length <= 4; length++) {
            for (int i = 0; i < COUNT_OF(widths) * COUNT_OF(widths); i += suite_is_small() ? 41 : 1) {
                int64_t before[] = {widths[i % COUNT_OF(widths)], 5}, after[] = {widths[i / COUNT_OF(widths)], 1};
                tensor x = tensor_random(TLF_I32, DIMS(length, 2));
                tensor expected = reference_pad(x, before, after, border, 0);
                name_case("border %d, %s", border, extent_text(DIMS(before[0], length, after[0])));
                poison_pool(expected);
                EXPECT_TENSOR(tlf_pad(to_device(x), 2, before, after, border), expected);
            }
        }
    }
}

FULL_TEST(arrange, joins_in_the_common_type)
{
    tlf_array *mixed[] = {ARRAY(TLF_U8, DIMS(2), 1, 255), filled(TLF_I32, DIMS(0), 0), ARRAY(TLF_I8, DIMS(1), -1)};
    EXPECT_ARRAY(tlf_concat(3, mixed, 0), TLF_I32, DIMS(3), 1, 255, -1);

    tlf_array *scalars[100];
    for (int i = 0; i < COUNT_OF(scalars); i++)
        scalars[i] = ARRAY(TLF_I32, RANK_0, i);
    EXPECT_TENSOR(tlf_stack(COUNT_OF(scalars), scalars, -1), tensor_counting(TLF_I32, DIMS(100)));

    tlf_array *vectors[] = {counting(DIMS(2)), ARRAY(TLF_I32, DIMS(2), 7, 8)};
    EXPECT_ARRAY(tlf_stack(2, vectors, 1), TLF_I32, DIMS(2, 2), 0, 7, 1, 8);
}

FULL_TEST(arrange, tiles_and_repeats)
{
    tlf_array *x = counting(DIMS(2, 2));
    EXPECT_ARRAY(tlf_tile(x, 1, (int64_t[]){2}), TLF_I32, DIMS(2, 4), 0, 1, 0, 1, 2, 3, 2, 3);
    EXPECT_ARRAY(tlf_tile(x, 3, (int64_t[]){2, 1, 1}), TLF_I32, DIMS(2, 2, 2), 0, 1, 2, 3, 0, 1, 2, 3);
    EXPECT_ARRAY(tlf_tile(ARRAY(TLF_I32, RANK_0, 7), 1, (int64_t[]){2}), TLF_I32, DIMS(2), 7, 7);
    EXPECT_TENSOR(tlf_tile(counting(DIMS(1, 0, 1)), 1, (int64_t[]){2}), tensor_zeros(TLF_I32, DIMS(1, 0, 2)));
    EXPECT_KIND(tlf_tile(x, 1, (int64_t[]){0}), TLF_I32, DIMS(2, 0));
    EXPECT_KIND(tlf_repeat(x, 0, 0), TLF_I32, DIMS(0, 2));
    EXPECT_KIND(tlf_repeat_each(x, 0, filled(TLF_I64, DIMS(2), 0)), TLF_I32, DIMS(0, 2));
    EXPECT_ARRAY(tlf_repeat_each(x, -1, ARRAY(TLF_I64, DIMS(1), 2)), TLF_I32, DIMS(2, 4), 0, 0, 1, 1, 2, 2, 3, 3);

    /* No axis can be added to these on the way. */
    tensor deep = tensor_counting(TLF_I32, DIMS(2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3));
    const int64_t repeats[] = {2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2};
    EXPECT_TENSOR(tlf_tile(to_device(deep), 16, repeats), reference_tile(deep, repeats));
    EXPECT_TENSOR(tlf_repeat(to_device(deep), 0, 2), reference_repeat(deep, 0, TENSOR(TLF_I64, DIMS(2), 2, 2)));
}

DEVICE_TEST(arrange, rolls_by_any_shift)
{
    const int64_t shifts[] = {0, 1, -1, 7, -7, 23, INT64_MAX, INT64_MIN};
    tensor x = tensor_counting(TLF_I32, DIMS(7));
    EXPECT_ARRAY(tlf_roll(to_device(x), -1, 2), TLF_I32, DIMS(7), 5, 6, 0, 1, 2, 3, 4);
    for (int i = 0; i < COUNT_OF(shifts); i++)
        EXPECT_TENSOR(tlf_roll(to_device(x), 0, shifts[i]), reference_roll(x, 0, shifts[i]));
}

DEVICE_TEST(arrange, differences_of_any_order)
{
    tlf_array *cubes = ARRAY(TLF_I32, DIMS(5), 0, 1, 8, 27, 64);
    EXPECT_ARRAY(tlf_diff(cubes, -1, 3), TLF_I32, DIMS(2), 6, 6);
    EXPECT_KIND(tlf_diff(cubes, 0, 5), TLF_I32, DIMS(0));
    EXPECT_KIND(tlf_diff(cubes, 0, INT32_MAX), TLF_I32, DIMS(0));
    EXPECT_ARRAY(tlf_diff(ARRAY(TLF_BOOL, DIMS(4), 1, 0, 0, 1), 0, 1), TLF_BOOL, DIMS(3), 1, 0, 1);
}

DEVICE_TEST(arrange, a_result_that_changes_nothing_is_still_a_copy)
{
    tlf_array *x = counting(DIMS(3));
    const int64_t zero[] = {0};
    tlf_array *results[] = {
        tlf_concat(1, &x, 0), tlf_tile(x, 0, NULL), tlf_repeat(x, 0, 1),
        tlf_roll(x, 0, 3),    tlf_diff(x, 0, 0),    tlf_pad(x, 1, zero, zero, TLF_BORDER_EDGE),
        tlf_positive(x),
    };
    for (int i = 0; i < COUNT_OF(results); i++) {
        name_case("result %d", i);
        EXPECT_ARRAY(results[i], TLF_I32, DIMS(3), 0, 1, 2);
        EXPECT_OK(tlf_assign(results[i], tlf_int(x, 9)));
        EXPECT_ARRAY(x, TLF_I32, DIMS(3), 0, 1, 2);
    }
}

DEVICE_TEST(arrange, refuses_bad_joins)
{
    tlf_array *x = counting(DIMS(2, 37)), *unequal[] = {x, counting(DIMS(2, 41))}, *flat[] = {x, counting(DIMS(37))};
    tlf_array *scalar = counting(RANK_0), *vast = tlf_broadcast_to(scalar, 1, (int64_t[]){1LL << 62});
    tlf_array *overflowing[] = {vast, vast, vast, vast};
    EXPECT_REFUSED(tlf_concat(2, unequal, 0), TLF_ERROR_VALUE, "concat", "37", "41");
    EXPECT_REFUSED(tlf_concat(2, flat, 0), TLF_ERROR_VALUE, "concat", "(2, 37)", "(37");
    EXPECT_REFUSED(tlf_concat(1, &x, 7), TLF_ERROR_INDEX, "concat", "7", "2");
    EXPECT_REFUSED(tlf_concat(1, &scalar, 0), TLF_ERROR_INDEX, "concat", "0");
    EXPECT_REFUSED(tlf_concat(0, &x, 0), TLF_ERROR_VALUE, "concat", "0");
    EXPECT_REFUSED(tlf_concat(2, NULL, 0), TLF_ERROR_VALUE, "concat", "NULL");
    EXPECT_REFUSED(tlf_concat(4, overflowing, 0), TLF_ERROR_VALUE, "concat", "63");
    EXPECT_REFUSED(tlf_stack(2, unequal, 1), TLF_ERROR_VALUE, "stack", "37", "41");
    EXPECT_REFUSED(tlf_stack(1, &x, -4), TLF_ERROR_INDEX, "stack", "-4");
    EXPECT_REFUSED(tlf_stack(-1, &x, 0), TLF_ERROR_VALUE, "stack", "-1");
}

FULL_TEST(arrange, refuses_bad_counts_and_widths)
{
    tlf_array *x = counting(DIMS(4)), *empty = counting(DIMS(0)), *floats = filled(TLF_F32, DIMS(4), 1);
    tlf_array *three = filled(TLF_I64, DIMS(3), 1);
    const int64_t one[17] = {1}, negative[] = {-7}, vast[] = {1LL << 62}, most[] = {INT64_MAX};
    EXPECT_REFUSED(tlf_tile(x, 1, negative), TLF_ERROR_VALUE, "tile", "-7");
    EXPECT_REFUSED(tlf_tile(x, 1, vast), TLF_ERROR_VALUE, "tile", "63");
    EXPECT_REFUSED(tlf_tile(x, 17, one), TLF_ERROR_VALUE, "tile", "17", "16");
    EXPECT_REFUSED(tlf_tile(x, 1, NULL), TLF_ERROR_VALUE, "tile", "NULL");
    EXPECT_REFUSED(tlf_repeat(x, 0, -7), TLF_ERROR_VALUE, "repeat", "-7");
    EXPECT_REFUSED(tlf_repeat(x, 0, 1LL << 62), TLF_ERROR_VALUE, "repeat", "63");
    EXPECT_REFUSED(tlf_repeat(x, 7, 1), TLF_ERROR_INDEX, "repeat", "7");
    EXPECT_REFUSED(tlf_repeat_each(x, 0, three), TLF_ERROR_VALUE, "repeat_each", "3", "4");
    EXPECT_REFUSED(tlf_repeat_each(x, 0, floats), TLF_ERROR_TYPE, "repeat_each", "f32");
    EXPECT_REFUSED(tlf_roll(x, 7, 1), TLF_ERROR_INDEX, "roll", "7");
    EXPECT_REFUSED(tlf_diff(x, 7, 1), TLF_ERROR_INDEX, "diff", "7");
    EXPECT_REFUSED(tlf_diff(x, 0, -7), TLF_ERROR_VALUE, "diff", "-7");
    EXPECT_REFUSED(tlf_pad(x, 2, one, one, TLF_BORDER_EDGE), TLF_ERROR_VALUE, "pad", "2", "1");
    EXPECT_REFUSED(tlf_pad(x, 1, one, negative, TLF_BORDER_EDGE), TLF_ERROR_VALUE, "pad", "-7");
    EXPECT_REFUSED(tlf_pad(x, 1, most, most, TLF_BORDER_EDGE), TLF_ERROR_VALUE, "pad", "63");
    EXPECT_REFUSED(tlf_pad(x, 1, NULL, one, TLF_BORDER_EDGE), TLF_ERROR_VALUE, "pad", "NULL");
    EXPECT_REFUSED(tlf_pad(x, 1, one, one, (tlf_border)99), TLF_ERROR_VALUE, "pad", "99");
    EXPECT_REFUSED(tlf_pad(empty, 1, one, one, TLF_BORDER_WRAP), TLF_ERROR_VALUE, "pad", "empty");
    EXPECT_REFUSED(tlf_pad_with(x, 1, one, one, three), TLF_ERROR_VALUE, "pad_with", "3");
    EXPECT_REFUSED(tlf_pad_with(x, 1, one, one, tlf_int(x, 1LL << 31)), TLF_ERROR_VALUE, "pad_with", "2147483648");

    cr_expect_null(tlf_repeat_each(x, 0, ARRAY(TLF_I64, DIMS(4), 9, -7, 1, 1)));
    EXPECT_ERROR(TLF_ERROR_VALUE, "repeat_each", "-7");
    /* Their sum wraps to 0. */
    cr_expect_null(tlf_repeat_each(x, 0, filled(TLF_I64, DIMS(4), 0x1p62)));
    EXPECT_ERROR(TLF_ERROR_VALUE, "repeat_each", "63");
}
