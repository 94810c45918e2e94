/* What the launchers of every kind of fold share. */
#ifndef TILEFIRE_OPENCL_FOLD_FOLD_H
#define TILEFIRE_OPENCL_FOLD_FOLD_H

#include "backend/fold.h"
#include "backend/opencl/launch/load.h"
#include "kernels/fold/embedded.h"
#include "kernels/fold/fold_arguments.h"

#define FOLD_FILES COMBINER_FILES, embedded_fold_arguments_h

typedef struct fold_job {
    tlf_context *context;
    const device_traits *traits;
    expression in; /* with its axes merged; it borrows its leaves */
    fold_extent extent;
    const combiner *fold;
    scan_form form;
    buffer *out;
    int64_t size, reach;
    int state_bytes;
    int width;     /* the bytes of an element, for sizing packs */
    bool is_small; /* so one general variant serves every shape */
} fold_job;

void fold_plan(fold_job *job, tlf_context *context, buffer *out, const expression *in, fold_extent extent,
               const combiner *fold);

/* Begins a launch that loads the job's input and folds it. */
void fold_begin(launch *call, const fold_job *job, const kernel_files *files, int group_size, int lanes, bool aligned);

/* Adds SOURCE_PARAMETERS and FOLDED_PARAMETERS. */
void fold_add_input(launch *call, const fold_job *job);

bool reduce_gpu(const fold_job *job);
bool reduce_cpu(const fold_job *job);
bool scan_gpu(const fold_job *job);
bool scan_cpu(const fold_job *job);

/* The states of (outer, parts, inner), for the first `parts` spans of the axis: at least two, each a multiple of 16. */
buffer *reduce_cpu_parts(const fold_job *job, int64_t span, int64_t parts);

#endif
