/* Matrices that are hard for a factorisation in different ways. A stack has several kinds side by side, so one call
 * meets them all, and no matrix may borrow its neighbour's scale or pivots. */
#ifndef TEST_FACTOR_SPECIMENS_H
#define TEST_FACTOR_SPECIMENS_H

#include "factor/factor_reference.h"

typedef enum specimen_kind {
    /* These are made from a spectrum. */
    WELL_CONDITIONED,
    DIAGONAL,
    CLUSTERED, /* the values are an epsilon apart */
    REPEATED,  /* there are three different values */
    NEAR_OVERFLOW,
    NEAR_UNDERFLOW,
    NEARLY_SINGULAR,
    HALF_RANK,

    /* These are made element by element. */
    RANDOM,
    GRADED,         /* the elements fall to epsilon, from one corner to the other */
    STEEPLY_GRADED, /* they rise from near underflow */
    ZERO_COLUMNS,
    REPEATED_COLUMNS,
    ALL_ONES,
    ALL_ZEROS,
    SECOND_DIFFERENCE, /* tridiagonal, with eigenvectors that are nowhere small */
    GLUED_WILKINSON,   /* tridiagonal, with eigenvalues in tight clusters */
    SPECIMEN_KINDS
} specimen_kind;

/* Sets of kinds. */
enum {
    EVERY_KIND = (1 << SPECIMEN_KINDS) - 1,
    FAR_FROM_SINGULAR = (1 << NEARLY_SINGULAR) - 1,
    MAY_BE_DEFINITE = FAR_FROM_SINGULAR | 1 << NEARLY_SINGULAR | 1 << GRADED | 1 << SECOND_DIFFERENCE,
    INVERTIBLE = MAY_BE_DEFINITE | 1 << RANDOM,
    EXACTLY_SINGULAR = 1 << ZERO_COLUMNS | 1 << ALL_ONES | 1 << ALL_ZEROS, /* but for one element that is 1 */
};

typedef enum specimen_form { GENERAL, HERMITIAN, POSITIVE_DEFINITE } specimen_form;

typedef struct specimens {
    tensor matrices; /* (count, rows, columns), rounded to the type */
    tensor spectra;  /* (count, K), from the least: singular values if GENERAL, or else eigenvalues. NaN if unknown */
    specimen_kind *kinds;
} specimens;

/* The first is RANDOM if it may be. The rest take the kinds in turn, and go on from where the last stack ended. */
specimens specimens_of(tlf_dtype type, extent shape, specimen_form form, unsigned kinds);

const char *specimen_name(specimen_kind kind);

/* A copy of a stack of matrices, with NaN where a function promises not to read. */
typedef enum diagonal_use { DIAGONAL_READ, DIAGONAL_REAL_PARTS, DIAGONAL_UNREAD } diagonal_use;
tensor only_triangle(tensor stack, bool upper, diagonal_use diagonal);

/* By their real parts. */
void sort_numbers(tensor list);

#endif
