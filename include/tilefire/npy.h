/* NumPy's .npy files. What the system refuses is TLF_ERROR_FILE; a file that is not a whole .npy file is
 * TLF_ERROR_VALUE, and one of a type that Tilefire lacks, pickled objects included, TLF_ERROR_TYPE. */
#ifndef TILEFIRE_NPY_H
#define TILEFIRE_NPY_H

#include <tilefire/error.h>

/* Reads versions 1 to 3, in either byte order, with a header of up to 64 KiB. Fortran order gives a permuted view. */
TLF_API tlf_array *tlf_load(tlf_context *context, const char *path);

/* Writes version 1, row-major, to exactly `path`. The file is written beside it and then renamed, so a failure leaves
 * what was there. A link is followed, and an old file keeps its owner, its group, its rights and its other names. Where
 * a rename would lose one of those, the finished file is copied over the old one. */
TLF_API tlf_status tlf_save(const char *path, const tlf_array *x);

#endif
