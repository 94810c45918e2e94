/* What it costs to cross between the host's ordinary memory and the device. */
#ifndef BENCH_TRANSFERS_H
#define BENCH_TRANSFERS_H

#include "latency.h"

#define UPLOAD_NAME "N/4 to the device"
#define DOWNLOAD_NAME "N/4 to the host"
#define BARE_UPLOAD_NAME UPLOAD_NAME ", bare"
#define BARE_DOWNLOAD_NAME DOWNLOAD_NAME ", bare"

enum { TRANSFER_COUNT = 4 };

/* Each way, through the library and through one OpenCL call. */
void measure_transfers(const rig *on, latency rows[TRANSFER_COUNT]);

#endif
