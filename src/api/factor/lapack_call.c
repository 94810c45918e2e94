#include "api/factor/lapack_call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/openblas.h"

/* Fortran takes everything by address, and after that the length of each text. So one type of function serves for all:
 * a routine ignores what follows its own arguments. */
#define FOUR(type) type, type, type, type
typedef void lapack_routine(FOUR(void *), FOUR(void *), FOUR(void *), FOUR(void *), FOUR(size_t));

static const char TYPE_LETTERS[] = {[TLF_F32] = 's', [TLF_F64] = 'd', [TLF_C64] = 'c', [TLF_C128] = 'z'};

enum { NUMBERS, REALS, INTS, WORKSPACES };

typedef struct call_state {
    lapack_routine *routine;
    tlf_dtype dtype;
    element one;
    int m, n, k, status;
    void *spaces[WORKSPACES];
    int lengths[WORKSPACES];
    host_window window;
} call_state;

static void invoke(const lapack_call *call, call_state *state, int64_t matrix)
{
    void *a[LAPACK_ARGUMENTS], **next = a;
    int space = NUMBERS;
    for (const char *c = call->parameters; *c; c++) {
        if (*c >= '0' && *c <= '9') {
            const tlf_array *x = call->arrays[*c - '0'];
            *next++ = state->window.data[*c - '0'] + matrix * (tlf_size(x) / x->shape.dims[0]) * DTYPES[x->dtype].size;
        } else if (*c == 'w' || *c == 'r' || *c == 'i') {
            *next++ = state->spaces[space = *c == 'w' ? NUMBERS : *c == 'r' ? REALS : INTS];
        } else if (*c == 'm' || *c == 'n' || *c == 'k') {
            *next++ = *c == 'm' ? &state->m : *c == 'n' ? &state->n : &state->k;
        } else if (*c != ' ') {
            *next++ = *c == 'l'   ? &state->lengths[space]
                      : *c == '!' ? &state->status
                      : *c == 'e' ? &state->one
                                  : (void *)c;
        }
    }
    while (next < a + LAPACK_ARGUMENTS)
        *next++ = (void *)1; /* NOLINT(performance-no-int-to-ptr): a text's length, if it is read at all */
    state->routine(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14], a[15],
                   1, 1, 1, 1);
}

/* A length that is given as a float may have been rounded down. */
static int64_t answered_length(const element *answer, tlf_dtype dtype)
{
    return (int64_t)(DTYPES[dtype].real == TLF_F32 ? answer->f32[0] * (1 + 0x1p-22) : answer->f64[0]);
}

static bool take_workspaces(const lapack_call *call, call_state *state)
{
    element answers[WORKSPACES] = {{.f64 = {0}}, {.f64 = {0}}, {.f64 = {0}}};
    for (int i = 0; i < WORKSPACES; i++) {
        state->spaces[i] = &answers[i];
        state->lengths[i] = -1;
    }
    if (strchr(call->parameters, 'l'))
        invoke(call, state, 0);

    const int64_t lengths[] = {answered_length(&answers[NUMBERS], state->dtype),
                               max64(call->reals, answered_length(&answers[REALS], state->dtype)),
                               max64(call->ints, answers[INTS].u32)};
    const int sizes[] = {DTYPES[state->dtype].size, DTYPES[DTYPES[state->dtype].real].size, sizeof(int)};
    bool taken = true;
    for (int i = 0; i < WORKSPACES; i++) {
        state->lengths[i] = (int)min64(lengths[i], INT32_MAX);
        state->spaces[i] = taken ? host_alloc((size_t)(lengths[i] + 1) * (size_t)sizes[i]) : NULL;
        taken = state->spaces[i];
    }
    return taken;
}

static bool run_each(const lapack_call *call, call_state *state, char *failed)
{
    bool ran = take_workspaces(call, state);
    for (int64_t matrix = 0; ran && matrix < call->arrays[0]->shape.dims[0]; matrix++) {
        invoke(call, state, matrix);
        if (failed)
            failed[matrix] = (char)(state->status > 0);
        ran = state->status >= 0 ||
              FAIL(TLF_ERROR_DEVICE, "LAPACK's %s refused its argument %d", call->name, -state->status);
    }
    for (int i = 0; i < WORKSPACES; i++)
        free(state->spaces[i]);
    return ran;
}

bool lapack_run(const lapack_call *call, int count)
{
    call_state state = {.m = (int)call->m, (int)call->n, (int)call->k, .window = {.count = count}};
    for (int i = 0; i < count; i++) {
        if (!call->arrays[i])
            return false;
        state.window.buffers[i] = array_buffer(call->arrays[i]);
    }
    const tlf_array *first = call->arrays[0];
    char name[16];
    snprintf(name, sizeof name, "%c%s_", TYPE_LETTERS[state.dtype = first->dtype], call->name);
    if (!(state.routine = (lapack_routine *)openblas_find(name)))
        return FAIL(TLF_ERROR_DEVICE, "%s", openblas_failure());
    weak_number one = weak_integer(1);
    number_convert(&one, state.dtype, &state.one);
    if (call->failed) {
        if (!(*call->failed = new_flags(first)))
            return false;
        state.window.buffers[state.window.count++] = array_buffer(*call->failed);
    }

    state.window.routine = name;
    bool ran = window_open(first->context, &state.window) &&
               run_each(call, &state, call->failed ? state.window.data[count] : NULL);
    return window_close(first->context, &state.window) && ran;
}
