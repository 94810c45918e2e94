#include "core/user_code.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/error.h"
#include "core/integers.h"
#include "core/source_text.h"

static bool has_macro_with_arguments(const char *text)
{
    for (source_token word = source_first_token(text); *word.start; word = source_next_token(word.end))
        if (source_token_is(word, "define") && *source_next_token(word.end).end == '(')
            return true;
    return false;
}

user_code *user_code_new(const user_code *parsed, const char *const pieces[PIECE_COUNT])
{
    size_t sizes[PIECE_COUNT], total = 0;
    for (int i = 0; i < PIECE_COUNT; i++)
        total += sizes[i] = strlen(pieces[i] ? pieces[i] : "") + 1;
    user_code *code = host_alloc(sizeof *code + total);
    if (!code)
        return NULL;

    memcpy(code, parsed, sizeof *code);
    char *texts = (char *)(code + 1), *next = texts;
    for (int i = 0; i < PIECE_COUNT; next += sizes[i++]) {
        memcpy(next, pieces[i] ? pieces[i] : "", sizes[i]);
        code->pieces[i] = pieces[i] ? next : NULL;
    }
    XXH128_hash_t hash = XXH3_128bits_withSeed(texts, total, XXH3_64bits(parsed, sizeof *parsed));
    memcpy(code->hash, &hash, sizeof hash);
    code->hides_names = pieces[PIECE_PREAMBLE] && has_macro_with_arguments(pieces[PIECE_PREAMBLE]);
    code->references = 1;
    return code;
}

void user_code_release(user_code *code)
{
    if (code && atomic_fetch_sub(&code->references, 1) == 1)
        free(code);
}

int user_state_bytes(const user_call *call)
{
    int64_t bytes = 0;
    for (int i = 0; i < call->code->outputs.count; i++) {
        int64_t size = DTYPES[user_type(call, &call->code->outputs.at[i])].computed_size;
        bytes = round_up(bytes, size) + size;
    }
    return (int)max64(ceil_pow2(bytes), 4);
}
