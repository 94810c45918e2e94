/* The structs that the folds' kernels take as arguments. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_FOLD_FOLD_ARGUMENTS_H
#define TILEFIRE_KERNELS_FOLD_FOLD_ARGUMENTS_H

/* How a GPU-shaped fold shares out (outer, length, inner): see teams.cl. */
#define TEAM_SPLIT_FIELDS(X)                                                    \
    X(index_t, outer);                                                          \
    X(index_t, across); /* teams side by side */                                \
    X(index_t, down);   /* items in a team */                                   \
    X(Divisor, tiles);  /* so many times `across` teams cover the inner axis */ \
    X(Divisor, parts);  /* of the middle axis */
ARGUMENT_STRUCT(TeamSplit, TEAM_SPLIT_FIELDS)

/* How a CPU-shaped reduction shares out its input: see reduce_cpu.cl. */
#define STRIP_SPLIT_FIELDS(X)                                                             \
    X(index_t, outer);                                                                    \
    X(index_t, stack);   /* positions in a line */                                        \
    X(index_t, strips);  /* of the inner axis */                                          \
    X(index_t, parts);   /* of the middle axis */                                         \
    X(index_t, span);    /* positions in a part: a multiple of `stack` */                 \
    X(index_t, depth);   /* lines in a run */                                             \
    X(index_t, spreads); /* whether those lie far apart, to be read as several streams */ \
    X(index_t, ahead);   /* elements from a pack to one that is worth fetching with it */ \
    X(index_t, batch);   /* strips that one item takes */
ARGUMENT_STRUCT(StripSplit, STRIP_SPLIT_FIELDS)

/* How a CPU-shaped scan shares out its input: see scan_cpu.cl. */
#define SCAN_SPLIT_FIELDS(X)                      \
    X(index_t, outer);                            \
    X(Divisor, strips); /* of the inner axis */   \
    X(Divisor, parts);  /* of the middle axis */  \
    X(index_t, span);   /* positions in a part */ \
    X(index_t, batch);  /* strips that one item takes */
ARGUMENT_STRUCT(ScanSplit, SCAN_SPLIT_FIELDS)

/* How a CPU-shaped rolling window shares out its input: see rolling_cpu.cl. */
#define ROLLING_SPLIT_FIELDS(X)                 \
    X(Divisor, strips); /* of the inner axis */ \
    X(Divisor, tiles);  /* of the middle axis */
ARGUMENT_STRUCT(RollingSplit, ROLLING_SPLIT_FIELDS)

/* A rolling window, and the blocks that rolling.cl cuts its outputs into. */
#define WINDOW_FIELDS(X)                       \
    X(index_t, before);                        \
    X(index_t, after);                         \
    X(index_t, min_count);                     \
    X(index_t, step);  /* outputs in a tile */ \
    X(Divisor, block); /* outputs in a block */
ARGUMENT_STRUCT(Window, WINDOW_FIELDS)

/* How rolling.cl cuts the input of a long window. */
#define CHUNKS_FIELDS(X)                                                      \
    X(index_t, shift);  /* how far before the start the first chunk begins */ \
    X(index_t, head);   /* the length of a chunk's first piece */             \
    X(index_t, pieces); /* in a line */                                       \
    X(index_t, early);  /* chunks before the first right block */             \
    X(index_t, run);    /* pieces in a middle */
ARGUMENT_STRUCT(Chunks, CHUNKS_FIELDS)

#endif
