#include "io/npy_reference.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/system/process.h"

const char *npy_dictionary(tensor x, char order, bool fortran_order)
{
    size_t size = tlf_dtype_size(x.type);
    const char *shape = extent_text(x.shape);
    if (x.shape.rank == 1)
        shape = text("%.*s,)", (int)strlen(shape) - 1, shape);
    return text("{'descr': '%c%c%zu', 'fortran_order': %s, 'shape': %s, }", size == 1 ? '|' : order,
                *tlf_dtype_name(x.type), size, fortran_order ? "True" : "False", shape);
}

blob npy_file(int version, const char *dictionary, tensor x, char order)
{
    size_t start = version == 1 ? 10 : 12, end = (start + strlen(dictionary) + 64) / 64 * 64;
    blob file = {.size = end + x.size * tlf_dtype_size(x.type)};
    file.bytes = scratch(file.size);
    sprintf(file.bytes, "\x93NUMPY%c", version);
    for (size_t i = 8; i < start; i++)
        file.bytes[i] = (char)((end - start) >> 8 * (i - 8));
    for (size_t i = start; i < end; i++)
        file.bytes[i] = *dictionary ? *dictionary++ : i + 1 < end ? ' ' : '\n';

    /* Each part of a complex number is turned round on its own. */
    char *elements = scratch(file.size - end);
    size_t turned = order == '>' ? tlf_dtype_size(real_type(x.type)) - 1 : 0;
    for (int64_t i = 0; i < x.size; i++)
        number_store(elements, i, x.type, x.values[i]);
    for (size_t i = 0; i < file.size - end; i++)
        file.bytes[end + i] = elements[i ^ turned];
    return file;
}

const char *path_of(const char *name)
{
    return text("%s/%s", test_folder(), name);
}

const char *write_file(const char *name, blob contents)
{
    FILE *file = fopen(path_of(name), "wb");
    cr_assert_not_null(file, "cannot make %s", name);
    cr_assert_eq(fwrite(contents.bytes, 1, contents.size, file), contents.size);
    cr_assert_eq(fclose(file), 0);
    return path_of(name);
}

blob read_file(const char *path)
{
    struct stat status = {0};
    FILE *file = fopen(path, "rb");
    cr_assert(file && fstat(fileno(file), &status) == 0, "cannot read %s", path);
    blob contents = {status.st_size, scratch(status.st_size + 1)};
    cr_assert_eq(fread(contents.bytes, 1, contents.size, file), contents.size);
    fclose(file);
    return contents;
}
