/* Calls of LAPACK, each on one matrix of a stack that is mapped into the host's memory. */
#ifndef TILEFIRE_API_FACTOR_LAPACK_CALL_H
#define TILEFIRE_API_FACTOR_LAPACK_CALL_H

#include "api/factor/stacks.h"

enum { LAPACK_ARRAYS = 5, LAPACK_ARGUMENTS = 16 };

/* A routine's parameters are spelt with a character for each, and spaces are for the reader:
 *
 *   0 to 4   that array's part for this matrix        m n k   one of the three sizes
 *   capital  that letter, as an option                e       the number 1, in the type of array 0
 *   w r i    a workspace of numbers, reals or ints    l       the length of the workspace before it
 *   !        the status
 *
 * So "mn 0m 1 !" is getrf(m, n, A, lda = m, pivots, info).
 *
 * A routine that gives a workspace's length is asked for it first. Those that it does not give are in the call. */
typedef struct lapack_call {
    const char *name, *parameters; /* without the type's letter */
    int64_t m, n, k;
    const tlf_array *arrays[LAPACK_ARRAYS]; /* (count, ...), dense and fresh */
    int64_t reals, ints;
    tlf_array **failed; /* gets whether each status is above 0 */
} lapack_call;

/* False too if one of the first `count` arrays is NULL. */
bool lapack_run(const lapack_call *call, int count);

#endif
