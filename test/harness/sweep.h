/* The one harness: runs a family of operations against its reference over combinations of six factors.
 *
 * Nearly every combination compiles a kernel of its own, and that is what the suite's time goes on. So:
 *   - the full suite covers all pairs, and every operation with every type in every setup;
 *   - the quick suite has the setups "cpu" and "gpu", and covers the factors that a sweep names. It varies the others
 *     within those rows, but keeps to f32, i32 and layouts whose axes merge, so that rows share kernels;
 *   - the small suite keeps to GPU-shaped setups. It covers each level, or if it is quick too, the named factors.
 * Each setup is a test, so `--filter reduce/gpu_tile_16` repeats a failure, with the same data. */
#ifndef TEST_HARNESS_SWEEP_H
#define TEST_HARNESS_SWEEP_H

#include "harness/expect.h"
#include "harness/layout.h"

enum {
    BY_OPERATION = 1 << 0,
    BY_OPTION = 1 << 1,
    BY_PATH = 1 << 2, /* a group of shapes that tend to share their kernels, so that all of them can be run */
    BY_TYPE = 1 << 3,
    BY_LAYOUT = 1 << 4,
    BY_SETUP = 1 << 5,
};

typedef struct trial {
    int operation, option, path;
    tlf_dtype type;
    input_layout layout;
    const setup *setup;
} trial;

typedef struct sweep {
    int operation_count, option_count, path_count;
    int quick;                      /* the factors that choose among its kernels, such as BY_PATH | BY_SETUP */
    bool is_about_layouts;          /* so the quick suite takes any */
    bool untiled;                   /* for UNTILED_SWEEP */
    bool (*admits)(const trial *t); /* may be NULL */
    void (*run)(const trial *t);
} sweep;

void sweep_run(const sweep *family, const char *setup_name);

#define SWEEP_TEST(suite, family, name) \
    Test(suite, name)                   \
    {                                   \
        sweep_run(&(family), #name);    \
    }

#define SWEEP(suite, family)                     \
    SWEEP_TEST(suite, family, cpu)               \
    SWEEP_TEST(suite, family, cpu_streaming)     \
    SWEEP_TEST(suite, family, cpu_wide_no_f64)   \
    SWEEP_TEST(suite, family, gpu)               \
    SWEEP_TEST(suite, family, gpu_tile_16)       \
    SWEEP_TEST(suite, family, gpu_tile_32)       \
    SWEEP_TEST(suite, family, gpu_tile_64)       \
    SWEEP_TEST(suite, family, gpu_tile_128)      \
    SWEEP_TEST(suite, family, gpu_tile_256)      \
    SWEEP_TEST(suite, family, gpu_wide)          \
    SWEEP_TEST(suite, family, gpu_small_groups)  \
    SWEEP_TEST(suite, family, gpu_no_ptx_no_f64) \
    SWEEP_TEST(suite, family, cpu_general)       \
    SWEEP_TEST(suite, family, gpu_general)

/* For kernels that have neither a tile width nor vendor code. */
#define UNTILED_SWEEP(suite, family)            \
    SWEEP_TEST(suite, family, cpu)              \
    SWEEP_TEST(suite, family, cpu_streaming)    \
    SWEEP_TEST(suite, family, cpu_wide_no_f64)  \
    SWEEP_TEST(suite, family, gpu)              \
    SWEEP_TEST(suite, family, gpu_wide)         \
    SWEEP_TEST(suite, family, gpu_small_groups) \
    SWEEP_TEST(suite, family, cpu_general)      \
    SWEEP_TEST(suite, family, gpu_general)

/* Whether this suite can afford a case that reads or writes so many elements. */
bool affordable(int64_t elements);

/* One case lies between these. Beginning names it and opens a scope. Ending checks that its inputs are intact,
 * releases everything, and checks that nothing leaked. */
void trial_begin(const trial *t, extent shape, const char *operation);
placement *trial_input(tensor x, input_layout layout);
void trial_end(void);

#endif
