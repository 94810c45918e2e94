#include "common/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/devices.h"
#include "common/loans.h"
#include "common/sparse.h"

enum { MESSAGE_BYTES = 1024 };

static _Thread_local struct {
    tlf_scope *scope;
    tlf_context *context;
    bool met_b8, met_s8;
    af_err code;
    char reason[MESSAGE_BYTES];
} call;

static _Thread_local char last_error[MESSAGE_BYTES + 64];

bool call_begin(void)
{
    tlf_error_clear();
    call.code = AF_SUCCESS;
    call.context = NULL;
    call.met_b8 = call.met_s8 = false;
    return (call.scope = tlf_scope_open()) != NULL;
}

af_err call_end(const char *function, bool succeeded)
{
    static const af_err CODES[] = {
        [TLF_OK] = AF_ERR_INTERNAL,        [TLF_ERROR_VALUE] = AF_ERR_ARG,     [TLF_ERROR_TYPE] = AF_ERR_TYPE,
        [TLF_ERROR_INDEX] = AF_ERR_SIZE,   [TLF_ERROR_MEMORY] = AF_ERR_NO_MEM, [TLF_ERROR_DEVICE] = AF_ERR_RUNTIME,
        [TLF_ERROR_FILE] = AF_ERR_RUNTIME, [TLF_ERROR_LINALG] = AF_ERR_ARG,
    };
    tlf_scope_close(call.scope);
    if (succeeded && all_well())
        return AF_SUCCESS;
    snprintf(last_error, sizeof last_error, "%s: %s", function, call.code ? call.reason : tlf_error_message());
    return call.code ? call.code : CODES[tlf_error_code()];
}

bool all_well(void)
{
    return call.code == AF_SUCCESS && tlf_error_code() == TLF_OK;
}

void refuse(af_err code, const char *format, ...)
{
    if (!all_well())
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call.reason, sizeof call.reason, format, arguments);
    va_end(arguments);
    call.code = code;
}

void af_get_last_error(char **message, dim_t *length)
{
    if (length)
        *length = (dim_t)strlen(last_error);
    if (message && (*message = strdup(last_error)))
        last_error[0] = '\0';
}

bool put(void *out, const void *value, size_t size)
{
    if (!CHECK_PLACE(out) || !all_well())
        return false;
    memcpy(out, value, size);
    return true;
}

void *allocate(size_t bytes)
{
    void *memory = malloc(bytes ? bytes : 1);
    return CHECK(memory, AF_ERR_NO_MEM, "the host has no room for %zu bytes", bytes) ? memory : NULL;
}

static tlf_array *value_of(af_array given)
{
    if (!CHECK(given, AF_ERR_INVALID_ARRAY, "an array is NULL") || !all_well())
        return NULL;
    tlf_array *x = ((handle *)given)->value;
    if (!call.context)
        call.context = tlf_context_of(x);
    return CHECK(tlf_context_of(x) == call.context, AF_ERR_DEVICE, "the arrays are on different devices") ? x : NULL;
}

const tlf_array *outline(af_array given)
{
    const tlf_array *x = value_of(given);
    if (x)
        meet_type(((handle *)given)->is_b8 ? b8 : TYPES[tlf_dtype_of(x)].code);
    return x;
}

tlf_array *side_operand(af_array given)
{
    tlf_array *x = value_of(given);
    return x && CHECK(!is_sparse(given), AF_ERR_ARG, "an array is sparse, and a dense one is needed") ? x : NULL;
}

tlf_array *operand(af_array given)
{
    return outline(given) ? side_operand(given) : NULL;
}

void meet_type(af_dtype code)
{
    call.met_b8 |= code == b8;
    call.met_s8 |= code == s8;
}

bool bytes_are_b8(void)
{
    return call.met_b8 && !call.met_s8;
}

tlf_context *call_context(void)
{
    return !all_well() ? NULL : call.context ? call.context : device_context(ACTIVE_DEVICE);
}

/* `x` may be an operand, which keeps its own view. */
static tlf_array *new_view(const tlf_array *x)
{
    return all_well() ? tlf_keep(tlf_reshape(x, RANK, tlf_dims(x))) : NULL;
}

bool give(af_array *out, const tlf_array *x)
{
    handle *fresh = CHECK_PLACE(out) ? allocate(sizeof *fresh) : NULL;
    if (fresh && (*fresh = (handle){.value = new_view(x), .is_b8 = type_of(x)->code == b8}).value) {
        *out = fresh;
        return true;
    }
    free(fresh);
    return false;
}

bool give_all(int count, af_array *const *outs, tlf_array *const *results)
{
    if (count == 0)
        return all_well();
    af_array first = NULL;
    if (CHECK_PLACE(outs[0]) && give(&first, results[0]) && give_all(count - 1, outs + 1, results + 1)) {
        *outs[0] = first;
        return true;
    }
    af_release_array(first);
    return false;
}

bool give_both(af_array *first_out, af_array *second_out, tlf_array *const results[2])
{
    return give_all(2, (af_array *[]){first_out, second_out}, results);
}

void drop_left(handle *held)
{
    if (held->left)
        clReleaseMemObject(held->left);
    held->left = NULL;
}

void inherit_lock(handle *to, const handle *from)
{
    void *locked = from->lent && loan_is_locked(from->lent) ? from->lent : from->left;
    if (locked)
        clRetainMemObject(locked);
    drop_left(to);
    to->left = locked;
}

af_err af_release_array(af_array array)
{
    if (array) {
        tlf_release(((handle *)array)->value);
        sparse_free(((handle *)array)->sparse);
        drop_left(array);
    }
    free(array);
    return AF_SUCCESS;
}

tlf_array *writable(af_array target)
{
    tlf_array *x = operand(target);
    return takes_writes(x) ? x : tlf_copy(x);
}

bool rebind(af_array target, const tlf_array *x)
{
    handle *held = target;
    if (!x || !all_well() || x == held->value)
        return x && all_well();
    tlf_array *view = new_view(x);
    if (!view)
        return false;
    if (!tlf_shares_storage(view, held->value)) {
        inherit_lock(held, held);
        held->lent = NULL;
        held->is_indexed = false;
    }
    tlf_release(held->value);
    held->value = view;
    return true;
}

bool overwrite(af_array target, const tlf_array *values)
{
    tlf_array *x = operand(target);
    if (!x || !((handle *)target)->lent || !takes_writes(x))
        return rebind(target, values);
    x = widened_for(x, tlf_dtype_of(values));
    return tlf_assign(x, values) == TLF_OK && rebind(target, x);
}

bool give_into(af_array *out, const tlf_array *x)
{
    if (!out || !*out)
        return give(out, x);
    tlf_array *target = operand(*out);
    if (!check_same_dims(shape_of(target), shape_of(x)) || !check_same_type(target, x) || !all_well())
        return false;
    return ((handle *)*out)->is_indexed ? tlf_assign(target, x) == TLF_OK : overwrite(*out, x);
}
