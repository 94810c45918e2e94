/* What the API asks of a device. Nothing here shows OpenCL. Functions that can fail set the error and return false
 * or NULL; a launch is queued, not waited for. */
#ifndef TILEFIRE_BACKEND_H
#define TILEFIRE_BACKEND_H

#include <tilefire/context.h>
#include <tilefire/event.h>
#include <tilefire/random.h>
#include <tilefire/tune.h>

#include "backend/traits.h"
#include "core/combiners.h"
#include "core/expression.h"
#include "core/patch_grid.h"
#include "core/stencil.h"

/* None is an error. */
int devices_count(void);
const tlf_device_info *devices_at(int index);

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
tlf_stats context_stats(tlf_context *context);
bool context_finish(tlf_context *context);
bool context_trim(tlf_context *context);

/* Another on the same device, with the memory that is left, GPU-shaped kernels and the built-in widths. */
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

/* An output that is a plain buffer is row-major. No output or input is empty, and no output overlaps an input. A launch
 * that touches an exposed buffer is waited for. */

/* `out` has the shape and the type of `in`, and no element twice. */
bool launch_map(tlf_context *context, const view *out, const expression *in);
bool launch_copy(tlf_context *context, buffer *out, const view *in, bool conjugate);

/* `places` is i64, and counts elements of `size` bytes in `table`. */
bool launch_gather(tlf_context *context, buffer *out, const buffer *table, int size, const expression *places);

/* out[places] = values, which have one shape, but for places below 0. Places may repeat only if it runs `in_order`,
 * which is on one item. */
bool launch_scatter(tlf_context *context, buffer *out, const expression *places, const view *values, bool in_order);

/* Of each set of equal i64 keys, puts all but the last far below 0. */
bool launch_drop_repeats(tlf_context *context, buffer *keys, int64_t count);
enum { MOST_KEYS = INT32_MAX };

/* A u32 word for each 32 truths, and, unless `counts` is NULL, a u8 count of its bits. */
bool launch_pack_bits(tlf_context *context, buffer *words, buffer *counts, const expression *truths);

/* The i64 positions of the bits in `count` words. `ends` is the running sum of their counts, as u64. */
bool launch_list_bits(tlf_context *context, buffer *out, const buffer *words, const buffer *ends, int64_t count);

typedef enum draw_kind { DRAW_BITS, DRAW_UNIFORM, DRAW_NORMAL, DRAW_INTEGERS } draw_kind;

typedef struct draw {
    draw_kind kind;
    tlf_dtype dtype;
    int per_block;         /* values */
    uint64_t least, range; /* of integers, modulo 2^64 */
    tlf_rng from;
} draw;

bool launch_random(tlf_context *context, buffer *out, int64_t size, const draw *wanted);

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

/* The window reaches no further either way than the length. */
bool launch_rolling(tlf_context *context, buffer *out, const expression *in, fold_extent extent, const combiner *fold,
                    rolling_window reach);

typedef struct keyed_form {
    bool reduces, exclusive; /* the output is a result for each run, or else a scan */
} keyed_form;

/* Folds runs along the last axis. `ends` is bool, of the same shape: true for the last element of each run. */
bool launch_keyed(tlf_context *context, buffer *out, const expression *in, const expression *ends, const combiner *fold,
                  keyed_form form);

/* Rows of keys, end to end, and perhaps 32 bits of cargo for each. */
typedef struct freight {
    buffer *keys, *cargo;
} freight;

typedef struct sort_plan {
    tlf_dtype dtype;
    int64_t rows, length;
    bool descending;
    uint64_t first; /* for integers: no key goes before this one, */
    int bits;       /* and none lies 2^bits or more from it; 0 if nothing is known */
} sort_plan;

/* If only `out` has cargo, that is each key's former position in its row, as i64. */
bool launch_sort(tlf_context *context, freight out, freight in, const sort_plan *plan);
#define LONGEST_SORT UINT32_MAX

/* `table` is `lines` ascending lines of `length` elements, in the type of `values`, which are as many for each. */
bool launch_search(tlf_context *context, buffer *out, const expression *values, const buffer *table, int64_t lines,
                   int64_t length, bool right);

/* Counts the elements into the u32 `tables`, of shape (histogram_tables(), bins), whose columns the caller adds.
 * `edges` has the elements' type; if it is NULL, they are the numbers of their bins. */
bool launch_histogram(tlf_context *context, buffer *tables, const expression *in, const buffer *edges, int64_t bins);
int64_t histogram_tables(tlf_context *context, int64_t size, int64_t bins);

/* c = alpha * a @ b + beta * c, for matrices of one type, f32 or wider, with the same leading dims. gemm_takes is true
 * of each, and gemm_fits of their sides. */
bool launch_gemm(tlf_context *context, const view *c, element alpha, const view *a, const view *b, element beta);
bool gemm_takes(tlf_context *context, const shape *dims, const layout *placed);
bool gemm_fits(tlf_context *context, tlf_dtype dtype, int64_t m, int64_t n, int64_t k);

/* `in` is one leaf, perhaps cast. The output has its type. */
bool launch_stencil(tlf_context *context, buffer *out, const expression *in, const stencil *plan);

#endif
