/* The libraries that are loaded by name while the program runs. A build that carries its own copy names that instead.
 */
#ifndef TILEFIRE_PLATFORM_LIBRARY_NAMES_H
#define TILEFIRE_PLATFORM_LIBRARY_NAMES_H

#define SYSTEM_LOADER_NAME "libOpenCL.so.1"

#ifndef CLBLAST_NAME
#define CLBLAST_NAME "libclblast.so.1"
#endif

#ifndef OPENBLAS_NAME
#define OPENBLAS_NAME "libopenblas.so.0"
#endif

#endif
