#include "harness/expect.h"
#include "harness/layout.h"
#include "harness/random.h"

#define SAMPLING(...) TLF_OPTS(tlf_sample_opts, __VA_ARGS__)

/* By its definition as a sum of truncated powers. */
static long double b_spline(int order, long double distance)
{
    long double sum = 0, choose = 1, reach = (order + 1) / 2.0L;
    for (int k = 0; k <= order + 1; choose *= -(long double)(order + 1 - k) / (k + 1), k++)
        sum += distance + reach - k >= 0 ? choose * powl(distance + reach - k, order) : 0;
    return sum / tgammal(order + 1);
}

/* The element that index `i` stands for, or -1 for the fill. */
static int64_t element_at(int64_t i, int64_t length, tlf_border border)
{
    while (i < 0 || i >= length) {
        bool before = i < 0;
        const int64_t mirror = before ? -i : 2 * length - 2 - i;
        const int64_t stands_for[] = {-1, before ? 0 : length - 1, mirror + (before ? -1 : 1), length > 1 ? mirror : 0,
                                      i + (before ? length : -length)};
        if (border == TLF_BORDER_CONSTANT)
            return -1;
        i = stands_for[border];
    }
    return i;
}

/* The spline whose coefficients are `x`, at the point whose coordinates are `stride` apart. */
static number spline_at(tensor x, const number *point, int64_t stride, int order, const tlf_sample_opts *how)
{
    if (x.shape.rank == 0)
        return x.values[0];
    long double c = creall(*point), last = (long double)x.shape.dims[0] - 1;
    if (how->outside == TLF_OUTSIDE_WRAP && (c < 0 || c > last))
        c = last > 0 ? c - last * floorl(c / last) : 0;
    number sum = 0;
    for (int64_t i = (int64_t)floorl(c) - 3; i <= (int64_t)floorl(c) + 3; i++) {
        int64_t at = element_at(i, x.shape.dims[0], how->border);
        sum += b_spline(order, c - (long double)i) *
               (at < 0 ? how->fill : spline_at(tensor_row(x, at), point + stride, stride, order, how));
    }
    return sum;
}

/* `x` is a batch. */
static tensor reference_sample(tensor x, tensor coordinates, int order, const tlf_sample_opts *how)
{
    extent dims = coordinates.shape;
    dims.dims[0] = x.shape.dims[0];
    tensor result = tensor_zeros(x.type, dims);
    result.slack = scratch((size_t)result.size * sizeof *result.slack);
    int64_t points = result.size / dims.dims[0];
    for (int64_t i = 0; i < result.size; i++) {
        bool is_filled = false;
        for (int axis = 1; axis < x.shape.rank && how->outside == TLF_OUTSIDE_FILL; axis++) {
            long double c = creall(coordinates.values[(axis - 1) * points + i % points]);
            is_filled |= c < 0 || c > (long double)x.shape.dims[axis] - 1;
        }
        result.values[i] =
            is_filled ? how->fill
                      : spline_at(tensor_row(x, i / points), coordinates.values + i % points, points, order, how);
        result.slack[i] = 16 * step_error(x.type);
    }
    return result;
}

/* Exact in f32, and never a whole number or a half. Most lie inside. */
static tensor random_coordinates(extent dims, extent points)
{
    tensor coordinates = tensor_zeros(TLF_F32, points);
    for (int64_t i = 0; i < coordinates.size; i++) {
        int64_t length = dims.dims[1 + i / (coordinates.size / points.dims[0])],
                reach = random_one_in(9) ? 3 * length : 0;
        coordinates.values[i] = (number)(2 * random_below(32 * (length + 2 * reach)) + 1) / 64 - (number)reach - 0.5L;
    }
    return coordinates;
}

static void expect_samples(tlf_dtype type, extent dims, extent points, int order, tlf_border border, tlf_outside beyond,
                           input_layout layout)
{
    name_case("%s, order %d, border %d, outside %d, %s", extent_text(dims), order, border, beyond,
              input_layout_name(layout));
    tensor x = tensor_random(type, dims), coordinates = random_coordinates(dims, points);
    const tlf_sample_opts how = {sizeof how, border, beyond, .fill = 1.5, .has_coefficients = true};
    placement input = place(x, layout);
    tensor expected = reference_sample(x, coordinates, order, &how);
    poison_pool(expected);
    EXPECT_TENSOR(tlf_map_coordinates(input.array, to_device(coordinates), order, &how), expected);
    expect_intact(&input);
}

KERNEL_TEST(geometry, samples_in_tiles_and_in_the_border)
{
    fixture_specialise(false);
    expect_samples(TLF_F32, DIMS(2, 9, 14), DIMS(2, suite_is_small() ? 3 : 19, 70), 1, TLF_BORDER_SYMMETRIC,
                   TLF_OUTSIDE_BORDER, DENSE);
}

FULL_TEST(geometry, every_order_border_and_layout)
{
    fixture_specialise(false);
    static const extent SHAPES[] = {EXTENT(3, 17), EXTENT(1, 8, 11), EXTENT(2, 7, 1, 9), EXTENT(2, 2, 3),
                                    EXTENT(1, 6, 7, 8)};
    for (int i = 0; i < 21; i++) {
        extent dims = SHAPES[i % COUNT_OF(SHAPES)];
        int mode = i % 7;
        expect_samples(i % 8 == 7   ? TLF_C64
                       : i % 4 == 1 ? fixture_type(TLF_F64)
                                    : TLF_F32,
                       dims, DIMS(dims.rank - 1, 101), i % 6, mode < 5 ? (tlf_border)mode : TLF_BORDER_REFLECT,
                       mode < 5 ? TLF_OUTSIDE_BORDER : (tlf_outside)(mode - 4), i % LAYOUT_COUNT);
    }
    expect_samples(TLF_F32, DIMS(1, 3, 4, 3, 5), DIMS(4, 33), 2, TLF_BORDER_WRAP, TLF_OUTSIDE_BORDER, DENSE);
}

FULL_TEST(geometry, a_spline_passes_through_the_elements)
{
    fixture_specialise(false);
    for (int i = 0; i < 8; i++) {
        name_case("order %d, border %d", 2 + i % 4, i % 5);
        tensor x = tensor_random(i < 4 ? TLF_F32 : fixture_type(TLF_F64), DIMS(2, i % 3 ? 60 : 2, 9));
        tlf_array *same = tlf_affine_transform(to_device(x), 2, (double[]){1, 0, 0, 0, 1, 0}, 2, x.shape.dims + 1,
                                               2 + i % 4, SAMPLING(.border = i % 5));
        EXPECT_TENSOR(same, tensor_within(x, 200 * step_error(x.type)));
    }
}

FULL_TEST(geometry, hard_cases)
{
    tlf_array *tens = ARRAY(TLF_I64, DIMS(4), 10, 20, 30, 0x1p62L + 1), *pair = ARRAY(TLF_F32, DIMS(2), 4, 8);
    EXPECT_ARRAY(tlf_map_coordinates(tens, ARRAY(TLF_F32, DIMS(1, 4), 0.49999997F, 0.5, 1.5, 2.5), 0, NULL), TLF_I64,
                 DIMS(4), 10, 20, 30, 0x1p62L + 1);
    tlf_array *past = ARRAY(TLF_F32, DIMS(5), 1.25, NAN, INFINITY, -INFINITY, -1e30);
    EXPECT_ARRAY(tlf_sample_grid(pair, 1, &past, 1, NULL), TLF_F32, DIMS(5), 6, 0, 0, 0, 0);
    EXPECT_ARRAY(tlf_sample_grid(pair, 1, &past, 1, SAMPLING(.outside = TLF_OUTSIDE_FILL, .fill = 3)), TLF_F32, DIMS(5),
                 3, 3, 3, 3, 3);
    EXPECT_ARRAY(tlf_sample_grid(pair, 1, &past, 1, SAMPLING(.border = TLF_BORDER_EDGE)), TLF_F32, DIMS(5), 8, 0, 8, 4,
                 4);
    EXPECT_ARRAY(tlf_sample_grid(pair, 1, &past, 1, SAMPLING(.border = TLF_BORDER_WRAP)), TLF_F32, DIMS(5), 7, 0, 0, 0,
                 4);
}

FULL_TEST(geometry, affine_coordinates_are_not_stored)
{
    int64_t dims[] = {64, 64, 512};
    tlf_array *x = filled(TLF_F32, DIMS(4, 4, 4), 1);
    tlf_array *warped =
        tlf_affine_transform(x, 3, (double[]){.01, 0, 0, 0, 0, .01, 0, 0, 0, 0, .001, 0}, 3, dims, 1, NULL);
    EXPECT_OK(tlf_eval(warped));
    cr_expect_lt(stats_of(fixture).peak_bytes, 5 * (uint64_t)tlf_size(warped));
}

DEVICE_TEST(geometry, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 3), 1), *tall = filled(TLF_F32, DIMS(3, 2), 1),
              *none = filled(TLF_F32, DIMS(2, 0), 1);
    EXPECT_REFUSED(tlf_map_coordinates(x, tall, 1, NULL), TLF_ERROR_VALUE, "map_coordinates", "3 axes", "(2, 3)");
    EXPECT_REFUSED(tlf_map_coordinates(x, x, 6, NULL), TLF_ERROR_VALUE, "map_coordinates", "order 6");
    EXPECT_REFUSED(tlf_map_coordinates(none, x, 1, NULL), TLF_ERROR_VALUE, "map_coordinates", "no elements");
    EXPECT_REFUSED(tlf_map_coordinates(x, x, 1, SAMPLING(.dtype = TLF_U8)), TLF_ERROR_TYPE, "map_coordinates", "u8");
    EXPECT_REFUSED(tlf_map_coordinates(x, x, 1, SAMPLING(.outside = 3)), TLF_ERROR_VALUE, "map_coordinates",
                   "outside 3");
    EXPECT_REFUSED(tlf_affine_transform(x, 2, NULL, 2, tlf_dims(x), 1, NULL), TLF_ERROR_VALUE, "affine_transform",
                   "NULL");
    EXPECT_REFUSED(tlf_sample_grid(x, 1, &x, 1, NULL), TLF_ERROR_VALUE, "sample_grid", "(2, 3)");
    EXPECT_REFUSED(tlf_spline_filter(x, TLF_ALL_AXES, 3, TLF_BORDER_EDGE), TLF_ERROR_VALUE, "spline_filter",
                   "border 1");
}
