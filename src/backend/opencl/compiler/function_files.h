/* The texts that a program needs only if it applies an operator of COST_FUNCTION to floats. Others are spared the time
 * that parsing them takes. */
#ifndef TILEFIRE_OPENCL_COMPILER_FUNCTION_FILES_H
#define TILEFIRE_OPENCL_COMPILER_FUNCTION_FILES_H

#include "kernels/common/embedded.h"
#include "kernels/functions/embedded.h"

/* Written once, after types.cl. */
#define FUNCTION_FILES embedded_function_tools_cl, embedded_coefficients_cl

/* Then written for each float type, with its name in place of $, after float_operators.cl. Each may use
 * those before it. */
#define FUNCTION_TEMPLATES                                                                            \
    embedded_driver_operators_cl, embedded_exponent_operators_cl, embedded_exponential_operators_cl,  \
        embedded_logarithm_operators_cl, embedded_circular_operators_cl, embedded_power_operators_cl, \
        embedded_special_operators_cl, embedded_remainder_operators_cl

/* And after those, only in a program that applies an operator of COST_SPECIAL to the type. */
#define SPECIAL_TEMPLATES                                                                                 \
    embedded_special_coefficients_cl, embedded_special_tools_cl, embedded_pair_operators_cl,              \
        embedded_normal_operators_cl, embedded_beta_operators_cl, embedded_incomplete_gamma_operators_cl, \
        embedded_bessel_operators_cl

#endif
