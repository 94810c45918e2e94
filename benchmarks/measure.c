#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support.h"

enum { MIN_ROUNDS = 3, MAX_ROUNDS = 42, UNTILED_GROUP_WIDTH = 16 };

/* A workload with its inputs in place. */
typedef struct job {
    const rig *rig;
    const workload *work;
    tlf_array *inputs[MAX_INPUTS];
    double bytes;          /* that it must move */
    double ms[MAX_ROUNDS]; /* in the order of the rounds */
    timing *result;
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

static timing timing_of(const job *task, int tile, const double *times, int rounds, double copy_speed)
{
    double sorted[MAX_ROUNDS];
    memcpy(sorted, times, rounds * sizeof *times);
    double ms = median(sorted, rounds), speed = giga_per_s(task->bytes, ms);
    double flops = task->work->operation->flops ? task->work->operation->flops(task->work) : 0;
    return (timing){MEASURED, tile, ms, speed, speed / copy_speed, giga_per_s(flops, ms), spread(sorted, rounds),
                    BEHIND};
}

/* A copy comes before each job, so that both see the same clocks and the same neighbours, and so that the work never
 * finds its input in a cache. Each round starts with the next job, and each job starts equally many. CLBlast has a
 * turn too, if there is a `bare` to fill in. Returns the number of rounds. */
static int time_against_copy(job *tasks, int count, timing *bare)
{
    const rig *on = tasks->rig;
    double copy_ms[MAX_RIGS * MAX_ROUNDS], bare_ms[MAX_ROUNDS], deadline = now_ms();
    for (int i = 0; i < count; i++)
        deadline += tasks[i].rig->budget_ms;
    int rounds = 0;
    for (; rounds < MAX_ROUNDS && (rounds < MIN_ROUNDS || rounds % count || now_ms() < deadline); rounds++) {
        for (int turn = 0; turn < count; turn++) {
            job *task = &tasks[(rounds + turn) % count];
            copy_ms[rounds * count + turn] = baseline_copy(&on->baseline);
            task->ms[rounds] = time_once(task);
        }
        if (bare) {
            baseline_copy(&on->baseline);
            bare_ms[rounds] = baseline_sgemm(&on->baseline, tasks->work->rows);
        }
    }

    double copy_speed = giga_per_s(2 * bytes_of(on->data), median(copy_ms, rounds * count));
    if (bare)
        *bare = timing_of(tasks, 0, bare_ms, rounds, copy_speed);
    for (job *task = tasks; task < tasks + count; task++)
        *task->result = timing_of(task, task->result->tile, task->ms, rounds, copy_speed);
    return rounds;
}

/* It must win three rounds in four, and more than a coin would: by 2.4 standard deviations, which is all of 6 rounds.
 * So that one stall cannot hide a wide gap, a lead of three times both spreads stands in for the second test. */
static bool is_clearly_faster(const job *leader, const job *rival, int rounds)
{
    int wins = 0;
    for (int round = 0; round < rounds; round++)
        wins += leader->ms[round] < rival->ms[round];
    const timing *ours = leader->result, *theirs = rival->result;
    bool is_far_ahead = theirs->ms - ours->ms > 3 * (ours->spread_ms + theirs->spread_ms);
    return wins >= 0.75 * rounds && (wins >= 0.5 * rounds + 1.2 * sqrt(rounds) || is_far_ahead);
}

/* A width that the library replaced with another would only repeat that one. */
static bool is_ranked(const job *task)
{
    return task->rig->tile && (task->result->tile == task->rig->tile || !task->result->tile);
}

static void rank_widths(const job *tasks, int count, int rounds)
{
    const job *fastest = NULL;
    for (const job *task = tasks; task < tasks + count; task++)
        if (is_ranked(task) && (!fastest || task->result->ms < fastest->result->ms))
            fastest = task;
    if (!fastest)
        return;
    fastest->result->standing = WINNER;
    for (const job *task = tasks; task < tasks + count; task++)
        if (task != fastest && is_ranked(task) && !is_clearly_faster(fastest, task, rounds))
            task->result->standing = fastest->result->standing = TIED;
}

void measure(const rig *rigs, int count, const workload *work, answer_key *key, timing *timings, timing *bare)
{
    tlf_scope *scope = tlf_scope_open();
    job tasks[MAX_RIGS];
    int passed = 0;
    bool has_bare = work->operation->has_bare_sgemm;
    for (int i = 0; i < count; i++) {
        job *task = &tasks[passed];
        *task = (job){.rig = &rigs[i], .work = work, .result = &timings[i]};
        timings[i] = (timing){.outcome = FAILED};
        workload_inputs(work, rigs[i].data, task->inputs);
        passed += check(task, key, &timings[i].tile, &task->bytes) && (!has_bare || check_bare_sgemm(task, key));
    }
    if (passed)
        rank_widths(tasks, passed, time_against_copy(tasks, passed, has_bare ? bare : NULL));
    tlf_scope_close(scope);
}

timing measure_copy(const rig *on)
{
    double times[MAX_ROUNDS];
    for (int i = 0; i < MAX_ROUNDS; i++)
        times[i] = baseline_copy(&on->baseline);
    double ms = median(times, MAX_ROUNDS);
    return (timing){MEASURED, 0, ms, giga_per_s(2 * bytes_of(on->data), ms), 1, 0, spread(times, MAX_ROUNDS), BEHIND};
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
