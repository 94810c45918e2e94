/* A layer between the library and the system, which the linker puts in for the tests alone (see test/CMakeLists.txt).
 * It fails calls on request, and counts what is made and not yet released. */
#ifndef TEST_HARNESS_SYSTEM_FAULTS_H
#define TEST_HARNESS_SYSTEM_FAULTS_H

#include <stdbool.h>
#include <stdint.h>

#include <CL/cl.h>

typedef struct fault {
    int64_t at;    /* the first call to fail, from 1, among all OpenCL calls that can and all host allocations */
    bool persists; /* every later one fails too */
    int status;    /* what OpenCL says */
} fault;

void fault_arm(fault planned);

/* The name of the call that failed first, or NULL if there were not that many. */
const char *fault_disarm(void);

/* Making a file, or writing to one, fails with this errno; 0 ends that. */
void fault_on_disk(int creating, int writing);

/* Lets a test change what the driver has answered to any query, so as to imitate another. NULL ends that. */
typedef void answer_editor(void *object, unsigned what, void *answer);
void alter_answers(answer_editor *editor);

typedef struct census {
    int64_t blocks;      /* of host memory */
    int64_t references;  /* to OpenCL objects */
    int64_t most_queued; /* the most launches that have been ahead of the last that was waited for */
} census;

census census_now(void);

/* Takes a reference that the census leaves out. */
void retain_uncounted(cl_context context);

/* Is shown the source of each program from now on, on the thread that builds it. */
void watch_sources(void (*watcher)(const char *source));

/* From now on, no library that is loaded by name has this function. */
void withhold_function(const char *name);

#endif
