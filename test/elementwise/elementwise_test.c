/* Every operator on every type, and every cast, over the values where implementations differ. */
#include <float.h>

#include "elementwise/elementwise_reference.h"
#include "harness/expect.h"
#include "harness/random.h"

/* Odd, so that the pairs of values fill vectors and leave a tail. */
#define SPECIAL_COUNT 23

static number special_integer(tlf_dtype type, int i)
{
    uint64_t low = number_bits(lowest_of(type)), high = number_bits(highest_of(type));
    /* The last two round differently into f32 and f16 if they go through a wider float first. */
    uint64_t values[] = {0,     1,   2,       3,    7,        -1ULL,        -2ULL,
                         -7ULL, low, low + 1, high, high - 1, high / 2 + 1, (1ULL << 60) + (1ULL << 36) + 1,
                         2049};
    return i < COUNT_OF(values) ? number_wrap(values[i], type) : random_number(type);
}

static number special_float(tlf_dtype type, int i)
{
    long double largest = type == TLF_F16 ? 65504 : type == TLF_F32 ? FLT_MAX : DBL_MAX;
    long double smallest = type == TLF_F16 ? 0x1p-24 : type == TLF_F32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    /* From 255.5 on, they lie at the ends of the integer types, and then just above a tie between two halves. */
    long double values[SPECIAL_COUNT] = {
        0,
        -0.0,
        1,
        -1,
        0.1,
        -0.75,
        3,
        -7,
        2.5,
        INFINITY,
        -INFINITY,
        NAN,
        largest,
        -largest,
        smallest,
        255.5,
        -129,
        65520,
        0x1p31,
        -0x1p31 - 1,
        0x1p63,
        0x1p64,
        1 + 0x1p-11 + 0x1p-40,
    };
    return number_round(values[i], type);
}

/* The formulas for complex infinities differ from one library to the next, so there are none here. */
static number special_complex(tlf_dtype type, int i)
{
    number values[] = {0,
                       1,
                       I,
                       -1,
                       3 + 4 * I,
                       3 - 4 * I,
                       complex_of(-4, 0.0),
                       complex_of(-4, -0.0),
                       complex_of(NAN, 1),
                       complex_of(1, NAN),
                       1e6 + 1e-6 * I,
                       -1e6 + 1e-6 * I};
    return i < COUNT_OF(values) ? number_round(values[i], type) : random_number(type);
}

static tensor specials(tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    for (int i = 0; i < SPECIAL_COUNT; i++)
        x.values[i] = (is_complex(type)   ? special_complex
                       : is_inexact(type) ? special_float
                                          : special_integer)(type, i);
    return x;
}

/* Lazy vectors of one type, chosen between by row, so that one kernel computes them all. */
typedef struct stack {
    int count;
    const char *names[FORMULA_COUNT];
    tlf_array *rows[FORMULA_COUNT];
    tensor expected[FORMULA_COUNT];
} stack;

static void stack_push(stack *s, const char *name, tlf_array *row, tensor expected)
{
    cr_assert_not_null(row, "%s: %s", case_name(), tlf_error_message());
    cr_assert_eq(tlf_dtype_of(row), expected.type, "%s: %s gives %s, expected %s", case_name(), name,
                 tlf_dtype_name(tlf_dtype_of(row)), tlf_dtype_name(expected.type));
    s->names[s->count] = name;
    s->rows[s->count] = row;
    s->expected[s->count++] = expected;
}

static void stack_check(const stack *s)
{
    if (s->count == 0)
        return;
    tlf_array *row_number = to_device(tensor_counting(TLF_U8, DIMS(s->count, 1)));
    tlf_array *all = s->rows[0];
    for (int i = 0; i < s->count; i++)
        all = tlf_where(tlf_equal(row_number, tlf_int(row_number, i)), s->rows[i], all);
    tensor got = to_host(all);
    for (int i = 0; i < s->count; i++)
        expect_same(s->names[i], tensor_row(got, i), s->expected[i]);
}

static void check_operators(tlf_dtype type, tlf_dtype second_type, formula from)
{
    name_case("%s and %s, on special values i / %d and i %% %d", tlf_dtype_name(type), tlf_dtype_name(second_type),
              SPECIAL_COUNT, SPECIAL_COUNT);
    tensor a = tensor_broadcast(specials(type, DIMS(SPECIAL_COUNT, 1)), DIMS(SPECIAL_COUNT, SPECIAL_COUNT));
    tensor b = tensor_broadcast(specials(second_type, DIMS(SPECIAL_COUNT)), a.shape);
    a.shape = b.shape = DIMS(a.size);
    tlf_array *first = to_device(a), *second = to_device(b);

    stack *by_type = scratch((TYPE_COUNT + 1) * sizeof *by_type);
    for (formula f = from; f < FORMULA_COUNT; f++) {
        if (formula_takes(f, type)) {
            tensor expected = reference_formula(f, a, b);
            stack_push(&by_type[expected.type], formula_name(f), formula_call(f, first, second), expected);
        }
    }
    for (tlf_dtype result = TLF_BOOL; result <= TLF_C128; result++)
        stack_check(&by_type[result]);
}

static void check_operators_on(tlf_dtype first, tlf_dtype last)
{
    for (tlf_dtype type = first; type <= last; type++)
        if (fixture_has(type))
            check_operators(type, type, ADD);
}

FULL_TEST(elementwise, operators_on_bool_and_signed_integers)
{
    check_operators_on(TLF_BOOL, TLF_I64);
}

FULL_TEST(elementwise, operators_on_unsigned_integers)
{
    check_operators_on(TLF_U8, TLF_U64);
}

FULL_TEST(elementwise, operators_on_floats_and_complex_numbers)
{
    check_operators_on(TLF_F16, TLF_C128);
}

FULL_TEST(elementwise, signed_and_unsigned_integers_compare_exactly)
{
    check_operators(TLF_I64, TLF_U64, EQUAL);
    check_operators(TLF_U64, TLF_I8, EQUAL);
}

FULL_TEST(elementwise, casts)
{
    for (tlf_dtype to = TLF_BOOL; to <= TLF_C128; to++) {
        name_case("cast of special values to %s", tlf_dtype_name(to));
        stack casts = {0};
        for (tlf_dtype from = TLF_BOOL; from <= TLF_C128; from++) {
            tensor x = specials(from, DIMS(SPECIAL_COUNT));
            bool misrounded =
                suite_is_small() && from == TLF_I64 && real_type(to) == TLF_F32; /* by Oclgrind, via f64 */
            if (fixture_has(from) && fixture_has(to) && !misrounded)
                stack_push(&casts, tlf_dtype_name(from), tlf_cast(to_device(x), to), tensor_cast(x, to));
        }
        stack_check(&casts);
    }
}

FULL_TEST(elementwise, complex_numbers_whose_squares_do_not_fit)
{
    number huge = 3e30 + 4e30 * I, tiny = 3e-30 - 4e-30 * I;
    tensor x = TENSOR(TLF_C64, DIMS(2), huge, tiny);
    tlf_array *z = to_device(x);
    EXPECT_TENSOR(tlf_abs(z), reference_formula(ABS, x, x));
    EXPECT_TENSOR(tlf_div(z, z), reference_formula(DIV, x, x));
    EXPECT_TENSOR(tlf_sqrt(z), reference_formula(SQRT, x, x));
}

FULL_TEST(elementwise, any_byte_but_zero_is_true)
{
    tlf_array *x = tlf_from_host(fixture, TLF_BOOL, 1, (int64_t[]){4}, (uint8_t[]){0, 1, 2, 255});
    tlf_array *y = tlf_from_host(fixture, TLF_BOOL, 1, (int64_t[]){4}, (uint8_t[]){0, 128, 4, 1});
    EXPECT_ARRAY(tlf_add(tlf_cast(tlf_mul(x, y), TLF_I32), tlf_equal(x, y)), TLF_I32, DIMS(4), 1, 2, 2, 2);
    EXPECT_SCALAR(tlf_sum(x, TLF_ALL_AXES, NULL), TLF_I64, 3);
}

FULL_TEST(elementwise, where_takes_a_condition_of_any_type)
{
    tlf_array *condition = ARRAY(TLF_C64, DIMS(5), 0, -0.0, 0.5, I, NAN);
    tlf_array *x = ARRAY(TLF_I8, DIMS(2, 1), -1, -2);
    EXPECT_ARRAY(tlf_where(condition, x, ARRAY(TLF_U8, RANK_0, 200)), TLF_I16, DIMS(2, 5), 200, 200, -1, -1, -1, 200,
                 200, -2, -2, -2);
}

/* Each of these widens the choice in another way, under a condition that is wider than it. */
FULL_TEST(elementwise, a_choice_between_integers_can_be_widened)
{
    static const tlf_dtype pairs[][2] = {{TLF_U32, TLF_F64}, {TLF_U32, TLF_U64}, {TLF_I32, TLF_I64}, {TLF_U8, TLF_U8}};
    const extent shape = EXTENT(1003);
    tensor signs = tensor_random(fixture_type(TLF_F64), shape);
    tlf_array *sign = to_device(signs), *is_negative = tlf_less(sign, tlf_int(sign, 0));
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        tlf_dtype narrow = pairs[i][0], wide = fixture_type(pairs[i][1]);
        tlf_array *chosen = tlf_where(is_negative, filled(narrow, shape, 5), filled(narrow, shape, 7));
        tensor expected = tensor_zeros(wide, shape);
        for (int64_t k = 0; k < expected.size; k++)
            expected.values[k] = creall(signs.values[k]) < 0 ? 15 : 21;
        EXPECT_TENSOR(tlf_mul(tlf_cast(chosen, wide), filled(wide, shape, 3)), expected);
    }
}

FULL_TEST(elementwise, adds_rows_to_columns)
{
    tlf_array *by_rows = ARRAY(TLF_F32, DIMS(2, 2), 0, 1, 0, 0);
    tlf_array *by_columns = tlf_swap_axes(ARRAY(TLF_F32, DIMS(2, 2), 0, 0, 1, 0), 0, 1);
    EXPECT_ARRAY(tlf_add(by_rows, by_columns), TLF_F32, DIMS(2, 2), 0, 2, 0, 0);
}

DEVICE_TEST(elementwise, refuses_bad_operands)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 37), 1), *y = filled(TLF_F32, DIMS(41), 1);
    tlf_array *flags = filled(TLF_BOOL, DIMS(3), 1), *z = filled(TLF_C64, DIMS(3), 1);
    EXPECT_REFUSED(tlf_add(x, y), TLF_ERROR_VALUE, "add", "37", "41");
    EXPECT_REFUSED(tlf_where(x, x, y), TLF_ERROR_VALUE, "where", "37", "41");
    EXPECT_REFUSED(tlf_cast(x, (tlf_dtype)99), TLF_ERROR_TYPE, "cast", "99");
    for (formula f = ADD; f < FORMULA_COUNT; f++) {
        if (!formula_takes(f, TLF_BOOL))
            EXPECT_REFUSED(formula_call(f, flags, flags), TLF_ERROR_TYPE, formula_name(f), "bool");
        if (!formula_takes(f, TLF_C64))
            EXPECT_REFUSED(formula_call(f, flags, z), TLF_ERROR_TYPE, formula_name(f), "c64");
    }

    tlf_array *one = filled(TLF_U8, RANK_0, 1);
    tlf_array *column = tlf_broadcast_to(one, 2, (int64_t[]){1LL << 32, 1});
    EXPECT_REFUSED(tlf_mul(column, tlf_swap_axes(column, 0, 1)), TLF_ERROR_VALUE, "mul", "4294967296");
}
