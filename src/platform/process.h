/* What the system gives a process: its environment, pages of memory, and waits. */
#ifndef TILEFIRE_PLATFORM_PROCESS_H
#define TILEFIRE_PLATFORM_PROCESS_H

#include <pthread.h>
#include <stddef.h>

/* As UTF-8, and good until the thread's next call. NULL if it is unset or empty, or if the process has more rights than
 * the user who set it. */
const char *environment_get(const char *name);

/* NULL unsets it. */
void environment_set(const char *name, const char *value);

/* Memory that starts at a multiple of HUGE_PAGE, and lies on such pages if the system gives them for the asking. */
#define HUGE_PAGE ((size_t)2 << 20)
void *huge_pages_new(size_t bytes);
void huge_pages_free(void *pages);

/* As pthread_cond_wait, for no longer than `seconds`, whatever is done to the time of day. */
void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

#endif
