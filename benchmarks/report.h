/* Everything that a run found, and the two ways to write it down. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdio.h>

#include "first_use.h"
#include "transfers.h"

enum { WIDTH_COUNT = 5 };

static inline int tile_width(int index)
{
    return 16 << index;
}

typedef struct report_row {
    workload work;
    answer_key key;
    timing chosen;             /* as a user gets it: the library chooses the kernel shape and the width */
    timing bare;               /* CLBlast called directly, if the operation has that */
    timing swept[WIDTH_COUNT]; /* GPU-shaped kernels, with each width forced, in the same rounds */
    int picked_tile;           /* the width that the library picks for GPU-shaped kernels */
    bool is_swept;
} report_row;

enum { LATENCY_BARE, LATENCY_ADD, LATENCY_FIRST_USES, LATENCY_TRANSFERS = LATENCY_FIRST_USES + FIRST_USE_COUNT };
enum { LATENCY_COUNT = LATENCY_TRANSFERS + TRANSFER_COUNT };

typedef struct report {
    const tlf_device_info *device;
    sizes size;
    const copy_form *copy_form;
    timing copy;
    report_row rows[MAX_WORKLOADS];
    int row_count;
    latency latencies[LATENCY_COUNT];
} report;

/* The library's own choices, and the sweep. */
void report_print_chosen(const report *results);
void report_print_sweep(const report *results);

void report_write_json(const report *results, FILE *file);

#endif
