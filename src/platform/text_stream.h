/* A stream that writes to memory. */
#ifndef TILEFIRE_PLATFORM_TEXT_STREAM_H
#define TILEFIRE_PLATFORM_TEXT_STREAM_H

#include <stdbool.h>
#include <stdio.h>

typedef struct text_stream {
    FILE *out;
    char *text;
    size_t size;
} text_stream;

bool text_open(text_stream *stream);

/* The text, which the caller frees; NULL if opening or any write failed. */
char *text_finish(text_stream *stream);

#endif
