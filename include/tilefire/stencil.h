/* Stencils: a few lines of OpenCL C that give each element from its neighbours. The library writes the kernel around
 * them, and builds it once for each body, radius, border and type. */
#ifndef TILEFIRE_STENCIL_H
#define TILEFIRE_STENCIL_H

#include <tilefire/arrange.h>
#include <tilefire/array.h>

/* A name that the body can use. Its value can change from call to call without a build.
 *
 *   a weak scalar        has the real type of T; beside an integer T, a long, or a float (a double past 16 bits)
 *   an array of rank 0   has its own type
 *   any other array      is a pointer to its elements, in row-major order */
typedef struct tlf_parameter {
    const char *name;
    const tlf_array *value;
} tlf_parameter;

typedef struct tlf_stencil_opts {
    size_t size;
    tlf_border border;
    double fill;         /* beyond a constant border */
    int parameter_count; /* at most 16 */
    const tlf_parameter *parameters;
    bool no_tile; /* read each neighbour from the array itself, which happens anyway if no tile would fit */
    const tlf_array *exact_fill; /* a weak scalar to use in place of `fill`, for what a double cannot hold */
} tlf_stencil_opts;

/* Applies `body` over the last `rank` axes of `x`, of which there are 1 to 3; the axes before them are a batch. The
 * body returns one T, the OpenCL C type of an element (float for f16, float2 for c64), and may use
 *
 *   at(dx), at(dy, dx) or at(dz, dy, dx)   a neighbour, no further along each axis than its radius
 *   here                                   the element's own position in `x`, in row-major order: a long
 *
 *     tlf_stencil(u, "return at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0);", 2, (int64_t[]){1, 1}, NULL)
 *
 * A body that does not compile is TLF_ERROR_VALUE, with the compiler's log in the message. It may have up to 1 MiB.
 *
 * An offset past the radius is an error, and so is a subscript outside a parameter. To find those, the call waits for
 * the device, unless every offset is a plain number and every subscript is `here`. */
TLF_API tlf_array *tlf_stencil(const tlf_array *x, const char *body, int rank, const int64_t *radius,
                               const tlf_stencil_opts *opts);

/* The same, assigned to `out`, which has the dims of `x`. It may be `x` itself, or overlap it. If `out` has a wider
 * type than T, the body returns that, so it keeps a fraction or a large sum. */
TLF_API tlf_status tlf_stencil_into(tlf_array *out, const tlf_array *x, const char *body, int rank,
                                    const int64_t *radius, const tlf_stencil_opts *opts);

#endif
