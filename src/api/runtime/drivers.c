#include <tilefire/drivers.h>

#include "backend/runtime.h"
#include "core/error.h"

int tlf_driver_count(void)
{
    int count = 0;
    conclude("driver_count", devices_count_drivers(&count));
    return count;
}

const tlf_driver_info *tlf_driver_at(int index)
{
    const tlf_driver_info *info = devices_driver_at(index);
    conclude("driver_at", info);
    return info;
}

tlf_status tlf_add_driver(const char *library)
{
    return conclude("add_driver", library ? devices_add_driver(library) : FAIL(TLF_ERROR_VALUE, "the library is NULL"));
}
