#include "harness/expect.h"
#include "harness/layout.h"
#include "harness/random.h"

static tensor random_mask(extent dims, int percent)
{
    tensor x = tensor_zeros(TLF_BOOL, dims);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = random_below(100) < percent;
    return x;
}

static extent threes(int rank)
{
    extent box = {.rank = rank};
    for (int axis = 0; axis < rank; axis++)
        box.dims[axis] = 3;
    return box;
}

/* The position of the neighbour that element `k` of a structure stands for, or -1 past an edge. */
static int64_t neighbour(extent dims, int64_t position, int64_t k)
{
    extent at = extent_index(dims, position), step = extent_index(threes(dims.rank), k);
    int64_t found = 0;
    for (int axis = 0; axis < dims.rank; axis++) {
        int64_t moved = at.dims[axis] + step.dims[axis] - 1;
        if (moved < 0 || moved >= dims.dims[axis])
            return -1;
        found = found * dims.dims[axis] + moved;
    }
    return found;
}

static tensor flood_each(tensor x, const bool *structure, int *count)
{
    tensor labels = tensor_zeros(TLF_I32, x.shape);
    int64_t *waiting = scratch((size_t)(x.size + 1) * sizeof *waiting), links = extent_size(threes(x.shape.rank));
    for (int64_t seed = 0; seed < x.size; seed++) {
        if (x.values[seed] == 0 || labels.values[seed] != 0)
            continue;
        labels.values[waiting[0] = seed] = ++*count;
        for (int64_t done = 0, known = 1; done < known; done++) {
            for (int64_t k = 0; k < links; k++) {
                int64_t next = structure[k] ? neighbour(x.shape, waiting[done], k) : -1;
                if (next >= 0 && x.values[next] != 0 && labels.values[next] == 0)
                    labels.values[waiting[known++] = next] = *count;
            }
        }
    }
    return labels;
}

/* With a random structure, in which neighbours along a row are connected or not. */
static void expect_labels(tensor x, bool joins_rows, input_layout layout)
{
    name_case("%s, joins rows %d, %s", extent_text(x.shape), joins_rows, input_layout_name(layout));
    int64_t links = extent_size(threes(x.shape.rank));
    bool *structure = scratch((size_t)links);
    for (int64_t k = 0; k < links / 2; k++)
        structure[k] = structure[links - 1 - k] = k == links / 2 - 1 ? joins_rows : !random_one_in(3);
    placement input = place(x, layout);
    int expected_count = 0;
    tensor expected = flood_each(x, structure, &expected_count);
    tlf_array *labels, *count;
    poison_pool(expected);
    EXPECT_OK(tlf_label(input.array, &labels, &count, TLF_OPTS(tlf_label_opts, .structure = structure)));
    EXPECT_TENSOR(labels, expected);
    EXPECT_SCALAR(count, TLF_I32, expected_count);
}

KERNEL_TEST(regions, labels_are_in_order_of_first_element)
{
    fixture_specialise(false);
    for (int percent = 40; percent <= 100; percent += 30)
        expect_labels(random_mask(DIMS(suite_is_small() ? 7 : 61, 75), percent), true, DENSE);
}

FULL_TEST(regions, labels_of_any_shape_and_structure)
{
    fixture_specialise(false);
    static const extent SHAPES[] = {
        EXTENT(9000),     EXTENT(300, 31),    EXTENT(200, 1),        EXTENT(1, 1), EXTENT(3, 4200),
        EXTENT(9, 1, 40), EXTENT(14, 15, 16), EXTENT(3, 4, 2, 5, 3), EXTENT(4, 0), {0}};
    for (int i = 0; i < 6 * COUNT_OF(SHAPES); i++)
        expect_labels(random_mask(SHAPES[i / 6], (int[]){15, 55, 97}[i % 3]), i % 2, i % LAYOUT_COUNT);
}

FULL_TEST(regions, a_snake_takes_no_more_launches_than_a_block)
{
    enum { SIDE = 601 };
    tensor snake = tensor_zeros(TLF_BOOL, DIMS(SIDE, SIDE));
    for (int64_t i = 0; i < snake.size; i++)
        snake.values[i] = i % SIDE % 2 == 0 || i / SIDE == (i % SIDE % 4 == 1 ? SIDE - 1 : 0);
    tlf_array *inputs[] = {to_device(random_mask(snake.shape, 100)), to_device(snake)}, *labels;
    uint64_t launches[3];
    for (int i = 0; i < 3; i++) {
        uint64_t before = stats_of(fixture).launches;
        EXPECT_OK(tlf_label(inputs[i / 2], &labels, NULL, NULL));
        launches[i] = stats_of(fixture).launches - before;
    }
    EXPECT_TENSOR(labels, tensor_cast(snake, TLF_I32));
    cr_expect_leq(launches[2], launches[1]);
}

static long double distance_between(extent dims, int64_t i, int64_t j, const double *spacing)
{
    long double sum = 0;
    for (int axis = dims.rank - 1; axis >= 0; i /= dims.dims[axis], j /= dims.dims[axis--])
        sum += powl((long double)(i % dims.dims[axis] - j % dims.dims[axis]) * (spacing ? spacing[axis] : 1), 2);
    return sqrtl(sum);
}

static void expect_distances(extent dims, int zeros, const double *spacing)
{
    name_case("%s, %d zeros, spaced %d", extent_text(dims), zeros, spacing != NULL);
    tensor x = random_mask(dims, 100), expected = tensor_zeros(fixture_type(TLF_F64), dims);
    int64_t *places = scratch((size_t)zeros * sizeof *places);
    for (int k = 0; k < zeros; k++)
        x.values[places[k] = random_below(x.size)] = 0;
    tlf_array *distances, *nearest;
    EXPECT_OK(
        tlf_distance_transform(to_device(x), &distances, &nearest, TLF_OPTS(tlf_distance_opts, .spacing = spacing)));
    tensor named = to_host(nearest), to_named = tensor_zeros(expected.type, dims);
    for (int64_t i = 0; i < x.size; i++) {
        long double least = INFINITY;
        for (int k = 0; k < zeros; k++)
            least = fminl(least, distance_between(dims, i, places[k], spacing));
        int64_t zero = 0;
        for (int axis = 0; axis < dims.rank; axis++)
            zero = zero * dims.dims[axis] + (int64_t)creall(named.values[axis * x.size + i]);
        expected.values[i] = least;
        to_named.values[i] =
            zero >= 0 && zero < x.size && x.values[zero] == 0 ? distance_between(dims, i, zero, spacing) : NAN;
    }
    expected = tensor_within(expected, 4 * step_error(expected.type));
    EXPECT_TENSOR(distances, expected);
    expect_same("the distance to the zero that is named", to_named, expected);
}

KERNEL_TEST(regions, distances_are_exact)
{
    fixture_specialise(false);
    expect_distances(DIMS(2, suite_is_small() ? 5 : 37, 70), 9, NULL);
}

FULL_TEST(regions, distances_in_any_shape_and_spacing)
{
    fixture_specialise(false);
    static const extent SHAPES[] = {EXTENT(700),        EXTENT(40, 257),  EXTENT(256, 3),  EXTENT(1, 9, 1),
                                    EXTENT(5, 6, 7, 4), EXTENT(2, 70000), EXTENT(2, 50000)};
    static const double SPACINGS[][4] = {{0.3, 1, 2.5, 0.7}, {1e25, 1e25, 1e25, 1e25}, {3e-30, 1e-30, 2e-30, 1e-30}};
    for (int i = 0; i < 4 * COUNT_OF(SHAPES); i++)
        expect_distances(SHAPES[i / 4], (int[]){1, 4, 40}[i % 3], i % 4 ? SPACINGS[i % 4 - 1] : NULL);

    tlf_array *distances, *nearest;
    EXPECT_OK(tlf_distance_transform(filled(TLF_U8, DIMS(1, 2), 1), &distances, &nearest, NULL));
    EXPECT_ARRAY(distances, fixture_type(TLF_F64), DIMS(1, 2), INFINITY, INFINITY);
    EXPECT_ARRAY(nearest, TLF_I32, DIMS(2, 1, 2), -1, -1, -1, -1);
    EXPECT_OK(tlf_distance_transform(filled(TLF_U8, DIMS(0, 2), 1), NULL, &nearest, NULL));
    EXPECT_KIND(nearest, TLF_I32, DIMS(2, 0, 2));
}

DEVICE_TEST(regions, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_BOOL, DIMS(3), 1), *huge = tlf_broadcast_to(x, 2, (int64_t[]){1LL << 31, 3}), *out;
    EXPECT_REFUSED(tlf_label(x, &out, NULL, TLF_OPTS(tlf_label_opts, .structure = (bool[]){1, 1, 0})), TLF_ERROR_VALUE,
                   "label", "symmetric");
    EXPECT_REFUSED(tlf_label(huge, &out, NULL, NULL), TLF_ERROR_VALUE, "label", "2000000000");
    EXPECT_REFUSED(tlf_distance_transform(huge, &out, NULL, NULL), TLF_ERROR_VALUE, "distance_transform", "2147483648");
    EXPECT_REFUSED(tlf_distance_transform(x, &out, NULL, TLF_OPTS(tlf_distance_opts, .spacing = (double[]){0})),
                   TLF_ERROR_VALUE, "distance_transform", "spacing 0");
}
