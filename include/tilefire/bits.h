/* Truths kept as bits, eight to a byte. The other axes stay as they are. */
#ifndef TILEFIRE_BITS_H
#define TILEFIRE_BITS_H

#include <tilefire/base.h>

typedef struct tlf_bits_opts {
    size_t size;
    bool lowest_first; /* the first of each eight is the bit worth 1; by default it is the one worth 128 */
} tlf_bits_opts;

/* Integers or bool, N along an axis -> u8, ceil(N / 8) along it. A bit is set for each element that is not zero. Bits
 * that are left over in a line's last byte are 0. */
TLF_API tlf_array *tlf_pack_bits(const tlf_array *x, int axis, const tlf_bits_opts *opts);

/* u8, N along an axis -> u8, 8 N along it, each 0 or 1. */
TLF_API tlf_array *tlf_unpack_bits(const tlf_array *x, int axis, const tlf_bits_opts *opts);

#endif
