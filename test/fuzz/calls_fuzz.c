/* Any bytes as a sequence of calls on a few arrays, with arguments that are mostly small and sometimes absurd. Each
 * call must succeed or say why not, none may blame the device, and no memory may be left in use. */
#include <math.h>

#include "core/integers.h"
#include "fuzz.h"

enum { SLOTS = 4, MOST_CALLS = 24, LIST = TLF_MAX_RANK + 2, RUNS_PER_CONTEXT = 10000, MOST_ELEMENTS = 1 << 20 };

static const uint8_t *next, *end;
static tlf_context *context;
static tlf_array *slots[SLOTS];

static int below(int count)
{
    return next < end ? *next++ % count : 0;
}

static int64_t integer(void)
{
    static const int64_t ODD[] = {-1,        -2,       -3,        17,        33,        257,       1000,
                                  5000,      1 << 24,  INT32_MAX, INT32_MIN, 1LL << 32, 1LL << 62, INT64_MAX - 1,
                                  INT64_MAX, INT64_MIN};
    int choice = below(256);
    return choice < 208 ? choice % 5 : ODD[choice % COUNT_OF(ODD)];
}

static double real(void)
{
    static const double VALUES[] = {0, 0.5, 1, 2, -1, -0.0, 1e-300, 300, 1e19, 1e300, INFINITY, -INFINITY, NAN};
    return VALUES[below(COUNT_OF(VALUES))];
}

/* The last few lists stay valid, which is more than one call takes. */
static const int64_t *integers(void)
{
    static int64_t lists[4][LIST];
    static int turn;
    int64_t *list = lists[turn++ % 4];
    for (int i = 0, given = below(5); i < LIST; i++)
        list[i] = i < given ? integer() : 1;
    return list;
}

static tlf_array *array(void)
{
    return slots[below(SLOTS)];
}

static tlf_axes axes(void)
{
    int first = below(8) - 3, second = below(8) - 3;
    return first == 4 ? TLF_ALL_AXES : second == 4 ? TLF_AXIS(first) | TLF_AXIS(first + 1) : TLF_AXIS(first);
}

static tlf_subscript subscript(void)
{
    tlf_subscript_kind kind = below(7);
    return (tlf_subscript){kind, integer(), integer(), integer(), array()};
}

/* These fit many shapes. text_fuzz.c tries the grammar. */
static const char *equation(void)
{
    static const char *const EQUATIONS[] = {"...i,...i", "i...,j...->...ji", "...ij,...jk", "ii...,...i->i", "ijk,kj"};
    return EQUATIONS[below(COUNT_OF(EQUATIONS))];
}

/* The work of a factorisation grows faster than its matrix, so these are small. A slot that is not gives a corner. */
static tlf_array *matrices(void)
{
    tlf_array *x = array();
    for (int axis = 0; axis < tlf_rank(x); axis++)
        x = tlf_slice(x, axis, 0, axis < tlf_rank(x) - 3 ? 1 : 40, 1);
    return x;
}

#define X array()
#define M matrices()
#define N integer()
#define AXIS (below(8) - 3)
#define RANK (below(16) ? below(4) : below(LIST + 1) - 1)
#define FLAG below(2)
#define TYPE ((tlf_dtype)below(TLF_C128 + 2))
#define OP ((tlf_op)below(TLF_COUNT_NONZERO + 2))
#define BORDER ((tlf_border)below(TLF_BORDER_WRAP + 2))
#define SUBSCRIPTS                            \
    below(4), (tlf_subscript[])               \
    {                                         \
        subscript(), subscript(), subscript() \
    }
#define PATCHES TLF_OPTS(tlf_patch_opts, .stride = {N, N}, .padding = {N, N}, .dilation = {N, N}, .columns = FLAG)
#define FOLDING TLF_OPTS(tlf_reduce_opts, .keepdims = FLAG, .skip_nan = FLAG, .dtype = FLAG ? TYPE : 0, .ddof = real())
#define SCANNING TLF_OPTS(tlf_scan_opts, .exclusive = FLAG, .reverse = FLAG, .skip_nan = FLAG, .dtype = FLAG ? TYPE : 0)
#define FILTERING                                                                                              \
    TLF_OPTS(tlf_filter_opts, .fill = real(), .origins = FLAG ? integers() : NULL, .heights = FLAG ? X : NULL, \
             .skip_zeros = FLAG)
#define SAMPLING                                                                                               \
    TLF_OPTS(tlf_sample_opts, .border = BORDER, .outside = below(4), .fill = real(), .has_coefficients = FLAG, \
             .dtype = FLAG ? TYPE : 0)
#define RECURSION TLF_OPTS(tlf_recursive_opts, .complex_coefficients = below(2))
#define HERMITIAN TLF_OPTS(tlf_hermitian_opts, .upper = FLAG)
#define ORTHOGONAL TLF_OPTS(tlf_orthogonal_opts, .complete = FLAG)
#define CUTOFFS TLF_OPTS(tlf_cutoff_opts, .relative = FLAG ? M : NULL, .absolute = FLAG ? M : NULL, .hermitian = FLAG)
#define FIRST(first, ...) first
#define FUNCTIONS(...) ((__typeof__(FIRST(__VA_ARGS__, 0)) *[]){__VA_ARGS__})
#define ONE_OF(...) FUNCTIONS(__VA_ARGS__)[below(COUNT_OF(FUNCTIONS(__VA_ARGS__)))]

/* For a call that gives a status: `out`, which it may have set. */
#define THEN(call) ((call) == TLF_OK ? out : NULL)

/* Where such a call puts one of several results: in `out`, elsewhere or nowhere. */
#define SLOT ((tlf_array **[]){&out, &other, NULL}[below(3)])

/* Enough for 70 complex ones. Whether read as real or as complex, each denominator of a section may start with 1. */
static const double *coefficients(void)
{
    static double list[140];
    double usual = real();
    int parts = 1 + below(2);
    for (int i = 0; i < 140; i++)
        list[i] = i % (3 * parts) < parts ? i % (3 * parts) == 0 : usual;
    list[below(8)] = real();
    return list;
}

/* Merging rows plans its launches by counts that only a device that runs them gives. */
static tlf_sparse *sparse(void)
{
    tlf_sparse *a = NULL;
    bool can_merge = getenv("TILEFIRE_FUZZ_KERNELS");
    /* clang-format off */
    switch (below(can_merge ? 9 : 7)) {
    case 0: return tlf_sparse_from_dense(X);
    case 1: return ONE_OF(tlf_sparse_from_rows, tlf_sparse_from_triplets)(N, N, X, X, X);
    case 2: return tlf_sparse_from_triplets(3, 3, tlf_select(X, 0, 0), tlf_select(X, 0, 0), tlf_select(X, 0, 0));
    case 3: return ONE_OF(tlf_sparse_canonical, tlf_sparse_transpose)(sparse());
    case 4: return ONE_OF(tlf_sparse_with_values, tlf_sparse_take_rows, tlf_sparse_select)(sparse(), X);
    case 7: return tlf_sparse_times_sparse(sparse(), sparse());
    case 8: tlf_sparse_align(sparse(), sparse(), &a, NULL); return a;
    default: return tlf_sparse_from_dense(M);
    }
    /* clang-format on */
}

static const tlf_function *own_function(void)
{
    static tlf_function *made;
    return made ? made : (made = tlf_function_new("T x, T y, U z", "U w", "z", NULL));
}

static const tlf_combiner *own_combiner(void)
{
    static tlf_combiner *made;
    const tlf_combiner_opts *opts = TLF_OPTS(tlf_combiner_opts, .inputs = "T x, U y", .state = "T u, U v");
    return made ? made : (made = tlf_combiner_new("u = a.u; v = b.v;", "u = v = 0;", opts));
}

static tlf_array *call(void)
{
    static char host[8 * MOST_ELEMENTS];
    tlf_array *out = X, *other;
    char *text;
    /* clang-format off */
    switch (below(106)) {
    case 0: return tlf_copy(tlf_full(context, TYPE, RANK, integers(), real()));
    case 1: return tlf_arange(context, TYPE, N, N, N);
    case 2: return tlf_arange_real(context, TYPE, real(), real(), real());
    case 3: return tlf_linspace(context, TYPE, real(), real(), N, NULL);
    case 4: return tlf_eye(context, TYPE, N, N, N);
    case 5: return ONE_OF(tlf_random_bits, tlf_random_uniform, tlf_random_normal)(context, &(tlf_rng){0}, TYPE, RANK, integers());
    case 6: return tlf_random_integers(context, &(tlf_rng){0}, TYPE, RANK, integers(), N, N);
    case 7: return FLAG ? tlf_int(X, N) : tlf_real(X, real());
    case 8: return ONE_OF(tlf_diag, tlf_tril, tlf_triu, tlf_diagonal, tlf_bincount, tlf_histogram_edges)(X, N);
    case 9:
        return FLAG   ? FLAG ? tlf_slice(X, AXIS, N, N, N) : tlf_sliding_windows(X, AXIS, N, N)
               : FLAG ? tlf_strided(X, RANK, integers(), integers())
                      : tlf_reinterpret(FLAG ? X : tlf_read_only(X), TYPE);
    case 10: return ONE_OF(tlf_select, tlf_repeat, tlf_roll)(X, AXIS, N);
    case 11: return ONE_OF(tlf_flip, tlf_squeeze, tlf_expand_dims)(X, AXIS);
    case 12: return ONE_OF(tlf_swap_axes, tlf_diff)(X, AXIS, AXIS);
    case 13: return ONE_OF(tlf_reshape, tlf_broadcast_to, tlf_tile)(X, RANK, integers());
    case 14: return tlf_permute(X, below(4), (int[]){AXIS, AXIS, AXIS});
    case 15: return ONE_OF(tlf_neg, tlf_abs, tlf_sqrt, tlf_conj, tlf_isnan, tlf_bitwise_count, tlf_binary_exponent, tlf_erfcx, tlf_erfinv, tlf_erfcinv, tlf_ndtr, tlf_log_ndtr, tlf_ndtri, tlf_digamma,
                           tlf_j0, tlf_j1, tlf_y0, tlf_y1, tlf_i0, tlf_i1, tlf_k0, tlf_k1, tlf_i0e, tlf_i1e, tlf_k0e, tlf_k1e, tlf_copy, tlf_contiguous, tlf_nonzero, tlf_summed_area_table)(X);
    case 16: return ONE_OF(tlf_add, tlf_div, tlf_pow, tlf_less, tlf_left_shift, tlf_fmod, tlf_gcd, tlf_ldexp, tlf_rel_entr, tlf_beta, tlf_betaln,
                           tlf_gammainc, tlf_gammaincc, tlf_from_parts, tlf_full_like)(X, X);
    case 17: return ONE_OF(tlf_matmul, tlf_dot, tlf_outer, tlf_isin, tlf_union, tlf_intersection, tlf_histogram)(X, X);
    case 18: return ONE_OF(tlf_where, tlf_clip, tlf_weighted_histogram)(X, X, X);
    case 19: return tlf_cast(X, TYPE);
    case 20: return ONE_OF(tlf_concat, tlf_stack)(below(4), (tlf_array *[]){X, X, X}, AXIS);
    case 21: return ONE_OF(tlf_take, tlf_take_along_axis, tlf_repeat_each)(X, AXIS, X);
    case 22: return tlf_pad(out, tlf_rank(out), integers(), integers(), BORDER);
    case 23: return tlf_pad_with(out, tlf_rank(out), integers(), integers(), X);
    case 24: return ONE_OF(tlf_get, tlf_places)(X, SUBSCRIPTS);
    case 25: return THEN(tlf_set(out, SUBSCRIPTS, X));
    case 26: return THEN(tlf_assign(out, X));
    case 27: return THEN(tlf_put_along_axis(out, AXIS, X, X));
    case 28: return ONE_OF(tlf_sum, tlf_prod, tlf_min, tlf_argmax, tlf_count_nonzero, tlf_all, tlf_mean, tlf_var)(X, axes(), FOLDING);
    case 29: return ONE_OF(tlf_weighted_mean, tlf_weighted_var)(X, X, axes(), FOLDING);
    case 30: return tlf_vector_norm(X, real(), axes(), FOLDING);
    case 31: return tlf_quantile(X, below(3), (double[]){real(), real()}, axes(), TLF_OPTS(tlf_quantile_opts, .skip_nan = FLAG, .method = below(14)));
    case 32: return FLAG ? tlf_cov(X, AXIS, real()) : tlf_corrcoef(X, AXIS);
    case 33: return tlf_scan(X, OP, AXIS, SCANNING);
    case 34: return tlf_scan_by_key(X, X, OP, AXIS, SCANNING);
    case 35: return THEN(tlf_reduce_by_key(X, X, OP, AXIS, &other, &out, FOLDING));
    case 36: return FLAG ? tlf_rolling(X, OP, AXIS, N, N, N, NULL) : tlf_rolling_quantile(X, real(), AXIS, N, N, N, TLF_OPTS(tlf_rolling_quantile_opts, .method = below(6)));
    case 37: return FLAG ? ONE_OF(tlf_sort, tlf_argsort)(X, AXIS, TLF_OPTS(tlf_sort_opts, .descending = FLAG)) : ONE_OF(tlf_partition, tlf_argpartition)(X, RANK, integers(), AXIS);
    case 38: return THEN(tlf_sort_by_key(X, X, AXIS, &other, &out, NULL));
    case 39: return THEN(tlf_topk(X, N, AXIS, &out, &other, NULL));
    case 40: return FLAG ? tlf_searchsorted(X, X, AXIS, NULL) : tlf_interp(X, X, X, TLF_OPTS(tlf_interp_opts, .left = FLAG ? X : NULL, .period = FLAG ? real() : 0));
    case 41: return THEN(tlf_unique_all(X, &other, NULL, &out, &other, NULL));
    case 42: return THEN(tlf_unique_along(X, AXIS, &out, &other, NULL, NULL, NULL));
    case 43: return tlf_weighted_bincount(X, X, N);
    case 44: return tlf_transpose(X, TLF_OPTS(tlf_transpose_opts, .conjugate = FLAG));
    case 45: return THEN(tlf_transpose_in_place(out, NULL));
    case 46: return tlf_unwrap(X, N, N, PATCHES);
    case 47: return tlf_wrap(X, N, N, N, N, PATCHES);
    case 48: return tlf_conv2d(X, X, TLF_OPTS(tlf_conv2d_opts, .stride = {N, N}, .padding = {N, N}, .dilation = {N, N}, .scratch_bytes = N, .groups = N));
    case 49: return THEN(tlf_gemm(out, tlf_int(out, N), X, X, tlf_real(out, real())));
    case 50: return tlf_tensordot(X, X, below(3), (int[]){AXIS, AXIS}, (int[]){AXIS, AXIS});
    case 51: return ONE_OF(tlf_vecdot, tlf_cross)(X, X, AXIS);
    case 52: return FLAG ? ONE_OF(tlf_convolve, tlf_correlate, tlf_auto_convolve)(X, X, below(4), TLF_OPTS(tlf_convolve_opts, .border = BORDER, .fill = real()))
                         : ONE_OF(tlf_fftconvolve, tlf_oaconvolve)(X, X, below(4), TLF_OPTS(tlf_fftconvolve_opts, .axes = FLAG ? TLF_AXIS(-1) : 0, .border = BORDER, .fill = real()));
    case 53: return ONE_OF(tlf_uniform_filter, tlf_minimum_filter, tlf_median_filter)(X, RANK, integers(), BORDER, FILTERING);
    case 54: return ONE_OF(tlf_erode, tlf_dilate, tlf_weighted_filter)(X, X, BORDER, FILTERING);
    case 55: return tlf_gaussian_filter(X, below(3), (double[]){real(), real()}, BORDER, FILTERING);
    case 56: return FLAG ? tlf_sobel(X, RANK, AXIS, BORDER, FILTERING) : tlf_gradient(X, AXIS, real());
    case 57: return tlf_stencil(X, "return (T)here;", RANK, integers(), TLF_OPTS(tlf_stencil_opts, .border = BORDER));
    case 58: return THEN(tlf_stencil_into(out, X, "return (T)here;", RANK, integers(), NULL));
    case 59: return THEN(tlf_eval(out));
    case 60: return THEN(tlf_to_host(out, host, sizeof host));
    case 61: return ONE_OF(tlf_inner, tlf_vdot, tlf_kron, tlf_matvec, tlf_vecmat)(X, X);
    case 62: return tlf_einsum(equation(), 2, (tlf_array *[]){X, X}, TLF_OPTS(tlf_einsum_opts, .dtype = FLAG ? TYPE : 0, .order = below(5)));
    case 63: return ONE_OF(tlf_dct, tlf_idct, tlf_dst, tlf_idst)(X, below(6), AXIS, TLF_OPTS(tlf_dct_opts, .length = FLAG ? N : 0, .norm = below(4), .ends = below(4)));
    case 64: return ONE_OF(tlf_dctn, tlf_idctn, tlf_dstn, tlf_idstn)(X, below(6), below(4), FLAG ? (int[]){AXIS, AXIS, AXIS} : NULL, TLF_OPTS(tlf_dctn_opts, .lengths = FLAG ? integers() : NULL, .norm = below(4)));
    case 65: return ONE_OF(tlf_fft, tlf_ifft, tlf_rfft, tlf_irfft)(X, AXIS, TLF_OPTS(tlf_fft_opts, .length = FLAG ? N : 0, .norm = below(4)));
    case 66: return ONE_OF(tlf_fftn, tlf_ifftn, tlf_rfftn, tlf_irfftn)(X, below(4), FLAG ? (int[]){AXIS, AXIS, AXIS} : NULL, TLF_OPTS(tlf_fftn_opts, .lengths = FLAG ? integers() : NULL));
    case 67: return tlf_lfilter(X, AXIS, below(41), coefficients(), below(71), coefficients(), RECURSION);
    case 68: return tlf_sosfilt(X, AXIS, below(11), coefficients(), RECURSION);
    case 69: tlf_lfilter_from(X, X, AXIS, below(41), coefficients(), below(5), coefficients(), &out, NULL, RECURSION); return out;
    case 70: tlf_sosfilt_from(X, X, AXIS, below(4), coefficients(), NULL, &out, RECURSION); return out;
    case 71: return tlf_upfirdn(X, X, N, N, AXIS, TLF_OPTS(tlf_upfirdn_opts, .extension = below(10), .fill = real()));
    case 72: return ONE_OF(tlf_inv, tlf_det, tlf_expm)(M);
    case 73: return ONE_OF(tlf_solve, tlf_tensorsolve)(M, M);
    case 74: return tlf_solve_triangular(M, M, TLF_OPTS(tlf_triangular_opts, .upper = FLAG, .unit_diagonal = FLAG, .system = below(4)));
    case 75: return THEN(ONE_OF(tlf_lu_factor, tlf_slogdet, tlf_qr_factor, tlf_eig)(M, SLOT, SLOT));
    case 76: return THEN(tlf_lu(M, SLOT, SLOT, SLOT));
    case 77: return tlf_lu_solve(M, M, M, below(4));
    case 78: return FLAG ? tlf_cholesky(M, HERMITIAN) : tlf_cho_solve(M, M, HERMITIAN);
    case 79: return THEN(FLAG ? tlf_qr(M, SLOT, SLOT, ORTHOGONAL) : tlf_svd(M, SLOT, SLOT, SLOT, ORTHOGONAL));
    case 80: return THEN(tlf_eigh(M, SLOT, SLOT, HERMITIAN));
    case 81: return THEN(tlf_lstsq(M, M, SLOT, SLOT, SLOT, SLOT, CUTOFFS));
    case 82: return ONE_OF(tlf_pinv, tlf_matrix_rank)(M, CUTOFFS);
    case 83: return ONE_OF(tlf_matrix_norm, tlf_cond)(M, below(TLF_MATRIX_MIN_ROW + 2));
    case 84: return tlf_matrix_power(M, N);
    case 85: return tlf_multi_dot(below(5), (tlf_array *[]){M, M, M, M});
    case 86: return tlf_tensorinv(M, AXIS);
    case 87: return ONE_OF(tlf_pack_bits, tlf_unpack_bits)(X, AXIS, TLF_OPTS(tlf_bits_opts, .lowest_first = FLAG));
    case 88: return ONE_OF(tlf_random_gamma, tlf_random_log_gamma, tlf_random_von_mises, tlf_random_poisson, tlf_random_zipf, tlf_random_log_series)(&(tlf_rng){0}, TYPE, tlf_rank(out), tlf_dims(out), X);
    case 89: return FLAG ? tlf_random_binomial(&(tlf_rng){0}, TYPE, RANK, integers(), X, X) : tlf_random_hypergeometric(&(tlf_rng){0}, TYPE, tlf_rank(out), tlf_dims(out), X, X, X);
    case 90: return tlf_random_between(&(tlf_rng){0}, tlf_rank(out), tlf_dims(out), X, X);
    case 91: return tlf_random_permutation(context, &(tlf_rng){0}, RANK, integers(), N);
    case 92: return FLAG ? tlf_rank_filter(X, RANK, integers(), N, BORDER, FILTERING) : tlf_masked_rank_filter(X, X, N, BORDER, FILTERING);
    case 93: return FLAG ? tlf_map_coordinates(X, X, below(7), SAMPLING) : tlf_spline_filter(X, axes(), below(7), BORDER);
    case 94: return FLAG ? tlf_affine_transform(X, below(4), coefficients(), RANK, integers(), below(7), SAMPLING) : tlf_sample_grid(X, below(3), (tlf_array *[]){X, X}, below(7), SAMPLING);
    case 95: return THEN(tlf_label(M, SLOT, SLOT, TLF_OPTS(tlf_label_opts, .diagonals = FLAG)));
    case 96: return THEN(tlf_distance_transform(X, SLOT, SLOT, TLF_OPTS(tlf_distance_opts, .spacing = FLAG ? coefficients() : NULL)));
    case 97: return tlf_reduce_segments(X, X, OP, AXIS, FOLDING);
    case 98: return ONE_OF(tlf_sparse_to_dense, tlf_sparse_offsets, tlf_sparse_indices, tlf_sparse_values, tlf_sparse_entry_rows)(sparse());
    case 99: return tlf_sparse_times_dense(sparse(), X);
    case 100: return FLAG ? tlf_rolling_cov(X, X, AXIS, N, N, N, TLF_OPTS(tlf_rolling_opts, .ddof = real())) : tlf_rolling_corr(X, X, AXIS, N, N, N);
    case 101: return tlf_ewm(X, OP, AXIS, FLAG ? 0.5 : real(), TLF_OPTS(tlf_ewm_opts, .min_count = N, .is_recursive = FLAG, .ignore_nan = FLAG));
    case 102: return tlf_fill_forward(X, AXIS, TLF_OPTS(tlf_fill_opts, .limit = N, .reverse = FLAG));
    case 103: return tlf_apply(own_function(), 3, (tlf_array *[]){X, X, X});
    case 104: return FLAG ? tlf_reduce_with(own_combiner(), 2, (tlf_array *[]){X, X}, axes(), NULL) : tlf_scan_with(own_combiner(), 2, (tlf_array *[]){X, X}, AXIS, NULL);
    default:
        text = tlf_to_text(out, TLF_OPTS(tlf_print_opts, .digits = (int)N, .edge = (int)N, .width = (int)N));
        out = text ? out : NULL;
        free(text);
        return out;
    }
    /* clang-format on */
}

/* A lazy array or a view can have more elements than a test has time for, so those are let go. */
static void take_turn(void)
{
    tlf_scope *scope = tlf_scope_open();
    tlf_array *result = call();
    REQUIRE(tlf_error_code() != TLF_ERROR_DEVICE);
    require_honest(result);
    if (result && tlf_size(result) <= MOST_ELEMENTS) {
        tlf_array **slot = &slots[below(SLOTS)], *old = *slot;
        *slot = tlf_retain(result);
        tlf_release(old);
    }
    tlf_scope_close(scope);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static tlf_context *contexts[2];
    static int runs[2];
    static const int32_t VALUES[24] = {1, 0, 2, 1, 1, 0};
    next = data;
    end = data + size;
    int shape = below(2);
    if (runs[shape]++ % RUNS_PER_CONTEXT == 0) { /* a context keeps every program that it has built */
        tlf_close(contexts[shape]);
        contexts[shape] = open_small(shape ? TLF_KERNELS_GPU : TLF_KERNELS_CPU);
    }
    context = contexts[shape];
    for (int i = 0; i < SLOTS; i++)
        slots[i] = tlf_from_host(context, i < 2 ? TLF_I32 : TLF_F32, (i + 3) / 2, (int64_t[]){3, 3, 2}, VALUES);
    for (int turn = 0; turn < MOST_CALLS && next < end; turn++)
        take_turn();
    for (int i = 0; i < SLOTS; i++)
        tlf_release(slots[i]);
    require_nothing_in_use(context);
    return 0;
}
