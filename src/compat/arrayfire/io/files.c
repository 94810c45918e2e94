/* Files of named arrays, in ArrayFire's format. Numbers are little-endian, as the host's are, and nothing is padded:
 *
 *     file:   u8 version   i32 count   entry...
 *     entry:  i32 length of the key   key   i64 bytes that follow   u8 af_dtype   i64 dims[4]   elements
 *
 * An append writes its entry first and the count last, and what lies past the counted entries is never read. So a file
 * keeps what it had, wherever the append stops. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/types.h"

enum { FORMAT_VERSION = 1 };

typedef struct __attribute__((packed)) file_header {
    uint8_t version;
    int32_t count;
} file_header;

/* What lies between an entry's key and its elements. */
typedef struct __attribute__((packed)) entry_header {
    int64_t bytes_after; /* those after this field */
    uint8_t type;
    int64_t dims[RANK];
} entry_header;

enum { TYPE_AND_DIMS_BYTES = sizeof(entry_header) - sizeof(int64_t) };

typedef struct array_file {
    const char *path;
    int descriptor;
    int64_t size, position;
    int32_t count;
} array_file;

typedef struct file_entry {
    int64_t key_at, elements_at, bytes;
    int32_t key_length;
    af_dtype type;
    dim4 dims;
} file_entry;

/* The lock keeps out other threads and processes, where the file system has locks. A pipe is not waited for. */
static bool file_open(array_file *file, const char *path, int access, int lock)
{
    *file = (array_file){path, .descriptor = -1};
    if (!CHECK_GIVEN(path, "the path") || !all_well())
        return false;
    file->descriptor = open(path, access | O_CLOEXEC | O_NONBLOCK, 0666);
    if (!CHECK(file->descriptor >= 0, AF_ERR_ARG, "%s cannot be opened: %m", path))
        return false;
    while (flock(file->descriptor, lock) != 0 && errno == EINTR)
        continue;
    struct stat facts;
    if (!CHECK(fstat(file->descriptor, &facts) == 0 && S_ISREG(facts.st_mode), AF_ERR_ARG, "%s is not a regular file",
               path))
        return false;
    file->size = facts.st_size;
    return true;
}

static void file_close(const array_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
}

static bool check_holds(const array_file *file, int64_t bytes)
{
    return CHECK(bytes <= file->size - file->position, AF_ERR_ARG,
                 "%s is cut short: it has %" PRId64 " bytes, and needs %" PRId64 " from byte %" PRId64, file->path,
                 file->size, bytes, file->position);
}

static bool skip(array_file *file, int64_t bytes)
{
    if (!check_holds(file, bytes))
        return false;
    file->position += bytes;
    return true;
}

static bool read_at(const array_file *file, int64_t position, void *data, int64_t bytes)
{
    for (int64_t done = 0, step; done < bytes; done += step) {
        step = TEMP_FAILURE_RETRY(pread(file->descriptor, (char *)data + done, bytes - done, position + done));
        if (!CHECK(step > 0, AF_ERR_RUNTIME, "%s cannot be read: %s", file->path, step ? strerror(errno) : "it shrank"))
            return false;
    }
    return true;
}

static bool read_next(array_file *file, void *data, int64_t bytes)
{
    return skip(file, bytes) && read_at(file, file->position - bytes, data, bytes);
}

static bool read_header(array_file *file)
{
    file_header header = {0};
    if (!read_next(file, &header, sizeof header))
        return false;
    file->count = header.count;
    return CHECK(header.version == FORMAT_VERSION && header.count >= 0, AF_ERR_ARG,
                 "%s is not a file of arrays: it starts with version %d and count %d", file->path, header.version,
                 header.count);
}

/* -1 if the type and the dims describe no array. */
static int64_t element_bytes(const entry_header *header)
{
    int64_t bytes = header->type <= s8 ? (int64_t)tlf_dtype_size(find_type(header->type)) : -1;
    for (int dim = 0; dim < RANK && bytes >= 0; dim++)
        if (header->dims[dim] < 0 || __builtin_mul_overflow(bytes, header->dims[dim], &bytes))
            bytes = -1;
    return bytes;
}

/* Moves past the next entry, which must be whole, without reading its key or its elements. */
static bool next_entry(array_file *file, file_entry *entry)
{
    int64_t start = file->position;
    int32_t key_length = 0;
    entry_header header = {0};
    if (!read_next(file, &key_length, sizeof key_length) ||
        !CHECK(key_length >= 0, AF_ERR_ARG, "%s is damaged: the key at byte %" PRId64 " has length %d", file->path,
               start, key_length) ||
        !skip(file, key_length) || !read_next(file, &header, sizeof header))
        return false;
    *entry = (file_entry){.key_at = start + (int64_t)sizeof key_length,
                          .key_length = key_length,
                          .elements_at = file->position,
                          .bytes = element_bytes(&header),
                          .type = header.type,
                          .dims = SHAPE(header.dims[0], header.dims[1], header.dims[2], header.dims[3])};
    return CHECK(entry->bytes >= 0 && entry->bytes == (int64_t)((uint64_t)header.bytes_after - TYPE_AND_DIMS_BYTES),
                 AF_ERR_ARG, "%s is damaged: the entry at byte %" PRId64 " has type %d, dims %s and length %" PRId64,
                 file->path, start, header.type, DIMS_TEXT(entry->dims), header.bytes_after) &&
           skip(file, entry->bytes);
}

static bool has_key(const array_file *file, const file_entry *entry, const char *key)
{
    size_t length = strlen(key);
    char *stored = length == (size_t)entry->key_length ? allocate(length) : NULL;
    bool matches =
        stored && read_at(file, entry->key_at, stored, entry->key_length) && memcmp(stored, key, length) == 0;
    free(stored);
    return matches;
}

/* The index of the first entry with that key, or -1. */
static int find_key(array_file *file, const char *key, file_entry *entry)
{
    if (CHECK_GIVEN(key, "the key") && read_header(file))
        for (int index = 0; index < file->count && next_entry(file, entry); index++)
            if (has_key(file, entry, key))
                return index;
    return -1;
}

static bool pass_entries(array_file *file, int64_t count, file_entry *last)
{
    while (count > 0 && next_entry(file, last))
        count--;
    return count == 0;
}

static bool find_index(array_file *file, unsigned index, file_entry *entry)
{
    return read_header(file) &&
           CHECK(index < (unsigned)file->count, AF_ERR_ARG, "index %u is past the %d arrays of %s", index, file->count,
                 file->path) &&
           pass_entries(file, (int64_t)index + 1, entry);
}

static tlf_array *read_elements(const array_file *file, const file_entry *entry)
{
    void *elements = allocate(entry->bytes);
    tlf_array *x = elements && read_at(file, entry->elements_at, elements, entry->bytes)
                       ? upload(elements, entry->dims, read_type(entry->type))
                       : NULL;
    free(elements);
    return x;
}

af_err af_read_array_index(af_array *out, const char *path, unsigned index)
{
    array_file file = {.descriptor = -1};
    file_entry entry;
    af_err code = CALL(file_open(&file, path, O_RDONLY, LOCK_SH) && find_index(&file, index, &entry) &&
                       give(out, read_elements(&file, &entry)));
    file_close(&file);
    return code;
}

af_err af_read_array_key(af_array *out, const char *path, const char *key)
{
    array_file file = {.descriptor = -1};
    file_entry entry;
    af_err code =
        CALL(file_open(&file, path, O_RDONLY, LOCK_SH) &&
             CHECK(find_key(&file, key, &entry) >= 0, AF_ERR_INVALID_ARRAY, "%s has no key \"%s\"", path, key) &&
             give(out, read_elements(&file, &entry)));
    file_close(&file);
    return code;
}

af_err af_read_array_key_check(int *index, const char *path, const char *key)
{
    array_file file = {.descriptor = -1};
    file_entry entry;
    af_err code = CALL(file_open(&file, path, O_RDONLY, LOCK_SH) && PUT(index, find_key(&file, key, &entry)));
    file_close(&file);
    return code;
}

static bool check_written(const array_file *file, bool succeeded)
{
    return CHECK(succeeded, AF_ERR_RUNTIME, "%s cannot be written: %m", file->path);
}

static bool write_next(array_file *file, const void *data, int64_t bytes)
{
    for (int64_t done = 0, step; done < bytes; done += step, file->position += step) {
        step = TEMP_FAILURE_RETRY(pwrite(file->descriptor, (const char *)data + done, bytes - done, file->position));
        if (!check_written(file, step > 0))
            return false;
    }
    return true;
}

static bool write_header(array_file *file, int32_t count)
{
    file->position = 0;
    return write_next(file, &(file_header){FORMAT_VERSION, count}, sizeof(file_header));
}

static bool cut_at(const array_file *file, int64_t size)
{
    return check_written(file, ftruncate(file->descriptor, size) == 0);
}

static bool write_entry(array_file *file, const char *key, const tlf_array *x, const void *elements, int64_t bytes)
{
    int32_t key_length = (int32_t)strlen(key);
    entry_header header = {.bytes_after = TYPE_AND_DIMS_BYTES + bytes, .type = type_of(x)->code};
    for (int dim = 0; dim < RANK; dim++)
        header.dims[dim] = length_of(x, dim);
    return write_next(file, &key_length, sizeof key_length) && write_next(file, key, key_length) &&
           write_next(file, &header, sizeof header) && write_next(file, elements, bytes);
}

/* Leaves the position after the entries that are to stay, and drops whatever follows them. */
static bool go_to_end(array_file *file, bool appends)
{
    bool found = appends && file->size > 0 ? read_header(file) && pass_entries(file, file->count, &(file_entry){0})
                                           : write_header(file, 0);
    return found && check_range(file->count, 0, INT32_MAX - 1, "the count of arrays") && cut_at(file, file->position);
}

/* Where there are older entries to protect, the new one reaches the disk before the count does. */
static bool add_entry(array_file *file, const char *key, const tlf_array *x, const void *elements, int64_t bytes)
{
    int64_t end = file->position;
    if (write_entry(file, key, x, elements, bytes) &&
        (file->count == 0 || check_written(file, fdatasync(file->descriptor) == 0)))
        return write_header(file, file->count + 1);
    cut_at(file, end);
    return false;
}

/* The file is not touched until the elements have come from the device. */
static bool save(int *index, const char *key, const tlf_array *x, const char *path, bool appends)
{
    if (!CHECK_PLACE(index) || !CHECK_GIVEN(key, "the key") ||
        !check_range((long long)strlen(key), 0, INT32_MAX, "the key's length") || !all_well())
        return false;
    int64_t bytes = tlf_size(x) * (int64_t)tlf_dtype_size(tlf_dtype_of(x));
    void *elements = allocate(bytes);
    array_file file = {.descriptor = -1};
    bool saved = elements && tlf_to_host(x, elements, bytes) == TLF_OK &&
                 file_open(&file, path, O_RDWR | O_CREAT, LOCK_EX) && go_to_end(&file, appends) &&
                 add_entry(&file, key, x, elements, bytes);
    file_close(&file);
    free(elements);
    return saved && PUT(index, file.count);
}

af_err af_save_array(int *index, const char *key, af_array in, const char *path, bool appends)
{
    return CALL(save(index, key, operand(in), path, appends));
}
