/* Giving the names that a text declares a number, so that several texts, or one text several times, can share a
 * program. This reads words and brackets, and does not parse: it misses a name that only a macro's expansion declares.
 */
#ifndef TILEFIRE_CORE_SOURCE_NAMES_H
#define TILEFIRE_CORE_SOURCE_NAMES_H

#include "core/source_text.h"

enum { MOST_NAMES = 1024 }; /* any more keep their names */

/* They point into the texts. */
typedef struct source_names {
    int count;
    source_token tokens[MOST_NAMES];
} source_names;

/* The first adds the text's macros, and the second the functions, types and constants at its top level. */
void source_names_find_macros(source_names *names, const char *text);
void source_names_find(source_names *names, const char *text);

/* Writes `text`, with "_" and the number after each of the names. */
void source_write_renamed(FILE *out, const char *text, const source_names *names, int number);

#endif
