#include "measure.h"

#include <math.h>
#include <stdio.h>

#include "support.h"

enum { MIN_REPEATS = 3, MAX_REPEATS = 41, UNTILED_GROUP_WIDTH = 16 };

/* A workload with its inputs in place. */
typedef struct job {
    const rig *rig;
    const workload *work;
    tlf_array *inputs[MAX_INPUTS];
} job;

static int last_tile(tlf_context *context)
{
    tlf_stats stats = {.size = sizeof stats};
    require(tlf_get_stats(context, &stats));
    return (int)stats.last_tile;
}

static int untiled_width(const rig *on)
{
    return on->tile ? on->tile : UNTILED_GROUP_WIDTH;
}

/* Makes the public call and waits for it. The result belongs to the open scope. */
static tlf_array *run_and_wait(const workload *work, tlf_array *const *inputs)
{
    tlf_array *result = work->operation->run(work, inputs);
    return tlf_eval(result) == TLF_OK && tlf_sync(tlf_context_of(result)) == TLF_OK ? result : NULL;
}

static double time_once(const job *task)
{
    if (!task->work->operation->run)
        return baseline_transpose(&task->rig->baseline, untiled_width(task->rig));

    tlf_scope *scope = tlf_scope_open();
    double start = now_ms();
    if (!run_and_wait(task->work, task->inputs))
        die("%s: %s", task->work->name, tlf_error_message());
    double ms = now_ms() - start;
    tlf_scope_close(scope);
    return ms;
}

/* With no `vector`, reads what the baseline wrote. */
static double result_at(const job *task, const tlf_array *vector, int64_t at)
{
    if (!vector)
        return baseline_target_at(&task->rig->baseline, at);

    union {
        float f32;
        int64_t i64;
    } value;
    require(tlf_to_host(tlf_select(vector, 0, at), &value, sizeof value));
    return tlf_dtype_of(vector) == TLF_I64 ? (double)value.i64 : value.f32;
}

static void fill_key(answer_key *key, const job *task, int64_t size)
{
    /* An odd step visits every position in a vector, a tile or a row, whose lengths are mostly powers of two. */
    int probes = task->work->probes ? task->work->probes : MAX_PROBES;
    key->step = ((size + probes - 1) / probes) | 1;
    for (int64_t at = size - 1; at >= 0; at -= key->step)
        key->values[key->count++] = task->work->operation->expect(task->work, task->rig->host_data, at);
}

static bool matches_key(const job *task, const tlf_array *vector, int64_t size, answer_key *key)
{
    if (!key->count)
        fill_key(key, task, size);
    for (int i = 0; i < key->count; i++) {
        int64_t at = size - 1 - i * key->step;
        double found = result_at(task, vector, at), expected = key->values[i];
        if (isnan(expected) ? isnan(found)
                            : fabs(found - expected) <= task->work->operation->tolerance * fabs(expected))
            continue;
        const char *name = !vector && task->work->operation->has_bare_sgemm ? BARE_SGEMM_NAME : task->work->name;
        fprintf(stderr, "bench: %s, tile %d: element %lld is %.9g, not %.9g\n", name, task->rig->tile, (long long)at,
                found, expected);
        return false;
    }
    return true;
}

/* The first run, which also builds the kernels and fills the pool. Gives the width launched and the bytes that the
 * job must move: each input once, and the result once. */
static bool check(const job *task, answer_key *key, int *tile, double *bytes)
{
    const workload *work = task->work;
    *bytes = 0;
    for (int i = 0; i < work->operation->inputs; i++)
        *bytes += bytes_of(task->inputs[i]);
    if (!work->operation->run) {
        time_once(task);
        *tile = untiled_width(task->rig);
        *bytes *= 2;
        return matches_key(task, NULL, work->rows * work->columns, key);
    }

    tlf_scope *scope = tlf_scope_open();
    tlf_array *result = run_and_wait(work, task->inputs);
    *tile = last_tile(task->rig->context);
    *bytes += bytes_of(result);
    tlf_array *vector = tlf_reshape(result, 1, (int64_t[]){-1});
    if (!vector)
        fprintf(stderr, "bench: %s, tile %d: %s\n", work->name, task->rig->tile, tlf_error_message());
    bool right = vector && matches_key(task, vector, tlf_size(vector), key);
    tlf_scope_close(scope);
    return right;
}

static bool check_bare_sgemm(const job *task, answer_key *key)
{
    baseline_sgemm(&task->rig->baseline, task->work->rows);
    return matches_key(task, NULL, task->work->rows * task->work->columns, key);
}

static double giga_per_s(double count, double ms)
{
    return count / ms / 1e6;
}

static timing timing_of(const workload *work, int tile, double bytes, double ms, double copy_speed)
{
    double speed = giga_per_s(bytes, ms), flops = work->operation->flops ? work->operation->flops(work) : 0;
    return (timing){MEASURED, tile, ms, speed, speed / copy_speed, giga_per_s(flops, ms)};
}

/* The copy takes turns with the work, so that both see the same clocks and the same neighbours, and so that the
 * work never finds its input in a cache. So does CLBlast, if there is a `bare` to fill in. */
static timing time_against_copy(const job *task, int tile, double bytes, timing *bare)
{
    double work_ms[MAX_REPEATS], copy_ms[MAX_REPEATS], bare_ms[MAX_REPEATS];
    double deadline = now_ms() + task->rig->budget_ms;
    int repeats = 0;
    for (; repeats < MIN_REPEATS || (repeats < MAX_REPEATS && now_ms() < deadline); repeats++) {
        copy_ms[repeats] = baseline_copy(&task->rig->baseline);
        work_ms[repeats] = time_once(task);
        if (bare) {
            baseline_copy(&task->rig->baseline);
            bare_ms[repeats] = baseline_sgemm(&task->rig->baseline, task->work->rows);
        }
    }

    double copy_speed = giga_per_s(2 * bytes_of(task->rig->data), median(copy_ms, repeats));
    if (bare)
        *bare = timing_of(task->work, 0, bytes, median(bare_ms, repeats), copy_speed);
    return timing_of(task->work, tile, bytes, median(work_ms, repeats), copy_speed);
}

timing measure(const rig *on, const workload *work, answer_key *key, timing *bare)
{
    tlf_scope *scope = tlf_scope_open();
    job task = {.rig = on, .work = work};
    workload_inputs(work, on->data, task.inputs);

    int tile;
    double bytes;
    timing result = {.outcome = FAILED};
    bool has_bare = work->operation->has_bare_sgemm;
    if (check(&task, key, &tile, &bytes) && (!has_bare || check_bare_sgemm(&task, key)))
        result = time_against_copy(&task, tile, bytes, has_bare ? bare : NULL);
    tlf_scope_close(scope);
    return result;
}

timing measure_copy(const rig *on)
{
    double times[MAX_REPEATS];
    for (int i = 0; i < MAX_REPEATS; i++)
        times[i] = baseline_copy(&on->baseline);
    double ms = median(times, MAX_REPEATS);
    return (timing){MEASURED, 0, ms, giga_per_s(2 * bytes_of(on->data), ms), 1, 0};
}

int launched_tile(const tlf_array *data, const workload *work)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *inputs[MAX_INPUTS];
    workload_inputs(work, data, inputs);
    int tile = work->operation->run && run_and_wait(work, inputs) ? last_tile(tlf_context_of(data)) : 0;
    tlf_scope_close(scope);
    return tile;
}
