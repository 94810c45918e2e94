#include "backend/opencl/compiler/program.h"
#include "backend/opencl/launch/launch.h"
#include "backend/opencl/runtime/context.h"
#include "embedded.h"
#include "harness/expect.h"
#include "harness/random.h"

enum { GROUPS = 3, MOST_ITEMS = 1024, EXCHANGES = 4, RESULTS = EXCHANGES + 9 + 2 };

static const kernel_files COLLECTIVES = {"collectives",
                                         .texts = {embedded_types_cl, embedded_collectives_cl,
                                                   embedded_collectives_builtin_cl, embedded_collectives_test_cl}};

static const size_t GROUP_SHAPES[][3] = {{256, 1, 1}, {33, 1, 1}, {4, 3, 5},  {1, 1, 1},  {1000, 1, 1},
                                         {7, 1, 1},   {5, 13, 1}, {64, 1, 1}, {32, 1, 1}, {1024, 1, 1}};

static cl_kernel kernel_for(const char *type, bool arithmetic, const char *name)
{
    launch call;
    launch_begin(&call, fixture, &COLLECTIVES, 0, 0);
    launch_define_text(&call, "T", type);
    launch_define(&call, "ARITHMETIC", arithmetic);
    program *built = program_require(fixture->programs, &call.variant);
    cr_assert(built, "%s", tlf_error_message());
    return program_find_kernel(built, fixture->settings.device->id, name)->handle;
}

static bool fits(cl_kernel kernel, size_t items)
{
    size_t most = 0;
    clGetKernelWorkGroupInfo(kernel, fixture->settings.device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL);
    return items <= most;
}

/* Sets the first three arguments: `in`, `out`, and scratch of `element` bytes for each item. */
static void run(cl_kernel kernel, const size_t *local, size_t groups, int element_bytes, const void *in, void *out,
                int results)
{
    int64_t items = (int64_t)(local[0] * local[1] * local[2]), count = items * (int64_t)groups;
    buffer *input = buffer_new(fixture, count, element_bytes);
    buffer *output = buffer_new(fixture, count * results, element_bytes);
    cr_assert(input && output && buffer_write(fixture, input, 0, in, count * element_bytes));
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &(cl_mem){buffer_handle(input)});
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &(cl_mem){buffer_handle(output)});
    clSetKernelArg(kernel, 2, (size_t)(items * element_bytes), NULL);
    size_t global[] = {local[0] * groups, local[1], local[2]};
    cr_assert_eq(clEnqueueNDRangeKernel(fixture->queue, kernel, 3, NULL, global, local, 0, NULL, NULL), CL_SUCCESS);
    cr_assert(buffer_read(fixture, output, 0, out, count * results * element_bytes));
    buffer_release(input);
    buffer_release(output);
}

/* Operation 0 adds, 1 takes the least and 2 the greatest. */
static long double fold(const long double *values, size_t count, int operation, tlf_dtype type)
{
    long double total = operation == 0 ? 0 : operation == 1 ? highest_of(type) : lowest_of(type);
    for (size_t i = 0; i < count; i++) {
        if (operation != 0)
            total = operation == 1 ? fminl(total, values[i]) : fmaxl(total, values[i]);
        else if (is_inexact(type))
            total += values[i];
        else
            total = creall(number_wrap(number_bits(total) + number_bits(values[i]), type));
    }
    return total;
}

static long double expected(int result, const long double *group, size_t rank, const size_t *local, tlf_dtype type)
{
    size_t items = local[0] * local[1] * local[2], x = local[0] - 1, y = local[1] / 2, z = local[2] / 2;
    const size_t sources[] = {(rank * 7 + 3) % items, x, x + local[0] * y, x + local[0] * (y + local[1] * z)};
    const size_t counts[] = {items, rank + 1, rank};
    if (result < EXCHANGES)
        return group[sources[result]];
    if (result < RESULTS - 2)
        return fold(group, counts[(result - EXCHANGES) % 3], (result - EXCHANGES) / 3, type);
    bool has_zero = false;
    for (size_t i = 0; i < items; i++)
        has_zero |= group[i] == 0;
    return result == RESULTS - 2 ? has_zero : !has_zero;
}

static void check_group_shape(cl_kernel kernel, tlf_dtype type, int results, const size_t *local)
{
    static long double values[GROUPS * MOST_ITEMS];
    static uint64_t in[GROUPS * MOST_ITEMS], out[RESULTS * GROUPS * MOST_ITEMS];
    size_t items = local[0] * local[1] * local[2], count = GROUPS * items;
    for (size_t i = 0; i < count; i++) { /* whole floats add exactly in any order; the last group has a zero */
        number value = is_inexact(type) ? (number)(random_below(2000) * 2 - 1999) : random_number(type);
        values[i] = i == count - 1 - items / 3 ? 0 : creall(value);
        number_store(in, (int64_t)i, type, values[i]);
    }
    clSetKernelArg(kernel, 3, items * sizeof(cl_uint), NULL);
    run(kernel, local, GROUPS, (int)tlf_dtype_size(type), in, out, results);

    for (size_t i = 0; i < count * (size_t)results; i++) {
        size_t rank = i % items;
        long double got = creall(number_load(out, (int64_t)i, type));
        long double wanted = expected((int)(i / count), values + i % count - rank, rank, local, type);
        if (got != wanted)
            cr_assert_fail("%s, group %zux%zux%zu, result %zu, item %zu: got %Lg, expected %Lg", tlf_dtype_name(type),
                           local[0], local[1], local[2], i / count, i % count, got, wanted);
    }
}

/* A CPU's driver compiles again for each group shape, so there the quick suite deals the shapes out among the types. */
static void check_type(const char *name, tlf_dtype type)
{
    if (!fixture_has(type))
        return;
    bool arithmetic = tlf_dtype_size(type) >= 4, all = suite_is_full() || !tlf_context_device(fixture)->is_cpu;
    cl_kernel kernel = kernel_for(name, arithmetic, "builtin");
    for (int i = 0; i < COUNT_OF(GROUP_SHAPES); i++) {
        const size_t *local = GROUP_SHAPES[i];
        if (((all && !suite_is_small()) || (i + type) % 5 == 0) && fits(kernel, local[0] * local[1] * local[2]))
            check_group_shape(kernel, type, arithmetic ? RESULTS : EXCHANGES, local);
    }
}

FULL_TEST(collectives, integers)
{
    check_type("int", TLF_I32);
    check_type("uint", TLF_U32);
    check_type("long", TLF_I64);
    check_type("ulong", TLF_U64);
}

FULL_TEST(collectives, floats)
{
    check_type("float", TLF_F32);
    check_type("double", TLF_F64);
}

FULL_TEST(collectives, narrow_types_are_exchanged)
{
    check_type("char", TLF_I8);
    check_type("uchar", TLF_U8);
    check_type("short", TLF_I16);
    check_type("ushort", TLF_U16);
}

static void check_teams(cl_kernel kernel, size_t items, cl_uint size, cl_uint stride)
{
    cl_uint in[MOST_ITEMS][2], out[MOST_ITEMS][4];
    for (size_t i = 0; i < items; i++) {
        in[i][0] = (cl_uint)random_bits() | 1;
        in[i][1] = (cl_uint)random_bits();
    }
    clSetKernelArg(kernel, 3, sizeof size, &size);
    clSetKernelArg(kernel, 4, sizeof stride, &stride);
    run(kernel, (size_t[]){items, 1, 1}, 1, sizeof *in, in, out, 2);

    size_t members = size ? size : items;
    for (size_t i = 0; i < items; i++) {
        size_t rank = i / stride % members;
        cl_uint scale = 1, shift = 0;
        for (size_t k = 0; k < members; k++) {
            if (k == rank)
                cr_assert(out[i][0] == scale && out[i][1] == shift, "size %u, stride %u, item %zu", size, stride, i);
            const cl_uint *next = in[i - rank * stride + k * stride];
            scale *= next[0];
            shift = shift * next[0] + next[1];
        }
        cr_assert(out[i][2] == scale && out[i][3] == shift, "size %u, stride %u, total at item %zu", size, stride, i);
    }
}

DEVICE_TEST(collectives, any_combiner_keeps_its_order_in_every_team)
{
    cl_kernel kernel = kernel_for("char", false, "teams");
    cl_uint items = (cl_uint)context_traits(fixture)->group_size;
    check_teams(kernel, items - 11, 0, 1);
    for (cl_uint size = 1; size <= items; size *= 2)
        for (cl_uint stride = 1; size * stride <= items; stride *= 2)
            check_teams(kernel, items, size, stride);
}
