/* Grey pictures in host memory, and their files. A function that fails says why on stderr. */
#ifndef BINARIZE_PICTURE_H
#define BINARIZE_PICTURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct picture {
    int width, height;
    uint8_t *pixels; /* row by row; the owner frees them */
} picture;

static inline size_t picture_size(const picture *image)
{
    return (size_t)image->width * (size_t)image->height;
}

bool picture_allocate(picture *image, int width, int height);

/* Reads a PNG or a JPEG, whatever its name. Colour becomes brightness, and what is transparent becomes white.
 * libgd ignores EXIF orientation, and the colour key of an RGB PNG. */
bool picture_read(picture *image, const char *path);

/* Writes a 1-bit PNG: black where a pixel is 0, and white elsewhere. */
bool picture_write_bilevel(const picture *image, const char *path);

/* Writes a PNG with all 256 grey levels. */
bool picture_write_grey(const picture *image, const char *path);

#endif
