/* The calls that end in A take UTF-8, as do the arguments of main, because utf8.manifest asks for that. */
#include <string.h>

#include <windows.h>

#include "../paths.h"

/* It asks for no rights, so it opens what others hold. The flag lets it open a folder. */
static HANDLE open_to_ask(const char *path)
{
    return CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

char *path_resolve(const char *path)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char resolved[4 * MAX_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, resolved, sizeof resolved, 0);
    CloseHandle(file);
    return length > 0 && length < sizeof resolved ? _strdup(resolved) : NULL;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool known = GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return known;
}

bool paths_lead_to_one_place(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) && first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh && first.nFileIndexLow == second.nFileIndexLow;
}

bool paths_spell_one_name(const char *a, const char *b)
{
    return lstrcmpiA(a, b) == 0;
}
