#include "picture.h"

#include <err.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gd.h>
#include <gd_errors.h>

enum { PNG_FIRST_BYTE = 0x89, JPEG_FIRST_BYTE = 0xFF };

/* libgd reports through a callback that takes no context. Its first complaint is the one that names the cause. */
static char complaint[256];

static void note_complaint(int priority, const char *format, va_list arguments)
{
    if (*complaint || priority > GD_NOTICE)
        return;
    vsnprintf(complaint, sizeof complaint, format, arguments);
    complaint[strcspn(complaint, "\n")] = '\0';
}

static bool fail(const char *action, const char *path, const char *reason)
{
    warnx("cannot %s %s: %s", action, path, reason);
    return false;
}

bool picture_allocate(picture *image, int width, int height)
{
    *image = (picture){.width = width, .height = height};
    image->pixels = malloc(picture_size(image));
    if (!image->pixels)
        warnx("no memory for %d x %d pixels", width, height);
    return image->pixels != NULL;
}

/* Rec. 601 luma, over white paper. The weights add up to 1000, so grey pixels keep their value. */
static uint8_t brightness(gdImagePtr image, int x, int y)
{
    int colour = gdImageGetTrueColorPixel(image, x, y);
    int luma =
        (299 * gdTrueColorGetRed(colour) + 587 * gdTrueColorGetGreen(colour) + 114 * gdTrueColorGetBlue(colour) + 500) /
        1000;
    return (uint8_t)(luma + (255 - luma) * gdTrueColorGetAlpha(colour) / gdAlphaTransparent);
}

/* NULL leaves the reason in `*problem`. */
static gdImagePtr decode(FILE *file, const char **problem)
{
    int first = ungetc(getc(file), file);
    if (first != PNG_FIRST_BYTE && first != JPEG_FIRST_BYTE) {
        *problem = ferror(file) ? strerror(errno) : "it is not a PNG or a JPEG";
        return NULL;
    }

    *complaint = '\0';
    gdSetErrorMethod(note_complaint);
    gdImagePtr image = first == PNG_FIRST_BYTE ? gdImageCreateFromPng(file) : gdImageCreateFromJpegEx(file, 0);
    gdClearErrorMethod();
    *problem = *complaint ? complaint : "the file is damaged";

    /* libjpeg only warns of a file that is cut short, and makes up the rest of the picture. */
    if (image && strstr(complaint, "Premature end")) {
        gdImageDestroy(image);
        *problem = "the file is cut short";
        return NULL;
    }
    return image;
}

bool picture_read(picture *image, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail("read", path, strerror(errno));
    const char *problem;
    gdImagePtr decoded = decode(file, &problem);
    fclose(file);
    if (!decoded)
        return fail("read", path, problem);

    if (*complaint)
        warnx("warning: %s: %s", path, complaint);

    bool allocated = picture_allocate(image, gdImageSX(decoded), gdImageSY(decoded));
    uint8_t *pixel = image->pixels;
    for (int y = 0; allocated && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            *pixel++ = brightness(decoded, x, y);
    gdImageDestroy(decoded);
    return allocated;
}

/* With a palette of evenly spaced greys; a pixel past its end is white. The caller frees the bytes with gdFree. */
static void *encode(const picture *image, int levels, int *size)
{
    gdImagePtr canvas = gdImageCreate(image->width, image->height);
    if (!canvas)
        return NULL;
    int white = levels - 1;
    for (int grey = 0; grey <= 255; grey += 255 / white)
        gdImageColorAllocate(canvas, grey, grey, grey);
    const uint8_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, pixel++)
            gdImageSetPixel(canvas, x, y, *pixel < white ? *pixel : white);
    void *bytes = gdImagePngPtr(canvas, size);
    gdImageDestroy(canvas);
    return bytes;
}

/* Encodes in memory first, because libgd does not report a write that fails. */
static bool write_png(const picture *image, int levels, const char *path)
{
    int size;
    void *bytes = encode(image, levels, &size);
    if (!bytes)
        return fail("write", path, "out of memory");

    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, size, 1, file) == 1;
    if (file && fclose(file) != 0)
        written = false;
    if (!written)
        fail("write", path, strerror(errno));
    gdFree(bytes);
    return written;
}

bool picture_write_bilevel(const picture *image, const char *path)
{
    return write_png(image, 2, path);
}

bool picture_write_grey(const picture *image, const char *path)
{
    return write_png(image, 256, path);
}
