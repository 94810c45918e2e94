/* {"device": ..., "driver": ..., "elements": N, "keys": K, "matrix_side": M, "rows": [...], "latency": [...]}
 *
 * A row has "op", "case", "tile" (the width launched, or null), "forced_tile" (the width asked for, or null if the
 * library chose the shape and the width), "picked", "ms", "spread_ms", "gb_per_s" and "share_of_copy"; a product also
 * has "gflop_per_s", and a forced width has "standing": "winner", "tied" or "behind". Failed cases are left out. A
 * latency has "case", "ms" and "builds". */
#include "report.h"

static const char *const standings[] = {[BEHIND] = "behind", [TIED] = "tied", [WINNER] = "winner"};

static void write_string(FILE *file, const char *text)
{
    fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(file, *c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', file);
}

static void write_tile(FILE *file, const char *key, int tile)
{
    if (tile)
        fprintf(file, ", \"%s\": %d", key, tile);
    else
        fprintf(file, ", \"%s\": null", key);
}

static void write_timing(FILE *file, const char *family, const char *name, const timing *cell, int forced_tile,
                         bool picked)
{
    fprintf(file, "\n    {\"op\": \"%s\", \"case\": \"%s\"", family, name);
    write_tile(file, "tile", cell->tile);
    write_tile(file, "forced_tile", forced_tile);
    fprintf(file, ", \"picked\": %s, \"ms\": %.6g, \"gb_per_s\": %.6g, \"share_of_copy\": %.4g",
            picked ? "true" : "false", cell->ms, cell->gb_per_s, cell->share_of_copy);
    fprintf(file, ", \"spread_ms\": %.3g", cell->spread_ms);
    if (forced_tile)
        fprintf(file, ", \"standing\": \"%s\"", standings[cell->standing]);
    if (cell->gflop_per_s > 0)
        fprintf(file, ", \"gflop_per_s\": %.6g", cell->gflop_per_s);
    fputc('}', file);
}

static void write_cell(FILE *file, const report_row *row, const timing *cell, int forced_tile)
{
    if (cell->outcome != MEASURED)
        return;
    bool picked = forced_tile ? forced_tile == row->picked_tile : row->work.operation->run != NULL;
    fputc(',', file);
    write_timing(file, row->work.operation->family, row->work.name, cell, forced_tile, picked);
}

void report_write_json(const report *results, FILE *file)
{
    fputs("{\n  \"device\": ", file);
    write_string(file, results->device->name);
    fputs(",\n  \"driver\": ", file);
    write_string(file, results->device->driver);
    fprintf(file, ",\n  \"elements\": %lld,\n  \"keys\": %lld,\n  \"matrix_side\": %lld,\n  \"rows\": [",
            (long long)results->size.side * results->size.side, (long long)results->size.keys,
            (long long)results->size.matrix);

    write_timing(file, "copy", "copy of N", &results->copy, 0, false);
    for (const report_row *row = results->rows; row < results->rows + results->row_count; row++) {
        write_cell(file, row, &row->chosen, 0);
        if (row->bare.outcome == MEASURED) {
            fputc(',', file);
            write_timing(file, row->work.operation->family, BARE_SGEMM_NAME, &row->bare, 0, false);
        }
        for (int i = 0; i < WIDTH_COUNT; i++)
            write_cell(file, row, &row->swept[i], tile_width(i));
    }

    fputs("\n  ],\n  \"latency\": [", file);
    const char *separator = "";
    for (const latency *row = results->latencies; row < results->latencies + LATENCY_COUNT; row++) {
        if (!row->name)
            continue;
        fprintf(file, "%s\n    {\"case\": \"%s\", \"ms\": %.6g, \"builds\": %d}", separator, row->name, row->ms,
                row->builds);
        separator = ",";
    }
    fputs("\n  ]\n}\n", file);
}
