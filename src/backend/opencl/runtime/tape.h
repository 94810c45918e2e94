/* Small statements that wait to share one launch. They go to the queue, in order, when the tape is full and before
 * anything else does. Their kernel has run before, so launching them compiles nothing and waits for nothing. */
#ifndef TILEFIRE_OPENCL_RUNTIME_TAPE_H
#define TILEFIRE_OPENCL_RUNTIME_TAPE_H

#include <pthread.h>

#include <CL/cl.h>

#include "backend/runtime.h"

enum { TAPE_BUFFERS = 16, TAPE_WORDS = 220 }; /* so they fit in the 1024 bytes of arguments that OpenCL promises */

/* The arguments of kernels/elementwise/general.cl. */
typedef struct recording {
    cl_mem buffers[TAPE_BUFFERS];
    uint32_t words[TAPE_WORDS];
    uint32_t word_count;
    int buffer_count;
} recording;

typedef struct tape {
    pthread_mutex_t lock; /* over all that follows */
    cl_kernel kernel;
    size_t group_size;
    uint64_t abilities; /* the kernel's, as bits */
    recording held;
    int retained;                    /* of its buffers, which their arrays may no longer want */
    atomic_bool is_waiting;          /* it has a statement */
    atomic_uint_fast64_t statements; /* ever */
} tape;

/* Gives the tape the kernel of this program. If that fails, statements are just launched one by one. */
void tape_use(tlf_context *context, cl_program program, size_t group_size, uint64_t abilities);

/* Locks the tape for one more statement, of at most so many words and buffers. NULL, with no error and nothing locked,
 * if the kernel lacks an ability or no room can be made. */
recording *tape_begin(tlf_context *context, uint64_t abilities, int words, int buffers);
void tape_end(tlf_context *context);

/* Queues what is waiting. If that fails it goes on waiting, so nothing is lost. Only context_flush sets an error. */
cl_int tape_launch(tlf_context *context);

void tape_close(tape *waiting);

#endif
