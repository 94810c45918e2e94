/* Moving an array through the host a piece at a time, so that no copy of the whole is needed there. */
#ifndef TILEFIRE_API_TRANSFER_H
#define TILEFIRE_API_TRANSFER_H

#include "api/array.h"

/* Takes or supplies `bytes` of row-major elements, which start `offset` bytes into the array. */
typedef bool piece_handler(void *state, int64_t offset, void *data, int64_t bytes);

bool array_drain(const tlf_array *x, piece_handler *take, void *state);
bool array_fill(tlf_array *fresh, piece_handler *supply, void *state);

#endif
