/* Combiners that the user has written. A tlf_combiner is a user_code. */
#include "api/fold/combiner.h"

#include "api/common/axes.h"
#include "api/common/declarations.h"
#include "api/common/fold_input.h"
#include "api/common/options.h"
#include "backend/fold.h"
#include "backend/user_kernel.h"
#include "core/source_text.h"
#include "engine/call.h"
#include "engine/folds.h"
#include "engine/scope.h"

static const char *given_or(const char *given, const char *usual)
{
    return given ? given : usual;
}

static bool check_lift(const user_code *parsed, const char *lift)
{
    const user_parameters *fields = &parsed->outputs;
    for (const user_parameter *field = fields->at; field < fields->at + fields->count; field++)
        if (strcmp(field->name, "a") == 0 || strcmp(field->name, "b") == 0 ||
            (lift && find_parameter(&parsed->inputs, field->name, strlen(field->name)) >= 0))
            return FAIL(TLF_ERROR_VALUE, "field \"%s\" has the name of an input, or of a state that is combined",
                        field->name);
    if (lift)
        return check_piece(lift, "lift", fields);
    return parsed->inputs.count == fields->count ||
           FAIL(TLF_ERROR_VALUE, "the inputs are %d and the fields %d, so a lift must say how one gives the other",
                parsed->inputs.count, fields->count);
}

static bool declare_result(user_code *parsed, const char *finish, const char *type)
{
    if (!check_piece(finish, "finish", &(user_parameters){.count = 1}))
        return false;
    source_token word = source_first_token(finish);
    int named = strchr(";", *source_next_token(word.end).start)
                    ? find_parameter(&parsed->outputs, word.start, (size_t)(word.end - word.start))
                    : -1;
    const user_parameter *like = &parsed->outputs.at[named < 0 ? 0 : named];
    user_parameter *result = &parsed->result.at[parsed->result.count++];
    strcpy(result->name, "tlf_result");
    result->dtype = type ? TLF_DTYPE_AUTO : like->dtype;
    result->letter = like->letter;
    return !type || declare_type(parsed, result, type, "result");
}

static user_code *define(const char *combine, const char *identity, const tlf_combiner_opts *opts)
{
    tlf_combiner_opts options;
    user_code parsed;
    if (!options_read(&options, sizeof options, opts) ||
        !declare_inputs(&parsed, given_or(options.name, "combiner"), given_or(options.inputs, "T x")) ||
        !declare_outputs(&parsed, given_or(options.state, "T value"), "state"))
        return NULL;
    const char *finish = given_or(options.finish, parsed.outputs.at[0].name);
    parsed.commutes = options.commutes;
    if (!check_lift(&parsed, options.lift) || !check_piece(combine, "combine", &parsed.outputs) ||
        !check_piece(identity, "identity", &parsed.outputs) || !declare_result(&parsed, finish, options.result) ||
        !source_text_check(given_or(options.preamble, ""), "preamble", NULL))
        return NULL;
    return user_code_new(&parsed,
                         (const char *[PIECE_COUNT]){options.preamble, options.lift, identity, combine, finish});
}

tlf_combiner *tlf_combiner_new(const char *combine, const char *identity, const tlf_combiner_opts *opts)
{
    user_code *code = define(combine, identity, opts);
    conclude("combiner_new", code);
    return (tlf_combiner *)code;
}

void tlf_combiner_release(tlf_combiner *folding)
{
    user_code_release((user_code *)folding);
}

/* A combiner and its inputs, of which `states` is the expression. */
typedef struct lifted_inputs {
    tlf_context *context;
    combiner fold;
    fold_input states;
    layout placed;
} lifted_inputs;

/* C leaves it undefined, and it is the first identity that anyone writes for a minimum. */
static bool check_no_infinite_integer(const user_call *call)
{
    const user_parameters *fields = &call->code->outputs;
    const user_parameter *assigned = fields->at;
    source_token word = source_first_token(call->code->pieces[PIECE_IDENTITY]);
    for (; *word.start; word = source_next_token(word.end)) {
        int named = find_parameter(fields, word.start, (size_t)(word.end - word.start));
        assigned = named < 0 ? assigned : &fields->at[named];
        tlf_dtype dtype = user_type(call, assigned);
        if ((source_token_is(word, "INFINITY") || source_token_is(word, "NAN")) && !dtype_is_inexact(dtype))
            return FAIL(TLF_ERROR_TYPE,
                        "the identity has %.*s, which %s cannot hold; T_LOWEST and T_HIGHEST suit any T",
                        (int)(word.end - word.start), word.start, DTYPES[dtype].name);
    }
    return true;
}

static bool lift(lifted_inputs *out, user_code *code, bool is_known_to_compile, int count, tlf_array *const *inputs)
{
    user_call call;
    if (!check_list(count, inputs, "inputs") || !call_bind(&call, code, count, inputs) ||
        !check_no_infinite_integer(&call))
        return false;
    out->context = inputs[0]->context;
    return combiner_of_call(&out->fold, &call) && (is_known_to_compile || user_call_compiles(out->context, &call)) &&
           call_states(&out->states.elements, &out->placed, &call, inputs) &&
           store_folds(out->context, &out->states.elements);
}

static bool check_unset(bool skip_nan, tlf_dtype dtype, double ddof)
{
    return (!skip_nan && !dtype && ddof == 0) ||
           FAIL(TLF_ERROR_VALUE, "%s was given, and only the combiner's own text can do what that does",
                skip_nan ? "skip_nan"
                : dtype  ? "dtype"
                         : "ddof");
}

static tlf_array *reduce_states(lifted_inputs *in, tlf_axes axes, bool keepdims)
{
    shape whole = in->states.elements.shape;
    bool reduced[TLF_MAX_RANK] = {false};
    if (!axes_read(&whole, axes, reduced))
        return NULL;
    fold_input_order(&in->states, &in->placed, reduced, in->fold.is_ordered);
    shape dims = axes_left(&whole, reduced, true);
    tlf_array *result = fold_result(&in->states, in->context, in->fold.result, &dims);
    if (result && !array_is_empty(result) &&
        !launch_reduce(in->context, array_buffer(result), &in->states.elements, in->states.extent, &in->fold))
        return array_discard(result);
    return keepdims ? result : fold_drop_axes(result, reduced);
}

static tlf_array *reduce_with(user_code *code, int count, tlf_array *const *inputs, tlf_axes axes,
                              const tlf_reduce_opts *opts)
{
    tlf_reduce_opts options;
    lifted_inputs in;
    if (!options_read(&options, sizeof options, opts) || !check_unset(options.skip_nan, options.dtype, options.ddof) ||
        !lift(&in, code, false, count, inputs))
        return NULL;
    tlf_array *result = reduce_states(&in, axes, options.keepdims);
    expression_release(&in.states.elements);
    return result;
}

static tlf_array *scan_states(lifted_inputs *in, int axis, scan_form form)
{
    shape dims = in->states.elements.shape;
    bool scanned[TLF_MAX_RANK] = {false};
    if (!shape_axis(&dims, &axis))
        return NULL;
    scanned[axis] = true;
    fold_input_order(&in->states, &in->placed, scanned, false);
    return fold_input_scan(&in->states, in->context, &dims, &in->fold, form);
}

static tlf_array *scan_with(user_code *code, bool is_known_to_compile, int count, tlf_array *const *inputs, int axis,
                            const tlf_scan_opts *opts)
{
    tlf_scan_opts options;
    lifted_inputs in;
    if (!options_read(&options, sizeof options, opts) || !check_unset(options.skip_nan, options.dtype, 0) ||
        !lift(&in, code, is_known_to_compile, count, inputs))
        return NULL;
    tlf_array *result = scan_states(&in, axis, (scan_form){options.exclusive, options.reverse});
    expression_release(&in.states.elements);
    return result;
}

tlf_array *scan_by_text(const char *combine, const char *identity, const tlf_combiner_opts *definition, int count,
                        tlf_array *const *inputs, int axis, const tlf_scan_opts *opts)
{
    user_code *code = any_is_null(count, inputs) ? NULL : define(combine, identity, definition);
    tlf_array *result = code ? scan_with(code, true, count, inputs, axis, opts) : NULL;
    user_code_release(code);
    return scoped(result);
}

static bool can_start(const char *operation, const user_code *code, int count, tlf_array *const *inputs)
{
    if (!code)
        conclude_null(operation, "combiner");
    return code && !any_is_null(count, inputs);
}

tlf_array *tlf_reduce_with(const tlf_combiner *folding, int count, tlf_array *const *inputs, tlf_axes axes,
                           const tlf_reduce_opts *opts)
{
    user_code *code = (user_code *)folding;
    return can_start("reduce_with", code, count, inputs)
               ? deliver(code->name, reduce_with(code, count, inputs, axes, opts))
               : NULL;
}

tlf_array *tlf_scan_with(const tlf_combiner *folding, int count, tlf_array *const *inputs, int axis,
                         const tlf_scan_opts *opts)
{
    user_code *code = (user_code *)folding;
    return can_start("scan_with", code, count, inputs)
               ? deliver(code->name, scan_with(code, false, count, inputs, axis, opts))
               : NULL;
}
