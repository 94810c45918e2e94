/* What the factorisations' launchers share: stacks of matrices as arguments, as scratch, and in products. */
#ifndef TILEFIRE_OPENCL_FACTOR_MATRICES_H
#define TILEFIRE_OPENCL_FACTOR_MATRICES_H

#include "backend/factor.h"
#include "backend/opencl/launch/launch.h"
#include "kernels/factor/embedded.h"
#include "kernels/factor/factor_arguments.h"

#define NUMBER_FILES embedded_factor_arguments_h, embedded_numbers_cl

enum { PANEL = 32 }; /* columns that are factored between two products */

static inline int64_t count_of(const view *x)
{
    return x->shape.dims[0];
}

static inline int64_t rows_of(const view *x)
{
    return x->shape.dims[1];
}

static inline int64_t columns_of(const view *x)
{
    return x->shape.dims[2];
}

/* A recursion splits here, so that most of its products have sides that are powers of two. */
static inline int64_t split_point(int64_t length)
{
    return floor_pow2(length - 1);
}

/* The last place of any of the views, of which some may have no buffer. */
#define REACH_OF(...) reach_of_views((const view *[]){__VA_ARGS__, NULL})
int64_t reach_of_views(const view *const *views);

void factor_begin(launch *call, tlf_context *context, const kernel_files *files, tlf_dtype dtype, int64_t reach,
                  int group_size);

/* Fails unless a group can have an item for each column of a panel. */
bool check_wide_groups(tlf_context *context);

/* Adds the buffer and its Block, which without a buffer has no rows. */
void add_matrices(launch *call, const view *x);

/* Row-major. The caller releases the buffer, which is NULL after an error. */
view scratch_like(tlf_context *context, const view *like, int64_t rows, int64_t columns);

bool copy_conjugate(tlf_context *context, const view *to, const view *from);

/* c = a b and c -= a b, which may be parts of one matrix that do not overlap. The last takes the conjugate of factor 0
 * or 1. */
bool store_product(tlf_context *context, const view *c, view a, view b);
bool subtract_product(tlf_context *context, view c, view a, view b);
bool subtract_conjugated(tlf_context *context, view c, view a, view b, int which);

#endif
