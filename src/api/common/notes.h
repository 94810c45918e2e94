/* Questions about an index array that make the host wait for the device. A program often indexes with one array
 * many times, so the answers are kept with its storage until something writes to that. */
#ifndef TILEFIRE_API_COMMON_NOTES_H
#define TILEFIRE_API_COMMON_NOTES_H

#include "engine/array.h"

typedef enum noted_measure {
    NOTED_UNSIGNED, /* an integer as a u64, which is above INT64_MAX if it is negative */
    NOTED_DISTANCE, /* from the end of an axis that it counts from: -1 and 0 are both 0 */
} noted_measure;

/* The largest measure of some integers, of which there is at least one. */
bool noted_maximum(const tlf_array *x, noted_measure measure, uint64_t *maximum);

/* As nonzero_positions, for a caller that only reads them. */
tlf_array *noted_nonzero(const tlf_array *mask);

#endif
