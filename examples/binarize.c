/* Turns a photographed page into black and white, measures its noise and counts its lines of text.
 * This file runs and times the steps; page.c has the array code. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <glib.h>
#include <tilefire/tilefire.h>

#include "page.h"
#include "picture.h"
#include "sample_page.h"

static const char usage[] = "usage: binarize [IN [OUT]]\n"
                            "Turns the page in IN, a PNG or a JPEG, into black and white, and writes it to OUT,\n"
                            "a .png, .jpg or .jpeg (default: demo.png). With no IN, it draws a page of its own.\n";

typedef struct job {
    tlf_context *device;
    picture input, output;
    tlf_array *page, *paper;
    float noise;
    text_lines lines;
} job;

static tlf_status upload(job *work)
{
    int64_t dims[] = {work->input.height, work->input.width};
    return tlf_replace(&work->page, tlf_from_host(work->device, TLF_U8, 2, dims, work->input.pixels));
}

static tlf_status threshold(job *work)
{
    /* Three later steps read the result, so it is worth computing once. */
    tlf_replace(&work->paper, page_find_paper(work->page));
    return tlf_eval(work->paper);
}

static tlf_status measure_noise(job *work)
{
    return tlf_to_host(page_noise(work->page, work->paper), &work->noise, sizeof work->noise);
}

static tlf_status find_lines(job *work)
{
    return page_find_lines(work->paper, &work->lines);
}

static tlf_status download(job *work)
{
    return tlf_to_host(work->paper, work->output.pixels, picture_size(&work->output));
}

typedef struct step {
    const char *name;
    tlf_status (*run)(job *work);
} step;

static const step steps[] = {
    {"upload", upload},
    {"Sauvola threshold (scan)", threshold},
    {"noise (unwrap, reduce)", measure_noise},
    {"text lines (transpose, reduce)", find_lines},
    {"download", download},
};

static bool time_step(const step *next, job *work, double *ms)
{
    tlf_scope *scope = tlf_scope_open();
    gint64 start = g_get_monotonic_time();
    bool done = next->run(work) == TLF_OK && tlf_sync(work->device) == TLF_OK;
    *ms = (double)(g_get_monotonic_time() - start) / 1e3;
    tlf_scope_close(scope);
    if (!done)
        picture_complain("%s", tlf_error_message());
    return done;
}

/* Each step runs twice, because the first time includes building or loading its kernels. */
static bool run_steps(job *work)
{
    printf("%-32s%13s%13s\n", "Step", "first run", "second run");
    for (const step *next = steps; next < steps + sizeof steps / sizeof *steps; next++) {
        double first, second;
        if (!time_step(next, work, &first) || !time_step(next, work, &second))
            return false;
        printf("%-32s%10.2f ms%10.2f ms\n", next->name, first, second);
    }
    return true;
}

static void print_findings(const job *work)
{
    if (isfinite(work->noise))
        printf("\nNoise:  %.1f grey levels\n", work->noise);
    else
        printf("\nNoise:  too little blank paper to tell\n");
    printf("Lines:  %lld%s\n", (long long)work->lines.count, work->lines.vertical ? ", running vertically" : "");
}

static bool binarize(job *work, const char *in, const char *out)
{
    if (!picture_check_output(out, in, "the input") ||
        !(in ? picture_read(&work->input, in) : sample_page_draw(&work->input)) ||
        !picture_allocate(&work->output, work->input.width, work->input.height))
        return false;

    work->device = tlf_open(NULL);
    if (!work->device) {
        picture_complain("%s", tlf_error_message());
        return false;
    }
    const tlf_device_info *device = tlf_context_device(work->device);
    printf("Device: %s (%s)\n", device->name, device->platform);
    printf("Page:   %s, %d x %d\n\n", in ? in : "drawn here", work->input.width, work->input.height);

    if (!run_steps(work) || !picture_write_bilevel(&work->output, out))
        return false;
    print_findings(work);
    printf("Wrote:  %s\n", out);
    return true;
}

int main(int argc, char **argv)
{
    bool wants_help = argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    if (wants_help || argc > 3) {
        fputs(usage, wants_help ? stdout : stderr);
        return wants_help ? EXIT_SUCCESS : 2;
    }

    picture_init("binarize");
    job work = {0};
    bool done = binarize(&work, argc > 1 ? argv[1] : NULL, argc > 2 ? argv[2] : "demo.png");
    tlf_release(work.page);
    tlf_release(work.paper);
    tlf_close(work.device);
    free(work.input.pixels);
    free(work.output.pixels);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
