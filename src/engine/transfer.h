/* The library's own transfers to and from the host. */
#ifndef TILEFIRE_ENGINE_TRANSFER_H
#define TILEFIRE_ENGINE_TRANSFER_H

#include "engine/array.h"

/* Takes or supplies `bytes` of row-major elements, which start `offset` bytes into the array. */
typedef bool piece_handler(void *state, int64_t offset, void *data, int64_t bytes);

/* A piece at a time, so that no copy of the whole is needed there. */
bool array_drain(const tlf_array *x, piece_handler *take, void *state);
bool array_fill(tlf_array *fresh, piece_handler *supply, void *state);

/* For compositions: the one element of `x`, which may be NULL, and is of any integer type. It comes modulo 2^64. */
bool read_integer(const tlf_array *x, uint64_t *value);

#endif
