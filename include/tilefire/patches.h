/* Images to patches and back (im2col and col2im). */
#ifndef TILEFIRE_PATCHES_H
#define TILEFIRE_PATCHES_H

#include <tilefire/base.h>

/* Pairs are {vertical, horizontal}. No value here, nor a window's side, may exceed 2^31 - 1. */
typedef struct tlf_patch_opts {
    size_t size;
    int64_t stride[2];   /* between patches; default 1 */
    int64_t padding[2];  /* zeros on each side of the image */
    int64_t dilation[2]; /* between a patch's elements; default 1 */
    bool columns;        /* patches are columns: the last two axes of the patch array are swapped */
} tlf_patch_opts;

/* (..., H, W) -> (..., patches, height * width), with the patches and the elements of each in row-major order.
 * Along each axis there are (H + 2 * padding - dilation * (height - 1) - 1) / stride + 1 patches; a window that
 * does not fit the padded image is an error. */
TLF_API tlf_array *tlf_unwrap(const tlf_array *image, int64_t height, int64_t width, const tlf_patch_opts *opts);

/* The adjoint of unwrap: (..., patches, height * width) -> (..., image_height, image_width), of the same type.
 * Overlaps add (bool: or), padding is dropped, and pixels that no patch covers are 0. */
TLF_API tlf_array *tlf_wrap(const tlf_array *patches, int64_t image_height, int64_t image_width, int64_t height,
                            int64_t width, const tlf_patch_opts *opts);

#endif
