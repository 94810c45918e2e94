/* Finding the best tile widths for a device. Only GPU-shaped kernels have them. */
#ifndef TILEFIRE_TUNE_H
#define TILEFIRE_TUNE_H

#include <tilefire/error.h>

/* One kernel timed at one size. Later versions add fields at the end. */
typedef struct tlf_tune_step {
    int done, total;    /* steps, with this one */
    const char *kernel; /* such as "sum of columns" */
    int64_t extent;     /* the size that the width is chosen by */
    int built_in, best; /* widths */
    double ms[5];       /* at widths 16 to 256: 0 if the kernel has no such width here, NaN if its result differed */
} tlf_tune_step;

typedef struct tlf_tune_opts {
    size_t size;
    double seconds;                                          /* start no more work after this long; default 100 */
    bool (*progress)(const tlf_tune_step *step, void *user); /* called after each step; false stops there */
    void *user;
} tlf_tune_opts;

/* Times each kernel at each width, on a queue of its own, and keeps the fastest of those whose result equals the
 * built-in width's. The winners hold at once in `context`. They are stored in its cache folder, if it has one, for
 * every later context on that device and driver. Steps that were not reached keep the widths that they had.
 *
 * A width sets the order of a sum, so the last bits of floats may change. Other work on the device spoils the times.
 * A GPU needs 192 MiB free under the memory limit, and is tuned best with 1.5 GiB. */
TLF_API tlf_status tlf_tune(tlf_context *context, const tlf_tune_opts *opts);

/* Whether a context uses measured widths, and if not, why. */
typedef enum tlf_tuning_state {
    TLF_TUNING_NONE = 0,    /* the context has the built-in widths, as it has in the last two cases */
    TLF_TUNING_IN_USE = 1,  /* from the file, or from tlf_tune */
    TLF_TUNING_DAMAGED = 2, /* the file is cut, changed or unreadable, or others can write to it */
    TLF_TUNING_NEWER = 3,   /* its format is a later release's */
} tlf_tuning_state;

/* What became of the tuning file for this context's device. */
TLF_API tlf_tuning_state tlf_get_tuning_state(const tlf_context *context);

/* Where the file is or would be: a copy of its path, which the caller passes to free(), or of "" if the cache is off.
 * Deleting the file undoes the tuning. */
TLF_API char *tlf_get_tuning_path(const tlf_context *context);

#endif
