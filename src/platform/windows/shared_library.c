#include "platform/shared_library.h"

#include <string.h>

#include "platform/windows/wide.h"

static void explain(char *why, size_t room, const char *name, DWORD code)
{
    wchar_t wide[512] = L"";
    char reason[3 * 512] = "";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide, 512, NULL);
    narrow(reason, sizeof reason, wide);
    snprintf(why, room, "%s: %.*s (error %lu)", name, (int)strcspn(reason, "\r\n"), reason, code);
}

/* One that is named by its path finds those that it needs beside it. No dialog box opens for one that is damaged. */
void *shared_library_open(const char *name, char *why, size_t room)
{
    wide_path wide;
    bool has_folder = path_folder_length(name) > 0;
    DWORD callers_mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &callers_mode);
    HMODULE library = (has_folder ? widen_path(&wide, name) : widen(wide.text, PATH_BYTES, name))
                          ? LoadLibraryExW(wide.text, NULL, has_folder ? LOAD_WITH_ALTERED_SEARCH_PATH : 0)
                          : NULL;
    if (!library)
        explain(why, room, name, GetLastError());
    SetThreadErrorMode(callers_mode, NULL);
    return library;
}

bool shared_library_is_loaded(const char *name)
{
    wide_path wide;
    return widen(wide.text, PATH_BYTES, name) && GetModuleHandleW(wide.text);
}

void *shared_library_find(void *library, const char *symbol)
{
    return (void *)GetProcAddress(library, symbol);
}
