/* The drivers of the whole process, and their platforms. Only devices.c calls these, under its lock, but the list only
 * grows and so may be read without it. */
#ifndef TILEFIRE_OPENCL_RUNTIME_DRIVERS_H
#define TILEFIRE_OPENCL_RUNTIME_DRIVERS_H

#include <CL/cl.h>

#include <tilefire/drivers.h>

enum { MAX_PLATFORMS = 16 };

typedef struct platform_list {
    cl_platform_id ids[MAX_PLATFORMS];
    int count;
} platform_list;

/* Loads the drivers that have not been tried, and gives every platform once. Having none is a success. */
cl_int drivers_list_platforms(platform_list *platforms);

/* Notes a driver for the next listing. */
bool drivers_add(const char *library);

/* Those that have been tried. */
int drivers_tried(void);
const tlf_driver_info *drivers_tried_at(int index);

#endif
