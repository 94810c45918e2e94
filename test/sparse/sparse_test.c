/* Values are small whole numbers, so that sums in any order are exact, and a dense matrix is the reference. */
#include "harness/expect.h"
#include "harness/layout.h"
#include "harness/random.h"

typedef struct specimen {
    tlf_sparse *matrix;
    tensor dense;
} specimen;

static number small_number(tlf_dtype type)
{
    int64_t least = is_signed(type) || is_inexact(type) ? -1 : 0;
    return complex_of(least + random_below(2 - least), is_complex(type) ? random_below(2) : 0);
}

static tensor small_numbers(tlf_dtype type, extent dims)
{
    tensor x = tensor_zeros(type, dims);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = small_number(type);
    return x;
}

static number plus(number a, number b, tlf_dtype type)
{
    return type == TLF_BOOL ? a + b != 0 : is_inexact(type) ? a + b : number_wrap(number_bits(a + b), type);
}

/* Rows are mostly short or empty, and every `rarity`th has about `longest` entries. The indices are in no order, and
 * repeat. */
static specimen random_matrix(tlf_dtype type, int64_t rows, int64_t columns, int64_t longest, int64_t rarity)
{
    tensor offsets = tensor_zeros(TLF_I64, DIMS(rows + 1)), dense = tensor_zeros(type, DIMS(rows, columns));
    int64_t count = 0;
    for (int64_t row = 0; row < rows && columns; row++)
        offsets.values[row + 1] = count +=
            row % rarity == 1 ? longest / 2 + random_below(longest) : random_below(7) * random_below(2);
    tensor indices = tensor_zeros(TLF_I32, DIMS(count)), values = small_numbers(type, DIMS(count));
    for (int64_t k = 0, row = 0; k < count; k++) {
        while (creall(offsets.values[row + 1]) <= k)
            row++;
        int64_t column = random_below(columns);
        indices.values[k] = column;
        dense.values[row * columns + column] = plus(dense.values[row * columns + column], values.values[k], type);
    }
    return (specimen){tlf_sparse_from_rows(rows, columns, to_device(offsets), to_device(indices), to_device(values)),
                      dense};
}

static tensor reference_product(tensor a, tensor b)
{
    extent dims = b.shape;
    dims.dims[0] = a.shape.dims[0];
    tensor product = tensor_zeros(a.type, dims);
    int64_t inner = a.shape.dims[1], width = dims.rank == 2 ? dims.dims[1] : 1;
    for (int64_t i = 0; i < a.size; i++)
        for (int64_t j = 0; j < width && a.values[i] != 0; j++) {
            number *sum = &product.values[i / inner * width + j];
            *sum = plus(*sum, a.values[i] * b.values[i % inner * width + j], a.type);
        }
    return product;
}

/* Adds up its entries on the host. Returns whether it is canonical. */
static bool expect_matrix(const tlf_sparse *a, tensor expected)
{
    cr_assert(a, "%s: %s", case_name(), tlf_error_message());
    tensor offsets = to_host(tlf_sparse_offsets(a)), indices = to_host(tlf_sparse_indices(a)),
           values = to_host(tlf_sparse_values(a));
    tensor dense = tensor_zeros(values.type, DIMS(tlf_sparse_dims(a)[0], tlf_sparse_dims(a)[1]));
    bool rises = true;
    for (int64_t row = 0, k = 0; row < dense.shape.dims[0]; row++)
        for (int64_t start = k; k < creall(offsets.values[row + 1]); k++) {
            number *sum = &dense.values[row * dense.shape.dims[1] + (int64_t)creall(indices.values[k])];
            *sum = plus(*sum, values.values[k], values.type);
            rises &= k == start || is_less(indices.values[k - 1], indices.values[k]);
        }
    expect_same("the entries", dense, expected);
    return rises;
}

static void expect_times_dense(specimen a, int64_t width, input_layout layout)
{
    name_case("%s %s by %d columns", tlf_dtype_name(a.dense.type), extent_text(a.dense.shape), (int)width);
    int64_t inner = a.dense.shape.dims[1];
    tensor x = small_numbers(a.dense.type, width < 0 ? DIMS(inner) : DIMS(inner, width));
    tlf_array *input = place(x, layout).array;
    tensor expected = reference_product(a.dense, x);
    poison_pool(expected);
    EXPECT_TENSOR(tlf_sparse_times_dense(a.matrix, input), expected);
}

KERNEL_TEST(sparse, times_dense_with_rows_that_are_cut)
{
    fixture_specialise(false);
    specimen a = random_matrix(TLF_F32, suite_is_small() ? 30 : 900, 50, suite_is_small() ? 2000 : 5000, 100);
    expect_times_dense(a, -1, DENSE);
    expect_times_dense(a, 20, DENSE);
}

FULL_TEST(sparse, times_dense_in_every_type_and_width)
{
    fixture_specialise(false);
    static const int64_t WIDTHS[] = {-1, 3, 8, 37};
    static const tlf_dtype TYPES[] = {TLF_BOOL, TLF_U8, TLF_I32, TLF_I64, TLF_F16, TLF_F64, TLF_C64, TLF_C128};
    for (int i = 0; i < 2 * COUNT_OF(TYPES); i++)
        expect_times_dense(random_matrix(fixture_type(TYPES[i / 2]), 300, 41, 700, 30), WIDTHS[i % 2 ? 1 + i % 3 : 0],
                           i % LAYOUT_COUNT);
    for (int64_t longest = 1; longest < 400000; longest *= 13)
        for (int i = 0; i < COUNT_OF(WIDTHS); i++)
            expect_times_dense(random_matrix(TLF_F32, 4000, 9, longest, longest > 200 ? 2500 : 2), WIDTHS[i], DENSE);
    for (int i = 0; i < 8; i++)
        expect_times_dense(random_matrix(TLF_F32, i & 1 ? 3 : 0, i & 2 ? 3 : 0, 5, 2), i & 4 ? 0 : -1, DENSE);
}

FULL_TEST(sparse, a_product_repeats_its_bits)
{
    fixture_specialise(false);
    tlf_sparse *a = random_matrix(TLF_F32, 2000, 300, 40000, 400).matrix;
    a = tlf_sparse_with_values(a, to_device(tensor_random(TLF_F32, DIMS(tlf_sparse_count(a)))));
    tlf_array *x = to_device(tensor_random(TLF_F32, DIMS(300)));
    tensor first = to_host(tlf_sparse_times_dense(a, x));
    for (int i = 0; i < 20; i++)
        EXPECT_TENSOR(tlf_sparse_times_dense(a, x), first);
}

static void expect_times_sparse(tlf_dtype type, extent sides, int64_t longest_a, int64_t longest_b)
{
    name_case("%s %s, rows of %d and %d", tlf_dtype_name(type), extent_text(sides), (int)longest_a, (int)longest_b);
    specimen a = random_matrix(type, sides.dims[0], sides.dims[1], longest_a, 7);
    specimen b = random_matrix(type, sides.dims[1], sides.dims[2], longest_b, 3);
    tlf_sparse *product = tlf_sparse_times_sparse(a.matrix, b.matrix);
    expect_matrix(product, reference_product(a.dense, b.dense));
    cr_expect_eq(tlf_sparse_count(tlf_sparse_canonical(product)), tlf_sparse_count(product));
}

KERNEL_TEST(sparse, times_sparse)
{
    fixture_specialise(false);
    expect_times_sparse(TLF_F32, suite_is_small() ? DIMS(3, 5, 20) : DIMS(20, 12, 900), 20, suite_is_small() ? 9 : 400);
}

FULL_TEST(sparse, times_sparse_in_every_type_and_length)
{
    fixture_specialise(false);
    static const tlf_dtype TYPES[] = {TLF_BOOL, TLF_I8, TLF_I64, TLF_F16, TLF_C128};
    for (int i = 0; i < COUNT_OF(TYPES); i++)
        expect_times_sparse(fixture_type(TYPES[i]), DIMS(30, 25, 70), 12, 30);
    expect_times_sparse(TLF_F32, DIMS(10, 700, 33), 900, 4);
    expect_times_sparse(TLF_F32, DIMS(9, 8, 30000), 6, 9000);
    for (int i = 0; i < 7; i++)
        expect_times_sparse(TLF_F32, DIMS(i & 1 ? 3 : 0, i & 2 ? 3 : 0, i & 4 ? 3 : 0), 3, 3);
}

FULL_TEST(sparse, many_products_that_add_up_to_few_entries)
{
    fixture_specialise(false);
    tlf_sparse *a = tlf_sparse_from_dense(filled(TLF_F32, DIMS(520, 520), 1));
    tlf_array *product = tlf_sparse_to_dense(tlf_sparse_times_sparse(a, a));
    EXPECT_SCALAR(tlf_all(tlf_equal(product, tlf_int(product, 520)), TLF_ALL_AXES, NULL), TLF_BOOL, 1);
}

FULL_TEST(sparse, conversions_and_rearrangements)
{
    fixture_specialise(false);
    specimen a = random_matrix(TLF_I32, 40, 30, 90, 7), b = random_matrix(TLF_F32, 40, 30, 20, 3);
    tlf_array *dense = to_device(a.dense), *values = tlf_sparse_values(a.matrix),
              *rows = ARRAY(TLF_I8, DIMS(4), -1, 1, 1, 8);
    EXPECT_TENSOR(tlf_sparse_to_dense(a.matrix), a.dense);
    cr_expect(expect_matrix(tlf_sparse_canonical(a.matrix), a.dense));
    cr_expect(expect_matrix(tlf_sparse_from_dense(dense), a.dense));
    cr_expect(expect_matrix(
        tlf_sparse_from_triplets(40, 30, tlf_sparse_entry_rows(a.matrix), tlf_sparse_indices(a.matrix), values),
        a.dense));
    for (int again = 0; again < 2; again++)
        expect_matrix(tlf_sparse_transpose(a.matrix), to_host(tlf_swap_axes(dense, 0, 1)));
    expect_matrix(tlf_sparse_take_rows(a.matrix, rows), to_host(tlf_take(dense, 0, rows)));
    tlf_sparse *nonzero = tlf_sparse_select(a.matrix, values), *wider_a, *wider_b;
    expect_matrix(nonzero, a.dense);
    EXPECT_SCALAR(tlf_count_nonzero(values, TLF_ALL_AXES, NULL), TLF_I64, tlf_sparse_count(nonzero));

    EXPECT_OK(tlf_sparse_align(a.matrix, b.matrix, &wider_a, &wider_b));
    cr_expect(expect_matrix(wider_a, a.dense) && expect_matrix(wider_b, b.dense));
    EXPECT_TENSOR(tlf_sparse_indices(wider_a), to_host(tlf_sparse_indices(wider_b)));
}

FULL_TEST(sparse, a_matrix_keeps_only_its_own_transpose)
{
    fixture_specialise(false);
    specimen a = random_matrix(TLF_F32, 40, 30, 90, 7);
    tlf_sparse *turned = tlf_sparse_transpose(a.matrix);
    uint64_t buffers = stats_of(fixture).buffers_in_use;
    for (int turn = 0; turn < 5; turn++) {
        tlf_sparse *earlier = turned;
        turned = tlf_sparse_transpose(earlier);
        tlf_sparse_release(earlier);
    }
    expect_matrix(turned, a.dense);
    cr_expect_leq(stats_of(fixture).buffers_in_use, buffers + 2); /* its own offsets and indices */
}

DEVICE_TEST(sparse, values_are_shared_and_indices_are_not)
{
    tlf_array *indices = ARRAY(TLF_I32, DIMS(2), 1, 0), *values = ARRAY(TLF_F32, DIMS(2), 3, 4);
    tlf_scope *scope = tlf_scope_open();
    tlf_sparse *a = tlf_sparse_keep(tlf_sparse_from_rows(1, 2, ARRAY(TLF_I32, DIMS(2), 0, 2), indices, values));
    tlf_scope_close(scope);
    EXPECT_OK(tlf_assign(indices, tlf_int(indices, 99)));
    EXPECT_OK(tlf_assign(tlf_select(values, 0, 0), tlf_int(values, 5)));
    expect_matrix(a, TENSOR(TLF_F32, DIMS(1, 2), 4, 5));
    cr_expect(!tlf_is_writable(tlf_sparse_indices(a)) && !tlf_is_writable(tlf_sparse_offsets(a)));
    tlf_sparse_release(a);
}

#define EXPECT_NO_MATRIX(call, code, ...) \
    do {                                  \
        tlf_error_clear();                \
        cr_expect_null(call);             \
        EXPECT_ERROR(code, __VA_ARGS__);  \
    } while (0)

DEVICE_TEST(sparse, refuses_bad_structure)
{
    tlf_array *values = filled(TLF_F32, DIMS(2), 1), *indices = ARRAY(TLF_I64, DIMS(2), 0, 2),
              *offsets = ARRAY(TLF_I64, DIMS(3), 0, 1, 2);
    const char *name = "sparse_from_rows";
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 2, offsets, indices, values), TLF_ERROR_VALUE, name, "column index 2");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 3, offsets, ARRAY(TLF_I64, DIMS(2), 0, -1), values), TLF_ERROR_VALUE, name,
                     "index -1");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 3, offsets, ARRAY(TLF_I64, DIMS(2), 0, 0x1p32), values), TLF_ERROR_VALUE,
                     name, "4294967296");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 3, ARRAY(TLF_I64, DIMS(3), 0, 9, 2), indices, values), TLF_ERROR_VALUE,
                     name, "offset 2", "less");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 3, ARRAY(TLF_I64, DIMS(3), 0, 1, 3), indices, values), TLF_ERROR_VALUE,
                     name, "offset 3", "0 to 2");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 3, ARRAY(TLF_I64, DIMS(3), 1, 1, 2), indices, values), TLF_ERROR_VALUE,
                     name, "from 1 to 2");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(3, 3, offsets, indices, values), TLF_ERROR_VALUE, name, "vector of 4");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 3, offsets, values, values), TLF_ERROR_TYPE, name, "f32");
    EXPECT_NO_MATRIX(tlf_sparse_from_rows(2, 1LL << 31, offsets, indices, values), TLF_ERROR_VALUE, name,
                     "2147483648 columns");
    EXPECT_NO_MATRIX(tlf_sparse_from_triplets(2, 3, indices, indices, values), TLF_ERROR_VALUE, "sparse_from_triplets",
                     "row index 2");
    tlf_sparse *a = tlf_sparse_from_rows(2, 3, offsets, indices, values);
    EXPECT_REFUSED(tlf_sparse_times_dense(a, values), TLF_ERROR_VALUE, "sparse_times_dense", "(2, 3)", "(2");
    EXPECT_NO_MATRIX(tlf_sparse_times_sparse(a, a), TLF_ERROR_VALUE, "sparse_times_sparse", "(2, 3)");
    EXPECT_NO_MATRIX(tlf_sparse_with_values(a, offsets), TLF_ERROR_VALUE, "sparse_with_values", "vector of 2");
}
