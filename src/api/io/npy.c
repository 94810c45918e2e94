#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tilefire/npy.h>

#include "api/io/npy_header.h"
#include "engine/transfer.h"
#include "platform/atomic_file.h"

typedef struct npy_file {
    const char *path;
    FILE *stream;
    npy_header header;
} npy_file;

static bool read_exactly(const npy_file *file, void *data, size_t bytes, const char *part)
{
    if (fread(data, 1, bytes, file->stream) == bytes)
        return true;
    return ferror(file->stream) ? fail_on_file("read", file->path)
                                : FAIL(TLF_ERROR_VALUE, "it is cut short, in its %s", part);
}

static bool read_magic(const npy_file *file)
{
    static const struct {
        const char *start, *cause;
    } OTHERS[] = {{"PK", "a zip or .npz archive: extract the .npy file from it"},
                  {"\x80", "a Python pickle, not a .npy file"},
                  {"\x1f\x8b", "compressed with gzip: expand it first"}};
    char magic[NPY_MAGIC_BYTES + 1] = "";
    size_t got = fread(magic, 1, NPY_MAGIC_BYTES, file->stream);
    if (ferror(file->stream))
        return fail_on_file("read", file->path);
    if (memcmp(magic, NPY_MAGIC, got) == 0)
        return got == NPY_MAGIC_BYTES || FAIL(TLF_ERROR_VALUE, got ? "it is cut short, in its header" : "it is empty");
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++)
        if (strncmp(magic, OTHERS[i].start, strlen(OTHERS[i].start)) == 0)
            return FAIL(TLF_ERROR_VALUE, "it is %s", OTHERS[i].cause);
    return FAIL(TLF_ERROR_VALUE, "it is not a .npy file, which starts with \\x93NUMPY");
}

static bool read_header(npy_file *file)
{
    unsigned char version[2], digits[4] = {0};
    if (!read_magic(file) || !read_exactly(file, version, sizeof version, "header"))
        return false;
    if (version[0] < 1 || version[0] > 3 || version[1] != 0)
        return FAIL(TLF_ERROR_VALUE, "it has version %d.%d, and only 1.0, 2.0 and 3.0 are known", version[0],
                    version[1]);
    if (!read_exactly(file, digits, version[0] == 1 ? 2 : 4, "header"))
        return false;
    size_t length = digits[0] | digits[1] << 8 | digits[2] << 16 | (size_t)digits[3] << 24;
    if (length > NPY_LONGEST_HEADER)
        return FAIL(TLF_ERROR_VALUE, "its header has %zu bytes, and the limit is %d", length, NPY_LONGEST_HEADER);

    char *text = host_alloc(length + 1);
    if (text)
        text[length] = '\0';
    bool parsed = text && read_exactly(file, text, length, "header") && npy_header_parse(&file->header, text);
    free(text);
    return parsed;
}

/* Before any memory is taken on the header's word. A pipe's length is not known. */
static bool check_length(const npy_file *file)
{
    const npy_header *header = &file->header;
    int64_t left = file_bytes_left(file->stream), size = DTYPES[header->dtype].size;
    return left < 0 || left / size >= shape_size(&header->shape) ||
           FAIL(TLF_ERROR_VALUE, "it is cut short: shape %s of %s takes %.0f bytes, and there are %" PRId64,
                SHAPE_TEXT(&header->shape), DTYPES[header->dtype].name,
                (double)shape_size(&header->shape) * (double)size, left);
}

static bool read_piece(void *state, int64_t offset, void *data, int64_t bytes)
{
    const npy_file *file = state;
    (void)offset;
    if (!read_exactly(file, data, (size_t)bytes, "elements"))
        return false;
    int size = DTYPES[DTYPES[file->header.dtype].real].size;
    for (char *part = data; file->header.swapped && part < (char *)data + bytes; part += size) {
        for (int low = 0, high = size - 1; low < high; low++, high--) {
            char byte = part[low];
            part[low] = part[high];
            part[high] = byte;
        }
    }
    return true;
}

static tlf_array *read_array(tlf_context *context, npy_file *file)
{
    const npy_header *header = &file->header;
    if (!read_header(file) || !check_length(file) || !dtype_check(header->dtype, context_traits(context)->has_f64))
        return NULL;
    tlf_array *x = array_new(context, header->dtype, &header->shape);
    if (!x || !array_fill(x, read_piece, file))
        return array_discard(x);
    for (int64_t axis = 0, stride = 1; header->fortran_order && !array_is_empty(x) && axis < x->shape.rank;
         stride *= x->shape.dims[axis++])
        x->layout.strides[axis] = stride;
    return x;
}

static tlf_array *load(tlf_context *context, const char *path)
{
    if (!path)
        return FAIL_NULL(TLF_ERROR_VALUE, "the path is NULL");
    npy_file file = {path, .stream = file_open(path)};
    if (!file.stream) {
        fail_on_file("open", path);
        return NULL;
    }
    tlf_array *x = read_array(context, &file);
    fclose(file.stream);
    if (!x && error_found() != TLF_ERROR_FILE)
        error_name_file(path);
    return x;
}

tlf_array *tlf_load(tlf_context *context, const char *path)
{
    return context ? deliver("load", load(context, path)) : refuse_null_context("load");
}

typedef struct npy_output {
    const char *path;
    atomic_file file;
} npy_output;

static bool write_piece(void *state, int64_t offset, void *data, int64_t bytes)
{
    npy_output *out = state;
    (void)offset;
    return atomic_file_write(&out->file, data, (size_t)bytes) || fail_on_file("write", out->path);
}

static bool save(const char *path, const tlf_array *x)
{
    if (!path)
        return FAIL(TLF_ERROR_VALUE, "the path is NULL");
    char header[NPY_OWN_HEADER_BYTES];
    size_t length = npy_header_write(header, x->dtype, &x->shape);
    npy_output out = {.path = path};
    if (!atomic_file_open(&out.file, path))
        return fail_on_file(errno == EISDIR || errno == ENOTSUP ? "put a plain file in place of" : "write", path);
    bool is_whole = write_piece(&out, 0, header, (int64_t)length) && array_drain(x, write_piece, &out);
    return atomic_file_close(&out.file, is_whole) || (is_whole && fail_on_file("write", path));
}

tlf_status tlf_save(const char *path, const tlf_array *x)
{
    return x ? conclude("save", save(path, x)) : conclude_null("save", "array");
}
