/* Joining, repeating, shifting and padding. Each result has storage of its own. */
#ifndef TILEFIRE_ARRANGE_H
#define TILEFIRE_ARRANGE_H

#include <tilefire/base.h>

/* Joins arrays, in their common type, along an axis that they have (concat) or a new one (stack). Their other dims
 * must agree. */
TLF_API tlf_array *tlf_concat(int count, tlf_array *const *arrays, int axis);
TLF_API tlf_array *tlf_stack(int count, tlf_array *const *arrays, int axis);

/* Repeats the whole of `x`, repeats[i] times along each of the last `count` axes. Axes are added in front if `x` has
 * fewer. */
TLF_API tlf_array *tlf_tile(const tlf_array *x, int count, const int64_t *repeats);

/* Repeats each element along an axis: `times` times, or as often as a vector of integers says, which has one for each
 * element or one for all. */
TLF_API tlf_array *tlf_repeat(const tlf_array *x, int axis, int64_t times);
TLF_API tlf_array *tlf_repeat_each(const tlf_array *x, int axis, const tlf_array *times);

/* Element i moves to i + shift, around the end of the axis. */
TLF_API tlf_array *tlf_roll(const tlf_array *x, int axis, int64_t shift);

/* x[1:] - x[:-1] along an axis, `order` times over. For bool, whether neighbours differ. */
TLF_API tlf_array *tlf_diff(const tlf_array *x, int axis, int order);

/* What lies beyond the ends of a b c d, by NumPy's names. */
typedef enum tlf_border {
    TLF_BORDER_CONSTANT = 0,  /* 0 0 | a b c d | 0 0 */
    TLF_BORDER_EDGE = 1,      /* a a | a b c d | d d */
    TLF_BORDER_SYMMETRIC = 2, /* b a | a b c d | d c */
    TLF_BORDER_REFLECT = 3,   /* c b | a b c d | c b */
    TLF_BORDER_WRAP = 4,      /* c d | a b c d | a b */
} tlf_border;

/* Adds before[i] and after[i] elements, any number, to axis i. `rank` is their length, and must be x's rank. */
TLF_API tlf_array *tlf_pad(const tlf_array *x, int rank, const int64_t *before, const int64_t *after,
                           tlf_border border);

/* The same with a constant other than 0: `value`, which has one element. */
TLF_API tlf_array *tlf_pad_with(const tlf_array *x, int rank, const int64_t *before, const int64_t *after,
                                const tlf_array *value);

#endif
