#include "api/common/options.h"

#include <string.h>

#include "core/error.h"

enum { LARGEST_STRUCT = 4096 };

bool options_check_size(size_t size)
{
    if (size < sizeof size || size > LARGEST_STRUCT)
        return FAIL(TLF_ERROR_VALUE, "the struct's size field is %zu, outside %zu to %d; set it to the struct's sizeof",
                    size, sizeof size, LARGEST_STRUCT);
    return true;
}

bool options_read(void *whole, size_t size, const void *given)
{
    memset(whole, 0, size);
    if (!given)
        return true;
    size_t given_size = *(const size_t *)given;
    if (!options_check_size(given_size))
        return false;
    for (size_t byte = size; byte < given_size; byte++)
        if (((const unsigned char *)given)[byte])
            return FAIL(TLF_ERROR_VALUE,
                        "the options, of size %zu, set a field past the %zu bytes that Tilefire %s knows", given_size,
                        size, TLF_VERSION);
    memcpy(whole, given, given_size < size ? given_size : size);
    return true;
}

bool any_is_null(int count, tlf_array *const *arrays)
{
    for (int i = 0; arrays && i < count; i++)
        if (!arrays[i])
            return true;
    return false;
}
