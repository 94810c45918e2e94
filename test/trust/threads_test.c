/* Many threads on one context. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"
#include "harness/system/threads.h"
#include "trust/tour.h"

static bool holds(const tlf_array *x, int64_t first, int64_t second, int64_t third)
{
    int64_t got[3];
    return tlf_to_host(x, got, sizeof got) == TLF_OK && got[0] == first && got[1] == second && got[2] == third;
}

/* The values differ between threads and rounds, so a kernel launched with another's arguments shows. */
static bool scan_and_scale(tlf_context *context, int thread)
{
    bool right = true;
    for (int64_t round = 0; round < 50 && right; round++) {
        int64_t k = round * THREADS + thread;
        tlf_scope *scope = tlf_scope_open();
        tlf_array *x = tlf_from_host(context, TLF_I64, 1, (int64_t[]){3}, (int64_t[]){3, 1, k});
        right = holds(tlf_scan(x, TLF_SUM, 0, NULL), 3, 4, 4 + k) && holds(tlf_mul(x, tlf_int(x, k)), 3 * k, k, k * k);
        tlf_scope_close(scope);
    }
    return right;
}

FULL_TEST(threads, build_each_variant_once)
{
    skip_if_small();
    run_together(scan_and_scale);

    tlf_context *alone = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .kernels = fixture_setup()->kernels));
    cr_assert(scan_and_scale(alone, 0), "%s", tlf_error_message());
    cr_expect_eq(stats_of(fixture).builds, stats_of(alone).builds);
    cr_expect_eq(stats_of(fixture).launches, THREADS * stats_of(alone).launches);
    tlf_close(alone);
}

static bool sort_three(tlf_context *context, int thread)
{
    (void)thread;
    tlf_scope *scope = tlf_scope_open();
    bool right =
        holds(tlf_sort(tlf_from_host(context, TLF_I64, 1, (int64_t[]){3}, (int64_t[]){3, 1, 2}), 0, NULL), 1, 2, 3);
    tlf_scope_close(scope);
    return right;
}

DEVICE_TEST(threads, sort_on_a_cold_cache)
{
    skip_if_small();
    run_together(sort_three);
    cr_expect_eq(stats_of(fixture).builds, 1);
}

static tlf_array *lazy_arrays[100];

/* Some evaluate each array while others build on it. */
static bool read_lazy_arrays(tlf_context *context, int thread)
{
    (void)context;
    bool right = true;
    for (int i = 0; i < COUNT_OF(lazy_arrays) && right; i++) {
        tlf_array *x = thread % 2 ? tlf_retain(lazy_arrays[i]) : tlf_neg(lazy_arrays[i]);
        right = thread % 2 ? holds(x, -1, -2, -i) : holds(x, 1, 2, i);
        tlf_release(x);
    }
    return right;
}

FULL_TEST(threads, share_lazy_arrays)
{
    skip_if_small();
    for (int i = 0; i < COUNT_OF(lazy_arrays); i++)
        lazy_arrays[i] = tlf_neg(ARRAY(TLF_I64, DIMS(3), 1, 2, i));
    run_together(read_lazy_arrays);
}

static bool use_own_context(tlf_context *unused, int thread)
{
    (void)unused;
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    tlf_array *x = tlf_from_host(context, TLF_I64, 1, (int64_t[]){3}, (int64_t[]){1, 2, thread});
    bool right = holds(x, 1, 2, thread);
    tlf_release(x);
    tlf_close(context);
    return right;
}

/* With no fixture, these are the process's first calls, and race to list the devices. */
Test(threads, open_contexts_at_once)
{
    skip_if_small();
    run_together(use_own_context);
}

static pthread_mutex_t sources_lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t sources[1000], digests[THREADS][64];
static int source_count, repeat_count;
static tour_inputs shared_inputs;

static void note_source(const char *source)
{
    uint64_t hash = XXH3_64bits(source, strlen(source));
    pthread_mutex_lock(&sources_lock);
    for (int i = 0; i < source_count; i++)
        repeat_count += sources[i] == hash;
    sources[source_count++ % COUNT_OF(sources)] = hash;
    pthread_mutex_unlock(&sources_lock);
}

/* Threads start in pairs, so each kernel is wanted by two at once while others are being built. */
static bool take_the_tour(tlf_context *context, int thread)
{
    (void)context;
    for (int i = 0; i < TOUR_LENGTH; i++) {
        int stop = (i + thread / 2 * 2 * TOUR_LENGTH / THREADS) % TOUR_LENGTH;
        if (!(digests[thread][stop] = tour_visit(&TOUR[stop], &shared_inputs)) ||
            (i == 5 * thread && tlf_eval(shared_inputs.lazy)))
            return false;
    }
    return true;
}

Test(threads, take_the_whole_tour_on_a_cold_cache, .init = skip_if_small, .fini = remove_test_folder)
{
    skip_if_quick();
    cr_assert_leq(TOUR_LENGTH, COUNT_OF(digests[0]));
    fixture_open(&(setup){"default", .kernels = TLF_KERNELS_AUTO});
    shared_inputs = tour_prepare(fixture, test_folder());
    watch_sources(note_source);
    run_together(take_the_tour);
    cr_expect(source_count > TOUR_LENGTH && repeat_count == 0, "%d of %d builds were repeats", repeat_count,
              source_count);
    for (int stop = 0; stop < TOUR_LENGTH; stop++) {
        uint64_t alone = tour_visit(&TOUR[stop], &shared_inputs);
        for (int thread = 0; thread < THREADS; thread++)
            cr_expect_eq(digests[thread][stop], alone, "%s, on thread %d", TOUR[stop].name, thread);
    }
    fixture_close();
}

static tlf_context *devices[2];

/* Each result crosses to the other device, and is used there. */
static bool cross_between_devices(tlf_context *unused, int thread)
{
    (void)unused;
    bool right = true;
    for (int64_t round = 0; round < 20 && right; round++) {
        tlf_scope *scope = tlf_scope_open();
        tlf_array *x = tlf_from_host(devices[thread % 2], TLF_I64, 1, (int64_t[]){3}, (int64_t[]){1, thread, round});
        right = holds(tlf_neg(tlf_neg(tlf_to_context(tlf_neg(x), devices[1 - thread % 2]))), -1, -thread, -round);
        tlf_scope_close(scope);
    }
    return right;
}

Test(threads, use_two_devices_at_once, .init = skip_if_small)
{
    skip_if_quick();
    setenv("POCL_DEVICES", "pthread pthread", 1);
    if (tlf_device_count() < 2)
        cr_skip_test("there is one device");
    for (int i = 0; i < 2; i++)
        devices[i] =
            tlf_open(TLF_OPTS(tlf_open_opts, .device = text("%d", i ? tlf_device_count() - 1 : 0), .cache_dir = "off"));
    run_together(cross_between_devices);
    tlf_close(devices[0]);
    tlf_close(devices[1]);
}
