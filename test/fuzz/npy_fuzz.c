/* Any bytes as a .npy file. One that loads has a header that survives being written and read again. */
#include <sys/mman.h>
#include <unistd.h>

#include "api/io/npy_header.h"
#include "fuzz.h"

static void require_round_trip(const tlf_array *x)
{
    char text[NPY_OWN_HEADER_BYTES + 1] = "";
    shape dims;
    npy_header again;
    REQUIRE(shape_read(&dims, tlf_rank(x), tlf_dims(x)));
    REQUIRE(npy_header_write(text, tlf_dtype_of(x), &dims) % 64 == 0);
    REQUIRE(npy_header_parse(&again, text + NPY_MAGIC_BYTES + 4));
    REQUIRE(again.dtype == tlf_dtype_of(x) && shape_equal(&again.shape, &dims));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static tlf_context *context;
    context = context ? context : open_small(TLF_KERNELS_AUTO);
    char path[32];
    int file = memfd_create("input", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    tlf_array *x = tlf_load(context, path);
    require_honest(x);
    if (x) {
        REQUIRE((size_t)tlf_size(x) * tlf_dtype_size(tlf_dtype_of(x)) < size);
        require_round_trip(x);
    }
    tlf_release(x);
    require_nothing_in_use(context);
    close(file);
    return 0;
}
