#include "fold/rolling_reference.h"

#include <inttypes.h>

#include "harness/expect.h"
#include "harness/random.h"

enum { MOST_READS = 1 << 20, FEWEST_WINDOWS = 24 };

fold_kind rolling_fold(tlf_op op)
{
    static const fold_kind kinds[] = {
        [TLF_SUM] = FOLD_SUM,   [TLF_PROD] = FOLD_PROD, [TLF_MIN] = FOLD_MIN, [TLF_MAX] = FOLD_MAX,
        [TLF_COUNT] = FOLD_SUM, [TLF_MEAN] = FOLD_MEAN, [TLF_VAR] = FOLD_VAR, [TLF_STD] = FOLD_STD};
    return kinds[op];
}

static const char *reach_text(int64_t reach)
{
    return reach == TLF_EDGE ? "all" : text("%" PRId64, reach);
}

const char *rolling_text(rolling window)
{
    return text("rolling %s along axis %d, %s before and %s after, min_count %" PRId64 ", ddof %g",
                window.op == TLF_COUNT ? "count" : reducers[rolling_fold(window.op)].name, window.axis,
                reach_text(window.before), reach_text(window.after), window.min_count, window.ddof);
}

static int64_t clipped(int64_t reach, int64_t room)
{
    return reach == TLF_EDGE || reach > room ? room : reach;
}

int64_t rolling_width(rolling window, int64_t length)
{
    return clipped(clipped(window.before, length) + clipped(window.after, length) + 1, length);
}

static tlf_dtype result_type(tlf_op op, tlf_dtype working)
{
    return op == TLF_COUNT ? TLF_I64 : op >= TLF_VAR ? real_type(working) : working;
}

/* `values` are those in one window that are not NaN. */
static void write_window(tensor *result, int64_t position, tensor values, rolling window)
{
    if (window.op == TLF_COUNT) {
        result->values[position] = values.size;
    } else if (values.size < window.min_count || (window.op >= TLF_VAR && !(values.size - window.ddof > 0))) {
        result->values[position] = NAN;
    } else {
        tensor one = reference_reduce(rolling_fold(window.op), values, TLF_ALL_AXES,
                                      TLF_OPTS(tlf_reduce_opts, .skip_nan = true, .ddof = window.ddof));
        result->values[position] = one.values[0];
        result->slack[position] = one.slack[0];
    }
}

static tlf_dtype working_type(tlf_dtype type, rolling window)
{
    bool stays_exact = (window.op == TLF_MIN || window.op == TLF_MAX) && window.min_count <= 1 &&
                       tlf_dtype_size(type) >= tlf_dtype_size(fixture_type(TLF_F64));
    return is_inexact(type) || stays_exact ? type : fixture_type(TLF_F64);
}

tensor reference_rolling(tensor x, rolling window, tensor got)
{
    x = tensor_cast(x, working_type(x.type, window));
    int axis = (window.axis + x.shape.rank) % x.shape.rank;
    int64_t length = x.shape.dims[axis], inner = 1, width = rolling_width(window, length);
    for (int later = axis + 1; later < x.shape.rank; later++)
        inner *= x.shape.dims[later];

    tensor result = tensor_within(tensor_zeros(result_type(window.op, x.type), x.shape), 0);
    tensor values = tensor_zeros(x.type, DIMS(width));
    int64_t spacing = clipped(x.size * width / MOST_READS, x.size / FEWEST_WINDOWS) + 1;
    for (int64_t i = 0; i < x.size; i++) {
        if (got.size == x.size && i > 0 && i < x.size - 1 && !random_one_in(spacing)) {
            result.values[i] = got.values[i];
            continue;
        }
        int64_t along = i / inner % length, count = 0;
        for (int64_t k = -clipped(window.before, along); k <= clipped(window.after, length - 1 - along); k++)
            if (!is_nan(x.values[i + k * inner]))
                values.values[count++] = x.values[i + k * inner];
        values.size = values.shape.dims[0] = count;
        write_window(&result, i, values, window);
    }
    return result;
}

static bool extreme_would_round(tensor x, rolling window)
{
    tlf_dtype working = working_type(x.type, window);
    bool is_beyond = false;
    for (int64_t i = 0; i < x.size; i++)
        is_beyond |= cabsl(x.values[i]) > (working == TLF_F64 ? 0x1p53L : 0x1p24L);
    return is_beyond && working != x.type && (window.op == TLF_MIN || window.op == TLF_MAX);
}

void expect_rolling(const tlf_array *input, tensor x, rolling window)
{
    if (extreme_would_round(x, window)) {
        tlf_error_clear();
        cr_expect_null(tlf_rolling(input, window.op, window.axis, window.before, window.after, window.min_count, NULL));
        EXPECT_ERROR(TLF_ERROR_VALUE, "rolling", "would be rounded");
        window.min_count = 1;
    }
    tlf_dtype working = working_type(x.type, window);
    poison_pool((tensor){.type = result_type(window.op, working), .shape = x.shape, .size = x.size});
    tlf_array *result = tlf_rolling(input, window.op, window.axis, window.before, window.after, window.min_count,
                                    TLF_OPTS(tlf_rolling_opts, .ddof = window.ddof));
    if (!result) {
        cr_expect_fail("%s: %s failed: %s", case_name(), rolling_text(window), tlf_error_message());
        return;
    }
    tensor got = to_host(result);
    expect_same(rolling_text(window), got, reference_rolling(x, window, got));
    tlf_release(result);
}
