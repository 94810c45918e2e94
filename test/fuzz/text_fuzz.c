/* Any text as a kernel's source, a name, a compiler's log, and the value of each setting. */
#include "backend/opencl/runtime/settings.h"
#include "core/error.h"
#include "core/integers.h"
#include "core/source_text.h"
#include "fuzz.h"

/* Ends an inner function as a public call would, which is when its error can be read. */
static bool concluded(bool succeeded)
{
    return conclude("fuzz", succeeded) == TLF_OK;
}

static void try_as_source(const char *text)
{
    require_honest(concluded(source_name_check(text, "kernel")));
    REQUIRE(source_count_calls(text, "at") <= (int)strlen(text) / 3);
    bool wants_collectives = false, is_taken = concluded(source_text_check(text, "source", &wants_collectives));
    require_honest(is_taken);
    if (!is_taken)
        return;

    /* What reaches the compiler includes no file at all. */
    text_stream stream;
    REQUIRE(text_open(&stream));
    source_text_write(stream.out, "source", text);
    char *program = text_close(&stream), *log = source_text_renumber(text, program, "source");
    REQUIRE(log && source_text_check(program, "program", NULL));
    free(log);
    free(program);
}

static void try_as_settings(const char *text)
{
    static const char *const VARIABLES[] = {"TILEFIRE_DEVICE", "TILEFIRE_CACHE_DIR", "TILEFIRE_MEMORY_LIMIT",
                                            "TILEFIRE_KERNELS", "TILEFIRE_TILE"};
    static char entry[8192]; /* setenv would keep every value for good */
    for (int i = 0; i < COUNT_OF(VARIABLES); i++) {
        snprintf(entry, sizeof entry, "%s=%s", VARIABLES[i], text);
        putenv(entry);
        settings chosen = {0};
        const device *found = settings_choose_device(NULL);
        bool is_taken = concluded(found && settings_resolve(&chosen, found, &(tlf_open_opts){0}));
        REQUIRE(is_taken ? chosen.memory_limit > 0 && chosen.traits.tile % 16 == 0
                         : strstr(tlf_error_message(), VARIABLES[i]) != NULL);
        require_honest(is_taken);
        unsetenv(VARIABLES[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    try_as_source(text);
    try_as_settings(text);
    free(text);
    return 0;
}
