/* The plain C twin of each operation. Each gives one element, so that a gigabyte of results can be checked by
 * sampling, in double precision. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "workloads.h"

double expect_sum(const workload *work, const float *data, int64_t at);
double expect_argmax(const workload *work, const float *data, int64_t at);
double expect_variance(const workload *work, const float *data, int64_t at);
double expect_distance(const workload *work, const float *data, int64_t at);
double expect_multiply_add(const workload *work, const float *data, int64_t at);
double expect_function(const workload *work, const float *data, int64_t at);
double expect_concat(const workload *work, const float *data, int64_t at);
double expect_pad(const workload *work, const float *data, int64_t at);
double expect_take_rows(const workload *work, const float *data, int64_t at);
double expect_take(const workload *work, const float *data, int64_t at);
double expect_put(const workload *work, const float *data, int64_t at);
double expect_mask(const workload *work, const float *data, int64_t at);
double expect_uniform(const workload *work, const float *data, int64_t at);
double expect_normal(const workload *work, const float *data, int64_t at);
double expect_scan(const workload *work, const float *data, int64_t at);
double expect_transpose(const workload *work, const float *data, int64_t at);
double expect_unwrap(const workload *work, const float *data, int64_t at);
double expect_wrap(const workload *work, const float *data, int64_t at);
double expect_rolling(const workload *work, const float *data, int64_t at);
double expect_box_mean(const workload *work, const float *data, int64_t at);
double expect_box_rank(const workload *work, const float *data, int64_t at);
double expect_sort(const workload *work, const float *data, int64_t at);
double expect_argsort(const workload *work, const float *data, int64_t at);
double expect_topk(const workload *work, const float *data, int64_t at);
double expect_histogram(const workload *work, const float *data, int64_t at);
double expect_scan_by_key(const workload *work, const float *data, int64_t at);
double expect_reduce_by_key(const workload *work, const float *data, int64_t at);
double expect_matmul(const workload *work, const float *data, int64_t at);
double expect_conv2d(const workload *work, const float *data, int64_t at);

#endif
