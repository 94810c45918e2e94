/* The functions of ArrayFire's C API that Tilefire provides; docs/arrayfire.md says where their results differ.
 * Tilefire is not affiliated with ArrayFire.
 *
 * Arrays are values, with four column-major dims. A function puts its results where its first parameters point, and the
 * caller releases each array among them. A list of dims shorter than four is filled out with 1. */
#ifndef TILEFIRE_ARRAYFIRE_H
#define TILEFIRE_ARRAYFIRE_H

#include <af/types.h>

/* The thread's last error, which this clears; the caller passes the text to af_free_host. And what a code means. */
AFAPI void af_get_last_error(char **message, dim_t *length);
AFAPI const char *af_err_to_string(af_err code);

/* Handles. Releasing takes NULL. A retained handle shares memory until either is written to. */
AFAPI af_err af_create_array(af_array *out, const void *data, unsigned ndims, const dim_t *dims, af_dtype type);
AFAPI af_err af_create_handle(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type);
AFAPI af_err af_copy_array(af_array *out, af_array in);
AFAPI af_err af_retain_array(af_array *out, af_array in);
AFAPI af_err af_get_data_ptr(void *data, af_array in);
AFAPI af_err af_get_scalar(void *value, af_array in);
AFAPI af_err af_eval(af_array in);
AFAPI af_err af_eval_multiple(int count, af_array *arrays);
AFAPI af_err af_set_manual_eval_flag(bool flag);
AFAPI af_err af_get_manual_eval_flag(bool *flag);
AFAPI af_err af_release_array(af_array array);

/* What an array is. */
AFAPI af_err af_get_dims(dim_t *d0, dim_t *d1, dim_t *d2, dim_t *d3, af_array in);
AFAPI af_err af_get_strides(dim_t *s0, dim_t *s1, dim_t *s2, dim_t *s3, af_array in);
AFAPI af_err af_get_type(af_dtype *out, af_array in);
AFAPI af_err af_get_elements(dim_t *out, af_array in);
AFAPI af_err af_get_numdims(unsigned *out, af_array in);
AFAPI af_err af_get_offset(dim_t *out, af_array in);
AFAPI af_err af_get_data_ref_count(int *out, af_array in);
AFAPI af_err af_get_allocated_bytes(size_t *out, af_array in);
AFAPI af_err af_get_backend_id(af_backend *out, af_array in);
AFAPI af_err af_is_linear(bool *out, af_array in);
AFAPI af_err af_is_owner(bool *out, af_array in);
AFAPI af_err af_is_empty(bool *out, af_array in);
AFAPI af_err af_is_scalar(bool *out, af_array in);
AFAPI af_err af_is_column(bool *out, af_array in);
AFAPI af_err af_is_row(bool *out, af_array in);
AFAPI af_err af_is_vector(bool *out, af_array in);
AFAPI af_err af_is_sparse(bool *out, af_array in);
AFAPI af_err af_is_bool(bool *out, af_array in);
AFAPI af_err af_is_integer(bool *out, af_array in);
AFAPI af_err af_is_realfloating(bool *out, af_array in);
AFAPI af_err af_is_floating(bool *out, af_array in);
AFAPI af_err af_is_real(bool *out, af_array in);
AFAPI af_err af_is_complex(bool *out, af_array in);
AFAPI af_err af_is_half(bool *out, af_array in);
AFAPI af_err af_is_single(bool *out, af_array in);
AFAPI af_err af_is_double(bool *out, af_array in);

/* Elementwise. Dims of length 1 broadcast, whatever `batch` says. */
AFAPI af_err af_add(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_sub(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_mul(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_div(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_mod(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_rem(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_pow(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_root(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_hypot(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_atan2(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_cplx2(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_minof(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_maxof(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_eq(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_neq(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_lt(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_le(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_gt(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_ge(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_and(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_or(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_bitand(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_bitor(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_bitxor(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_bitshiftl(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_bitshiftr(af_array *out, af_array lhs, af_array rhs, bool batch);
AFAPI af_err af_not(af_array *out, af_array in);
AFAPI af_err af_iszero(af_array *out, af_array in);
AFAPI af_err af_isinf(af_array *out, af_array in);
AFAPI af_err af_isnan(af_array *out, af_array in);
AFAPI af_err af_bitnot(af_array *out, af_array in);
AFAPI af_err af_real(af_array *out, af_array in);
AFAPI af_err af_imag(af_array *out, af_array in);
AFAPI af_err af_conjg(af_array *out, af_array in);
AFAPI af_err af_cplx(af_array *out, af_array in);
AFAPI af_err af_pow2(af_array *out, af_array in);
AFAPI af_err af_abs(af_array *out, af_array in);
AFAPI af_err af_arg(af_array *out, af_array in);
AFAPI af_err af_sign(af_array *out, af_array in);
AFAPI af_err af_round(af_array *out, af_array in);
AFAPI af_err af_trunc(af_array *out, af_array in);
AFAPI af_err af_floor(af_array *out, af_array in);
AFAPI af_err af_ceil(af_array *out, af_array in);
AFAPI af_err af_sqrt(af_array *out, af_array in);
AFAPI af_err af_rsqrt(af_array *out, af_array in);
AFAPI af_err af_cbrt(af_array *out, af_array in);
AFAPI af_err af_exp(af_array *out, af_array in);
AFAPI af_err af_expm1(af_array *out, af_array in);
AFAPI af_err af_log(af_array *out, af_array in);
AFAPI af_err af_log2(af_array *out, af_array in);
AFAPI af_err af_log10(af_array *out, af_array in);
AFAPI af_err af_log1p(af_array *out, af_array in);
AFAPI af_err af_sigmoid(af_array *out, af_array in);
AFAPI af_err af_sin(af_array *out, af_array in);
AFAPI af_err af_cos(af_array *out, af_array in);
AFAPI af_err af_tan(af_array *out, af_array in);
AFAPI af_err af_asin(af_array *out, af_array in);
AFAPI af_err af_acos(af_array *out, af_array in);
AFAPI af_err af_atan(af_array *out, af_array in);
AFAPI af_err af_sinh(af_array *out, af_array in);
AFAPI af_err af_cosh(af_array *out, af_array in);
AFAPI af_err af_tanh(af_array *out, af_array in);
AFAPI af_err af_asinh(af_array *out, af_array in);
AFAPI af_err af_acosh(af_array *out, af_array in);
AFAPI af_err af_atanh(af_array *out, af_array in);
AFAPI af_err af_erf(af_array *out, af_array in);
AFAPI af_err af_erfc(af_array *out, af_array in);
AFAPI af_err af_tgamma(af_array *out, af_array in);
AFAPI af_err af_lgamma(af_array *out, af_array in);
AFAPI af_err af_factorial(af_array *out, af_array in);
AFAPI af_err af_clamp(af_array *out, af_array in, af_array low, af_array high, bool batch);
AFAPI af_err af_cast(af_array *out, af_array in, af_dtype type);

/* Reductions. `imaginary` may be NULL. Minima and maxima skip NaN, and order complex numbers by magnitude. */
AFAPI af_err af_sum(af_array *out, af_array in, int dim);
AFAPI af_err af_sum_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_sum_all_array(af_array *out, af_array in);
AFAPI af_err af_sum_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_product(af_array *out, af_array in, int dim);
AFAPI af_err af_product_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_product_all_array(af_array *out, af_array in);
AFAPI af_err af_product_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_min(af_array *out, af_array in, int dim);
AFAPI af_err af_min_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_min_all_array(af_array *out, af_array in);
AFAPI af_err af_min_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_max(af_array *out, af_array in, int dim);
AFAPI af_err af_max_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_max_all_array(af_array *out, af_array in);
AFAPI af_err af_max_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_all_true(af_array *out, af_array in, int dim);
AFAPI af_err af_all_true_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_all_true_all_array(af_array *out, af_array in);
AFAPI af_err af_all_true_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_any_true(af_array *out, af_array in, int dim);
AFAPI af_err af_any_true_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_any_true_all_array(af_array *out, af_array in);
AFAPI af_err af_any_true_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_count(af_array *out, af_array in, int dim);
AFAPI af_err af_count_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_count_all_array(af_array *out, af_array in);
AFAPI af_err af_count_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim);
AFAPI af_err af_sum_nan(af_array *out, af_array in, int dim, double substitute);
AFAPI af_err af_sum_nan_all(double *real, double *imaginary, af_array in, double substitute);
AFAPI af_err af_sum_nan_all_array(af_array *out, af_array in, double substitute);
AFAPI af_err af_sum_by_key_nan(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim,
                               double substitute);
AFAPI af_err af_product_nan(af_array *out, af_array in, int dim, double substitute);
AFAPI af_err af_product_nan_all(double *real, double *imaginary, af_array in, double substitute);
AFAPI af_err af_product_nan_all_array(af_array *out, af_array in, double substitute);
AFAPI af_err af_product_by_key_nan(af_array *keys_out, af_array *values_out, af_array keys, af_array in, int dim,
                                   double substitute);
AFAPI af_err af_imin(af_array *values, af_array *positions, af_array in, int dim);
AFAPI af_err af_imax(af_array *values, af_array *positions, af_array in, int dim);
AFAPI af_err af_imin_all(double *real, double *imaginary, unsigned *position, af_array in);
AFAPI af_err af_imax_all(double *real, double *imaginary, unsigned *position, af_array in);
AFAPI af_err af_max_ragged(af_array *values, af_array *positions, af_array in, af_array lengths, int dim);

/* Running results, and differences. */
AFAPI af_err af_accum(af_array *out, af_array in, int dim);
AFAPI af_err af_scan(af_array *out, af_array in, int dim, af_binary_op op, bool inclusive);
AFAPI af_err af_scan_by_key(af_array *out, af_array keys, af_array in, int dim, af_binary_op op, bool inclusive);
AFAPI af_err af_sat(af_array *out, af_array in);
AFAPI af_err af_diff1(af_array *out, af_array in, int dim);
AFAPI af_err af_diff2(af_array *out, af_array in, int dim);

/* Sorting, which is stable, and sets. */
AFAPI af_err af_sort(af_array *out, af_array in, unsigned dim, bool ascending);
AFAPI af_err af_sort_by_key(af_array *keys_out, af_array *values_out, af_array keys, af_array in, unsigned dim,
                            bool ascending);
AFAPI af_err af_sort_index(af_array *out, af_array *positions, af_array in, unsigned dim, bool ascending);
AFAPI af_err af_topk(af_array *values, af_array *positions, af_array in, int k, int dim, af_topk_function order);
AFAPI af_err af_set_unique(af_array *out, af_array in, bool is_sorted);
AFAPI af_err af_set_union(af_array *out, af_array first, af_array second, bool is_unique);
AFAPI af_err af_set_intersect(af_array *out, af_array first, af_array second, bool is_unique);

/* Statistics. `is_biased` divides by n - 1. The weights of af_meanvar may be NULL. */
AFAPI af_err af_mean(af_array *out, af_array in, dim_t dim);
AFAPI af_err af_mean_weighted(af_array *out, af_array in, af_array weights, dim_t dim);
AFAPI af_err af_var(af_array *out, af_array in, bool is_biased, dim_t dim);
AFAPI af_err af_var_v2(af_array *out, af_array in, af_var_bias bias, dim_t dim);
AFAPI af_err af_var_weighted(af_array *out, af_array in, af_array weights, dim_t dim);
AFAPI af_err af_stdev(af_array *out, af_array in, dim_t dim);
AFAPI af_err af_stdev_v2(af_array *out, af_array in, af_var_bias bias, dim_t dim);
AFAPI af_err af_meanvar(af_array *mean, af_array *variance, af_array in, af_array weights, af_var_bias bias, dim_t dim);
AFAPI af_err af_mean_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_mean_all_weighted(double *real, double *imaginary, af_array in, af_array weights);
AFAPI af_err af_var_all(double *real, double *imaginary, af_array in, bool is_biased);
AFAPI af_err af_var_all_v2(double *real, double *imaginary, af_array in, af_var_bias bias);
AFAPI af_err af_var_all_weighted(double *real, double *imaginary, af_array in, af_array weights);
AFAPI af_err af_stdev_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_stdev_all_v2(double *real, double *imaginary, af_array in, af_var_bias bias);
AFAPI af_err af_median(af_array *out, af_array in, dim_t dim);
AFAPI af_err af_median_all(double *real, double *imaginary, af_array in);
AFAPI af_err af_cov(af_array *out, af_array x, af_array y, bool is_biased);
AFAPI af_err af_cov_v2(af_array *out, af_array x, af_array y, af_var_bias bias);
AFAPI af_err af_corrcoef(double *real, double *imaginary, af_array x, af_array y);

/* Products and transposes. af_gemm works in place unless *c is NULL; alpha and beta have the type of `a`. */
AFAPI af_err af_matmul(af_array *out, af_array lhs, af_array rhs, af_mat_prop lhs_form, af_mat_prop rhs_form);
AFAPI af_err af_gemm(af_array *c, af_mat_prop a_form, af_mat_prop b_form, const void *alpha, af_array a, af_array b,
                     const void *beta);
AFAPI af_err af_dot(af_array *out, af_array lhs, af_array rhs, af_mat_prop lhs_form, af_mat_prop rhs_form);
AFAPI af_err af_dot_all(double *real, double *imaginary, af_array lhs, af_array rhs, af_mat_prop lhs_form,
                        af_mat_prop rhs_form);
AFAPI af_err af_transpose(af_array *out, af_array in, bool conjugate);
AFAPI af_err af_transpose_inplace(af_array in, bool conjugate);

/* Arrays from rules, and choices. The replacing functions keep `a` where the condition holds. */
AFAPI af_err af_constant(af_array *out, double value, unsigned ndims, const dim_t *dims, af_dtype type);
AFAPI af_err af_constant_long(af_array *out, long long value, unsigned ndims, const dim_t *dims);
AFAPI af_err af_constant_ulong(af_array *out, unsigned long long value, unsigned ndims, const dim_t *dims);
AFAPI af_err af_constant_complex(af_array *out, double real, double imaginary, unsigned ndims, const dim_t *dims,
                                 af_dtype type);
AFAPI af_err af_range(af_array *out, unsigned ndims, const dim_t *dims, int dim, af_dtype type);
AFAPI af_err af_iota(af_array *out, unsigned ndims, const dim_t *dims, unsigned nrepeats, const dim_t *repeats,
                     af_dtype type);
AFAPI af_err af_identity(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type);
AFAPI af_err af_diag_create(af_array *out, af_array in, int offset);
AFAPI af_err af_diag_extract(af_array *out, af_array in, int offset);
AFAPI af_err af_lower(af_array *out, af_array in, bool has_unit_diagonal);
AFAPI af_err af_upper(af_array *out, af_array in, bool has_unit_diagonal);
AFAPI af_err af_select(af_array *out, af_array condition, af_array a, af_array b);
AFAPI af_err af_replace(af_array a, af_array condition, af_array b);
AFAPI af_err af_select_scalar_l(af_array *out, af_array condition, double a, af_array b);
AFAPI af_err af_select_scalar_r(af_array *out, af_array condition, af_array a, double b);
AFAPI af_err af_replace_scalar(af_array a, af_array condition, double b);
AFAPI af_err af_select_scalar_l_long(af_array *out, af_array condition, long long a, af_array b);
AFAPI af_err af_select_scalar_r_long(af_array *out, af_array condition, af_array a, long long b);
AFAPI af_err af_replace_scalar_long(af_array a, af_array condition, long long b);
AFAPI af_err af_select_scalar_l_ulong(af_array *out, af_array condition, unsigned long long a, af_array b);
AFAPI af_err af_select_scalar_r_ulong(af_array *out, af_array condition, af_array a, unsigned long long b);
AFAPI af_err af_replace_scalar_ulong(af_array a, af_array condition, unsigned long long b);

/* The same elements in other places. */
AFAPI af_err af_moddims(af_array *out, af_array in, unsigned ndims, const dim_t *dims);
AFAPI af_err af_flat(af_array *out, af_array in);
AFAPI af_err af_flip(af_array *out, af_array in, unsigned dim);
AFAPI af_err af_reorder(af_array *out, af_array in, unsigned x, unsigned y, unsigned z, unsigned w);
AFAPI af_err af_tile(af_array *out, af_array in, unsigned x, unsigned y, unsigned z, unsigned w);
AFAPI af_err af_shift(af_array *out, af_array in, int x, int y, int z, int w);
AFAPI af_err af_join(af_array *out, int dim, af_array first, af_array second);
AFAPI af_err af_join_many(af_array *out, int dim, unsigned count, const af_array *arrays);
AFAPI af_err af_pad(af_array *out, af_array in, unsigned nbefore, const dim_t *before, unsigned nafter,
                    const dim_t *after, af_border_type border);

/* Indexing. One index alone counts through the whole array. An assignment whose *out is `lhs` works in place. */
AFAPI af_err af_index(af_array *out, af_array in, unsigned count, const af_seq *sequences);
AFAPI af_err af_index_gen(af_array *out, af_array in, dim_t count, const af_index_t *indices);
AFAPI af_err af_lookup(af_array *out, af_array in, af_array indices, unsigned dim);
AFAPI af_err af_where(af_array *out, af_array in);
AFAPI af_err af_assign_seq(af_array *out, af_array lhs, unsigned count, const af_seq *sequences, af_array rhs);
AFAPI af_err af_assign_gen(af_array *out, af_array lhs, dim_t count, const af_index_t *indices, af_array rhs);
AFAPI af_seq af_make_seq(double begin, double end, double step);
AFAPI af_err af_create_indexers(af_index_t **indices);
AFAPI af_err af_release_indexers(af_index_t *indices);
AFAPI af_err af_set_array_indexer(af_index_t *indices, af_array array, dim_t dim);
AFAPI af_err af_set_seq_indexer(af_index_t *indices, const af_seq *sequence, dim_t dim, bool is_batch);
AFAPI af_err af_set_seq_param_indexer(af_index_t *indices, double begin, double end, double step, dim_t dim,
                                      bool is_batch);

/* Random numbers. Every type of engine is Philox. The default engine is the thread's own, and is not released. */
AFAPI af_err af_create_random_engine(af_random_engine *out, af_random_engine_type type, unsigned long long seed);
AFAPI af_err af_retain_random_engine(af_random_engine *out, af_random_engine engine);
AFAPI af_err af_release_random_engine(af_random_engine engine);
AFAPI af_err af_get_default_random_engine(af_random_engine *out);
AFAPI af_err af_random_engine_set_seed(af_random_engine *engine, unsigned long long seed);
AFAPI af_err af_random_engine_get_seed(unsigned long long *seed, af_random_engine engine);
AFAPI af_err af_random_engine_set_type(af_random_engine *engine, af_random_engine_type type);
AFAPI af_err af_random_engine_get_type(af_random_engine_type *type, af_random_engine engine);
AFAPI af_err af_set_seed(unsigned long long seed);
AFAPI af_err af_get_seed(unsigned long long *seed);
AFAPI af_err af_set_default_random_engine_type(af_random_engine_type type);
AFAPI af_err af_random_uniform(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type,
                               af_random_engine engine);
AFAPI af_err af_random_normal(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type, af_random_engine engine);
AFAPI af_err af_randu(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type);
AFAPI af_err af_randn(af_array *out, unsigned ndims, const dim_t *dims, af_dtype type);

/* Patches: window, stride and padding along dims 0 (x) and 1 (y). af_wrap_v2 adds to *out unless that is NULL. */
AFAPI af_err af_unwrap(af_array *out, af_array in, dim_t wx, dim_t wy, dim_t sx, dim_t sy, dim_t px, dim_t py,
                       bool as_columns);
AFAPI af_err af_wrap(af_array *out, af_array in, dim_t ox, dim_t oy, dim_t wx, dim_t wy, dim_t sx, dim_t sy, dim_t px,
                     dim_t py, bool as_columns);
AFAPI af_err af_wrap_v2(af_array *out, af_array in, dim_t ox, dim_t oy, dim_t wx, dim_t wy, dim_t sx, dim_t sy,
                        dim_t px, dim_t py, bool as_columns);

/* Images. `dx` is along dim 0. */
AFAPI af_err af_minfilt(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border);
AFAPI af_err af_maxfilt(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border);
AFAPI af_err af_medfilt1(af_array *out, af_array in, dim_t rows, af_border_type border);
AFAPI af_err af_medfilt2(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border);
AFAPI af_err af_medfilt(af_array *out, af_array in, dim_t rows, dim_t columns, af_border_type border);
AFAPI af_err af_erode(af_array *out, af_array in, af_array mask);
AFAPI af_err af_erode3(af_array *out, af_array in, af_array mask);
AFAPI af_err af_dilate(af_array *out, af_array in, af_array mask);
AFAPI af_err af_dilate3(af_array *out, af_array in, af_array mask);
AFAPI af_err af_gradient(af_array *dx, af_array *dy, af_array in);
AFAPI af_err af_sobel_operator(af_array *dx, af_array *dy, af_array in, unsigned size);
AFAPI af_err af_gaussian_kernel(af_array *out, int rows, int columns, double row_sigma, double column_sigma);
AFAPI af_err af_histogram(af_array *out, af_array in, unsigned bins, double least, double most);

/* Resizing and warping. A size of 0 is the image's, and a pixel from outside it is 0. With `is_inverse`, a pixel's
 * source is (x, y, 1) times the matrix, which is f32 and 3 by 2 or 3 by 3. af_transform_v2 fills *out, unless that is
 * NULL. */
AFAPI af_err af_resize(af_array *out, af_array in, dim_t size0, dim_t size1, af_interp_type method);
AFAPI af_err af_scale(af_array *out, af_array in, float factor0, float factor1, dim_t size0, dim_t size1,
                      af_interp_type method);
AFAPI af_err af_translate(af_array *out, af_array in, float dx, float dy, dim_t size0, dim_t size1,
                          af_interp_type method);
AFAPI af_err af_skew(af_array *out, af_array in, float angle0, float angle1, dim_t size0, dim_t size1,
                     af_interp_type method, bool is_inverse);
AFAPI af_err af_rotate(af_array *out, af_array in, float angle, bool crops, af_interp_type method);
AFAPI af_err af_transform(af_array *out, af_array in, af_array matrix, dim_t size0, dim_t size1, af_interp_type method,
                          bool is_inverse);
AFAPI af_err af_transform_v2(af_array *out, af_array in, af_array matrix, dim_t size0, dim_t size1,
                             af_interp_type method, bool is_inverse);
AFAPI af_err af_transform_coordinates(af_array *out, af_array matrix, float d0, float d1);

/* Colour. Channels lie along dim 2. RGB and HSV run from 0 to 1, and YCbCr has the levels of 8-bit video. */
AFAPI af_err af_rgb2gray(af_array *out, af_array in, float red, float green, float blue);
AFAPI af_err af_gray2rgb(af_array *out, af_array in, float red, float green, float blue);
AFAPI af_err af_rgb2hsv(af_array *out, af_array in);
AFAPI af_err af_hsv2rgb(af_array *out, af_array in);
AFAPI af_err af_rgb2ycbcr(af_array *out, af_array in, af_ycc_std standard);
AFAPI af_err af_ycbcr2rgb(af_array *out, af_array in, af_ycc_std standard);
AFAPI af_err af_color_space(af_array *out, af_array in, af_cspace_t to, af_cspace_t from);

/* Smoothing, and restoring. af_bilateral takes each channel alone, whatever `is_color` says. */
AFAPI af_err af_dog(af_array *out, af_array in, int radius1, int radius2);
AFAPI af_err af_bilateral(af_array *out, af_array in, float spatial_sigma, float chromatic_sigma, bool is_color);
AFAPI af_err af_mean_shift(af_array *out, af_array in, float spatial_sigma, float chromatic_sigma, unsigned iterations,
                           bool is_color);
AFAPI af_err af_anisotropic_diffusion(af_array *out, af_array in, float timestep, float conductance,
                                      unsigned iterations, af_flux_function flux, af_diffusion_eq equation);
AFAPI af_err af_hist_equal(af_array *out, af_array in, af_array histogram);
AFAPI af_err af_inverse_deconv(af_array *out, af_array in, af_array kernel, float gamma, af_inverse_deconv_algo method);
AFAPI af_err af_iterative_deconv(af_array *out, af_array in, af_array kernel, unsigned iterations, float relaxation,
                                 af_iterative_deconv_algo method);

/* Edges, regions and moments. af_moments_all writes one number for each flag. */
AFAPI af_err af_canny(af_array *out, af_array in, af_canny_threshold thresholds, float low, float high,
                      unsigned sobel_size, bool is_fast);
AFAPI af_err af_regions(af_array *out, af_array in, af_connectivity connectivity, af_dtype type);
AFAPI af_err af_confidence_cc(af_array *out, af_array in, af_array seed_xs, af_array seed_ys, unsigned radius,
                              unsigned deviations, int iterations, double value);
AFAPI af_err af_moments(af_array *out, af_array in, af_moment_type flags);
AFAPI af_err af_moments_all(double *out, af_array in, af_moment_type flags);

/* Matching. A window starts at its pixel. Each query has a column of `count` neighbours, the nearest first. */
AFAPI af_err af_match_template(af_array *out, af_array in, af_array pattern, af_match_type measure);
AFAPI af_err af_nearest_neighbour(af_array *indices, af_array *distances, af_array queries, af_array known,
                                  dim_t feature_dim, unsigned count, af_match_type measure);
AFAPI af_err af_hamming_matcher(af_array *indices, af_array *distances, af_array queries, af_array known,
                                dim_t feature_dim, unsigned count);

/* Convolutions. Later dims of the signal and the filter are batches, which broadcast. */
AFAPI af_err af_convolve1(af_array *out, af_array signal, af_array filter, af_conv_mode mode, af_conv_domain domain);
AFAPI af_err af_convolve2(af_array *out, af_array signal, af_array filter, af_conv_mode mode, af_conv_domain domain);
AFAPI af_err af_convolve3(af_array *out, af_array signal, af_array filter, af_conv_mode mode, af_conv_domain domain);
AFAPI af_err af_convolve2_sep(af_array *out, af_array column_filter, af_array row_filter, af_array signal,
                              af_conv_mode mode);
AFAPI af_err af_convolve2_nn(af_array *out, af_array signal, af_array filter, unsigned nstrides, const dim_t *strides,
                             unsigned npaddings, const dim_t *paddings, unsigned ndilations, const dim_t *dilations);

/* Fourier transforms, times `factor` and nothing else. The sizes pad or cut the input, if all are above 0. */
AFAPI af_err af_fft(af_array *out, af_array in, double factor, dim_t size0);
AFAPI af_err af_fft2(af_array *out, af_array in, double factor, dim_t size0, dim_t size1);
AFAPI af_err af_fft3(af_array *out, af_array in, double factor, dim_t size0, dim_t size1, dim_t size2);
AFAPI af_err af_ifft(af_array *out, af_array in, double factor, dim_t size0);
AFAPI af_err af_ifft2(af_array *out, af_array in, double factor, dim_t size0, dim_t size1);
AFAPI af_err af_ifft3(af_array *out, af_array in, double factor, dim_t size0, dim_t size1, dim_t size2);
AFAPI af_err af_fft_r2c(af_array *out, af_array in, double factor, dim_t size0);
AFAPI af_err af_fft2_r2c(af_array *out, af_array in, double factor, dim_t size0, dim_t size1);
AFAPI af_err af_fft3_r2c(af_array *out, af_array in, double factor, dim_t size0, dim_t size1, dim_t size2);
AFAPI af_err af_fft_c2r(af_array *out, af_array in, double factor, bool is_odd);
AFAPI af_err af_fft2_c2r(af_array *out, af_array in, double factor, bool is_odd);
AFAPI af_err af_fft3_c2r(af_array *out, af_array in, double factor, bool is_odd);
AFAPI af_err af_fft_inplace(af_array in, double factor);
AFAPI af_err af_fft2_inplace(af_array in, double factor);
AFAPI af_err af_fft3_inplace(af_array in, double factor);
AFAPI af_err af_ifft_inplace(af_array in, double factor);
AFAPI af_err af_ifft2_inplace(af_array in, double factor);
AFAPI af_err af_ifft3_inplace(af_array in, double factor);
AFAPI af_err af_set_fft_plan_cache_size(size_t plans);

/* Filters, of which `b` is the numerator and `a` the denominator, and the gradients of af_convolve2_nn. */
AFAPI af_err af_fft_convolve1(af_array *out, af_array signal, af_array filter, af_conv_mode mode);
AFAPI af_err af_fft_convolve2(af_array *out, af_array signal, af_array filter, af_conv_mode mode);
AFAPI af_err af_fft_convolve3(af_array *out, af_array signal, af_array filter, af_conv_mode mode);
AFAPI af_err af_fir(af_array *out, af_array b, af_array signal);
AFAPI af_err af_convolve2_gradient_nn(af_array *out, af_array incoming, af_array signal, af_array filter,
                                      af_array convolved, unsigned nstrides, const dim_t *strides, unsigned npaddings,
                                      const dim_t *paddings, unsigned ndilations, const dim_t *dilations,
                                      af_conv_gradient_type by);
AFAPI af_err af_iir(af_array *out, af_array b, af_array a, af_array signal);

/* Interpolation. Element i lies at start + i * step. The _v2 forms work in place unless *out is NULL. */
AFAPI af_err af_approx1(af_array *out, af_array in, af_array positions, af_interp_type method, float off_grid);
AFAPI af_err af_approx1_v2(af_array *out, af_array in, af_array positions, af_interp_type method, float off_grid);
AFAPI af_err af_approx1_uniform(af_array *out, af_array in, af_array positions, int dim, double start, double step,
                                af_interp_type method, float off_grid);
AFAPI af_err af_approx1_uniform_v2(af_array *out, af_array in, af_array positions, int dim, double start, double step,
                                   af_interp_type method, float off_grid);
AFAPI af_err af_approx2(af_array *out, af_array in, af_array positions0, af_array positions1, af_interp_type method,
                        float off_grid);
AFAPI af_err af_approx2_v2(af_array *out, af_array in, af_array positions0, af_array positions1, af_interp_type method,
                           float off_grid);
AFAPI af_err af_approx2_uniform(af_array *out, af_array in, af_array positions0, int dim0, double start0, double step0,
                                af_array positions1, int dim1, double start1, double step1, af_interp_type method,
                                float off_grid);
AFAPI af_err af_approx2_uniform_v2(af_array *out, af_array in, af_array positions0, int dim0, double start0,
                                   double step0, af_array positions1, int dim1, double start1, double step1,
                                   af_interp_type method, float off_grid);

/* Factorisations and systems. Only af_solve and af_pinverse take batches. Swaps count from 1, as in LAPACK. */
AFAPI af_err af_is_lapack_available(bool *out);
AFAPI af_err af_lu(af_array *lower, af_array *upper, af_array *pivots, af_array in);
AFAPI af_err af_lu_inplace(af_array *pivots, af_array in, bool as_swaps);
AFAPI af_err af_qr(af_array *q, af_array *r, af_array *tau, af_array in);
AFAPI af_err af_qr_inplace(af_array *tau, af_array in);
AFAPI af_err af_svd(af_array *u, af_array *values, af_array *vh, af_array in);
AFAPI af_err af_svd_inplace(af_array *u, af_array *values, af_array *vh, af_array in);
AFAPI af_err af_cholesky(af_array *out, int *info, af_array in, bool is_upper);
AFAPI af_err af_cholesky_inplace(int *info, af_array in, bool is_upper);
AFAPI af_err af_det(double *real, double *imaginary, af_array in);
AFAPI af_err af_rank(unsigned *out, af_array in, double tolerance);
AFAPI af_err af_norm(double *out, af_array in, af_norm_type type, double p, double q);
AFAPI af_err af_solve(af_array *out, af_array a, af_array b, af_mat_prop properties);
AFAPI af_err af_solve_lu(af_array *out, af_array packed, af_array pivots, af_array b, af_mat_prop properties);
AFAPI af_err af_inverse(af_array *out, af_array in, af_mat_prop properties);
AFAPI af_err af_pinverse(af_array *out, af_array in, double tolerance, af_mat_prop properties);

/* Sparse arrays. They may also be added, subtracted, multiplied, divided, cast, copied, printed and asked what they
 * are, and CSR may be the first factor of a product. Any of the results of af_sparse_get_info may be NULL. */
AFAPI af_err af_create_sparse_array(af_array *out, dim_t rows, dim_t columns, af_array values, af_array row_indices,
                                    af_array column_indices, af_storage storage);
AFAPI af_err af_create_sparse_array_from_ptr(af_array *out, dim_t rows, dim_t columns, dim_t entries,
                                             const void *values, const int *row_indices, const int *column_indices,
                                             af_dtype type, af_storage storage, af_source source);
AFAPI af_err af_create_sparse_array_from_dense(af_array *out, af_array dense, af_storage storage);
AFAPI af_err af_sparse_to_dense(af_array *out, af_array sparse);
AFAPI af_err af_sparse_convert_to(af_array *out, af_array in, af_storage storage);
AFAPI af_err af_sparse_get_values(af_array *out, af_array sparse);
AFAPI af_err af_sparse_get_row_idx(af_array *out, af_array sparse);
AFAPI af_err af_sparse_get_col_idx(af_array *out, af_array sparse);
AFAPI af_err af_sparse_get_info(af_array *values, af_array *row_indices, af_array *column_indices, af_storage *storage,
                                af_array sparse);
AFAPI af_err af_sparse_get_nnz(dim_t *out, af_array sparse);
AFAPI af_err af_sparse_get_storage(af_storage *out, af_array sparse);

/* Devices, where a query takes -1 for the active one. af_device_info fills 64, 10, 64 and 10 bytes at most. */
AFAPI af_err af_init(void);
AFAPI af_err af_get_device_count(int *count);
AFAPI af_err af_get_device(int *device);
AFAPI af_err af_set_device(int device);
AFAPI af_err af_get_device_id(int *device, af_array in);
AFAPI af_err af_sync(int device);
AFAPI af_err af_get_dbl_support(bool *available, int device);
AFAPI af_err af_get_half_support(bool *available, int device);
AFAPI af_err af_get_kernel_cache_directory(size_t *length, char *path);
AFAPI af_err af_set_kernel_cache_directory(const char *path, int overrides_environment);
AFAPI af_err af_set_backend(af_backend backend);
AFAPI af_err af_get_active_backend(af_backend *backend);
AFAPI af_err af_get_available_backends(int *backends);
AFAPI af_err af_get_backend_count(unsigned *count);
AFAPI af_err af_get_version(int *major, int *minor, int *patch);
AFAPI const char *af_get_revision(void);
AFAPI af_err af_get_size_of(size_t *size, af_dtype type);
AFAPI af_err af_device_info(char *name, char *backend, char *platform, char *version);

/* Events, in the active device's queue. */
AFAPI af_err af_create_event(af_event *event);
AFAPI af_err af_delete_event(af_event event);
AFAPI af_err af_mark_event(af_event event);
AFAPI af_err af_block_event(af_event event);
AFAPI af_err af_enqueue_wait_event(af_event event);

/* Buffers shared with the program. A device pointer is a cl_mem. An array takes over the program's reference to one,
 * and gives it back when locked. af_get_device_ptr locks, and a locked buffer outlives its array. */
AFAPI af_err af_device_array(af_array *out, void *memory, unsigned ndims, const dim_t *dims, af_dtype type);
AFAPI af_err af_create_strided_array(af_array *out, const void *data, dim_t offset, unsigned ndims, const dim_t *dims,
                                     const dim_t *strides, af_dtype type, af_source source);
AFAPI af_err af_write_array(af_array array, const void *data, size_t bytes, af_source source);
AFAPI af_err af_get_raw_ptr(void **memory, af_array in);
AFAPI af_err af_get_device_ptr(void **memory, af_array in);
AFAPI af_err af_lock_array(af_array in);
AFAPI af_err af_unlock_array(af_array in);
AFAPI af_err af_is_locked_array(bool *out, af_array in);
AFAPI af_err af_lock_device_ptr(af_array in);
AFAPI af_err af_unlock_device_ptr(af_array in);

/* Memory. af_alloc_device_v2 gives a cl_mem, and af_alloc_device the address of one. */
AFAPI af_err af_alloc_host(void **memory, dim_t bytes);
AFAPI af_err af_free_host(void *memory);
AFAPI af_err af_alloc_pinned(void **memory, dim_t bytes);
AFAPI af_err af_free_pinned(void *memory);
AFAPI af_err af_alloc_device_v2(void **memory, dim_t bytes);
AFAPI af_err af_free_device_v2(void *memory);
AFAPI af_err af_alloc_device(void **memory, dim_t bytes);
AFAPI af_err af_free_device(void *memory);
AFAPI af_err af_set_mem_step_size(size_t bytes);
AFAPI af_err af_get_mem_step_size(size_t *bytes);
AFAPI af_err af_device_gc(void);
AFAPI af_err af_device_mem_info(size_t *held_bytes, size_t *held_buffers, size_t *used_bytes, size_t *used_buffers);

/* Files of named arrays. `index` counts from 0, the first entry with a key wins, and af_read_array_key_check gives -1
 * if there is none. An append makes the file if it is missing, and if it fails, leaves the arrays that were there. */
AFAPI af_err af_save_array(int *index, const char *key, af_array in, const char *path, bool appends);
AFAPI af_err af_read_array_index(af_array *out, const char *path, unsigned index);
AFAPI af_err af_read_array_key(af_array *out, const char *path, const char *key);
AFAPI af_err af_read_array_key_check(int *index, const char *path, const char *key);

/* The first gives false, and the second changes nothing. af/absent.h lists what else is lacking. */
AFAPI af_err af_is_image_io_available(bool *available);
AFAPI af_err af_set_enable_stacktrace(int is_enabled);

/* Text, which is printed to stdout, or returned for af_free_host. */
AFAPI af_err af_array_to_string(char **text, const char *name, af_array in, int precision, bool by_rows);
AFAPI af_err af_print_array_gen(const char *name, af_array in, int precision);
AFAPI af_err af_print_array(af_array in);
AFAPI af_err af_info_string(char **text, bool verbose);
AFAPI af_err af_info(void);
AFAPI af_err af_print_mem_info(const char *title, int device);

#endif
