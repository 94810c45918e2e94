/* A page to work on when the user brings none. */
#include <math.h>

#include <vips/vips.h>

#include "sample_page.h"
#include "scoped_image.h"

enum { SHEET_WIDTH = 1280, SHEET_HEIGHT = 960, MARGIN = 72, LINE_PITCH = 52 };

#define FONT "sans 32"
#define INK_REFLECTANCE 0.3
#define NOISE_LEVEL 4.0

static const char *const text[] = {
    "A PAGE IN BAD LIGHT",
    "The lamp stands at the top left, and a hand has thrown its",
    "shadow over the lower half of this sheet. Paper in the shade",
    "is darker than ink under the lamp, so no single threshold",
    "can tell the two apart everywhere.",
    "Sauvola's method gives every pixel a threshold of its own,",
    "made from the mean and the standard deviation of the pixels",
    "around it. Summed one by one, a window of 25 by 25 takes",
    "625 additions. From a summed-area table it takes three, and",
    "the table is two scans: along the rows, then down the columns.",
    "The page is then cut into patches, and those without ink",
    "show how noisy the camera was. Last, the ink in each row is",
    "added up, for the page and for its transpose, to count the",
    "lines and to see which way they run.",
    "If you can read this line, down here in the darkest corner,",
    "then all of that has worked on your device.",
};

/* Returns, in memory, how much of each pixel the ink covers, from 0 to 255. */
static VipsImage *typeset(void)
{
    g_autoptr(scoped_image) sheet = NULL;
    if (vips_black(&sheet, SHEET_WIDTH, SHEET_HEIGHT, NULL))
        return NULL;
    for (int line = 0; line < (int)(sizeof text / sizeof *text); line++) {
        g_autoptr(scoped_image) letters = NULL;
        g_autoptr(scoped_image) so_far = g_steal_pointer(&sheet);
        if (vips_text(&letters, text[line], "font", FONT, NULL) ||
            vips_insert(so_far, letters, &sheet, MARGIN, MARGIN + line * LINE_PITCH, NULL))
            return NULL;
    }
    return vips_image_copy_memory(sheet);
}

/* The grey level of bare paper, where u and v run from 0 to 1 across and down the page. */
static double light(double u, double v)
{
    double lamp = 240 - 60 * u - 40 * v;
    double shadow = exp(-8 * ((u - 0.7) * (u - 0.7) + (v - 0.8) * (v - 0.8)));
    return lamp * (1 - 0.6 * shadow);
}

/* Box and Muller's transform. */
static double gaussian(GRand *generator)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(generator)));
    return radius * cos(2 * G_PI * g_rand_double(generator));
}

bool sample_page_draw(picture *image)
{
    g_autoptr(scoped_image) sheet = typeset();
    if (!sheet) {
        picture_complain("cannot draw the sample page: %s", vips_error_buffer());
        return false;
    }
    if (!picture_allocate(image, SHEET_WIDTH, SHEET_HEIGHT))
        return false;

    const uint8_t *ink = vips_image_get_data(sheet);
    g_autoptr(GRand) generator = g_rand_new_with_seed(1);
    uint8_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            double blank = 1 - *ink++ / 255.0;
            double reflectance = INK_REFLECTANCE + (1 - INK_REFLECTANCE) * blank;
            double grey = reflectance * light((double)x / image->width, (double)y / image->height);
            *pixel++ = (uint8_t)lround(fmin(fmax(grey + NOISE_LEVEL * gaussian(generator), 0), 255));
        }
    }
    return true;
}
