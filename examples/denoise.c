/* Takes the noise out of a photograph by filtering its patches. A patch of a real scene is a few strong cosine waves,
 * while noise is spread thinly over all of them, so the weak waves can go. */
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "picture.h"

static const char usage[] =
    "usage: denoise [--add-noise] [--sigma LEVELS] [IN [BEFORE AFTER]]\n"
    "Denoises IN, a PNG or a JPEG, in grey, and writes BEFORE and AFTER, each a .png, .jpg or .jpeg\n"
    "(default: before.png and after.png).\n"
    "With no IN, it draws a picture of its own and adds noise to that.\n"
    "  --add-noise     add Gaussian noise first, and print how close each picture is to IN\n"
    "  --sigma LEVELS  the standard deviation of the noise, up to 255 grey levels (default: 20)\n";

enum { SIDE = 8, AREA = SIDE * SIDE, BAND = 128, THRESHOLD_SIGMAS = 3 };

static double cosine(int frequency, int at)
{
    return sqrt((frequency ? 2.0 : 1.0) / SIDE) * cos(M_PI * frequency * (at + 0.5) / SIDE);
}

/* Each column is one wave of the 2-D DCT. They are orthonormal, so the transpose is the inverse. */
static tlf_array *dct_basis(tlf_context *device)
{
    float basis[AREA][AREA];
    for (int pixel = 0; pixel < AREA; pixel++)
        for (int wave = 0; wave < AREA; wave++)
            basis[pixel][wave] = (float)(cosine(wave / SIDE, pixel / SIDE) * cosine(wave % SIDE, pixel % SIDE));
    return tlf_from_host(device, TLF_F32, 2, (int64_t[]){AREA, AREA}, basis);
}

static tlf_array *filter_patches(const tlf_array *patches, const tlf_array *basis, double sigma)
{
    tlf_array *waves = tlf_matmul(patches, basis);
    tlf_array *is_weak = tlf_less(tlf_abs(waves), tlf_real(waves, THRESHOLD_SIGMAS * sigma));
    /* Wave 0 is the patch's brightness, which stays however dark it is. */
    tlf_array *is_detail = tlf_arange(tlf_context_of(basis), TLF_I32, 0, AREA, 1);
    tlf_array *kept = tlf_where(tlf_logical_and(is_weak, is_detail), tlf_real(waves, 0), waves);
    return tlf_matmul(kept, tlf_swap_axes(basis, 0, 1));
}

static tlf_array *band_of(const tlf_array *image, int64_t top)
{
    return tlf_slice(image, 0, top, top + BAND + SIDE - 1, 1);
}

static tlf_status add_patches(tlf_array *band, const tlf_array *patches)
{
    const int64_t *dims = tlf_dims(band);
    return tlf_assign(band, dims ? tlf_add(band, tlf_wrap(patches, dims[0], dims[1], SIDE, SIDE, NULL)) : NULL);
}

/* Each pixel becomes the mean of the filtered patches that cover it. There is a patch at every position, and they take
 * 64 times the picture's memory, so only one band of them exists at a time. */
static tlf_array *denoise(const tlf_array *noisy, double sigma)
{
    tlf_array *basis = dct_basis(tlf_context_of(noisy)), *zero = tlf_real(noisy, 0);
    tlf_array *total = tlf_full_like(noisy, zero), *count = tlf_full_like(noisy, zero);
    bool done = basis && total && count;
    for (int64_t top = 0; done && (top == 0 || top + SIDE <= tlf_dims(noisy)[0]); top += BAND) {
        tlf_scope *scope = tlf_scope_open();
        tlf_array *patches = tlf_unwrap(band_of(noisy, top), SIDE, SIDE, NULL);
        done = add_patches(band_of(total, top), filter_patches(patches, basis, sigma)) == TLF_OK &&
               add_patches(band_of(count, top), tlf_full_like(patches, tlf_real(patches, 1))) == TLF_OK;
        tlf_scope_close(scope);
    }
    return done ? tlf_div(total, count) : NULL;
}

static tlf_array *grey_levels(const tlf_array *image)
{
    return tlf_cast(tlf_round(image), TLF_U8); /* the cast saturates */
}

/* The peak signal-to-noise ratio, in decibels. */
static double psnr(const picture *image, const picture *clean)
{
    double squares = 0;
    for (size_t i = 0; i < picture_size(image); i++)
        squares += pow(image->pixels[i] - clean->pixels[i], 2);
    return 10 * log10(255 * 255 * (double)picture_size(image) / squares);
}

/* The sun in a shaded sky, over furrowed hills. */
static bool draw_scene(picture *scene)
{
    if (!picture_allocate(scene, 480, 320))
        return false;
    uint8_t *pixel = scene->pixels;
    for (int y = 0; y < scene->height; y++) {
        for (int x = 0; x < scene->width; x++) {
            double sky = hypot(x - 350, y - 80) < 40 ? 235 : 130 + 0.3 * y, depth = y - 190 - 30 * sin(x / 60.0);
            *pixel++ = (uint8_t)(depth < 0 ? sky : 80 + 35 * cos(8 * sqrt(depth)));
        }
    }
    return true;
}

typedef struct job {
    double sigma;
    bool adds_noise;
    picture input, before, after;
} job;

static bool run(job *work)
{
    tlf_context *device = tlf_open(NULL);
    tlf_scope *scope = tlf_scope_open();
    const int64_t dims[] = {work->input.height, work->input.width};
    tlf_array *before = tlf_from_host(device, TLF_U8, 2, dims, work->input.pixels);
    if (work->adds_noise) {
        tlf_array *noise = tlf_random_normal(device, &(tlf_rng){.seed = 1}, TLF_F32, 2, dims);
        before = grey_levels(tlf_add(before, tlf_mul(noise, tlf_real(noise, work->sigma))));
    }
    tlf_array *after = grey_levels(denoise(tlf_copy(tlf_cast(before, TLF_F32)), work->sigma));
    bool done = tlf_to_host(after, work->after.pixels, picture_size(&work->after)) == TLF_OK &&
                tlf_to_host(before, work->before.pixels, picture_size(&work->before)) == TLF_OK;
    tlf_scope_close(scope);
    tlf_close(device);

    if (!done)
        picture_complain("%s", tlf_error_message());
    else if (work->adds_noise)
        printf("PSNR:  %.2f dB before, %.2f dB after\n", psnr(&work->before, &work->input),
               psnr(&work->after, &work->input));
    return done;
}

/* Returns how many files are named, from argv[optind] on. */
static int parse_options(int argc, char **argv, job *work)
{
    static const struct option known[] = {{"add-noise", no_argument, NULL, 'a'},
                                          {"sigma", required_argument, NULL, 's'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    int letter;
    char *rest = "";
    while (!*rest && ((letter = getopt_long(argc, argv, "h", known, NULL)) == 'a' || letter == 's')) {
        if (letter == 'a')
            work->adds_noise = true;
        else
            work->sigma = strtod(optarg, &rest);
    }
    int files = argc - optind;
    if (letter == -1 && work->sigma > 0 && work->sigma <= 255 && (files <= 1 || files == 3))
        return files;
    fputs(usage, letter == 'h' ? stdout : stderr);
    exit(letter == 'h' ? EXIT_SUCCESS : 2);
}

int main(int argc, char **argv)
{
    job work = {.sigma = 20};
    int files = parse_options(argc, argv, &work);
    const char *in = files ? argv[optind] : NULL;
    const char *before = files == 3 ? argv[optind + 1] : "before.png";
    const char *after = files == 3 ? argv[optind + 2] : "after.png";
    work.adds_noise |= files == 0;

    picture_init("denoise");
    bool done = picture_check_output(before, in, "the input") && picture_check_output(after, in, "the input") &&
                picture_check_output(after, before, "the other output") &&
                (in ? picture_read(&work.input, in) : draw_scene(&work.input)) &&
                picture_allocate(&work.before, work.input.width, work.input.height) &&
                picture_allocate(&work.after, work.input.width, work.input.height) && run(&work) &&
                picture_write_grey(&work.before, before) && picture_write_grey(&work.after, after);
    if (done)
        printf("Wrote: %s and %s\n", before, after);
    free(work.input.pixels);
    free(work.before.pixels);
    free(work.after.pixels);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
