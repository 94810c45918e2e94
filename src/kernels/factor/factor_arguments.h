/* The structs that the factorisations' kernels take. */

/* A stack of matrices in a buffer: the strides of its three axes, and the size of one matrix. */
#define BLOCK_FIELDS(X) \
    X(index_t, offset); \
    X(index_t, matrix); \
    X(index_t, row);    \
    X(index_t, column); \
    X(index_t, rows);   \
    X(index_t, columns);
ARGUMENT_STRUCT(Block, BLOCK_FIELDS)

/* A task is one part of one matrix's work. A team of `lanes` items does it in `size` elements of local memory. */
#define TASKS_FIELDS(X)  \
    X(index_t, count);   \
    X(Divisor, parts);   \
    X(index_t, rows);    \
    X(index_t, columns); \
    X(index_t, extra);   \
    X(index_t, pitch);   \
    X(index_t, spare);   \
    X(index_t, size);    \
    X(index_t, lanes);
ARGUMENT_STRUCT(Tasks, TASKS_FIELDS)

/* Each of a panel's `parts` has `span` of its rows. */
#define PASSES_FIELDS(X) \
    X(Divisor, parts);   \
    X(index_t, span);    \
    X(index_t, first);   \
    X(index_t, end);     \
    X(index_t, top_row);
ARGUMENT_STRUCT(Passes, PASSES_FIELDS)

/* The reflector that clears what follows (row, column). It is the `number`th, and `used` lines are in the panels. */
#define CLEARING_FIELDS(X)  \
    X(index_t, side);       \
    X(index_t, row);        \
    X(index_t, column);     \
    X(index_t, number);     \
    X(index_t, reflectors); \
    X(index_t, used);       \
    X(index_t, pitch);      \
    X(Divisor, groups);
ARGUMENT_STRUCT(Clearing, CLEARING_FIELDS)

/* Each tridiagonal matrix of `length` is padded to so many `blocks` of `size`. */
#define BLOCKS_FIELDS(X) \
    X(index_t, length);  \
    X(Divisor, blocks);  \
    X(Divisor, size);
ARGUMENT_STRUCT(Blocks, BLOCKS_FIELDS)
