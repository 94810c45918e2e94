#include "page.h"

#include <math.h>

/* Sauvola and Pietikäinen, "Adaptive document image binarization" (2000). */
enum { SAUVOLA_WINDOW = 25 };
#define SAUVOLA_K 0.2
#define SAUVOLA_R 128.0

enum { NOISE_WINDOW = 8 };

/* A window's sum is the running sum at its last element, less the one just before its first. */
static tlf_array *window_difference(const tlf_array *running, int axis)
{
    return tlf_sub(tlf_slice(running, axis, SAUVOLA_WINDOW, -1, 1),
                   tlf_slice(running, axis, 0, -1 - SAUVOLA_WINDOW, 1));
}

/* The sum over the window around each pixel, from a summed-area table. The table of a large page wraps around, but
 * a window's sum fits 32 bits, so the differences are exact. In f32 they would lose the variance altogether. */
static tlf_array *window_sums(const tlf_array *image)
{
    const tlf_scan_opts *in_u32 = TLF_OPTS(tlf_scan_opts, .dtype = TLF_U32);
    const int64_t margins[] = {SAUVOLA_WINDOW / 2 + 1, SAUVOLA_WINDOW / 2 + 1};
    tlf_array *padded = tlf_pad(image, 2, margins, margins, TLF_BORDER_CONSTANT);
    tlf_array *table = tlf_scan(tlf_scan(padded, TLF_SUM, 1, in_u32), TLF_SUM, 0, in_u32);
    return tlf_cast(window_difference(window_difference(table, 0), 1), TLF_I64);
}

tlf_array *page_find_paper(const tlf_array *page)
{
    /* Windows stop at the edge of the page, so each has its own count. */
    tlf_array *grey = tlf_cast(page, TLF_U32);
    tlf_array *count = window_sums(tlf_cast(tlf_equal(page, page), TLF_U32));
    tlf_array *sum = window_sums(grey);
    tlf_array *squares = window_sums(tlf_mul(grey, grey));

    /* The variance times count^2, still in integers: nothing has been rounded yet. */
    tlf_array *spread = tlf_sub(tlf_mul(count, squares), tlf_mul(sum, sum));
    tlf_array *mean = tlf_div(tlf_cast(sum, TLF_F32), tlf_cast(count, TLF_F32));
    tlf_array *deviation = tlf_div(tlf_sqrt(tlf_cast(spread, TLF_F32)), tlf_cast(count, TLF_F32));

    /* threshold = mean * (1 + k * (deviation / R - 1)) */
    tlf_array *contrast = tlf_sub(tlf_div(deviation, tlf_real(page, SAUVOLA_R)), tlf_real(page, 1));
    tlf_array *threshold = tlf_mul(mean, tlf_add(tlf_real(page, 1), tlf_mul(tlf_real(page, SAUVOLA_K), contrast)));
    return tlf_greater(page, threshold);
}

/* Cuts an image into patches that do not overlap, one to a row. */
static tlf_array *cut_into_patches(const tlf_array *image)
{
    if (!image)
        return NULL;
    const int64_t *dims = tlf_dims(image);
    int64_t height = dims[0] < NOISE_WINDOW ? dims[0] : NOISE_WINDOW;
    int64_t width = dims[1] < NOISE_WINDOW ? dims[1] : NOISE_WINDOW;
    return tlf_unwrap(image, height, width, TLF_OPTS(tlf_patch_opts, .stride = {height, width}));
}

/* The light hardly changes across a small patch, so where there is no ink, what varies is noise. */
tlf_array *page_noise(const tlf_array *page, const tlf_array *paper)
{
    tlf_array *is_blank = tlf_all(cut_into_patches(paper), TLF_AXIS(-1), NULL);
    tlf_array *variances =
        tlf_var(cut_into_patches(page), TLF_AXIS(-1), TLF_OPTS(tlf_reduce_opts, .dtype = TLF_F32, .ddof = 1));
    tlf_array *of_blanks = tlf_where(is_blank, variances, tlf_real(page, NAN));
    return tlf_sqrt(tlf_mean(of_blanks, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .skip_nan = true)));
}

/* The share of each row that is ink. Lines of text that run along the rows show as stripes. */
static tlf_array *ink_profile(const tlf_array *paper)
{
    tlf_array *ink = tlf_equal(paper, tlf_int(paper, 0));
    return tlf_mean(ink, TLF_AXIS(-1), TLF_OPTS(tlf_reduce_opts, .dtype = TLF_F32));
}

/* Each element less the one before it. */
static tlf_array *steps(const tlf_array *vector)
{
    return tlf_sub(tlf_slice(vector, 0, 1, TLF_EDGE, 1), tlf_slice(vector, 0, 0, -1, 1));
}

/* Postl's measure of how well rows line up with the text: the profile jumps at the edges of every line. */
static tlf_array *sharpness(const tlf_array *profile)
{
    tlf_array *jumps = steps(profile);
    return tlf_mean(tlf_mul(jumps, jumps), TLF_ALL_AXES, NULL);
}

/* A line starts where the profile rises past its mean, and lasts until it falls to half of that. With one level
 * for both, the thin waist of a line would split it in two. */
static tlf_array *count_stripes(const tlf_array *profile)
{
    tlf_array *high = tlf_mean(profile, TLF_ALL_AXES, NULL);
    tlf_array *is_text = tlf_greater(profile, high);
    tlf_array *is_gap = tlf_less_equal(profile, tlf_mul(high, tlf_real(profile, 0.5)));

    /* Gaps seen so far number the stretches between them, and each stretch that has text is one line. */
    tlf_array *stretch = tlf_scan(is_gap, TLF_SUM, 0, NULL);
    tlf_array *text_stretch = tlf_where(is_text, stretch, tlf_int(profile, -1));
    tlf_array *latest = tlf_scan(text_stretch, TLF_MAX, 0, TLF_OPTS(tlf_scan_opts, .exclusive = true));
    tlf_array *starts_line = tlf_mul(is_text, tlf_greater(text_stretch, latest));
    return tlf_count_nonzero(starts_line, TLF_ALL_AXES, NULL);
}

tlf_status page_find_lines(const tlf_array *paper, text_lines *lines)
{
    tlf_array *upright = ink_profile(paper), *sideways = ink_profile(tlf_transpose(paper, NULL));
    tlf_array *is_vertical = tlf_greater(sharpness(sideways), sharpness(upright));
    tlf_status status = tlf_to_host(is_vertical, &lines->vertical, sizeof lines->vertical);
    if (status != TLF_OK)
        return status;
    return tlf_to_host(count_stripes(lines->vertical ? sideways : upright), &lines->count, sizeof lines->count);
}
