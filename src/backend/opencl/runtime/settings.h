/* A context's settings: each from its option, or else its environment variable, or else its default. */
#ifndef TILEFIRE_OPENCL_RUNTIME_SETTINGS_H
#define TILEFIRE_OPENCL_RUNTIME_SETTINGS_H

#include "backend/opencl/runtime/devices.h"
#include "platform/files.h"

typedef struct settings {
    const device *device;
    device_traits traits;
    int64_t memory_limit;
    char profile_path[PATH_BYTES]; /* "" asks for none */
    char cache_dir[PATH_BYTES];    /* "" keeps no kernels; it can change, so use the functions below */
} settings;

const device *settings_choose_device(const char *option);
bool settings_resolve(settings *out, const device *chosen, const tlf_open_opts *opts);

/* Copies the folder's path, and says whether there is one. */
bool settings_cache_dir(const settings *chosen, char folder[PATH_BYTES]);
bool settings_set_cache_dir(settings *out, const char *option);

#endif
