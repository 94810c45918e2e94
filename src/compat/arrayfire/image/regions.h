/* Floods, for the edge detector's hysteresis and for growing regions. */
#ifndef TILEFIRE_COMPAT_REGIONS_H
#define TILEFIRE_COMPAT_REGIONS_H

#include "image/pixels.h"

/* The pixels that a seed can reach through passable ones, by steps to any of eight neighbours in its own image. All
 * three are b8, of the same dims. The number of launches does not depend on the length of a path. */
tlf_array *flood(const tlf_array *passable, const tlf_array *seeds);

#endif
