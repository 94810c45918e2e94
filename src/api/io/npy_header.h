/* The header of a .npy file: a Python dict that gives the type, the order and the shape. */
#ifndef TILEFIRE_API_IO_NPY_HEADER_H
#define TILEFIRE_API_IO_NPY_HEADER_H

#include "core/dtype.h"
#include "core/shape.h"

#define NPY_MAGIC "\x93NUMPY"
enum { NPY_MAGIC_BYTES = 6, NPY_LONGEST_HEADER = 64 << 10, NPY_OWN_HEADER_BYTES = 512 };

typedef struct npy_header {
    tlf_dtype dtype;
    bool swapped; /* the bytes are not in the host's order */
    bool fortran_order;
    shape shape;
} npy_header;

/* `text` is the dict, ended by a zero byte. */
bool npy_header_parse(npy_header *out, const char *text);

/* Writes all of a version 1 file that comes before its row-major elements, and returns its length. */
size_t npy_header_write(char out[NPY_OWN_HEADER_BYTES], tlf_dtype dtype, const shape *dims);

#endif
