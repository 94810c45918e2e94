/* Where quantiles lie among sorted values, by each method. */
#ifndef TILEFIRE_API_SORT_PLACES_H
#define TILEFIRE_API_SORT_PLACES_H

#include <tilefire/statistics.h>

#include "engine/array.h"

/* The quantiles that are asked for. */
typedef struct quantile_list {
    int count;
    const double *q;
    tlf_quantile_method method;
    bool rounds_to_f32; /* so that 0.3f of the way through 11 values is position 3, and not just past it */
} quantile_list;

/* Positions, as i64 and what is left over: (quantiles, 1), or (quantiles, lines) if the lines' counts differ. */
typedef struct quantile_places {
    tlf_array *whole, *fraction;
} quantile_places;

/* Otherwise every position is whole. */
bool method_interpolates(tlf_quantile_method method);

/* That of quantile `i` among `length` values: from 0 to length - 1. */
double position_of(quantile_list wanted, int i, int64_t length);

/* The first is worked out on the host, which has f64 even if the device does not. The second has a count of values for
 * each line. */
quantile_places places_among_all(const tlf_array *lines, quantile_list wanted);
quantile_places places_among_each(const tlf_array *counts, quantile_list wanted);

#endif
