#include "platform/process.h"

#include <stdlib.h>

#include "platform/windows/wide.h"

enum { NAME_CHARACTERS = 128, VALUE_CHARACTERS = 32768 }; /* the second is the system's limit */

/* A value that is too long is cut, and is still long enough to be refused as any setting. */
const char *environment_get(const char *name)
{
    static _Thread_local char value[3 * PATH_BYTES + 1];
    wchar_t wide_name[NAME_CHARACTERS], wide[VALUE_CHARACTERS];
    if (!widen(wide_name, NAME_CHARACTERS, name) || !GetEnvironmentVariableW(wide_name, wide, VALUE_CHARACTERS))
        return NULL;
    wide[PATH_BYTES] = L'\0';
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, value, sizeof value, NULL, NULL) > 0 ? value : NULL;
}

/* This sets the system's copy too, which is what a library with another C runtime starts from. */
void environment_set(const char *name, const char *value)
{
    wchar_t wide_name[NAME_CHARACTERS], wide[PATH_BYTES];
    if (widen(wide_name, NAME_CHARACTERS, name) && widen(wide, PATH_BYTES, value ? value : ""))
        _wputenv_s(wide_name, wide);
}

void condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    struct timespec length = {(time_t)seconds, (long)(1e9 * (seconds - (double)(time_t)seconds))};
    pthread_cond_timedwait_relative_np(condition, lock, &length);
}
