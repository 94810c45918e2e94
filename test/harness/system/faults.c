#include "harness/system/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <CL/cl.h>

#include "backend/opencl/linalg/clblast_library.h"
#include "core/integers.h"
#include "platform/shared_library.h"

static fault plan;
static atomic_bool is_armed;
static _Atomic int64_t calls, blocks, references, launched, finished, most_queued;
static _Atomic(const char *) first_failed;
static atomic_int creating_error, writing_error;
static answer_editor *answers_editor;
static void (*source_watcher)(const char *source);

void fault_arm(fault planned)
{
    plan = planned;
    calls = 0;
    first_failed = NULL;
    is_armed = true;
}

const char *fault_disarm(void)
{
    is_armed = false;
    return first_failed;
}

void fault_on_disk(int creating, int writing)
{
    creating_error = creating;
    writing_error = writing;
}

census census_now(void)
{
    return (census){blocks, references, most_queued};
}

void watch_sources(void (*watcher)(const char *source))
{
    source_watcher = watcher;
}

void alter_answers(answer_editor *editor)
{
    answers_editor = editor;
}

static int alter(void *object, unsigned what, void *answer)
{
    if (answers_editor && answer)
        answers_editor(object, what, answer);
    return 0;
}

static bool fails(const char *name)
{
    int64_t number = is_armed ? ++calls : 0;
    if (number && number == plan.at)
        first_failed = name;
    return number && (number == plan.at || (number > plan.at && plan.persists));
}

/* Opens the definition that the linker sends `name` to, and declares the real function for it. */
#define WRAP(Result, name, parameters) \
    __typeof__(name) __real_##name;    \
    Result __wrap_##name parameters

static void *counted(void *block)
{
    blocks += block != NULL;
    return block;
}

WRAP(void *, malloc, (size_t bytes))
{
    return fails("malloc") ? NULL : counted(__real_malloc(bytes));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return fails("calloc") ? NULL : counted(__real_calloc(count, size));
}

WRAP(char *, strdup, (const char *text))
{
    return fails("strdup") ? NULL : counted(__real_strdup(text));
}

WRAP(int, posix_memalign, (void **block, size_t alignment, size_t bytes))
{
    int error = fails("posix_memalign") ? ENOMEM : __real_posix_memalign(block, alignment, bytes);
    blocks += !error;
    return error;
}

WRAP(FILE *, open_memstream, (char **text, size_t *size))
{
    return fails("open_memstream") ? NULL : counted(__real_open_memstream(text, size));
}

WRAP(void, free, (void *block))
{
    blocks -= block != NULL;
    __real_free(block);
}

WRAP(int, pthread_create, (pthread_t * thread, const pthread_attr_t *attributes, void *(*work)(void *), void *argument))
{
    return fails("pthread_create") ? EAGAIN : __real_pthread_create(thread, attributes, work, argument);
}

WRAP(int, open, (const char *path, int flags, mode_t mode))
{
    return creating_error && flags & O_CREAT ? (errno = creating_error, -1) : __real_open(path, flags, mode);
}

WRAP(ssize_t, write, (int file, const void *data, size_t bytes))
{
    return writing_error ? (errno = writing_error, -1) : __real_write(file, data, bytes);
}

/* A call that gives a status. If it succeeds, `then` is done. */
#define STATUS(name, parameters, arguments, then)                             \
    WRAP(cl_int, name, parameters)                                            \
    {                                                                         \
        cl_int status = fails(#name) ? plan.status : __real_##name arguments; \
        if (status == CL_SUCCESS)                                             \
            (void)(then);                                                     \
        return status;                                                        \
    }

#define QUERY(name, Object)                                                                                    \
    STATUS(name, (Object of, cl_uint what, size_t room, void *out, size_t *size), (of, what, room, out, size), \
           alter(of, what, out))

#define QUERY_PART(name, Object, Part)                                                       \
    STATUS(name, (Object of, Part part, cl_uint what, size_t room, void *out, size_t *size), \
           (of, part, what, room, out, size), alter(of, what, out))

QUERY(clGetPlatformInfo, cl_platform_id)
QUERY(clGetDeviceInfo, cl_device_id)
QUERY(clGetCommandQueueInfo, cl_command_queue)
QUERY(clGetMemObjectInfo, cl_mem)
QUERY(clGetProgramInfo, cl_program)
QUERY(clGetKernelInfo, cl_kernel)
QUERY(clGetEventInfo, cl_event)
QUERY(clGetEventProfilingInfo, cl_event)
QUERY_PART(clGetProgramBuildInfo, cl_program, cl_device_id)
QUERY_PART(clGetKernelWorkGroupInfo, cl_kernel, cl_device_id)
QUERY_PART(clGetKernelArgInfo, cl_kernel, cl_uint)

/* The last three parameters of what is queued, and the event that it may make. */
#define EVENTS cl_uint count, const cl_event *after, cl_event *event
#define QUEUED count, after, event
#define COUNT_EVENT (references += event != NULL)

static _Atomic(cl_event) launch_events[4096];

static int note_launch(const cl_event *event)
{
    int64_t number = ++launched, ahead = number - finished;
    launch_events[number % COUNT_OF(launch_events)] = event ? *event : NULL;
    most_queued = ahead > most_queued ? ahead : most_queued;
    return 0;
}

STATUS(clGetPlatformIDs, (cl_uint room, cl_platform_id *out, cl_uint *count), (room, out, count), 0)
STATUS(clGetDeviceIDs, (cl_platform_id of, cl_device_type type, cl_uint room, cl_device_id *out, cl_uint *count),
       (of, type, room, out, count), 0)
STATUS(clBuildProgram,
       (cl_program of, cl_uint count, const cl_device_id *ids, const char *options, void (*notify)(cl_program, void *),
        void *data),
       (of, count, ids, options, notify, data), 0)
STATUS(clCreateKernelsInProgram, (cl_program of, cl_uint room, cl_kernel *out, cl_uint *count), (of, room, out, count),
       references += room)
STATUS(clSetKernelArg, (cl_kernel of, cl_uint place, size_t size, const void *value), (of, place, size, value), 0)
STATUS(clSetMemObjectDestructorCallback, (cl_mem of, void (*notify)(cl_mem, void *), void *data), (of, notify, data), 0)
STATUS(clSetEventCallback, (cl_event of, cl_int state, void (*notify)(cl_event, cl_int, void *), void *data),
       (of, state, notify, data), 0)
STATUS(clFlush, (cl_command_queue queue), (queue), 0)
STATUS(clEnqueueNDRangeKernel,
       (cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *start, const size_t *items,
        const size_t *group, EVENTS),
       (queue, kernel, rank, start, items, group, QUEUED), COUNT_EVENT + note_launch(event))
STATUS(clEnqueueReadBuffer,
       (cl_command_queue queue, cl_mem of, cl_bool waits, size_t start, size_t bytes, void *data, EVENTS),
       (queue, of, waits, start, bytes, data, QUEUED), COUNT_EVENT)
STATUS(clEnqueueWriteBuffer,
       (cl_command_queue queue, cl_mem of, cl_bool waits, size_t start, size_t bytes, const void *data, EVENTS),
       (queue, of, waits, start, bytes, data, QUEUED), COUNT_EVENT)
STATUS(clEnqueueFillBuffer,
       (cl_command_queue queue, cl_mem of, const void *pattern, size_t size, size_t start, size_t bytes, EVENTS),
       (queue, of, pattern, size, start, bytes, QUEUED), COUNT_EVENT)
STATUS(clEnqueueMarkerWithWaitList, (cl_command_queue queue, EVENTS), (queue, QUEUED), COUNT_EVENT)
STATUS(clEnqueueBarrierWithWaitList, (cl_command_queue queue, EVENTS), (queue, QUEUED), COUNT_EVENT)
STATUS(clEnqueueUnmapMemObject, (cl_command_queue queue, cl_mem of, void *start, EVENTS), (queue, of, start, QUEUED),
       COUNT_EVENT)

/* CLBlast is loaded while the program runs, so its functions are replaced as they are looked up. */
static void *real_scratch_size, *real_gemm;

static cl_int scratch_size(int order, int a_form, int b_form, size_t m, size_t n, size_t k, size_t a_at, size_t a_step,
                           size_t b_at, size_t b_step, size_t c_at, size_t c_step, cl_command_queue *queue,
                           size_t *bytes)
{
    if (fails("CLBlastSGemmTempBufferSize"))
        return plan.status;
    return ((clblast_scratch_size *)real_scratch_size)(order, a_form, b_form, m, n, k, a_at, a_step, b_at, b_step, c_at,
                                                       c_step, queue, bytes);
}

static cl_int gemm(int order, int a_form, int b_form, size_t m, size_t n, size_t k, float alpha, cl_mem a, size_t a_at,
                   size_t a_step, cl_mem b, size_t b_at, size_t b_step, float beta, cl_mem c, size_t c_at,
                   size_t c_step, cl_command_queue *queue, cl_event *event, cl_mem scratch)
{
    if (fails("CLBlastSgemmWithTempBuffer"))
        return plan.status;
    cl_int status = ((CLBLAST_GEMM(float))real_gemm)(order, a_form, b_form, m, n, k, alpha, a, a_at, a_step, b, b_at,
                                                     b_step, beta, c, c_at, c_step, queue, event, scratch);
    if (status == CL_SUCCESS) {
        COUNT_EVENT;
        note_launch(event);
    }
    return status;
}

static const char *withheld = "";

void withhold_function(const char *name)
{
    withheld = name;
}

WRAP(void *, shared_library_find, (void *library, const char *symbol))
{
    void *found = strcmp(symbol, withheld) == 0 ? NULL : __real_shared_library_find(library, symbol);
    if (found && strcmp(symbol, "CLBlastSGemmTempBufferSize") == 0) {
        real_scratch_size = found;
        return (void *)scratch_size;
    }
    if (found && strcmp(symbol, "CLBlastSgemmWithTempBuffer") == 0) {
        real_gemm = found;
        return (void *)gemm;
    }
    return found;
}

/* A wait is where a failure on the device comes to light, so the work is over by then. */
WRAP(cl_int, clFinish, (cl_command_queue queue))
{
    int64_t before = launched;
    cl_int status = __real_clFinish(queue);
    finished = before;
    return fails("clFinish") ? plan.status : status;
}

WRAP(cl_int, clWaitForEvents, (cl_uint count, const cl_event *events))
{
    cl_int status = __real_clWaitForEvents(count, events);
    for (int64_t launch = launched; launch > finished && launch > launched - COUNT_OF(launch_events); launch--)
        if (launch_events[launch % COUNT_OF(launch_events)] == events[0])
            finished = launch;
    return fails("clWaitForEvents") ? plan.status : status;
}

static void *refused(cl_int *status)
{
    if (status)
        *status = plan.status;
    return NULL;
}

static void *referenced(void *object)
{
    references += object != NULL;
    return object;
}

#define CREATE(Object, name, parameters, arguments)                                  \
    WRAP(Object, name, parameters)                                                   \
    {                                                                                \
        return fails(#name) ? refused(status) : referenced(__real_##name arguments); \
    }

CREATE(cl_context, clCreateContext,
       (const cl_context_properties *properties, cl_uint count, const cl_device_id *ids,
        void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *status),
       (properties, count, ids, notify, data, status))
CREATE(cl_command_queue, clCreateCommandQueue,
       (cl_context in, cl_device_id id, cl_command_queue_properties properties, cl_int *status),
       (in, id, properties, status))
CREATE(cl_mem, clCreateBuffer, (cl_context in, cl_mem_flags flags, size_t bytes, void *host, cl_int *status),
       (in, flags, bytes, host, status))
CREATE(cl_kernel, clCreateKernel, (cl_program in, const char *name, cl_int *status), (in, name, status))
CREATE(cl_event, clCreateUserEvent, (cl_context in, cl_int *status), (in, status))
CREATE(cl_program, clCreateProgramWithBinary,
       (cl_context in, cl_uint count, const cl_device_id *ids, const size_t *sizes, const unsigned char **binaries,
        cl_int *each, cl_int *status),
       (in, count, ids, sizes, binaries, each, status))

WRAP(cl_program, clCreateProgramWithSource,
     (cl_context in, cl_uint count, const char **sources, const size_t *sizes, cl_int *status))
{
    if (source_watcher)
        source_watcher(sources[0]);
    return fails("clCreateProgramWithSource")
               ? refused(status)
               : referenced(__real_clCreateProgramWithSource(in, count, sources, sizes, status));
}

WRAP(void *, clEnqueueMapBuffer,
     (cl_command_queue queue, cl_mem of, cl_bool waits, cl_map_flags flags, size_t start, size_t bytes, EVENTS,
      cl_int *status))
{
    return fails("clEnqueueMapBuffer")
               ? refused(status)
               : __real_clEnqueueMapBuffer(queue, of, waits, flags, start, bytes, QUEUED, status);
}

/* These cannot fail on a valid object. */
#define COUNTS(name, Object, change)    \
    WRAP(cl_int, name, (Object object)) \
    {                                   \
        references += (change);         \
        return __real_##name(object);   \
    }

COUNTS(clRetainContext, cl_context, 1)
COUNTS(clRetainCommandQueue, cl_command_queue, 1)
COUNTS(clRetainMemObject, cl_mem, 1)
COUNTS(clRetainEvent, cl_event, 1)
COUNTS(clReleaseContext, cl_context, -1)
COUNTS(clReleaseCommandQueue, cl_command_queue, -1)
COUNTS(clReleaseMemObject, cl_mem, -1)
COUNTS(clReleaseProgram, cl_program, -1)
COUNTS(clReleaseKernel, cl_kernel, -1)
COUNTS(clReleaseEvent, cl_event, -1)

void retain_uncounted(cl_context context)
{
    __real_clRetainContext(context);
}
