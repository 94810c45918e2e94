/* Folds by a combiner that is given as text. */
#ifndef TILEFIRE_API_FOLD_COMBINER_H
#define TILEFIRE_API_FOLD_COMBINER_H

#include <tilefire/custom.h>

/* A scan by one of the library's own, which is known to compile. The result is in the innermost scope. */
tlf_array *scan_by_text(const char *combine, const char *identity, const tlf_combiner_opts *definition, int count,
                        tlf_array *const *inputs, int axis, const tlf_scan_opts *opts);

#endif
