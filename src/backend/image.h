/* The launchers that work on patches and neighbourhoods. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_IMAGE_H
#define TILEFIRE_BACKEND_IMAGE_H

#include "backend/runtime.h"
#include "core/expression.h"
#include "core/patch_grid.h"
#include "core/stencil.h"

/* `images` is (count, H, W); `patches` is (count, patches, taps), in that order whatever `grid->columns` says. */
bool launch_unwrap(tlf_context *context, buffer *out, const view *images, const patch_grid *grid);
bool launch_wrap(tlf_context *context, buffer *out, const view *patches, const patch_grid *grid);

/* `in` is one leaf, perhaps cast. The output has its type. */
bool launch_stencil(tlf_context *context, buffer *out, const expression *in, const stencil *plan);

#endif
