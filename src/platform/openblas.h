/* OpenBLAS, loaded when it is first wanted. */
#ifndef TILEFIRE_PLATFORM_OPENBLAS_H
#define TILEFIRE_PLATFORM_OPENBLAS_H

/* One of its functions; NULL, with no error, if it is not installed. */
void *openblas_find(const char *name);

/* After that has given NULL: the reason, and what to install. */
const char *openblas_failure(void);

#endif
