/* The context that a test runs on. Criterion gives each test a process, so one global context is enough. */
#ifndef TEST_HARNESS_FIXTURE_H
#define TEST_HARNESS_FIXTURE_H

#include <criterion/criterion.h>

#include <tilefire/tilefire.h>

#include "harness/tensor.h"

/* TILEFIRE_TEST_SMALL=1: small arrays and GPU-shaped kernels only, for a simulator such as Oclgrind. */
bool suite_is_small(void);
void skip_if_small(void);

/* TILEFIRE_TEST_FULL=1: every test, however long it takes. Otherwise the suite is the quick one. */
bool suite_is_quick(void);
void skip_if_quick(void);

/* Whether it is neither quick nor small, and so has the largest arrays and the most types. */
bool suite_is_full(void);

/* How a context is opened, and which of its traits are then lowered. Zero leaves a field as the device has it. */
typedef struct setup {
    const char *name;
    tlf_kernels kernels;
    int tile, group_size, compute_units;
    int64_t local_bytes;
    bool wide_indices, always_stream, no_ptx, no_f64;
    bool
        general; /* small arrays take the general kernels, as they do for users. Otherwise every size counts as large */
} setup;

#define SETUP_COUNT 14
extern const setup setups[SETUP_COUNT];
const setup *setup_named(const char *name);

/* Whether it is one of the eight that matter to a kernel with neither a tile width nor vendor code. */
bool setup_is_untiled(const setup *chosen);

extern tlf_context *fixture;

/* Opens `fixture`, with no disk cache, and a scope. Closing them checks that no device memory is left in use.
 * TILEFIRE_TEST_IMITATE lowers every setup further: "modest" has no f64, groups of 64 and 16 KiB of local memory, and
 * "wide" has 64-bit indices. */
void fixture_open(const setup *chosen);
void fixture_close(void);
const setup *fixture_setup(void);

/* A second context, or one for a test that looks after scopes itself. */
tlf_context *open_uncached(void);

tlf_stats stats_of(tlf_context *context);

bool fixture_has(tlf_dtype type);
void skip_without_f64(void);

/* `type`, or its narrower twin if it needs an f64 that the fixture lacks. */
tlf_dtype fixture_type(tlf_dtype type);

/* Each of these runs its body on the fixture. The full suite runs it on a context as users have it, and then with
 * specialised kernels of both shapes. In the quick suite, DEVICE_TEST takes the first, KERNEL_TEST the other two, and
 * FULL_TEST is skipped. */
#define DEVICE_TEST(suite, name) FIXTURE_TEST(suite, name, ONE_SHAPE)
#define KERNEL_TEST(suite, name) FIXTURE_TEST(suite, name, BOTH_SHAPES)
#define FULL_TEST(suite, name) FIXTURE_TEST(suite, name, NO_SHAPE)
#define FIXTURE_TEST(suite, name, if_quick)           \
    static void suite##_##name##_body(void);          \
    Test(suite, name)                                 \
    {                                                 \
        fixture_run(suite##_##name##_body, if_quick); \
    }                                                 \
    static void suite##_##name##_body(void)
typedef enum shape_count { NO_SHAPE, ONE_SHAPE, BOTH_SHAPES } shape_count;
void fixture_run(void (*body)(void), shape_count if_quick);

/* From here on, the fixture gives every expression a kernel of its own, or with `false`, only large ones. */
void fixture_specialise(bool always);

/* UNTILED_TEST runs its body in each untiled setup, and not in the quick suite. */
#define UNTILED_TEST(suite, name)                   \
    static void suite##_##name##_body(void);        \
    Test(suite, name)                               \
    {                                               \
        fixture_run_untiled(suite##_##name##_body); \
    }                                               \
    static void suite##_##name##_body(void)
void fixture_run_untiled(void (*body)(void));

/* Transfers, which end the test if they fail. */
tlf_array *to_device(tensor x);
tensor to_host(const tlf_array *x);

#define ARRAY(type, shape, ...) to_device(TENSOR(type, shape, __VA_ARGS__))

/* A dense array of one value, which may be too large for a tensor. */
tlf_array *filled(tlf_dtype type, extent shape, number value);

/* What lies around a view's elements and in a result's buffer before it is written: large in every type. */
#define POISON_BYTE 0x7b

/* Leaves poisoned buffers in the pool, of the size that `result` will ask for. Otherwise an element that a kernel
 * forgot could be right by luck, left over from an earlier result. */
void poison_pool(tensor result);

#endif
