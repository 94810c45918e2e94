#include "harness/system/process.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Far more than any child needs: it only turns a hang into a failure. */
#define WATCHDOG_SECONDS 600

int in_child(int (*work)(void *argument), void *argument)
{
    pid_t child = fork();
    cr_assert_geq(child, 0, "fork failed");
    if (child == 0) {
        alarm(WATCHDOG_SECONDS);
        _exit(work(argument));
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void *shared_memory(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    cr_assert_neq(memory, MAP_FAILED);
    return memory;
}

static char folder[PATH_MAX];

const char *test_folder(void)
{
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/tilefire-test-XXXXXX", parent && *parent ? parent : "/tmp");
        cr_assert_not_null(mkdtemp(folder), "cannot make %s", folder);
    }
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

void remove_test_folder(void)
{
    if (*folder)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    *folder = '\0';
}

void change_a_byte(const char *path, long at)
{
    FILE *file = fopen(path, "r+b");
    cr_assert_not_null(file);
    fseek(file, at, SEEK_SET);
    int byte = fgetc(file);
    fseek(file, at, SEEK_SET);
    fputc(~byte, file);
    fclose(file);
}
