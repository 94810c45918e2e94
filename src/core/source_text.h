/* OpenCL C that a user wrote, on its way into a program. */
#ifndef TILEFIRE_CORE_SOURCE_TEXT_H
#define TILEFIRE_CORE_SOURCE_TEXT_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "platform/text_stream.h"

/* Fails if `source`, which a message calls `what`, is NULL or too long, or includes a file: the caches would not see
 * that file change. The collectives are allowed only if `wants_collectives` is not NULL. */
bool source_text_check(const char *source, const char *what, bool *wants_collectives);

/* Fails unless `name` is an identifier. */
bool source_name_check(const char *name, const char *what);

const char *without_byte_order_mark(const char *source);

/* A word, a number or one other character. At the end of the source, it is empty. */
typedef struct source_token {
    const char *start, *end;
} source_token;

/* The first at or after `at`, passing over spaces and comments. */
source_token source_next_token(const char *at);
source_token source_first_token(const char *source); /* ... and over a byte order mark */

bool source_token_is_name(source_token token);

static inline bool source_token_is(source_token token, const char *text)
{
    return (size_t)(token.end - token.start) == strlen(text) && strncmp(token.start, text, strlen(text)) == 0;
}

/* Whether it has that word, other than after a dot. */
bool source_mentions(const char *source, const char *word);

/* Whether it has a `return` with more than a semicolon after it. */
bool source_returns_value(const char *source);

/* Whether it is one expression, with at most a semicolon after it, that does not mention `output`. */
bool source_is_expression(const char *source, const char *output);

/* How many words that hold `stem` stand before a parenthesis. It does not parse, so comments count too. */
int source_count_calls(const char *source, const char *stem);

/* Writes a source that has been checked, so that the compiler calls it `label` and counts its lines from 1. */
void source_text_write(FILE *out, const char *label, const char *source);

/* NVIDIA and Oclgrind ignore #line. This gives their log with each place in `program` named and counted as #line would
 * have it. The caller frees it. */
char *source_text_renumber(const char *log, const char *program);

/* Closes a stream, and gives its text, which the caller frees; or fails if opening or any write did. */
char *text_close(text_stream *stream);

#endif
