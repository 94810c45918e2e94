/* ArrayFire's four column-major dims. An array of dims (a, b, c, d) is held as a row-major one of shape (d, c, b, a),
 * which has the same bytes. Here a `dim` counts in ArrayFire's way, and an `axis` in Tilefire's. */
#ifndef TILEFIRE_COMPAT_DIMS_H
#define TILEFIRE_COMPAT_DIMS_H

#include "common/call.h"

enum { RANK = 4 };

#define AXIS(dim) (RANK - 1 - (dim))

typedef struct dim4 {
    int64_t axes[RANK];
} dim4;

#define SHAPE(a, b, c, d) ((dim4){{d, c, b, a}})
#define NO_ELEMENTS SHAPE(0, 1, 1, 1)
#define ONE_ELEMENT SHAPE(1, 1, 1, 1)

/* A program's list of up to four; the rest are `usual`. */
dim4 read_list(unsigned count, const dim_t *values, int64_t usual, const char *what);

/* The same for an array's dims, where an empty list means no elements. */
dim4 read_dims(unsigned count, const dim_t *dims);

/* The axis of a program's `dim`; some axis if that fails. */
int read_axis(dim_t dim);

/* These take NULL for an array of no elements. */
dim4 shape_of(const tlf_array *x);
int64_t length_of(const tlf_array *x, int dim);
int dims_used(const tlf_array *x); /* up to the last that is not 1; 0 with no elements */
bool is_linear(const tlf_array *x);

/* Whether it is linear, and no other array would see a write to it. */
bool takes_writes(const tlf_array *x);

bool same_dims(dim4 first, dim4 second);

/* Whether at most one dim is not 1. */
bool is_line(dim4 dims);

/* Whether dims 2 and 3 are 1. */
bool is_one_matrix(const tlf_array *x);

bool check_line(const tlf_array *x, const char *what);
bool check_same_dims(dim4 first, dim4 second);
bool check_broadcast(const tlf_array *first, const tlf_array *second);

typedef struct dims_text {
    char text[96];
} dims_text;

#define DIMS_TEXT(dims) (format_dims(dims).text)
dims_text format_dims(dim4 dims);

tlf_array *reshaped(const tlf_array *x, dim4 dims);

/* The elements of `x`, of any rank: as an array of rank 1, and as a line along an axis of one of rank 4. */
tlf_array *vector_of(const tlf_array *x);
tlf_array *along(const tlf_array *x, int axis);

/* A lazy array of these dims, in which `x` repeats. */
tlf_array *spread(const tlf_array *x, dim4 dims);

/* Lazy too, if only axes of length 1 repeat. */
tlf_array *tiled(const tlf_array *x, dim4 repeats);

/* An index past either end is mirrored back in, as ArrayFire's manual promises. */
tlf_array *mirrored(const tlf_array *indices, int64_t length);

#endif
