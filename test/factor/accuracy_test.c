/* residuals.h says how accuracy is judged. These tests choose the types, the shapes and the devices. */
#include "factor/residuals.h"
#include "harness/expect.h"

/* Every kind of specimen, in a stack that leaves the last group with idle teams. */
enum { ALL = 19 };

/* Lists of problems end in a count of 0. A stack of large matrices has only a few kinds. */
#define PROBLEMS(...) ((const factor_problem[]){__VA_ARGS__, {0}})

typedef struct problem_lists {
    const factor_problem *short_sides, *long_sides;
    const factor_problem *small, *large; /* a few that stay on the chip, and a few that never do */
} problem_lists;

/* A side of up to 32 or 64 stays on the chip if there is room. Beyond that come panels of 32 columns, blocks of 256
 * reflectors, and the leaves of 16 that divide and conquer starts from. */
static const problem_lists SYSTEMS = {
    PROBLEMS({ALL, 1, 1}, {ALL, 2, 3}, {301, 3, 1}, {ALL, 16, 16}, {ALL, 17, 40}, {ALL, 31, 2}, {ALL, 32, 33},
             {1, 7, 1001}),
    PROBLEMS({ALL, 33, 1}, {ALL, 64, 70}, {ALL, 65, 33}, {5, 129, 2}, {2, 270, 3}),
    PROBLEMS({ALL, 5, 7}),
    PROBLEMS({3, 67, 2}),
};
static const problem_lists SHAPES = {
    PROBLEMS({ALL, 1, 1}, {ALL, 2, 2}, {301, 3, 3}, {ALL, 1, 5}, {ALL, 5, 1}, {ALL, 16, 16}, {ALL, 17, 17},
             {ALL, 31, 17}, {ALL, 16, 31}, {ALL, 32, 32}, {1, 31, 31}),
    PROBLEMS({ALL, 33, 33}, {ALL, 64, 64}, {ALL, 65, 65}, {ALL, 64, 33}, {ALL, 33, 65}, {ALL, 70, 1}, {ALL, 2, 70},
             {5, 129, 129}, {2, 97, 130}, {2, 270, 270}, {1, 40, 600}),
    PROBLEMS({ALL, 7, 7}, {ALL, 5, 8}),
    PROBLEMS({3, 67, 35}),
};
static const problem_lists SQUARES = {
    PROBLEMS({ALL, 1, 1}, {ALL, 2, 2}, {301, 3, 3}, {ALL, 16, 16}, {ALL, 17, 17}, {ALL, 31, 31}, {ALL, 32, 32},
             {1, 9, 9}),
    PROBLEMS({ALL, 33, 33}, {ALL, 64, 64}, {ALL, 65, 65}, {ALL, 129, 129}, {2, 270, 270}),
    PROBLEMS({ALL, 7, 7}),
    PROBLEMS({3, 35, 35}),
};

/* A panel of over 512 rows has several parts, and one of thousands has parts of several chunks. */
static const factor_problem TALL[] = {{ALL, 513, 5}, {2, 1100, 37}, {1, 9001, 9}, {0}};

static void check_all(factor_check *check, tlf_dtype type, const factor_problem *problems)
{
    for (; problems->count; problems++)
        check(fixture_type(type), *problems);
}

/* As for users, only a large stack has a kernel built for its own sizes. */
static void open_general(const char *name)
{
    fixture_open(setup_named(name));
    fixture_specialise(false);
}

static void check_on(const char *name, factor_check *check, tlf_dtype type, const factor_problem *problems)
{
    open_general(name);
    check_all(check, type, problems);
    fixture_close();
}

/* ---- The quick suite ---- */

/* The blocked methods take too long to build. The simulator and the full suite have them. */
static void check_on_chip(factor_check *check, const problem_lists *lists)
{
    skip_if_small();
    check_on("gpu", check, TLF_F32, lists->small);
}

Test(accuracy, of_elimination_on_gpu_shapes)
{
    check_on_chip(check_lu, &SHAPES);
    check_on_chip(check_solve, &SYSTEMS);
    check_on_chip(check_triangular, &SYSTEMS);
    check_on_chip(check_cholesky, &SYSTEMS);
}

Test(accuracy, of_reflections_and_spectra_on_gpu_shapes)
{
    check_on_chip(check_qr, &SHAPES);
    check_on_chip(check_eigh, &SQUARES);
    check_on_chip(check_svd, &SHAPES);
}

Test(accuracy, on_cpu_shapes)
{
    open_general("cpu");
    for (int i = 0; i < 2; i++) {
        tlf_dtype type = i ? TLF_C64 : TLF_F32;
        check_all(check_lu, type, SHAPES.small);
        check_all(check_solve, type, SYSTEMS.small);
        check_all(check_triangular, type, SYSTEMS.small);
        check_all(check_cholesky, type, SYSTEMS.small);
        check_all(check_qr, type, SHAPES.small);
        check_all(check_eigh, type, SQUARES.small);
        check_all(check_svd, type, SHAPES.small);
        check_all(check_eig, type, SQUARES.small);
    }
    fixture_close();
}

/* ---- A simulator, which is too slow for any larger matrices ---- */

static void simulate(factor_check *check, const factor_problem *problems)
{
    if (!suite_is_small())
        cr_skip_test("only in the small suite");
    fixture_open(&CRAMPED);
    check_all(check, TLF_F32, problems);
    fixture_close();
}

Test(simulated, lu)
{
    simulate(check_lu, PROBLEMS({3, 3, 3}, {1, 19, 34}, {1, 90, 2}));
}

Test(simulated, systems)
{
    simulate(check_solve, PROBLEMS({3, 3, 4}, {1, 18, 1}));
    simulate(check_cholesky, PROBLEMS({3, 3, 2}, {1, 18, 1}));
}

Test(simulated, qr)
{
    simulate(check_qr, PROBLEMS({3, 3, 3}, {1, 90, 2}, {1, 19, 21}));
}

Test(simulated, svd)
{
    simulate(check_svd, PROBLEMS({3, 3, 2}, {1, 13, 13}));
}

Test(simulated, eigh)
{
    simulate(check_eigh, PROBLEMS({3, 3, 3}, {1, 17, 17}));
}

/* ---- The full suite, in many tests so that they can run side by side ---- */

static void only_in_full_suite(void)
{
    skip_if_quick();
    skip_if_small();
}

#define SLOW_TEST(suite, name) Test(suite, name, .init = only_in_full_suite)

static void check_every_side(const char *name, factor_check *check, tlf_dtype type, const problem_lists *lists)
{
    open_general(name);
    if (!fixture_has(type))
        cr_skip_test("the device has no f64");
    check_all(check, type, lists->short_sides);
    check_all(check, type, lists->long_sides);
    fixture_close();
}

static void check_other_device(const char *name, factor_check *check, tlf_dtype type, const problem_lists *lists)
{
    open_general(name);
    check_all(check, type, lists->small);
    check_all(check, type, PROBLEMS({ALL, 24, 24}, {3, 32, 32}, {3, 45, 45}));
    check_all(check, type, lists->large);
    if (lists == &SHAPES && check != check_svd)
        check_all(check, type, TALL);
    fixture_close();
}

static void check_views(factor_check *check, const problem_lists *lists)
{
    for (int shape = 0; shape < 2; shape++) {
        open_general(shape ? "gpu" : "cpu");
        for (input_layout layout = OFFSET; layout < LAYOUT_COUNT; layout++) {
            tlf_dtype type = layout % 2 ? TLF_C64 : TLF_F32;
            if (layout == BROADCAST)
                continue;
            use_layout(layout);
            check(type, (factor_problem){3, lists->small->rows, lists->small->columns});
            check(type, (factor_problem){2, lists->large->rows, lists->large->columns});
        }
        fixture_close();
    }
}

/* Those that take kernels built for their sizes: on a CPU too, in place of LAPACK. The first is large in earnest. */
static void check_large_stacks(const char *name, factor_check *check, const problem_lists *lists)
{
    open_general(name);
    check(TLF_F32, (factor_problem){8195, 4, 4});
    fixture_specialise(true);
    check(fixture_type(TLF_C128), *lists->small);
    fixture_close();
}

#define SWEEP_TYPE(family, lists, name, type)                    \
    SLOW_TEST(family, name##_on_gpu_shapes)                      \
    {                                                            \
        check_every_side("gpu", check_##family, type, &(lists)); \
    }                                                            \
    SLOW_TEST(family, name##_on_cpu_shapes)                      \
    {                                                            \
        check_every_side("cpu", check_##family, type, &(lists)); \
    }

#define SWEEP_DEVICE(family, lists, name, type)                    \
    SLOW_TEST(family, on_##name)                                   \
    {                                                              \
        check_other_device(#name, check_##family, type, &(lists)); \
    }

#define SWEEP(family, lists)                                 \
    SWEEP_TYPE(family, lists, f32, TLF_F32)                  \
    SWEEP_TYPE(family, lists, f64, TLF_F64)                  \
    SWEEP_TYPE(family, lists, c64, TLF_C64)                  \
    SWEEP_TYPE(family, lists, c128, TLF_C128)                \
    SWEEP_DEVICE(family, lists, gpu_small_groups, TLF_C128)  \
    SWEEP_DEVICE(family, lists, gpu_wide, TLF_F32)           \
    SWEEP_DEVICE(family, lists, gpu_no_ptx_no_f64, TLF_C64)  \
    SLOW_TEST(family, of_views)                              \
    {                                                        \
        check_views(check_##family, &(lists));               \
    }                                                        \
    SLOW_TEST(family, of_large_stacks_on_gpu_shapes)         \
    {                                                        \
        check_large_stacks("gpu", check_##family, &(lists)); \
    }                                                        \
    SLOW_TEST(family, of_large_stacks_on_cpu_shapes)         \
    {                                                        \
        check_large_stacks("cpu", check_##family, &(lists)); \
    }

SWEEP(solve, SYSTEMS)
SWEEP(triangular, SYSTEMS)
SWEEP(cholesky, SYSTEMS)
SWEEP(lu, SHAPES)
SWEEP(qr, SHAPES)
SWEEP(svd, SHAPES)
SWEEP(eigh, SQUARES)

static void check_tall(factor_check *check)
{
    for (tlf_dtype type = TLF_F32; type <= TLF_C128; type++)
        check_on("gpu", check, type, TALL);
}

SLOW_TEST(lu, of_tall_panels)
{
    check_tall(check_lu);
}

SLOW_TEST(qr, of_tall_panels)
{
    check_tall(check_qr);
}

SLOW_TEST(svd, of_tall_panels)
{
    check_on("gpu", check_svd, TLF_F32, TALL);
}

SLOW_TEST(eig, of_every_type)
{
    for (tlf_dtype type = TLF_F32; type <= TLF_C128; type++) {
        check_on("cpu", check_eig, type, SQUARES.short_sides);
        check_on("gpu", check_eig, type, PROBLEMS({ALL, 7, 7}, {2, 129, 129}));
    }
}

SLOW_TEST(eig, of_views)
{
    check_views(check_eig, &SQUARES);
}
