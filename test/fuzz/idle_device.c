/* A device that builds and launches nothing, since a build takes as long as ten thousand calls. All the host's work is
 * still done, on whatever the buffers happen to hold. TILEFIRE_FUZZ_KERNELS=1 leaves the real one in place. */
#include <stdlib.h>

#include "api/factor/lapack_call.h"
#include "api/factor/stacks.h"
#include "backend/foreign.h"
#include "backend/linalg.h"

static bool is_idle(void)
{
    return !getenv("TILEFIRE_FUZZ_KERNELS");
}

static void *some_object(cl_int *status)
{
    static char object;
    if (status)
        *status = CL_SUCCESS;
    return &object;
}

static cl_int any_group(size_t *largest)
{
    *largest = 1024;
    return CL_SUCCESS;
}

/* LAPACK refuses the NaN that a buffer may hold when no kernel has filled it. */
static bool no_lapack(const lapack_call *call, int count)
{
    for (int i = 0; i < count; i++)
        if (!call->arrays[i])
            return false;
    return !call->failed ||
           (*call->failed = tlf_zeros(call->arrays[0]->context, TLF_BOOL, 1, call->arrays[0]->shape.dims));
}

#define IDLE(Result, name, parameters, arguments, answer)      \
    __typeof__(name) __real_##name;                            \
    Result __wrap_##name parameters                            \
    {                                                          \
        return is_idle() ? (answer) : __real_##name arguments; \
    }

IDLE(cl_program, clCreateProgramWithSource,
     (cl_context in, cl_uint count, const char **sources, const size_t *sizes, cl_int *status),
     (in, count, sources, sizes, status), some_object(status))
IDLE(cl_int, clBuildProgram,
     (cl_program of, cl_uint count, const cl_device_id *ids, const char *options, void (*notify)(cl_program, void *),
      void *data),
     (of, count, ids, options, notify, data), CL_SUCCESS)
IDLE(cl_int, clReleaseProgram, (cl_program program), (program), CL_SUCCESS)
IDLE(cl_kernel, clCreateKernel, (cl_program in, const char *name, cl_int *status), (in, name, status),
     some_object(status))
IDLE(cl_int, clGetKernelWorkGroupInfo,
     (cl_kernel of, cl_device_id on, cl_kernel_work_group_info what, size_t size, void *answer, size_t *used),
     (of, on, what, size, answer, used), any_group(answer))
IDLE(cl_int, clReleaseKernel, (cl_kernel kernel), (kernel), CL_SUCCESS)
IDLE(cl_int, clSetKernelArg, (cl_kernel of, cl_uint place, size_t size, const void *value), (of, place, size, value),
     CL_SUCCESS)
IDLE(cl_int, clEnqueueNDRangeKernel,
     (cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *start, const size_t *items,
      const size_t *group, cl_uint count, const cl_event *after, cl_event *event),
     (queue, kernel, rank, start, items, group, count, after, event),
     items[0] ? CL_SUCCESS : CL_INVALID_GLOBAL_WORK_SIZE)
IDLE(bool, launch_blas,
     (tlf_context * context, const view *c, element alpha, const view *a, const view *b, element beta),
     (context, c, alpha, a, b, beta), true)
IDLE(bool, lapack_run, (const lapack_call *call, int count), (call, count), no_lapack(call, count))
