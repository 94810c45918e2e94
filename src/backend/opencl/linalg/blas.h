/* Matrix products through CLBlast. */
#ifndef TILEFIRE_OPENCL_LINALG_BLAS_H
#define TILEFIRE_OPENCL_LINALG_BLAS_H

#include <tilefire/base.h>

/* For a context that is closing. CLBlast's programs keep it alive, and can only be dropped all at once, so that is done
 * when the last context that has any closes. */
void blas_forget(tlf_context *context);

#endif
