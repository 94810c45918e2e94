#include "reference.h"

#include <math.h>

/* One row or one column of an input. */
typedef struct line {
    const float *first;
    int64_t step, length;
} line;

static line line_along_axis(const workload *work, const float *data, int64_t index)
{
    if (work->axis == 0)
        return (line){data + index, work->columns, work->rows};
    return (line){data + index * work->columns, 1, work->columns};
}

static double line_sum(line values, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += values.first[i * values.step];
    return sum;
}

double expect_sum(const workload *work, const float *data, int64_t at)
{
    line values = line_along_axis(work, data, at);
    return line_sum(values, values.length);
}

double expect_argmax(const workload *work, const float *data, int64_t at)
{
    line values = line_along_axis(work, data, at);
    int64_t best = 0;
    for (int64_t i = 1; i < values.length; i++)
        if (values.first[i * values.step] > values.first[best * values.step])
            best = i;
    return (double)best;
}

double expect_variance(const workload *work, const float *data, int64_t at)
{
    line values = line_along_axis(work, data, at);
    double mean = line_sum(values, values.length) / (double)values.length, squares = 0;
    for (int64_t i = 0; i < values.length; i++) {
        double deviation = values.first[i * values.step] - mean;
        squares += deviation * deviation;
    }
    return squares / (double)values.length;
}

double expect_distance(const workload *work, const float *data, int64_t at)
{
    line a = line_along_axis(work, data, at);
    line b = line_along_axis(work, data + work->rows * work->columns, at);
    double squares = 0;
    for (int64_t i = 0; i < a.length; i++) {
        double difference = a.first[i * a.step] - b.first[i * b.step];
        squares += difference * difference;
    }
    return squares;
}

double expect_multiply_add(const workload *work, const float *data, int64_t at)
{
    int64_t size = work->rows * work->columns;
    return (double)data[at] * data[size + at] + data[2 * size + at];
}

double expect_function(const workload *work, const float *data, int64_t at)
{
    return work->function.host(data[at]);
}

double expect_concat(const workload *work, const float *data, int64_t at)
{
    int64_t half_rows = at / work->columns, row = half_rows % 2 * work->rows + half_rows / 2;
    return data[row * work->columns + at % work->columns];
}

static int64_t nearest(int64_t index, int64_t length)
{
    return index < 0 ? 0 : index < length ? index : length - 1;
}

double expect_pad(const workload *work, const float *data, int64_t at)
{
    int64_t border = work->window, width = work->columns + 2 * border;
    return data[nearest(at / width - border, work->rows) * work->columns + nearest(at % width - border, work->columns)];
}

double expect_take_rows(const workload *work, const float *data, int64_t at)
{
    return data[at / work->columns * ROW_STEP % work->rows * work->columns + at % work->columns];
}

static int64_t random_place(const workload *work, const float *data, int64_t index)
{
    return (int64_t)(data[work->columns + index] * (float)work->columns);
}

double expect_take(const workload *work, const float *data, int64_t at)
{
    return data[random_place(work, data, at)];
}

double expect_put(const workload *work, const float *data, int64_t at)
{
    for (int64_t i = work->columns - 1; i >= 0; i--)
        if (random_place(work, data, i) == at)
            return data[i];
    return 0;
}

double expect_mask(const workload *work, const float *data, int64_t at)
{
    for (int64_t i = 0; i < work->columns; i++)
        if (data[i] < 0.5 && at-- == 0)
            return data[i];
    return NAN;
}

/* Word `at` of Philox 4x32-10, with a key of 0. */
static uint32_t random_word(int64_t at)
{
    uint32_t words[4] = {(uint32_t)(at / 4)};
    for (uint32_t round = 0; round < 10; round++) {
        uint64_t low = words[0] * UINT64_C(0xd2511f53), high = words[2] * UINT64_C(0xcd9e8d57);
        words[0] = (uint32_t)(high >> 32) ^ words[1] ^ round * 0x9e3779b9;
        words[2] = (uint32_t)(low >> 32) ^ words[3] ^ round * 0xbb67ae85;
        words[1] = (uint32_t)high;
        words[3] = (uint32_t)low;
    }
    return words[at % 4];
}

double expect_uniform(const workload *work, const float *data, int64_t at)
{
    (void)work, (void)data;
    return (random_word(at) >> 8) * 0x1p-24;
}

double expect_normal(const workload *work, const float *data, int64_t at)
{
    (void)work, (void)data;
    double chance = ((float)random_word(at & ~1) + 0.5F) * 0x1p-32,
           turn = (float)(int32_t)random_word(at | 1) * 0x1p-31;
    return sqrt(-2 * log(chance)) * (at % 2 ? sin : cos)(turn * M_PI);
}

double expect_scan(const workload *work, const float *data, int64_t at)
{
    int64_t position[2] = {at / work->columns, at % work->columns};
    return line_sum(line_along_axis(work, data, position[1 - work->axis]), position[work->axis] + 1);
}

double expect_transpose(const workload *work, const float *data, int64_t at)
{
    return data[at % work->rows * work->columns + at / work->rows];
}

double expect_unwrap(const workload *work, const float *data, int64_t at)
{
    int64_t across = workload_patches(work, work->columns);
    int64_t patches = workload_patches(work, work->rows) * across, area = (int64_t)work->window * work->window;
    int64_t patch = work->patch_columns ? at % patches : at / area;
    int64_t element = work->patch_columns ? at / patches : at % area;
    int64_t y = patch / across + element / work->window, x = patch % across + element % work->window;
    return data[y * work->columns + x];
}

double expect_wrap(const workload *work, const float *data, int64_t at)
{
    int64_t down = workload_patches(work, work->rows), across = workload_patches(work, work->columns);
    int64_t area = (int64_t)work->window * work->window;
    double sum = 0;
    for (int64_t element = 0; element < area; element++) {
        int64_t top = at / work->columns - element / work->window;
        int64_t left = at % work->columns - element % work->window;
        if (top >= 0 && top < down && left >= 0 && left < across)
            sum += data[(top * across + left) * area + element];
    }
    return sum;
}

double expect_rolling(const workload *work, const float *data, int64_t at)
{
    int64_t position[2] = {at / work->columns, at % work->columns}, end = position[work->axis] + 1;
    if (end < work->window && !work->has_gaps)
        return NAN;
    line values = line_along_axis(work, data, position[1 - work->axis]);
    values.length = end < work->window ? end : work->window;
    values.first += (end - values.length) * values.step;

    double mean = line_sum(values, values.length) / (double)values.length, highest = 0, squares = 0;
    for (int64_t i = 0; i < values.length; i++) {
        highest = fmax(highest, values.first[i * values.step]);
        squares += pow(values.first[i * values.step] - mean, 2);
    }
    return work->op == TLF_MAX ? highest : work->op == TLF_MEAN ? mean : squares / (double)values.length;
}

/* Element `tap` of the box around `at`, with the edges repeated. */
static double box_element(const workload *work, const float *data, int64_t at, int tap)
{
    int64_t y = at / work->columns + tap / work->window - work->window / 2;
    int64_t x = at % work->columns + tap % work->window - work->window / 2;
    return data[nearest(y, work->rows) * work->columns + nearest(x, work->columns)];
}

double expect_box_mean(const workload *work, const float *data, int64_t at)
{
    double sum = 0;
    for (int tap = 0; tap < work->window * work->window; tap++)
        sum += box_element(work, data, at, tap);
    return sum / (work->window * work->window);
}

double expect_box_rank(const workload *work, const float *data, int64_t at)
{
    int taps = work->window * work->window, rank = work->op == TLF_MAX ? taps - 1 : taps / 2;
    double found = 0;
    for (int tap = 0; tap < taps; tap++) {
        int below = 0;
        for (int other = 0; other < taps; other++)
            below += box_element(work, data, at, other) < box_element(work, data, at, tap);
        found = below <= rank ? fmax(found, box_element(work, data, at, tap)) : found;
    }
    return found;
}

enum { DIGIT_BITS = 12, DIGITS = 1 << DIGIT_BITS };

/* The data are multiples of 2^-24, so each value is two digits. */
static int sort_key(line values, int64_t index, bool descending)
{
    int key = (int)(values.first[index * values.step] * 0x1p24F);
    return descending ? DIGITS * DIGITS - 1 - key : key;
}

/* The position of the element that a stable sort puts at `rank`. Two passes find its digits, and a third finds it. */
static int64_t ranked_position(line values, int64_t rank, bool descending)
{
    int wanted = 0;
    for (int shift = DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        int64_t counts[DIGITS] = {0};
        for (int64_t i = 0; i < values.length; i++) {
            int prefix = sort_key(values, i, descending) >> shift;
            if (prefix / DIGITS == wanted)
                counts[prefix % DIGITS]++;
        }
        int digit = 0;
        while (digit < DIGITS - 1 && rank >= counts[digit])
            rank -= counts[digit++];
        wanted = wanted * DIGITS + digit;
    }
    int64_t position = 0;
    while (position < values.length - 1 && (sort_key(values, position, descending) != wanted || rank-- > 0))
        position++;
    return position;
}

double expect_argsort(const workload *work, const float *data, int64_t at)
{
    return (double)ranked_position(line_along_axis(work, data, at / work->columns), at % work->columns, false);
}

double expect_sort(const workload *work, const float *data, int64_t at)
{
    return data[at - at % work->columns + (int64_t)expect_argsort(work, data, at)];
}

double expect_topk(const workload *work, const float *data, int64_t at)
{
    return (double)ranked_position(line_along_axis(work, data, at / work->window), at % work->window, true);
}

double expect_histogram(const workload *work, const float *data, int64_t at)
{
    int64_t count = 0;
    for (int64_t i = 0; i < work->columns; i++)
        count += (int64_t)((double)data[i] * work->window) == at;
    return (double)count;
}

static bool starts_run(const workload *work, const float *data, int64_t index)
{
    return index == 0 || data[work->columns + index] < RUN_START_CHANCE;
}

double expect_scan_by_key(const workload *work, const float *data, int64_t at)
{
    double sum = data[at];
    while (!starts_run(work, data, at))
        sum += data[--at];
    return sum;
}

double expect_reduce_by_key(const workload *work, const float *data, int64_t at)
{
    for (int64_t end = 1; end <= work->columns; end++)
        if ((end == work->columns || starts_run(work, data, end)) && at-- == 0)
            return expect_scan_by_key(work, data, end - 1);
    return NAN;
}

double expect_matmul(const workload *work, const float *data, int64_t at)
{
    int64_t side = work->rows;
    const float *row = data + at / side * side, *column = data + side * side + at % side;
    double sum = 0;
    for (int64_t i = 0; i < side; i++)
        sum += (double)row[i] * column[i * side];
    return sum;
}

double expect_conv2d(const workload *work, const float *data, int64_t at)
{
    int64_t side = work->columns, area = side * side, window = work->window, taps = window * window;
    const float *image = data + at / (CONV_CHANNELS * area) * CONV_CHANNELS * area;
    const float *filter = data + work->rows * side + at / area % CONV_CHANNELS * CONV_CHANNELS * taps;
    double sum = 0;
    for (int64_t i = 0; i < CONV_CHANNELS * taps; i++) {
        int64_t y = at % area / side + i % taps / window - window / 2, x = at % side + i % window - window / 2;
        if (y >= 0 && y < side && x >= 0 && x < side)
            sum += (double)image[i / taps * area + y * side + x] * filter[i];
    }
    return sum;
}
