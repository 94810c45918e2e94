#include "platform/text_stream.h"

#include <stdlib.h>

bool text_open(text_stream *stream)
{
    stream->text = NULL;
    stream->out = open_memstream(&stream->text, &stream->size);
    return stream->out != NULL;
}

char *text_finish(text_stream *stream)
{
    bool is_whole = stream->out && !ferror(stream->out);
    if (stream->out && fclose(stream->out) == 0 && is_whole)
        return stream->text;
    free(stream->text);
    return NULL;
}
