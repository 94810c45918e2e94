#include "backend/opencl/compiler/fold_instances.h"

#include "core/integers.h"
#include "core/row_folds.h"
#include "core/source_text.h"

enum { MOST_NAMES = 256 };

typedef struct declared_names {
    source_token tokens[MOST_NAMES];
    int count;
} declared_names;

static bool is_declared(const declared_names *names, source_token token)
{
    size_t length = (size_t)(token.end - token.start);
    for (const source_token *name = names->tokens; name < names->tokens + names->count; name++)
        if ((size_t)(name->end - name->start) == length && memcmp(name->start, token.start, length) == 0)
            return true;
    return false;
}

/* The name in "#define name", "INLINE Type name" or "typedef ... name;", given the first word; otherwise nothing. */
static source_token name_after(source_token word)
{
    source_token name = source_next_token(word.end);
    if (source_token_is(word, "define"))
        return name;
    if (source_token_is(word, "INLINE"))
        return source_next_token(name.end);
    if (!source_token_is(word, "typedef"))
        return (source_token){word.end, word.end};
    for (int depth = 0; *name.start; name = source_next_token(name.end)) {
        depth += (*name.start == '{') - (*name.start == '}');
        if (depth == 0 && *source_next_token(name.end).start == ';')
            break;
    }
    return name;
}

static void find_names(declared_names *names, const char *text)
{
    for (source_token word = source_next_token(text); *word.start; word = source_next_token(word.end)) {
        source_token name = name_after(word);
        if (name.start < name.end && names->count < MOST_NAMES && !is_declared(names, name))
            names->tokens[names->count++] = name;
    }
}

static void write_renamed(FILE *out, const char *text, const declared_names *names, int number)
{
    for (source_token word; *text; text = word.end) {
        word = source_next_token(text);
        fwrite(text, 1, (size_t)(word.end - text), out);
        if (is_declared(names, word))
            fprintf(out, "_%d", number);
    }
}

static void write_instance(FILE *out, const kernel_files *files, combiner fold, int number)
{
    char defines[256];
    const char *type = DTYPES[fold.input].kernel_name;
    snprintf(defines, sizeof defines,
             "#define %s 1\n#define IN %s\n#define OUT %s\n#define IN_FLOAT 1\n#define SKIP_NAN 0\n"
             "#define STATE_BYTES %d\n#define DDOF %d\n#define TAP tap%d\n",
             COMBINERS[fold.id].define, type, type, combiner_state_bytes(&fold), (int)fold.ddof, number);

    const char *texts[] = {defines, files->for_each_fold[0], files->for_each_fold[1]};
    declared_names names = {.count = 0};
    for (int i = 0; i < COUNT_OF(texts); i++)
        find_names(&names, texts[i]);
    for (int i = 0; i < COUNT_OF(texts); i++)
        write_renamed(out, texts[i], &names, number);
}

void write_fold_instances(FILE *out, const variant *wanted)
{
    const load_signature *load = &wanted->load;
    for (int i = 0; i < load->node_count; i++)
        if (load->nodes[i].op == OP_FOLD)
            write_instance(out, wanted->files, fold_combiner(&load->nodes[i]), i);
}
