/* One launch in the making: first the variant, then the arguments in the kernel's order, then launch_run. After
 * that, another kernel of the same variant can be given its arguments and run. */
#ifndef TILEFIRE_OPENCL_LAUNCH_LAUNCH_H
#define TILEFIRE_OPENCL_LAUNCH_LAUNCH_H

#include <CL/cl.h>

#include "backend/opencl/compiler/variant.h"
#include "backend/opencl/runtime/context.h"
#include "core/integers.h"
#include "kernels/common/embedded.h"

enum { MAX_ARGUMENTS = 40, MAX_ARGUMENT_BYTES = 1024 };

typedef struct launch {
    tlf_context *context;
    const device_traits *traits;
    variant variant;
    bool wide, overfull, touches_exposed;
    bool gathers; /* the lanes of a pack are read from places apart */
    int group_size, tile;
    int64_t moved_bytes; /* for a profile: what the arguments so far have the kernel read and write */
    int argument_count;
    int ends[MAX_ARGUMENTS + 1]; /* argument i is bytes[ends[i]] up to bytes[ends[i + 1]] */
    unsigned char bytes[MAX_ARGUMENT_BYTES];
} launch;

/* `reach` is the largest count, coordinate or offset that the kernel will form; it decides the indices' width. */
bool launch_is_wide(const device_traits *traits, int64_t reach);
void launch_begin(launch *call, tlf_context *context, const kernel_files *files, int64_t reach, int group_size);

void launch_define(launch *call, const char *name, int64_t number);
void launch_define_text(launch *call, const char *name, const char *text);
void launch_define_tile(launch *call, int tile);

void launch_add_bytes(launch *call, const void *value, int size);
void launch_add_buffer(launch *call, const buffer *memory);
void launch_add_part(launch *call, const buffer *memory, int64_t bytes); /* the kernel uses only so much of it */
void launch_add_index(launch *call, int64_t value);
void launch_add_divisor(launch *call, int64_t value);

/* An argument of any length: add an empty one, then append its fields in order. */
void launch_add_empty(launch *call);
void launch_append_index(launch *call, int64_t value);
void launch_append_divisor(launch *call, int64_t value);
void launch_append_bytes8(launch *call, uint64_t value);

/* A struct that a kernel takes is written once, as a list of fields, in a header beside that kernel:
 *
 *     #define POINT_FIELDS(X) X(index_t, y); X(index_t, x);
 *     ARGUMENT_STRUCT(Point, POINT_FIELDS)
 *
 * Here that gives a struct of plain numbers, and LAUNCH_ADD_STRUCT(&call, Point, {.y = 1, .x = 2}) converts each to
 * the device's form. Nothing is padded, so a struct holds either bytes8 or else indices, divisors and such structs. */
typedef int64_t index_t, Divisor;
typedef uint64_t bytes8;
#define launch_append_index_t launch_append_index
#define launch_append_Divisor launch_append_divisor

#define DECLARE_FIELD(Type, name) Type name
#define APPEND_FIELD(Type, name) launch_append_##Type(call, value.name)
#define ARGUMENT_STRUCT(Name, LIST)                                   \
    typedef struct Name Name;                                         \
    struct Name {                                                     \
        LIST(DECLARE_FIELD)                                           \
    };                                                                \
    static inline void launch_append_##Name(launch *call, Name value) \
    {                                                                 \
        LIST(APPEND_FIELD)                                            \
    }
#define LAUNCH_ADD_STRUCT(call, Name, ...) \
    do {                                   \
        const Name added = __VA_ARGS__;    \
        launch_add_empty(call);            \
        launch_append_##Name(call, added); \
    } while (0)

bool launch_run(launch *call, const char *kernel, int64_t groups);

/* A kernel with many registers may not have groups as large as the device's limit, which shows only once it is built.
 * launch_run then fails, and so each launcher ends in `queued || RETRY_NARROWER(context, itself)`. That plans the work
 * again as for a device with smaller groups, and changes no other launcher's plan. */
#define RETRY_NARROWER(context, again) (narrowing_begin(&(narrowing){0}, context) && narrowing_end(again))
bool narrowing_begin(narrowing *retry, tlf_context *context);
bool narrowing_end(bool queued);

/* For a launcher whose caller has another way: whether that is why launch_run has just failed. If so, it is no error.
 */
bool launch_was_too_wide(void);

/* The three steps of launching any kernel. The first and the last wait where they must, and the second queues a kernel
 * whose arguments are set, as queue_kernel does. */
bool launch_prepare(tlf_context *context, bool touches_exposed);
cl_int launch_enqueue(tlf_context *context, cl_kernel kernel, int rank, const size_t *items, const size_t *group,
                      int tile, const timed_work *work);
bool launch_settle(tlf_context *context, bool touches_exposed, bool is_first);

/* For CPU-shaped kernels: how many of `count` jobs, of `bytes` each, one item should take. */
int64_t launch_batch(const launch *call, int64_t count, int64_t bytes);

/* For a kernel whose items each take `span` of `count` jobs, and share nothing: its group's size, the span, and the
 * launch, which adds those two numbers as the last arguments. */
static inline int launch_plain_group(const device_traits *traits)
{
    return traits->gpu_shape ? traits->group_size : 1;
}

int64_t launch_span(const launch *call, int64_t count, int64_t bytes);
bool launch_run_spans(launch *call, const char *kernel, int64_t count, int64_t span);

/* Whether an output of this size should be written past the cache. */
bool launch_streams(const launch *call, int64_t bytes);

static inline int64_t buffer_reach(const buffer *memory, tlf_dtype dtype)
{
    return memory ? memory->bytes / DTYPES[dtype].size : 0;
}

#endif
