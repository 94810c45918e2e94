#include "engine/call.h"

#include "engine/fuse.h"

/* As NumPy's operators promote: a weak scalar has a say only in the kind, unless there is nothing else. */
static tlf_dtype letter_type(const user_code *code, int letter, tlf_array *const *inputs)
{
    tlf_dtype strong = TLF_DTYPE_AUTO, weak = TLF_BOOL;
    for (int i = 0; i < code->inputs.count; i++) {
        if (code->inputs.at[i].dtype || code->inputs.at[i].letter != letter)
            continue;
        if (inputs[i]->weak.dtype)
            weak = dtype_promote_weak(weak, inputs[i]->weak.dtype);
        else
            strong = dtype_promote(strong ? strong : TLF_BOOL, inputs[i]->dtype);
    }
    tlf_dtype common = strong && weak != TLF_BOOL ? dtype_promote_weak(strong, weak) : strong ? strong : weak;
    return dtype_available(common, array_has_f64(inputs[0]));
}

static int kind_rank(tlf_dtype dtype)
{
    return DTYPES[dtype].kind == KIND_SIGNED ? KIND_UNSIGNED : (int)DTYPES[dtype].kind;
}

static bool check_input(const user_call *call, const user_parameter *wanted, const tlf_array *given)
{
    tlf_dtype dtype = user_type(call, wanted);
    if (!wanted->dtype && DTYPES[given->dtype].kind == KIND_COMPLEX)
        return FAIL(TLF_ERROR_TYPE,
                    "input \"%s\" is %s, which a letter cannot stand for, since OpenCL C would multiply it part by "
                    "part; declare it as complex64 or complex128",
                    wanted->name, DTYPES[given->dtype].name);
    return kind_rank(given->dtype) <= kind_rank(dtype) ||
           FAIL(TLF_ERROR_TYPE, "input \"%s\" is %s, and casting it to %s would lose part of it", wanted->name,
                DTYPES[given->dtype].name, DTYPES[dtype].name);
}

static bool check_types(const user_call *call, const user_parameters *list, bool has_f64)
{
    for (int i = 0; i < list->count; i++)
        if (!dtype_check(user_type(call, &list->at[i]), has_f64))
            return false;
    return true;
}

bool call_bind(user_call *call, user_code *code, int count, tlf_array *const *inputs)
{
    if (count != code->inputs.count)
        return FAIL(TLF_ERROR_TYPE, "it takes %d input%s, and was given %d", code->inputs.count,
                    code->inputs.count == 1 ? "" : "s", count);
    *call = (user_call){.code = code};
    for (int letter = 0; code->letters[letter]; letter++)
        call->types[letter] = (uint8_t)letter_type(code, letter, inputs);
    for (int i = 0; i < count; i++)
        if (!check_input(call, &code->inputs.at[i], inputs[i]))
            return false;
    bool has_f64 = array_has_f64(inputs[0]);
    return check_types(call, &code->inputs, has_f64) && check_types(call, &code->outputs, has_f64) &&
           check_types(call, &code->result, has_f64);
}

static bool plan(application *use, const user_call *call, tlf_array *const *inputs, int output, tlf_dtype dtype)
{
    const user_parameters *wanted = &call->code->inputs;
    *use = (application){OP_CALL,         wanted->count, (const tlf_array *const *)inputs,
                         .result = dtype, .call = call,  .output = output};
    for (int i = 0; i < wanted->count; i++) {
        use->weak[i] = inputs[i]->weak.dtype;
        use->types[i] = user_type(call, &wanted->at[i]);
    }
    return application_broadcast(use);
}

tlf_array *call_output(const user_call *call, tlf_array *const *inputs, int output)
{
    application use;
    return plan(&use, call, inputs, output, user_type(call, &call->code->outputs.at[output])) ? fuse(&use) : NULL;
}

bool call_states(expression *out, layout *placed, const user_call *call, tlf_array *const *inputs)
{
    application use;
    layout layouts[MAX_USER_INPUTS];
    int order[TLF_MAX_RANK];
    if (!plan(&use, call, inputs, ALL_OUTPUTS, TLF_F32) || !fuse_expression(out, layouts, &use))
        return false;
    axes_memory_order(&use.shape, layouts, use.arity, order);
    *placed = layout_ordered(&use.shape, order);
    return true;
}
