/* OpenBLAS, loaded when it is first wanted. */
#ifndef TILEFIRE_PLATFORM_OPENBLAS_H
#define TILEFIRE_PLATFORM_OPENBLAS_H

#define OPENBLAS_ADVICE "could not load OpenBLAS; install it (Debian and Ubuntu: libopenblas0; Windows: openblas.dll)"

/* One of its functions; NULL, with no error, if it is not installed. */
void *openblas_find(const char *name);

#endif
