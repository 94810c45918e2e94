/* How arrays and numbers reach the parameters of a user's kernel, and how its writes come back. */
#include "harness/expect.h"
#include "harness/layout.h"

#define ARGUMENTS(...)                                        \
    COUNT_OF(((tlf_array *[]){__VA_ARGS__})), (tlf_array *[]) \
    {                                                         \
        __VA_ARGS__                                           \
    }
#define RUN(kernel, items, ...) tlf_kernel_run(kernel, 1, (int64_t[]){items}, NULL, ARGUMENTS(__VA_ARGS__))

static const char SOURCE[] =
    "kernel void placed(global int *out, KParam to, global const int *in, KParam from)\n"
    "{\n"
    "    long i = get_global_id(0);\n"
    "    if (i < kparam_size(to))\n"
    "        out[kparam_at(to, i)] += 2 * in[kparam_at(from, i)];\n"
    "}\n"
    "kernel void dense(global int *out, global const int *in)\n"
    "{\n"
    "    out[get_global_id(0)] += 2 * in[get_global_id(0)];\n"
    "}\n"
    "kernel void look_up(global int *out, constant int *table)\n"
    "{\n"
    "    out[get_global_id(0)] = table[out[get_global_id(0)]];\n"
    "}\n"
    "kernel void describe(global long *out, global const int *in, KParam of)\n"
    "{\n"
    "    long facts[] = {of.offset, of.rank, of.dims[0], of.dims[1], of.strides[0], of.strides[1]};\n"
    "    out[get_global_id(0)] = facts[get_global_id(0)];\n"
    "}\n"
    "kernel void exchange(global int *a, KParam first, global int *b, KParam second)\n"
    "{\n"
    "    long i = kparam_at(first, get_global_id(0)), j = kparam_at(second, get_global_id(0));\n"
    "    int held = a[i];\n"
    "    a[i] = b[j];\n"
    "    b[j] = held;\n"
    "}\n"
    "kernel void exchange_dense(global int *a, global int *b)\n"
    "{\n"
    "    int held = a[get_global_id(0)];\n"
    "    a[get_global_id(0)] = b[get_global_id(0)];\n"
    "    b[get_global_id(0)] = held;\n"
    "}\n"
    "kernel void integers(global long *out, char a, uchar b, short c, ushort d, int e, uint f, long g, ulong h)\n"
    "{\n"
    "    long values[] = {a, b, c, d, e, f, g, h - 1};\n"
    "    out[get_global_id(0)] = values[get_global_id(0)];\n"
    "}\n"
    "typedef struct { float low, high; } Span;\n"
    "kernel void floats(global float *out, float a, float2 b, Span c)\n"
    "{\n"
    "    float values[] = {a, b.x, b.y, c.low, c.high};\n"
    "    out[get_global_id(0)] = values[get_global_id(0)];\n"
    "}\n"
    "kernel void pack(global float2 *out, global const half *real, global const uchar *imaginary)\n"
    "{\n"
    "    out[get_global_id(0)] = (float2)(vload_half(get_global_id(0), real), imaginary[get_global_id(0)]);\n"
    "}\n"
    "kernel void misplaced(KParam stray, global int *out) {}\n";

static tlf_kernel *kernel_named(const char *name)
{
    tlf_kernel *kernel = tlf_kernel_build(fixture, SOURCE, name, 0, NULL);
    cr_assert_not_null(kernel, "%s", tlf_error_message());
    return kernel;
}

/* The input and the output each take every layout. A broadcast one cannot be written to. */
static void check_layouts(const char *name, extent shape)
{
    tlf_kernel *kernel = kernel_named(name);
    for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++) {
        name_case("%s on %s %s", name, input_layout_name(layout), extent_text(shape));
        tensor x = tensor_counting(TLF_I32, shape), y = tensor_counting(TLF_I32, shape);
        placement in = place(x, layout), out = place(y, layout == BROADCAST ? DENSE : layout);
        EXPECT_OK(RUN(kernel, x.size, out.array, in.array));
        for (int64_t i = 0; i < x.size; i++)
            y.values[i] += 2 * x.values[i];
        placement_written(&out, y);
        expect_intact(&out);
        expect_intact(&in);
    }
    tlf_kernel_release(kernel);
}

FULL_TEST(kernel, a_kparam_places_any_view)
{
    check_layouts("placed", DIMS(5, 7));
    check_layouts("placed", DIMS(2, 1, 2, 1, 1, 2, 3, 2));
}

FULL_TEST(kernel, a_bare_pointer_sees_any_view_as_dense)
{
    check_layouts("dense", DIMS(5, 7));
}

DEVICE_TEST(kernel, a_kparam_needs_no_copy)
{
    tlf_kernel *describe = kernel_named("describe");
    tlf_array *out = filled(TLF_I64, DIMS(6), 0);
    tlf_array *view = tlf_slice(tlf_flip(filled(TLF_I32, DIMS(4, 10), 0), 0), 1, 1, TLF_EDGE, 3);
    EXPECT_OK(RUN(describe, 6, out, view));
    cr_expect_eq(stats_of(fixture).launches, 1);
    EXPECT_ARRAY(out, TLF_I64, DIMS(6), 31, 2, 4, 3, -10, 3);
    tlf_kernel_release(describe);
}

DEVICE_TEST(kernel, takes_empty_arrays_and_those_of_rank_0)
{
    tlf_kernel *placed = kernel_named("placed");
    tlf_array *one = ARRAY(TLF_I32, RANK_0, 1), *none = filled(TLF_I32, DIMS(3, 0), 0);
    EXPECT_OK(RUN(placed, 4, one, tlf_select(ARRAY(TLF_I32, DIMS(3), 5, 6, 7), 0, 2)));
    EXPECT_OK(RUN(placed, 4, none, none));
    EXPECT_OK(RUN(placed, 0, one, one));
    EXPECT_SCALAR(one, TLF_I32, 15);
    tlf_kernel_release(placed);
}

DEVICE_TEST(kernel, a_write_shows_in_views_and_not_in_lazy_readers)
{
    tlf_kernel *dense = kernel_named("dense");
    tlf_array *x = ARRAY(TLF_I32, DIMS(3), 1, 2, 3), *view = tlf_slice(x, 0, 1, 3, 1);
    tlf_array *negated = tlf_neg(x), *copy = tlf_copy(x);
    EXPECT_OK(RUN(dense, 3, x, filled(TLF_I32, DIMS(3), 5)));
    EXPECT_ARRAY(view, TLF_I32, DIMS(2), 12, 13);
    EXPECT_ARRAY(negated, TLF_I32, DIMS(3), -1, -2, -3);
    EXPECT_ARRAY(copy, TLF_I32, DIMS(3), 1, 2, 3);

    negated = tlf_neg(x);
    EXPECT_OK(RUN(dense, 3, x, negated));
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), -11, -12, -13);
    EXPECT_ARRAY(negated, TLF_I32, DIMS(3), -11, -12, -13);
    tlf_kernel_release(dense);
}

DEVICE_TEST(kernel, a_constant_pointer_is_only_read)
{
    tlf_kernel *look_up = kernel_named("look_up");
    tlf_array *x = ARRAY(TLF_I32, DIMS(3), 3, 0, 2), *pair = ARRAY(TLF_I32, DIMS(2), 10, 20);
    EXPECT_OK(RUN(look_up, 3, x, tlf_broadcast_to(pair, 2, (int64_t[]){2, 2})));
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 20, 10, 10);
    tlf_kernel_release(look_up);
}

/* The lazy reader makes the storage move to a new buffer, which both outputs must follow. */
FULL_TEST(kernel, two_outputs_may_share_a_storage)
{
    static const char *const names[] = {"exchange", "exchange_dense"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        name_case("%s", names[i]);
        tlf_kernel *exchange = kernel_named(names[i]);
        tlf_array *x = ARRAY(TLF_I32, DIMS(4), 1, 2, 3, 4), *negated = tlf_neg(x);
        EXPECT_OK(RUN(exchange, 2, tlf_slice(x, 0, 0, 2, 1), tlf_slice(x, 0, 2, 4, 1)));
        EXPECT_ARRAY(x, TLF_I32, DIMS(4), 3, 4, 1, 2);
        EXPECT_OK(RUN(exchange, 2, tlf_slice(x, 0, 0, 4, 2), tlf_slice(x, 0, 1, 4, 2)));
        EXPECT_ARRAY(x, TLF_I32, DIMS(4), 4, 3, 2, 1);
        EXPECT_ARRAY(negated, TLF_I32, DIMS(4), -1, -2, -3, -4);
        tlf_kernel_release(exchange);
    }
}

DEVICE_TEST(kernel, a_copied_view_does_not_undo_another_output)
{
    const char *source = "kernel void add_2(global int *out, global int *in)\n"
                         "{ out[get_global_id(0)] = in[get_global_id(0)] + 2; }";
    tlf_kernel *add_2 = tlf_kernel_build(fixture, source, "add_2", 0, NULL);
    tlf_array *x = ARRAY(TLF_I32, DIMS(4), 1, 2, 3, 4);
    EXPECT_OK(RUN(add_2, 2, tlf_slice(x, 0, 2, 4, 1), tlf_slice(x, 0, 2, 4, 1)));
    cr_expect_eq(RUN(add_2, 2, tlf_slice(x, 0, 2, 4, 1), tlf_slice(x, 0, 1, 3, 1)), TLF_ERROR_VALUE);
    expect_error(TLF_ERROR_VALUE, "kernel_run", (const char *[]){"out and in overlap", NULL});
    EXPECT_ARRAY(x, TLF_I32, DIMS(4), 1, 2, 5, 6);
    tlf_kernel_release(add_2);
}

FULL_TEST(kernel, refuses_images_and_samplers)
{
    const char *source = "kernel void reads(read_only image2d_t picture) {}\nkernel void samples(sampler_t how) {}";
    tlf_array *x = filled(TLF_I64, DIMS(1), 0);
    for (int i = 0; i < 2; i++) {
        tlf_kernel *kernel = tlf_kernel_build(fixture, source, i ? "samples" : "reads", 0, NULL);
        EXPECT_REFUSED(RUN(kernel, 1, x), TLF_ERROR_TYPE, "kernel_run", i ? "how" : "picture", "image");
        tlf_kernel_release(kernel);
    }
}

FULL_TEST(kernel, takes_integers_of_every_width)
{
    tlf_kernel *integers = kernel_named("integers");
    tlf_array *out = filled(TLF_I64, DIMS(8), 0), *one = tlf_int(out, 1);
    EXPECT_OK(RUN(integers, 8, out, tlf_int(out, -128), tlf_int(out, 255), tlf_int(out, -32768), tlf_int(out, 65535),
                  tlf_int(out, INT32_MIN), tlf_int(out, UINT32_MAX), tlf_int(out, INT64_MIN + 1),
                  tlf_uint(out, 1ULL << 63)));
    EXPECT_ARRAY(out, TLF_I64, DIMS(8), -128, 255, -32768, 65535, INT32_MIN, UINT32_MAX, INT64_MIN + 1, INT64_MAX);

    tlf_array *row = ARRAY(TLF_I32, DIMS(2), 7, 9);
    EXPECT_OK(RUN(integers, 8, out, ARRAY(TLF_I8, RANK_0, -3), one, one, one, tlf_select(row, 0, 1), one,
                  tlf_neg(tlf_slice(row, 0, 0, 1, 1)), one));
    EXPECT_ARRAY(out, TLF_I64, DIMS(8), -3, 1, 1, 1, 9, 1, -7, 0);

    EXPECT_REFUSED(RUN(integers, 8, out, tlf_int(out, 128), one, one, one, one, one, one, one), TLF_ERROR_VALUE,
                   "kernel_run", "128");
    EXPECT_REFUSED(RUN(integers, 8, out, one, one, one, one, tlf_real(out, 2), one, one, one), TLF_ERROR_TYPE,
                   "kernel_run", "int e", "float");
    EXPECT_REFUSED(RUN(integers, 8, out, one, one, one, one, row, one, one, one), TLF_ERROR_VALUE, "kernel_run",
                   "int e", "(2");
    tlf_kernel_release(integers);
}

DEVICE_TEST(kernel, takes_floats_vectors_and_structs)
{
    tlf_kernel *floats = kernel_named("floats");
    tlf_array *out = filled(TLF_F32, DIMS(5), 0), *pair = ARRAY(TLF_F32, DIMS(2), 4, 5), *one = tlf_int(out, 1);
    EXPECT_OK(RUN(floats, 5, out, tlf_real(out, 0.1), tlf_complex(out, 2, 3), pair));
    EXPECT_ARRAY(out, TLF_F32, DIMS(5), 0.1, 2, 3, 4, 5);
    EXPECT_OK(RUN(floats, 5, out, one, pair, ARRAY(TLF_C64, RANK_0, 6 + 7 * I)));
    EXPECT_ARRAY(out, TLF_F32, DIMS(5), 1, 4, 5, 6, 7);

    tlf_array *integers = filled(TLF_I32, DIMS(2), 0);
    EXPECT_REFUSED(RUN(floats, 5, out, tlf_complex(out, 1, 1), pair, pair), TLF_ERROR_TYPE, "kernel_run", "float a");
    EXPECT_REFUSED(RUN(floats, 5, out, one, one, pair), TLF_ERROR_TYPE, "kernel_run", "float2 b");
    EXPECT_REFUSED(RUN(floats, 5, out, one, integers, pair), TLF_ERROR_TYPE, "kernel_run", "float2 b", "i32");
    EXPECT_REFUSED(RUN(floats, 5, out, one, out, pair), TLF_ERROR_TYPE, "kernel_run", "float2 b", "20 bytes");
    tlf_kernel_release(floats);
}

DEVICE_TEST(kernel, complex_f16_and_bool_arrays_have_pointer_types)
{
    tlf_kernel *pack = kernel_named("pack");
    tlf_array *out = filled(TLF_C64, DIMS(2), 0);
    EXPECT_OK(RUN(pack, 2, out, ARRAY(TLF_F16, DIMS(2), 0.5, -2), ARRAY(TLF_BOOL, DIMS(2), 1, 0)));
    EXPECT_ARRAY(out, TLF_C64, DIMS(2), 0.5 + I, -2);
    tlf_kernel_release(pack);
}

DEVICE_TEST(kernel, refuses_arguments_that_do_not_fit)
{
    tlf_kernel *placed = kernel_named("placed"), *misplaced = kernel_named("misplaced");
    tlf_array *x = ARRAY(TLF_I32, DIMS(2), 1, 2), *repeated = tlf_broadcast_to(x, 2, (int64_t[]){2, 2});
    tlf_array *floats = filled(TLF_F32, DIMS(2), 0), *naturals = filled(TLF_U32, DIMS(2), 0);
    tlf_array *deep = filled(TLF_I32, DIMS(1, 1, 1, 1, 1, 1, 1, 1, 2), 0);
    EXPECT_REFUSED(RUN(placed, 2, x), TLF_ERROR_VALUE, "kernel_run", "placed takes 2", "1");
    EXPECT_REFUSED(RUN(placed, 2, x, x, x), TLF_ERROR_VALUE, "kernel_run", "placed takes 2", "3");
    EXPECT_REFUSED(tlf_kernel_run(placed, 1, (int64_t[]){2}, NULL, 0, NULL), TLF_ERROR_VALUE, "kernel_run", "takes 2");
    EXPECT_REFUSED(tlf_kernel_run(placed, 1, (int64_t[]){2}, NULL, 2, NULL), TLF_ERROR_VALUE, "kernel_run", "NULL");
    EXPECT_REFUSED(RUN(placed, 2, x, NULL), TLF_ERROR_VALUE, "kernel_run", "NULL");
    EXPECT_REFUSED(RUN(NULL, 2, x, x), TLF_ERROR_VALUE, "kernel_run", "NULL");
    EXPECT_REFUSED(RUN(placed, 2, x, floats), TLF_ERROR_TYPE, "kernel_run", "int *in", "f32");
    EXPECT_REFUSED(RUN(placed, 2, naturals, x), TLF_ERROR_TYPE, "kernel_run", "int *out", "u32");
    EXPECT_REFUSED(RUN(placed, 2, x, tlf_int(x, 1)), TLF_ERROR_TYPE, "kernel_run", "int *in", "number");
    EXPECT_REFUSED(RUN(placed, 2, repeated, x), TLF_ERROR_VALUE, "kernel_run", "broadcast");
    EXPECT_REFUSED(RUN(placed, 2, x, deep), TLF_ERROR_VALUE, "kernel_run", "9 axes", "8");
    EXPECT_REFUSED(RUN(misplaced, 2, x), TLF_ERROR_VALUE, "kernel_run", "KParam stray");

    tlf_context *other = open_uncached();
    tlf_array *foreign = tlf_to_context(x, other);
    tlf_close(other);
    EXPECT_REFUSED(RUN(placed, 2, x, foreign), TLF_ERROR_VALUE, "kernel_run", "context");
    EXPECT_ARRAY(x, TLF_I32, DIMS(2), 1, 2);
    tlf_kernel_release(placed);
    tlf_kernel_release(misplaced);
}
