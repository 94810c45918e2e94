/* One launch of a transform, and what the launchers of its three kernels share. kernels/fft/pass.cl has the method. */
#ifndef TILEFIRE_OPENCL_FFT_PASS_H
#define TILEFIRE_OPENCL_FFT_PASS_H

#include "backend/fft.h"
#include "backend/opencl/fft/butterflies.h"
#include "backend/opencl/fft/tables.h"
#include "backend/opencl/launch/load.h"
#include "kernels/fft/embedded.h"
#include "kernels/fft/fft_arguments.h"

#define PASS_FILES embedded_fft_arguments_h, embedded_point_cl, embedded_pass_cl

typedef struct fft_pass {
    tlf_context *context;
    const expression *in; /* its axes have been merged */
    buffer *out;
    tlf_dtype dtype;
    Pass places; /* the launcher fills in the shift */
    bool inverse;
    double scale;
} fft_pass;

/* Items that take neighbouring lines read whole sectors if at least so many lines lie side by side. */
enum { LEAST_ACROSS = 4 };

static inline bool reads_across(const Pass *places)
{
    return places->span * places->inner >= LEAST_ACROSS;
}

/* `side` lines share a vector. A kernel that does not know its pass until it runs is `general`. */
void pass_begin(launch *call, const fft_pass *pass, const kernel_files *files, int group_size, int side, bool general);

/* The tables of one launch. */
typedef struct pass_tables {
    buffer *roots, *twiddles;
} pass_tables;

/* Adds JOB_PARAMETERS and then the twiddles, which it takes over, and which are NULL after an error. */
bool pass_add_arguments(launch *call, const fft_pass *pass, buffer *twiddles, pass_tables *tables);

/* Releases the tables, and gives `queued`. */
bool pass_end(pass_tables *tables, bool queued);

/* The pass's lines are the pairs of points. */
bool launch_tangle(const fft_pass *pass);

/* The kernels. `longest` is the most points that one takes in a line, if lines are read `across` or not. */
typedef struct fft_kernel {
    int64_t (*longest)(const device_traits *traits, tlf_dtype dtype, bool across, int64_t local_bytes);
    bool (*launch)(const fft_pass *pass, int64_t local_bytes);
} fft_kernel;

extern const fft_kernel FFT_CPU, FFT_GENERAL_GPU, FFT_GPU;

#endif
