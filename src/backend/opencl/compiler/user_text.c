#include "backend/opencl/compiler/user_text.h"

#include "core/integers.h"
#include "core/source_names.h"
#include "kernels/common/embedded.h"

static const struct {
    const char *name, *lowest, *highest;
} TYPES[] = {
    [TLF_BOOL] = {"uchar", "0", "1"},
    [TLF_I8] = {"char", "SCHAR_MIN", "SCHAR_MAX"},
    [TLF_I16] = {"short", "SHRT_MIN", "SHRT_MAX"},
    [TLF_I32] = {"int", "INT_MIN", "INT_MAX"},
    [TLF_I64] = {"long", "LONG_MIN", "LONG_MAX"},
    [TLF_U8] = {"uchar", "0", "UCHAR_MAX"},
    [TLF_U16] = {"ushort", "0", "USHRT_MAX"},
    [TLF_U32] = {"uint", "0", "UINT_MAX"},
    [TLF_U64] = {"ulong", "0", "ULONG_MAX"},
    [TLF_F16] = {"float", "-INFINITY", "INFINITY"},
    [TLF_F32] = {"float", "-INFINITY", "INFINITY"},
    [TLF_F64] = {"double", "-INFINITY", "INFINITY"},
    [TLF_C64] = {"float2", NULL, NULL},
    [TLF_C128] = {"double2", NULL, NULL},
};

static const struct {
    const char *name;
    int arity;
} MATH[] = {
    {"acos", 1},   {"acosh", 1}, {"asin", 1},  {"asinh", 1}, {"atan", 1},     {"atan2", 2},  {"atanh", 1},
    {"cbrt", 1},   {"ceil", 1},  {"cos", 1},   {"cosh", 1},  {"copysign", 2}, {"erf", 1},    {"erfc", 1},
    {"exp", 1},    {"exp2", 1},  {"expm1", 1}, {"fabs", 1},  {"floor", 1},    {"fmod", 2},   {"hypot", 2},
    {"lgamma", 1}, {"log", 1},   {"log10", 1}, {"log1p", 1}, {"log2", 1},     {"pow", 2},    {"rint", 1},
    {"sin", 1},    {"sinh", 1},  {"sqrt", 1},  {"tan", 1},   {"tanh", 1},     {"tgamma", 1}, {"trunc", 1},
};

/* One call, on its way into the program. */
typedef struct call_writer {
    FILE *out;
    user_call call;
    int number;
    source_names declared; /* by its preamble */
} call_writer;

static bool is_used(const variant *wanted, const char *name)
{
    for (int n = 0; n < MAX_CALLS && wanted->called[n]; n++)
        for (int piece = 0; piece < PIECE_COUNT; piece++)
            if (wanted->called[n]->pieces[piece] && source_mentions(wanted->called[n]->pieces[piece], name))
                return true;
    return false;
}

bool calls_use_math(const variant *wanted)
{
    for (int i = 0; i < COUNT_OF(MATH); i++)
        if (is_used(wanted, MATH[i].name))
            return true;
    return false;
}

/* Writes `text` for each that is used, with its name in place of $ and its arity in place of @. */
static void write_for_math(FILE *out, const variant *wanted, const char *text)
{
    fputs("#if TLF_OWN_MATH\n", out);
    for (int i = 0; i < COUNT_OF(MATH); i++) {
        for (const char *at = is_used(wanted, MATH[i].name) ? text : ""; *at; at++) {
            if (*at == '$')
                fputs(MATH[i].name, out);
            else
                fputc(*at == '@' ? '0' + MATH[i].arity : *at, out);
        }
    }
    fputs("#endif\n", out);
}

void write_user_math(FILE *out, const variant *wanted)
{
    write_for_math(out, wanted, "TLF_DEFINE_@(tlf_$, $_f32, $_f64)\n");
}

static const char *type_name(const call_writer *to, const user_parameter *of)
{
    return TYPES[user_type(&to->call, of)].name;
}

/* Memory holds a truth as a uchar, but anything that is not 0 must become true on its way there. */
static const char *output_type_name(const call_writer *to, const user_parameter *of)
{
    return user_type(&to->call, of) == TLF_BOOL ? "bool" : type_name(to, of);
}

static void write_name(const call_writer *to, const char *before, const char *name, const char *after)
{
    fputs(before, to->out);
    source_write_renamed(to->out, name, &to->declared, to->number);
    fputs(after, to->out);
}

static void write_parameters(const call_writer *to, const user_parameters *list)
{
    for (int i = 0; i < list->count; i++) {
        fprintf(to->out, "%s%s", i ? ", " : "", type_name(to, &list->at[i]));
        write_name(to, " ", list->at[i].name, "");
    }
}

static void write_piece(const call_writer *to, user_piece piece)
{
    static const char *const LABELS[PIECE_COUNT] = {" preamble", " lift", " identity", " combine", " finish"};
    const user_code *code = to->call.code;
    char label[LONGEST_USER_NAME + 16];
    snprintf(label, sizeof label, "%s%s", code->name, piece == PIECE_BODY && !is_combiner(code) ? "" : LABELS[piece]);
    source_text_write(to->out, label, "");
    write_name(to, "", without_byte_order_mark(code->pieces[piece]), "\n\n"); /* its last line may be continued */
}

/* What follows a function's parameters. It has one of the three forms that custom.h allows. */
static void write_body(const call_writer *to, user_piece piece, const user_parameters *outputs)
{
    const char *text = to->call.code->pieces[piece];
    fputs(")\n{\n", to->out);
    for (int i = 0; i < outputs->count; i++) {
        fputs(output_type_name(to, &outputs->at[i]), to->out);
        write_name(to, " ", outputs->at[i].name, " = 0;\n");
    }
    bool returns = source_returns_value(text);
    fputs(returns ? "" : "#define return goto tlf_end\n", to->out);
    if (outputs->count == 1 && !returns && source_is_expression(text, outputs->at[0].name))
        write_name(to, "", outputs->at[0].name, " =\n");
    write_piece(to, piece);
    fprintf(to->out, ";\n#undef return\ntlf_end:\nreturn ");
    if (outputs->count > 1)
        fprintf(to->out, "(tlf_Outputs_%d){", to->number);
    for (int i = 0; i < outputs->count; i++)
        write_name(to, i ? ", " : "", outputs->at[i].name, "");
    fprintf(to->out, "%s;\n}\n", outputs->count > 1 ? "}" : "");
}

static void write_head(const call_writer *to, const user_parameters *outputs, const char *name)
{
    if (outputs->count == 1)
        fprintf(to->out, "TLF_INLINE %s %s(", output_type_name(to, outputs->at), name);
    else
        fprintf(to->out, "TLF_INLINE tlf_Outputs_%d %s(", to->number, name);
}

static void write_outputs_type(const call_writer *to, const user_parameters *outputs)
{
    fprintf(to->out, "typedef %s", outputs->count == 1 ? type_name(to, outputs->at) : "struct {");
    for (int i = 0; i < outputs->count && outputs->count > 1; i++) {
        fprintf(to->out, " %s", type_name(to, &outputs->at[i]));
        write_name(to, " ", outputs->at[i].name, ";");
    }
    fprintf(to->out, "%s tlf_Outputs_%d;\n", outputs->count == 1 ? "" : " }", to->number);
}

static void write_function(const call_writer *to)
{
    const user_code *code = to->call.code;
    char name[32];
    snprintf(name, sizeof name, "tlf_call_%d", to->number);
    write_head(to, &code->outputs, name);
    write_parameters(to, &code->inputs);
    if (code->pieces[PIECE_BODY]) {
        write_body(to, PIECE_BODY, &code->outputs);
        return;
    }
    fprintf(to->out, ")\n{\nreturn (tlf_Outputs_%d){", to->number);
    for (int i = 0; i < code->inputs.count; i++) {
        fprintf(to->out, "%s(%s)", i ? ", " : "", output_type_name(to, &code->outputs.at[i]));
        write_name(to, "", code->inputs.at[i].name, "");
    }
    fputs("};\n}\n", to->out);
}

static void write_combiner(const call_writer *to)
{
    const user_code *code = to->call.code;
    const user_parameters *fields = &code->outputs;
    write_head(to, fields, "tlf_own_identity");
    fputs("void", to->out);
    write_body(to, PIECE_IDENTITY, fields);
    write_head(to, fields, "tlf_own_combine");
    fprintf(to->out, "tlf_Outputs_%d", to->number);
    write_name(to, " ", "a", ", ");
    fprintf(to->out, "tlf_Outputs_%d", to->number);
    write_name(to, " ", "b", "");
    write_body(to, PIECE_COMBINE, fields);
    write_head(to, &code->result, "tlf_own_finish");
    write_parameters(to, fields);
    write_body(to, PIECE_FINISH, &code->result);
}

/* The lists that user_state.cl makes a State of. */
static void write_fields(FILE *out, const user_call *call, int number)
{
    const user_parameters *fields = &call->code->outputs;
    fprintf(out, "typedef tlf_Outputs_%d tlf_Fields;\n#define TLF_FIELDS(X)", number);
    for (int i = 0; i < fields->count; i++)
        fprintf(out, " X(%s, field%d)", TYPES[user_type(call, &fields->at[i])].name, i);
    fputs("\n#define TLF_FIELDS_OF(all)", out);
    for (int i = 0; i < fields->count; i++)
        fprintf(out, "%s tlf_output_%d_%d(all)", i ? "," : "", number, i);
    fputs("\n#define TLF_VALUES_OF(state)", out);
    for (int i = 0; i < fields->count; i++)
        fprintf(out, "%s (state).field%d", i ? "," : "", i);
    fprintf(out, "\n%s", embedded_user_state_cl);
}

/* The load reads an output by its number, since it may have macros of any name. */
static void write_readers(const call_writer *to, const user_parameters *outputs)
{
    for (int i = 0; i < outputs->count; i++) {
        fprintf(to->out, "TLF_INLINE %s tlf_output_%d_%d(tlf_Outputs_%d all) { return all",
                type_name(to, &outputs->at[i]), to->number, i, to->number);
        write_name(to, outputs->count > 1 ? "." : "", outputs->count > 1 ? outputs->at[i].name : "", "; }\n");
    }
}

/* Around the text, so that its macros last no longer than it does. */
static void write_macro_pragmas(const call_writer *to, const char *pragma)
{
    source_names macros = {.count = 0};
    for (int piece = 0; piece < PIECE_COUNT; piece++)
        source_names_find_macros(&macros, to->call.code->pieces[piece] ? to->call.code->pieces[piece] : "");
    for (const source_token *name = macros.tokens; name < macros.tokens + macros.count; name++)
        fprintf(to->out, "#pragma %s(\"%.*s\")\n", pragma, (int)(name->end - name->start), name->start);
}

static void write_call(call_writer *to)
{
    const user_code *code = to->call.code;
    write_macro_pragmas(to, "push_macro");
    for (int i = 0; code->letters[i]; i++) {
        char letter = code->letters[i];
        tlf_dtype dtype = to->call.types[i];
        fprintf(to->out, "#define %c %s\n#define %c_LOWEST ((%c)%s)\n#define %c_HIGHEST ((%c)%s)\n", letter,
                TYPES[dtype].name, letter, letter, TYPES[dtype].lowest, letter, letter, TYPES[dtype].highest);
    }
    if (code->pieces[PIECE_PREAMBLE]) {
        source_names_find(&to->declared, code->pieces[PIECE_PREAMBLE]);
        write_piece(to, PIECE_PREAMBLE);
    }
    source_text_write(to->out, "the declarations", "");
    write_outputs_type(to, &code->outputs);
    write_function(to);
    write_readers(to, &code->outputs);
    if (is_combiner(code))
        write_combiner(to);
    for (const char *letter = code->letters; *letter; letter++)
        fprintf(to->out, "#undef %c\n#undef %c_LOWEST\n#undef %c_HIGHEST\n", *letter, *letter, *letter);
    write_macro_pragmas(to, "pop_macro");
    if (is_combiner(code))
        write_fields(to->out, &to->call, to->number);
}

void write_user_calls(FILE *out, const variant *wanted)
{
    fputs(embedded_user_prologue_cl, out);
    write_for_math(out, wanted, "TLF_DECLARE_@(tlf_$, $)\n#pragma push_macro(\"$\")\n#undef $\n#define $ tlf_$\n");
    for (int n = 0; n < MAX_CALLS && wanted->called[n]; n++) {
        call_writer to = {out, {.code = wanted->called[n]}, n, {.count = 0}};
        memcpy(to.call.types, wanted->calls[n].types, sizeof to.call.types);
        write_call(&to);
    }
    write_for_math(out, wanted, "#pragma pop_macro(\"$\")\n");
    if (wanted->files->is_users) /* it is only compiled, so the driver's will do */
        write_for_math(out, wanted, "TLF_DEFINE_@(tlf_$, $, $)\n");
    source_text_write(out, "tilefire", "");
}
