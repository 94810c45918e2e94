/* The log of a compiler that ignores #line, as NVIDIA's does. */
#include <stdlib.h>

#include <criterion/criterion.h>

#include "core/source_text.h"

Test(source_text, places_in_a_log_become_the_sources_own)
{
    text_stream stream;
    cr_assert(text_open(&stream));
    fputs("line 1\nline 2\n", stream.out);
    source_text_write(stream.out, "stencil", "line 4\r\nline 5");
    char *program = text_close(&stream);
    char *log = source_text_renumber("<kernel>:5:8: error\n<kernel>:2:1: note\n<kernel>:4:3: error", program);
    cr_expect_str_eq(log, "stencil:2:8: error\ntilefire:2:1: note\nstencil:1:3: error");
    free(log);
    free(program);
}

Test(source_text, a_file_cannot_be_included_behind_the_collectives)
{
    bool wants_collectives = false;
    cr_expect(source_text_check("#include <tilefire/collectives.cl> // for group_sum", "source", &wants_collectives));
    cr_expect_not(source_text_check("#include <tilefire/collectives.cl> #include <x>", "source", &wants_collectives));
}
