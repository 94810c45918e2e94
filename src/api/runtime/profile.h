/* What the files that make profiles, and those that write them, share. */
#ifndef TILEFIRE_API_RUNTIME_PROFILE_H
#define TILEFIRE_API_RUNTIME_PROFILE_H

#include "core/timeline.h"

struct tlf_profile {
    tlf_context *context; /* NULL once it has stopped */
    const char *device;
    double copy_speed;
    timeline record;
};

tlf_profile *profile_start(tlf_context *context);

/* Unless it `waits`, it calls no driver, and leaves out the kernels that are not yet known to have ended. */
bool profile_stop(tlf_profile *profile, bool waits);

bool profile_save_table(const tlf_profile *profile, const char *path);
bool profile_save_trace(const tlf_profile *profile, const char *path);

/* For a context that has just been opened, or NULL. Starts the profile that its settings ask for, and returns it; or if
 * that fails, closes it. */
tlf_context *profile_by_setting(tlf_context *context);

/* Writes that profile's files. */
bool end_profile_by_setting(tlf_context *context);

#endif
