/* What the fuzzers share. */
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "%s is false; the error is \"%s\"\n", #condition, tlf_error_message()), abort()))

/* A call has failed if and only if it has set the error, which this then clears. */
static inline void require_honest(bool succeeded)
{
    REQUIRE(succeeded == (tlf_error_code() == TLF_OK) && succeeded == !*tlf_error_message());
    tlf_error_clear();
}

static inline tlf_context *open_small(tlf_kernels kernels)
{
    tlf_context *context =
        tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = "off", .memory_limit = 1 << 20, .kernels = kernels));
    REQUIRE(context);
    return context;
}

static inline void require_nothing_in_use(tlf_context *context)
{
    tlf_stats stats = {.size = sizeof stats};
    REQUIRE(tlf_get_stats(context, &stats) == TLF_OK && stats.bytes_in_use == 0);
}

#endif
