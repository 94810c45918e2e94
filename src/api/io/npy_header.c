#include "api/io/npy_header.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/integers.h"

#define HOST_ORDER (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>')

static const char KIND_LETTERS[KIND_COUNT] = {'b', 'u', 'i', 'f', 'c'};

/* Each function that takes `at` reads one thing and moves past it, or returns false. */

static bool accept(const char **at, const char *token)
{
    *at += strspn(*at, " \t\r\n");
    bool found = strncmp(*at, token, strlen(token)) == 0;
    *at += found ? strlen(token) : 0;
    return found;
}

static bool expected(const char *const *at, const char *what)
{
    int shown = 0;
    while (shown < 24 && (*at)[shown] >= ' ' && (*at)[shown] <= '~')
        shown++;
    return FAIL(TLF_ERROR_VALUE, "the header is damaged: expected %s at \"%.*s\"", what, shown, *at);
}

static bool read_string(const char **at, char *text, size_t room)
{
    const char *quote = accept(at, "'") ? "'" : accept(at, "\"") ? "\"" : NULL;
    size_t length = quote ? strcspn(*at, quote) : 0;
    snprintf(text, room, "%.*s", (int)length, *at);
    if (!quote || !(*at)[length])
        return expected(at, "a string");
    *at += length + 1;
    return true;
}

/* NumPy's other spellings of each type, between spaces. It writes none of them, but other programs do. */
static const char *const SPELLINGS[] = {
    [TLF_BOOL] = " ? bool bool_ ",
    [TLF_I8] = " b int8 byte ",
    [TLF_I16] = " h int16 short ",
    [TLF_I32] = " i int32 intc ",
    [TLF_I64] = " q n p int64 int int_ intp longlong ",
    [TLF_U8] = " B uint8 ubyte ",
    [TLF_U16] = " H uint16 ushort ",
    [TLF_U32] = " I uint32 uintc ",
    [TLF_U64] = " Q N P uint64 uint uintp ulonglong ",
    [TLF_F16] = " e float16 half ",
    [TLF_F32] = " f float32 single ",
    [TLF_F64] = " d float64 float double ",
    [TLF_C64] = " F complex64 csingle ",
    [TLF_C128] = " D complex128 complex cdouble ",
};

static bool read_type(const char **at, npy_header *out)
{
    char descr[32], own[16], word[sizeof descr + 2];
    if (accept(at, "["))
        return FAIL(TLF_ERROR_TYPE,
                    "it holds a structured type, with named fields, and only plain numbers can be read");
    if (!read_string(at, descr, sizeof descr))
        return false;
    const char *code = descr + strspn(descr, "<>|=");
    out->swapped = strchr("<>", *descr) && *descr != HOST_ORDER;
    snprintf(word, sizeof word, " %s ", code);
    bool is_long = strstr(" l long ", word), is_unsigned_long = strstr(" L ulong ", word);
    if (is_long || is_unsigned_long) /* NumPy gives these the size that C does, which is smaller on Windows */
        snprintf(word, sizeof word, " %sint%d ", is_long ? "" : "u", 8 * (int)sizeof(long));
    for (out->dtype = TLF_BOOL; out->dtype <= TLF_C128; out->dtype++) {
        snprintf(own, sizeof own, "%c%d", KIND_LETTERS[DTYPES[out->dtype].kind], DTYPES[out->dtype].size);
        if (strcmp(code, own) == 0 || (!strchr(code, ' ') && strstr(SPELLINGS[out->dtype], word)))
            return true;
    }
    if (*code == 'O')
        return FAIL(TLF_ERROR_TYPE, "it holds pickled Python objects, and only plain numbers can be read");
    const char *cause = *code && strchr("SU", *code)   ? "text"
                        : *code && strchr("Mm", *code) ? "dates or times"
                                                       : "elements";
    return FAIL(TLF_ERROR_TYPE, "it holds %s of NumPy's type '%s', which Tilefire lacks", cause, descr);
}

static bool read_order(const char **at, npy_header *out)
{
    out->fortran_order = accept(at, "True");
    return out->fortran_order || accept(at, "False") || expected(at, "True or False");
}

static bool read_shape(const char **at, npy_header *out)
{
    if (!accept(at, "("))
        return expected(at, "a tuple");
    for (out->shape.rank = 0; !accept(at, ")");) {
        char *end;
        errno = 0;
        int64_t dim = strtoll(*at, &end, 10);
        if (end == *at || errno)
            return expected(at, "a dim below 2^63");
        if (out->shape.rank == TLF_MAX_RANK)
            return FAIL(TLF_ERROR_VALUE, "its array has more than %d axes", TLF_MAX_RANK);
        out->shape.dims[out->shape.rank++] = dim;
        *at = end + (*end == 'L'); /* Python 2 marked its long integers */
        if (!accept(at, ",") && **at != ')')
            return expected(at, "a comma");
    }
    return shape_check(&out->shape);
}

bool npy_header_parse(npy_header *out, const char *text)
{
    static const struct {
        const char *key;
        bool (*read)(const char **at, npy_header *out);
    } FIELDS[] = {{"descr", read_type}, {"fortran_order", read_order}, {"shape", read_shape}};
    bool seen[COUNT_OF(FIELDS)] = {false};

    const char *at = text;
    if (!accept(&at, "{"))
        return expected(&at, "a dict");
    while (!accept(&at, "}")) {
        const char *start = at;
        char key[32];
        if (!read_string(&at, key, sizeof key))
            return false;
        int field = 0;
        while (field < COUNT_OF(FIELDS) && strcmp(key, FIELDS[field].key) != 0)
            field++;
        if (field == COUNT_OF(FIELDS) || !accept(&at, ":"))
            return expected(&start, "descr, fortran_order or shape, and a colon,");
        if (!FIELDS[field].read(&at, out))
            return false;
        seen[field] = true;
        if (!accept(&at, ",") && *at != '}')
            return expected(&at, "a comma");
    }
    for (int field = 0; field < COUNT_OF(FIELDS); field++)
        if (!seen[field])
            return FAIL(TLF_ERROR_VALUE, "the header is damaged: it has no '%s'", FIELDS[field].key);
    return true;
}

size_t npy_header_write(char out[NPY_OWN_HEADER_BYTES], tlf_dtype dtype, const shape *dims)
{
    enum { PREFIX = NPY_MAGIC_BYTES + 4, ALIGNMENT = 64 };
    const dtype_info *type = &DTYPES[dtype];
    shape_text tuple = shape_format(dims);
    int used = PREFIX + snprintf(out + PREFIX, NPY_OWN_HEADER_BYTES - PREFIX,
                                 "{'descr': '%c%c%d', 'fortran_order': False, 'shape': %.*s%s), }",
                                 type->size == 1 ? '|' : HOST_ORDER, KIND_LETTERS[type->kind], type->size,
                                 (int)strlen(tuple.text) - 1, tuple.text, dims->rank == 1 ? "," : "");
    int whole = (int)round_up(used + 1, ALIGNMENT), length = whole - PREFIX;
    memset(out + used, ' ', (size_t)(whole - used));
    out[whole - 1] = '\n';
    memcpy(out, NPY_MAGIC, NPY_MAGIC_BYTES);
    memcpy(out + NPY_MAGIC_BYTES, (unsigned char[]){1, 0, length % 256, length / 256}, 4);
    return (size_t)whole;
}
