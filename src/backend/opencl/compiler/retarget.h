/* NVIDIA's OpenCL compiles for sm_90, which lacks the instructions that only Hopper has. But a program's binary there
 * is PTX text, and the driver builds one that names sm_90a. So a kernel writes those instructions as comments. */
#ifndef TILEFIRE_OPENCL_COMPILER_RETARGET_H
#define TILEFIRE_OPENCL_COMPILER_RETARGET_H

/* The text for sm_90a, with every "//HOPPER " taken out. The caller frees it. NULL, with the error set, if it is for
 * another target. */
char *retarget_for_hopper(const char *ptx);

#endif
