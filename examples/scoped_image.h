/* g_autoptr(scoped_image) is a libvips image that is released at the end of its block. libvips 8.14 does not define
 * this for VipsImage, and a definition under that name would clash with any release that does. */
#ifndef BINARIZE_SCOPED_IMAGE_H
#define BINARIZE_SCOPED_IMAGE_H

#include <vips/vips.h>

typedef VipsImage scoped_image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scoped_image, g_object_unref)

#endif
