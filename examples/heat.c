/* usage: heat [OUT]
 * Heat spreads from two hot patches through an insulated plate. Draws a stripe for every 5 degrees in OUT, a .png,
 * .jpg or .jpeg (default: heat.png). */
#include <stdio.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "picture.h"

enum { HEIGHT = 240, WIDTH = 360, STEPS = 2000, STRIPE_DEGREES = 5 };

static const double RATE = 0.2; /* above 0.25, the steps are unstable */
static const char STEP[] = "T around = at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1);\n"
                           "return at(0, 0) + rate * (around - 4 * at(0, 0));";

static tlf_status warm(tlf_array *plate, int top, int left, int side, double degrees)
{
    tlf_array *patch = tlf_slice(tlf_slice(plate, 0, top, top + side, 1), 1, left, left + side, 1);
    return tlf_assign(patch, tlf_real(plate, degrees));
}

static tlf_status diffuse(tlf_array *plate)
{
    /* A parameter's value can change without a new build. No heat crosses a border that repeats the edge. */
    const tlf_parameter rate = {"rate", tlf_real(plate, RATE)};
    const tlf_stencil_opts *opts =
        TLF_OPTS(tlf_stencil_opts, .border = TLF_BORDER_EDGE, .parameter_count = 1, .parameters = &rate);

    tlf_status status = TLF_OK;
    for (int step = 0; step < STEPS && status == TLF_OK; step++)
        status = tlf_stencil_into(plate, plate, STEP, 2, (int64_t[]){1, 1}, opts);
    return status;
}

static bool simulate(tlf_context *device, picture *stripes)
{
    tlf_array *plate = tlf_zeros(device, TLF_F32, 2, (int64_t[]){HEIGHT, WIDTH});
    if (warm(plate, 90, 80, 80, 100) != TLF_OK || warm(plate, 20, 220, 60, 80) != TLF_OK || diffuse(plate) != TLF_OK)
        return false;

    tlf_array *stripe = tlf_cast(tlf_div(plate, tlf_real(plate, STRIPE_DEGREES)), TLF_U8);
    tlf_array *is_white = tlf_equal(tlf_remainder(stripe, tlf_int(stripe, 2)), tlf_int(stripe, 0));
    float hottest, mean;
    if (tlf_to_host(is_white, stripes->pixels, picture_size(stripes)) != TLF_OK ||
        tlf_to_host(tlf_max(plate, TLF_ALL_AXES, NULL), &hottest, sizeof hottest) != TLF_OK ||
        tlf_to_host(tlf_mean(plate, TLF_ALL_AXES, NULL), &mean, sizeof mean) != TLF_OK)
        return false;
    printf("After %d steps: hottest %.2f, mean %.2f\n", STEPS, hottest, mean);
    return true;
}

int main(int argc, char **argv)
{
    const char *out = argc > 1 ? argv[1] : "heat.png";
    picture_init("heat");
    picture stripes;
    if (!picture_check_output(out, NULL, NULL) || !picture_allocate(&stripes, WIDTH, HEIGHT))
        return EXIT_FAILURE;

    tlf_context *device = tlf_open(NULL);
    tlf_scope *scope = tlf_scope_open();
    bool done = simulate(device, &stripes);
    tlf_scope_close(scope);
    tlf_close(device);

    if (!done)
        picture_complain("%s", tlf_error_message());
    done = done && picture_write_bilevel(&stripes, out);
    free(stripes.pixels);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
