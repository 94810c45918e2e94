/* Long loops, watched by counts and not by clocks. */
#include <malloc.h>

#include "harness/expect.h"
#include "harness/system/faults.h"

enum { CALLS_IN_STEP = 10, SIZES = 50 };

/* Ten calls: lazy ones, views, a write, a reduction and a scan, at a size and with a scalar that keep changing. */
static void take_step(tlf_array **state, const tlf_array *ones, int64_t step)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *part = tlf_slice(ones, 0, 0, 4 * (1 + step % SIZES), 1);
    tlf_array *total = tlf_sum(tlf_mul(part, tlf_int(part, step)), TLF_ALL_AXES, NULL);
    tlf_array *running = tlf_scan(part, TLF_SUM, 0, NULL);
    tlf_assign(tlf_select(running, 0, 0), total);
    tlf_replace(state, tlf_add(*state, tlf_select(running, 0, 0)));
    if (step % 1000 == 999) /* so that each thousand steps need the same kernels */
        tlf_eval(*state);
    tlf_scope_close(scope);
}

typedef struct footprint {
    int64_t blocks, references, device_bytes, heap_bytes;
} footprint;

static footprint footprint_now(void)
{
    EXPECT_OK(tlf_sync(fixture));
    EXPECT_OK(tlf_trim(fixture));
    return (footprint){census_now().blocks, census_now().references, (int64_t)stats_of(fixture).bytes_in_use,
                       (int64_t)mallinfo2().uordblks};
}

FULL_TEST(endurance, a_million_calls_leave_memory_flat_and_the_queue_short)
{
    skip_if_small();
    enum { STEPS = 1000000 / CALLS_IN_STEP, WARM = STEPS / 10 };
    tlf_array *ones = filled(TLF_I64, DIMS(4 * SIZES), 1), *state = tlf_keep(filled(TLF_I64, RANK_0, 0));
    footprint early = {0};
    int64_t expected = 0;
    for (int64_t step = 0; step < STEPS && state; step++) {
        early = step == WARM ? footprint_now() : early;
        take_step(&state, ones, step);
        expected += step * 4 * (1 + step % SIZES);
    }
    footprint late = footprint_now();
    EXPECT_SCALAR(state, TLF_I64, expected);
    tlf_release(state);

    cr_expect(late.blocks == early.blocks && late.references == early.references &&
                  late.device_bytes == early.device_bytes,
              "%ld more blocks, %ld more objects, %ld more bytes", late.blocks - early.blocks,
              late.references - early.references, late.device_bytes - early.device_bytes);
    /* The heap has the driver's blocks too. The smallest leak, of 32 bytes a step, would be more than this. */
    cr_expect_lt(late.heap_bytes - early.heap_bytes, 16 * STEPS);
    cr_expect_leq(census_now().most_queued, 2048, "%ld launches were queued", census_now().most_queued);
}
