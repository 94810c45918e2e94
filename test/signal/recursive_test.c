/* Recursive filters against a plain loop. With specialised kernels, even short lines are cut into chunks. */
#include "harness/expect.h"
#include "harness/layout.h"
#include "harness/random.h"

/* As tlf_sosfilt has them: for each section, order + 1 coefficients of b and then of a. */
typedef struct test_filter {
    int sections, order;
    bool is_complex;
    number *coefficients;
} test_filter;

/* Stable, since a[1:] sums to less than 1 in size. With `feedback` near 1, a pole is near 1, and remembers for long. */
static test_filter random_filter(tlf_dtype type, int sections, int order, double feedback)
{
    test_filter filter = {sections, order, is_complex(type), scratch(sizeof(number) * 2 * sections * (order + 1))};
    for (int section = 0; section < sections; section++) {
        number *b = filter.coefficients + section * 2 * (order + 1), *a = b + order + 1;
        for (int k = 0; k <= order; k++) {
            b[k] = number_round(random_number(type) / (order + 1), type);
            a[k] = k ? number_round(-(feedback + random_number(type) * (1 - feedback) / 4) / order, type) : 1;
        }
    }
    return filter;
}

/* The element of a state, which has `order` elements along `axis` of the signal's shape. */
static number *state_element(tensor state, extent shape, int axis, int64_t line, test_filter filter, int index)
{
    shape.dims[axis] = filter.order;
    return state.values + index / filter.order * extent_size(shape) +
           line_position(shape, axis, line, index % filter.order);
}

/* Replaces the initial state with the final one. */
static tensor filter_reference(test_filter filter, tensor x, int axis, tensor state)
{
    tensor y = tensor_zeros(x.type, x.shape);
    int order = filter.order, states = filter.sections * order;
    number *z = scratch(sizeof(number) * states);
    for (int64_t line = 0; line < x.size / x.shape.dims[axis]; line++) {
        for (int k = 0; k < states; k++)
            z[k] = *state_element(state, x.shape, axis, line, filter, k);
        for (int64_t i = 0; i < x.shape.dims[axis]; i++) {
            int64_t at = line_position(x.shape, axis, line, i);
            number value = x.values[at];
            for (int section = 0; section < filter.sections; section++) {
                const number *b = filter.coefficients + section * 2 * (order + 1), *a = b + order + 1;
                number *own = z + section * order, result = own[0] + b[0] * value;
                for (int k = 1; k <= order; k++)
                    own[k - 1] = (k < order ? own[k] : 0) + b[k] * value - a[k] * result;
                value = result;
            }
            y.values[at] = value;
        }
        for (int k = 0; k < states; k++)
            *state_element(state, x.shape, axis, line, filter, k) = z[k];
    }
    return y;
}

/* Each step's rounding lasts for about 1 / (1 - feedback) steps. */
static tensor with_slack(tensor x, double feedback)
{
    long double largest = 1;
    for (int64_t i = 0; i < x.size; i++)
        largest = fmaxl(largest, cabsl(x.values[i]));
    x.slack = scratch(sizeof *x.slack * x.size);
    for (int64_t i = 0; i < x.size; i++)
        x.slack[i] = 8 * step_error(x.type) * largest / (1 - feedback);
    return x;
}

static double *as_doubles(test_filter filter)
{
    int count = filter.sections * 2 * (filter.order + 1);
    double *doubles = scratch(sizeof *doubles * 2 * count);
    for (int i = 0; i < count; i++)
        number_store(doubles, i, filter.is_complex ? TLF_C128 : TLF_F64, filter.coefficients[i]);
    return doubles;
}

/* One section goes to tlf_lfilter, and more to tlf_sosfilt. */
static void check(tlf_dtype type, extent shape, int axis, input_layout layout, int sections, int order, double feedback)
{
    name_case("%s %s along %d, %s, %d of order %d, feedback %g", tlf_dtype_name(type), extent_text(shape), axis,
              input_layout_name(layout), sections, order, feedback);
    test_filter filter = random_filter(type, sections, order, feedback);
    tensor x = tensor_random(type, shape);
    placement placed = place(x, layout);
    int lead = sections > 1;
    extent state_shape = {lead + shape.rank, {sections}};
    for (int i = 0; i < shape.rank; i++)
        state_shape.dims[lead + i] = i == axis ? order : shape.dims[i];

    const double *b = as_doubles(filter), *a = b + (order + 1) * (filter.is_complex + 1);
    const tlf_recursive_opts *opts = TLF_OPTS(tlf_recursive_opts, .complex_coefficients = filter.is_complex);
    tensor expected = with_slack(filter_reference(filter, x, axis, tensor_zeros(type, state_shape)), feedback);
    poison_pool(expected);
    EXPECT_TENSOR(lead ? tlf_sosfilt(placed.array, axis, sections, b, opts)
                       : tlf_lfilter(placed.array, axis, order + 1, b, order + 1, a, opts),
                  expected);

    tensor state = tensor_random(type, state_shape);
    tlf_array *initial = to_device(state), *y, *final;
    expected = with_slack(filter_reference(filter, x, axis, state), feedback);
    EXPECT_OK(lead ? tlf_sosfilt_from(placed.array, initial, axis, sections, b, &y, &final, opts)
                   : tlf_lfilter_from(placed.array, initial, axis, order + 1, b, order + 1, a, &y, &final, opts));
    EXPECT_TENSOR(y, expected);
    EXPECT_TENSOR(final, with_slack(state, feedback));
    expect_intact(&placed);
}

KERNEL_TEST(recursive, one_line_through_every_level_of_the_carry)
{
    const int64_t lengths[] = {1, 63, 64, 65, 1024, 1025, suite_is_small() ? 1100 : 20011};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        if (!suite_is_small() || lengths[i] == 65) /* the next makes these launches too, and then refines */
            check(TLF_F32, DIMS(lengths[i]), 0, DENSE, 2, 2, 0.3);
        check(TLF_F32, DIMS(lengths[i]), 0, DENSE, 2, 2, 0.99);
    }
}

KERNEL_TEST(recursive, many_lines)
{
    check(TLF_F32, DIMS(3, 333), 1, DENSE, 2, 2, 0.99);
    check(TLF_F32, DIMS(150, 37), 1, DENSE, 2, 2, 0.3);
    check(TLF_F32, DIMS(2, 150, 3), 1, DENSE, 2, 2, 0.99);
    check(TLF_F32, DIMS(2, 70, 19), 1, DENSE, 2, 2, 0.99);
}

KERNEL_TEST(recursive, a_state_too_long_for_registers)
{
    check(TLF_F32, DIMS(2, 90), 1, DENSE, 1, 300, 0.5);
}

FULL_TEST(recursive, layouts)
{
    for (input_layout layout = 0; layout < LAYOUT_COUNT; layout++)
        for (int axis = 0; axis < 2; axis++)
            check(TLF_F32, DIMS(130, 67), axis, layout, 1, 3, 0.9);
}

UNTILED_TEST(recursive, types_and_orders)
{
    const tlf_dtype types[] = {TLF_F32, TLF_F64, TLF_C64, TLF_C128};
    const int orders[] = {64, 1, 7, 17};
    for (int i = 0; i < COUNT_OF(types); i++) {
        tlf_dtype type = fixture_type(types[i]);
        check(type, DIMS(5003), 0, DENSE, 1, orders[i], 0.99);
        check(type, DIMS(2, 300, 9), 1, DENSE, i % 2 ? 3 : 11, 2, 0.5);
        check(type, DIMS(40, 3), 0, DENSE, 1, 65, 0.5);
    }
}

KERNEL_TEST(recursive, zeros_stay_until_an_unstable_filter_is_struck)
{
    skip_if_small();
    tensor x = tensor_zeros(TLF_F32, DIMS(3000)), expected = tensor_zeros(TLF_F32, DIMS(3000));
    x.values[2900] = 1;
    for (int i = 0; i < 100; i++)
        expected.values[2900 + i] = ldexpl(1, i);
    const double sos[] = {1, 0, 0, 1, -2, 0, 1, 0, 0, 1, 0, 0};
    EXPECT_TENSOR(tlf_sosfilt(to_device(x), 0, 2, sos, NULL), expected);
}

DEVICE_TEST(recursive, a_slot_may_be_left_out)
{
    const double sos[] = {1, 0, 0, 1, -1, 0, 2, 0, 0, 1, 0, 0};
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, 2, 3), *initial = ARRAY(TLF_F32, DIMS(2, 2), 10, 0, 0, 0), *y, *final;
    EXPECT_OK(tlf_sosfilt_from(x, initial, 0, 2, sos, &y, NULL, NULL));
    EXPECT_ARRAY(y, TLF_F32, DIMS(3), 22, 26, 32);
    EXPECT_OK(tlf_sosfilt_from(x, initial, 0, 2, sos, NULL, &final, NULL));
    EXPECT_ARRAY(final, TLF_F32, DIMS(2, 2), 16, 0, 0, 0);
}

DEVICE_TEST(recursive, result_types)
{
    const double one[] = {1, 0}, sos[] = {1, 0, 0, 1, 0, 0};
    const tlf_recursive_opts *pairs = TLF_OPTS(tlf_recursive_opts, .complex_coefficients = true);
    tlf_array *halves = tlf_zeros(fixture, TLF_F16, 1, (int64_t[]){0});
    EXPECT_KIND(tlf_sosfilt(halves, 0, 1, sos, NULL), TLF_F32, DIMS(0));
    EXPECT_KIND(tlf_sosfilt(tlf_cast(halves, TLF_U8), 0, 1, sos, NULL), fixture_type(TLF_F64), DIMS(0));
    EXPECT_KIND(tlf_lfilter(halves, 0, 1, one, 1, one, pairs), TLF_C64, DIMS(0));
}

DEVICE_TEST(recursive, errors)
{
    const double list[] = {1, 0, 0, 2, 0, 0};
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, 2, 3), *y, *final;
    EXPECT_REFUSED(tlf_lfilter(x, 1, 1, list, 2, list, NULL), TLF_ERROR_INDEX, "lfilter", "axis 1");
    EXPECT_REFUSED(tlf_lfilter(x, 0, 0, list, 2, list, NULL), TLF_ERROR_VALUE, "lfilter", "b has no");
    EXPECT_REFUSED(tlf_lfilter(x, 0, 1, NULL, 2, list, NULL), TLF_ERROR_VALUE, "lfilter", "NULL");
    EXPECT_REFUSED(tlf_lfilter(x, 0, 1, list, 65537, list, NULL), TLF_ERROR_VALUE, "lfilter", "65537", "65536");
    EXPECT_REFUSED(tlf_lfilter(x, 0, 1, list, 2, list + 1, NULL), TLF_ERROR_VALUE, "lfilter", "a[0] is 0");
    EXPECT_REFUSED(tlf_sosfilt(x, 0, 4097, list, NULL), TLF_ERROR_VALUE, "sosfilt", "4097", "4096");
    EXPECT_REFUSED(tlf_sosfilt(x, 0, 1, list, NULL), TLF_ERROR_VALUE, "sosfilt", "section 0");
    EXPECT_REFUSED(tlf_lfilter_from(x, x, 0, 1, list, 2, list, &y, &final, NULL), TLF_ERROR_VALUE, "lfilter", "(3)",
                   "(1)");
    cr_expect(!y && !final);
}
