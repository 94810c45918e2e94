/* Elementwise functions that the user has written. A tlf_function is a user_code. */
#include <tilefire/custom.h>

#include "api/common/declarations.h"
#include "api/common/options.h"
#include "backend/user_kernel.h"
#include "core/source_text.h"
#include "engine/call.h"
#include "engine/scope.h"

static user_code *define(const char *inputs, const char *outputs, const char *body, const tlf_function_opts *opts)
{
    tlf_function_opts options;
    user_code parsed;
    if (!options_read(&options, sizeof options, opts) ||
        !declare_inputs(&parsed, options.name ? options.name : "function", inputs) ||
        !declare_outputs(&parsed, outputs, "outputs") || !check_piece(body, "body", &parsed.outputs) ||
        (options.preamble && !source_text_check(options.preamble, "preamble", NULL)))
        return NULL;
    for (const user_parameter *output = parsed.outputs.at; output < parsed.outputs.at + parsed.outputs.count; output++)
        if (find_parameter(&parsed.inputs, output->name, strlen(output->name)) >= 0)
            return FAIL_NULL(TLF_ERROR_VALUE, "the name \"%s\" is both an input and an output", output->name);
    return user_code_new(&parsed,
                         (const char *[PIECE_COUNT]){[PIECE_PREAMBLE] = options.preamble, [PIECE_BODY] = body});
}

tlf_function *tlf_function_new(const char *inputs, const char *outputs, const char *body, const tlf_function_opts *opts)
{
    user_code *code = define(inputs, outputs, body, opts);
    conclude("function_new", code);
    return (tlf_function *)code;
}

void tlf_function_release(tlf_function *function)
{
    user_code_release((user_code *)function);
}

int tlf_function_outputs(const tlf_function *function)
{
    return function ? ((const user_code *)function)->outputs.count : 0;
}

static bool apply_all(user_code *code, int count, tlf_array *const *inputs, tlf_array **outputs)
{
    user_call call;
    if (!check_list(count, inputs, "inputs") || !call_bind(&call, code, count, inputs) ||
        !user_call_compiles(inputs[0]->context, &call))
        return false;
    for (int i = 0; i < code->outputs.count; i++) {
        if ((outputs[i] = call_output(&call, inputs, i)))
            continue;
        while (i-- > 0)
            outputs[i] = array_discard(outputs[i]);
        return false;
    }
    return true;
}

tlf_array *tlf_apply(const tlf_function *function, int count, tlf_array *const *inputs)
{
    user_code *code = (user_code *)function;
    tlf_array *output = NULL;
    if (!code)
        conclude_null("apply", "function");
    else if (code->outputs.count > 1)
        conclude(code->name,
                 FAIL(TLF_ERROR_VALUE, "it has %d outputs, so it needs tlf_apply_all", code->outputs.count));
    else if (!any_is_null(count, inputs))
        tlf_apply_all(function, count, inputs, &output);
    return output;
}

tlf_status tlf_apply_all(const tlf_function *function, int count, tlf_array *const *inputs, tlf_array **outputs)
{
    user_code *code = (user_code *)function;
    if (!code || !outputs)
        return conclude_null("apply_all", code ? "list of outputs" : "function");
    tlf_array *made[MAX_USER_OUTPUTS] = {NULL}; /* apart from `outputs`, which may be the inputs' list */
    tlf_status status = any_is_null(count, inputs) ? conclude_null(code->name, "array")
                                                   : conclude(code->name, apply_all(code, count, inputs, made));
    for (int i = 0; i < code->outputs.count; i++)
        outputs[i] = scoped(made[i]);
    return status;
}
