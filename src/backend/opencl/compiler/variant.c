#include "backend/opencl/compiler/variant.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "backend/opencl/compiler/expression_text.h"
#include "backend/opencl/compiler/user_text.h"
#include "core/integers.h"
#include "core/source_text.h"
#include "kernels/common/embedded.h"

const char *bits_name(int64_t bytes)
{
    static const char *const NAMES[] = {"bytes1", "bytes2", "bytes4", "bytes8", "bytes16", "bytes32", "bytes64"};
    return NAMES[__builtin_ctzll((uint64_t)bytes)];
}

void variant_set_texts(variant *wanted, const char *opening, const char *closing)
{
    const char *texts[] = {wanted->opening = opening, wanted->closing = closing};
    for (int i = 0; i < 2; i++) {
        XXH128_hash_t hash = XXH3_128bits(texts[i], strlen(texts[i]));
        memcpy(wanted->hashes[i], &hash, sizeof hash);
    }
}

void variant_set_calls(variant *wanted, const user_call *calls, int count)
{
    for (int i = 0; i < count; i++) {
        wanted->called[i] = calls[i].code;
        memcpy(wanted->calls[i].hash, calls[i].code->hash, sizeof wanted->calls[i].hash);
        memcpy(wanted->calls[i].types, calls[i].types, sizeof wanted->calls[i].types);
    }
}

static void write_defines(FILE *out, const define *first, const define *end)
{
    for (const define *d = first; d < end; d++) {
        if (d->text)
            fprintf(out, "#define %s %s\n", d->name, d->text);
        else
            fprintf(out, "#define %s %" PRId64 "\n", d->name, d->number);
    }
}

static void write_source(FILE *out, const variant *wanted)
{
    write_defines(out, wanted->defines, wanted->defines + wanted->device_defines);
    if (wanted->called[0])
        write_user_calls(out, wanted);
    write_defines(out, wanted->defines + wanted->device_defines, wanted->defines + wanted->define_count);
    fputs(wanted->opening ? wanted->opening : "", out);
    fputs(wanted->has_no_base ? "" : embedded_base_cl, out);
    if (wanted->load.node_count)
        write_load(out, wanted);
    if (wanted->general.types)
        write_repertoire(out, wanted->general);
    for (int i = 0; i < MAX_FILES && wanted->files->texts[i]; i++)
        fputs(wanted->files->texts[i], out);
    if (wanted->files->generate)
        wanted->files->generate(out, wanted);
    for (int i = 0; i < COUNT_OF(wanted->files->after_generated) && wanted->files->after_generated[i]; i++)
        fputs(wanted->files->after_generated[i], out);
    fputs(wanted->closing ? wanted->closing : "", out);
}

char *variant_source(const variant *wanted)
{
    text_stream stream;
    if (text_open(&stream))
        write_source(stream.out, wanted);
    return text_close(&stream);
}
