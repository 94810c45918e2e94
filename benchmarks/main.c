/* Times Tilefire's operations against the same device's best copy. */
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "growth.h"
#include "report.h"
#include "support.h"

enum { GPU_SIDE = 1 << 14, CPU_SIDE = 1 << 13, MIN_SIDE = 1 << 10 };

/* In a sweep, the context of each width holds results of its own. */
enum { ARRAYS_ALIVE = 6, ARRAYS_IN_SWEEP = ARRAYS_ALIVE + 2 * WIDTH_COUNT };

/* The first rig is the library's own choice, and the rest force a width each. */
enum { RIG_COUNT = 1 + WIDTH_COUNT };
_Static_assert((int)RIG_COUNT <= (int)MAX_RIGS, "measure takes them all at once");

static const char usage[] =
    "usage: bench [--quick] [--picked | --growth] [--only TEXT] [--json FILE]\n"
    "  --quick      fewer repeats, one case of each operation in the sweep, and smaller arrays on a CPU,\n"
    "               where it also leaves out the products, unless --only asks for them\n"
    "  --picked     only what the library picks: no sweep over tile widths\n"
    "  --growth     instead, how time and memory grow from a tenth of each case's size to all of it\n"
    "  --only TEXT  only the rows whose name or group (reduce, scan, first use...) contains TEXT\n"
    "  --json FILE  also write the results to FILE\n"
    "TILEFIRE_DEVICE chooses the device.\n";

static struct {
    bool quick, picked, growth;
    const char *only, *json;
} options = {.only = ""};

static void parse_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"quick", no_argument, NULL, 'q'},
        {"picked", no_argument, NULL, 'p'},
        {"only", required_argument, NULL, 'o'},
        {"json", required_argument, NULL, 'j'},
        {"growth", no_argument, NULL, 'g'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (letter) {
        case 'q':
            options.quick = true;
            break;
        case 'p':
            options.picked = true;
            break;
        case 'g':
            options.growth = true;
            break;
        case 'o':
            options.only = optarg;
            break;
        case 'j':
            options.json = optarg;
            break;
        default:
            fputs(usage, letter == 'h' ? stdout : stderr);
            exit(letter == 'h' ? EXIT_SUCCESS : 2);
        }
    }
    if (optind < argc)
        die("unexpected argument '%s'; try --help", argv[optind]);
    if (options.growth && options.json)
        die("--growth writes no JSON");
}

static bool wanted(const char *family, const char *name)
{
    return strstr(family, options.only) || strstr(name, options.only);
}

static int64_t choose_side(const tlf_device_info *device)
{
    uint64_t side = device->is_gpu ? GPU_SIDE : options.quick ? CPU_SIDE / 2 : CPU_SIDE;
    uint64_t arrays = options.picked || options.growth ? ARRAYS_ALIVE : ARRAYS_IN_SWEEP;
    for (; side > MIN_SIDE; side /= 2) {
        uint64_t bytes = side * side * sizeof(float);
        if (bytes <= device->max_array_bytes && arrays * bytes <= device->memory_bytes)
            break;
    }
    return (int64_t)side;
}

/* Chooses the rows, and returns whether any of them is swept. */
static bool plan_rows(report *results, int64_t side, bool is_gpu)
{
    /* On a CPU, the bare CLBlast call can take a minute to compile, whatever the size. */
    bool skips_products = options.quick && !is_gpu && !*options.only;
    results->size = workload_sizes(side, is_gpu);
    workload all[MAX_WORKLOADS];
    int count = workloads_list(all, &results->size);
    bool any_swept = false;
    results->row_count = 0;
    for (const workload *work = all; work < all + count; work++) {
        if (!wanted(work->operation->family, work->name) || (skips_products && work->operation->flops))
            continue;
        bool is_swept = !options.picked && !work->operation->has_no_tile && (!options.quick || work->headline);
        results->rows[results->row_count++] = (report_row){.work = *work, .is_swept = is_swept};
        any_swept |= is_swept;
    }
    return any_swept;
}

static tlf_context *open_context(void)
{
    tlf_context *context = tlf_open(NULL);
    if (!context)
        die("%s", tlf_error_message());
    return context;
}

/* Runs each swept row once, and notes the width launched. */
static void survey(report *results, const tlf_array *data)
{
    for (report_row *row = results->rows; data && row < results->rows + results->row_count; row++)
        if (row->is_swept)
            row->picked_tile = launched_tile(data, &row->work);
}

static void compile_width(void *tile)
{
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .tile = *(int *)tile));
    if (context && tlf_context_device(context)->is_gpu) {
        static report scratch;
        plan_rows(&scratch, choose_side(tlf_context_device(context)), true);
        int64_t count = scratch.size.side * scratch.size.side;
        float *zeros = calloc(count, sizeof *zeros);
        tlf_array *data = tlf_from_host(context, TLF_F32, 1, &count, zeros);
        survey(&scratch, data);
        tlf_release(data);
        free(zeros);
    }
    tlf_close(context);
}

/* On a GPU, compiling takes far longer than measuring, so a process for each width fills the disk cache first.
 * Whatever they fail to build is built, or reported, when its turn comes. */
static void compile_ahead(void)
{
    pid_t children[WIDTH_COUNT];
    for (int i = 0; i < WIDTH_COUNT; i++)
        children[i] = child_start(compile_width, &(int){tile_width(i)});
    for (int i = 0; i < WIDTH_COUNT; i++)
        child_wait(children[i]);
}

/* Takes over the context. */
static rig rig_open(tlf_context *context, const report *results, const float *host_data)
{
    rig on = {.context = context, .host_data = host_data, .budget_ms = options.quick ? 150 : 1000};
    on.data = tlf_from_host(context, TLF_F32, 1, (int64_t[]){results->size.side * results->size.side}, host_data);
    if (!on.data)
        die("%s", tlf_error_message());
    baseline_open(&on.baseline, context, host_data, results->size.side);
    return on;
}

/* A context for GPU-shaped kernels, which borrows the queue, the data and the baseline of `lender`. So the widths read
 * the same memory, and need no more of it for their inputs. */
static rig rig_borrow(const rig *lender, int tile)
{
    rig on = *lender;
    on.tile = tile;
    on.budget_ms = options.quick ? 150 : 300;
    on.context = tlf_opencl_open(tlf_opencl_queue(lender->context),
                                 TLF_OPTS(tlf_open_opts, .kernels = TLF_KERNELS_GPU, .tile = tile));
    if (!on.context)
        die("%s", tlf_error_message());
    cl_mem memory;
    require(tlf_opencl_buffer(lender->data, &memory));
    on.data = tlf_opencl_share(on.context, memory, TLF_F32, 1, (int64_t[]){tlf_size(lender->data)}, NULL,
                               tlf_offset(lender->data));

    /* Work on a shared array would not fuse. Nothing writes to the data, so neither side need know. */
    require(tlf_opencl_reclaim(on.data));
    require(tlf_opencl_reclaim(lender->data));
    return on;
}

/* Leaves the baseline. */
static void rig_close(rig *on)
{
    tlf_release(on->data);
    tlf_close(on->context);
}

/* A status line that the next one, or "", replaces. */
static void show_progress(const char *name)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%s\r", name);
}

static void measure_row(report_row *row, const rig *rigs, int count)
{
    timing timings[RIG_COUNT] = {0};
    show_progress(row->work.name);
    measure(rigs, count, &row->work, &row->key, timings, &row->bare);
    row->chosen = timings[0];
    memcpy(row->swept, timings + 1, sizeof row->swept);
    for (int i = 1; i < count; i++)
        require(tlf_trim(rigs[i].context));
    show_progress("");
}

static void measure_rows(report *results, const rig *on, bool sweeping)
{
    rig rigs[RIG_COUNT] = {*on};
    if (sweeping) {
        rig unforced = rig_borrow(on, 0);
        survey(results, unforced.data);
        rig_close(&unforced);
    }
    for (int i = 0; sweeping && i < WIDTH_COUNT; i++)
        rigs[1 + i] = rig_borrow(on, tile_width(i));

    results->copy_form = on->baseline.form;
    results->copy = measure_copy(on);
    for (report_row *row = results->rows; row < results->rows + results->row_count; row++)
        measure_row(row, rigs, sweeping && row->is_swept ? RIG_COUNT : 1);

    for (int i = 0; sweeping && i < WIDTH_COUNT; i++)
        rig_close(&rigs[1 + i]);
}

static int count_failures(const report *results)
{
    int failures = 0;
    for (const report_row *row = results->rows; row < results->rows + results->row_count; row++) {
        failures += row->chosen.outcome == FAILED;
        for (int i = 0; i < WIDTH_COUNT; i++)
            failures += row->swept[i].outcome == FAILED;
    }
    return failures;
}

static int report_growth(void)
{
    tlf_context *context = open_context();
    const tlf_device_info *device = tlf_context_device(context);
    printf("Device: %s\n", device->name);
    print_growth(choose_side(device), device->is_gpu, wanted);
    tlf_close(context);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    static report results;
    parse_options(argc, argv);

    /* The rows' sizes wait for the device, which must not be opened until the child processes are done. */
    bool sweeping = plan_rows(&results, MIN_SIDE, false);
    bool launches = wanted("latency", BARE_LAUNCH_NAME) || wanted("latency", SMALL_ADD_NAME);
    bool transfers = wanted("transfer", BARE_UPLOAD_NAME) || wanted("transfer", BARE_DOWNLOAD_NAME);
    if (!results.row_count && (options.growth || !(launches || first_uses_wanted(wanted) || transfers)))
        die("no row's name contains '%s'", options.only);
    if (options.growth)
        return report_growth();
    FILE *json = options.json ? fopen(options.json, "w") : NULL;
    if (options.json && !json)
        die("cannot write %s: %s", options.json, strerror(errno));

    measure_first_uses(&results.latencies[LATENCY_FIRST_USES], wanted);
    if (sweeping)
        compile_ahead();

    tlf_context *context = open_context();
    results.device = tlf_context_device(context);
    plan_rows(&results, choose_side(results.device), results.device->is_gpu);
    float *host_data = random_floats(results.size.side * results.size.side);

    rig on = rig_open(context, &results, host_data);
    measure_rows(&results, &on, sweeping);
    if (launches)
        measure_launches(&on, &results.latencies[LATENCY_BARE], &results.latencies[LATENCY_ADD]);
    if (transfers)
        measure_transfers(&on, &results.latencies[LATENCY_TRANSFERS]);
    baseline_close(&on.baseline);
    rig_close(&on);
    free(host_data);

    report_print_chosen(&results);
    if (sweeping)
        report_print_sweep(&results);

    if (json) {
        report_write_json(&results, json);
        if (ferror(json) || fclose(json) != 0)
            die("cannot write %s: %s", options.json, strerror(errno));
    }
    int failures = count_failures(&results);
    if (failures)
        die("%d cases failed", failures);
    return EXIT_SUCCESS;
}
