/* Child processes, temporary folders and their files. */
#ifndef TEST_HARNESS_SYSTEM_PROCESS_H
#define TEST_HARNESS_SYSTEM_PROCESS_H

#include <stddef.h>

/* Runs `work` in a forked child, which leaves with its result, and returns that, or 128 plus the signal that
 * ended the child. `work` must not use Criterion, and may use a device only if the parent has not yet. */
int in_child(int (*work)(void *argument), void *argument);

/* Zeroed memory that children write and the parent reads. It lasts as long as the test. */
void *shared_memory(size_t bytes);

/* The test's own empty folder, made on first use. Name remove_test_folder as the test's `.fini`. */
const char *test_folder(void);
void remove_test_folder(void);

void change_a_byte(const char *path, long at);

#endif
