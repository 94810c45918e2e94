/* A page to work on when the user brings none. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <gd.h>
#include <gdfontg.h>

#include "sample_page.h"

enum { SHEET_WIDTH = 640, SHEET_HEIGHT = 480, MARGIN = 36, LINE_PITCH = 26, ZOOM = 2 };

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

/* Black text on white, enlarged so that its edges are soft. */
static gdImagePtr typeset(void)
{
    gdImagePtr sheet = gdImageCreateTrueColor(SHEET_WIDTH, SHEET_HEIGHT);
    if (!sheet)
        return NULL;
    gdImageFilledRectangle(sheet, 0, 0, SHEET_WIDTH - 1, SHEET_HEIGHT - 1, gdTrueColor(255, 255, 255));

    /* The font has a fixed pitch. Ragged starts keep its letters from lining up in columns, as print does not. */
    gdFontPtr font = gdFontGetGiant();
    for (int line = 0; line < (int)(sizeof text / sizeof *text); line++)
        gdImageString(sheet, font, MARGIN + line * 4 % font->w, MARGIN + line * LINE_PITCH, (unsigned char *)text[line],
                      gdTrueColor(0, 0, 0));

    gdImageSetInterpolationMethod(sheet, GD_TRIANGLE);
    gdImagePtr enlarged = gdImageScale(sheet, ZOOM * SHEET_WIDTH, ZOOM * SHEET_HEIGHT);
    gdImageDestroy(sheet);
    return enlarged;
}

/* The grey level of bare paper, where u and v run from 0 to 1 across and down the page. */
static double light(double u, double v)
{
    double lamp = 240 - 60 * u - 40 * v;
    double shadow = exp(-8 * ((u - 0.7) * (u - 0.7) + (v - 0.8) * (v - 0.8)));
    return lamp * (1 - 0.6 * shadow);
}

/* Box and Muller's transform. */
static double gaussian(unsigned short state[3])
{
    double radius = sqrt(-2 * log(1 - erand48(state)));
    return radius * cos(2 * M_PI * erand48(state));
}

bool sample_page_draw(picture *image)
{
    gdImagePtr sheet = typeset();
    if (!sheet) {
        fputs("binarize: no memory for the sample page\n", stderr);
        return false;
    }

    bool allocated = picture_allocate(image, gdImageSX(sheet), gdImageSY(sheet));
    unsigned short state[3] = {1, 2, 3};
    uint8_t *pixel = image->pixels;
    for (int y = 0; allocated && y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            double blank = gdTrueColorGetGreen(gdImageGetTrueColorPixel(sheet, x, y)) / 255.0;
            double reflectance = INK_REFLECTANCE + (1 - INK_REFLECTANCE) * blank;
            double grey = reflectance * light((double)x / image->width, (double)y / image->height);
            *pixel++ = (uint8_t)lround(fmin(fmax(grey + NOISE_LEVEL * gaussian(state), 0), 255));
        }
    }
    gdImageDestroy(sheet);
    return allocated;
}
