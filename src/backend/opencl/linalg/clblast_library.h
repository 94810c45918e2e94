/* The part of CLBlast's C interface that is used. It is loaded when it is first wanted, which is after the drivers: it
 * brings the system's C++ library with it, and that may be older than one that a driver carries and needs. */
#ifndef TILEFIRE_OPENCL_LINALG_CLBLAST_LIBRARY_H
#define TILEFIRE_OPENCL_LINALG_CLBLAST_LIBRARY_H

#include <CL/cl.h>

#include <tilefire/array.h>

enum { CLBLAST_BY_COLUMNS = 102, CLBLAST_AS_IT_IS = 111, CLBLAST_TRANSPOSED = 112 };
enum { CLBLAST_F32 = 32, CLBLAST_F64 = 64, CLBLAST_C64 = 3232, CLBLAST_C128 = 6464 };

/* conda-forge's build of 1.5.2, which the wheel carries, takes a cl_float2 on the stack, where the x86-64 ABI has it in
 * a register. A struct with a field that is not aligned is passed on the stack. */
typedef struct __attribute__((packed)) stacked_c64 {
    char first;
    int32_t unaligned;
    char last[3];
} stacked_c64;

/* The layout, whether each operand is transposed, and m, n and k. Then a buffer, an offset and a leading dimension. */
#define CLBLAST_PROBLEM int, int, int, size_t, size_t, size_t
#define CLBLAST_MATRIX cl_mem, size_t, size_t

/* The types of the products, which depend on that of alpha and beta. The first ends with its scratch. In the second,
 * each matrix has a stride, and the batch's size follows them. */
#define CLBLAST_GEMM(Scalar)                                                                                        \
    cl_int (*)(CLBLAST_PROBLEM, Scalar, CLBLAST_MATRIX, CLBLAST_MATRIX, Scalar, CLBLAST_MATRIX, cl_command_queue *, \
               cl_event *, cl_mem)
#define CLBLAST_BATCHED_GEMM(Scalar)                                                                            \
    cl_int (*)(CLBLAST_PROBLEM, Scalar, CLBLAST_MATRIX, size_t, CLBLAST_MATRIX, size_t, Scalar, CLBLAST_MATRIX, \
               size_t, size_t, cl_command_queue *, cl_event *)

typedef cl_int clblast_scratch_size(CLBLAST_PROBLEM, size_t a_offset, size_t a_leading, size_t b_offset,
                                    size_t b_leading, size_t c_offset, size_t c_leading, cl_command_queue *queue,
                                    size_t *bytes);
typedef cl_int clblast_override(cl_device_id device, const char *kernel, int precision, size_t count,
                                const char **names, const size_t *values);
typedef cl_int clblast_clear_cache(void);

/* The routine has one factor, and nothing else that goes on the stack. So it may be given both, and ignores one. */
typedef cl_int clblast_scale_c64(size_t count, cl_float2 factor, cl_mem x, size_t offset, size_t step,
                                 cl_command_queue *queue, cl_event *event, stacked_c64 stacked_factor);

typedef struct clblast_routines {
    clblast_scratch_size *scratch_size;
    void *gemm, *batched_gemm;
} clblast_routines;

typedef struct clblast_library {
    clblast_routines of_type[TLF_C128 + 1];
    clblast_override *override_parameters;
    clblast_clear_cache *clear_cache;
    clblast_scale_c64 *scale_c64;
} clblast_library;

/* Fails, with the system's reason, if it cannot be loaded. */
const clblast_library *clblast_load(void);

#endif
