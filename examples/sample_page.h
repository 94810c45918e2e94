#ifndef BINARIZE_SAMPLE_PAGE_H
#define BINARIZE_SAMPLE_PAGE_H

#include "picture.h"

/* Draws a page of text as a phone would see it: unevenly lit, and noisy. */
bool sample_page_draw(picture *image);

#endif
