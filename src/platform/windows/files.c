#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

#include "platform/process.h"
#include "platform/windows/wide.h"

#include <aclapi.h>

/* Others may replace or delete it meanwhile, as they could anywhere else. */
static FILE *open_with(const char *path, DWORD rights)
{
    wide_path wide;
    if (!widen_path(&wide, path))
        return NULL;
    DWORD kind = GetFileAttributesW(wide.text), shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    errno = EISDIR;
    if (kind != INVALID_FILE_ATTRIBUTES && kind & FILE_ATTRIBUTE_DIRECTORY)
        return NULL;
    int descriptor = descriptor_of(CreateFileW(wide.text, rights, shared, NULL, OPEN_EXISTING, 0, NULL), _O_RDONLY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (descriptor >= 0 && !stream)
        _close(descriptor);
    return stream;
}

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

FILE *file_open(const char *path)
{
    return open_with(path, GENERIC_READ);
}

int64_t file_bytes_left(FILE *stream)
{
    return GetFileType(handle_of(stream)) == FILE_TYPE_DISK ? _filelengthi64(_fileno(stream)) - ftello64(stream) : -1;
}

/* An administrator's files belong to the group of administrators, so there are two names to try. */
static bool is_this_user(PSID owner)
{
    static const TOKEN_INFORMATION_CLASS NAMES[] = {TokenUser, TokenOwner};
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return false;
    bool matches = false;
    for (int i = 0; i < 2; i++) {
        union {
            PSID name; /* both answers start with it */
            char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
        } answer;
        matches |=
            GetTokenInformation(token, NAMES[i], &answer, sizeof answer, &(DWORD){0}) && EqualSid(answer.name, owner);
    }
    CloseHandle(token);
    return matches;
}

/* atomic_file_open_private gives rights to the owner alone, and only the owner can change that. */
static bool is_private(HANDLE file)
{
    PSID owner = NULL;
    PSECURITY_DESCRIPTOR security;
    if (GetFileType(file) != FILE_TYPE_DISK ||
        GetSecurityInfo(file, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION, &owner, NULL, NULL, NULL, &security))
        return false;
    bool is_own = owner && is_this_user(owner);
    LocalFree(security);
    return is_own;
}

FILE *file_open_private(const char *path)
{
    FILE *stream = open_with(path, GENERIC_READ | FILE_WRITE_ATTRIBUTES);
    if (!stream && !(stream = file_open(path)))
        return NULL;
    if (is_private(handle_of(stream))) {
        FILETIME now;
        GetSystemTimeAsFileTime(&now);
        SetFileTime(handle_of(stream), NULL, NULL, &now);
        return stream;
    }
    fclose(stream);
    errno = EACCES;
    return NULL;
}

bool file_exists(const char *path)
{
    wide_path wide;
    return widen_path(&wide, path) && GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES;
}

bool file_remove(const char *path)
{
    wide_path wide;
    return widen_path(&wide, path) && (DeleteFileW(wide.text) || fail_as_windows_did());
}

/* It inherits its rights, which under the user's own folder are the user's. */
bool folder_make(const char *path)
{
    wide_path wide;
    return widen_path(&wide, path) && (CreateDirectoryW(wide.text, NULL) || fail_as_windows_did());
}

static int64_t joined(DWORD high, DWORD low)
{
    return (int64_t)((uint64_t)high << 32 | low);
}

void folder_list(const char *path, void (*visit)(void *state, listed_file found), void *state)
{
    char pattern[PATH_BYTES], name[4 * MAX_PATH];
    wide_path wide;
    WIN32_FIND_DATAW found;
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= PATH_BYTES || !widen_path(&wide, pattern))
        return;
    HANDLE search = FindFirstFileW(wide.text, &found);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        if (narrow(name, sizeof name, found.cFileName))
            visit(state,
                  (listed_file){name, joined(found.nFileSizeHigh, found.nFileSizeLow),
                                joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime)});
    } while (FindNextFileW(search, &found));
    FindClose(search);
}

int path_folder_length(const char *path)
{
    int length = (int)strlen(path);
    while (length > 0 && !strchr("/\\", path[length - 1]))
        length--;
    return length;
}

bool path_make_absolute(char *absolute, const char *path)
{
    wchar_t given[PATH_BYTES], full[PATH_BYTES];
    if (!widen(given, PATH_BYTES, path))
        return false;
    DWORD length = GetFullPathNameW(given, PATH_BYTES, full, NULL);
    errno = length ? ENAMETOOLONG : EINVAL;
    return length > 0 && length < PATH_BYTES && narrow(absolute, PATH_BYTES, full);
}

bool path_of_user_caches(char *path)
{
    const char *local = environment_get("LOCALAPPDATA");
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_BYTES, "%s", local ? local : "") < PATH_BYTES;
}
