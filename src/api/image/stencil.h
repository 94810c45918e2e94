/* What users' stencils and the filters share. For compositions. */
#ifndef TILEFIRE_API_IMAGE_STENCIL_H
#define TILEFIRE_API_IMAGE_STENCIL_H

#include "core/stencil.h"
#include "engine/array.h"

/* What surrounds an image, as the caller gave it. BORDER_OF reads any of the structs of options. */
typedef struct image_border {
    tlf_border kind;
    double fill;
    const tlf_array *exact_fill;
} image_border;

#define BORDER_OF(kind, options) ((image_border){kind, (options).fill, (options).exact_fill})

static inline weak_number border_fill(image_border border)
{
    return border.exact_fill ? border.exact_fill->weak : weak_real(border.fill);
}

/* Checks and sets the border, for elements of `dtype`. */
bool stencil_set_border(stencil *plan, tlf_dtype dtype, image_border border);

/* Fails unless `count` of the last axes of `x`, and no more than `most`, can be given `what`. */
bool check_last_axes(const tlf_array *x, int count, int most, const char *what);

/* Fails unless `table`, which a message calls `what`, can have an element for each tap over the last axes of `x`. */
bool check_table(const tlf_array *x, const tlf_array *table, const char *what);

/* Checks the `sizes` of a window on the last `rank` axes of `x`, and its `origins`, which may be NULL, and fills in
 * every axis. */
bool window_axes(stencil_axis *axes, const tlf_array *x, int rank, const int64_t *sizes, const int64_t *origins);

/* The one axis that has more than one tap, or -1 if there is not just one. */
int only_window_axis(const stencil_axis *axes, int rank);

/* A view with every axis reversed. */
tlf_array *flipped(const tlf_array *x);

/* The type of a weighted average of the elements. */
tlf_dtype smooth_type(const tlf_array *x);

/* Weights worked out on the host, in the real type that goes with `dtype`. It overwrites `values`. */
tlf_array *weights_from(tlf_context *context, tlf_dtype dtype, const shape *dims, double *values);

/* `x` as `dtype`. Each element is read many times, so it is computed first, and made row-major if it is transposed. */
bool stencil_open_input(expression *input, const tlf_array *x, tlf_dtype dtype);

/* Runs the plan on `x`, cast to `dtype`. There is an entry of `axes` for each of its own. */
tlf_array *stencil_run(stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes);

#endif
