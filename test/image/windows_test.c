/* Filters with origins, ranks and heights, and windows that suit no tile. */
#include <stdlib.h>

#include "harness/expect.h"
#include "harness/random.h"
#include "image/stencil_reference.h"

typedef enum window_kind { WEIGHTED, RANKED, ERODED } window_kind;

typedef struct window_case {
    window_kind kind;
    tlf_dtype type;
    extent dims, sides;
    tlf_border border;
    bool is_box;
} window_case;

static tensor small_numbers(tlf_dtype type, extent dims, int bound)
{
    tensor x = tensor_zeros(type, dims);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = (number)random_below(bound);
    return x;
}

static int by_value(const void *a, const void *b)
{
    return is_less(*(const number *)b, *(const number *)a) - is_less(*(const number *)a, *(const number *)b);
}

/* `table` has the weights or the heights, and is 0 where a tap does not count. */
static number of_window(window_kind kind, tensor taps, tensor table, int64_t order)
{
    number sum = 0;
    for (int64_t k = 0, tap = 0; k < table.size && kind != RANKED; k++) {
        if (table.values[k] == 0)
            continue;
        sum += taps.values[tap] * table.values[k];
        taps.values[tap++] -= table.values[k];
    }
    qsort(taps.values, (size_t)taps.size, sizeof(number), by_value);
    return kind == WEIGHTED ? sum : taps.values[kind == RANKED ? order : 0];
}

static void expect_window(window_case c)
{
    name_case("kind %d, %s over %s, border %d", c.kind, extent_text(c.sides), extent_text(c.dims), c.border);
    tensor x = c.kind == RANKED ? tensor_random(c.type, c.dims) : small_numbers(c.type, c.dims, 50);
    tensor table = c.is_box ? whole_box(c.sides) : small_numbers(c.type, c.sides, 3);
    table.values[0] = 1;
    margins around = centred_margins(c.sides);
    int64_t origins[TLF_MAX_RANK];
    for (int axis = 0; axis < c.sides.rank; axis++) {
        origins[axis] = random_below(c.sides.dims[axis]) - c.sides.dims[axis] / 2;
        around.before[axis] += origins[axis];
        around.after[axis] -= origins[axis];
    }
    neighbourhoods all = neighbourhoods_of(x, table, around, (outside){c.border, 7});
    int64_t order = all.taps.size / 3;
    tensor expected = tensor_zeros(c.type, c.dims);
    for (int64_t i = 0; i < expected.size; i++)
        expected.values[i] = of_window(c.kind, neighbours_at(&all, i), table, order);

    tlf_array *input = to_device(x), *given = to_device(table);
    tlf_filter_opts options = {sizeof options, .fill = 7, .origins = origins, .skip_zeros = true};
    options.heights = c.kind == ERODED ? given : NULL;
    poison_pool(expected);
    EXPECT_TENSOR(c.kind == WEIGHTED ? tlf_weighted_filter(input, given, c.border, &options)
                  : c.kind == ERODED ? tlf_erode(input, given, c.border, &options)
                  : c.is_box         ? tlf_rank_filter(input, c.sides.rank, c.sides.dims, order, c.border, &options)
                                     : tlf_masked_rank_filter(input, given, order, c.border, &options),
                  expected);
}

KERNEL_TEST(windows, of_four_axes)
{
    fixture_specialise(false);
    expect_window((window_case){WEIGHTED, TLF_F32, DIMS(3, 2, 4, 67), DIMS(2, 3, 2, 3), TLF_BORDER_REFLECT, false});
}

FULL_TEST(windows, of_every_kind_and_border)
{
    fixture_specialise(false);
    static const extent SHAPES[][2] = {{EXTENT(2, 19, 70), EXTENT(3, 4)},
                                       {EXTENT(21, 13), EXTENT(7, 8)},
                                       {EXTENT(9, 30), EXTENT(10, 11)},
                                       {EXTENT(3, 2, 4, 5, 6), EXTENT(2, 3, 1, 2, 3)},
                                       {EXTENT(2, 2, 2, 1), EXTENT(5, 2, 2, 2)}};
    for (int i = 0; i < 3 * COUNT_OF(SHAPES); i++)
        expect_window((window_case){i % 3, TLF_F32, SHAPES[i / 3][0], SHAPES[i / 3][1], i % 5, false});
    expect_window((window_case){RANKED, TLF_U8, DIMS(9, 8, 7), DIMS(3, 5, 5), TLF_BORDER_EDGE, false});
    expect_window((window_case){RANKED, TLF_I16, DIMS(21, 13), DIMS(5, 3), TLF_BORDER_WRAP, true});
}

FULL_TEST(windows, too_large_for_a_tile)
{
    fixture_specialise(false);
    expect_window((window_case){WEIGHTED, TLF_F32, DIMS(40, 7), DIMS(3001, 1), TLF_BORDER_SYMMETRIC, false});
    expect_window((window_case){WEIGHTED, TLF_I32, DIMS(5, 9), DIMS(300, 301), TLF_BORDER_CONSTANT, false});
    expect_window((window_case){WEIGHTED, TLF_F32, DIMS(2, 30), DIMS(70001), TLF_BORDER_EDGE, false});
}

FULL_TEST(windows, a_long_rank_is_exact_in_every_type)
{
    fixture_specialise(false);
    static const tlf_dtype TYPES[] = {TLF_BOOL, TLF_U8, TLF_I32, TLF_I64, TLF_U64, TLF_F16, TLF_F32};
    for (int i = 0; i < COUNT_OF(TYPES); i++)
        expect_window((window_case){RANKED, TYPES[i], DIMS(230, 3), DIMS(100 + i, 1), i % 5, true});
}

FULL_TEST(windows, far_longer_than_their_axis_take_little_memory)
{
    fixture_specialise(false);
    tlf_array *row = tlf_arange(fixture, TLF_F32, 0, 100001, 1),
              *x = tlf_copy(tlf_broadcast_to(row, 2, (int64_t[]){2, 100001}));
    tlf_array *filtered = tlf_maximum_filter(x, 2, (int64_t[]){1001, 1}, TLF_BORDER_WRAP, NULL);
    EXPECT_TENSOR(filtered, to_host(x));
    cr_expect_lt(stats_of(fixture).peak_bytes, 100 << 20); /* the whole border would be 400 MB */
}

FULL_TEST(windows, nan_counts_only_where_the_table_does)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(4), 1, NAN, 3, 5), *table = ARRAY(TLF_F32, DIMS(3), 1, 0, 2);
    EXPECT_ARRAY(tlf_weighted_filter(x, table, TLF_BORDER_EDGE, NULL), TLF_F32, DIMS(4), NAN, NAN, NAN, 13);
    EXPECT_ARRAY(tlf_weighted_filter(x, table, TLF_BORDER_EDGE, TLF_OPTS(tlf_filter_opts, .skip_zeros = true)), TLF_F32,
                 DIMS(4), NAN, 7, NAN, 13);
    EXPECT_ARRAY(tlf_masked_rank_filter(x, table, 1, TLF_BORDER_EDGE, NULL), TLF_F32, DIMS(4), NAN, 3, NAN, 5);
}
