/* Finding the best tile widths for a device. Only GPU-shaped kernels have them. */
#ifndef TILEFIRE_TUNE_H
#define TILEFIRE_TUNE_H

#include <tilefire/error.h>

/* One kernel timed at one size. A time is the median of several rounds, and a spread is half of the distance between
 * the quartiles. Later versions add fields at the end. */
typedef struct tlf_tune_step {
    int done, total;     /* steps, with this one; one is passed over if its size runs a kernel with no width */
    const char *kernel;  /* such as "sum of columns" */
    int64_t extent;      /* the size that the width is chosen by */
    int built_in, best;  /* widths */
    double ms[5];        /* at widths 16 to 256: 0 if the kernel has no such width here, NaN if its result differed */
    double spread_ms[5]; /* of each of those times; 0 where there is no time */
    int challenger; /* the width that beat the built-in one in those rounds, and met it again in fresh ones; or 0 */
    double gain, gain_spread; /* the share of the built-in width's time that it saved in the fresh rounds */
} tlf_tune_step;

typedef struct tlf_tune_opts {
    size_t size;
    double seconds;                                          /* start no more work after this long; default 100 */
    bool (*progress)(const tlf_tune_step *step, void *user); /* called after each step; false stops there */
    void *user;
} tlf_tune_opts;

/* Times each kernel at each width, on a queue of its own, with the widths taking turns. A width replaces the built-in
 * one if it gives the same result, and its gain exceeds both 2% and the gain's spread, first among all the widths and
 * then in fresh rounds. The winners hold at once in `context`. They are stored in its cache folder, if it has one, for
 * every later context on that device and driver. Steps that were not reached keep the widths that they had. If the
 * context has no widths, the call succeeds at once with no steps, and stores nothing.
 *
 * A width sets the order of a sum, so the last bits of floats may change. Other work on the device widens the spreads,
 * so that more steps go back to the built-in width.
 *
 * A GPU needs 192 MiB free under the memory limit, and is tuned best with 1.5 GiB. */
TLF_API tlf_status tlf_tune(tlf_context *context, const tlf_tune_opts *opts);

/* Whether the context runs GPU-shaped kernels, which are the ones that have widths. False for NULL. */
TLF_API bool tlf_has_widths(tlf_context *context);

/* Whether a context uses measured widths, and if not, why. */
typedef enum tlf_tuning_state {
    TLF_TUNING_NONE = 0,    /* the context has the built-in widths, as it has in the last two cases */
    TLF_TUNING_IN_USE = 1,  /* from the file, or from tlf_tune */
    TLF_TUNING_DAMAGED = 2, /* the file is cut, changed or unreadable, or others can write to it */
    TLF_TUNING_NEWER = 3,   /* its format is a later release's */
} tlf_tuning_state;

/* What became of the tuning file for this context's device. */
TLF_API tlf_tuning_state tlf_get_tuning_state(const tlf_context *context);

/* Where the file is or would be: a copy of its path, which the caller passes to tlf_free, or of "" if the cache is off.
 * Deleting the file undoes the tuning. */
TLF_API char *tlf_get_tuning_path(const tlf_context *context);

/* A width that tuning chose for one kernel, over a range of sizes. */
typedef struct tlf_tuned_width {
    const char *kernel;  /* as in a step, and valid until the process ends */
    int64_t least, most; /* extents, both included; `most` is INT64_MAX if the range has no end */
    int width, built_in;
} tlf_tuned_width;

/* Lists the widths that the context read from its tuning file or got from tlf_tune, by kernel and then by size. It sets
 * `*count` to how many there are, and writes at most `capacity` of them. With a capacity of 0, `widths` may be NULL. */
TLF_API tlf_status tlf_get_tuned_widths(tlf_context *context, tlf_tuned_width *widths, int capacity, int *count);

#endif
