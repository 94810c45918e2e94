/* Choosing a device, and asking about it and the library. */
#include <stdlib.h>
#include <string.h>

#include "common/devices.h"
#include "common/types.h"

af_err af_init(void)
{
    return CALL(call_context());
}

af_err af_get_device_count(int *count)
{
    return ANSWER(count, device_count());
}

af_err af_get_device(int *device)
{
    return ANSWER(device, device_active());
}

af_err af_set_device(int device)
{
    return CALL(device_activate(device));
}

af_err af_get_device_id(int *device, af_array in)
{
    return ANSWER(device, device_of(tlf_context_of(outline(in))));
}

af_err af_sync(int device)
{
    return CALL(tlf_sync(device_context(device)) == TLF_OK);
}

af_err af_get_dbl_support(bool *available, int device)
{
    const tlf_device_info *info;
    return CALL((info = device_info(device)) && PUT(available, info->has_f64));
}

/* f16 is computed in f32, so every device has it. */
af_err af_get_half_support(bool *available, int device)
{
    return ANSWER(available, device_info(device) != NULL);
}

/* With no `path`, only its length is given, which counts the zero at its end. */
static bool put_cache_dir(size_t *length, char *path)
{
    char *folder = CHECK_PLACE(length) ? tlf_get_cache_dir(call_context()) : NULL;
    size_t needed = folder ? strlen(folder) + 1 : 0;
    bool fits = folder && CHECK(!path || *length >= needed, AF_ERR_SIZE, "the path needs %zu bytes, and there are %zu",
                                needed, *length);
    if (fits && path)
        memcpy(path, folder, needed);
    free(folder);
    return fits && PUT(length, needed);
}

af_err af_get_kernel_cache_directory(size_t *length, char *path)
{
    return CALL(put_cache_dir(length, path));
}

af_err af_set_kernel_cache_directory(const char *path, int overrides_environment)
{
    const char *variable = getenv("TILEFIRE_CACHE_DIR");
    bool yields = variable && *variable && !overrides_environment;
    return CALL(CHECK_GIVEN(path, "the path") && (yields || devices_set_cache_dir(path)));
}

af_err af_set_backend(af_backend backend)
{
    return CALL(CHECK(backend == AF_BACKEND_OPENCL || backend == AF_BACKEND_DEFAULT, AF_ERR_ARG,
                      "backend %d is not OpenCL, which is the only one", (int)backend));
}

af_err af_get_active_backend(af_backend *backend)
{
    return ANSWER(backend, AF_BACKEND_OPENCL);
}

af_err af_get_available_backends(int *backends)
{
    return ANSWER(backends, AF_BACKEND_OPENCL);
}

af_err af_get_backend_count(unsigned *count)
{
    return ANSWER(count, 1);
}

af_err af_get_version(int *major, int *minor, int *patch)
{
    return CALL(CHECK_PLACE(major && minor && patch) && PUT(major, AF_VERSION_MAJOR) && PUT(minor, AF_VERSION_MINOR) &&
                PUT(patch, AF_VERSION_PATCH));
}

const char *af_get_revision(void)
{
    return "tilefire-" TLF_VERSION;
}

af_err af_get_size_of(size_t *size, af_dtype type)
{
    return ANSWER(size, tlf_dtype_size(find_type(type)));
}

const char *af_err_to_string(af_err code)
{
    static const struct {
        af_err code;
        const char *text;
    } MEANINGS[] = {
        {AF_SUCCESS, "Success"},
        {AF_ERR_NO_MEM, "Out of memory"},
        {AF_ERR_DRIVER, "The driver is missing or unfit"},
        {AF_ERR_RUNTIME, "The device or its driver failed"},
        {AF_ERR_INVALID_ARRAY, "Not a valid array"},
        {AF_ERR_ARG, "An argument is not valid"},
        {AF_ERR_SIZE, "A size or an index is not valid"},
        {AF_ERR_TYPE, "The function does not take this type"},
        {AF_ERR_DIFF_TYPE, "The arrays' types differ"},
        {AF_ERR_BATCH, "The batches do not match"},
        {AF_ERR_DEVICE, "The wrong device"},
        {AF_ERR_NOT_SUPPORTED, "The option is not supported"},
        {AF_ERR_NOT_CONFIGURED, "The library was built without this"},
        {AF_ERR_NONFREE, "The function is in the non-free build"},
        {AF_ERR_NO_DBL, "The device has no double precision"},
        {AF_ERR_NO_GFX, "There is no graphics"},
        {AF_ERR_NO_HALF, "The device has no half precision"},
        {AF_ERR_LOAD_LIB, "A library could not be loaded"},
        {AF_ERR_LOAD_SYM, "A symbol could not be loaded"},
        {AF_ERR_ARR_BKND_MISMATCH, "The array belongs to another backend"},
        {AF_ERR_INTERNAL, "An internal error"},
    };
    for (int i = 0; i < COUNT_OF(MEANINGS); i++)
        if (MEANINGS[i].code == code)
            return MEANINGS[i].text;
    return "An unknown error";
}
