#include "report.h"

enum { NAME_WIDTH = 33, CELL_WIDTH = 8, MARK_WIDTH = 5, SPREAD_WIDTH = 7 };

typedef enum figure { SHARE, TIME, SPEED, FIGURE_COUNT } figure;

static const char *const figure_names[FIGURE_COUNT] = {"% of copy", "ms", "GB/s"};

static void print_figure(const timing *cell, figure which)
{
    if (cell->outcome != MEASURED)
        printf("%*s", CELL_WIDTH, "FAILED");
    else if (which == SHARE)
        printf("%*.1f", CELL_WIDTH, 100 * cell->share_of_copy);
    else if (which == TIME)
        printf("%*.*f", CELL_WIDTH, cell->ms < 100 ? 3 : 1, cell->ms);
    else
        printf("%*.1f", CELL_WIDTH, cell->gb_per_s);
}

static void print_spread(const timing *cell)
{
    if (cell->outcome == MEASURED)
        printf("%*.1f%%", SPREAD_WIDTH - 1, 100 * cell->spread_ms / cell->ms);
    else
        printf("%*s", SPREAD_WIDTH, "");
}

static void print_chosen_row(const char *name, const timing *cell)
{
    printf("%-*s", NAME_WIDTH, name);
    print_figure(cell, TIME);
    print_spread(cell);
    print_figure(cell, SPEED);
    printf("   ");
    print_figure(cell, SHARE);
    if (cell->tile)
        printf("%6d\n", cell->tile);
    else
        printf("%6s\n", "-");
}

static void print_product_row(const char *name, const timing *cell, const timing *bare)
{
    printf("%-*s", NAME_WIDTH, name);
    print_figure(cell, TIME);
    if (cell->outcome == MEASURED)
        printf("%*.1f", CELL_WIDTH + 3, cell->gflop_per_s);
    if (bare && bare->outcome == MEASURED)
        printf("%*.2f", CELL_WIDTH + 6, bare->ms / cell->ms);
    putchar('\n');
}

/* These are bound by arithmetic, so a share of copy would mean nothing. */
static void print_products(const report *results)
{
    bool has_heading = false;
    for (const report_row *row = results->rows; row < results->rows + results->row_count; row++) {
        if (!row->work.operation->flops)
            continue;
        if (!has_heading)
            printf("\n%-*s%*s%*s%*s\n", NAME_WIDTH, "Products", CELL_WIDTH, figure_names[TIME], CELL_WIDTH + 3,
                   "GFLOP/s", CELL_WIDTH + 6, "x CLBlast");
        has_heading = true;
        print_product_row(row->work.name, &row->chosen, &row->bare);
        if (row->bare.outcome == MEASURED)
            print_product_row(BARE_SGEMM_NAME, &row->bare, NULL);
    }
}

static void print_latencies(const latency *latencies)
{
    bool has_heading = false;
    for (const latency *row = latencies; row < latencies + LATENCY_COUNT; row++) {
        if (!row->name)
            continue;
        if (!has_heading)
            printf("\n%-*s%*s%19s\n", NAME_WIDTH, "Latency", CELL_WIDTH + 3, "time", "programs built");
        has_heading = true;
        bool brief = row->ms < 1;
        printf("%-*s%*.2f %s%19d\n", NAME_WIDTH, row->name, CELL_WIDTH, brief ? row->ms * 1e3 : row->ms,
               brief ? "us" : "ms", row->builds);
    }
}

void report_print_chosen(const report *results)
{
    const tlf_device_info *device = results->device;
    printf("Device: %s (%s, driver %s, %d compute units)\n", device->name, device->platform, device->driver,
           device->compute_units);
    printf("Data:   random f32, N = S x S, S = %lld, K = %lld, M = %lld; medians, with the copy interleaved\n",
           (long long)results->size.side, (long long)results->size.keys, (long long)results->size.matrix);
    printf("Spread: half of the distance between the quartiles, as a share of the median\n");
    printf("Copy:   %s\n\n", results->copy_form->description);

    printf("%-*s%*s%*s%*s%*s%6s\n", NAME_WIDTH, device->is_gpu ? "As the library runs it" : "As it runs on a CPU",
           CELL_WIDTH, figure_names[TIME], SPREAD_WIDTH, "spread", CELL_WIDTH, figure_names[SPEED], CELL_WIDTH + 3,
           figure_names[SHARE], "tile");
    print_chosen_row("copy of N", &results->copy);
    for (const report_row *row = results->rows; row < results->rows + results->row_count; row++)
        if (!row->work.operation->flops)
            print_chosen_row(row->work.name, &row->chosen);
    print_products(results);
    print_latencies(results->latencies);
    fflush(stdout);
}

static void print_marks(const timing *cell, int forced_tile, int picked_tile, int width)
{
    static const char *const standings[] = {[BEHIND] = "", [TIED] = "=", [WINNER] = "<"};
    char launched[16] = "", marks[24];
    if (cell->outcome == MEASURED && cell->tile != forced_tile)
        snprintf(launched, sizeof launched, cell->tile ? "(%d)" : "(-)", cell->tile);
    else if (forced_tile == picked_tile)
        launched[0] = '*';
    snprintf(marks, sizeof marks, "%s%s", standings[cell->standing], launched);
    printf("%-*s", width, marks);
}

static void print_swept_row(const report_row *row, figure which)
{
    printf("%-*s", NAME_WIDTH, row->work.name);
    for (int i = 0; i < WIDTH_COUNT; i++) {
        print_figure(&row->swept[i], which);
        if (which == TIME)
            print_spread(&row->swept[i]);
        print_marks(&row->swept[i], tile_width(i), row->picked_tile, i + 1 < WIDTH_COUNT ? MARK_WIDTH : 0);
    }
    putchar('\n');
}

void report_print_sweep(const report *results)
{
    printf("\nGPU-shaped kernels with each tile width forced. The three tables show one measurement in three units.\n"
           "The widths took turns with each other and with the row of the first table, where no width is forced.\n"
           "  <    the winner, which is faster than every other width beyond the noise\n"
           "  =    tied for fastest within the noise\n"
           "  *    the width that the library picks\n"
           "  (n)  the width really launched, where it differs; (-) is a kernel that has none\n");
    for (figure which = SHARE; which < FIGURE_COUNT; which++) {
        int pitch = CELL_WIDTH + (which == TIME ? SPREAD_WIDTH : 0) + MARK_WIDTH;
        printf("\n%-*s", NAME_WIDTH, which == TIME ? "ms, and its spread" : figure_names[which]);
        for (int i = 0; i < WIDTH_COUNT; i++)
            printf("%*d", i ? pitch : CELL_WIDTH, tile_width(i));
        putchar('\n');
        for (const report_row *row = results->rows; row < results->rows + results->row_count; row++)
            if (row->is_swept)
                print_swept_row(row, which);
    }
}
