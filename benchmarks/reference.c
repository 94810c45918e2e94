#include "reference.h"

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
