/* Who releases an array. An array's life shows in the device memory that it holds. */
#include <pthread.h>

#include "harness/expect.h"

static tlf_array *new_array(void)
{
    return filled(TLF_F32, DIMS(256), 1);
}

static uint64_t live_arrays(void)
{
    return stats_of(fixture).bytes_in_use / (256 * sizeof(float));
}

DEVICE_TEST(scope, releases_what_was_made_while_it_was_innermost)
{
    tlf_scope *outer = tlf_scope_open();
    new_array();
    tlf_scope *inner = tlf_scope_open();
    new_array();
    new_array();
    cr_expect_eq(live_arrays(), 3);
    tlf_scope_close(inner);
    new_array();
    cr_expect_eq(live_arrays(), 2);
    tlf_scope_close(outer);
    cr_expect_eq(live_arrays(), 0);
}

DEVICE_TEST(scope, closes_those_left_open_inside_it)
{
    tlf_scope *outer = tlf_scope_open();
    for (int depth = 0; depth < 100; depth++) {
        tlf_scope_open();
        new_array();
    }
    tlf_scope_close(outer);
    cr_expect_eq(live_arrays(), 0);
}

DEVICE_TEST(scope, keep_hands_an_array_to_the_caller)
{
    tlf_scope *outer = tlf_scope_open();
    tlf_array *x = new_array();
    tlf_scope_open();
    cr_expect_eq(tlf_keep(x), x);
    cr_expect_eq(tlf_keep(x), x);
    tlf_scope_close(outer);
    cr_assert_eq(live_arrays(), 1);
    tlf_release(x);
    cr_expect_eq(live_arrays(), 0);
}

DEVICE_TEST(scope, a_retained_array_outlives_it)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = new_array();
    cr_expect_eq(tlf_retain(x), x);
    tlf_scope_close(scope);
    cr_assert_eq(live_arrays(), 1);
    tlf_release(x);
    cr_expect_eq(live_arrays(), 0);
}

DEVICE_TEST(scope, still_owns_an_array_after_a_retain_and_a_release)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_release(tlf_retain(new_array()));
    cr_expect_eq(live_arrays(), 1);
    tlf_scope_close(scope);
    cr_expect_eq(live_arrays(), 0);
}

DEVICE_TEST(scope, arrays_may_be_released_early_in_any_order)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *arrays[] = {new_array(), new_array(), new_array(), new_array(), new_array()};
    tlf_release(arrays[2]);
    tlf_release(arrays[0]);
    tlf_release(arrays[4]);
    cr_expect_eq(live_arrays(), 2);
    tlf_scope_close(scope);
    cr_expect_eq(live_arrays(), 0);
}

DEVICE_TEST(scope, holds_none_of_the_librarys_temporaries)
{
    float data[256];
    tlf_array *swapped = tlf_swap_axes(filled(TLF_F32, DIMS(16, 16), 1), 0, 1);
    cr_assert_eq(tlf_to_host(swapped, data, sizeof data), TLF_OK, "%s", tlf_error_message());
    cr_expect_eq(live_arrays(), 1);
}

DEVICE_TEST(scope, replace_keeps_the_new_and_releases_the_old)
{
    tlf_array *slot = NULL;
    for (int step = 0; step < 10; step++) {
        tlf_scope *scope = tlf_scope_open();
        cr_expect_eq(tlf_replace(&slot, new_array()), TLF_OK);
        tlf_scope_close(scope);
        cr_expect_eq(live_arrays(), 1);
    }
    cr_expect_eq(tlf_replace(&slot, tlf_select(slot, 0, 256)), TLF_ERROR_INDEX);
    cr_expect_null(slot);
    cr_expect_eq(live_arrays(), 0);
}

static void *make_array(void *unused)
{
    static const float data[256];
    (void)unused;
    return tlf_from_host(fixture, TLF_F32, 1, (int64_t[]){256}, data);
}

static void *release_array(void *x)
{
    tlf_release(x);
    return NULL;
}

static void *on_another_thread(void *(*work)(void *), void *argument)
{
    pthread_t thread;
    void *result = NULL;
    cr_assert_eq(pthread_create(&thread, NULL, work, argument), 0);
    pthread_join(thread, &result);
    return result;
}

DEVICE_TEST(scope, belongs_to_one_thread)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *theirs = on_another_thread(make_array, NULL);
    on_another_thread(release_array, new_array());
    cr_expect_eq(live_arrays(), 1);
    tlf_scope_close(scope);
    cr_assert_eq(live_arrays(), 1);
    tlf_release(theirs);
}

Test(scope, accepts_null)
{
    tlf_scope_close(NULL);
    tlf_release(NULL);
    tlf_close(NULL);
    cr_expect_null(tlf_keep(NULL));
    cr_expect_null(tlf_retain(NULL));
    cr_expect_eq(tlf_error_code(), TLF_OK);
}
