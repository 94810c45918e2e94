/* What the engine and the API ask of a device: contexts, memory and transfers. Nothing here shows OpenCL.
 *
 * Each family's launchers are declared in a header beside this one, and all keep these rules:
 *   - A function that can fail sets the error, and returns false or NULL.
 *   - A launch is queued, or held for context_flush, and not waited for, unless it touches an exposed buffer.
 *   - An output that is a plain buffer is row-major.
 *   - No output or input is empty, and no output overlaps an input. */
#ifndef TILEFIRE_BACKEND_RUNTIME_H
#define TILEFIRE_BACKEND_RUNTIME_H

#include <tilefire/context.h>
#include <tilefire/drivers.h>
#include <tilefire/event.h>
#include <tilefire/tune.h>

#include "backend/traits.h"
#include "core/buffer.h"

/* None is an error. */
int devices_count(void);
const tlf_device_info *devices_at(int index);

/* The drivers that the devices come from, and those that gave none. */
bool devices_count_drivers(int *count);
const tlf_driver_info *devices_driver_at(int index);
bool devices_add_driver(const char *library);

/* In a child forked after the driver started, its threads are gone and any lock may be held. So the second fails. */
bool process_is_forked(void);
bool backend_usable(void);

/* `opts` is whole, and its zeros are filled from the environment. */
tlf_context *context_open(const tlf_open_opts *opts);
tlf_context *context_retain(tlf_context *context);
void context_release(tlf_context *context);
const tlf_device_info *context_device(const tlf_context *context);
int64_t context_memory_limit(const tlf_context *context);
int64_t context_memory_used(const tlf_context *context);
_Atomic int64_t *context_bytes_requested(tlf_context *context); /* a counter that is the engine's to keep */
uint64_t context_launches(const tlf_context *context); /* grows with each launch, and each statement that shares one */
bool context_flush(tlf_context *context); /* queues the small statements that are waiting to share a launch */
tlf_stats context_stats(tlf_context *context);
bool context_finish(tlf_context *context);
void waits_set_interrupt_check(tlf_interrupt_check *check);
bool context_trim(tlf_context *context);

/* Another on the same device, with the memory that is left, the same shape of kernels and the built-in widths. */
tlf_context *context_open_for_tuning(tlf_context *context);

/* Gives the kernel this width, or with 0 the table's, from `extent` up to `end`, if that is not 0. Extents for which
 * the table has another width than at `extent` keep that, since nothing was measured against it. */
void context_tune(tlf_context *context, tuned_kernel kernel, int64_t extent, int64_t end, int width);

/* Writes the traits' tuned widths to the cache folder, if there is one. */
bool context_store_tuning(tlf_context *context);

/* These do what the public functions of like names say. */
char *context_cache_dir(const tlf_context *context);
bool context_move_cache(tlf_context *context, const char *folder);
tlf_tuning_state context_tuning_state(const tlf_context *context);
char *context_tuning_path(const tlf_context *context);
tlf_event *event_new(tlf_context *context);
bool event_wait(const tlf_event *event);
bool event_precede(const tlf_event *event, tlf_context *context);
void event_release(tlf_event *event);
void *pinned_new(tlf_context *context, size_t bytes);
void pinned_release(void *memory);

/* Fails if no buffer can be that large. */
bool buffer_check_size(const tlf_context *context, int64_t count, int size);

/* Room for `count` elements of `size` bytes, with any contents. It must be released before the context is. */
buffer *buffer_new(tlf_context *context, int64_t count, int size);

/* An exposed buffer over the host's memory, which starts `*lead` bytes into it: a multiple of any alignment up to 16
 * that `data` has. */
buffer *buffer_of_host(tlf_context *context, void *data, int64_t bytes, int64_t *lead);

/* Offsets are in bytes. Both return when the host's memory is free for other use. */
bool buffer_write(tlf_context *context, buffer *memory, int64_t offset, const void *data, int64_t bytes);
bool buffer_read(tlf_context *context, buffer *memory, int64_t offset, void *data, int64_t bytes);

/* Buffers in the host's memory, for a library that works there. A CPU device keeps them there anyway. */
typedef struct host_window {
    int count, read_only; /* the first so many are not written */
    const buffer *buffers[6];
    char *data[6];
    const char *routine; /* these two are for a profile; the caller sets the first */
    double start;
} host_window;

/* The first waits for the device. The second must follow, even if the first fails. */
bool window_open(tlf_context *context, host_window *window);
bool window_close(tlf_context *context, host_window *window);

#endif
