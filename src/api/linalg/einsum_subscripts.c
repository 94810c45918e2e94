#include "api/linalg/einsum_subscripts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/integers.h"

/* An index's name is its letter. The axes of "..." are named 0, 1, 2 and so on from the last, as they broadcast. */
enum { NAME_COUNT = 128 };

typedef struct subscripts_reader {
    einsum_equation *equation;
    int ellipsis_rank;           /* the most axes that any "..." stands for */
    int ellipsis_source;         /* an operand with that many */
    int uses[NAME_COUNT];        /* by name: how many axes have it */
    uint8_t indices[NAME_COUNT]; /* by name, if it is used */
    int sources[MAX_INDICES];    /* by index: the operand that gave it its length */
} subscripts_reader;

/* The text between two commas. */
typedef struct written_term {
    const char *start, *end;
    int64_t letter_count;
    bool has_ellipsis;
} written_term;

/* Part of a message. */
typedef struct phrase {
    char text[48];
} phrase;

static bool is_letter(int c)
{
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

/* Pasted text brings arrows, dashes and spaces that look like the right ones, so those show their code points. */
static phrase character_phrase(const char *at)
{
    phrase out;
    const unsigned char *bytes = (const unsigned char *)at;
    int length = bytes[0] >= 0xf5 ? 0 : bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : bytes[0] >= 0xc2 ? 2 : 0;
    unsigned code = bytes[0] & (0x7fU >> length);
    int read = 1;
    for (; read < length && (bytes[read] & 0xc0) == 0x80; read++)
        code = code << 6 | (bytes[read] & 0x3f);

    if (read == length)
        snprintf(out.text, sizeof out.text, "'%.*s' (U+%04X)", length, at, code);
    else if (bytes[0] >= ' ' && bytes[0] <= '~')
        snprintf(out.text, sizeof out.text, "'%c'", bytes[0]);
    else
        snprintf(out.text, sizeof out.text, "byte 0x%02X", bytes[0]);
    return out;
}

static phrase name_phrase(int name)
{
    phrase out;
    if (is_letter(name))
        snprintf(out.text, sizeof out.text, "index '%c'", name);
    else
        snprintf(out.text, sizeof out.text, "axis %d of \"...\"", -1 - name);
    return out;
}

/* `operand` is below 0 for the output. */
static bool fail_at(const char *subscripts, const char *at, int64_t operand, const char *complaint)
{
    phrase owner = {"the output"};
    if (operand >= 0)
        snprintf(owner.text, sizeof owner.text, "operand %" PRId64, operand);
    return FAIL(TLF_ERROR_VALUE, "%s at position %td, in the subscripts of %s, %s", character_phrase(at).text,
                at - subscripts, owner.text, complaint);
}

static bool check_grammar(const char *subscripts, int count)
{
    int64_t commas = 0;
    bool in_output = false, has_ellipsis = false;
    for (const char *at = subscripts; *at; at++) {
        const char *complaint = NULL;
        if (is_letter(*at) || *at == ' ')
            continue;
        if (*at == ',' && !in_output) {
            commas++;
            has_ellipsis = false;
        } else if (strncmp(at, "->", 2) == 0 && !in_output) {
            at++;
            in_output = true;
            has_ellipsis = false;
        } else if (strncmp(at, "...", 3) == 0 && !has_ellipsis) {
            at += 2;
            has_ellipsis = true;
        } else if (*at == ',' || strncmp(at, "->", 2) == 0) {
            complaint = "starts a second output";
        } else if (*at == '.') {
            complaint = strncmp(at, "...", 3) == 0 ? "starts a second \"...\"" : "is not part of \"...\"";
        } else {
            complaint = *at == '-' || *at == '>' ? "is not part of \"->\"" : "is not a letter from a to z or A to Z";
        }
        if (complaint)
            return fail_at(subscripts, at, in_output ? -1 : commas, complaint);
    }
    return commas + 1 == count ||
           FAIL(TLF_ERROR_VALUE, "the subscripts \"%.200s\" are for %" PRId64 " operand%s, and the call has %d",
                subscripts, commas + 1, commas ? "s" : "", count);
}

static written_term term_at(const char *start)
{
    written_term term = {.start = start, .end = start};
    for (; *term.end && *term.end != ',' && *term.end != '-'; term.end++) {
        term.letter_count += is_letter(*term.end);
        term.has_ellipsis |= *term.end == '.';
    }
    return term;
}

/* Lists the name of each axis. The caller has checked that they fit. */
static index_list names_of(const written_term *term, int ellipsis_rank)
{
    index_list names = {0};
    for (const char *at = term->start; at < term->end; at++) {
        if (is_letter(*at))
            index_append(&names, *at);
        while (*at == '.' && ellipsis_rank > 0)
            index_append(&names, --ellipsis_rank);
    }
    return names;
}

/* Notes that an axis of an operand has this name and this length. */
static bool bind_name(subscripts_reader *reader, int name, int operand, int64_t length)
{
    einsum_equation *equation = reader->equation;
    if (reader->uses[name]++ == 0) {
        if (equation->index_count == MAX_INDICES)
            return FAIL(TLF_ERROR_VALUE, "%s of operand %d is past the limit of %d indices and axes of \"...\"",
                        name_phrase(name).text, operand, MAX_INDICES);
        reader->indices[name] = (uint8_t)equation->index_count;
        equation->letters[equation->index_count] = is_letter(name) ? (char)name : '.';
        equation->lengths[equation->index_count++] = 1;
    }
    int index = reader->indices[name];
    if (equation->lengths[index] == 1) {
        equation->lengths[index] = length;
        reader->sources[index] = operand;
    }
    return length == 1 || length == equation->lengths[index] ||
           FAIL(TLF_ERROR_VALUE, "%s has length %" PRId64 " in operand %d, and %" PRId64 " in operand %d",
                name_phrase(name).text, equation->lengths[index], reader->sources[index], length, operand);
}

static bool read_input(subscripts_reader *reader, const written_term *term, int operand, const shape *dims)
{
    if (term->has_ellipsis ? term->letter_count > dims->rank : term->letter_count != dims->rank)
        return FAIL(TLF_ERROR_VALUE, "operand %d has shape %s, and its subscripts \"%.*s\" are for rank %" PRId64 "%s",
                    operand, SHAPE_TEXT(dims), (int)min64(term->end - term->start, 200), term->start,
                    term->letter_count, term->has_ellipsis ? " or more" : "");
    int ellipsis_rank = dims->rank - (int)term->letter_count;
    if (ellipsis_rank > reader->ellipsis_rank) {
        reader->ellipsis_rank = ellipsis_rank;
        reader->ellipsis_source = operand;
    }

    index_list names = names_of(term, ellipsis_rank), *input = &reader->equation->inputs[operand];
    input->count = 0;
    for (int axis = 0; axis < names.count; axis++) {
        int name = names.at[axis], first = index_find(&names, name);
        if (dims->dims[first] != dims->dims[axis])
            return FAIL(TLF_ERROR_VALUE,
                        "%s has lengths %" PRId64 " and %" PRId64 " in operand %d, and a diagonal needs them equal",
                        name_phrase(name).text, dims->dims[first], dims->dims[axis], operand);
        if (!bind_name(reader, name, operand, dims->dims[axis]))
            return false;
        index_append(input, reader->indices[name]);
    }
    return true;
}

static bool read_output(subscripts_reader *reader, const char *text)
{
    written_term term = term_at(text);
    if (reader->ellipsis_rank > 0 && !term.has_ellipsis)
        return FAIL(TLF_ERROR_VALUE, "the \"...\" of operand %d has rank %d, so the output needs a \"...\" too",
                    reader->ellipsis_source, reader->ellipsis_rank);
    if (term.letter_count + reader->ellipsis_rank > TLF_MAX_RANK)
        return FAIL(TLF_ERROR_VALUE, "the output has %" PRId64 " axes, and the limit is %d",
                    term.letter_count + reader->ellipsis_rank, TLF_MAX_RANK);

    index_list names = names_of(&term, reader->ellipsis_rank), *output = &reader->equation->output;
    output->count = 0;
    for (int axis = 0; axis < names.count; axis++) {
        int name = names.at[axis];
        if (!reader->uses[name])
            return FAIL(TLF_ERROR_VALUE, "%s of the output is in no operand", name_phrase(name).text);
        if (index_find(&names, name) != axis)
            return FAIL(TLF_ERROR_VALUE, "%s is in the output twice", name_phrase(name).text);
        index_append(output, reader->indices[name]);
    }
    return true;
}

static bool read_implicit_output(subscripts_reader *reader)
{
    char text[NAME_COUNT] = "...", *end = text + 3;
    for (int name = 'A'; name <= 'z'; name++)
        if (reader->uses[name] == 1)
            *end++ = (char)name;
    return read_output(reader, text);
}

bool einsum_read(einsum_equation *out, const char *subscripts, int count, tlf_array *const *operands)
{
    if (!subscripts)
        return FAIL(TLF_ERROR_VALUE, "the subscripts are NULL");
    if (!check_grammar(subscripts, count))
        return false;
    subscripts_reader reader = {.equation = out};
    out->operand_count = count;
    out->index_count = 0;

    const char *at = subscripts;
    for (int operand = 0; operand < count; operand++) {
        written_term term = term_at(at);
        if (!read_input(&reader, &term, operand, &operands[operand]->shape))
            return false;
        at = term.end + (*term.end == ',');
    }
    return *at ? read_output(&reader, at + strlen("->")) : read_implicit_output(&reader);
}
