#include <pthread.h>

#include "elementwise/elementwise_reference.h"
#include "fold/combine_reference.h"
#include "harness/expect.h"

static tlf_array *fail_to_select(const tlf_array *x)
{
    return tlf_select(x, 0, 77);
}

static void expect_select_error(void)
{
    EXPECT_ERROR(TLF_ERROR_INDEX, "select", "77");
}

DEVICE_TEST(error, stays_until_it_is_cleared_or_replaced)
{
    tlf_array *x = filled(TLF_F32, DIMS(3), 1);
    cr_expect_eq(tlf_error_code(), TLF_OK);
    cr_expect_str_empty(tlf_error_message());

    cr_expect_null(fail_to_select(x));
    tlf_scope *scope = tlf_scope_open();
    tlf_release(filled(TLF_F32, DIMS(3), 1));
    EXPECT_ARRAY(tlf_neg(x), TLF_F32, DIMS(3), -1, -1, -1);
    tlf_scope_close(scope);
    tlf_close(open_uncached());
    expect_select_error();

    cr_expect_null(tlf_swap_axes(x, 0, 5));
    EXPECT_ERROR(TLF_ERROR_INDEX, "swap_axes", "5");

    tlf_error_clear();
    cr_expect_eq(tlf_error_code(), TLF_OK);
    cr_expect_str_empty(tlf_error_message());
}

DEVICE_TEST(error, the_first_stays_until_it_has_been_read)
{
    tlf_array *x = filled(TLF_F32, DIMS(3), 1), *first = fail_to_select(x), *second = tlf_swap_axes(x, 0, 5);
    cr_expect_eq(tlf_assign(x, filled(TLF_C64, DIMS(3), 1)), TLF_ERROR_TYPE);
    cr_expect_eq(tlf_eval(tlf_add(first, second)), TLF_ERROR_INDEX);
    expect_select_error();
    cr_expect_eq(tlf_error_cause(), TLF_CAUSE_NONE);
}

DEVICE_TEST(error, some_have_a_cause)
{
    tlf_array *x = filled(TLF_U8, DIMS(3), 1);
    cr_expect(!tlf_sum(x, TLF_AXIS(1), NULL) && tlf_error_cause() == TLF_CAUSE_AXIS &&
              tlf_error_code() == TLF_ERROR_INDEX);
    cr_expect(!tlf_add(x, tlf_int(x, 256)) && tlf_error_cause() == TLF_CAUSE_OVERFLOW &&
              tlf_error_code() == TLF_ERROR_VALUE);
}

DEVICE_TEST(error, the_first_one_passes_down_a_chain)
{
    tlf_array *x = filled(TLF_F32, DIMS(3, 3), 1), *failed = fail_to_select(x);
    const int64_t dims[] = {9};
    const tlf_array *results[] = {
        tlf_int(failed, 1),
        tlf_uint(failed, 1),
        tlf_real(failed, 1),
        tlf_complex(failed, 1, 1),
        tlf_where(failed, x, x),
        tlf_where(x, failed, x),
        tlf_where(x, x, failed),
        tlf_cast(failed, TLF_I8),
        tlf_slice(failed, 0, 0, 1, 1),
        tlf_select(failed, 0, 0),
        tlf_permute(failed, 1, (int[]){0}),
        tlf_swap_axes(failed, 0, 1),
        tlf_reshape(failed, 1, dims),
        tlf_broadcast_to(failed, 1, dims),
        tlf_copy(failed),
        tlf_contiguous(failed),
        tlf_transpose(failed, NULL),
        tlf_unwrap(failed, 1, 1, NULL),
        tlf_wrap(failed, 1, 1, 1, 1, NULL),
        tlf_scan(failed, TLF_SUM, 0, NULL),
    };
    for (int i = 0; i < COUNT_OF(results); i++)
        cr_expect_null(results[i], "call %d", i);
    for (formula f = ADD; f < FORMULA_COUNT; f++) {
        cr_expect_null(formula_call(f, failed, x), "%s", formula_name(f));
        cr_expect(formula_is_unary(f) || !formula_call(f, x, failed), "%s", formula_name(f));
    }
    for (fold_kind kind = FOLD_SUM; kind < FOLD_KINDS; kind++)
        cr_expect_null(reducers[kind].call(failed, TLF_ALL_AXES, NULL), "%s", reducers[kind].name);

    cr_expect_eq(tlf_eval(failed), TLF_ERROR_INDEX);
    cr_expect_eq(tlf_transpose_in_place(failed, NULL), TLF_ERROR_INDEX);
    cr_expect_eq(tlf_to_host(failed, &(float){0}, sizeof(float)), TLF_ERROR_INDEX);
    expect_select_error();
}

Test(error, a_failed_open_passes_down_a_chain)
{
    tlf_context *failed = tlf_open(TLF_OPTS(tlf_open_opts, .tile = 77));
    cr_expect_null(tlf_from_host(failed, TLF_F32, 0, NULL, &(float){0}));
    cr_expect_null(tlf_context_device(failed));
    cr_expect_eq(tlf_sync(failed), TLF_ERROR_VALUE);
    cr_expect_eq(tlf_get_stats(failed, &(tlf_stats){.size = sizeof(tlf_stats)}), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "open", "77");
}

Test(error, null_is_no_success_even_if_nothing_has_failed)
{
    cr_expect_neq(tlf_eval(NULL), TLF_OK);
    tlf_error_clear();
    cr_expect_neq(tlf_to_host(NULL, &(float){0}, sizeof(float)), TLF_OK);
    tlf_error_clear();
    cr_expect_neq(tlf_transpose_in_place(NULL, NULL), TLF_OK);
}

static void *fail_differently(void *codes)
{
    ((tlf_status *)codes)[0] = tlf_error_code();
    tlf_open(TLF_OPTS(tlf_open_opts, .tile = 5));
    ((tlf_status *)codes)[1] = tlf_error_code();
    return NULL;
}

DEVICE_TEST(error, each_thread_has_its_own)
{
    cr_expect_null(fail_to_select(filled(TLF_F32, DIMS(3), 1)));
    tlf_status codes[2];
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, fail_differently, codes), 0);
    pthread_join(thread, NULL);
    cr_expect_eq(codes[0], TLF_OK);
    cr_expect_eq(codes[1], TLF_ERROR_VALUE);
    expect_select_error();
}
