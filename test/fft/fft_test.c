#include "fft/fft_reference.h"
#include "harness/expect.h"

#define LENGTH(n) TLF_OPTS(tlf_fft_opts, .length = (n))

static tensor along(fft_operation operation, tensor x, int axis)
{
    return reference_fft(operation, x, axis, x.shape.dims[axis], TLF_FFT_BACKWARD);
}

DEVICE_TEST(fft, ignores_the_imaginary_parts_that_real_data_cannot_have)
{
    EXPECT_ARRAY(tlf_irfft(ARRAY(TLF_C64, DIMS(2), 4 + 3 * I, 2 * I), 0, LENGTH(4)), TLF_F32, DIMS(4), 1, 0, 1, 2);
    EXPECT_ARRAY(tlf_irfft(ARRAY(TLF_C64, DIMS(3), 5 + I, 2, 7), 0, LENGTH(1)), TLF_F32, DIMS(1), 5);
    tlf_array *ends = ARRAY(TLF_C64, DIMS(2), complex_of(4, NAN), complex_of(2, INFINITY));
    EXPECT_ARRAY(tlf_irfft(ends, 0, NULL), TLF_F32, DIMS(2), 3, 1);
}

DEVICE_TEST(fft, lengths_follow_the_axes)
{
    tlf_array *x = to_device(tensor_random(TLF_F32, DIMS(4, 2)));
    EXPECT_KIND(tlf_rfftn(x, 2, (int[]){1, 0}, TLF_OPTS(tlf_fftn_opts, .lengths = (int64_t[]){4, 2})), TLF_C64,
                DIMS(2, 4));
    EXPECT_KIND(tlf_irfftn(x, 2, NULL, TLF_OPTS(tlf_fftn_opts, .lengths = (int64_t[]){0, 7})), TLF_F32, DIMS(4, 7));
    EXPECT_KIND(tlf_fftn(x, 0, NULL, NULL), TLF_C64, DIMS(4, 2));
}

/* The later axes are transformed in place, in one pass or through scratch. */
static void check_several_axes(extent shape)
{
    tensor x = tensor_random(TLF_F32, shape);
    tlf_array *input = to_device(x);
    int longer = shape.dims[1] > shape.dims[0]; /* it makes most of the error, so the bound is worked out from it */
    tensor expected = along(FFT, along(FFT, along(RFFT, x, 2), !longer), longer);
    for (int64_t i = 0; i < expected.size; i++)
        expected.slack[i] *= 3;
    EXPECT_TENSOR(tlf_rfftn(input, 3, NULL, NULL), expected);
    EXPECT_TENSOR(input, x);
}

DEVICE_TEST(fft, takes_several_axes)
{
    check_several_axes(DIMS(6, 35, 18));
    check_several_axes(DIMS(4500, 1, suite_is_small() ? 2 : 8));
}

FULL_TEST(fft, takes_several_long_axes)
{
    skip_if_small();
    check_several_axes(DIMS(6, 35, 18));
    check_several_axes(DIMS(2, 4500, 8));
    check_several_axes(DIMS(400000, 1, 2));
}

DEVICE_TEST(fft, a_result_lies_as_its_input_does)
{
    tensor x = tensor_random(TLF_C64, DIMS(5, 6));
    tlf_array *result = tlf_fft(tlf_swap_axes(to_device(x), 0, 1), 0, NULL);
    cr_assert_eq(tlf_strides(result)[0], 1);
    EXPECT_TENSOR(tlf_swap_axes(result, 0, 1), along(FFT, x, 1));
}

KERNEL_TEST(fft, a_window_a_cast_and_padding_take_no_pass)
{
    fixture_specialise(true);
    tlf_array *frames = to_device(tensor_random(TLF_I16, DIMS(20, 50)));
    tlf_array *window = to_device(tensor_random(TLF_F32, DIMS(50)));
    uint64_t before = stats_of(fixture).launches;
    tlf_array *fused = tlf_rfft(tlf_mul(frames, window), 1, LENGTH(64));
    cr_expect_eq(stats_of(fixture).launches - before, 1);
    tensor stored = to_host(tlf_mul(frames, window));
    EXPECT_TENSOR(fused, reference_fft(RFFT, stored, 1, 64, TLF_FFT_BACKWARD));
    if (!suite_is_quick())
        EXPECT_TENSOR(fused, to_host(tlf_rfft(to_device(stored), 1, LENGTH(64))));
}

DEVICE_TEST(fft, lines_do_not_share_a_nan)
{
    tensor x = tensor_random(TLF_F32, DIMS(3, 18));
    x.values[20] = NAN;
    tlf_array *result = tlf_rfft(to_device(x), 1, NULL);
    for (int row = 0; row < 3; row += 2)
        EXPECT_TENSOR(tlf_select(result, 0, row), along(RFFT, tensor_row(x, row), 0));
    EXPECT_SCALAR(tlf_all(tlf_isnan(tlf_select(result, 0, 1)), TLF_ALL_AXES, NULL), TLF_BOOL, 1);
}

static void check_short_transforms(const char *setup_name)
{
    fixture_open(setup_named(setup_name));
    for (int64_t length = 1; length <= (suite_is_small() ? 12 : 200); length++) {
        tensor x = tensor_random(TLF_C64, DIMS(2, length));
        name_case("length %d", (int)length);
        EXPECT_TENSOR(tlf_fft(to_device(x), 1, NULL), along(FFT, x, 1));
    }
    cr_expect_eq(stats_of(fixture).builds, 1);
    fixture_close();
}

Test(fft, short_transforms_share_a_program_on_a_cpu)
{
    check_short_transforms("cpu_general");
}

Test(fft, short_transforms_share_a_program_on_a_gpu)
{
    check_short_transforms("gpu_general");
}

DEVICE_TEST(fft, refuses_bad_arguments)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(1), 1), *none = tlf_slice(x, 0, 0, 0, 1), *z = ARRAY(TLF_C64, DIMS(1), I);
    EXPECT_REFUSED(tlf_fft(none, 0, NULL), TLF_ERROR_VALUE, "fft", "length 0");
    EXPECT_REFUSED(tlf_irfft(x, 0, NULL), TLF_ERROR_VALUE, "irfft", "length 0");
    EXPECT_REFUSED(tlf_ifft(x, 0, LENGTH(-1)), TLF_ERROR_VALUE, "ifft", "length -1");
    EXPECT_REFUSED(tlf_fft(x, 0, LENGTH((INT64_C(1) << 31) + 1)), TLF_ERROR_VALUE, "fft", "2^31");
    EXPECT_REFUSED(tlf_fft(x, 1, NULL), TLF_ERROR_INDEX, "fft", "axis 1");
    EXPECT_REFUSED(tlf_fft(x, 0, TLF_OPTS(tlf_fft_opts, .norm = 3)), TLF_ERROR_VALUE, "fft", "norm 3");
    EXPECT_REFUSED(tlf_rfft(z, 0, NULL), TLF_ERROR_TYPE, "rfft", "c64");
    EXPECT_REFUSED(tlf_fftn(x, 2, NULL, NULL), TLF_ERROR_INDEX, "fftn", "axis -2");
    EXPECT_REFUSED(tlf_fftn(x, 33, NULL, NULL), TLF_ERROR_VALUE, "fftn", "33");
    EXPECT_REFUSED(tlf_irfftn(x, 0, NULL, NULL), TLF_ERROR_VALUE, "irfftn", "count of axes");
}

static bool has_only_primes_to(int64_t n, int largest)
{
    for (int factor = 2; factor <= largest; factor++)
        while (n % factor == 0)
            n /= factor;
    return n == 1;
}

Test(fft, finds_fast_lengths)
{
    for (int64_t least = 1; least < 3000; least++) {
        for (int real = 0; real < 2; real++) {
            int64_t expected = least;
            while (!has_only_primes_to(expected, real ? 5 : 11))
                expected++;
            cr_assert_eq(tlf_fast_length(least, real), expected);
        }
    }
    cr_expect_eq(tlf_fast_length(INT64_C(1) << 62, false), INT64_C(1) << 62);
    cr_expect_eq(tlf_fast_length((INT64_C(1) << 62) + 1, false), -1);
    cr_expect_eq(tlf_fast_length(-1, true), -1);
}
