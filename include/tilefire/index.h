/* Reading and writing parts of arrays, by NumPy's rules.
 *
 * A write broadcasts its values to the part and casts them as tlf_cast does, except that a weak scalar must fit, and
 * complex values need a complex or bool array. It acts as if they were copied first. Views see it; results computed
 * earlier, lazy or not, do not. Among repeated indices, the last wins.
 *
 * Negative indices count from the end. One out of range is an error from that call, with nothing written, so a call
 * with an array of indices waits for the device. */
#ifndef TILEFIRE_INDEX_H
#define TILEFIRE_INDEX_H

#include <tilefire/error.h>
#include <tilefire/view.h>

/* target[...] = values. `target` is any view that is not read-only. Lazy values are computed straight into it,
 * unless they read one of its elements for another place. So x = x + 1 takes no second array. */
TLF_API tlf_status tlf_assign(tlf_array *target, const tlf_array *values);

/* One of the things between the commas of a NumPy index. The macros below make each kind. */
typedef enum tlf_subscript_kind {
    TLF_SUBSCRIPT_AT = 1,
    TLF_SUBSCRIPT_RANGE = 2,
    TLF_SUBSCRIPT_ARRAY = 3,
    TLF_SUBSCRIPT_NEW_AXIS = 4,
    TLF_SUBSCRIPT_ELLIPSIS = 5,
} tlf_subscript_kind;

/* One entry between Python's square brackets. */
typedef struct tlf_subscript {
    tlf_subscript_kind kind;
    int64_t start, stop, step;
    const tlf_array *array;
} tlf_subscript;

/* clang-format off */
#define TLF_AT(index)                {TLF_SUBSCRIPT_AT, (index), 0, 0, NULL}
#define TLF_RANGE(start, stop, step) {TLF_SUBSCRIPT_RANGE, (start), (stop), (step), NULL}
#define TLF_WHOLE                    TLF_RANGE(TLF_EDGE, TLF_EDGE, 1) /* Python's ":" */
#define TLF_BY(array)                {TLF_SUBSCRIPT_ARRAY, 0, 0, 0, (array)} /* integers, or a mask of bool */
#define TLF_NEW_AXIS                 {TLF_SUBSCRIPT_NEW_AXIS, 0, 0, 0, NULL} /* a new axis of length 1 */
#define TLF_ELLIPSIS                 {TLF_SUBSCRIPT_ELLIPSIS, 0, 0, 0, NULL} /* all of the axes that are left */

/* The count and the list. x[0, ::2, rows] is
 *
 *     tlf_get(x, TLF_INDEX(TLF_AT(0), TLF_RANGE(TLF_EDGE, TLF_EDGE, 2), TLF_BY(rows))) */
#define TLF_INDEX(...) \
    (int)(sizeof(TLF_LIST(tlf_subscript, __VA_ARGS__)) / sizeof(tlf_subscript)), TLF_LIST(tlf_subscript, __VA_ARGS__)
/* clang-format on */

/* x[subscripts]: a view, unless an array is among them. */
TLF_API tlf_array *tlf_get(const tlf_array *x, int count, const tlf_subscript *subscripts);

/* x[subscripts] = values. */
TLF_API tlf_status tlf_set(tlf_array *x, int count, const tlf_subscript *subscripts, const tlf_array *values);

/* The i64 position, counted through `x` in row-major order, of each element of x[subscripts]. `x` is not read. */
TLF_API tlf_array *tlf_places(const tlf_array *x, int count, const tlf_subscript *subscripts);

/* x[:, ..., :, indices], with the integers `indices` at `axis`. */
TLF_API tlf_array *tlf_take(const tlf_array *x, int axis, const tlf_array *indices);

/* Each line of `x` along `axis`, indexed by the same line of `indices`, which has x's rank. Other axes broadcast. */
TLF_API tlf_array *tlf_take_along_axis(const tlf_array *x, int axis, const tlf_array *indices);
TLF_API tlf_status tlf_put_along_axis(tlf_array *x, int axis, const tlf_array *indices, const tlf_array *values);

/* i64 (rank, count): the coordinates of the elements that are not zero, in row-major order. The rank is at least 1. */
TLF_API tlf_array *tlf_nonzero(const tlf_array *x);

#endif
