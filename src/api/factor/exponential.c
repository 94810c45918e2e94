/* The matrix exponential, after Al-Mohy and Higham, "A new scaling and squaring algorithm for the matrix exponential":
 *
 *     exp(A) = r(A / 2^s) ^ (2^s),  where r(X) = p(X) / p(-X) is Pade's approximant
 *
 * Each matrix has its own s. All have the same degree, since a lower one would only save a few products, and only if
 * every matrix of the stack could take it. Numbers that there is one of for each matrix are (count, 1, 1). */
#include <float.h>
#include <math.h>

#include "api/factor/methods.h"
#include "api/factor/scaling.h"

/* A lower degree would do for single precision, but has fewer powers by which to avoid needless squarings. */
enum { DEGREE = 13, MOST_SQUARINGS = DBL_MAX_EXP + 32, SQUARINGS_PER_CHECK = 8 };

/* The norm up to which the approximant errs by less than rounding does. */
static const double REACH = 4.25;

/* of[k] is the power 2k, from k = 1. */
typedef struct even_powers {
    tlf_array *of[DEGREE / 2 + 1];
} even_powers;

/* Of x^k in p. */
static double coefficient(int k)
{
    double above = 1, below = 1;
    for (int i = 0; i < k; i++) {
        above *= DEGREE - i;
        below *= (2 * DEGREE - i) * (i + 1);
    }
    return above / below;
}

static tlf_array *stored(tlf_array *x)
{
    return tlf_eval(x) == TLF_OK ? x : NULL;
}

static tlf_array *for_each_matrix(tlf_array *(*fold)(const tlf_array *, tlf_axes, const tlf_reduce_opts *),
                                  const tlf_array *x)
{
    return stored(fold(x, MATRIX_AXES, TLF_OPTS(tlf_reduce_opts, .keepdims = true)));
}

static tlf_array *column_sums(const tlf_array *x)
{
    return tlf_sum(tlf_abs(x), TLF_AXIS(-2), TLF_OPTS(tlf_reduce_opts, .keepdims = true));
}

static tlf_array *log_norm(const tlf_array *x)
{
    return tlf_log2(for_each_matrix(tlf_max, column_sums(x)));
}

static bool read_greatest(const tlf_array *x, int64_t *greatest)
{
    return tlf_read_int(tlf_max(x, TLF_ALL_AXES, NULL), greatest) == TLF_OK;
}

static even_powers powers_of(const tlf_array *a)
{
    even_powers powers = {{NULL, stored(tlf_matmul(a, a))}};
    for (int k = 2; k <= DEGREE / 2; k++)
        powers.of[k] = stored(tlf_matmul(powers.of[k / 2], powers.of[k - k / 2]));
    return powers;
}

static tlf_array *halvings_to_reach(const tlf_array *log_size)
{
    return tlf_maximum(tlf_ceil(tlf_sub(log_size, tlf_real(log_size, log2(REACH)))), tlf_int(log_size, 0));
}

/* The error is bounded by the roots of the norms of powers, which may be far below the norm itself, and a needless
 * squaring costs accuracy. One that has overflowed is passed over, and shows in `any_overflow`. */
static tlf_array *halvings_by_powers(const even_powers *powers, tlf_array **any_overflow)
{
    tlf_array *previous = NULL, *least = NULL, *infinity = tlf_real(powers->of[1], INFINITY);
    for (int k = 1; k <= DEGREE / 2; k++) {
        tlf_array *root = tlf_div(tlf_fmin(log_norm(powers->of[k]), infinity), tlf_int(infinity, INT64_C(2) * k));
        tlf_array *overflows = tlf_equal(root, infinity);
        *any_overflow = k == 1 ? overflows : tlf_logical_or(*any_overflow, overflows);
        if (k == 1)
            least = root;
        else if ((k - 1) * (k - 2) <= DEGREE)
            least = tlf_minimum(least, tlf_maximum(previous, root));
        previous = root;
    }
    return halvings_to_reach(least);
}

/* Powers can be small through cancellation, whose rounding errors are not. So the error's first term must be small even
 * with the sizes of the elements in their place. These are the further halvings that it takes, or NaN. */
static tlf_array *halvings_for_rounding(const tlf_array *scaled, int digits)
{
    tlf_array *sizes = stored(tlf_div(tlf_abs(scaled), tlf_real(scaled, REACH))), *sums = stored(column_sums(sizes));
    tlf_array *grown = stored(tlf_div(sums, for_each_matrix(tlf_max, sums)));
    for (int k = 0; k < 2 * DEGREE; k++)
        grown = stored(tlf_matmul(grown, sizes));
    double first_term = pow(coefficient(DEGREE), 2) / (2 * DEGREE + 1) * pow(REACH, 2 * DEGREE);
    tlf_array *excess = tlf_add(tlf_log2(for_each_matrix(tlf_max, grown)), tlf_real(sums, log2(first_term) + digits));
    tlf_array *halvings = tlf_div(excess, tlf_int(sums, 2 * DEGREE));
    return tlf_maximum(tlf_ceil(halvings), tlf_int(sums, 0));
}

/* A / 2^squarings, and its powers. */
typedef struct scaled_matrices {
    tlf_array *x, *squarings;
    even_powers powers;
    int64_t most_squarings;
} scaled_matrices;

static bool scale(tlf_array *a, scaled_matrices *out)
{
    bool is_single = DTYPES[a->dtype].real == TLF_F32;
    int most_exponent = is_single ? FLT_MAX_EXP : DBL_MAX_EXP;
    tlf_array *log_limit = tlf_real(a, most_exponent + log2(2 * (double)last_dim(a)));
    tlf_array *enough = stored(halvings_to_reach(tlf_fmin(log_norm(a), log_limit))), *any_overflow = NULL;
    *out = (scaled_matrices){a, enough, powers_of(a), 0};
    if (!read_greatest(enough, &out->most_squarings))
        return false;
    if (out->most_squarings == 0)
        return true;

    tlf_array *fewer = stored(tlf_fmin(halvings_by_powers(&out->powers, &any_overflow), enough));
    tlf_array *more =
        halvings_for_rounding(times_power_of_two(a, tlf_neg(fewer)), is_single ? FLT_MANT_DIG : DBL_MANT_DIG);
    out->squarings = stored(tlf_fmin(tlf_add(fewer, more), enough));
    out->x = stored(times_power_of_two(a, tlf_neg(out->squarings)));
    int64_t has_overflowed;
    if (!read_greatest(out->squarings, &out->most_squarings) || !read_greatest(any_overflow, &has_overflowed))
        return false;
    if (has_overflowed || out->most_squarings > most_exponent / DEGREE)
        out->powers = powers_of(out->x);
    else
        for (int k = 1; k <= DEGREE / 2; k++)
            out->powers.of[k] = tlf_mul(
                out->powers.of[k], stored(tlf_exp2(tlf_mul(out->squarings, tlf_int(out->squarings, INT64_C(-2) * k)))));
    return true;
}

/* The even terms of p, or with a `parity` of 1, its odd terms over x. The smallest are added first. */
static tlf_array *terms(const even_powers *powers, const tlf_array *one, int parity)
{
    tlf_array *sum = tlf_int(one, 0);
    for (int k = DEGREE / 2; k >= 0; k--)
        sum = tlf_add(sum, tlf_mul(k ? powers->of[k] : one, tlf_real(one, coefficient(2 * k + parity))));
    return sum;
}

/* (even + odd) / (even - odd), with the 1 taken out so that it does not round what is small. Within the reach, the
 * denominator is never singular. */
static tlf_array *approximant(const scaled_matrices *scaled)
{
    const tlf_array *x = scaled->x;
    tlf_array *one = x ? stored(tlf_eye(x->context, x->dtype, last_dim(x), last_dim(x), 0)) : NULL, *failed;
    tlf_array *odd = stored(tlf_matmul(x, terms(&scaled->powers, one, 1)));
    tlf_array *below = tlf_sub(terms(&scaled->powers, one, 0), odd);
    tlf_array *half = below ? methods_for(TASK_SOLVE, below)->solve(below, odd, &failed) : NULL;
    return tlf_copy(tlf_add(tlf_add(half, half), one));
}

/* Of the matrices that are upper triangular, two diagonals of the exponential are known. */
typedef struct known_diagonals {
    const tlf_array *a, *is_triangular;
    bool is_any;
} known_diagonals;

/* (exp(p) - exp(q)) / (p - q), without cancellation, and with the greater exponential taken out. */
static tlf_array *slope_of_exp(const tlf_array *p, const tlf_array *q)
{
    tlf_array *greater = tlf_maximum(p, q), *gap = tlf_sub(tlf_minimum(p, q), greater);
    return tlf_mul(tlf_exp(greater), tlf_where(gap, tlf_div(tlf_expm1(gap), gap), tlf_int(p, 1)));
}

/* Writes those of exp(A / 2^halvings) into `x`, so that squaring does not multiply their errors. */
static tlf_array *mended(tlf_array *x, const known_diagonals *known, const tlf_array *halvings)
{
    if (!x || !known->is_any)
        return x;
    tlf_array *exponents = tlf_neg(tlf_squeeze(halvings, -1)), *is_known = tlf_squeeze(known->is_triangular, -1);
    tlf_array *on = stored(times_power_of_two(tlf_diagonal(known->a, 0), exponents));
    tlf_array *above = times_power_of_two(tlf_diagonal(known->a, 1), exponents);
    tlf_array *slopes = slope_of_exp(slice_last(on, 0, -1), slice_last(on, 1, last_dim(x)));
    const tlf_array *exact[] = {tlf_exp(on), tlf_where(above, tlf_mul(above, slopes), above)};
    for (int offset = 0; offset < COUNT_OF(exact); offset++) {
        tlf_array *diagonal = tlf_diagonal(x, offset);
        if (tlf_assign(diagonal, tlf_where(is_known, exact[offset], diagonal)) != TLF_OK)
            return NULL;
    }
    return x;
}

/* A huge norm asks for a thousand squarings, of which few matter: soon the matrix has overflowed, or vanished, or is
 * its own square. A triangular one may yet be changed by its diagonal. */
static tlf_array *is_changing(const tlf_array *x, const tlf_array *square, const known_diagonals *known)
{
    tlf_array *peaks = peaks_of(square, MATRIX_AXES);
    tlf_array *moves = tlf_logical_or(for_each_matrix(tlf_any, tlf_not_equal(square, x)), known->is_triangular);
    return tlf_logical_and(moves, tlf_logical_and(peaks, tlf_isfinite(peaks)));
}

static tlf_array *squared_once(const tlf_array *x, const tlf_array *squarings, int64_t step,
                               const known_diagonals *known, int64_t *goes_on)
{
    tlf_array *zero = tlf_int(x, 0), *left = tlf_sub(squarings, tlf_int(x, step));
    tlf_array *square = tlf_where(tlf_greater_equal(left, zero), tlf_matmul(x, x), x);
    square = mended(stored(square), known, tlf_maximum(left, zero));
    if (step % SQUARINGS_PER_CHECK == 0 &&
        !read_greatest(tlf_logical_and(is_changing(x, square, known), tlf_greater(left, zero)), goes_on))
        return NULL;
    return square;
}

static tlf_array *squared(tlf_array *x, const scaled_matrices *scaled, const known_diagonals *known)
{
    int64_t goes_on = true;
    x = mended(x, known, scaled->squarings);
    for (int64_t step = 1; x && goes_on && step <= min64(scaled->most_squarings, MOST_SQUARINGS); step++) {
        tlf_array *square = COMPOSE("expm", squared_once(x, scaled->squarings, step, known, &goes_on));
        tlf_release(x);
        x = square;
    }
    return goes_on ? x : mended(x, known, tlf_mul(scaled->squarings, tlf_int(x, 0)));
}

/* A lower triangular matrix is transposed, after which no pivoting disturbs its zeros. One that is diagonal, or is not
 * finite, goes through as zeros: mending gives all of the first, and the second gives NaN. */
static tlf_array *expm(const tlf_array *given)
{
    matrix_stack stack;
    if (!stack_read_square(&stack, given, factor_type(given)))
        return NULL;
    if (array_is_empty(given))
        return tlf_cast(given, stack.dtype);

    const tlf_array *a = stack.matrices;
    tlf_array *has_upper = for_each_matrix(tlf_any, tlf_triu(a, 1));
    tlf_array *has_lower = for_each_matrix(tlf_any, tlf_tril(a, -1));
    tlf_array *is_finite = tlf_isfinite(peaks_of(a, MATRIX_AXES));
    tlf_array *is_diagonal = tlf_logical_not(tlf_logical_or(has_upper, has_lower));
    known_diagonals known = {.a = a, stored(tlf_logical_not(tlf_logical_and(has_upper, has_lower)))};
    int64_t is_any;
    if (!read_greatest(known.is_triangular, &is_any))
        return NULL;
    known.is_any = is_any;
    if (is_any)
        known.a = tlf_copy(tlf_where(has_upper, a, transposed(a)));

    tlf_array *is_worked = tlf_logical_and(is_finite, tlf_logical_not(is_diagonal));
    tlf_array *worked = tlf_copy(tlf_where(is_worked, known.a, tlf_int(a, 0)));
    scaled_matrices scaled;
    if (!worked || !scale(worked, &scaled))
        return NULL;
    tlf_array *x = squared(approximant(&scaled), &scaled, &known);
    if (is_any)
        x = tlf_where(has_upper, x, transposed(x));
    return unstacked(&stack, tlf_where(tlf_logical_or(is_finite, is_diagonal), x, tlf_real(a, NAN)));
}

tlf_array *tlf_expm(const tlf_array *a)
{
    return a ? COMPOSE("expm", expm(a)) : NULL;
}
