#include "latency.h"

#include "support.h"

enum { ADD_SIZE = 100, BATCH = 1000, BATCHES = 11 };

int builds_so_far(tlf_context *context)
{
    tlf_stats stats = {.size = sizeof stats};
    require(tlf_get_stats(context, &stats));
    return (int)stats.builds;
}

static double time_bare_batch(const rig *on)
{
    double start = now_ms();
    for (int i = 0; i < BATCH; i++)
        baseline_bare_launch(&on->baseline);
    require(tlf_sync(on->context));
    return (now_ms() - start) / BATCH;
}

static double time_add_batch(const tlf_array *a, const tlf_array *b)
{
    double start = now_ms();
    for (int i = 0; i < BATCH; i++) {
        tlf_array *sum = tlf_add(a, b);
        require(tlf_eval(sum));
        tlf_release(sum);
    }
    require(tlf_sync(tlf_context_of(a)));
    return (now_ms() - start) / BATCH;
}

void measure_launches(const rig *on, latency *bare, latency *add)
{
    tlf_scope *scope = tlf_scope_open();
    const float *left = on->host_data, *right = left + ADD_SIZE;
    tlf_array *a = tlf_from_host(on->context, TLF_F32, 1, (int64_t[]){ADD_SIZE}, left);
    tlf_array *b = tlf_from_host(on->context, TLF_F32, 1, (int64_t[]){ADD_SIZE}, right);

    float sums[ADD_SIZE];
    require(tlf_to_host(tlf_add(a, b), sums, sizeof sums));
    for (int i = 0; i < ADD_SIZE; i++)
        if (sums[i] != left[i] + right[i])
            die("%s: element %d is %.9g, not %.9g", SMALL_ADD_NAME, i, sums[i], left[i] + right[i]);

    int builds = builds_so_far(on->context);
    double bare_ms[BATCHES], add_ms[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
        bare_ms[i] = time_bare_batch(on);
        add_ms[i] = time_add_batch(a, b);
    }
    *bare = (latency){BARE_LAUNCH_NAME, median(bare_ms, BATCHES), 0};
    *add = (latency){SMALL_ADD_NAME, median(add_ms, BATCHES), builds_so_far(on->context) - builds};
    tlf_scope_close(scope);
}
