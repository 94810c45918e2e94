/* Arrays whose elements follow from their positions, which kernels work out instead of loading. */
#include "harness/sweep.h"

static tlf_array *counting(extent shape)
{
    return to_device(tensor_counting(TLF_I32, shape));
}

static tensor reference_triangle(tensor x, int64_t offset, bool lower)
{
    tensor result = tensor_zeros(x.type, x.shape);
    for (int64_t i = 0; i < x.size; i++) {
        extent index = extent_index(x.shape, i);
        int64_t diagonal = index.dims[index.rank - 1] - index.dims[index.rank - 2];
        result.values[i] = (lower ? diagonal <= offset : diagonal >= offset) ? x.values[i] : 0;
    }
    return result;
}

static tensor reference_eye(extent shape, int64_t offset)
{
    tensor ones = tensor_broadcast(TENSOR(TLF_I32, RANK_0, 1), shape);
    return reference_triangle(reference_triangle(ones, offset, true), offset, false);
}

UNTILED_TEST(diagonals, positions_in_every_setup)
{
    static const extent shapes[] = {EXTENT(19, 67), EXTENT(300, 517), EXTENT(3001, 3)};
    for (int i = 0; i < COUNT_OF(shapes) && affordable(4 * extent_size(shapes[i])); i++) {
        int64_t rows = shapes[i].dims[0], columns = shapes[i].dims[1];
        name_case("%s", extent_text(shapes[i]));
        tensor range = tensor_zeros(TLF_I32, DIMS(rows * columns));
        for (int64_t j = 0; j < range.size; j++)
            range.values[j] = 7 - 3 * j;
        poison_pool(range);
        EXPECT_TENSOR(tlf_arange(fixture, TLF_I32, 7, 7 - 3 * range.size, -3), range);

        range.shape = shapes[i];
        tensor expected = reference_triangle(range, 1, true), eye = reference_eye(shapes[i], -2);
        for (int64_t j = 0; j < range.size; j++)
            expected.values[j] += eye.values[j];
        tlf_array *matrix = tlf_reshape(tlf_arange(fixture, TLF_I32, 7, 7 - 3 * range.size, -3), 2, shapes[i].dims);
        poison_pool(expected);
        EXPECT_TENSOR(tlf_add(tlf_tril(matrix, 1), tlf_eye(fixture, TLF_I32, rows, columns, -2)), expected);
    }
}

FULL_TEST(diagonals, positions_through_views_and_into_folds)
{
    tlf_array *range = tlf_arange(fixture, TLF_I32, 0, 1200, 1), *eye = tlf_eye(fixture, TLF_I32, 30, 40, 15);
    EXPECT_SCALAR(tlf_sum(tlf_slice(range, 0, -2, 0, -2), TLF_ALL_AXES, NULL), TLF_I64, 599 * 600);
    EXPECT_ARRAY(tlf_neg(tlf_get(eye, TLF_INDEX(TLF_RANGE(2, 0, -1), TLF_RANGE(15, 18, 1)))), TLF_I32, DIMS(2, 3), 0, 0,
                 -1, 0, -1, 0);

    tensor running = tensor_zeros(TLF_I64, DIMS(1200));
    for (int64_t i = 1; i < running.size; i++)
        running.values[i] = running.values[i - 1] + i;
    EXPECT_TENSOR(tlf_scan(range, TLF_SUM, 0, NULL), running);
}

FULL_TEST(diagonals, at_every_offset)
{
    const int64_t offsets[] = {0, 1, -1, 4, -2, 5, -3, 1LL << 32, INT64_MAX, INT64_MIN};
    tensor x = tensor_random(TLF_I32, DIMS(2, 3, 5));
    for (int i = 0; i < COUNT_OF(offsets); i++) {
        name_case("offset %s", extent_text(DIMS(offsets[i])));
        EXPECT_TENSOR(tlf_eye(fixture, TLF_I32, 3, 5, offsets[i]), reference_eye(DIMS(3, 5), offsets[i]));
        EXPECT_TENSOR(tlf_tril(to_device(x), offsets[i]), reference_triangle(x, offsets[i], true));
        EXPECT_TENSOR(tlf_triu(to_device(x), offsets[i]), reference_triangle(x, offsets[i], false));
    }
    EXPECT_KIND(tlf_eye(fixture, TLF_BOOL, 0, 5, 0), TLF_BOOL, DIMS(0, 5));
    EXPECT_KIND(tlf_tril(filled(TLF_BOOL, DIMS(3, 0), 1), 0), TLF_BOOL, DIMS(3, 0));
}

FULL_TEST(diagonals, triangles_of_every_layout)
{
    skip_if_small();
    for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++) {
        trial_begin(&(trial){.type = TLF_F32, .layout = layout}, DIMS(7, 37), "triu");
        /* Multiplying by a mask would leave these. */
        tensor x = tensor_random(TLF_F32, DIMS(7, 37));
        x.values[37] = NAN, x.values[74] = -INFINITY;
        tlf_array *input = trial_input(x, layout)->array;
        EXPECT_TENSOR(tlf_triu(input, 1), reference_triangle(x, 1, false));
        trial_end();
    }
}

FULL_TEST(diagonals, diag)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(2), 7, 8);
    EXPECT_ARRAY(tlf_diag(x, 0), TLF_I32, DIMS(2, 2), 7, 0, 0, 8);
    EXPECT_ARRAY(tlf_diag(x, 1), TLF_I32, DIMS(3, 3), 0, 7, 0, 0, 0, 8, 0, 0, 0);
    EXPECT_ARRAY(tlf_diag(tlf_flip(x, 0), -1), TLF_I32, DIMS(3, 3), 0, 0, 0, 8, 0, 0, 0, 7, 0);
    EXPECT_ARRAY(tlf_diag(counting(DIMS(2, 2)), 0), TLF_I32, DIMS(2, 2, 2), 0, 0, 0, 1, 2, 0, 0, 3);
    EXPECT_ARRAY(tlf_diag(counting(DIMS(0)), 2), TLF_I32, DIMS(2, 2), 0, 0, 0, 0);
}

DEVICE_TEST(diagonals, refuses_bad_shapes)
{
    tlf_array *vector = counting(DIMS(3)), *scalar = counting(RANK_0);
    EXPECT_REFUSED(tlf_eye(fixture, TLF_I32, 3, -7, 0), TLF_ERROR_VALUE, "eye", "-7");
    EXPECT_REFUSED(tlf_eye(fixture, TLF_I32, 1 << 25, 1 << 25, 0), TLF_ERROR_MEMORY, "eye", "1125899906842624",
                   "largest");
    EXPECT_REFUSED(tlf_tril(vector, 0), TLF_ERROR_VALUE, "tril", "2");
    EXPECT_REFUSED(tlf_triu(scalar, 0), TLF_ERROR_VALUE, "triu", "2");
    EXPECT_REFUSED(tlf_diag(scalar, 0), TLF_ERROR_VALUE, "diag", "1");
    EXPECT_REFUSED(tlf_diag(vector, INT64_MIN), TLF_ERROR_VALUE, "diag", "63");
    EXPECT_REFUSED(tlf_diag(vector, INT64_MAX), TLF_ERROR_VALUE, "diag", "63");
}
