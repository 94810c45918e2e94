/* .npy files, put together byte by byte as NumPy's description of the format says. */
#ifndef TEST_IO_NPY_REFERENCE_H
#define TEST_IO_NPY_REFERENCE_H

#include "harness/fixture.h"

typedef struct blob {
    size_t size;
    char *bytes;
} blob;

/* The dictionary that NumPy writes for `x`. `order` is '<' or '>'. */
const char *npy_dictionary(tensor x, char order, bool fortran_order);

/* The dictionary, padded to a multiple of 64 bytes, and then the elements of `x` in row-major order. */
blob npy_file(int version, const char *dictionary, tensor x, char order);

/* A path in the test's folder. Writing returns it. */
const char *path_of(const char *name);
const char *write_file(const char *name, blob contents);
blob read_file(const char *path);

#endif
