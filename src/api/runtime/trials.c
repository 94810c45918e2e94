#include "api/runtime/trials.h"

#include <tilefire/tilefire.h>

enum { PACK = 4, WINDOW = 8, PATCH = WINDOW * WINDOW };

static tlf_array *first(const tlf_array *data, int64_t rows, int64_t columns)
{
    return tlf_reshape(tlf_slice(data, 0, 0, rows * columns, 1), 2, (int64_t[]){rows, columns});
}

static tlf_array *in_rows_of(const tlf_array *data, int64_t columns)
{
    return first(data, tlf_size(data) / columns, columns);
}

static int64_t side_of(int64_t elements)
{
    return INT64_C(1) << octave_of(elements) / 2;
}

static tlf_array *sum_rows(const tlf_array *data, int64_t packs)
{
    return tlf_sum(in_rows_of(data, packs * PACK), TLF_AXIS(1), NULL);
}

static tlf_array *sum_short_rows(const tlf_array *data, int64_t rows)
{
    return tlf_sum(first(data, rows, PACK), TLF_AXIS(1), NULL);
}

static tlf_array *sum_columns(const tlf_array *data, int64_t packs)
{
    return tlf_sum(in_rows_of(data, packs * PACK), TLF_AXIS(0), NULL);
}

static tlf_array *scan_row(const tlf_array *data, int64_t elements)
{
    return tlf_scan(first(data, 1, elements), TLF_SUM, 1, NULL);
}

static tlf_array *scan_columns(const tlf_array *data, int64_t columns)
{
    return tlf_scan(in_rows_of(data, columns), TLF_SUM, 0, NULL);
}

static tlf_array *roll_row(const tlf_array *data, int64_t window)
{
    return tlf_rolling(data, TLF_SUM, 0, window - 1, 0, 0, NULL);
}

static tlf_array *roll_columns(const tlf_array *data, int64_t columns)
{
    return tlf_rolling(in_rows_of(data, columns), TLF_SUM, 0, 19, 0, 0, NULL);
}

static tlf_array *laplacian(const tlf_array *data, int64_t columns)
{
    return tlf_stencil(in_rows_of(data, columns), "return at(-1, 0) + at(0, -1) + at(0, 1) + at(1, 0) - 4 * at(0, 0);",
                       2, (int64_t[]){1, 1}, NULL);
}

static tlf_array *transpose(const tlf_array *data, int64_t elements)
{
    return tlf_transpose(first(data, side_of(elements), elements / side_of(elements)), NULL);
}

static tlf_array *transpose_ragged(const tlf_array *data, int64_t elements)
{
    return tlf_transpose(first(data, side_of(elements) + 1, elements / side_of(elements) + 1), NULL);
}

static tlf_array *transpose_skinny(const tlf_array *data, int64_t elements)
{
    return tlf_transpose(first(data, ceil_div(elements, 3), 3), NULL);
}

static tlf_array *transpose_in_place(const tlf_array *data, int64_t side)
{
    int64_t dims[] = {tlf_size(data) / side / side, side, side};
    tlf_array *squares = tlf_copy(tlf_reshape(data, 3, dims));
    return tlf_transpose_in_place(squares, NULL) == TLF_OK ? squares : NULL;
}

static tlf_array *unwrap(const tlf_array *data, int64_t packs)
{
    int64_t across = packs * PACK / PATCH, down = tlf_size(data) / (packs * PACK);
    return tlf_unwrap(first(data, down + WINDOW - 1, across + WINDOW - 1), WINDOW, WINDOW, NULL);
}

static tlf_array *wrap(const tlf_array *data, int64_t width)
{
    int64_t across = width - WINDOW + 1, down = tlf_size(data) / PATCH / across;
    return tlf_wrap(first(data, down * across, PATCH), down + WINDOW - 1, width, WINDOW, WINDOW, NULL);
}

/* The most used come first, since time may run out. */
const trial TRIALS[] = {
    {"sum of rows", TUNE_REDUCE_ROWS, sum_rows, PACK, {16, 64, 256, 1024, 4096}},
    {"sum of columns", TUNE_REDUCE_COLUMNS, sum_columns, 64 * PACK, {16, 64, 256, 1024, 16384}},
    {"sum of short rows", TUNE_REDUCE_SHORT_LINES, sum_short_rows, PACK, {1 << 18, 1 << 24}},
    {"transpose", TUNE_TRANSPOSE, transpose, 1, {1 << 20, 1 << 23, 1 << 26}},
    {"scan of rows", TUNE_SCAN_ROWS, scan_row, 1, {1 << 20, 1 << 23, 1 << 26}},
    {"scan of columns", TUNE_SCAN_COLUMNS, scan_columns, 64, {4096, 8192, 16384, 1 << 15, 1 << 17}},
    {"scan of few columns", TUNE_SCAN_FEW_COLUMNS, scan_columns, 64, {64, 256}},
    {"unwrap", TUNE_UNWRAP, unwrap, 64 * PACK, {64, 256, 1024, 16384}},
    {"stencil", TUNE_STENCIL, laplacian, 64, {64, 256, 1024, 4096}},
    {"rolling rows", TUNE_ROLLING_ROWS, roll_row, 64, {4, 64}},
    {"long rolling rows", TUNE_ROLLING_LONG, roll_row, 64, {8192, 1 << 18}},
    {"rolling columns", TUNE_ROLLING_COLUMNS, roll_columns, 256, {32, 256, 4096, 16384}},
    {"ragged transpose", TUNE_TRANSPOSE_RAGGED, transpose_ragged, 2, {1 << 19, 1 << 25}},
    {"skinny transpose", TUNE_TRANSPOSE_SKINNY, transpose_skinny, 2, {1 << 19, 1 << 25}},
    {"transpose in place", TUNE_TRANSPOSE_IN_PLACE, transpose_in_place, 8192, {128, 2048, 8192}},
    {"wrap", TUNE_WRAP, wrap, 4 * PATCH, {64, 256, 1024}},
};
