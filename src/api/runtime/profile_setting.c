/* The profile that TILEFIRE_PROFILE asks for: of a context's whole life, written when it is closed, or at exit. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/runtime/profile.h"
#include "backend/profiling.h"
#include "core/error.h"
#include "platform/atomic_file.h"
#include "platform/fork.h"

typedef struct standing_profile {
    struct standing_profile *next;
    tlf_context *context; /* NULL once it has been taken for writing */
    tlf_profile *profile;
    int number;  /* among those of this stem that had something to write; 0 if it is not one */
    char stem[]; /* its files' path, less their endings */
} standing_profile;

static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;
GUARD_ACROSS_FORK(listing)
static standing_profile *profiles;

static void name_file(char path[PATH_BYTES], const standing_profile *entry, const char *ending)
{
    char number[16] = "";
    if (entry->number > 1)
        snprintf(number, sizeof number, "-%d", entry->number);
    snprintf(path, PATH_BYTES, "%s%s%s", entry->stem, number, ending);
}

/* The oldest that is running, on `context` unless that is NULL. */
static standing_profile *take(const tlf_context *context)
{
    standing_profile *found = NULL;
    pthread_mutex_lock(&listing);
    for (standing_profile *entry = profiles; entry; entry = entry->next)
        if (entry->context && (!context || entry->context == context))
            found = entry;
    if (found)
        found->context = NULL;
    pthread_mutex_unlock(&listing);
    return found;
}

/* One that has files stays in the list, so that no later one overwrites them. */
static bool number_or_forget(standing_profile *ended, bool has_files)
{
    pthread_mutex_lock(&listing);
    standing_profile **own = NULL;
    int earlier = 0;
    for (standing_profile **link = &profiles; *link; link = &(*link)->next) {
        own = *link == ended ? link : own;
        earlier += (*link)->number && strcmp((*link)->stem, ended->stem) == 0;
    }
    ended->number = earlier + 1;
    if (!has_files && own) {
        *own = ended->next;
        free(ended);
    }
    pthread_mutex_unlock(&listing);
    return has_files;
}

static bool write_files(standing_profile *entry, bool waits)
{
    tlf_profile *profile = entry->profile;
    bool written = profile_stop(profile, waits);
    if (number_or_forget(entry, profile->record.row_count > 0)) {
        char table[PATH_BYTES], trace[PATH_BYTES];
        name_file(table, entry, ".txt");
        name_file(trace, entry, ".json");
        written &= profile_save_table(profile, table) && profile_save_trace(profile, trace);
    }
    tlf_profile_release(profile);
    return written;
}

/* A driver may have shut down by now. The caller's handle keeps each context from closing. */
static void write_at_exit(void)
{
    for (standing_profile *entry; !process_is_forked() && (entry = take(NULL));)
        write_files(entry, false);
}

static void arrange_for_exit(void)
{
    atexit(write_at_exit);
}

static standing_profile *entry_for(const char *path)
{
    size_t length = strlen(path);
    const char *dot = strrchr(path, '.');
    if (dot && (strcasecmp(dot, ".json") == 0 || strcasecmp(dot, ".txt") == 0))
        length = (size_t)(dot - path);
    const char *name = !path[path_folder_length(path)] ? "tilefire" : "";
    size_t bytes = length + strlen(name) + 1;
    standing_profile *entry = host_alloc(sizeof *entry + bytes);
    if (entry) {
        *entry = (standing_profile){.number = 0};
        snprintf(entry->stem, bytes, "%.*s%s", (int)length, path, name);
    }
    return entry;
}

/* A path that will not do should fail now, and not after the program has run. */
static bool can_write(const standing_profile *entry)
{
    char path[PATH_BYTES];
    atomic_file trial;
    name_file(path, entry, ".json");
    if (!atomic_file_open(&trial, path))
        return fail_on_file("write the profile", path);
    atomic_file_close(&trial, false);
    return true;
}

tlf_context *profile_by_setting(tlf_context *context)
{
    static pthread_once_t arranging = PTHREAD_ONCE_INIT;
    if (!context || !*context_profile_path(context))
        return context;
    standing_profile *entry = entry_for(context_profile_path(context));
    if (!entry || !can_write(entry) || !(entry->profile = profile_start(context))) {
        free(entry);
        context_release(context);
        return NULL;
    }
    pthread_once(&arranging, arrange_for_exit);
    entry->context = context;
    pthread_mutex_lock(&listing);
    entry->next = profiles;
    profiles = entry;
    pthread_mutex_unlock(&listing);
    return context;
}

bool end_profile_by_setting(tlf_context *context)
{
    standing_profile *entry = context && *context_profile_path(context) && !process_is_forked() ? take(context) : NULL;
    return !entry || write_files(entry, true);
}
