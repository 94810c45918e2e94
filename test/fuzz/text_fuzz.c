/* Any text as a kernel's source, a name, a compiler's log, each piece of a function or a combiner, the value of each
 * setting, and an einsum's subscripts. */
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
    char *program = text_close(&stream), *log = source_text_renumber(text, program);
    REQUIRE(log && source_text_check(program, "program", NULL));
    free(log);
    free(program);
}

static void try_as_settings(const char *text)
{
    static const char *const VARIABLES[] = {"TILEFIRE_DEVICE",  "TILEFIRE_CACHE_DIR", "TILEFIRE_MEMORY_LIMIT",
                                            "TILEFIRE_KERNELS", "TILEFIRE_TILE",      "TILEFIRE_PRODUCTS",
                                            "TILEFIRE_PROFILE"};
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

/* Applying them writes their programs. */
static void try_as_user_code(const char *text)
{
    static tlf_context *context;
    context = context ? context : open_small(TLF_KERNELS_CPU);
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = tlf_zeros(context, TLF_F32, 1, TLF_LIST(int64_t, 3));
    tlf_function *functions[] = {tlf_function_new(text, "T y", "0", NULL), tlf_function_new("T x", text, "0", NULL),
                                 tlf_function_new("T x", "T y", text, TLF_OPTS(tlf_function_opts, .preamble = text))};
    tlf_combiner *combiners[] = {tlf_combiner_new(text, text, TLF_OPTS(tlf_combiner_opts, .lift = text)),
                                 tlf_combiner_new("a", "0", TLF_OPTS(tlf_combiner_opts, .finish = text)),
                                 tlf_combiner_new("a", "0", TLF_OPTS(tlf_combiner_opts, .result = text))};
    for (int i = 0; i < COUNT_OF(functions); i++) {
        tlf_error_clear();
        require_honest(tlf_apply(functions[i], 1, &x) != NULL);
        require_honest(tlf_scan_with(combiners[i], 1, &x, 0, NULL) != NULL);
        tlf_function_release(functions[i]);
        tlf_combiner_release(combiners[i]);
    }
    tlf_scope_close(scope);
}

/* Each operand has an axis for each of its letters, or nearly, so that much of the text gets as far as the planner. */
static void try_as_subscripts(const char *text)
{
    enum { MOST = 24 };
    static tlf_context *context;
    context = context ? context : open_small(TLF_KERNELS_CPU);
    tlf_scope *scope = tlf_scope_open();
    tlf_array *zero = tlf_zeros(context, TLF_F32, 0, NULL), *operands[MOST];
    int count = 0, path[3 * MOST];
    for (const char *at = text; count < MOST; at++) {
        int64_t dims[TLF_MAX_RANK];
        int rank = 0;
        for (; *at && *at != ',' && *at != '-'; at++)
            if ((*at >= 'A' || (*at == '.' && at[1] != '.')) && rank < TLF_MAX_RANK)
                dims[rank++] = *at == 'z' ? count : 1 + *at % 4;
        operands[count++] = tlf_broadcast_to(zero, rank, dims);
        if (*at != ',')
            break;
    }
    char *report;
    require_honest(tlf_einsum_path(text, count, operands, path, &report, NULL) == TLF_OK);
    if (report) /* the path is one that it takes back */
        REQUIRE(tlf_einsum_path(text, count, operands, NULL, NULL,
                                TLF_OPTS(tlf_einsum_opts, .path_length = 3 * (count - 1), .path = path)) == TLF_OK);
    free(report);
    tlf_scope_close(scope);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    try_as_source(text);
    try_as_user_code(text);
    try_as_subscripts(text);
    try_as_settings(text);
    free(text);
    return 0;
}
