#include "api/image/guarded_body.h"

#include <stdlib.h>

#include "core/source_text.h"

enum { DEEPEST_NESTING = 256 }; /* of brackets; compilers take no more */

static bool accept(const char **at, const char *wanted)
{
    source_token next = source_next_token(*at);
    bool found = source_token_is(next, wanted);
    *at = found ? next.end : *at;
    return found;
}

/* `at` follows the word "at". */
static bool has_safe_offsets(const char *at, int rank, const int64_t *radius)
{
    for (int axis = 0; axis < rank; axis++) {
        if (!accept(&at, axis ? "," : "("))
            return false;
        if (!accept(&at, "-"))
            accept(&at, "+");
        source_token number = source_next_token(at);
        char *end;
        if (strtoll(number.start, &end, 0) > radius[axis] || end != number.end)
            return false;
        at = end;
    }
    return accept(&at, ")");
}

/* The number of the table whose subscript must be checked, if the token starts one; otherwise -1. */
static int table_to_guard(const stencil *plan, source_token name, int64_t size)
{
    const char *at = name.end;
    for (int i = 0; i < plan->parameter_count; i++) {
        const stencil_parameter *table = &plan->parameters[i];
        if (table->is_table && source_token_is(name, table->name) && accept(&at, "["))
            return table->length >= size && accept(&at, "here") && accept(&at, "]") ? -1 : i;
    }
    return -1;
}

static void write_guarded(FILE *out, const stencil *plan, const int64_t *radius, int64_t size, bool *may_stray)
{
    bool is_guarded[DEEPEST_NESTING] = {false};
    unsigned depth = 0;
    int table = -1;
    const char *at = plan->body;
    for (source_token next; *(next = source_next_token(at)).start; at = next.end) {
        if (source_token_is(next, "]") && is_guarded[--depth % DEEPEST_NESTING])
            fputs("))", out);
        fwrite(at, 1, (size_t)(next.end - at), out);
        if (source_token_is(next, "[") && (is_guarded[depth++ % DEEPEST_NESTING] = table >= 0))
            fprintf(out, "TILEFIRE_WITHIN(%d, (", table);
        table = table_to_guard(plan, next, size);
        *may_stray |= table >= 0 || (source_token_is(next, "at") && !has_safe_offsets(next.end, plan->rank, radius));
    }
    fputs(at, out);
}

char *guard_body(const stencil *plan, const int64_t *radius, int64_t size, bool *may_stray)
{
    text_stream text;
    *may_stray = false;
    if (text_open(&text))
        write_guarded(text.out, plan, radius, size, may_stray);
    return text_close(&text);
}
