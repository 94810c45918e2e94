/* Sums of products in Einstein's notation, with NumPy's grammar:
 *
 *     tlf_einsum("bqd,bkd->bqk", 2, (tlf_array *[]){queries, keys}, NULL)
 *
 * Each operand has a letter, its index, for each axis, and "..." stands for any axes that are left. An index that is
 * repeated in one operand takes a diagonal. Between operands, an axis of length 1 broadcasts, and so do the axes of
 * "...". Every index that the output lacks is summed. Without "->", the output has the axes of "...", and then the
 * indices that appear once, from A to Z and then from a to z. Spaces are ignored. Messages count operands from 0. */
#ifndef TILEFIRE_EINSUM_H
#define TILEFIRE_EINSUM_H

#include <tilefire/array.h>

/* The most operands that one call takes. */
#define TLF_EINSUM_MAX_OPERANDS 256

/* How to find the order in which pairs of operands are multiplied. */
typedef enum tlf_einsum_search {
    TLF_SEARCH_AUTO = 0,    /* optimal for up to 8 operands, and greedy for more */
    TLF_SEARCH_GREEDY = 1,  /* at each step, the pair that frees the most memory */
    TLF_SEARCH_OPTIMAL = 2, /* the fewest multiply-adds, for up to 14 operands; greedy for more */
} tlf_einsum_search;

/* How the result's axes lie in memory. */
typedef enum tlf_einsum_order {
    TLF_ORDER_K = 0, /* in any order that needs no copy */
    TLF_ORDER_C = 1, /* row-major */
    TLF_ORDER_F = 2, /* column-major */
    TLF_ORDER_A = 3, /* column-major if every operand is, and otherwise row-major */
} tlf_einsum_order;

typedef struct tlf_einsum_opts {
    size_t size;
    tlf_dtype dtype; /* cast the operands to this type, and give the result in it; by default, their common type */
    tlf_einsum_order order;
    tlf_einsum_search search;
    int64_t memory_limit; /* the search avoids intermediate results of more elements, if it can; by default, none */

    /* An order of your own, as `path_length` numbers. A step is a count, and then that many positions in the list of
     * operands. Those leave the list, and their product joins it at the end. So {2, 1, 2, 2, 0, 1} is a(bc). Within a
     * step of more than two, the search finds the order. */
    int path_length;
    const int *path;
} tlf_einsum_opts;

/* Types are as in products.h, and the intermediate results of f16 stay in f32. One operand of rank 1 or more, with
 * nothing to sum or to cast, gives a view, whatever the `order`. It is an error if an intermediate result has more than
 * TLF_MAX_RANK axes that are longer than 1, which the search avoids if it can. */
TLF_API tlf_array *tlf_einsum(const char *subscripts, int count, tlf_array *const *operands,
                              const tlf_einsum_opts *opts);

/* The order that tlf_einsum would take, from the operands' shapes alone. `path` has room for 3 * (count - 1) numbers,
 * and gets steps of two operands, in the form that the options take. `report` gets a table of the steps and their
 * costs, which the caller passes to tlf_free. Either may be NULL. */
TLF_API tlf_status tlf_einsum_path(const char *subscripts, int count, tlf_array *const *operands, int *path,
                                   char **report, const tlf_einsum_opts *opts);

#endif
