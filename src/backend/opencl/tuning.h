/* What is chosen by measurement: tile widths, and CLBlast's parameters. */
#ifndef TILEFIRE_BACKEND_TUNING_H
#define TILEFIRE_BACKEND_TUNING_H

#include "backend/traits.h"

/* The forced width, or else the tuned one, or else the table's; never more than a group has items. */
int tile_width(const device_traits *traits, tuned_kernel kernel, int64_t extent);

#endif
