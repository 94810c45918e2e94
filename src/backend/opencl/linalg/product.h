/* What the launchers of the library's own products share. */
#ifndef TILEFIRE_OPENCL_LINALG_PRODUCT_H
#define TILEFIRE_OPENCL_LINALG_PRODUCT_H

#include "backend/opencl/launch/load.h"
#include "backend/opencl/linalg/tiles.h"
#include "kernels/linalg/embedded.h"
#include "kernels/linalg/product_arguments.h"

#define PRODUCT_FILES embedded_store_cl, embedded_product_arguments_h, embedded_product_cl

/* Whether a factor's neighbouring terms are nearer in memory than its neighbouring lines. */
bool lies_along_terms(const factor *x);

/* Whether it is dense along one of those two, and each run of that starts at a multiple of `lanes`. */
bool factor_is_aligned(const factor *x, const shape *batch, int64_t lanes);

/* Begins the launch of a kernel that has PRODUCT_FILES, and adds PRODUCT_PARAMETERS. Its results come in packs of
 * `lanes`. With several parts, the ending is a plain store of them all. */
void product_begin(launch *call, tlf_context *context, const kernel_files *files, const product *job,
                   const product_tiling *tiling, const product_ending *ending, int lanes);

/* A word on the device, which says by holding the ticket that the factors do not suit wgmma. */
typedef struct product_alarm {
    buffer *word;
    uint64_t ticket;
} product_alarm;

/* Adds the alarm as the last arguments, and launches. */
bool product_run(launch *call, int64_t groups, product_alarm alarm);

/* The kernels of every step but wgmma. Given an alarm, they run only if it has been raised. */
bool launch_tiled(tlf_context *context, const product *job, const product_tiling *tiling, const product_ending *ending,
                  product_alarm alarm);

/* Whether wgmma would pay for this product; and if so, whether it works on this driver. False if finding out fails. */
bool wgmma_choose(tlf_context *context, const product *job, bool *chosen);
bool launch_wgmma(tlf_context *context, const product *job, const product_tiling *tiling, const product_ending *ending);

#endif
