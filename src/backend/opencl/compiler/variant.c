#include "backend/opencl/compiler/variant.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "backend/opencl/compiler/function_files.h"
#include "core/integers.h"
#include "core/source_text.h"

const char *bits_name(int64_t bytes)
{
    static const char *const NAMES[] = {"bytes1", "bytes2", "bytes4", "bytes8", "bytes16", "bytes32", "bytes64"};
    return NAMES[__builtin_ctzll((uint64_t)bytes)];
}

static void write_inputs(FILE *out, const load_signature *load)
{
    const node *end = load->nodes + load->node_count;
    fputs("#define INPUTS(X)", out);
    for (const node *n = load->nodes; n < end; n++)
        if (n->op == OP_LEAF)
            fprintf(out, " X(global const %s_stored *restrict, leaf%d)", DTYPES[n->dtype].kernel_name, n->operands[0]);
    for (const node *n = load->nodes; n < end; n++)
        if (n->op == OP_SCALAR)
            fprintf(out, " X(%s, scalar%d)", DTYPES[n->dtype].kernel_name, n->operands[0]);
    fputc('\n', out);
}

static void write_leaves(FILE *out, const load_signature *load)
{
    static const char *const ACCESSES[] = {"ALIGNED", "ADJACENT", "REVERSED", "CONSTANT", "STEPPED", "POSITION"};
    fputs("#define LEAVES(X)", out);
    for (const node *n = load->nodes; n < load->nodes + load->node_count; n++) {
        if (n->op != OP_LEAF)
            continue;
        leaf_access access = load->access[n->operands[0]];
        fprintf(out, " X(%d, %s_stored, %s, %s)", n->operands[0], DTYPES[n->dtype].kernel_name, ACCESSES[access],
                bits_name(access == ACCESS_POSITION ? 1 : (int64_t)load->lanes * DTYPES[n->dtype].size));
    }
    fputc('\n', out);
}

/* Writes `text` with the type's name in place of each $. */
static void write_template(FILE *out, const char *text, tlf_dtype dtype)
{
    for (const char *mark; (mark = strchr(text, '$')); text = mark + 1)
        fprintf(out, "%.*s%s", (int)(mark - text), text, DTYPES[dtype].kernel_name);
    fputs(text, out);
}

/* Names the operands a, b and c, and computes the node from its operator's text. */
static void write_operation(FILE *out, const load_signature *load, int number)
{
    const node *n = &load->nodes[number];
    tlf_dtype working = TLF_DTYPE_AUTO;
    fputs("{ ", out);
    for (int k = 0; k < OPERATORS[n->op].arity; k++) {
        working = load->nodes[n->operands[k]].dtype;
        fprintf(out, "const %s %c = v%d; ", DTYPES[working].kernel_name, 'a' + k, n->operands[k]);
    }

    const char *text = n->op == OP_CAST ? cast_text(working, n->dtype) : OPERATORS[n->op].text[DTYPES[working].kind];
    fprintf(out, "v%d = round_%s(", number, DTYPES[n->dtype].kernel_name);
    write_template(out, text, n->op == OP_CAST ? n->dtype : working);
    fputs("); }", out);
}

static void write_nodes(FILE *out, const load_signature *load)
{
    fputs("#define NODES", out);
    for (int i = 0; i < load->node_count; i++) {
        const node *n = &load->nodes[i];
        const char *type = DTYPES[n->dtype].kernel_name;
        fprintf(out, " \\\n    %s v%d; ", type, i);
        if (n->op == OP_LEAF)
            fprintf(out, "v%d = decode_%s(element%d);", i, type, n->operands[0]);
        else if (n->op == OP_SCALAR)
            fprintf(out, "v%d = round_%s(source->scalar%d);", i, type, n->operands[0]);
        else
            write_operation(out, load, i);
    }
    fprintf(out, " \\\n    const In result = v%d;\n", load->node_count - 1);
}

static void write_operator_files(FILE *out, unsigned types, unsigned types_with_functions)
{
    static const char *const TEMPLATES[KIND_COUNT] = {"", embedded_integer_operators_cl, embedded_integer_operators_cl,
                                                      embedded_float_operators_cl, embedded_complex_operators_cl};
    static const char *const FUNCTIONS[] = {FUNCTION_FILES}, *const TYPED_FUNCTIONS[] = {FUNCTION_TEMPLATES};
    bool has_functions = false;
    fputs(embedded_types_cl, out);
    for (tlf_dtype dtype = TLF_BOOL; dtype <= TLF_C128; dtype++) {
        bool needs_functions = DTYPES[dtype].kind == KIND_FLOAT && types_with_functions >> dtype & 1;
        for (int i = 0; needs_functions && !has_functions && i < COUNT_OF(FUNCTIONS); i++)
            fputs(FUNCTIONS[i], out);
        has_functions |= needs_functions;
        if (types >> dtype & 1)
            write_template(out, TEMPLATES[DTYPES[dtype].kind], dtype);
        for (int i = 0; needs_functions && i < COUNT_OF(TYPED_FUNCTIONS); i++)
            write_template(out, TYPED_FUNCTIONS[i], dtype);
    }
}

static void write_load(FILE *out, const load_signature *load)
{
    unsigned types = 0, types_with_functions = 0;
    for (const node *n = load->nodes; n < load->nodes + load->node_count; n++) {
        types |= 1U << n->dtype;
        types_with_functions |= (unsigned)(OPERATORS[n->op].cost == COST_FUNCTION) << n->dtype;
    }
    write_operator_files(out, types, types_with_functions);
    write_inputs(out, load);
    write_leaves(out, load);
    write_nodes(out, load);
    fputs(embedded_load_cl, out);
}

void variant_set_texts(variant *wanted, const char *opening, const char *closing)
{
    const char *texts[] = {wanted->opening = opening, wanted->closing = closing};
    for (int i = 0; i < 2; i++) {
        XXH128_hash_t hash = XXH3_128bits(texts[i], strlen(texts[i]));
        memcpy(wanted->hashes[i], &hash, sizeof hash);
    }
}

static void write_source(FILE *out, const variant *wanted)
{
    for (const define *d = wanted->defines; d < wanted->defines + wanted->define_count; d++) {
        if (d->text)
            fprintf(out, "#define %s %s\n", d->name, d->text);
        else
            fprintf(out, "#define %s %" PRId64 "\n", d->name, d->number);
    }
    fputs(wanted->opening ? wanted->opening : "", out);
    fputs(wanted->has_no_base ? "" : embedded_base_cl, out);
    if (wanted->load.node_count)
        write_load(out, &wanted->load);
    for (int i = 0; i < MAX_FILES && wanted->files->texts[i]; i++)
        fputs(wanted->files->texts[i], out);
    fputs(wanted->closing ? wanted->closing : "", out);
}

char *variant_source(const variant *wanted)
{
    text_stream stream;
    if (text_open(&stream))
        write_source(stream.out, wanted);
    return text_close(&stream);
}
