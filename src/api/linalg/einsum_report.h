/* An einsum's plan, for a person to read. */
#ifndef TILEFIRE_API_LINALG_EINSUM_REPORT_H
#define TILEFIRE_API_LINALG_EINSUM_REPORT_H

#include "api/linalg/einsum_path.h"

/* The caller frees it. */
char *einsum_report(const einsum_equation *equation, const einsum_plan *plan);

#endif
