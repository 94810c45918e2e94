#include "backend/opencl/runtime/wait.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "backend/opencl/runtime/status.h"
#include "backend/runtime.h"
#include "platform/clock.h"
#include "platform/process.h"

#define CHECK_SECONDS 0.05
#define SPIN_SECONDS 0.0003 /* giving way to other threads is a system call, which a short wait would notice */

static _Atomic(tlf_interrupt_check *) interrupt_check;

/* One signal serves every event, so a callback needs nothing that must outlive the wait. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t event_ended = PTHREAD_COND_INITIALIZER;
static atomic_uint endings;

void waits_set_interrupt_check(tlf_interrupt_check *check)
{
    interrupt_check = check;
}

bool waits_can_be_interrupted(void)
{
    return interrupt_check != NULL;
}

bool event_state(cl_event event, cl_int *state)
{
    return cl_succeeded(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof *state, state, NULL),
                        "ask about the queued work");
}

static void CL_CALLBACK note_ending(cl_event event, cl_int state, void *unused)
{
    (void)event, (void)state, (void)unused;
    pthread_mutex_lock(&lock);
    endings++;
    pthread_cond_broadcast(&event_ended);
    pthread_mutex_unlock(&lock);
}

static void sleep_until(double deadline, unsigned endings_seen)
{
    pthread_mutex_lock(&lock);
    if (endings == endings_seen)
        condition_wait(&event_ended, &lock, fmax(deadline - clock_seconds(), 0));
    pthread_mutex_unlock(&lock);
}

static bool is_interrupted(void)
{
    tlf_interrupt_check *check = interrupt_check;
    return check && check();
}

/* A GPU's driver may be slow to call back, so a wait for one starts by polling. A CPU needs its cores for the work. */
static bool wait_and_check(cl_event event, bool polls)
{
    bool has_callback = false;
    for (double next_check = clock_seconds() + CHECK_SECONDS;;) {
        unsigned endings_seen = endings;
        cl_int state;
        if (!event_state(event, &state))
            return false;
        if (state <= CL_COMPLETE)
            return true;

        if (clock_seconds() >= next_check) {
            if (is_interrupted())
                return FAIL(ERROR_INTERRUPT, "the wait for the device was interrupted");
            next_check = clock_seconds() + CHECK_SECONDS;
            polls = false;
        } else if (polls) {
            if (clock_seconds() > next_check - CHECK_SECONDS + SPIN_SECONDS)
                sched_yield();
        } else if (has_callback) {
            sleep_until(next_check, endings_seen);
        } else if (!(has_callback = clSetEventCallback(event, CL_COMPLETE, note_ending, NULL) == CL_SUCCESS)) {
            sleep_until(clock_seconds() + SPIN_SECONDS, endings_seen); /* Wine passes no callback through */
        }
    }
}

bool wait_for(cl_event event, const device_traits *traits)
{
    if (waits_can_be_interrupted())
        return wait_and_check(event, !traits->is_cpu);
    cl_int status = clWaitForEvents(1, &event);
    return status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST || cl_succeeded(status, "wait for the queued work");
}
