/* Moving elements into a new order in memory. For a transposed view, which moves nothing, see view.h. */
#ifndef TILEFIRE_TRANSPOSE_H
#define TILEFIRE_TRANSPOSE_H

#include <tilefire/error.h>

/* A row-major copy with storage of its own. */
TLF_API tlf_array *tlf_copy(const tlf_array *x);

/* A view of `x` if that is row-major without gaps already, and otherwise a copy. */
TLF_API tlf_array *tlf_contiguous(const tlf_array *x);

typedef struct tlf_transpose_opts {
    size_t size;
    bool conjugate; /* no effect on real types */
} tlf_transpose_opts;

/* (..., M, N) -> a new row-major (..., N, M). */
TLF_API tlf_array *tlf_transpose(const tlf_array *x, const tlf_transpose_opts *opts);

/* Transposes each matrix of (..., N, N) where it lies. Views of `x` see the change; results computed from it
 * earlier, lazy or not, do not. */
TLF_API tlf_status tlf_transpose_in_place(tlf_array *x, const tlf_transpose_opts *opts);

#endif
