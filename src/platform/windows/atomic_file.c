#include "platform/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

#include "platform/windows/wide.h"

#include <sddl.h>

static bool create_temporary(atomic_file *file, SECURITY_ATTRIBUTES *rights)
{
    static atomic_uint made;
    wide_path wide;
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s" TEMPORARY_PREFIX "%lu-%u",
                 path_folder_length(file->target), file->target, GetCurrentProcessId(), atomic_fetch_add(&made, 1));
        if (!widen_path(&wide, file->temporary))
            return false;
        HANDLE fresh = CreateFileW(wide.text, GENERIC_WRITE, 0, rights, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        file->descriptor = descriptor_of(fresh, _O_WRONLY);
    } while (file->descriptor < 0 && errno == EEXIST);
    return file->descriptor >= 0;
}

/* Follows the links to a file that is there, and can be written. */
static bool examine(atomic_file *file, HANDLE old)
{
    BY_HANDLE_FILE_INFORMATION facts;
    wchar_t final[PATH_BYTES];
    errno = ENOTSUP;
    if (GetFileType(old) != FILE_TYPE_DISK)
        return false;
    if (!GetFileInformationByHandle(old, &facts))
        return fail_as_windows_did();
    file->is_copied = facts.nNumberOfLinks > 1;
    DWORD length = GetFinalPathNameByHandleW(old, final, PATH_BYTES, FILE_NAME_NORMALIZED);
    return length == 0 || length >= PATH_BYTES || narrow(file->target, PATH_BYTES, final);
}

bool atomic_file_open(atomic_file *file, const char *path)
{
    wide_path wide;
    file->is_durable = true;
    file->is_copied = false;
    if (!widen_path(&wide, path) || !path_make_absolute(file->target, path))
        return false;
    DWORD kind = GetFileAttributesW(wide.text), shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    if (kind != INVALID_FILE_ATTRIBUTES && kind & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) {
        errno = kind & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
        return false;
    }
    HANDLE old = CreateFileW(wide.text, GENERIC_WRITE, shared, NULL, OPEN_EXISTING, 0, NULL);
    if (old == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? create_temporary(file, NULL) : fail_as_windows_did();
    bool is_plain = examine(file, old);
    CloseHandle(old);
    return is_plain && create_temporary(file, NULL);
}

bool atomic_file_open_private(atomic_file *file, const char *path)
{
    SECURITY_ATTRIBUTES rights = {.nLength = sizeof rights};
    file->is_durable = file->is_copied = false;
    if (!path_make_absolute(file->target, path))
        return false;
    /* All rights for the owner, and none inherited. */
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:P(A;;FA;;;OW)", SDDL_REVISION_1,
                                                              &rights.lpSecurityDescriptor, NULL))
        return fail_as_windows_did();
    bool created = create_temporary(file, &rights);
    LocalFree(rights.lpSecurityDescriptor);
    return created;
}

bool atomic_file_write(atomic_file *file, const void *data, size_t bytes)
{
    enum { LONGEST_WRITE = 1 << 30 };
    for (size_t done = 0; done < bytes;) {
        size_t left = bytes - done;
        int written = _write(file->descriptor, (const char *)data + done, left < LONGEST_WRITE ? left : LONGEST_WRITE);
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

static bool flush(const wide_path *path)
{
    HANDLE file = CreateFileW(path->text, GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return fail_as_windows_did();
    bool flushed = FlushFileBuffers(file) || fail_as_windows_did();
    CloseHandle(file);
    return flushed;
}

/* ReplaceFile keeps the old one's rights and attributes. If it fails with the old one gone, the move mends that. */
static bool put_in_place(const atomic_file *file, bool *old_is_lost)
{
    wide_path from, to;
    if (!widen_path(&from, file->temporary) || !widen_path(&to, file->target))
        return false;
    if (file->is_copied) {
        bool copied = CopyFileW(from.text, to.text, FALSE);
        *old_is_lost = !copied && GetLastError() != ERROR_SHARING_VIOLATION && GetLastError() != ERROR_ACCESS_DENIED;
        return copied ? flush(&to) : fail_as_windows_did();
    }
    if (file->is_durable && ReplaceFileW(to.text, from.text, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL))
        return true;
    *old_is_lost = file->is_durable && (GetLastError() == ERROR_UNABLE_TO_MOVE_REPLACEMENT ||
                                        GetLastError() == ERROR_UNABLE_TO_MOVE_REPLACEMENT_2);
    DWORD how = MOVEFILE_REPLACE_EXISTING | (file->is_durable ? MOVEFILE_WRITE_THROUGH : 0);
    return MoveFileExW(from.text, to.text, how) || fail_as_windows_did();
}

bool atomic_file_close(atomic_file *file, bool is_whole)
{
    is_whole = is_whole && (!file->is_durable || _commit(file->descriptor) == 0);
    int cause = errno;
    bool old_is_lost = false;
    bool is_in_place = _close(file->descriptor) == 0 && is_whole && put_in_place(file, &old_is_lost);
    cause = is_whole ? errno : cause;
    if (is_in_place ? file->is_copied : !old_is_lost) /* or it is the only whole copy */
        file_remove(file->temporary);
    errno = cause;
    return is_in_place;
}
