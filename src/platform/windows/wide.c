#include "platform/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

bool fail_as_windows_did(void)
{
    static const struct {
        DWORD code;
        int cause;
    } CAUSES[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_SHARING_VIOLATION, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_INVALID_NAME, EINVAL},
        {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
        {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof CAUSES / sizeof *CAUSES; i++)
        if (CAUSES[i].code == code)
            errno = CAUSES[i].cause;
    return false;
}

bool widen(wchar_t *wide, int room, const char *text)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, room) > 0 || fail_as_windows_did();
}

bool narrow(char *text, int room, const wchar_t *wide)
{
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, room, NULL, NULL) > 0 ||
           fail_as_windows_did();
}

bool widen_path(wide_path *out, const char *path)
{
    enum { LONGEST_PLAIN = MAX_PATH - 20 }; /* a folder's limit is 12 lower than a file's */
    wchar_t given[PATH_BYTES], full[PATH_BYTES];
    if (!widen(given, PATH_BYTES, path))
        return false;
    DWORD length = GetFullPathNameW(given, PATH_BYTES, full, NULL);
    errno = length ? ENAMETOOLONG : ENOENT;
    if (length == 0 || length >= PATH_BYTES)
        return false;

    bool is_share = wcsncmp(full, L"\\\\", 2) == 0, is_raw = is_share && (full[2] == L'?' || full[2] == L'.');
    bool needs_prefix = length > LONGEST_PLAIN && !is_raw;
    wcscpy(out->text, !needs_prefix ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(out->text, full + (needs_prefix && is_share));
    return true;
}

int descriptor_of(HANDLE file, int flags)
{
    if (file == INVALID_HANDLE_VALUE) {
        fail_as_windows_did();
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)file, flags | _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}
