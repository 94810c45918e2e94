#include "core/combiners.h"

#include "core/error.h"
#include "core/integers.h"

const combiner_info COMBINERS[] = {
    [COMBINE_SUM] = {"sum", "COMBINE_SUM", INPUT_WIDENED, RESULT_SAME, 1},
    [COMBINE_PROD] = {"prod", "COMBINE_PROD", INPUT_WIDENED, RESULT_SAME, 2},
    [COMBINE_MIN] = {"min", "COMBINE_MIN", INPUT_ORDERED, RESULT_SAME, 1},
    [COMBINE_MAX] = {"max", "COMBINE_MAX", INPUT_ORDERED, RESULT_SAME, 1},
    [COMBINE_ARGMIN] = {"argmin", "COMBINE_ARGMIN", INPUT_ORDERED, RESULT_POSITION, 2},
    [COMBINE_ARGMAX] = {"argmax", "COMBINE_ARGMAX", INPUT_ORDERED, RESULT_POSITION, 2},
    [COMBINE_COUNT_NONZERO] = {"count_nonzero", "COMBINE_COUNT_NONZERO", INPUT_ANY, RESULT_COUNT, 1},
    [COMBINE_ANY] = {"any", "COMBINE_ANY", INPUT_ANY, RESULT_BOOL, 1},
    [COMBINE_ALL] = {"all", "COMBINE_ALL", INPUT_ANY, RESULT_BOOL, 1},
    [COMBINE_MEAN] = {"mean", "COMBINE_MEAN", INPUT_INEXACT, RESULT_SAME, 2},
    [COMBINE_VAR] = {"var", "COMBINE_VAR", INPUT_INEXACT, RESULT_REAL, 4},
    [COMBINE_STD] = {"std", "COMBINE_STD", INPUT_INEXACT, RESULT_REAL, 4},
    [COMBINE_NORM] = {"vector_norm", "COMBINE_NORM", INPUT_INEXACT, RESULT_REAL, 3},
    [COMBINE_COV] = {"cov", "COMBINE_COV", INPUT_INEXACT, RESULT_REAL, 4},
    [COMBINE_USER] = {"combiner", "COMBINE_USER", INPUT_ANY, RESULT_SAME, 0},
};

bool combiner_of_op(combiner_id *out, tlf_op op, tlf_op last)
{
    static const struct {
        const char *name;
        combiner_id id;
    } OPS[] = {
        [TLF_SUM] = {"TLF_SUM", COMBINE_SUM},
        [TLF_PROD] = {"TLF_PROD", COMBINE_PROD},
        [TLF_MIN] = {"TLF_MIN", COMBINE_MIN},
        [TLF_MAX] = {"TLF_MAX", COMBINE_MAX},
        [TLF_COUNT] = {"TLF_COUNT", COMBINE_COUNT_NONZERO},
        [TLF_MEAN] = {"TLF_MEAN", COMBINE_MEAN},
        [TLF_VAR] = {"TLF_VAR", COMBINE_VAR},
        [TLF_STD] = {"TLF_STD", COMBINE_STD},
        [TLF_ARGMIN] = {"TLF_ARGMIN", COMBINE_ARGMIN},
        [TLF_ARGMAX] = {"TLF_ARGMAX", COMBINE_ARGMAX},
        [TLF_ANY] = {"TLF_ANY", COMBINE_ANY},
        [TLF_ALL] = {"TLF_ALL", COMBINE_ALL},
        [TLF_COUNT_NONZERO] = {"TLF_COUNT_NONZERO", COMBINE_COUNT_NONZERO},
    };
    if (op < TLF_SUM || op > last)
        return FAIL(TLF_ERROR_VALUE, "op %d is outside TLF_SUM (%d) to %s (%d)", (int)op, TLF_SUM, OPS[last].name,
                    (int)last);
    *out = OPS[op].id;
    return true;
}

static tlf_dtype usual_input(input_rule rule, tlf_dtype dtype)
{
    if (dtype_is_inexact(dtype) || rule < INPUT_WIDENED)
        return dtype;
    return rule == INPUT_INEXACT ? TLF_F64 : DTYPES[dtype].kind == KIND_UNSIGNED ? TLF_U64 : TLF_I64;
}

bool combiner_plan(combiner *out, combiner_id id, tlf_dtype dtype, tlf_dtype asked, bool has_f64)
{
    const combiner_info *row = &COMBINERS[id];
    tlf_dtype input = asked ? asked : dtype_available(usual_input(row->input, dtype), has_f64);
    if (!dtype_check(input, has_f64))
        return false;
    if (asked && row->input < INPUT_WIDENED)
        return FAIL(TLF_ERROR_VALUE, "dtype %s was given, but only sum, prod, mean, var and std take one",
                    DTYPES[asked].name);
    if (row->input == INPUT_INEXACT && !dtype_is_inexact(input))
        return FAIL(TLF_ERROR_TYPE, "dtype %s is not a float or complex type", DTYPES[input].name);

    if (input == TLF_BOOL && row->input == INPUT_WIDENED)
        id = id == COMBINE_SUM ? COMBINE_ANY : COMBINE_ALL;
    const tlf_dtype results[] = {[RESULT_SAME] = input,
                                 [RESULT_REAL] = DTYPES[input].real,
                                 [RESULT_BOOL] = TLF_BOOL,
                                 [RESULT_COUNT] = TLF_I64,
                                 [RESULT_POSITION] = TLF_I64};
    *out = (combiner){.id = id, .given = dtype, .input = input, .result = results[row->result]};
    return true;
}

bool combiner_of_call(combiner *out, const user_call *call)
{
    const user_code *code = call->code;
    *out = (combiner){COMBINE_USER,
                      TLF_BOOL,
                      TLF_F32,
                      user_type(call, code->result.at),
                      .user_state_bytes = user_state_bytes(call),
                      .is_ordered = !code->commutes};
    for (int i = 0; i < code->inputs.count; i++)
        if (DTYPES[user_type(call, &code->inputs.at[i])].size > DTYPES[out->given].size)
            out->given = user_type(call, &code->inputs.at[i]);
    return out->user_state_bytes <= MAX_STATE_BYTES ||
           FAIL(TLF_ERROR_VALUE, "with these types, its state passes the limit of %d bytes", MAX_STATE_BYTES);
}

int combiner_tally_bytes(const combiner *fold, bool counted, bool wide)
{
    const combiner_info *row = &COMBINERS[fold->id];
    int fields = row->fields + counted;
    bool holds_index = fields > 1 || row->result == RESULT_COUNT;
    return fields * (int)max64(DTYPES[fold->input].computed_size, holds_index && wide ? 8 : 4);
}

int combiner_state_bytes(const combiner *fold)
{
    return fold->id == COMBINE_USER ? fold->user_state_bytes : combiner_tally_bytes(fold, false, true);
}
