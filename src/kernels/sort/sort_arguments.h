/* The structs that the sort kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_SORT_SORT_ARGUMENTS_H
#define TILEFIRE_KERNELS_SORT_SORT_ARGUMENTS_H

#define ORDERING_FIELDS(X)                                                                     \
    X(bytes8, flip);  /* the bits to invert, for signed integers and for a descending order */ \
    X(bytes8, least); /* the lowest order that a key then has */
ARGUMENT_STRUCT(Ordering, ORDERING_FIELDS)

#endif
