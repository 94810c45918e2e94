#include "harness/fixture.h"

#include <stdlib.h>
#include <string.h>

#include <tilefire/opencl.h>

#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/random.h"
#include "harness/system/faults.h"

/* Traits that bear on different code share a row, since each row costs a round of builds. */
const setup setups[SETUP_COUNT] = {
    {"cpu", .kernels = TLF_KERNELS_CPU},
    {"cpu_streaming", .kernels = TLF_KERNELS_CPU, .always_stream = true, .compute_units = 64},
    {"cpu_wide_no_f64", .kernels = TLF_KERNELS_CPU, .wide_indices = true, .no_f64 = true, .compute_units = 1},
    {"gpu", .kernels = TLF_KERNELS_GPU},
    {"gpu_tile_16", .kernels = TLF_KERNELS_GPU, .tile = 16},
    {"gpu_tile_32", .kernels = TLF_KERNELS_GPU, .tile = 32},
    {"gpu_tile_64", .kernels = TLF_KERNELS_GPU, .tile = 64},
    {"gpu_tile_128", .kernels = TLF_KERNELS_GPU, .tile = 128},
    {"gpu_tile_256", .kernels = TLF_KERNELS_GPU, .tile = 256},
    {"gpu_wide", .kernels = TLF_KERNELS_GPU, .wide_indices = true, .compute_units = 64},
    {"gpu_small_groups", .kernels = TLF_KERNELS_GPU, .group_size = 64, .local_bytes = 16384 - 256, .compute_units = 1},
    {"gpu_no_ptx_no_f64", .kernels = TLF_KERNELS_GPU, .no_ptx = true, .no_f64 = true},
    {"cpu_general", .kernels = TLF_KERNELS_CPU, .general = true},
    {"gpu_general", .kernels = TLF_KERNELS_GPU, .general = true},
};

tlf_context *fixture;
static const setup *current;
static tlf_scope *outermost;
static int64_t large_size;

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

bool suite_is_small(void)
{
    return is_set("TILEFIRE_TEST_SMALL");
}

bool suite_is_quick(void)
{
    return !is_set("TILEFIRE_TEST_FULL");
}

bool suite_is_full(void)
{
    return !suite_is_quick() && !suite_is_small();
}

void skip_if_quick(void)
{
    if (suite_is_quick())
        cr_skip_test("only with --full");
}

void skip_if_small(void)
{
    if (suite_is_small())
        cr_skip_test("not in the small suite");
}

const setup *setup_named(const char *name)
{
    for (int i = 0; i < SETUP_COUNT; i++)
        if (strcmp(setups[i].name, name) == 0)
            return &setups[i];
    abort();
}

bool setup_is_untiled(const setup *chosen)
{
    return !chosen->tile && !chosen->no_ptx;
}

static void lower_traits(device_traits *traits, const setup *chosen)
{
    traits->wide_indices |= chosen->wide_indices;
    traits->has_ptx &= !chosen->no_ptx;
    traits->has_f64 &= !chosen->no_f64;
    if (chosen->always_stream)
        traits->stream_bytes = 0;
    if (chosen->compute_units)
        traits->compute_units = chosen->compute_units;
    if (chosen->group_size && chosen->group_size < traits->group_size)
        traits->group_size = chosen->group_size;
    if (chosen->local_bytes && chosen->local_bytes < traits->local_bytes)
        traits->local_bytes = chosen->local_bytes;
}

static const setup *imitated(void)
{
    static const setup ITSELF, MODEST = {.group_size = 64, .local_bytes = 16384 - 256, .no_f64 = true, .no_ptx = true},
                               WIDE = {.wide_indices = true};
    const char *device = getenv("TILEFIRE_TEST_IMITATE");
    cr_assert(!device || !strcmp(device, "modest") || !strcmp(device, "wide"), "there is no \"%s\" to imitate", device);
    return !device ? &ITSELF : strcmp(device, "wide") == 0 ? &WIDE : &MODEST;
}

/* PoCL unloads its library of built-in functions with the last context, and takes as long to load it again as to build
 * two programs. */
static void keep_compiler_loaded(void)
{
    static cl_context kept;
    if (!kept && context_traits(fixture)->is_cpu)
        retain_uncounted(kept = tlf_opencl_context(fixture));
}

void fixture_open(const setup *chosen)
{
    if (chosen->kernels == TLF_KERNELS_CPU)
        skip_if_small();
    if (chosen->kernels == TLF_KERNELS_GPU) /* PoCL 3.1 miscompiles some barrier loops unless it optimizes them */
        unsetenv("POCL_EXTRA_BUILD_FLAGS");
    current = chosen;
    fixture = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .kernels = chosen->kernels, .tile = chosen->tile));
    cr_assert_not_null(fixture, "%s", tlf_error_message());
    keep_compiler_loaded();
    lower_traits(context_traits(fixture), chosen);
    lower_traits(context_traits(fixture), imitated());
    large_size = context_traits(fixture)->large_size;
    fixture_specialise(!chosen->general);
    outermost = tlf_scope_open();
    random_restart(0);
}

void fixture_specialise(bool always)
{
    context_traits(fixture)->large_size = always ? 0 : large_size;
}

void fixture_close(void)
{
    tlf_scope_close(outermost);
    cr_expect_eq(tlf_sync(fixture), TLF_OK, "%s", tlf_error_message());
    expect_nothing_in_use();
    tlf_close(fixture);
    fixture = NULL;
    scratch_clear();
}

const setup *fixture_setup(void)
{
    return current;
}

static void run_on(const setup *chosen, void (*body)(void))
{
    fixture_open(chosen);
    body();
    fixture_close();
}

void fixture_run(void (*body)(void), shape_count if_quick)
{
    static const setup native = {"default", .kernels = TLF_KERNELS_AUTO, .general = true};
    if (if_quick == NO_SHAPE)
        skip_if_quick();
    bool both_shapes = if_quick == BOTH_SHAPES || !suite_is_quick();
    if (if_quick != BOTH_SHAPES || !suite_is_quick())
        run_on(suite_is_small() ? setup_named("gpu_general") : &native, body);
    if (both_shapes && !suite_is_small())
        run_on(setup_named("cpu"), body);
    if (both_shapes)
        run_on(setup_named("gpu"), body);
}

void fixture_run_untiled(void (*body)(void))
{
    skip_if_quick();
    for (int i = 0; i < SETUP_COUNT; i++)
        if (setup_is_untiled(&setups[i]) && (setups[i].kernels == TLF_KERNELS_GPU || !suite_is_small()))
            run_on(&setups[i], body);
}

tlf_context *open_uncached(void)
{
    tlf_kernels kernels = suite_is_small() ? TLF_KERNELS_GPU : TLF_KERNELS_AUTO;
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .kernels = kernels));
    cr_assert_not_null(context, "%s", tlf_error_message());
    return context;
}

tlf_stats stats_of(tlf_context *context)
{
    tlf_stats stats = {.size = sizeof stats};
    cr_assert_eq(tlf_get_stats(context, &stats), TLF_OK, "%s", tlf_error_message());
    return stats;
}

bool fixture_has(tlf_dtype type)
{
    return !needs_f64(type) || context_traits(fixture)->has_f64;
}

void skip_without_f64(void)
{
    if (!fixture_has(TLF_F64))
        cr_skip_test("the device has no f64");
}

tlf_dtype fixture_type(tlf_dtype type)
{
    return fixture_has(type) ? type : type == TLF_F64 ? TLF_F32 : TLF_C64;
}

static tlf_array *from_packed(tlf_dtype type, extent shape, const void *data)
{
    tlf_array *x = tlf_from_host(fixture, type, shape.rank, shape.dims, data);
    cr_assert_not_null(x, "%s: %s", case_name(), tlf_error_message());
    return x;
}

tlf_array *to_device(tensor x)
{
    void *data = scratch(x.size * tlf_dtype_size(x.type));
    for (int64_t i = 0; i < x.size; i++)
        number_store(data, i, x.type, x.values[i]);
    return from_packed(x.type, x.shape, data);
}

tensor to_host(const tlf_array *x)
{
    size_t bytes = tlf_size(x) * tlf_dtype_size(tlf_dtype_of(x));
    void *data = memset(scratch(bytes), POISON_BYTE, bytes);
    cr_assert_eq(tlf_to_host(x, data, bytes), TLF_OK, "%s: %s", case_name(), tlf_error_message());
    tensor result = tensor_zeros(tlf_dtype_of(x), extent_of(x));
    for (int64_t i = 0; i < result.size; i++)
        result.values[i] = number_load(data, i, result.type);
    return result;
}

tlf_array *filled(tlf_dtype type, extent shape, number value)
{
    size_t bytes = extent_size(shape) * tlf_dtype_size(type);
    char *data = scratch(bytes + tlf_dtype_size(type));
    number_store(data, 0, type, value);
    for (size_t done = tlf_dtype_size(type); done < bytes; done *= 2)
        memcpy(data + done, data, done < bytes - done ? done : bytes - done);
    return from_packed(type, shape, data);
}

void poison_pool(tensor result)
{
    size_t bytes = result.size * tlf_dtype_size(result.type);
    void *poison = memset(scratch(bytes), POISON_BYTE, bytes);
    /* A temporary of the same size may take the first, and the pool may hold earlier results as well. */
    tlf_scope *scope = tlf_scope_open();
    for (int i = 0; i < 4; i++)
        from_packed(result.type, result.shape, poison);
    tlf_scope_close(scope);
}
