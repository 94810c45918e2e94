#include <inttypes.h>
#include <math.h>

#include <tilefire/tilefire.h>

#include "api/common/options.h"
#include "api/runtime/trials.h"
#include "api/runtime/verdict.h"
#include "backend/runtime.h"
#include "engine/scope.h"
#include "platform/clock.h"

enum {
    DEFAULT_SECONDS = 100,
    GPU_ELEMENTS = 1 << 26, /* several times any cache */
    CPU_ELEMENTS = 1 << 20,
    MOST_SHRINKAGE = 8, /* on less data, the winners would not be those of real work */
    ARRAYS_ALIVE = 6,
    MOST_ATTEMPTS = 4,
    PACING_CALLS = 3,
    MOST_CALLS = 64,
};

/* A sample queues calls for about this long, so that the jitter of the wait for the device counts for little. */
static const double SAMPLE_MS = 2;

static const double STEADY = 0.015; /* a spread, as a share of the time, that hides no gain worth having */

/* The trials run in a context of their own, whose widths can change under nobody's feet. */
typedef struct bench {
    tlf_context *context;
    tlf_array *data;
    double deadline;
} bench;

typedef struct measurement {
    const bench *on;
    const trial *trial;
    int64_t extent;
    int calls; /* in a sample */
} measurement;

static double now_ms(void)
{
    return 1e3 * clock_seconds();
}

static bool is_late(measurement at)
{
    return now_ms() > at.on->deadline;
}

/* A `width` of 0 is the built-in one. */
static tlf_array *run_at(measurement at, int width)
{
    _Atomic uint8_t *slot = &context_traits(at.on->context)->tuned.of[at.trial->kernel][octave_of(at.extent)];
    *slot = (uint8_t)(width / NARROWEST_TILE);
    tlf_array *result = at.trial->run(at.on->data, at.extent);
    bool queued = tlf_eval(result) == TLF_OK;
    *slot = 0;
    return queued ? result : NULL;
}

static int last_width(measurement at)
{
    return (int)context_stats(at.on->context).last_tile;
}

/* Builds the variant, and leaves in `ms` what tlf_tune_step says, or infinity if it is fit to be timed. */
static bool qualify(measurement at, int width, const tlf_array *expected, double *ms)
{
    /* The result will get this buffer from the pool, so what a width leaves unwritten cannot be right by luck. */
    if (COMPOSE_STATUS("tune", tlf_eval(tlf_full_like(expected, tlf_real(expected, 0.5))) == TLF_OK) != TLF_OK)
        return false;
    tlf_array *result = run_at(at, width);
    if (!result || last_width(at) != width)
        return result;
    bool differs = false;
    tlf_status status = tlf_to_host(tlf_any(tlf_not_equal(result, expected), TLF_ALL_AXES, NULL), &differs, 1);
    *ms = differs ? NAN : INFINITY;
    return status == TLF_OK;
}

static bool take_sample(measurement at, int width, double *ms)
{
    double start = now_ms();
    for (int call = 0; call < at.calls; call++)
        if (COMPOSE_STATUS("tune", run_at(at, width)) != TLF_OK)
            return false;
    if (!context_finish(at.on->context))
        return false;
    *ms = (now_ms() - start) / at.calls;
    return true;
}

static bool choose_calls(measurement *at, int width)
{
    double least_ms = INFINITY;
    at->calls = 1;
    for (int call = 0; call < PACING_CALLS; call++) {
        double ms;
        if (!take_sample(*at, width, &ms))
            return false;
        least_ms = fmin(least_ms, ms);
    }
    at->calls = (int)fmin(ceil(SAMPLE_MS / least_ms), MOST_CALLS);
    return true;
}

/* The entrants, which are indices of widths, take turns. Each round starts with the next of them, so that none is
 * always first. The times are incomplete if it is late on return. */
static bool run_rounds(measurement at, const int *entrants, int count, round_times *times)
{
    for (int round = 0; round < times->rounds; round++) {
        for (int turn = 0; turn < count && !is_late(at); turn++) {
            int i = entrants[(round + turn) % count];
            if (!take_sample(at, NARROWEST_TILE << i, &times->ms[i][round]))
                return false;
        }
    }
    return true;
}

/* Other work comes in bursts, which could hide a gain from one run of the tuner and not from the next. So rounds that
 * were disturbed are run again, and the steadiest are kept, whichever width they favour. */
static bool run_steady_rounds(measurement at, const int *entrants, int count, round_times *steadiest)
{
    double least = INFINITY;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && least > STEADY; attempt++) {
        round_times times = {.rounds = steadiest->rounds};
        if (!run_rounds(at, entrants, count, &times))
            return false;
        if (is_late(at))
            return true;
        double spread = 0;
        for (int i = 0; i < count; i++) {
            estimate ms = time_of_width(&times, entrants[i]);
            spread = fmax(spread, ms.spread / ms.median);
        }
        if (spread < least)
            least = spread, *steadiest = times;
    }
    return true;
}

/* This and the next two leave no `best` if time runs out. */
static bool run_final(measurement at, int built_in, int challenger, tlf_tune_step *step)
{
    round_times times = {.rounds = FINAL_ROUNDS};
    if (!run_steady_rounds(at, (int[]){built_in, challenger}, 2, &times))
        return false;
    if (is_late(at))
        return true;
    estimate gain = gain_of_width(&times, challenger, built_in);
    step->challenger = NARROWEST_TILE << challenger;
    step->gain = gain.median;
    step->gain_spread = gain.spread;
    step->best = NARROWEST_TILE << winning_width(&times, built_in);
    return true;
}

static bool run_heat(measurement at, const int *entrants, int count, tlf_tune_step *step)
{
    round_times times = {.rounds = HEAT_ROUNDS};
    if (!run_steady_rounds(at, entrants, count, &times))
        return false;
    if (is_late(at))
        return true;
    for (const int *i = entrants; i < entrants + count; i++) {
        estimate ms = time_of_width(&times, *i);
        step->ms[*i] = ms.median;
        step->spread_ms[*i] = ms.spread;
    }
    int built_in = octave_of(step->built_in / NARROWEST_TILE), winner = winning_width(&times, built_in);
    if (winner != built_in)
        return run_final(at, built_in, winner, step);
    step->best = step->built_in;
    return true;
}

static bool run_step(measurement at, tlf_tune_step *step)
{
    const tlf_array *expected = run_at(at, 0);
    if (!expected)
        return false;
    step->built_in = last_width(at);
    if (step->built_in == 0)
        return true;
    int entrants[WIDTH_COUNT], count = 0;
    for (int i = 0; i < WIDTH_COUNT; i++) {
        if (is_late(at))
            return true;
        if (COMPOSE_STATUS("tune", qualify(at, NARROWEST_TILE << i, expected, &step->ms[i])) != TLF_OK)
            return false;
        if (step->ms[i] > 0)
            entrants[count++] = i;
    }
    return choose_calls(&at, step->built_in) && run_heat(at, entrants, count, step);
}

static int extents_that_fit(const trial *which, const tlf_array *data)
{
    int count = 0;
    while (count < MOST_EXTENTS && which->extents[count] && which->extents[count] * which->least_data <= tlf_size(data))
        count++;
    return count;
}

/* No scope of the library's is open while the caller's function runs. */
static tlf_status run_trials(tlf_context *context, const bench *on, const trial *trials, int count,
                             const tlf_tune_opts *opts)
{
    int done = 0, total = 0;
    for (int i = 0; i < count; i++)
        total += extents_that_fit(&trials[i], on->data);

    for (const trial *which = trials; which < trials + count; which++) {
        for (int number = 0; number < extents_that_fit(which, on->data); number++) {
            tlf_tune_step step = {++done, total, which->name, which->extents[number], .best = 0};
            measurement at = {.on = on, .trial = which, .extent = step.extent};
            tlf_status status = COMPOSE_STATUS("tune", run_step(at, &step));
            if (status == TLF_OK && step.built_in == 0) /* at this size, this device runs a kernel with no width */
                continue;
            if (status != TLF_OK || !step.best)
                return status;
            int64_t next = number + 1 < MOST_EXTENTS ? which->extents[number + 1] : 0;
            context_tune(context, which->kernel, step.extent, next, step.best == step.built_in ? 0 : step.best);
            if (!context_store_tuning(context))
                return conclude("tune", false);
            if (opts->progress && !opts->progress(&step, opts->user))
                return TLF_OK;
        }
    }
    return TLF_OK;
}

static tlf_array *make_data(tlf_context *context)
{
    const tlf_device_info *device = context_device(context);
    int64_t bytes = min64(context_memory_limit(context) / ARRAYS_ALIVE, (int64_t)device->max_array_bytes);
    int64_t wanted = device->is_cpu ? CPU_ELEMENTS : GPU_ELEMENTS, least = wanted / MOST_SHRINKAGE;
    int64_t count = min64(floor_pow2(bytes / (int64_t)sizeof(float)), wanted);
    if (count < least)
        return FAIL_NULL(TLF_ERROR_MEMORY, "it needs %" PRId64 " bytes free under the memory limit",
                         least * ARRAYS_ALIVE * (int64_t)sizeof(float));
    tlf_array *data = tlf_cast(tlf_random_integers(context, &(tlf_rng){0}, TLF_I8, 1, &count, -1, 1), TLF_F32);
    return tlf_eval(data) == TLF_OK ? data : NULL;
}

tlf_status tune_trials(tlf_context *context, const trial *trials, int count, const tlf_tune_opts *opts)
{
    bench on = {.deadline = now_ms() + 1e3 * (opts->seconds > 0 ? opts->seconds : DEFAULT_SECONDS)};
    on.context = context_open_for_tuning(context);
    tlf_status status = COMPOSE_STATUS("tune", on.context && (on.data = tlf_keep(make_data(on.context))));
    if (status == TLF_OK)
        status = run_trials(context, &on, trials, count, opts);
    tlf_release(on.data);
    context_release(on.context);
    return status;
}

tlf_status tlf_tune(tlf_context *context, const tlf_tune_opts *opts)
{
    tlf_tune_opts options;
    if (!context)
        return conclude_null("tune", "context");
    if (!options_read(&options, sizeof options, opts))
        return conclude("tune", false);
    if (!(options.seconds >= 0))
        return conclude("tune", FAIL(TLF_ERROR_VALUE, "seconds %g is not 0 or more", options.seconds));
    return tlf_has_widths(context) ? tune_trials(context, TRIALS, TUNED_KERNEL_COUNT, &options) : TLF_OK;
}

bool tlf_has_widths(tlf_context *context)
{
    return context && context_traits(context)->gpu_shape;
}

tlf_tuning_state tlf_get_tuning_state(const tlf_context *context)
{
    return context ? context_tuning_state(context) : TLF_TUNING_NONE;
}

char *tlf_get_tuning_path(const tlf_context *context)
{
    if (!context) {
        conclude_null("get_tuning_path", "context");
        return NULL;
    }
    char *path = context_tuning_path(context);
    conclude("get_tuning_path", path);
    return path;
}
