/* The structs that the kernels of rolling quantiles take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_FOLD_QUANTILE_ARGUMENTS_H
#define TILEFIRE_KERNELS_FOLD_QUANTILE_ARGUMENTS_H

#define QUANTILE_FIELDS(X)                                   \
    X(bytes8, q);         /* the bits of the widest float */ \
    X(bytes8, method);    /* a tlf_quantile_method */        \
    X(bytes8, min_count); /* at least 1 */
ARGUMENT_STRUCT(Quantile, QUANTILE_FIELDS)

#define BLOCKS_FIELDS(X)                                         \
    X(Divisor, line_length);                                     \
    X(Divisor, length);                                          \
    X(Divisor, step); /* from one block's start to the next's */ \
    X(index_t, in_line);                                         \
    X(index_t, before);                                          \
    X(index_t, after);
ARGUMENT_STRUCT(Blocks, BLOCKS_FIELDS)

#endif
