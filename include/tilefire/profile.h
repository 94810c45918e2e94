/* Where the time goes: a record of a context's kernels, builds and transfers. It costs nothing until one is started.
 * For a program that you would rather not change, see `profile` in tlf_open_opts. */
#ifndef TILEFIRE_PROFILE_H
#define TILEFIRE_PROFILE_H

#include <tilefire/error.h>

/* It belongs to no scope. One thread at a time may use it. */
typedef struct tlf_profile tlf_profile;

/* Waits for the device, and then records what every thread does in the context. Several may run at once. A context's
 * first also times a copy of up to 256 MiB, to compare kernels with. While any runs, a launch takes up to 20 us more,
 * which is not counted in its kernel's time. */
TLF_API tlf_profile *tlf_profile_start(tlf_context *context);

/* Waits for the device, and ends the record. Lazy arrays stay lazy, and so are not in it. The functions below need a
 * profile that has been stopped. */
TLF_API tlf_status tlf_profile_stop(tlf_profile *profile);

/* Accepts NULL, and a profile that is still running. */
TLF_API void tlf_profile_release(tlf_profile *profile);

/* The kinds of work. */
typedef enum tlf_activity {
    TLF_ACTIVITY_KERNEL = 0,   /* timed by the device; the others are timed by the host */
    TLF_ACTIVITY_LIBRARY = 1,  /* a call of BLAS or LAPACK */
    TLF_ACTIVITY_TRANSFER = 2, /* to or from the host */
    TLF_ACTIVITY_BUILD = 3,    /* compiling a program, or loading it from the disk cache */
} tlf_activity;

/* All the work of one name and tile width. The profile owns it. Later versions add fields at the end. */
typedef struct tlf_profile_row {
    const char *name; /* for a kernel, with the operators that were fused into it, as in "reduce sum: sub, mul" */
    tlf_activity activity;
    int tile;       /* 0 if it has none */
    uint64_t count; /* of launches, calls, transfers or builds */
    double seconds;
    uint64_t bytes; /* of the elements that it was given to read and to write; 0 for one that picks among them */
    double share;   /* of the speed at which the device copies; 0 unless it is a kernel that has bytes */
} tlf_profile_row;

/* The rows, by activity, and then the longest first. NULL, with no error, after the last. */
TLF_API const tlf_profile_row *tlf_profile_row_at(const tlf_profile *profile, int index);

/* The rows as a table, which the caller passes to tlf_free. */
TLF_API char *tlf_profile_table(const tlf_profile *profile);

/* Writes each piece of work on a timeline, as JSON in the Trace Event Format, which Perfetto opens. That holds the
 * first 2^20 pieces; the rows count them all. */
TLF_API tlf_status tlf_profile_save(const tlf_profile *profile, const char *path);

#endif
