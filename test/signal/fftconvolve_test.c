#include <float.h>

#include "harness/expect.h"
#include "image/filters_reference.h"

#define FULL TLF_EXTENT_FULL
#define VALID TLF_EXTENT_VALID

/* Whole numbers from -8 to 8, in no order, whose direct sums are exact. */
static tensor scattered(tlf_dtype type, extent shape)
{
    tensor x = tensor_zeros(type, shape);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = (int)(((uint32_t)(i + x.size) * 2654435761U >> 8) % 17) - 8;
    return x;
}

/* A transform's errors are in proportion to its largest result. */
static tensor within_roundings(tensor sums)
{
    long double largest = 0;
    for (int64_t i = 0; i < sums.size; i++)
        largest = fmaxl(largest, cabsl(sums.values[i]));
    sums = tensor_within(sums, 0);
    for (int64_t i = 0; i < sums.size; i++)
        sums.slack[i] = 32 * FLT_EPSILON * largest;
    return sums;
}

static void expect_direct_sums(extent shape, extent taps, outside beyond)
{
    tensor x = scattered(TLF_F32, shape), weights = scattered(TLF_F32, taps);
    const tlf_fftconvolve_opts *opts = TLF_OPTS(tlf_fftconvolve_opts, .border = beyond.border, .fill = beyond.fill);
    for (tlf_extent mode = FULL; mode <= VALID; mode++) {
        name_case("%s by %s, border %d, extent %d", extent_text(shape), extent_text(taps), beyond.border, mode);
        tensor expected = within_roundings(reference_convolve(x, weights, mode, beyond));
        EXPECT_TENSOR(tlf_fftconvolve(to_device(x), to_device(weights), mode, opts), expected);
        tlf_array *from_blocks = tlf_oaconvolve(to_device(x), to_device(weights), mode, opts);
        EXPECT_TENSOR(from_blocks, expected);
        expect_row_major(from_blocks);
    }
}

DEVICE_TEST(fftconvolve, gives_the_direct_sums)
{
    expect_direct_sums(DIMS(9), DIMS(4), (outside){TLF_BORDER_CONSTANT, 0});
    expect_direct_sums(DIMS(suite_is_small() ? 300 : 5000), DIMS(6), (outside){TLF_BORDER_CONSTANT, 0});
}

FULL_TEST(fftconvolve, takes_a_batch_and_every_border)
{
    skip_if_small();
    expect_direct_sums(DIMS(2, 600, 9), DIMS(4, 3), (outside){TLF_BORDER_CONSTANT, 3});
    for (tlf_border border = TLF_BORDER_CONSTANT; border <= TLF_BORDER_WRAP; border++)
        expect_direct_sums(DIMS(2, 600, 9), DIMS(4, 3), (outside){border, 0});
}

DEVICE_TEST(fftconvolve, refuses_bad_arguments)
{
    tlf_array *x = to_device(scattered(TLF_F32, DIMS(2, 3))), *turned = tlf_swap_axes(x, 0, 1);
    tlf_array *row = tlf_select(x, 0, 0), *empty = tlf_slice(x, 0, 0, 0, 1);
    EXPECT_REFUSED(tlf_fftconvolve(row, x, FULL, NULL), TLF_ERROR_VALUE, "fftconvolve", "more axes");
    EXPECT_REFUSED(tlf_fftconvolve(empty, x, FULL, NULL), TLF_ERROR_VALUE, "fftconvolve", "lengths 0 and 2");
    EXPECT_REFUSED(tlf_fftconvolve(x, x, 3, NULL), TLF_ERROR_VALUE, "fftconvolve", "extent 3");
    EXPECT_REFUSED(tlf_oaconvolve(x, turned, VALID, NULL), TLF_ERROR_VALUE, "oaconvolve", "no result is valid");
    EXPECT_REFUSED(tlf_oaconvolve(x, turned, FULL, TLF_OPTS(tlf_fftconvolve_opts, .axes = TLF_AXIS(0))),
                   TLF_ERROR_VALUE, "oaconvolve", "axis 1");
    EXPECT_REFUSED(tlf_oaconvolve(x, x, FULL, TLF_OPTS(tlf_fftconvolve_opts, .exact_fill = x)), TLF_ERROR_TYPE,
                   "oaconvolve", "weak scalar");
    EXPECT_REFUSED(tlf_auto_convolve(x, turned, VALID, NULL), TLF_ERROR_VALUE, "auto_convolve", "no result is valid");
    EXPECT_REFUSED(tlf_convolve_prefers_fft(x, x, FULL, NULL, NULL), TLF_ERROR_VALUE, "convolve_prefers_fft", "NULL");
}

static bool prefers_fft(extent shape, extent taps)
{
    tlf_array *one = ARRAY(TLF_F32, RANK_0, 1);
    bool prefers = false;
    EXPECT_OK(tlf_convolve_prefers_fft(tlf_broadcast_to(one, shape.rank, shape.dims),
                                       tlf_broadcast_to(one, taps.rank, taps.dims), FULL, &prefers, NULL));
    return prefers;
}

DEVICE_TEST(auto_convolve, takes_transforms_for_many_weights_if_there_is_room)
{
    skip_if_small();
    cr_expect(prefers_fft(DIMS(1024, 1024), DIMS(63, 63)));
    cr_expect(prefers_fft(DIMS(63, 63), DIMS(1024, 1024)));
    cr_expect(!prefers_fft(DIMS(1024, 1024), DIMS(5, 5)));
    cr_expect(!prefers_fft(DIMS(100), DIMS(100)));
    cr_expect(!prefers_fft(DIMS(1 << 20, 1 << 20), DIMS(63, 63)));
}

DEVICE_TEST(auto_convolve, adds_no_launch_to_a_small_problem)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(3), 1, NAN, 1), *weights = ARRAY(TLF_F32, DIMS(2), 1, 2);
    uint64_t start = stats_of(fixture).launches;
    tensor expected = to_host(tlf_convolve(x, weights, FULL, NULL));
    uint64_t middle = stats_of(fixture).launches;
    EXPECT_TENSOR(tlf_auto_convolve(x, weights, FULL, NULL), expected);
    cr_expect_eq(stats_of(fixture).launches - middle, middle - start);
}
