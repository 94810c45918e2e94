/* Arrays as text, in nested brackets with aligned columns. Only the elements that are shown leave the device. */
#ifndef TILEFIRE_PRINT_H
#define TILEFIRE_PRINT_H

#include <stdio.h>

#include <tilefire/error.h>

typedef struct tlf_print_opts {
    size_t size;
    int digits;    /* significant, up to 17; by default 4 for f16, 6 for f32 and 8 for f64 */
    int threshold; /* an array with more elements is abbreviated; default 1000, at most 65536 */
    int edge;      /* elements shown at each end of an abbreviated axis; default 3, and fewer past 65536 in all */
    int width;     /* of a line; default 80 */
    int indent;    /* spaces before each line but the first, for text that follows a prefix */
} tlf_print_opts;

/* The text, with no newline at its end. The caller passes it to tlf_free. */
TLF_API char *tlf_to_text(const tlf_array *x, const tlf_print_opts *opts);

/* Writes a line with the type and the dims, then that text and a newline. */
TLF_API tlf_status tlf_print(FILE *stream, const tlf_array *x, const tlf_print_opts *opts);

#endif
