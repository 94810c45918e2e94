/* What the system gives a process: its environment, and waits. */
#ifndef TILEFIRE_PLATFORM_PROCESS_H
#define TILEFIRE_PLATFORM_PROCESS_H

#include <pthread.h>

/* As UTF-8, and good until the thread's next call. NULL if it is unset or empty, or if the process has more rights than
 * the user who set it. */
const char *environment_get(const char *name);

/* NULL unsets it. */
void environment_set(const char *name, const char *value);

/* As pthread_cond_wait, for no longer than `seconds`, whatever is done to the time of day. */
void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

#endif
