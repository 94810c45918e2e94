#include "backend/opencl/compiler/expression_text.h"

#include <string.h>

#include "backend/opencl/compiler/function_files.h"
#include "backend/opencl/compiler/user_text.h"
#include "core/integers.h"
#include "kernels/common/statement_words.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the first is declared */
#define EACH_TYPE(dtype, set)                                        \
    for (tlf_dtype dtype = TLF_BOOL; (dtype) <= TLF_C128; (dtype)++) \
        if ((set) >> (dtype)&1)
/* NOLINTEND(bugprone-macro-parentheses) */

static const char *name_of(tlf_dtype dtype)
{
    return DTYPES[dtype].kernel_name;
}

/* Writes `text` with the type's name in place of each $. */
static void write_template(FILE *out, const char *text, tlf_dtype dtype)
{
    for (const char *mark; (mark = strchr(text, '$')); text = mark + 1)
        fprintf(out, "%.*s%s", (int)(mark - text), text, name_of(dtype));
    fputs(text, out);
}

/* An integer's costly operators are short, so every program with the type has them. */
static bool is_function(operator_id op, tlf_dtype working)
{
    return op != OP_CALL && OPERATORS[op].cost >= COST_FUNCTION && dtype_is_inexact(working);
}

static bool is_special(operator_id op)
{
    return OPERATORS[op].cost == COST_SPECIAL;
}

repertoire repertoire_of(const node *nodes, int count)
{
    repertoire needed = {0};
    for (const node *n = nodes; n < nodes + count; n++) {
        needed.types |= 1U << n->dtype;
        needed.with_functions |= (unsigned)is_function(n->op, n->dtype) << n->dtype;
        needed.with_special |= (unsigned)is_special(n->op) << n->dtype;
    }
    return needed;
}

static void write_operator_files(FILE *out, repertoire known)
{
    static const char *const TEMPLATES[KIND_COUNT] = {"", embedded_integer_operators_cl, embedded_integer_operators_cl,
                                                      embedded_float_operators_cl, embedded_complex_operators_cl};
    static const char *const FUNCTIONS[] = {FUNCTION_FILES}, *const TYPED_FUNCTIONS[] = {FUNCTION_TEMPLATES};
    static const char *const SPECIAL[] = {SPECIAL_TEMPLATES};
    bool has_functions = false;
    fputs(embedded_types_cl, out);
    for (tlf_dtype dtype = TLF_BOOL; dtype <= TLF_C128; dtype++) {
        bool needs_functions = DTYPES[dtype].kind == KIND_FLOAT && known.with_functions >> dtype & 1;
        for (int i = 0; needs_functions && !has_functions && i < COUNT_OF(FUNCTIONS); i++)
            fputs(FUNCTIONS[i], out);
        has_functions |= needs_functions;
        if (known.types >> dtype & 1)
            write_template(out, TEMPLATES[DTYPES[dtype].kind], dtype);
        for (int i = 0; needs_functions && i < COUNT_OF(TYPED_FUNCTIONS); i++)
            write_template(out, TYPED_FUNCTIONS[i], dtype);
        for (int i = 0; known.with_special >> dtype & 1 && i < COUNT_OF(SPECIAL); i++)
            write_template(out, SPECIAL[i], dtype);
    }
}

/* Names the operands a, b and c, and assigns what the operator's text makes of them. */
static void write_operation(FILE *out, operator_id op, const tlf_dtype *types, tlf_dtype result, const char *target,
                            char (*operands)[16])
{
    tlf_dtype working = types[0];
    fputs("{ ", out);
    for (int k = 0; k < min64(OPERATORS[op].arity, MAX_OPERANDS); k++)
        fprintf(out, "const %s %c = %s; ", name_of(working = types[k]), 'a' + k, operands[k]);
    fprintf(out, "%s = round_%s(", target, name_of(result));
    if (op == OP_CAST)
        write_template(out, cast_text(working, result), result);
    else
        write_template(out, OPERATORS[op].text[DTYPES[working].kind], working);
    fputs("); }", out);
}

static bool is_tap(const node *n)
{
    return n->op == OP_FOLD || n->op == OP_KEEP;
}

static bool is_written(const load_signature *load, const node *input)
{
    for (const node *n = input; n < load->nodes + load->node_count; n++)
        if (is_tap(n) && &load->nodes[n->operands[1]] == input)
            return true;
    return false;
}

static void write_inputs(FILE *out, const load_signature *load)
{
    const node *end = load->nodes + load->node_count;
    fputs("#define INPUTS(X)", out);
    for (const node *n = load->nodes; n < end; n++)
        if (n->op == OP_LEAF)
            fprintf(out, " X(global %s%s_stored *restrict, leaf%d)", is_written(load, n) ? "" : "const ",
                    name_of(n->dtype), n->operands[0]);
    for (const node *n = load->nodes; n < end; n++)
        if (n->op == OP_SCALAR)
            fprintf(out, " X(%s, scalar%d)", name_of(n->dtype), n->operands[0]);
    fputc('\n', out);
}

static void write_leaves(FILE *out, const load_signature *load)
{
    static const char *const ACCESSES[] = {"ALIGNED", "ADJACENT", "REVERSED", "CONSTANT", "STEPPED", "POSITION"};
    fputs("#define LEAVES(X)", out);
    for (const node *n = load->nodes; n < load->nodes + load->node_count; n++) {
        if (n->op != OP_LEAF)
            continue;
        leaf_access access = is_written(load, n) ? ACCESS_POSITION : load->access[n->operands[0]];
        int64_t piece = min64((int64_t)load->lanes * DTYPES[n->dtype].size, access == ACCESS_ALIGNED ? 16 : 64);
        fprintf(out, " X(%d, %s_stored, %s, %s)", n->operands[0], name_of(n->dtype), ACCESSES[access],
                bits_name(piece));
    }
    fputc('\n', out);
}

static void write_taps(FILE *out, const load_signature *load, operator_id op, const char *list)
{
    fprintf(out, "#define %s(X)", list);
    for (int i = 0; i < load->node_count; i++) {
        const node *n = &load->nodes[i];
        if (n->op != op)
            continue;
        const node *results = &load->nodes[n->operands[1]];
        fprintf(out, " X(%d, v%d, %s, %d, %s)", i, n->operands[0], name_of(results->dtype), results->operands[0],
                bits_name((int64_t)load->lanes * DTYPES[results->dtype].size));
    }
    fputc('\n', out);
}

static void write_node(FILE *out, const node *nodes, int number)
{
    const node *n = &nodes[number];
    tlf_dtype types[MAX_OPERANDS] = {TLF_DTYPE_AUTO};
    char target[16], operands[MAX_OPERANDS][16];
    snprintf(target, sizeof target, "v%d", number);
    for (int k = 0; k < OPERATORS[n->op].arity; k++) {
        types[k] = nodes[n->operands[k]].dtype;
        snprintf(operands[k], sizeof operands[k], "v%d", n->operands[k]);
    }
    write_operation(out, n->op, types, n->dtype, target, operands);
}

static void write_arguments(FILE *out, const node *nodes, int list)
{
    int reversed[MAX_USER_INPUTS], count = 0;
    for (; nodes[list].op == OP_PAIR; list = nodes[list].operands[0])
        reversed[count++] = nodes[list].operands[1];
    fprintf(out, "v%d", list);
    while (count > 0)
        fprintf(out, ", v%d", reversed[--count]);
}

/* The first node to want an output makes the call, and the others share it. */
static void write_call(FILE *out, const node *nodes, int number)
{
    const node *n = &nodes[number];
    int first = 0, call = n->operands[1];
    while (nodes[first].op != OP_CALL || memcmp(nodes[first].operands, n->operands, 2) != 0)
        first++;
    if (first == number) {
        fprintf(out, "const tlf_Outputs_%d outputs%d = tlf_call_%d(", call, number, call);
        write_arguments(out, nodes, n->operands[0]);
        fputs("); ", out);
    }
    if (node_is_state(n))
        fprintf(out, "v%d = tlf_state_of(outputs%d);", number, first);
    else
        fprintf(out, "v%d = round_%s(tlf_output_%d_%d(outputs%d));", number, name_of(n->dtype), call, n->operands[2],
                first);
}

static void write_nodes(FILE *out, const load_signature *load)
{
    fputs("#define NODES", out);
    for (int i = 0; i < load->node_count; i++) {
        const node *n = &load->nodes[i];
        if (n->op == OP_PAIR)
            continue;
        const char *type = node_is_state(n) ? "In" : name_of(n->dtype);
        fprintf(out, " \\\n    %s v%d; ", type, i);
        if (n->op == OP_LEAF)
            fprintf(out, "v%d = decode_%s(element%d);", i, type, n->operands[0]);
        else if (n->op == OP_SCALAR)
            fprintf(out, "v%d = round_%s(source->scalar%d);", i, type, n->operands[0]);
        else if (n->op == OP_FOLD)
            fprintf(out, "v%d = round_%s(source->fold%d);", i, type, i);
        else if (n->op == OP_CALL)
            write_call(out, load->nodes, i);
        else
            write_node(out, load->nodes, i);
    }
    fprintf(out, " \\\n    const In result = v%d;\n", load->node_count - 1);
}

static bool multiplies_complex(const load_signature *load)
{
    for (const node *n = load->nodes; n < load->nodes + load->node_count; n++)
        if (n->op == OP_MUL && DTYPES[n->dtype].kind == KIND_COMPLEX)
            return true;
    return false;
}

void write_load(FILE *out, const variant *wanted)
{
    const load_signature *load = &wanted->load;
    repertoire needed = repertoire_of(load->nodes, load->node_count);
    unsigned for_calls = wanted->has_own_math && calls_use_math(wanted) ? 1U << TLF_F32 | 1U << TLF_F64 : 0;
    needed.types |= for_calls;
    needed.with_functions |= for_calls;
    write_operator_files(out, needed);
    if (for_calls)
        write_user_math(out, wanted);
    fprintf(out, "#define HAS_FUNCTIONS %d\n", needed.with_functions || wanted->called[0]);
    fprintf(out, "#define MULTIPLIES_COMPLEX %d\n", multiplies_complex(load));
    write_inputs(out, load);
    write_leaves(out, load);
    write_taps(out, load, OP_FOLD, "FOLDS");
    write_taps(out, load, OP_KEEP, "KEPT");
    write_nodes(out, load);
    fputs(embedded_load_cl, out);
}

tlf_dtype held_type(tlf_dtype dtype)
{
    return DTYPES[dtype].kind == KIND_SIGNED ? TLF_I64 : DTYPES[dtype].kind == KIND_UNSIGNED ? TLF_U64 : dtype;
}

static void write_case(FILE *out, operator_id op, tlf_dtype working, tlf_dtype result)
{
    static const char *const NAMES[MAX_OPERANDS] = {"first", "second", "third"};
    const tlf_dtype types[MAX_OPERANDS] = {OPERATORS[op].rule == RULE_CHOOSE ? TLF_BOOL : working, working, working};
    char target[16], operands[MAX_OPERANDS][16];
    snprintf(target, sizeof target, "result.%s", name_of(held_type(result)));
    for (int k = 0; k < MAX_OPERANDS; k++)
        snprintf(operands[k], sizeof operands[k], "%s.%s", NAMES[k], name_of(types[k]));
    fprintf(out, " \\\n    case %d: ", STEP_CODE(op == OP_CAST ? STEP_CAST + result : op, working));
    write_operation(out, op, types, result, target, operands);
    if (op != OP_CAST && result != TLF_BOOL && !dtype_is_inexact(result))
        fprintf(out, " CUT(%s)", name_of(result));
    fputs(" break;", out);
}

static bool has_operator(repertoire known, operator_id op, tlf_dtype working)
{
    unsigned types = is_special(op)             ? known.with_special
                     : is_function(op, working) ? known.with_functions
                                                : known.types;
    return OPERATORS[op].text[DTYPES[working].kind] && types >> working & 1;
}

static void write_cases(FILE *out, repertoire known, tlf_dtype working)
{
    EACH_TYPE (result, known.types)
        write_case(out, OP_CAST, working, result);
    for (operator_id op = OP_CAST + 1; op < OP_COUNT; op++)
        if (has_operator(known, op, working))
            write_case(out, op, working, operator_result_type(op, working));
}

void write_repertoire(FILE *out, repertoire known)
{
    write_operator_files(out, known);
    fputs("#define KNOWN_TYPES(X)", out);
    EACH_TYPE (dtype, known.types)
        fprintf(out, " X(%d, %s, %s)", dtype, name_of(dtype), name_of(held_type(dtype)));
    fputs("\n#define OPERATIONS", out);
    EACH_TYPE (working, known.types)
        if (held_type(working) == working)
            write_cases(out, known, working);
    fputc('\n', out);
}
