/* The numbers from extensions of OpenCL that the library uses, which Apple's headers lack. */
#ifndef TILEFIRE_PLATFORM_OPENCL_EXTENSIONS_H
#define TILEFIRE_PLATFORM_OPENCL_EXTENSIONS_H

enum { PLATFORM_NOT_FOUND_KHR = -1001, DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000 };

#endif
