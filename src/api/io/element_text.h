/* One element, as it lies in memory, written as text. */
#ifndef TILEFIRE_API_IO_ELEMENT_TEXT_H
#define TILEFIRE_API_IO_ELEMENT_TEXT_H

#include "core/dtype.h"

typedef struct element_text {
    char text[64];
} element_text;

/* Floats get `digits` significant digits, at most 17, in the thread's locale. */
element_text element_format(const void *stored, tlf_dtype dtype, int digits);

#endif
