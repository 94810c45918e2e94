/* The options of tlf_open and their environment variables. TILEFIRE_CACHE_DIR is in cache_test.c. */
#include <ctype.h>
#include <stdlib.h>

#include "backend/runtime.h"
#include "harness/expect.h"

#define OPEN(...) tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", __VA_ARGS__))

static tlf_context *open_with(const char *variable, const char *value)
{
    setenv(variable, value, 1);
    tlf_error_clear();
    return OPEN();
}

/* These two close the context. */
static const tlf_device_info *device_of(tlf_context *context)
{
    cr_assert_not_null(context, "%s", tlf_error_message());
    const tlf_device_info *info = tlf_context_device(context);
    tlf_close(context);
    return info;
}

static device_traits traits_of(tlf_context *context)
{
    cr_assert_not_null(context, "%s", tlf_error_message());
    device_traits traits = *context_traits(context);
    tlf_close(context);
    return traits;
}

Test(settings, device_by_index_or_by_part_of_its_name)
{
    cr_assert_gt(tlf_device_count(), 0, "%s", tlf_error_message());
    for (int i = 0; i < tlf_device_count(); i++) {
        const char *name = tlf_device_at(i)->name;
        cr_expect_eq(device_of(open_with("TILEFIRE_DEVICE", text(" %d\r\n", i)))->index, i);

        char *part = (char *)text("%s", name + 1);
        for (char *letter = part; *letter; letter++)
            *letter = (char)(isupper(*letter) ? tolower(*letter) : toupper(*letter));
        cr_expect_str_eq(device_of(open_with("TILEFIRE_DEVICE", part))->name, name);
    }
}

Test(settings, device_by_kind)
{
    bool any_gpu = false, any_cpu = false;
    for (int i = 0; i < tlf_device_count(); i++) {
        any_gpu |= tlf_device_at(i)->is_gpu;
        any_cpu |= tlf_device_at(i)->is_cpu;
    }
    tlf_context *gpu = open_with("TILEFIRE_DEVICE", "GPU"), *cpu = open_with("TILEFIRE_DEVICE", "Cpu");
    cr_expect(any_gpu ? device_of(gpu)->is_gpu : !gpu);
    cr_expect(any_cpu ? device_of(cpu)->is_cpu : !cpu);
}

Test(settings, a_device_that_is_not_there)
{
    const char *values[] = {text("%d", tlf_device_count()), "99999999999999999999", "no such device"};
    for (int i = 0; i < COUNT_OF(values); i++) {
        cr_expect_null(open_with("TILEFIRE_DEVICE", values[i]));
        EXPECT_ERROR(TLF_ERROR_VALUE, "open", "TILEFIRE_DEVICE", values[i]);
    }
}

Test(settings, kernel_shape)
{
    cr_expect(traits_of(open_with("TILEFIRE_KERNELS", "gpu")).gpu_shape);
    cr_expect_not(traits_of(open_with("TILEFIRE_KERNELS", "cpu")).gpu_shape);

    const tlf_device_info *device = device_of(open_with("TILEFIRE_KERNELS", ""));
    if (device->is_gpu != device->is_cpu)
        cr_expect_eq(traits_of(OPEN()).gpu_shape, device->is_gpu);
}

Test(settings, tile_width)
{
    for (int tile = 16; tile <= 256; tile *= 2)
        cr_expect_eq(traits_of(open_with("TILEFIRE_TILE", text("%d", tile))).tile, tile);
    cr_expect_eq(traits_of(open_with("TILEFIRE_TILE", "")).tile, 0);
}

Test(settings, products)
{
    cr_expect_eq(traits_of(open_with("TILEFIRE_PRODUCTS", "tiled")).products, TLF_PRODUCTS_TILED);
    cr_expect_eq(traits_of(open_with("TILEFIRE_PRODUCTS", " CLBlast\r\n")).products, TLF_PRODUCTS_CLBLAST);
    cr_expect_eq(traits_of(open_with("TILEFIRE_PRODUCTS", "")).products, TLF_PRODUCTS_AUTO);
}

static bool can_hold(tlf_context *context, int64_t bytes)
{
    cr_assert_not_null(context, "%s", tlf_error_message());
    tlf_array *x = tlf_from_host(context, TLF_U8, 1, &bytes, scratch(bytes));
    bool held = x != NULL;
    tlf_release(x);
    tlf_close(context);
    return held;
}

Test(settings, memory_limit)
{
    cr_expect(can_hold(open_with("TILEFIRE_MEMORY_LIMIT", "65536"), 65536));
    cr_expect_not(can_hold(open_with("TILEFIRE_MEMORY_LIMIT", "65536"), 65537));
    cr_expect(can_hold(open_with("TILEFIRE_MEMORY_LIMIT", ""), 65537));
}

Test(settings, memory_limit_as_people_type_it)
{
    static const struct {
        const char *text;
        int64_t bytes;
    } sizes[] = {{"2M", 2 << 20}, {"2m", 2 << 20},      {"512 KiB", 512 << 10}, {"1.5mb", 1500000},
                 {"64kB", 64000}, {"0.125Gi", 1 << 27}, {" 4e6 \r", 4000000},   {"9000 B", 9000}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        tlf_context *context = open_with("TILEFIRE_MEMORY_LIMIT", sizes[i].text);
        cr_assert_not_null(context, "%s", tlf_error_message());
        cr_expect_eq(context_memory_limit(context), sizes[i].bytes, "%s", sizes[i].text);
        tlf_close(context);
    }
}

Test(settings, an_option_overrides_its_variable)
{
    setenv("TILEFIRE_DEVICE", "no such device", 1);
    setenv("TILEFIRE_KERNELS", "cpu", 1);
    setenv("TILEFIRE_TILE", "16", 1);
    setenv("TILEFIRE_MEMORY_LIMIT", "1024", 1);
    device_traits traits = traits_of(OPEN(.device = "0", .kernels = TLF_KERNELS_GPU, .tile = 64));
    cr_expect(traits.gpu_shape);
    cr_expect_eq(traits.tile, 64);
    cr_expect(can_hold(OPEN(.device = "0", .memory_limit = 65536), 65536));
}

Test(settings, a_bad_value_names_its_variable)
{
    static const char *const cases[][2] = {
        {"TILEFIRE_KERNELS", "fpga"},
        {"TILEFIRE_PRODUCTS", "cublas"},
        {"TILEFIRE_PRODUCTS", "tiled clblast"},
        {"TILEFIRE_TILE", "48"},
        {"TILEFIRE_TILE", "8"},
        {"TILEFIRE_TILE", "512"},
        {"TILEFIRE_TILE", "-16"},
        {"TILEFIRE_TILE", "32 wide"},
        {"TILEFIRE_TILE", "4294967312"}, /* 16, if it is cut to 32 bits */
        {"TILEFIRE_MEMORY_LIMIT", "plenty"},
        {"TILEFIRE_MEMORY_LIMIT", "-1"},
        {"TILEFIRE_MEMORY_LIMIT", "1,5G"},
        {"TILEFIRE_MEMORY_LIMIT", "nan"},
        {"TILEFIRE_MEMORY_LIMIT", "0x1B"},
        {"TILEFIRE_MEMORY_LIMIT", "12 apples"},
        {"TILEFIRE_MEMORY_LIMIT", "99999999999999999999"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_null(open_with(cases[i][0], cases[i][1]), "%s=%s", cases[i][0], cases[i][1]);
        EXPECT_ERROR(TLF_ERROR_VALUE, "open", cases[i][0], cases[i][1]);
        unsetenv(cases[i][0]);
    }
}

Test(settings, a_bad_option_is_refused)
{
    cr_expect_null(OPEN(.tile = 48));
    EXPECT_ERROR(TLF_ERROR_VALUE, "open", "48", "256");
    cr_expect_null(OPEN(.kernels = (tlf_kernels)77));
    EXPECT_ERROR(TLF_ERROR_VALUE, "open", "77");
    cr_expect_null(OPEN(.device = "no such device"));
    EXPECT_ERROR(TLF_ERROR_VALUE, "open", "no such device");
}
