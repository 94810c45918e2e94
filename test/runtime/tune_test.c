/* The tuner, on trials that are rigged so that the winner is known, and its file. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "api/runtime/trials.h"
#include "backend/opencl/runtime/context.h"
#include "backend/runtime.h"
#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"

enum { ROWS = 1024, BUILT_IN = 256, WRONG = 32, IDLE = 128, DAWDLE_US = 50000 };

TestSuite(tune, .init = skip_if_small, .fini = remove_test_folder);

static tlf_context *open_in_folder(void)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = test_folder(), .kernels = TLF_KERNELS_GPU));
    cr_assert_not_null(context, "%s", tlf_error_message());
    context_traits(context)->large_size = 0;
    return context;
}

static tlf_array *sum_pairs(const tlf_array *data, int64_t rows)
{
    return tlf_sum(tlf_reshape(tlf_slice(data, 0, 0, 2 * rows, 1), 2, (int64_t[]){rows, 2}), TLF_AXIS(1), NULL);
}

static int width_in(tlf_context *context, int64_t rows)
{
    tlf_scope *scope = tlf_scope_open();
    EXPECT_OK(tlf_eval(sum_pairs(tlf_zeros(context, TLF_F32, 1, (int64_t[]){2 * rows}), rows)));
    tlf_scope_close(scope);
    return (int)stats_of(context).last_tile;
}

/* The built-in width is slow, one is wrong, and one leaves its result unwritten. */
static tlf_array *rigged(const tlf_array *data, int64_t rows)
{
    int tuned = context_traits(tlf_context_of(data))->tuned.of[TUNE_REDUCE_SHORT_LINES][octave_of(rows)];
    if (tuned * NARROWEST_TILE == BUILT_IN)
        usleep(DAWDLE_US);
    if (tuned * NARROWEST_TILE == IDLE) {
        tlf_context_of(data)->last_tile = IDLE;
        return tlf_empty(tlf_context_of(data), TLF_F32, 1, &rows);
    }
    return sum_pairs(tuned * NARROWEST_TILE == WRONG ? tlf_flip(data, 0) : data, rows);
}

static const trial RIGGED = {"rigged", TUNE_REDUCE_SHORT_LINES, rigged, 2, {ROWS, 4 * ROWS}};

static bool keep_and_stop(const tlf_tune_step *step, void *kept)
{
    *(tlf_tune_step *)kept = *step;
    return false;
}

static tlf_status tune_first_step(tlf_context *context, tlf_tune_step *step)
{
    return tune_trials(context, &RIGGED, 1, &(tlf_tune_opts){.progress = keep_and_stop, .user = step});
}

Test(tune, the_fastest_right_width_holds_for_its_sizes_now_and_in_later_contexts)
{
    skip_if_quick();
    tlf_context *context = open_in_folder();
    cr_expect_eq(tlf_get_tuning_state(context), TLF_TUNING_NONE);
    cr_assert_eq(width_in(context, ROWS), BUILT_IN);

    tlf_tune_step step = {0};
    EXPECT_OK(tune_first_step(context, &step));
    cr_expect(step.done == 1 && step.total == 2 && step.extent == ROWS && step.built_in == BUILT_IN);
    cr_expect(isnan(step.ms[octave_of(WRONG / NARROWEST_TILE)]));
    cr_expect(isnan(step.ms[octave_of(IDLE / NARROWEST_TILE)]));
    cr_assert(step.best == 16 || step.best == 64, "%d won", step.best);
    cr_expect(step.challenger == step.best && step.gain > step.gain_spread);
    for (int i = 0; i < WIDTH_COUNT; i++)
        cr_expect_eq(step.spread_ms[i] > 0, step.ms[i] > 0);

    tlf_context *const tuned[] = {context, open_in_folder()};
    for (int i = 0; i < COUNT_OF(tuned); i++) {
        cr_expect_eq(tlf_get_tuning_state(tuned[i]), TLF_TUNING_IN_USE);
        cr_expect_eq(width_in(tuned[i], ROWS), step.best);
        cr_expect_eq(width_in(tuned[i], 4 * ROWS - 1), step.best);
        cr_expect_eq(width_in(tuned[i], 4 * ROWS), BUILT_IN, "the second step was not run");
        tlf_close(tuned[i]);
    }
}

Test(tune, a_winner_stops_where_the_table_changes_its_mind)
{
    tlf_context *context = open_in_folder();
    context_tune(context, TUNE_REDUCE_SHORT_LINES, 256, 0, 16);
    cr_expect_eq(width_in(context, 511), 16);
    cr_expect_eq(width_in(context, 512), 128);
    context_tune(context, TUNE_REDUCE_SHORT_LINES, 256, 0, 0);
    cr_expect_eq(width_in(context, 511), 64);
    tlf_close(context);
}

static void expect_listed(tlf_tuned_width found, tlf_tuned_width expected)
{
    cr_expect_str_eq(found.kernel, expected.kernel);
    cr_expect(found.least == expected.least && found.most == expected.most && found.width == expected.width &&
                  found.built_in == expected.built_in,
              "%s has %d for %d from %" PRId64 " to %" PRId64, found.kernel, found.width, found.built_in, found.least,
              found.most);
}

Test(tune, the_list_has_a_range_for_each_pair_of_stored_and_built_in_widths)
{
    tlf_context *context = open_in_folder();
    context_traits(context)->group_size = 128;
    tlf_tuned_width found[5] = {0};
    int count = -1;
    EXPECT_OK(tlf_get_tuned_widths(context, NULL, 0, &count));
    cr_expect_eq(count, 0);

    context_tune(context, TUNE_WRAP, 512, 1024, 32);
    context_tune(context, TUNE_WRAP, 1024, 0, 32);
    context_tune(context, TUNE_REDUCE_COLUMNS, 16, 64, 64);
    context_tune(context, TUNE_REDUCE_COLUMNS, 256, 1024, 128);
    EXPECT_OK(tlf_get_tuned_widths(context, found, 1, &count));
    cr_expect(count == 4 && !found[1].kernel);
    EXPECT_OK(tlf_get_tuned_widths(context, found, COUNT_OF(found), &count));
    cr_assert_eq(count, 4);
    expect_listed(found[0], (tlf_tuned_width){"sum of columns", 16, 48, 64, 16});
    expect_listed(found[1], (tlf_tuned_width){"sum of columns", 49, 63, 64, 32});
    expect_listed(found[2], (tlf_tuned_width){"sum of columns", 256, 1023, 128, 32});
    expect_listed(found[3], (tlf_tuned_width){"wrap", 512, INT64_MAX, 32, 128});

    cr_expect_eq(tlf_get_tuned_widths(context, found, -1, &count), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "get_tuned_widths", "capacity -1");
    cr_expect_eq(tlf_get_tuned_widths(context, NULL, 1, &count), TLF_ERROR_VALUE);
    cr_expect_eq(tlf_get_tuned_widths(context, found, 1, NULL), TLF_ERROR_VALUE);
    cr_expect_neq(tlf_get_tuned_widths(NULL, found, 1, &count), TLF_OK);
    tlf_close(context);
}

Test(tune, cpu_shaped_kernels_have_no_widths_and_take_no_steps)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = test_folder(), .kernels = TLF_KERNELS_CPU));
    cr_expect(!tlf_has_widths(context) && !tlf_has_widths(NULL));
    tlf_tune_step step = {0};
    EXPECT_OK(tlf_tune(context, TLF_OPTS(tlf_tune_opts, .progress = keep_and_stop, .user = &step)));
    cr_expect_eq(step.done, 0);
    cr_expect_eq(tlf_get_tuning_state(context), TLF_TUNING_NONE);
    tlf_close(context);
}

Test(tune, too_little_memory_is_refused)
{
    tlf_context *context = tlf_open(
        TLF_OPTS(tlf_open_opts, .cache_dir = test_folder(), .memory_limit = 1000000, .kernels = TLF_KERNELS_GPU));
    cr_expect(tlf_has_widths(context));
    cr_expect_eq(tlf_tune(context, NULL), TLF_ERROR_MEMORY);
    EXPECT_ERROR(TLF_ERROR_MEMORY, "tune", "needs", "memory limit");
    tlf_close(context);
}

Test(tune, a_full_disk_is_an_error_but_the_winners_hold)
{
    skip_if_quick();
    tlf_context *context = open_in_folder();
    tlf_tune_step step = {0};
    fault_on_disk(0, ENOSPC);
    cr_expect_eq(tune_first_step(context, &step), TLF_ERROR_FILE);
    EXPECT_ERROR(TLF_ERROR_FILE, "tune", test_folder(), "No space");
    cr_expect_neq(width_in(context, ROWS), BUILT_IN);
    tlf_close(context);

    context = open_in_folder();
    cr_expect_eq(tlf_get_tuning_state(context), TLF_TUNING_NONE);
    tlf_close(context);
}

Test(tune, with_no_time_or_bad_options_nothing_is_stored)
{
    tlf_context *context = open_in_folder();
    EXPECT_OK(tlf_tune(context, TLF_OPTS(tlf_tune_opts, .seconds = 1e-9)));
    cr_expect_eq(tlf_tune(context, TLF_OPTS(tlf_tune_opts, .seconds = NAN)), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "tune", "seconds");
    cr_expect_neq(tlf_tune(NULL, NULL), TLF_OK);

    char *path = tlf_get_tuning_path(context);
    cr_expect_eq(strstr(path, test_folder()), path);
    cr_expect_neq(access(path, F_OK), 0);
    cr_expect_eq(tlf_get_tuning_state(context), TLF_TUNING_NONE);
    free(path);
    tlf_close(context);
}

static tlf_array *untiled_at_first(const tlf_array *data, int64_t rows)
{
    return rows == ROWS ? tlf_neg(data) : sum_pairs(data, rows);
}

Test(tune, a_step_whose_kernel_has_no_width_does_not_end_the_run)
{
    skip_if_quick();
    const trial partly = {"partly tiled", TUNE_REDUCE_SHORT_LINES, untiled_at_first, 2, {ROWS, 4 * ROWS}};
    tlf_context *context = open_in_folder();
    tlf_tune_step step = {0};
    EXPECT_OK(tune_trials(context, &partly, 1, &(tlf_tune_opts){.progress = keep_and_stop, .user = &step}));
    cr_expect(step.done == 2 && step.extent == 4 * ROWS);
    tlf_close(context);
}

/* If a trial launched another row of the table, its times would all be of one width. */
Test(tune, each_trial_launches_the_kernel_that_it_names)
{
    skip_if_quick();
    fixture_open(setup_named("gpu"));
    context_traits(fixture)->compute_units = 132;
    context_traits(fixture)->has_ptx = false; /* or a few long columns would be scanned in blocks */
    tlf_array *data = filled(TLF_F32, DIMS(1 << 20), 1);
    for (const trial *which = TRIALS; which < TRIALS + TUNED_KERNEL_COUNT; which++) {
        for (int width = 32; width <= (suite_is_full() ? 64 : 32); width *= 2) {
            int64_t size = which->extents[0];
            cr_assert_leq(size * which->least_data, tlf_size(data), "%s never runs on a CPU", which->name);
            context_traits(fixture)->tuned.of[which->kernel][octave_of(size)] = (uint8_t)(width / NARROWEST_TILE);
            EXPECT_OK(tlf_eval(which->run(data, size)));
            cr_expect_eq(stats_of(fixture).last_tile, width, "%s", which->name);
            context_traits(fixture)->tuned.of[which->kernel][octave_of(size)] = 0;
        }
    }
    fixture_close();
}

/* Writes format 1 without the library's help. Whatever the library comes to write, it must go on reading this. */
static const char *store(const unsigned char *bytes, size_t size)
{
    tlf_context *context = open_uncached();
    const tlf_device_info *info = tlf_context_device(context);
    const char *const parts[] = {info->platform, info->name, info->driver, "", ""};
    XXH128_hash_t hashes[COUNT_OF(parts)];
    for (int i = 0; i < COUNT_OF(parts); i++)
        hashes[i] = XXH3_128bits(parts[i], strlen(parts[i]));
    tlf_close(context);
    XXH128_hash_t name = XXH3_128bits(hashes, sizeof hashes);
    uint64_t checksum = XXH3_64bits_withSeed(bytes, size, name.low64);

    mkdir(text("%s/tuning", test_folder()), 0700);
    const char *path = text("%s/tuning/%016" PRIx64 "%016" PRIx64, test_folder(), name.high64, name.low64);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, size, 1, file) && fwrite(&checksum, sizeof checksum, 1, file));
    cr_assert(fclose(file) == 0 && chmod(path, 0600) == 0);
    return path;
}

static const tuned_kernel FORMAT_1[] = {
    TUNE_REDUCE_ROWS,      TUNE_REDUCE_SHORT_LINES, TUNE_REDUCE_COLUMNS,     TUNE_SCAN_ROWS, TUNE_SCAN_COLUMNS,
    TUNE_SCAN_FEW_COLUMNS, TUNE_ROLLING_ROWS,       TUNE_ROLLING_COLUMNS,    TUNE_STENCIL,   TUNE_TRANSPOSE,
    TUNE_TRANSPOSE_RAGGED, TUNE_TRANSPOSE_SKINNY,   TUNE_TRANSPOSE_IN_PLACE, TUNE_UNWRAP,    TUNE_WRAP,
    TUNE_ROLLING_LONG};

/* Each kernel has a width of 64 at one octave of its own. */
static const char *store_sample(int format, int kernels, int width_byte)
{
    unsigned char bytes[8 + 32 * 64] = {'t', 'l', 'f', 't', 'u', 'n', 'e', (unsigned char)format};
    for (int i = 0; i < kernels; i++)
        bytes[8 + 64 * i + i] = (unsigned char)width_byte;
    return store(bytes, 8 + 64 * (size_t)kernels);
}

static void expect_opens_as(tlf_tuning_state state, int kernels)
{
    tlf_context *context = open_in_folder();
    cr_expect_eq(tlf_get_tuning_state(context), state);
    cr_expect_eq(tlf_error_code(), TLF_OK);
    int listed = -1;
    EXPECT_OK(tlf_get_tuned_widths(context, NULL, 0, &listed));
    cr_expect_eq(listed > 0, kernels > 0);
    for (int i = 0; i < COUNT_OF(FORMAT_1); i++)
        for (int octave = 0; octave < OCTAVES; octave++)
            cr_assert_eq(context_traits(context)->tuned.of[FORMAT_1[i]][octave], i < kernels && octave == i ? 4 : 0);
    tlf_close(context);
}

Test(tune, format_1_opens_with_fewer_kernels_or_more)
{
    for (int kernels = 4; kernels <= 28; kernels += 12) {
        store_sample(1, kernels, 4);
        expect_opens_as(TLF_TUNING_IN_USE, kernels);
    }
}

Test(tune, a_file_that_cannot_be_trusted_is_ignored_and_reported)
{
    store_sample(2, 16, 4);
    expect_opens_as(TLF_TUNING_NEWER, 0);
    store_sample(1, 16, 3);
    expect_opens_as(TLF_TUNING_DAMAGED, 0);
    store_sample(1, 16, 32);
    expect_opens_as(TLF_TUNING_DAMAGED, 0);
    cr_assert_eq(chmod(store_sample(1, 16, 4), 0666), 0);
    expect_opens_as(TLF_TUNING_DAMAGED, 0);
    for (int size = 0; size < 1000; size += 484) {
        cr_assert_eq(truncate(store_sample(1, 16, 4), size), 0);
        expect_opens_as(TLF_TUNING_DAMAGED, 0);
    }
}
