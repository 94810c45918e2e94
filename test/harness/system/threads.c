#include "harness/system/threads.h"

#include <pthread.h>
#include <stdio.h>

typedef struct worker {
    pthread_t thread;
    int number;
    bool (*work)(tlf_context *context, int number);
    char failure[256];
} worker;

static pthread_barrier_t start_line;

static void *run_worker(void *argument)
{
    worker *self = argument;
    pthread_barrier_wait(&start_line);
    if (!self->work(fixture, self->number))
        snprintf(self->failure, sizeof self->failure, "%s", tlf_error_code() ? tlf_error_message() : "wrong answer");
    return NULL;
}

void run_together(bool (*work)(tlf_context *context, int number))
{
    worker workers[THREADS];
    pthread_barrier_init(&start_line, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.number = i, .work = work};
        cr_assert_eq(pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        cr_expect(!*workers[i].failure, "thread %d: %s", i, workers[i].failure);
    }
    pthread_barrier_destroy(&start_line);
}
