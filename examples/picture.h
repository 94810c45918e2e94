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

/* Starts libvips, or exits. It comes before anything else here. `program` is the name that messages start with. */
void picture_init(const char *program);

/* Prints the program's name and a line on stderr. */
__attribute__((format(printf, 1, 2))) void picture_complain(const char *format, ...);

bool picture_allocate(picture *image, int width, int height);

/* Reads a PNG or a JPEG, whatever its name, and turns it as its EXIF orientation says. Colour becomes brightness, and
 * what is transparent becomes white. */
bool picture_read(picture *image, const char *path);

/* For use before the work starts: checks that `path` names a PNG or a JPEG that can be written, and that it is not the
 * file `other` (which may be NULL) by any name. `role` is what the message calls that file, such as "the input". */
bool picture_check_output(const char *path, const char *other, const char *role);

/* Both write the format that the name asks for. If they fail, a file that was there stays as it was. */
bool picture_write_bilevel(const picture *image, const char *path); /* black where a pixel is 0, and white elsewhere */
bool picture_write_grey(const picture *image, const char *path);

#endif
