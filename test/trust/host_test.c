/* The process around the library: its locale, and its standard streams. */
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"
#include "trust/tour.h"

typedef struct visit {
    const char *locale, *output;
    uint64_t sources, results, file;
    char decimal_point;
} visit;

static visit *current;

static void note_source(const char *source)
{
    current->sources = XXH3_64bits_withSeed(source, strlen(source), current->sources);
}

static uint64_t digest_of_file(const char *path)
{
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    return file && fclose(file) == 0 && size ? XXH3_64bits(bytes, size) : 0;
}

static int take_the_tour(void *argument)
{
    current = argument;
    int output = creat(current->output, 0600);
    if (!setlocale(LC_ALL, current->locale) || dup2(output, STDOUT_FILENO) < 0 || dup2(output, STDERR_FILENO) < 0)
        return 1;
    current->decimal_point = *localeconv()->decimal_point;
    watch_sources(note_source);
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off"));
    tour_inputs inputs = tour_prepare(context, test_folder());
    for (const tour_stop *stop = TOUR; stop < TOUR + TOUR_LENGTH; stop++)
        current->results = 3 * current->results + tour_visit(stop, &inputs);
    current->file = digest_of_file(text("%s/%d.npy", test_folder(), gettid()));
    if (tlf_error_code() != TLF_OK)
        return 2;

    /* Nor is a failure printed. */
    bool refused = !tlf_load(context, test_folder()) && !tlf_matmul(inputs.matrix, inputs.line);
    return fflush(NULL) != 0 || !refused;
}

/* A locale of this one definition needs no package beyond the C library's own tools. */
static void make_comma_locale(void)
{
    FILE *definition = popen("cd \"$LOCPATH\" && localedef --quiet --force ./comma", "w");
    cr_assert_not_null(definition);
    fputs("LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\ngrouping 3\nEND LC_NUMERIC\n", definition);
    pclose(definition);
}

Test(host, a_decimal_comma_changes_no_kernel_result_or_file_and_nothing_is_printed, .init = skip_if_small,
     .fini = remove_test_folder)
{
    skip_if_quick();
    setenv("LOCPATH", test_folder(), 1);
    make_comma_locale();
    visit *plain = shared_memory(sizeof *plain), *comma = shared_memory(sizeof *comma);
    *plain = (visit){"C", .output = text("%s/plain.txt", test_folder())};
    *comma = (visit){"comma", .output = text("%s/comma.txt", test_folder())};
    cr_assert_eq(in_child(take_the_tour, plain), 0);
    cr_assert_eq(in_child(take_the_tour, comma), 0);

    cr_expect(plain->decimal_point == '.' && comma->decimal_point == ',');
    cr_expect(plain->sources && plain->sources == comma->sources);
    cr_expect(plain->results == comma->results);
    cr_expect(plain->file && plain->file == comma->file);
    cr_expect(digest_of_file(plain->output) == 0 && digest_of_file(comma->output) == 0, "something was printed");
}
