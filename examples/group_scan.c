/* A kernel of your own that uses a work-group scan: it numbers the words in each line of a text. */
#include <stdio.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

enum { LINES = 3, WIDTH = 48 };

/* A group takes a line, and an item takes a letter. Every item must reach the scan. */
static const char SOURCE[] = "#include <tilefire/collectives.cl>\n"
                             "kernel void number_words(global int *numbers, global const uchar *text)\n"
                             "{\n"
                             "    local int scratch[WIDTH];\n"
                             "    const size_t i = get_global_id(0);\n"
                             "    const bool in_word = text[i] > ' ';\n"
                             "    const bool starts = in_word && (get_local_id(0) == 0 || text[i - 1] <= ' ');\n"
                             "    const int started = group_int_add_scan_inclusive(starts, scratch);\n"
                             "    numbers[i] = in_word ? started : 0;\n"
                             "}\n";

int main(void)
{
    const char lines[LINES][WIDTH] = {"The quick brown fox jumps over the lazy dog", "  each line   starts again",
                                      "at one"};
    int32_t found[LINES][WIDTH];
    char width[16];
    snprintf(width, sizeof width, "%d", WIDTH);

    tlf_context *device = tlf_open(NULL);
    tlf_scope *scope = tlf_scope_open();
    tlf_kernel *kernel = tlf_kernel_build(device, SOURCE, "number_words", 1, &(tlf_define){"WIDTH", width});
    tlf_array *text = tlf_from_host(device, TLF_U8, 2, (int64_t[]){LINES, WIDTH}, lines);
    tlf_array *numbers = tlf_zeros(device, TLF_I32, 2, (int64_t[]){LINES, WIDTH});
    const int64_t grid = LINES * WIDTH, group = WIDTH;
    bool done = tlf_kernel_run(kernel, 1, &grid, &group, 2, (tlf_array *[]){numbers, text}) == TLF_OK &&
                tlf_to_host(numbers, found, sizeof found) == TLF_OK;
    tlf_kernel_release(kernel);
    tlf_scope_close(scope);
    tlf_close(device);

    if (!done) {
        fprintf(stderr, "group_scan: %s\n", tlf_error_message());
        return EXIT_FAILURE;
    }
    for (int line = 0; line < LINES; line++) {
        puts(lines[line]);
        for (int i = 0; lines[line][i]; i++)
            putchar(found[line][i] ? '0' + found[line][i] : ' ');
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
