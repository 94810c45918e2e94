/* What every function does with an operand that is NULL, or that belongs to another context. */
#include "elementwise/exact_reference.h"
#include "elementwise/functions_reference.h"
#include "harness/expect.h"

static void expect_all_null(int count, const tlf_array *const *results)
{
    for (int i = 0; i < count; i++)
        cr_expect_null(results[i], "call %d", i);
}

DEVICE_TEST(operands, a_null_array_passes_through_with_its_error)
{
    tlf_array *x = filled(TLF_I32, DIMS(1), 0), *failed = tlf_select(x, 0, 77), *pair[] = {x, failed}, *grids[2];
    const int64_t one[] = {1};
    const tlf_array *results[] = {
        tlf_clip(failed, x, x),
        tlf_clip(x, failed, x),
        tlf_clip(x, x, failed),
        tlf_flip(failed, 0),
        tlf_squeeze(failed, 0),
        tlf_expand_dims(failed, 0),
        tlf_diagonal(failed, 0),
        tlf_full_like(failed, x),
        tlf_full_like(x, failed),
        tlf_diag(failed, 0),
        tlf_tril(failed, 0),
        tlf_triu(failed, 0),
        tlf_concat(2, pair, 0),
        tlf_stack(2, pair, 0),
        tlf_tile(failed, 1, one),
        tlf_repeat(failed, 0, 1),
        tlf_repeat_each(failed, 0, x),
        tlf_repeat_each(x, 0, failed),
        tlf_roll(failed, 0, 1),
        tlf_diff(failed, 0, 1),
        tlf_pad(failed, 1, one, one, TLF_BORDER_EDGE),
        tlf_pad_with(failed, 1, one, one, x),
        tlf_pad_with(x, 1, one, one, failed),
        tlf_get(failed, TLF_INDEX(TLF_WHOLE)),
        tlf_get(x, TLF_INDEX(TLF_BY(failed))),
        tlf_take(failed, 0, x),
        tlf_take(x, 0, failed),
        tlf_take_along_axis(failed, 0, x),
        tlf_take_along_axis(x, 0, failed),
        tlf_nonzero(failed),
    };
    expect_all_null(COUNT_OF(results), results);
    for (const function *f = functions; f < functions + FUNCTION_COUNT; f++)
        cr_expect(!function_call(f, failed, x) && (f->unary || !function_call(f, x, failed)), "%s", f->name);
    for (exact_operator op = POSITIVE; op < EXACT_COUNT; op++)
        cr_expect(!exact_call(op, failed, x) && (exact_is_unary(op) || !exact_call(op, x, failed)), "%s",
                  exact_name(op));

    const tlf_status statuses[] = {
        tlf_assign(failed, x),
        tlf_assign(x, failed),
        tlf_set(failed, TLF_INDEX(TLF_WHOLE), x),
        tlf_set(x, TLF_INDEX(TLF_BY(failed)), x),
        tlf_set(x, TLF_INDEX(TLF_WHOLE), failed),
        tlf_put_along_axis(failed, 0, x, x),
        tlf_put_along_axis(x, 0, failed, x),
        tlf_put_along_axis(x, 0, x, failed),
        tlf_meshgrid(2, pair, grids, NULL),
        tlf_print(stdout, failed, NULL),
        tlf_save("", failed),
    };
    for (int i = 0; i < COUNT_OF(statuses); i++)
        cr_expect_eq(statuses[i], TLF_ERROR_INDEX, "call %d", i);
    cr_expect(!grids[0] && !grids[1]);
    cr_expect_null(tlf_to_text(failed, NULL));
    EXPECT_ERROR(TLF_ERROR_INDEX, "select", "77");
}

Test(operands, a_null_context_passes_through_with_its_error)
{
    tlf_context *failed = tlf_open(TLF_OPTS(tlf_open_opts, .tile = 77));
    tlf_rng rng = {0};
    const tlf_array *results[] = {
        tlf_zeros(failed, TLF_F32, 0, NULL),
        tlf_ones(failed, TLF_F32, 0, NULL),
        tlf_full(failed, TLF_F32, 0, NULL, 1),
        tlf_arange(failed, TLF_I32, 0, 1, 1),
        tlf_arange_real(failed, TLF_F32, 0, 1, 1),
        tlf_linspace(failed, TLF_F32, 0, 1, 2, NULL),
        tlf_eye(failed, TLF_F32, 1, 1, 0),
        tlf_random_bits(failed, &rng, TLF_U8, 0, NULL),
        tlf_random_uniform(failed, &rng, TLF_F32, 0, NULL),
        tlf_random_normal(failed, &rng, TLF_F32, 0, NULL),
        tlf_random_integers(failed, &rng, TLF_U8, 0, NULL, 0, 1),
        tlf_load(failed, ""),
    };
    expect_all_null(COUNT_OF(results), results);
    EXPECT_ERROR(TLF_ERROR_VALUE, "open", "77");
}

DEVICE_TEST(operands, of_another_context_are_refused)
{
    tlf_context *other = open_uncached();
    const int64_t one[] = {1};
    tlf_array *x = filled(TLF_I32, DIMS(1), 0), *y = tlf_from_host(other, TLF_I32, 1, one, (int32_t[]){0});
    tlf_array *mask = tlf_from_host(other, TLF_BOOL, 1, one, (uint8_t[]){1}), *pair[] = {x, y};
    tlf_close(other);
    EXPECT_REFUSED(tlf_clip(x, x, y), TLF_ERROR_VALUE, "clip", "context");
    EXPECT_REFUSED(tlf_full_like(x, y), TLF_ERROR_VALUE, "full_like", "context");
    EXPECT_REFUSED(tlf_concat(2, pair, 0), TLF_ERROR_VALUE, "concat", "context");
    EXPECT_REFUSED(tlf_stack(2, pair, 0), TLF_ERROR_VALUE, "stack", "context");
    EXPECT_REFUSED(tlf_repeat_each(x, 0, y), TLF_ERROR_VALUE, "repeat_each", "context");
    EXPECT_REFUSED(tlf_pad_with(x, 1, one, one, y), TLF_ERROR_VALUE, "pad_with", "context");
    EXPECT_REFUSED(tlf_assign(x, y), TLF_ERROR_VALUE, "assign", "context");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(y))), TLF_ERROR_VALUE, "get", "context");
    EXPECT_REFUSED(tlf_get(x, TLF_INDEX(TLF_BY(mask))), TLF_ERROR_VALUE, "get", "context");
    EXPECT_REFUSED(tlf_take(x, 0, y), TLF_ERROR_VALUE, "take", "context");
    EXPECT_REFUSED(tlf_take_along_axis(x, 0, y), TLF_ERROR_VALUE, "take_along_axis", "context");
    cr_expect_eq(tlf_set(x, TLF_INDEX(TLF_BY(x)), y), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "set", "context");
}
