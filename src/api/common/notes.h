/* Two questions about an index array that make the host wait for the device. A program often indexes with one array
 * many times, so the answers are kept with its storage until something writes to that. */
#ifndef TILEFIRE_API_COMMON_NOTES_H
#define TILEFIRE_API_COMMON_NOTES_H

#include "engine/array.h"

/* The largest of some integers as a u64, which is above INT64_MAX if any is negative. There is at least one. */
bool noted_largest(const tlf_array *x, uint64_t *largest);

/* As nonzero_positions, for a caller that only reads them. */
tlf_array *noted_nonzero(const tlf_array *mask);

#endif
