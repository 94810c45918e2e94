/* The libraries that are loaded by name while the program runs. A build that carries its own copy names that instead.
 */
#ifndef TILEFIRE_PLATFORM_LIBRARY_NAMES_H
#define TILEFIRE_PLATFORM_LIBRARY_NAMES_H

#if defined(_WIN32)
#define BY_SYSTEM(on_linux, on_macos, on_windows) on_windows
#elif defined(__APPLE__)
#define BY_SYSTEM(on_linux, on_macos, on_windows) on_macos
#else
#define BY_SYSTEM(on_linux, on_macos, on_windows) on_linux
#endif

#define SYSTEM_LOADER_NAME \
    BY_SYSTEM("libOpenCL.so.1", "/System/Library/Frameworks/OpenCL.framework/OpenCL", "OpenCL.dll")

#ifndef CLBLAST_NAME
#define CLBLAST_NAME BY_SYSTEM("libclblast.so.1", "libclblast.dylib", "clblast.dll")
#endif

/* Apple's own framework has the same functions as OpenBLAS. */
#ifndef OPENBLAS_NAME
#define OPENBLAS_NAME \
    BY_SYSTEM("libopenblas.so.0", "/System/Library/Frameworks/Accelerate.framework/Accelerate", "openblas.dll")
#endif

#endif
