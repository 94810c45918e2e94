/* The accuracy of the factorisations, judged as LAPACK's tests judge it. Each error is a ratio such as
 *
 *     |A - Q R| / (n epsilon |A|)     or     |I - Q^H Q| / (n epsilon),
 *
 * in the 1-norm, where n is the longer side. A stable method keeps it near 1, however ill-conditioned the matrix is.
 * Criterion's --verbose prints the worst ratio of each problem. */
#ifndef TEST_FACTOR_RESIDUALS_H
#define TEST_FACTOR_RESIDUALS_H

#include "harness/layout.h"

#define MOST_RATIO 20

/* It has so little local memory that f32 matrices with sides of 13 to 25 are already factored in blocks. */
extern const setup CRAMPED;

/* A function of square matrices takes `rows` as their side, and `columns` as the number of right-hand sides. */
typedef struct factor_problem {
    int64_t count, rows, columns;
} factor_problem;

/* How the inputs lie from here on. At first they are DENSE. It may not be BROADCAST, which would repeat rows. */
void use_layout(input_layout layout);

/* Each of these calls a few related functions on a stack of specimens, with poison in the pool, and then checks that
 * the inputs are intact. Options such as the triangle change from one call to the next. */
typedef void factor_check(tlf_dtype type, factor_problem problem);
factor_check check_solve;      /* solve, inv and lu_solve */
factor_check check_triangular; /* solve_triangular, with three of the twelve sets of options */
factor_check check_lu;         /* lu_factor, lu, and if they are square, det and slogdet */
factor_check check_cholesky;   /* cholesky and cho_solve */
factor_check check_qr;         /* qr, reduced and complete, and qr_factor */
factor_check check_eigh, check_svd, check_eig;

#endif
