#include "api/common/declarations.h"

#include "core/error.h"
#include "core/integers.h"
#include "core/source_text.h"

/* NumPy's name and OpenCL's. A float16 is NumPy's, and not OpenCL's vector. */
static const char *const TYPE_NAMES[][2] = {
    [TLF_BOOL] = {"bool", "bool"},       [TLF_I8] = {"int8", "char"},
    [TLF_I16] = {"int16", "short"},      [TLF_I32] = {"int32", "int"},
    [TLF_I64] = {"int64", "long"},       [TLF_U8] = {"uint8", "uchar"},
    [TLF_U16] = {"uint16", "ushort"},    [TLF_U32] = {"uint32", "uint"},
    [TLF_U64] = {"uint64", "ulong"},     [TLF_F16] = {"float16", "half"},
    [TLF_F32] = {"float32", "float"},    [TLF_F64] = {"float64", "double"},
    [TLF_C64] = {"complex64", "float2"}, [TLF_C128] = {"complex128", "double2"},
};

#define QUOTED(token) (int)min64((token).end - (token).start, 100), (token).start

static bool read_letter(user_code *code, user_parameter *out, char letter, bool is_input)
{
    out->letter = (int)strcspn(code->letters, (char[]){letter, '\0'});
    if (!code->letters[out->letter] && !is_input)
        return FAIL(TLF_ERROR_VALUE, "no input has the type %c, so nothing says what it is", letter);
    if (out->letter == MAX_LETTERS)
        return FAIL(TLF_ERROR_VALUE, "the type %c is one more than the %d letters allowed", letter, MAX_LETTERS);
    code->letters[out->letter] = letter;
    return true;
}

static bool read_type(user_code *code, user_parameter *out, source_token word, const char *what, bool is_input)
{
    if (word.end - word.start == 1 && *word.start >= 'A' && *word.start <= 'Z')
        return read_letter(code, out, *word.start, is_input);
    for (out->dtype = TLF_BOOL; out->dtype <= TLF_C128; out->dtype++)
        if (source_token_is(word, TYPE_NAMES[out->dtype][0]) || source_token_is(word, TYPE_NAMES[out->dtype][1]) ||
            source_token_is(word, DTYPES[out->dtype].name))
            return true;
    return FAIL(TLF_ERROR_VALUE, "\"%.*s\" in the %s is not a type, such as float32, uint or a capital letter",
                QUOTED(word), what);
}

int find_parameter(const user_parameters *list, const char *name, size_t length)
{
    for (int i = 0; i < list->count; i++)
        if (source_token_is((source_token){name, name + length}, list->at[i].name))
            return i;
    return -1;
}

static bool read_name(user_parameters *list, source_token word, const char *what)
{
    size_t length = (size_t)(word.end - word.start);
    if (!source_token_is_name(word) || length > LONGEST_USER_NAME)
        return FAIL(TLF_ERROR_VALUE, "in the %s, a name of up to %d characters must follow each type, and not \"%.*s\"",
                    what, LONGEST_USER_NAME, QUOTED(word));
    if (find_parameter(list, word.start, length) >= 0)
        return FAIL(TLF_ERROR_VALUE, "the name \"%.*s\" is twice in the %s", QUOTED(word), what);
    memcpy(list->at[list->count++].name, word.start, length);
    return true;
}

static bool read_list(user_code *code, user_parameters *list, const char *text, const char *what, int most)
{
    if (!source_text_check(text, what, NULL))
        return false;
    source_token word = source_first_token(text);
    while (*word.start) {
        if (list->count == most)
            return FAIL(TLF_ERROR_VALUE, "there are more than %d names in the %s", most, what);
        source_token name = source_next_token(word.end), comma = source_next_token(name.end);
        if (!read_type(code, &list->at[list->count], word, what, list == &code->inputs) || !read_name(list, name, what))
            return false;
        if (*comma.start && *comma.start != ',')
            return FAIL(TLF_ERROR_VALUE, "in the %s, a comma must follow \"%.*s\", and not \"%.*s\"", what,
                        QUOTED(name), QUOTED(comma));
        word = source_next_token(comma.end);
    }
    for (const user_parameter *named = list->at; named < list->at + list->count; named++)
        if (!named->name[1] && strchr(code->letters, *named->name))
            return FAIL(TLF_ERROR_VALUE, "in the %s, %s is both a type and a name", what, named->name);
    return list->count > 0 || FAIL(TLF_ERROR_VALUE, "there is no name in the %s, and at least 1 is needed", what);
}

bool declare_inputs(user_code *code, const char *name, const char *text)
{
    memset(code, 0, sizeof *code);
    if (!source_name_check(name, "name"))
        return false;
    if (snprintf(code->name, sizeof code->name, "%s", name) > LONGEST_USER_NAME)
        return FAIL(TLF_ERROR_VALUE, "the name \"%s...\" is longer than %d characters", code->name, LONGEST_USER_NAME);
    return read_list(code, &code->inputs, text, "inputs", MAX_USER_INPUTS);
}

bool declare_outputs(user_code *code, const char *text, const char *what)
{
    return read_list(code, &code->outputs, text, what, MAX_USER_OUTPUTS);
}

bool declare_type(user_code *code, user_parameter *out, const char *text, const char *what)
{
    source_token word = source_first_token(text);
    if (*source_next_token(word.end).start)
        return FAIL(TLF_ERROR_VALUE, "the %s is \"%.100s\", and must be a type alone", what, text);
    return read_type(code, out, word, what, false);
}

bool check_piece(const char *text, const char *what, const user_parameters *outputs)
{
    if (!source_text_check(text, what, NULL))
        return false;
    if (!*source_first_token(text).start)
        return FAIL(TLF_ERROR_VALUE, "the %s is empty", what);
    if (source_returns_value(text))
        return outputs->count == 1 ||
               FAIL(TLF_ERROR_VALUE, "the %s has %d things to give, so it must assign to them, and cannot return one",
                    what, outputs->count);
    if (outputs->count == 1 && source_is_expression(text, outputs->at[0].name))
        return true;
    for (const user_parameter *output = outputs->at; output < outputs->at + outputs->count; output++)
        if (!source_mentions(text, output->name))
            return *output->name
                       ? FAIL(TLF_ERROR_VALUE, "the %s never assigns to \"%s\"", what, output->name)
                       : FAIL(TLF_ERROR_VALUE, "the %s is not one expression, so it must return a value", what);
    return true;
}
