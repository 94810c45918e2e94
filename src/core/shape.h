/* Shapes, and the layouts that place a shape's elements in memory. */
#ifndef TILEFIRE_CORE_SHAPE_H
#define TILEFIRE_CORE_SHAPE_H

#include <tilefire/base.h>

typedef struct shape {
    int rank;
    int64_t dims[TLF_MAX_RANK];
} shape;

/* In elements. A layout is kept beside its shape; several may share one. */
typedef struct layout {
    int64_t offset;
    int64_t strides[TLF_MAX_RANK];
} layout;

/* A shape as messages show it: "(2, 3)". */
typedef struct shape_text {
    char text[TLF_MAX_RANK * 22 + 4];
} shape_text;

shape_text shape_format(const shape *dims);
#define SHAPE_TEXT(dims) (shape_format(dims).text)

/* Takes a caller's dims, checking only the rank and the pointer. */
bool shape_read(shape *out, int rank, const int64_t *dims);

/* Fails on a negative dim, or if the product of those that are not 0 passes 63 bits. */
bool shape_check(const shape *dims);

int64_t shape_size(const shape *dims);
bool shape_equal(const shape *a, const shape *b);

/* Turns an axis that may count from the end into one that does not, or fails. */
bool shape_axis(const shape *dims, int *axis);

/* Fails below this rank; `needer` completes "... need at least 2". */
bool shape_check_rank(const shape *dims, int least, const char *needer);

/* Fails unless `from` broadcasts to exactly `to`. */
bool shape_check_broadcast(const shape *from, const shape *to);

/* Widens `joint` to the shape that it and `other` broadcast to, or fails. */
bool shape_broadcast(shape *joint, const shape *other);

/* Axis i becomes what axis order[i] was. */
void axes_permute(int64_t *values, int rank, const int *order);

void axes_swap(shape *dims, layout *placed, int first, int second);

/* Adding fails past the largest rank. */
bool axes_insert(shape *dims, layout *placed, int axis, int64_t dim, int64_t stride);
void axes_remove(shape *dims, layout *placed, int axis);

/* Narrows an axis to Python's start:stop:step, or to one index, after which it has length 1. Both can fail. */
bool axes_slice(shape *dims, layout *placed, int axis, int64_t start, int64_t stop, int64_t step);
bool axes_select(shape *dims, layout *placed, int axis, int64_t index);

/* Drops axes of length 1, and merges neighbours that every layout steps through as one. At least one axis stays. */
void axes_merge(shape *dims, layout *const *layouts, int count);

layout layout_dense(const shape *dims);
bool layout_is_dense(const layout *placed, const shape *dims);

/* Whether it gives one element to several positions, as a broadcast does. */
bool layout_repeats(const layout *placed, const shape *dims);

/* How many elements there are, less those that it repeats by a stride of 0. */
int64_t layout_distinct(const layout *placed, const shape *dims);

/* False only if every position has an element of its own: each stride steps past all that the shorter ones reach. */
bool layout_may_overlap(const layout *placed, const shape *dims);

/* Whether it reaches every one of the first `size` places, and no other. */
bool layout_covers(const layout *placed, const shape *dims, int64_t size);

void layout_flip(layout *placed, const shape *dims, int axis);

typedef struct interval {
    int64_t first, last;
} interval;

/* The lowest and highest places of the elements, of which there is at least one. */
interval layout_bounds(const layout *placed, const shape *dims);

/* Whether two layouts of one shape put each element in the same place. */
bool layout_equal(const layout *a, const layout *b, const shape *dims);

/* `from` must broadcast to `to`. */
layout layout_broadcast(const layout *placed, const shape *from, const shape *to);

/* Finds strides that walk the same elements, in the same order, as a shape of equal size. There may be none. */
bool layout_reshape(layout *placed, const shape *from, const shape *to);

/* Lists the axes from the one that strides furthest to the one that strides least. As in NumPy's order "K", two axes
 * change places only if every layout that moves along both has them the other way round. */
void axes_memory_order(const shape *dims, const layout *layouts, int count, int *order);

/* Without gaps, and with the axes in that order in memory. */
layout layout_ordered(const shape *dims, const int *order);

/* The axis whose steps through memory are shortest, not counting repeats; the last if none moves. */
int layout_fastest_axis(const layout *placed, const shape *dims);

#endif
