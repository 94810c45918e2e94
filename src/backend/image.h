/* The launchers that work on images. backend/runtime.h has the rules that they keep. */
#ifndef TILEFIRE_BACKEND_IMAGE_H
#define TILEFIRE_BACKEND_IMAGE_H

#include <tilefire/geometry.h>

#include "backend/runtime.h"
#include "core/expression.h"
#include "core/patch_grid.h"
#include "core/stencil.h"

/* `images` is (count, H, W); `patches` is (count, patches, taps), in that order whatever `grid->columns` says. */
bool launch_unwrap(tlf_context *context, buffer *out, const view *images, const patch_grid *grid);
bool launch_wrap(tlf_context *context, buffer *out, const view *patches, const patch_grid *grid);

/* `in` is one leaf, perhaps cast. The output has its type. */
bool launch_stencil(tlf_context *context, buffer *out, const expression *in, const stencil *plan);

/* Whether a tile's input fits where it is staged, and takes little time to stage beside that of its taps. */
bool stencil_suits_tiles(tlf_context *context, const stencil *plan, tlf_dtype dtype);

/* A filter of any window, without the plan's axes and border. `first_taps` has the shape of the output and a last
 * stride of 1, and the taps of each result lie at the i64 `distances` from its element there. LISTED_OVERRUN more
 * elements follow the last tap. */
bool launch_listed(tlf_context *context, buffer *out, const view *first_taps, const buffer *distances, int64_t taps,
                   const stencil *plan);
enum { LISTED_OVERRUN = 64 };

/* How the elements of images are weighted to give a value between them. */
typedef struct sampling {
    view images; /* a batch, and then the axes that are sampled, each with `margin` more elements at both ends */
    int64_t margin;
    int order;
    tlf_border border;
    tlf_outside outside;
    bool keeps_rows; /* a row of results is known to run nearly along a row of the images */
    tlf_dtype dtype; /* of the fill, the arithmetic and the output */
    element fill;
} sampling;

/* `coordinates` are floats, with one for each sampled axis along their first. The output is (batch, points). */
bool launch_resample(tlf_context *context, buffer *out, const expression *coordinates, const sampling *plan);

/* Bits that are set are joined to those that lie at any of the distances before them. */
typedef struct bit_graph {
    shape elements;
    layout places; /* of their bits, with a last stride of 1 */
    int64_t words;
    buffer *bits;
    bool joins_neighbours; /* 1 is a distance, besides those that are listed */
    int64_t distance_count;
    buffer *distances; /* i32 */
    buffer *parents;   /* u32, for each bit. They hold the components, whose roots are their first bits */
    buffer *roots;     /* a word for each of `bits` */
} bit_graph;

/* Fills the parents and the roots, and gives a u8 count of each word's roots. */
bool launch_components(tlf_context *context, buffer *counts, const bit_graph *graph);

/* The i32 number, from 1, of each element's component, or 0. `ends` is the running sum of the counts, as i32. */
bool launch_number_components(tlf_context *context, buffer *out, const bit_graph *graph, const buffer *ends);

/* Along the middle axis: for each i, the first j for which costs[j] + (spacing * (i - j))^2 is least, as i32, and that
 * sum. The costs are floats, or u32 up to NO_SITE with a spacing of 1 and no square that reaches it. */
bool launch_nearest_sites(tlf_context *context, buffer *sites, buffer *sums, const buffer *costs, tlf_dtype dtype,
                          fold_extent extent, double spacing);
enum { NO_SITE = INT32_MAX };

#endif
