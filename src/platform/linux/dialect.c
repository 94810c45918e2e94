#include "platform/posix/dialect.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/xattr.h>

#include "platform/process.h"

const char CACHES_IN_HOME[] = ".cache";

bool process_is_privileged(void)
{
    return getauxval(AT_SECURE) != 0;
}

struct timespec time_of_writing(const struct stat *status)
{
    return status->st_mtim;
}

bool copy_access_list(const char *path, int descriptor)
{
    static const char NAME[] = "system.posix_acl_access";
    char rights[4096];
    ssize_t length = getxattr(path, NAME, rights, sizeof rights);
    if (length >= 0)
        return fsetxattr(descriptor, NAME, rights, (size_t)length, 0) == 0;
    if (errno == ERANGE)
        return false;
    fremovexattr(descriptor, NAME); /* the folder may have passed one on */
    return true;
}

bool reserve_room(int descriptor, off_t bytes)
{
    return fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, bytes) == 0 || errno == EOPNOTSUPP;
}

/* What a clock will read in so many seconds. */
static struct timespec clock_in(clockid_t clock, double seconds)
{
    struct timespec now;
    clock_gettime(clock, &now);
    long long nanoseconds = now.tv_nsec + (long long)(1e9 * seconds);
    return (struct timespec){now.tv_sec + nanoseconds / 1000000000, (long)(nanoseconds % 1000000000)};
}

/* Before 2.30, glibc times a wait by the time of day unless the condition was made to do otherwise. */
void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
#if __GLIBC__ == 2 && __GLIBC_MINOR__ >= 30
    struct timespec end = clock_in(CLOCK_MONOTONIC, seconds);
    pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &end);
#else
    struct timespec end = clock_in(CLOCK_REALTIME, seconds);
    pthread_cond_timedwait(condition, lock, &end);
#endif
}
