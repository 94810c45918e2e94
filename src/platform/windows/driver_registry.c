/* The places that Khronos's loader reads and that name a library. It also asks each graphics adapter for its driver,
 * and those are found through the loader alone. */
#include "platform/driver_registry.h"

#include "platform/windows/wide.h"

#define VENDORS "SOFTWARE\\Khronos\\OpenCL\\Vendors"

/* Each value is named for a library, and is 0 unless that has been turned off. */
void driver_registry_visit(driver_visitor *visit)
{
    HKEY key;
    driver_registry_visit_variable(visit, ";");
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, L"" VENDORS, 0, KEY_READ, &key) != ERROR_SUCCESS)
        return;
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD i = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; i++) {
        wchar_t name[DRIVER_PATH_BYTES];
        char library[DRIVER_PATH_BYTES];
        DWORD type, is_off;
        status = RegEnumValueW(key, i, name, &(DWORD){DRIVER_PATH_BYTES}, NULL, &type, (BYTE *)&is_off,
                               &(DWORD){sizeof is_off});
        if (status == ERROR_SUCCESS && type == REG_DWORD && !is_off && narrow(library, sizeof library, name))
            visit(library, "HKEY_LOCAL_MACHINE\\" VENDORS);
    }
    RegCloseKey(key);
}
