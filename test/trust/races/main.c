/* Eight threads on two cold contexts, for ThreadSanitizer, under which Criterion cannot start a test.
 * usage: tilefire_races FOLDER */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "trust/tour.h"

enum { THREADS = 8, MOST_STOPS = 64, LAZY_COUNT = 200, MEMORY_LIMIT = 64 << 20 };

static tour_inputs inputs[2];
static tlf_array *lazy[LAZY_COUNT];
static _Atomic uint64_t answers[2][MOST_STOPS], lazy_answers[LAZY_COUNT];
static atomic_int failures;
static pthread_barrier_t start_line;

/* Every thread must get what the first one did. */
static void compare(_Atomic uint64_t *first, uint64_t digest, const char *name)
{
    uint64_t expected = 0;
    if (digest && (atomic_compare_exchange_strong(first, &expected, digest) || expected == digest))
        return;
    fprintf(stderr, "%s: %s\n", name, digest ? "the threads disagree" : tlf_error_message());
    failures++;
}

/* Some evaluate each array while others build on it or move it, and the memory that is short makes still others do so.
 */
static void share_lazy_arrays(int thread)
{
    for (int i = 0; i < LAZY_COUNT; i++) {
        tlf_scope *scope = tlf_scope_open();
        pthread_barrier_wait(&start_line);
        const tlf_array *x = thread % 3 == 0   ? lazy[i]
                             : thread % 3 == 1 ? tlf_neg(tlf_neg(lazy[i]))
                                               : tlf_to_context(lazy[i], inputs[1].context);
        compare(&lazy_answers[i], digest_of(x), "a lazy array");
        tlf_scope_close(scope);
    }
}

static void *work(void *number)
{
    int thread = *(int *)number, device = thread >= THREADS - 2;
    pthread_barrier_wait(&start_line);
    for (int i = 0; i < TOUR_LENGTH; i++) {
        int stop = (i + thread / 2 * 2 * TOUR_LENGTH / THREADS) % TOUR_LENGTH;
        compare(&answers[device][stop], tour_visit(&TOUR[stop], &inputs[device]), TOUR[stop].name);
    }
    pthread_barrier_wait(&start_line);
    tlf_array *ballast = thread == 0 ? tlf_empty(inputs[0].context, TLF_U8, 1, (int64_t[]){MEMORY_LIMIT / 2}) : NULL;
    share_lazy_arrays(thread);
    tlf_release(ballast);
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 2 || TOUR_LENGTH > MOST_STOPS)
        return 2;
    setenv("POCL_DEVICES", "pthread pthread", 1);
    char last[16];
    snprintf(last, sizeof last, "%d", tlf_device_count() - 1);
    tlf_scope *scope = tlf_scope_open();
    for (int i = 0; i < 2; i++) {
        const tlf_open_opts *options =
            TLF_OPTS(tlf_open_opts, .device = i ? last : NULL, .cache_dir = argv[1], .memory_limit = MEMORY_LIMIT);
        inputs[i] = tour_prepare(tlf_open(options), argv[1]);
    }
    for (int i = 0; i < LAZY_COUNT; i++) {
        tlf_array *a = tlf_copy(inputs[0].matrix), *b = tlf_copy(inputs[0].matrix);
        lazy[i] = tlf_add(a, b);
        tlf_release(a);
        tlf_release(b);
    }

    pthread_t threads[THREADS];
    int numbers[THREADS];
    pthread_barrier_init(&start_line, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i;
        if (pthread_create(&threads[i], NULL, work, &numbers[i]) != 0)
            return 2;
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    tlf_close(inputs[0].context);
    tlf_close(inputs[1].context);
    tlf_scope_close(scope);
    printf("races: %d threads, %d failures\n", THREADS, (int)failures);
    return failures > 0;
}
