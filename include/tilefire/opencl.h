/* For programs that call OpenCL themselves. The only header with OpenCL types; tilefire.h leaves it out. */
#ifndef TILEFIRE_OPENCL_H
#define TILEFIRE_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#include <tilefire/array.h>
#include <tilefire/context.h>

/* A context on the caller's in-order queue, and on that queue's OpenCL context and device. It retains them.
 * `opts->device` and TILEFIRE_DEVICE are ignored. */
TLF_API tlf_context *tlf_opencl_open(cl_command_queue queue, const tlf_open_opts *opts);

/* Borrowed from the context, and valid as long as it is. All its work goes through this one in-order queue. */
TLF_API cl_device_id tlf_opencl_device(const tlf_context *context);
TLF_API cl_context tlf_opencl_context(const tlf_context *context);
TLF_API cl_command_queue tlf_opencl_queue(const tlf_context *context);

/* Both functions below share a buffer with the caller, who may use it between calls. So an array stays in that buffer,
 * a call that uses the array has finished with it on return, and no result of it is lazy. */

/* An array over `memory`, which it retains. The offset and the strides count elements; NULL strides are row-major.
 * Every element must lie inside the buffer. */
TLF_API tlf_array *tlf_opencl_share(tlf_context *context, cl_mem memory, tlf_dtype dtype, int rank, const int64_t *dims,
                                    const int64_t *strides, int64_t offset);

/* Evaluates `x`, waits for it, and gives its buffer, in which tlf_offset and tlf_strides place the elements. The buffer
 * is valid as long as `x` is, or until the caller releases it after clRetainMemObject. An empty array gives NULL. */
TLF_API tlf_status tlf_opencl_buffer(const tlf_array *x, cl_mem *memory);

/* Ends that sharing, for `x` and its views: their results are lazy again, a write may move them to another buffer, and
 * a buffer of the library's may be reused once they are gone. What the caller has queued on the context's queue still
 * comes first. An array that is not shared, or is from tlf_share_host, is left as it is. */
TLF_API tlf_status tlf_opencl_reclaim(const tlf_array *x);

#endif
