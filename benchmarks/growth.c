#include "growth.h"

#include <stdio.h>
#include <stdlib.h>

#include "support.h"

enum { REPEATS = 7 };

typedef struct cost {
    double job; /* the bytes that it must move, or its arithmetic */
    double ms, peak_bytes;
} cost;

/* In a context of its own, whose peak is then this job's: its inputs, its scratch and its result. */
static cost cost_of(const workload *work, const float *host_data)
{
    tlf_context *context = tlf_open(NULL);
    tlf_scope *scope = tlf_scope_open();
    tlf_array *inputs[MAX_INPUTS];
    workload_inputs(work, tlf_from_host(context, TLF_F32, 1, (int64_t[]){workload_reads(work)}, host_data), inputs);

    double times[1 + REPEATS], bytes = 0;
    for (int i = 0; i < COUNT_OF(times); i++) {
        tlf_scope *turn = tlf_scope_open();
        double start = now_ms();
        tlf_array *result = work->operation->run(work, inputs);
        require(tlf_eval(result));
        require(tlf_sync(context));
        times[i] = now_ms() - start;
        bytes = bytes_of(result);
        tlf_scope_close(turn);
    }
    for (int i = 0; i < work->operation->inputs; i++)
        bytes += bytes_of(inputs[i]);
    tlf_stats stats = {.size = sizeof stats};
    require(tlf_get_stats(context, &stats));
    tlf_scope_close(scope);
    tlf_close(context);
    return (cost){work->operation->flops ? work->operation->flops(work) : bytes, median(times + 1, REPEATS),
                  (double)stats.peak_bytes};
}

void print_growth(int64_t side, bool is_gpu, bool (*wanted)(const char *family, const char *name))
{
    sizes small = workload_sizes(side * 5 / 16, is_gpu), large = workload_sizes(side, is_gpu);
    workload before[MAX_WORKLOADS], after[MAX_WORKLOADS];
    int count = workloads_list(before, &small);
    workloads_list(after, &large);
    float *host_data = random_floats(side * side);

    printf("%-36s%8s%8s%8s\n", "Times as much", "job", "time", "memory");
    for (int i = 0; i < count; i++) {
        if (!before[i].operation->run || !wanted(before[i].operation->family, before[i].name))
            continue;
        cost less = cost_of(&before[i], host_data), more = cost_of(&after[i], host_data);
        printf("%-36s%8.1f%8.1f%8.1f\n", before[i].name, more.job / less.job, more.ms / less.ms,
               more.peak_bytes / less.peak_bytes);
    }
    free(host_data);
}
