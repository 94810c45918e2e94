/* Scans and reductions over runs: stretches of neighbours, along one axis, whose keys are equal. Keys have any type,
 * and NaN keys equal each other. To gather all the values of a key into one run, sort by key first.
 *
 * Every tlf_op is taken. Types, accuracy and repeatability are as in reduce.h; TLF_ARGMIN and TLF_ARGMAX give positions
 * along the whole axis. sort.h says how several results are returned. */
#ifndef TILEFIRE_KEYED_H
#define TILEFIRE_KEYED_H

#include <tilefire/error.h>
#include <tilefire/reduce.h>
#include <tilefire/scan.h>

/* A scan that starts afresh at each run. The keys have the shape of the values, or are a vector that serves every line.
 * TLF_ARGMIN and TLF_ARGMAX cannot be exclusive, and TLF_VAR and TLF_STD divide by the count. */
TLF_API tlf_array *tlf_scan_by_key(const tlf_array *keys, const tlf_array *values, tlf_op op, int axis,
                                   const tlf_scan_opts *opts);

/* The key of each run, and the values with `axis` reduced to one result for each run. The keys are a vector as long as
 * that axis. Waits for the device, to learn how many runs there are. */
TLF_API tlf_status tlf_reduce_by_key(const tlf_array *keys, const tlf_array *values, tlf_op op, int axis,
                                     tlf_array **run_keys, tlf_array **reduced, const tlf_reduce_opts *opts);

/* The values with `axis` reduced to one result for each segment, which is the stretch from offsets[s] up to
 * offsets[s + 1]. The offsets are a vector of integers that never fall, from 0 to that axis's length at most. An empty
 * segment gives what an exclusive scan starts with, or NaN for a mean. TLF_ARGMIN and TLF_ARGMAX are not taken. The
 * time does not depend on how the elements are shared among the segments. Waits for the device, to check the offsets.
 */
TLF_API tlf_array *tlf_reduce_segments(const tlf_array *values, const tlf_array *offsets, tlf_op op, int axis,
                                       const tlf_reduce_opts *opts);

#endif
