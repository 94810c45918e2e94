/* What the API asks of a device. Nothing here shows OpenCL. Functions that can fail set the error and return false
 * or NULL; a launch is queued, not waited for. */
#ifndef TILEFIRE_BACKEND_H
#define TILEFIRE_BACKEND_H

#include <tilefire/context.h>

#include "backend/traits.h"
#include "core/combiners.h"
#include "core/expression.h"
#include "core/patch_grid.h"

/* None is an error. */
int devices_count(void);
const tlf_device_info *devices_at(int index);

/* Fails in a forked child, where the driver would hang. */
bool backend_usable(void);

/* `opts` is whole, and its zeros are filled from the environment. */
tlf_context *context_open(const tlf_open_opts *opts);
tlf_context *context_retain(tlf_context *context);
void context_release(tlf_context *context);
const tlf_device_info *context_device(const tlf_context *context);
int64_t context_memory_limit(const tlf_context *context);
tlf_stats context_stats(tlf_context *context);
bool context_finish(tlf_context *context);

/* Room for `count` elements of `size` bytes, with any contents. It must be released before the context is. */
buffer *buffer_new(tlf_context *context, int64_t count, int size);

/* Both return when the host's memory is free for other use. */
bool buffer_write(buffer *memory, const void *data, int64_t bytes);
bool buffer_read(buffer *memory, int64_t offset, void *data, int64_t bytes);

/* Outputs are row-major, and neither they nor the inputs are empty. */

bool launch_map(tlf_context *context, buffer *out, const expression *in);
bool launch_copy(tlf_context *context, buffer *out, const view *in, bool conjugate);

/* `square` is (..., N, N), with no element in it twice. */
bool launch_transpose_in_place(tlf_context *context, const view *square, bool conjugate);

/* `images` is (count, H, W); `patches` is (count, patches, taps), in that order whatever `grid->columns` says. */
bool launch_unwrap(tlf_context *context, buffer *out, const view *images, const patch_grid *grid);
bool launch_wrap(tlf_context *context, buffer *out, const view *patches, const patch_grid *grid);

/* Here the length may be 0. */
bool launch_reduce(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold);

typedef struct scan_form {
    bool exclusive, reverse;
} scan_form;

bool launch_scan(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold,
                 scan_form form);

#endif
