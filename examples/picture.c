#include "picture.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <vips/vips.h>

#include "paths.h"
#include "scoped_image.h"

void picture_complain(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), message);
}

static bool fail(const char *action, const char *path, const char *reason)
{
    picture_complain("cannot %s %s: %s", action, path, reason);
    return false;
}

/* libvips keeps a line for each failure. The first one names the cause. */
static bool fail_in_libvips(const char *action, const char *path, const char *reason)
{
    const char *lines = vips_error_buffer();
    picture_complain("cannot %s %s: %s (%.*s)", action, path, reason, (int)strcspn(lines, "\n"), lines);
    vips_error_clear();
    return false;
}

static void ignore_warning(const char *domain, GLogLevelFlags level, const char *message, void *context)
{
    (void)domain, (void)level, (void)message, (void)context;
}

void picture_init(const char *program)
{
    g_set_prgname(program);
    /* Damage to the pixels comes back as an error. Warnings repeat it, or are about metadata. */
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
    if (VIPS_INIT(program)) {
        picture_complain("cannot start libvips: %s", vips_error_buffer());
        exit(EXIT_FAILURE);
    }
    /* With more threads, libvips 8.14 can lose a decoder's error and return part of a picture. */
    vips_concurrency_set(1);
    /* No operation is repeated, so a cache would only keep decoded pictures in memory. */
    vips_cache_set_max(0);
}

bool picture_allocate(picture *image, int width, int height)
{
    *image = (picture){.width = width, .height = height};
    image->pixels = malloc(picture_size(image));
    if (!image->pixels)
        picture_complain("no memory for %d x %d pixels", width, height);
    return image->pixels != NULL;
}

/* Rec. 601 luma, over white paper. The weights add up to 1000, so grey pixels keep their value. */
static uint8_t brightness(const uint8_t *rgb, int alpha)
{
    int luma = (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] + 500) / 1000;
    return (uint8_t)((luma * alpha + 255 * (255 - alpha) + 127) / 255);
}

/* Without a profile of its own, CMYK means that each ink takes away its share of the light, as other readers have it.
 * libvips would assume a printing profile instead, and shift the greys. */
static int convert_to_rgb(VipsImage *image, VipsImage **rgb)
{
    if (vips_image_get_interpretation(image) != VIPS_INTERPRETATION_CMYK ||
        vips_image_get_typeof(image, VIPS_META_ICC_NAME))
        return vips_colourspace(image, rgb, VIPS_INTERPRETATION_sRGB, NULL);
    g_autoptr(scoped_image) light = NULL;
    g_autoptr(scoped_image) colours = NULL;
    g_autoptr(scoped_image) black = NULL;
    g_autoptr(scoped_image) product = NULL;
    return vips_invert(image, &light, NULL) || vips_extract_band(light, &colours, 0, "n", 3, NULL) ||
           vips_extract_band(light, &black, 3, NULL) || vips_multiply(colours, black, &product, NULL) ||
           vips_linear1(product, rgb, 1.0 / 255, 0.5, NULL);
}

/* Returns the picture upright and in memory, as 8-bit RGB with or without alpha, or NULL. */
static VipsImage *decode(const char *path)
{
    VipsSource *source = vips_source_new_from_file(path);
    if (!source)
        return NULL;
    /* libjpeg only warns of damaged data, and makes up the rest of the picture. */
    g_autoptr(scoped_image) stored = vips_image_new_from_source(source, "", "fail_on", VIPS_FAIL_ON_WARNING, NULL);
    g_object_unref(source);

    g_autoptr(scoped_image) upright = NULL;
    g_autoptr(scoped_image) rgb = NULL;
    g_autoptr(scoped_image) bytes = NULL;
    if (!stored || vips_autorot(stored, &upright, NULL) || convert_to_rgb(upright, &rgb) ||
        vips_cast_uchar(rgb, &bytes, NULL))
        return NULL;
    return vips_image_copy_memory(bytes);
}

bool picture_read(picture *image, const char *path)
{
    if (access(path, R_OK) != 0)
        return fail("read", path, strerror(errno));
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail("read", path, strerror(EISDIR));

    g_autoptr(scoped_image) decoded = decode(path);
    if (!decoded)
        return fail_in_libvips("read", path, "it is damaged, cut short or not a picture");
    if (!picture_allocate(image, vips_image_get_width(decoded), vips_image_get_height(decoded)))
        return false;

    int bands = vips_image_get_bands(decoded);
    const uint8_t *colour = vips_image_get_data(decoded);
    for (size_t i = 0; i < picture_size(image); i++, colour += bands)
        image->pixels[i] = brightness(colour, bands > 3 ? colour[3] : 255);
    return true;
}

/* The format that a name asks for, with its options, as libvips spells them. NULL if it asks for neither. */
static const char *format_for(const char *path, bool bilevel)
{
    const char *suffix = strrchr(path, '.');
    if (suffix && strcasecmp(suffix, ".png") == 0)
        return bilevel ? ".png[bitdepth=1]" : ".png";
    if (suffix && (strcasecmp(suffix, ".jpg") == 0 || strcasecmp(suffix, ".jpeg") == 0))
        return ".jpg[Q=95]";
    return NULL;
}

/* The file that a write to `path` replaces, which is not `path` if that is a symbolic link. It is for g_free. */
static char *destination_of(const char *path)
{
    char *resolved = path_resolve(path), *destination = g_strdup(resolved ? resolved : path);
    free(resolved);
    return destination;
}

/* A file that does not exist yet has no identity, but its folder does. */
static bool is_same_file(const char *a, const char *b)
{
    g_autofree char *folder_a = g_path_get_dirname(a), *name_a = g_path_get_basename(a);
    g_autofree char *folder_b = g_path_get_dirname(b), *name_b = g_path_get_basename(b);
    return paths_lead_to_one_place(a, b) ||
           (paths_lead_to_one_place(folder_a, folder_b) && paths_spell_one_name(name_a, name_b));
}

bool picture_check_output(const char *path, const char *other, const char *role)
{
    if (other && is_same_file(path, other)) {
        picture_complain("cannot write %s: it is the same file as %s, %s", path, role, other);
        return false;
    }
    if (!format_for(path, false))
        return fail("write", path, "the name must end in .png, .jpg or .jpeg");

    /* Renaming over a file would ignore both its kind and its permissions. */
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail("write", path, "it is not a regular file");
    g_autofree char *destination = destination_of(path), *folder = g_path_get_dirname(destination);
    if ((exists && access(path, W_OK) != 0) || access(folder, W_OK) != 0)
        return fail("write", path, strerror(errno));
    return true;
}

/* GLib writes a temporary file beside the old one, and renames it only when it is complete. */
static bool replace_file(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    int mode = stat(path, &old) == 0 ? (int)(old.st_mode & 0777) : 0666;
    g_autofree char *destination = destination_of(path);
    g_autoptr(GError) error = NULL;
    return g_file_set_contents_full(destination, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, mode, &error) ||
           fail("write", path, error->message);
}

static bool write_picture(const picture *image, bool bilevel, const char *path)
{
    if (!picture_check_output(path, NULL, NULL))
        return false;

    g_autoptr(scoped_image) grey = vips_image_new_from_memory(image->pixels, picture_size(image), image->width,
                                                              image->height, 1, VIPS_FORMAT_UCHAR);
    g_autoptr(scoped_image) black_and_white = NULL;
    g_autofree void *bytes = NULL;
    size_t size;
    if (!grey || (bilevel && vips_notequal_const1(grey, &black_and_white, 0, NULL)) ||
        vips_image_write_to_buffer(bilevel ? black_and_white : grey, format_for(path, bilevel), &bytes, &size, NULL))
        return fail_in_libvips("write", path, "the picture cannot be encoded");
    return replace_file(path, bytes, size);
}

bool picture_write_bilevel(const picture *image, const char *path)
{
    return write_picture(image, true, path);
}

bool picture_write_grey(const picture *image, const char *path)
{
    return write_picture(image, false, path);
}
