/* The launches from which the blocked LU and QR are made, beside products. */
#ifndef TILEFIRE_OPENCL_FACTOR_PANEL_H
#define TILEFIRE_OPENCL_FACTOR_PANEL_H

#include "backend/opencl/factor/matrices.h"

/* Factors up to PANEL columns in place: by LU if the `results` are pivots, which count from `top_row`, or else by QR.
 */
bool launch_panel(tlf_context *context, const view *panel, const view *results, int64_t top_row);

/* Repeats, in the other columns of `a`, the swaps of the panel whose corner is (top, top). */
bool launch_swaps(tlf_context *context, const view *a, const view *pivots, int64_t top);

/* kernels/factor/moves.cl says what these are. */
bool launch_unpack(tlf_context *context, buffer *vectors, buffer *weighted, const view *packed, const view *scales,
                   bool is_adjoint);

#endif
