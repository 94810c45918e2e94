/* A forked child has only the thread that forked, so a lock that another held would stay held. */
#ifndef TILEFIRE_PLATFORM_FORK_H
#define TILEFIRE_PLATFORM_FORK_H

#include <pthread.h>

/* Each of the three may be NULL. Windows has no fork. */
static inline void around_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
#ifdef _WIN32
    (void)before, (void)in_parent, (void)in_child;
#else
    pthread_atfork(before, in_parent, in_child);
#endif
}

/* Holds a file's static mutex across every fork. No other lock may be taken under it. */
#define GUARD_ACROSS_FORK(mutex)                                         \
    static void take_before_fork(void)                                   \
    {                                                                    \
        pthread_mutex_lock(&(mutex));                                    \
    }                                                                    \
    static void free_after_fork(void)                                    \
    {                                                                    \
        pthread_mutex_unlock(&(mutex));                                  \
    }                                                                    \
    __attribute__((constructor)) static void guard_across_fork(void)     \
    {                                                                    \
        around_fork(take_before_fork, free_after_fork, free_after_fork); \
    }

#endif
