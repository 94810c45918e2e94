/* Windows has no stream over memory, so this is one over a temporary file, which the system keeps in memory if it can.
 * Making such a file is slow, so a few are kept for the next text. */
#include "platform/text_stream.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "platform/windows/wide.h"

enum { SPARES = 8 };
static _Atomic(FILE *) spares[SPARES];

static FILE *create(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"tlf", 0, path))
        return NULL;
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    int descriptor = descriptor_of(file, _O_RDWR);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
    if (descriptor >= 0 && !stream)
        _close(descriptor);
    return stream;
}

bool text_open(text_stream *stream)
{
    *stream = (text_stream){.out = NULL};
    for (int i = 0; i < SPARES && !stream->out; i++)
        stream->out = atomic_exchange(&spares[i], NULL);
    stream->out = stream->out ? stream->out : create();
    return stream->out != NULL;
}

static void keep_or_close(FILE *file)
{
    rewind(file);
    for (int i = 0; i < SPARES; i++)
        if (atomic_compare_exchange_strong(&spares[i], &(FILE *){NULL}, file))
            return;
    fclose(file);
}

char *text_finish(text_stream *stream)
{
    if (!stream->out)
        return NULL;
    int64_t size = fflush(stream->out) == 0 && !ferror(stream->out) ? ftello64(stream->out) : -1;
    stream->size = (size_t)size;
    stream->text = size < 0 ? NULL : calloc(stream->size + 1, 1);
    rewind(stream->out);
    bool is_whole = stream->text && fread(stream->text, 1, stream->size, stream->out) == stream->size;
    keep_or_close(stream->out);
    if (is_whole)
        return stream->text;
    free(stream->text);
    return NULL;
}
