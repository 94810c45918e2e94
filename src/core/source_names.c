#include "core/source_names.h"

static const source_token *find_name(const source_names *names, source_token token)
{
    size_t length = (size_t)(token.end - token.start);
    for (const source_token *name = names->tokens; name < names->tokens + names->count; name++)
        if ((size_t)(name->end - name->start) == length && memcmp(name->start, token.start, length) == 0)
            return name;
    return NULL;
}

static char mark_after(source_token word)
{
    return *source_next_token(word.end).start;
}

static void add_name(source_names *names, source_token token)
{
    if (source_token_is_name(token) && names->count < MOST_NAMES && !find_name(names, token))
        names->tokens[names->count++] = token;
}

/* Where a line of the preprocessor ends, with those that it continues. */
static const char *directive_end(const char *at)
{
    for (at += strcspn(at, "\r\n"); *at && at[-1] == '\\'; at += strcspn(at, "\r\n"))
        at += 1 + (at[0] == '\r' && at[1] == '\n');
    return at;
}

void source_names_find_macros(source_names *names, const char *text)
{
    for (source_token word = source_first_token(text); *word.start; word = source_next_token(word.end)) {
        source_token directive = source_next_token(word.end);
        if (*word.start == '#' && source_token_is(directive, "define"))
            add_name(names, source_next_token(directive.end));
    }
}

/* A declared name follows a type, a star, a comma or a struct's body, and comes before one of a few marks. */
static bool is_declarator(source_token before, source_token word)
{
    char after = mark_after(word);
    bool is_keyword = *word.start == '_' || source_token_is(word, "struct") || source_token_is(word, "union") ||
                      source_token_is(word, "enum");
    bool follows_type = source_token_is_name(before) || strchr(after == '(' ? "*)" : "*),}", *before.start);
    return after && strchr("(;=[,{", after) && follows_type && !is_keyword && !source_token_is(before, "typedef");
}

void source_names_find(source_names *names, const char *text)
{
    const char *start = ";";
    source_token before = {start, start + 1};
    int depth = 0;
    bool in_value = false, in_enum = false;
    for (source_token word = source_first_token(text); *word.start; word = source_next_token(word.end)) {
        char mark = *word.start;
        if (mark == '#') {
            word.end = directive_end(word.end);
            continue;
        }
        if (depth == 0 ? !in_value && is_declarator(before, word)
                       : in_enum && depth == 1 && strchr("{,", *before.start))
            add_name(names, word);
        depth += (strchr("{([", mark) != NULL) - (strchr("})]", mark) != NULL);
        if (depth == 0) {
            in_value = mark == '=' || (in_value && mark != ',' && mark != ';');
            in_enum = source_token_is(word, "enum") || (in_enum && source_token_is_name(word));
        }
        before = word;
    }
}

/* A member of a struct or a vector may have the name of a function. */
void source_write_renamed(FILE *out, const char *text, const source_names *names, int number)
{
    bool follows_dot = false;
    for (source_token word; *text; text = word.end, follows_dot = *word.start == '.') {
        word = source_next_token(text);
        fwrite(text, 1, (size_t)(word.end - text), out);
        const source_token *declared = find_name(names, word);
        if (declared && !(mark_after(*declared) == '(' && (follows_dot || mark_after(word) == ';')))
            fprintf(out, "_%d", number);
    }
}
