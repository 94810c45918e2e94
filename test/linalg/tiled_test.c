/* The library's own kernels for products: every tile, the endings, and convolutions. On NVIDIA's GPUs the same cases
 * reach the tensor cores. */
#include <math.h>

#include "backend/traits.h"
#include "harness/sweep.h"
#include "linalg/products_reference.h"

enum { RAGGED, ALIGNED, FEW_ROWS, FEW_COLUMNS, LONG_SUMS, BATCHES, CONVOLUTION, PATH_COUNT };

/* The sides of the first two are enough for wgmma. */
static const struct problem {
    extent a, b;
} problems[] = {
    [RAGGED] = {EXTENT(201, 67), EXTENT(67, 259)},     [ALIGNED] = {EXTENT(264, 136), EXTENT(136, 200)},
    [FEW_ROWS] = {EXTENT(3, 41), EXTENT(41, 300)},     [FEW_COLUMNS] = {EXTENT(300, 40), EXTENT(40, 3)},
    [LONG_SUMS] = {EXTENT(9, 4501), EXTENT(4501, 10)}, [BATCHES] = {EXTENT(2, 1, 3, 33, 20), EXTENT(2, 2, 1, 20, 12)},
};

/* Most random bools are false here, or every sum would be true. */
static tensor factor(tlf_dtype type, extent shape)
{
    tensor x = tensor_random(type, shape);
    for (int64_t i = 0; i < x.size && type == TLF_BOOL; i++)
        x.values[i] = i % 13 == 0 ? x.values[i] : 0;
    return x;
}

static void check_convolution(const trial *t, int64_t channels, int64_t depth, int64_t groups, patching p)
{
    trial_begin(t, DIMS(2, channels, 7, 12), text("conv2d in %d groups", (int)groups));
    tensor images = factor(t->type, DIMS(2, channels, 7, 12));
    tensor filters = factor(t->type, DIMS(depth, channels / groups, 3, 2));
    const tlf_conv2d_opts *opts =
        TLF_OPTS(tlf_conv2d_opts, .stride = {p.stride[0], p.stride[1]}, .padding = {p.padding[0], p.padding[1]},
                 .dilation = {p.dilation[0], p.dilation[1]}, .groups = groups);
    tlf_array *out = tlf_conv2d(trial_input(images, t->layout)->array, to_device(filters), opts);
    EXPECT_TENSOR(out, reference_conv2d(images, filters, p));
    trial_end();
}

static void run(const trial *t)
{
    context_traits(fixture)->products = TLF_PRODUCTS_TILED;
    if (t->path == CONVOLUTION) {
        check_convolution(t, 6, 9, 3, (patching){.stride = {2, 3}, .padding = {7, 2}, .dilation = {1, 2}});
        if (suite_is_full())
            check_convolution(t, 32, 70, 1, (patching){.stride = {1, 1}, .padding = {1, 1}, .dilation = {1, 1}});
        return;
    }
    const struct problem *problem = &problems[t->path];
    trial_begin(t, problem->a, text("matmul by %s", extent_text(problem->b)));
    tensor a = factor(t->type, problem->a), b = factor(t->type, problem->b);
    tlf_array *left = trial_input(a, t->layout)->array, *right = trial_input(b, t->option ? PERMUTED : DENSE)->array;
    tensor expected = reference_matmul(a, b);
    poison_pool(expected);
    EXPECT_TENSOR(tlf_matmul(left, right), expected);
    trial_end();
}

static bool admits(const trial *t)
{
    return !suite_is_small() || t->path > ALIGNED;
}

static const sweep tiled_products = {
    .operation_count = 1,
    .option_count = 2,
    .path_count = PATH_COUNT,
    .quick = BY_PATH,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(tiled, tiled_products)

static void open_tiled(void)
{
    fixture_open(setup_named("gpu"));
    context_traits(fixture)->products = TLF_PRODUCTS_TILED;
}

/* Every path of the sweep with every type that a tensor core takes, both ways round. */
Test(tiled, every_inexact_type_in_every_tile)
{
    skip_if_quick();
    skip_if_small();
    open_tiled();
    for (tlf_dtype type = TLF_F16; type <= TLF_C128; type++)
        for (int path = 0; path < PATH_COUNT && fixture_has(type); path++)
            run(&(trial){0, (path + type) % 2, path, type, path % 2 ? PERMUTED : DENSE, fixture_setup()});
    fixture_close();
}

static tlf_array *layer(const tlf_array *product, const tlf_array *bias)
{
    return tlf_maximum(tlf_add(product, bias), tlf_int(bias, 0));
}

static void check_endings(tlf_dtype type, int64_t m, int64_t k, int64_t n)
{
    name_case("endings of %s, %d x %d x %d", tlf_dtype_name(type), (int)m, (int)k, (int)n);
    tlf_array *a = to_device(tensor_random(type, DIMS(m, k))), *b = to_device(tensor_random(type, DIMS(k, n)));
    tlf_array *bias = to_device(tensor_random(type, DIMS(n))), *alone = tlf_matmul(a, b);
    EXPECT_OK(tlf_eval(alone));
    tensor expected = to_host(layer(alone, bias));

    uint64_t before = stats_of(fixture).launches;
    EXPECT_OK(tlf_eval(tlf_matmul(a, b)));
    uint64_t for_product = stats_of(fixture).launches - before;
    tlf_array *product = tlf_matmul(a, b), *fused = layer(product, bias);
    EXPECT_TENSOR(fused, expected);
    EXPECT_TENSOR(product, to_host(alone));
    cr_expect_eq(stats_of(fixture).launches - before, 2 * for_product, "%s", case_name());

    tlf_array *waiting = tlf_matmul(a, b);
    EXPECT_OK(tlf_assign(tlf_select(a, 1, 0), tlf_int(a, 7)));
    EXPECT_TENSOR(waiting, to_host(alone));
}

Test(tiled, what_follows_a_product_runs_in_its_kernel)
{
    open_tiled();
    check_endings(TLF_F32, 33, 17, 21);
    if (suite_is_full()) {
        check_endings(TLF_F32, 264, 72, 200);
        check_endings(TLF_F16, 264, 72, 200);
        check_endings(TLF_I16, 70, 30, 64);
    }
    fixture_close();
}

/* Tensor cores take f32 in parts, which must show neither in exact results nor at the ends of the range. */
Test(tiled, f32_keeps_every_bit_and_every_kind_of_value)
{
    skip_if_quick();
    skip_if_small();
    enum { SIDE = 256 };
    static const number SCALES[][2] = {{1, 1}, {0x1p-120, 0x1p100}, {0x1p-70, 0x1p-70}, {0x1p126, 0.5}};
    open_tiled();
    for (int i = 0; i < COUNT_OF(SCALES); i++) {
        name_case("scales %d", i);
        tensor a = tensor_random(TLF_F32, DIMS(SIDE, SIDE)), diagonal = tensor_zeros(TLF_F32, a.shape);
        tensor expected = tensor_zeros(TLF_F32, a.shape);
        for (int64_t at = 0; at < a.size; at++) {
            a.values[at] *= SCALES[i][0];
            diagonal.values[at] = at % (SIDE + 1) ? 0 : SCALES[i][1];
            expected.values[at] = (float)creall(a.values[at] * SCALES[i][1]);
        }
        EXPECT_TENSOR(tlf_matmul(to_device(a), to_device(diagonal)), expected);
    }

    tlf_array *ones = filled(TLF_F32, DIMS(SIDE, SIDE), 1), *x = filled(TLF_F32, DIMS(SIDE, SIDE), 1);
    EXPECT_OK(
        tlf_assign(tlf_slice(tlf_select(x, 1, 5), 0, 0, 3, 1), ARRAY(TLF_F32, DIMS(3), INFINITY, NAN, -INFINITY)));
    EXPECT_ARRAY(tlf_slice(tlf_select(tlf_matmul(x, ones), 1, 9), 0, 0, 4, 1), TLF_F32, DIMS(4), INFINITY, NAN,
                 -INFINITY, SIDE);
    fixture_close();
}

DEVICE_TEST(conv2d, stores_neither_patches_nor_a_cast_of_the_image)
{
    skip_if_small();
    tlf_array *images = filled(TLF_U8, DIMS(8, 200, 200), 3), *filters = filled(TLF_F32, DIMS(1, 8, 5, 5), 1);
    uint64_t before = stats_of(fixture).bytes_in_use;
    tlf_array *out = tlf_conv2d(images, filters, NULL);
    cr_expect_lt(stats_of(fixture).peak_bytes - before, 1 << 20); /* the image as f32 is 1.3 MB, and the patches 30 */
    EXPECT_TENSOR(out, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 600), DIMS(1, 196, 196)));
    EXPECT_REFUSED(tlf_conv2d(images, filters, TLF_OPTS(tlf_conv2d_opts, .groups = 2)), TLF_ERROR_VALUE, "conv2d",
                   "(1, 8, 5, 5)", "groups is 2");
    EXPECT_REFUSED(tlf_conv2d(images, tlf_slice(filters, 1, 0, 4, 1), TLF_OPTS(tlf_conv2d_opts, .groups = 2)),
                   TLF_ERROR_VALUE, "conv2d", "1 filters", "2 groups");
}
