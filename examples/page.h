/* The image processing. A page is a (height, width) array of u8 grey levels, and `paper` is a bool array of the
 * same dims that is false on ink. Results and temporaries belong to the caller's scope. */
#ifndef BINARIZE_PAGE_H
#define BINARIZE_PAGE_H

#include <tilefire/tilefire.h>

/* Tells paper from ink by Sauvola's threshold, which follows the light across the page. */
tlf_array *page_find_paper(const tlf_array *page);

/* The standard deviation of the grey levels on blank paper, as one f32. NaN if no part of the page is blank. */
tlf_array *page_noise(const tlf_array *page, const tlf_array *paper);

typedef struct text_lines {
    int64_t count;
    bool vertical; /* the page lies on its side */
} text_lines;

tlf_status page_find_lines(const tlf_array *paper, text_lines *lines);

#endif
