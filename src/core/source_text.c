#include "core/source_text.h"

#include <stdlib.h>

#include "core/error.h"

enum { LONGEST_SOURCE = 1 << 20, LONGEST_NAME = 255 };
static const char NAME_CHARACTERS[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const char *without_byte_order_mark(const char *source)
{
    return strncmp(source, "\xef\xbb\xbf", 3) == 0 ? source + 3 : source;
}

/* What follows the word in an #include line; NULL for any other line. */
static const char *included_by(const char *line)
{
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    return strncmp(line, "include", 7) == 0 ? line + 7 + strspn(line + 7, " \t") : NULL;
}

/* The length of that header's name, with its brackets or quotes, if `file` starts with it; otherwise 0. */
static size_t collectives_length(const char *file)
{
    static const char NAME[] = "tilefire/collectives.cl";
    size_t length = strlen(NAME);
    bool named = (*file == '<' || *file == '"') && strncmp(file + 1, NAME, length) == 0;
    return named && file[length + 1] == (*file == '<' ? '>' : '"') ? length + 2 : 0;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return line + (line[0] == '\r' && line[1] == '\n' ? 2 : *line != '\0');
}

bool source_text_check(const char *source, const char *what, bool *wants_collectives)
{
    if (!source)
        return FAIL(TLF_ERROR_VALUE, "the %s is NULL", what);
    if (strnlen(source, LONGEST_SOURCE + 1) > LONGEST_SOURCE)
        return FAIL(TLF_ERROR_VALUE, "the %s is longer than 1 MiB (%d bytes)", what, LONGEST_SOURCE);
    int number = 1;
    for (const char *line = without_byte_order_mark(source); *line; line = next_line(line), number++) {
        const char *file = included_by(line);
        size_t length = file && wants_collectives ? collectives_length(file) : 0;
        if (file && (!length || included_by(file + length))) /* the rest of the line will stand as a line */
            return FAIL(TLF_ERROR_VALUE, "line %d of the %s includes a file%s; put its text there instead", number,
                        what, wants_collectives ? " other than <tilefire/collectives.cl>" : "");
        if (file)
            *wants_collectives = true;
    }
    return true;
}

bool source_name_check(const char *name, const char *what)
{
    if (!name)
        return FAIL(TLF_ERROR_VALUE, "the name of a %s is NULL", what);
    size_t length = strspn(name, NAME_CHARACTERS);
    return (length > 0 && length <= LONGEST_NAME && !name[length] && (*name < '0' || *name > '9')) ||
           FAIL(TLF_ERROR_VALUE, "%s \"%.100s\" is not an identifier of up to %d characters", what, name, LONGEST_NAME);
}

source_token source_next_token(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *comment_end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (at[0] == '/' && at[1] == '*')
            at = comment_end ? comment_end + 2 : at + strlen(at);
        else if (at[0] == '/' && at[1] == '/')
            at = next_line(at);
        else
            break;
    }
    size_t length = strspn(at, NAME_CHARACTERS);
    return (source_token){at, at + (length ? length : *at != '\0')};
}

source_token source_first_token(const char *source)
{
    return source_next_token(without_byte_order_mark(source));
}

bool source_token_is_name(source_token token)
{
    return *token.start && strchr(NAME_CHARACTERS + 10, *token.start);
}

bool source_mentions(const char *source, const char *word)
{
    bool follows_dot = false;
    for (source_token next = source_first_token(source); *next.start; next = source_next_token(next.end)) {
        if (!follows_dot && source_token_is(next, word))
            return true;
        follows_dot = *next.start == '.';
    }
    return false;
}

bool source_returns_value(const char *source)
{
    for (source_token next = source_first_token(source); *next.start; next = source_next_token(next.end))
        if (source_token_is(next, "return") && !strchr(";", *source_next_token(next.end).start))
            return true;
    return false;
}

bool source_is_expression(const char *source, const char *output)
{
    for (source_token next = source_first_token(source); *next.start; next = source_next_token(next.end))
        if (*next.start == ';' && *source_next_token(next.end).start)
            return false;
    return !source_mentions(source, output);
}

int source_count_calls(const char *source, const char *stem)
{
    int count = 0;
    for (const char *at = source; (at = strstr(at, stem));) {
        at += strspn(at, NAME_CHARACTERS);
        count += at[strspn(at, " \t\r\n")] == '(';
    }
    return count;
}

void source_text_write(FILE *out, const char *label, const char *source)
{
    fprintf(out, "#line 1 \"%s\"\n", label);
    for (const char *line = without_byte_order_mark(source); *line; line = next_line(line)) {
        const char *file = included_by(line), *kept = file ? file + collectives_length(file) : line;
        fprintf(out, "%.*s\n", (int)strcspn(kept, "\r\n"), kept);
    }
}

static void write_place(FILE *out, const char *program, long line)
{
    static const char MARK[] = "#line 1 \"";
    const char *label = "tilefire\"";
    long first = 1;
    for (long number = 1; number < line && *program; number++, program = next_line(program)) {
        if (strncmp(program, MARK, strlen(MARK)) == 0) {
            label = program + strlen(MARK);
            first = number + 1;
        }
    }
    fprintf(out, "%.*s:%ld", (int)strcspn(label, "\"\n"), label, line - first + 1);
}

/* Leaves out where macros were spelled, and the prefixes that the library and PoCL give to math functions. */
static void write_plainly(FILE *out, const char *log, const char *end)
{
    while (log < end) {
        if (strncmp(log, " <Spelling=", 11) == 0)
            log += strcspn(log, ">\n") + 1;
        else if (strncmp(log, "'tlf_", 5) == 0 || strncmp(log, "'_cl_", 5) == 0)
            fputc(*log, out), log += 5;
        else
            fputc(*log++, out);
    }
}

static void write_renumbered(FILE *out, const char *log, const char *program)
{
    const char *whole = strstr(log, "<kernel>:") ? "<kernel>:" : "input.cl:"; /* NVIDIA's name for it, or Oclgrind's */
    for (const char *place; (place = strstr(log, whole));) {
        char *rest;
        write_plainly(out, log, place);
        write_place(out, program, strtol(place + strlen(whole), &rest, 10));
        log = rest;
    }
    write_plainly(out, log, log + strlen(log));
}

char *source_text_renumber(const char *log, const char *program)
{
    text_stream stream;
    if (text_open(&stream))
        write_renumbered(stream.out, log, program);
    return text_close(&stream);
}

char *text_close(text_stream *stream)
{
    char *text = text_finish(stream);
    return text ? text : FAIL_NULL(TLF_ERROR_MEMORY, "the host has no room for the text");
}
