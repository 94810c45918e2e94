#include "latency.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "support.h"

enum { ADD_SIZE = 100, BATCH = 1000, BATCHES = 11, FIRST_SUM_SIZE = 1 << 22 };

static int builds_so_far(tlf_context *context)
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

/* Lives in memory that the child shares with its parent. */
typedef struct first_sum {
    char cache_dir[PATH_MAX];
    double ms;
    int builds;
} first_sum;

static void run_first_sum(void *argument)
{
    first_sum *shared = argument;
    /* Drivers keep caches of their own, which would make a cold start look warm. */
    setenv("POCL_CACHE_DIR", shared->cache_dir, 1);
    setenv("CUDA_CACHE_PATH", shared->cache_dir, 1);
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = shared->cache_dir));

    static float ones[FIRST_SUM_SIZE];
    for (int i = 0; i < FIRST_SUM_SIZE; i++)
        ones[i] = 1;
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = tlf_from_host(context, TLF_F32, 1, (int64_t[]){FIRST_SUM_SIZE}, ones);

    float sum;
    double start = now_ms();
    require(tlf_to_host(tlf_sum(x, TLF_ALL_AXES, NULL), &sum, sizeof sum));
    shared->ms = now_ms() - start;
    shared->builds = builds_so_far(context);
    if (sum != FIRST_SUM_SIZE)
        die("the sum of %d ones is %.9g", FIRST_SUM_SIZE, sum);
    tlf_scope_close(scope);
    tlf_close(context);
}

static bool time_first_sum(first_sum *shared, const char *name, latency *result)
{
    if (!child_wait(child_start(run_first_sum, shared)))
        return false;
    *result = (latency){name, shared->ms, shared->builds};
    return true;
}

void measure_first_sums(latency *cold, latency *warm)
{
    first_sum *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        die("cannot share memory with a child: %s", strerror(errno));
    const char *temporary = getenv("TMPDIR");
    snprintf(shared->cache_dir, sizeof shared->cache_dir, "%s/tilefire-bench-XXXXXX",
             temporary && *temporary ? temporary : P_tmpdir);
    if (!mkdtemp(shared->cache_dir))
        die("cannot make %s: %s", shared->cache_dir, strerror(errno));

    bool done = time_first_sum(shared, COLD_START_NAME, cold) && time_first_sum(shared, WARM_START_NAME, warm);
    remove_tree(shared->cache_dir);
    munmap(shared, sizeof *shared);
    if (!done)
        die("the first sum failed");
}
