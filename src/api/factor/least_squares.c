/* Least squares, the pseudoinverse and the rank: all from the singular values that are above a cutoff. */
#include <float.h>
#include <math.h>

#include "api/common/options.h"
#include "api/factor/scaling.h"
#include "api/factor/systems.h"

/* Each matrix of the caller's stack is u diag(values) vh times its scale. A Hermitian one's values have signs. */
typedef struct cut_spectrum {
    tlf_array *scales;        /* (..., 1, 1) */
    tlf_array *u, *vh;        /* only if they are asked for */
    tlf_array *values, *kept; /* (..., K) */
} cut_spectrum;

static bool is_single(const matrix_stack *stack)
{
    return DTYPES[stack->dtype].real == TLF_F32;
}

/* NumPy's rule. */
static double rank_tolerance(const matrix_stack *stack)
{
    return (double)max64(stack->rows, stack->columns) * (is_single(stack) ? FLT_EPSILON : DBL_EPSILON);
}

/* NumPy solves in double precision whatever it is given. In single, its rule would drop an eighth of the spectrum's
 * range at a million rows, where the rounding errors have only grown as the root of that number. */
static double solving_tolerance(const matrix_stack *stack)
{
    double noise = (double)min64(stack->rows, stack->columns) + sqrt((double)max64(stack->rows, stack->columns));
    return is_single(stack) ? fmin(rank_tolerance(stack), noise * FLT_EPSILON) : rank_tolerance(stack);
}

static bool check_cutoff(const matrix_stack *stack, const tlf_array *cutoff, bool may_widen)
{
    shape joint = stack->batch;
    return !cutoff ||
           (array_check_context(stack->matrices, cutoff, "cutoffs") && check_real(cutoff) &&
            ((shape_broadcast(&joint, &cutoff->shape) && (may_widen || shape_equal(&joint, &stack->batch))) ||
             FAIL(TLF_ERROR_VALUE, "cutoffs of shape %s do not fit a stack of shape %s", SHAPE_TEXT(&cutoff->shape),
                  SHAPE_TEXT(&stack->batch))));
}

static bool read_cutoffs(tlf_cutoff_opts *options, const tlf_cutoff_opts *opts, const matrix_stack *stack, double usual,
                         bool may_widen)
{
    if (!options_read(options, sizeof *options, opts) || !check_cutoff(stack, options->relative, may_widen) ||
        !check_cutoff(stack, options->absolute, may_widen))
        return false;
    if (options->hermitian && stack->rows != stack->columns)
        return FAIL(TLF_ERROR_VALUE, "matrices of shape %s are not square, so they are not Hermitian",
                    SHAPE_TEXT(&((shape){2, {stack->rows, stack->columns}})));
    return options->relative || options->absolute || (options->relative = tlf_real(stack->matrices, usual));
}

/* (..., M, N), with the largest element of each matrix near 1. A singular value can overflow where no element does. */
static tlf_array *scaled_matrices(const matrix_stack *stack, bool hermitian, cut_spectrum *out)
{
    const tlf_array *a = hermitian ? tlf_tril(with_real_diagonal(stack->matrices), 0) : stack->matrices;
    a = scaled_down(stack, a, &out->scales);
    out->scales = unstacked(stack, out->scales);
    return out->scales ? unstacked(stack, a) : NULL;
}

static tlf_array *beside_values(const tlf_array *cutoff, const tlf_array *values)
{
    return tlf_expand_dims(as_type(cutoff, values->dtype), -1);
}

static bool cut(const tlf_array *scaled, const tlf_cutoff_opts *options, bool with_vectors, cut_spectrum *out)
{
    tlf_array **u = with_vectors ? &out->u : NULL, **vh = with_vectors ? &out->vh : NULL;
    if (!scaled || (options->hermitian ? tlf_eigh(scaled, &out->values, u, NULL)
                                       : tlf_svd(scaled, u, &out->values, vh, NULL)) != TLF_OK)
        return false;
    if (options->hermitian && with_vectors)
        out->vh = adjoint(out->u);

    tlf_array *sizes = tlf_abs(out->values), *cutoff = tlf_real(sizes, -INFINITY);
    if (options->relative)
        cutoff = tlf_mul(beside_values(options->relative, out->values), peaks_of(out->values, TLF_AXIS(-1)));
    if (options->absolute)
        cutoff =
            tlf_maximum(cutoff, tlf_div(beside_values(options->absolute, out->values), tlf_squeeze(out->scales, -1)));
    return (out->kept = tlf_greater(sizes, cutoff));
}

/* Each row of `x` over its value, or 0 if that is cut. */
static tlf_array *divided_rows(const tlf_array *x, const cut_spectrum *spectrum)
{
    tlf_array *reciprocals = tlf_where(spectrum->kept, tlf_reciprocal(spectrum->values), tlf_int(x, 0));
    return tlf_mul(x, tlf_expand_dims(reciprocals, -1));
}

static tlf_array *rank_of(const cut_spectrum *spectrum)
{
    return tlf_count_nonzero(spectrum->kept, TLF_AXIS(-1), NULL);
}

static tlf_array *matrix_rank(const tlf_array *a, const tlf_cutoff_opts *opts)
{
    matrix_stack stack;
    tlf_cutoff_opts options;
    cut_spectrum spectrum = {0};
    return stack_read(&stack, a, factor_type(a)) &&
                   read_cutoffs(&options, opts, &stack, rank_tolerance(&stack), true) &&
                   cut(scaled_matrices(&stack, options.hermitian, &spectrum), &options, false, &spectrum)
               ? rank_of(&spectrum)
               : NULL;
}

tlf_array *tlf_matrix_rank(const tlf_array *a, const tlf_cutoff_opts *opts)
{
    return a ? COMPOSE("matrix_rank", matrix_rank(a, opts)) : NULL;
}

static tlf_array *pinv(const tlf_array *a, const tlf_cutoff_opts *opts)
{
    matrix_stack stack;
    tlf_cutoff_opts options;
    cut_spectrum spectrum = {0};
    if (!stack_read(&stack, a, factor_type(a)) ||
        !read_cutoffs(&options, opts, &stack, solving_tolerance(&stack), true) ||
        !cut(scaled_matrices(&stack, options.hermitian, &spectrum), &options, true, &spectrum))
        return NULL;
    tlf_array *inverse = adjoint(tlf_matmul(spectrum.u, divided_rows(spectrum.vh, &spectrum)));
    return tlf_mul(inverse, tlf_reciprocal(spectrum.scales));
}

tlf_array *tlf_pinv(const tlf_array *a, const tlf_cutoff_opts *opts)
{
    return a ? COMPOSE("pinv", pinv(a, opts)) : NULL;
}

/* Whether `shorten` costs less than forming the long orthogonal factor of `a` would. */
static bool is_long(const linear_systems *systems)
{
    int64_t n = systems->a.columns, k = last_dim(systems->b), m = systems->a.rows;
    return !array_is_empty(systems->a.matrices) && m >= 2 * (n + k) && k <= n + 8 && m * (n + k) <= INT32_MAX;
}

/* [a b] is Q R, and Q changes no length. So the columns of R are the same problem in a few rows, and Q is not needed.
 */
static bool shorten(tlf_array **a, tlf_array **b)
{
    tlf_array *r;
    if (!*a || tlf_qr(tlf_concat(2, (tlf_array *[]){*a, *b}, -1), NULL, &r, NULL) != TLF_OK)
        return false;
    int64_t n = last_dim(*a);
    return (*a = slice_last(r, 0, n)) && (*b = slice_last(r, n, last_dim(r)));
}

/* (..., rows, any) -> what systems_answer gives. */
static tlf_array *answer(const linear_systems *systems, const tlf_array *x, int64_t rows)
{
    return systems_answer(systems, reshaped(x, (shape){3, {systems->a.count, rows, last_dim(systems->b)}}));
}

static tlf_array *exponents_of(const tlf_array *scales)
{
    return tlf_round(tlf_log2(scales));
}

static bool lstsq(const tlf_array *a, const tlf_array *b, const tlf_cutoff_opts *opts, results *out)
{
    linear_systems systems;
    tlf_cutoff_opts options;
    cut_spectrum spectrum = {0};
    const matrix_stack *stack = &systems.a;
    if (!systems_read(&systems, a, b, false) || !read_cutoffs(&options, opts, stack, solving_tolerance(stack), false))
        return false;
    tlf_array *matrices = scaled_matrices(stack, options.hermitian, &spectrum);
    if (!matrices)
        return false;

    /* A column that is not finite is solved as zeros, lest it spoil the others, and its scale of NaN comes back. */
    tlf_array *sides = unstacked(stack, systems.b), *peaks = peaks_of(sides, TLF_AXIS(-2));
    tlf_array *zero = tlf_int(a, 0), *is_finite = tlf_isfinite(peaks);
    tlf_array *scales = tlf_where(is_finite, scales_of(peaks), tlf_real(a, NAN));
    sides = tlf_where(is_finite, tlf_mul(sides, tlf_reciprocal(scales)), zero);

    bool with_vectors = out->slots[0] || out->slots[1];
    if ((with_vectors && is_long(&systems) && !shorten(&matrices, &sides)) ||
        !cut(matrices, &options, with_vectors, &spectrum))
        return false;
    tlf_array *weights = with_vectors ? tlf_matmul(adjoint(spectrum.u), sides) : NULL;
    if (out->slots[0]) {
        tlf_array *x = tlf_matmul(adjoint(spectrum.vh), divided_rows(weights, &spectrum));
        x = times_power_of_two(x, tlf_sub(exponents_of(scales), exponents_of(spectrum.scales)));
        out->made[0] = answer(&systems, x, stack->columns);
    }
    if (out->slots[1]) {
        tlf_array *reached = tlf_matmul(spectrum.u, tlf_where(tlf_expand_dims(spectrum.kept, -1), weights, zero));
        tlf_array *distances =
            tlf_vector_norm(tlf_sub(sides, reached), 2, TLF_AXIS(-2), TLF_OPTS(tlf_reduce_opts, .keepdims = true));
        out->made[1] =
            tlf_squeeze(answer(&systems, tlf_square(tlf_mul(distances, scales)), 1), systems.is_vector ? -1 : -2);
    }
    if (out->slots[2])
        out->made[2] = rank_of(&spectrum);
    tlf_array *values = options.hermitian
                            ? tlf_sort(tlf_abs(spectrum.values), -1, TLF_OPTS(tlf_sort_opts, .descending = true))
                            : spectrum.values;
    return (out->made[3] = tlf_mul(values, tlf_squeeze(spectrum.scales, -1)));
}

tlf_status tlf_lstsq(const tlf_array *a, const tlf_array *b, tlf_array **x, tlf_array **residuals, tlf_array **rank,
                     tlf_array **values, const tlf_cutoff_opts *opts)
{
    results out = {.slots = {x, residuals, rank, values}};
    return a && b ? COMPOSE_RESULTS("lstsq", &out, lstsq(a, b, opts, &out)) : refuse_results("lstsq", &out);
}
