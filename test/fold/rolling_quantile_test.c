#include <string.h>

#include "harness/expect.h"
#include "harness/random.h"

typedef struct quantile_case {
    double q;
    tlf_quantile_method method;
    int axis;
    int64_t before, after, min_count;
} quantile_case;

static long double quantile_of(const long double *sorted, int64_t count, quantile_case asked)
{
    double position = asked.q * (double)(count - 1);
    long double low = sorted[(int64_t)floor(position)], high = sorted[(int64_t)ceil(position)];
    const long double by_method[] = {low + (high - low) * (position - floor(position)), low, high,
                                     sorted[(int64_t)rint(position)], (low + high) / 2};
    return by_method[asked.method];
}

/* Keeps `sorted` in order, and returns its new count. */
static int64_t toggle(long double *sorted, int64_t count, long double value, bool enters)
{
    if (isnan(value))
        return count;
    int64_t at = 0;
    while (at < count && sorted[at] < value)
        at++;
    memmove(sorted + at + enters, sorted + at + !enters, (size_t)(count - at - !enters) * sizeof *sorted);
    if (enters)
        sorted[at] = value;
    return count + (enters ? 1 : -1);
}

static tensor reference_quantiles(tensor x, quantile_case asked)
{
    tensor result = tensor_zeros(x.type, x.shape);
    int64_t length = x.shape.dims[asked.axis];
    int64_t before = asked.before == TLF_EDGE ? length : asked.before,
            after = asked.after == TLF_EDGE ? length : asked.after;
    long double *sorted = scratch((size_t)length * sizeof *sorted);
    for (int64_t line = 0; line < x.size / length; line++) {
        for (int64_t i = 0, first = 0, end = 0, count = 0; i < length; i++) {
            for (; end < length && end <= i + after; end++)
                count = toggle(sorted, count, creall(x.values[line_position(x.shape, asked.axis, line, end)]), true);
            for (; first < i - before; first++)
                count = toggle(sorted, count, creall(x.values[line_position(x.shape, asked.axis, line, first)]), false);
            result.values[line_position(x.shape, asked.axis, line, i)] =
                count && count >= asked.min_count ? quantile_of(sorted, count, asked) : NAN;
        }
    }
    return result;
}

/* Whole numbers at eighths keep the arithmetic exact. Every third stretch has a wide gap in its values, which the
 * elements around it fill, and there are runs of NaN. */
static void expect_quantiles(tlf_dtype type, extent shape, int axis, int64_t before, int64_t after)
{
    tensor x = tensor_zeros(fixture_type(type), shape);
    int64_t stretch = 2 + random_below(x.size / 4 + 1);
    for (int64_t i = 0; i < x.size; i++) {
        x.values[i] = random_below(200) - 100 + (i / stretch % 3 ? 0 : i % 2 * 2000 - 1000);
        if (random_one_in(9) || i % 1000 > 950)
            x.values[i] = NAN;
    }
    tlf_array *input = to_device(x);
    for (tlf_quantile_method method = TLF_QUANTILE_LINEAR; method <= TLF_QUANTILE_MIDPOINT; method++) {
        quantile_case asked = {
            random_one_in(2) ? 0.5 : (double)random_below(9) / 8,          method, axis, before, after,
            random_below(before < 0 || after < 0 ? 9 : before + after + 2)};
        name_case("%s, axis %d, window %d and %d, q %g, method %d", extent_text(shape), axis, (int)before, (int)after,
                  asked.q, method);
        tensor expected = reference_quantiles(x, asked);
        poison_pool(expected);
        EXPECT_TENSOR(tlf_rolling_quantile(input, asked.q, axis, before, after, asked.min_count,
                                           TLF_OPTS(tlf_rolling_quantile_opts, .method = method)),
                      expected);
    }
}

DEVICE_TEST(rolling_quantile, short_windows)
{
    expect_quantiles(TLF_F32, DIMS(3, 101), 1, 2, 1);
    expect_quantiles(TLF_F32, DIMS(2, 19, 7), 1, 0, 2);
}

FULL_TEST(rolling_quantile, short_windows_of_each_width)
{
    for (int64_t width = 1; width <= 32; width += 1 + random_below(4))
        expect_quantiles(width % 3 ? TLF_F32 : TLF_F64, DIMS(3, 150), 1, width / 3, width - 1 - width / 3);
    expect_quantiles(TLF_F32, DIMS(40, 5), 0, 31, 0);
    expect_quantiles(TLF_F32, DIMS(1, 9), 0, TLF_EDGE, TLF_EDGE);
}

FULL_TEST(rolling_quantile, long_windows)
{
    expect_quantiles(TLF_F32, DIMS(2, 320), 1, 32, 0);
    expect_quantiles(TLF_F32, DIMS(64, 3), 0, 0, TLF_EDGE);
    expect_quantiles(TLF_F32, DIMS(17), 0, TLF_EDGE, TLF_EDGE);
    skip_if_small();
    expect_quantiles(TLF_F32, DIMS(3, 7001), 1, 20, 43);
    expect_quantiles(TLF_F32, DIMS(17003), 0, 700, 799);
    expect_quantiles(TLF_F64, DIMS(4500), 0, TLF_EDGE, 5);
}

DEVICE_TEST(rolling_quantile, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(40), 1), *z = filled(TLF_C64, DIMS(3), 1);
    tlf_array *endless = tlf_broadcast_to(x, 2, (int64_t[]){INT64_C(1) << 26, 40});
    const tlf_rolling_quantile_opts *hazen = TLF_OPTS(tlf_rolling_quantile_opts, .method = TLF_QUANTILE_HAZEN);
    EXPECT_REFUSED(tlf_rolling_quantile(x, NAN, 0, 1, 1, 1, NULL), TLF_ERROR_VALUE, "rolling_quantile", "0 to 1");
    EXPECT_REFUSED(tlf_rolling_quantile(x, 0, 0, 1, 1, 4, NULL), TLF_ERROR_VALUE, "rolling_quantile", "min_count 4");
    EXPECT_REFUSED(tlf_rolling_quantile(x, 0, 0, 1, 1, 1, hazen), TLF_ERROR_VALUE, "rolling_quantile", "method 9");
    EXPECT_REFUSED(tlf_rolling_quantile(z, 0, 0, 1, 1, 1, NULL), TLF_ERROR_TYPE, "rolling_quantile", "complex");
    EXPECT_REFUSED(tlf_rolling_quantile(endless, 0, 1, 39, 0, 1, NULL), TLF_ERROR_VALUE, "rolling_quantile",
                   "2147483647");
}
