/* Listing the widths that tuning gave a context. */
#include <tilefire/tune.h>

#include "api/runtime/trials.h"
#include "backend/runtime.h"
#include "engine/scope.h"

/* The tuner stores nothing from here on, and no array is this large. */
static const int64_t ENDLESS = INT64_C(1) << 62;

/* The longest run of extents from `least` on in which neither width changes. Its `width` is 0 if none is stored. */
static tlf_tuned_width run_from(const device_traits *traits, const trial *which, int64_t least)
{
    const _Atomic uint8_t *stored = traits->tuned.of[which->kernel];
    int steps = stored[octave_of(least)];
    int64_t end = 2 * floor_pow2(least);
    while (end < ENDLESS && stored[octave_of(end)] == steps)
        end *= 2;
    int built_in = built_in_width(which->kernel, least);
    if (built_in < traits->group_size)
        end = min64(end, built_in_width_end(which->kernel, least));
    return (tlf_tuned_width){which->name, least, end < ENDLESS ? end - 1 : INT64_MAX, steps * NARROWEST_TILE,
                             (int)min64(built_in, traits->group_size)};
}

static bool list_widths(const device_traits *traits, tlf_tuned_width *widths, int capacity, int *count)
{
    if (capacity < 0)
        return FAIL(TLF_ERROR_VALUE, "capacity %d is negative", capacity);
    if (!count || (capacity && !widths))
        return FAIL(TLF_ERROR_VALUE, "the place for the %s is NULL", count ? "widths" : "count");
    *count = 0;
    for (const trial *which = TRIALS; which < TRIALS + TUNED_KERNEL_COUNT; which++) {
        for (tlf_tuned_width run = {.most = 0}; run.most < INT64_MAX;) {
            run = run_from(traits, which, run.most + 1);
            if (run.width && *count < capacity)
                widths[*count] = run;
            *count += run.width != 0;
        }
    }
    return true;
}

tlf_status tlf_get_tuned_widths(tlf_context *context, tlf_tuned_width *widths, int capacity, int *count)
{
    return context ? conclude("get_tuned_widths", list_widths(context_traits(context), widths, capacity, count))
                   : conclude_null("get_tuned_widths", "context");
}
