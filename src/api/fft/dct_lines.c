/* Types 2 to 4 rest on Makhoul's order: the even elements, and then the odd ones backward. In that order the angles of
 * a line step evenly, so a real transform of the line's own length gives every sum but for a twiddle. Each twiddled bin
 * holds two results, one in each part. Types 2 and 3 can instead pad the line to twice its length, and keep its order.
 *
 * Sines need no methods of their own. Those of types 2 and 4 are the cosines of a line whose odd elements are negated,
 * in reverse. Type 3 is the transpose of type 2, so there the input is reversed and the result's odd elements negated.
 *
 * Twiddles, signs and scales are lazy, and ride on a pass that is needed anyway. */
#include "api/fft/dct_lines.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/fft/roots.h"
#include "backend/fft.h"
#include "engine/scope.h"

enum { LONGEST_PADDED = 1 << 30 };

static const double ROOT_2 = 1.41421356237309504880;

/* `count` elements of each line of `x`, from `start` on. */
static tlf_array *run_of(const dct_lines *lines, const tlf_array *x, int64_t start, int64_t count, int64_t step)
{
    return tlf_slice(tlf_slice(x, lines->axis, start, TLF_EDGE, step), lines->axis, 0, count, 1);
}

static tlf_array *evens_of(const dct_lines *lines, const tlf_array *x)
{
    return run_of(lines, x, 0, (lines->length + 1) / 2, 2);
}

static tlf_array *odds_backward_of(const dct_lines *lines, const tlf_array *x)
{
    return tlf_flip(run_of(lines, x, 1, lines->length / 2, 2), lines->axis);
}

static tlf_array *reversed_for_sines(const dct_lines *lines, const tlf_array *x)
{
    return lines->is_sine ? tlf_flip(x, lines->axis) : (tlf_array *)x;
}

static double sign_of_odds(const dct_lines *lines)
{
    return lines->is_sine ? -1 : 1;
}

static tlf_dtype complex_type(const dct_lines *lines)
{
    return dtype_promote(lines->x->dtype, TLF_C64);
}

static tlf_array *new_lines(const dct_lines *lines, tlf_dtype dtype, int64_t length)
{
    shape dims = lines->x->shape;
    dims.dims[lines->axis] = length;
    return scoped(array_new(lines->x->context, dtype, &dims));
}

static bool wrote(tlf_array *target, const tlf_array *values)
{
    return tlf_assign(target, values) == TLF_OK;
}

/* `count` integers, along the axis. */
static tlf_array *steps(const dct_lines *lines, int64_t start, int64_t count, int64_t step)
{
    tlf_array *vector = tlf_arange(lines->x->context, TLF_I64, start, start + count * step, step);
    return vector ? lay_along(vector, lines->x->shape.rank, lines->axis) : NULL;
}

/* exp(-2 pi i e / order) for each e of those steps. */
static tlf_array *twiddles(const dct_lines *lines, int64_t start, int64_t count, int64_t step, int64_t order)
{
    return unit_roots(steps(lines, start, count, step), order, complex_type(lines));
}

static tlf_array *times(const tlf_array *x, double factor)
{
    return factor == 1 ? (tlf_array *)x : tlf_mul(x, tlf_real(x, factor));
}

/* In the type of the lines, `chosen` where the condition is not zero, and `other` elsewhere. */
static tlf_array *either(const dct_lines *lines, const tlf_array *condition, double chosen, double other)
{
    tlf_array *typed = tlf_full(lines->x->context, lines->x->dtype, 0, NULL, chosen);
    return tlf_where(condition, typed, tlf_real(typed, other));
}

/* The lines of `x`, which have `count` elements, with every odd one negated. */
static tlf_array *alternated(const dct_lines *lines, const tlf_array *x, int64_t count)
{
    tlf_array *places = steps(lines, 0, count, 1);
    return tlf_mul(x, either(lines, tlf_bitwise_and(places, tlf_int(places, 1)), -1, 1));
}

/* A view of a lazy array's part would have the whole array stored first. A cast keeps the real part, and stays lazy. */
static tlf_array *real_part(const dct_lines *lines, const tlf_array *z)
{
    return tlf_cast(z, lines->x->dtype);
}

static tlf_array *scaled_imag_part(const dct_lines *lines, const tlf_array *z, double factor)
{
    return real_part(lines, tlf_mul(z, tlf_complex(z, 0, -factor)));
}

/* The rfft of the lines in Makhoul's order. The odd elements are multiplied by `sign`, and if `alternates`, every other
 * element in the new order is negated too. */
static tlf_array *reordered_spectrum(const dct_lines *lines, double sign, bool alternates)
{
    int64_t n = lines->length, evens = (n + 1) / 2;
    tlf_array *reordered = new_lines(lines, lines->x->dtype, n);
    if (!wrote(run_of(lines, reordered, 0, evens, 1), evens_of(lines, lines->x)) ||
        !wrote(run_of(lines, reordered, evens, n - evens, 1), times(odds_backward_of(lines, lines->x), sign)))
        return NULL;
    tlf_array *read = alternates ? alternated(lines, reordered, n) : tlf_retain(reordered);
    tlf_array *spectrum = tlf_rfft(read, lines->axis, NULL);
    tlf_release(read); /* so that the result can have the buffer */
    tlf_release(reordered);
    return spectrum;
}

/* The real lines of this length that have the bins, not divided by it. */
static tlf_array *sums_of_bins(const dct_lines *lines, const tlf_array *bins, int64_t length)
{
    return tlf_irfft(bins, lines->axis, TLF_OPTS(tlf_fft_opts, .length = length, .norm = TLF_FFT_FORWARD));
}

/* In type 1 the lines are taken for a spectrum, which is real for cosines and imaginary for sines. Its inverse holds
 * each result twice, with different rounding errors, and their mean has about 0.7 of the error of either. */
static tlf_array *cosines_of_type_1(const dct_lines *lines)
{
    int64_t n = lines->length, period = 2 * (n - 1);
    const tlf_array *x = lines->x;
    if (lines->is_orthogonal)
        x = tlf_mul(x, either(lines, tlf_logical_and(steps(lines, 0, n, 1), steps(lines, n - 1, n, -1)), 1, ROOT_2));
    tlf_array *sums = sums_of_bins(lines, x, period);
    if (!sums)
        return NULL;
    tlf_array *inner = tlf_add(times(run_of(lines, sums, 1, n - 2, 1), lines->scale / 2),
                               times(run_of(lines, sums, period - 1, n - 2, -1), lines->scale / 2));
    tlf_array *ends = times(run_of(lines, sums, 0, 2, n - 1), lines->scale / (lines->is_orthogonal ? ROOT_2 : 1));
    tlf_array *y = new_lines(lines, x->dtype, n);
    return wrote(run_of(lines, y, 1, n - 2, 1), inner) && wrote(run_of(lines, y, 0, 2, n - 1), ends) ? y : NULL;
}

static tlf_array *sines_of_type_1(const dct_lines *lines)
{
    int64_t n = lines->length, period = 2 * (n + 1), before[TLF_MAX_RANK] = {0}, after[TLF_MAX_RANK] = {0};
    before[lines->axis] = 1;
    tlf_array *moved = tlf_pad(lines->x, lines->x->shape.rank, before, after, TLF_BORDER_CONSTANT);
    tlf_array *sums = sums_of_bins(lines, tlf_from_parts(tlf_real(moved, 0), moved), period);
    return tlf_sub(times(run_of(lines, sums, period - 1, n, -1), lines->scale / 2),
                   times(run_of(lines, sums, 1, n, 1), lines->scale / 2));
}

tlf_array *dct_type_1(const dct_lines *lines)
{
    return lines->is_sine ? sines_of_type_1(lines) : cosines_of_type_1(lines);
}

/* A real transform of an odd length is a complex one of that length, and so is a real one of twice the length. So
 * padding costs nothing more, and saves reordering. Bluestein's convolution would grow with it. */
static bool padding_is_free(const dct_lines *lines)
{
    return lines->length % 2 == 1 && lines->length <= LONGEST_PADDED && fft_rough_part(lines->length) == 1;
}

/* While a line stays on the chip, twice the butterflies cost less than the passes that reorder it. On two cores, 4,096
 * lines of 1,024 took half the time, and one line of 2^22 a sixth more. */
static bool padding_is_cheap(const dct_lines *lines)
{
    return lines->length <= FFT_ONE_PASS_ALONG && fft_rough_part(lines->length) == 1;
}

/* What to multiply `count` results of type 2 by. The one at `end` is made smaller if they must be orthogonal. */
static tlf_array *scales_of_type_2(const dct_lines *lines, int64_t count, int64_t end)
{
    double scale = 2 * lines->scale;
    return lines->is_orthogonal ? either(lines, steps(lines, -end, count, 1), scale, scale / ROOT_2)
                                : tlf_real(lines->x, scale);
}

/* Three quarters of a turn more in each twiddle bring the sines into the real parts. */
static tlf_array *type_2_by_padding(const dct_lines *lines)
{
    int64_t n = lines->length;
    tlf_array *spectrum = tlf_rfft(lines->x, lines->axis, TLF_OPTS(tlf_fft_opts, .length = 2 * n));
    tlf_array *bins = tlf_mul(run_of(lines, spectrum, lines->is_sine, n, 1),
                              twiddles(lines, lines->is_sine ? 3 * n + 1 : 0, n, 1, 4 * n));
    return tlf_mul(real_part(lines, bins), scales_of_type_2(lines, n, lines->is_sine ? n - 1 : 0));
}

/* Twiddled bin k holds result k in its real part, and minus result n - k in the other. The middle bin of an even length
 * holds one result twice. It goes with the upper half, so that both halves are as long and fill whole packs. */
static tlf_array *type_2_by_reordering(const dct_lines *lines)
{
    int64_t n = lines->length, upper = n / 2, lower = n - upper;
    tlf_array *spectrum = reordered_spectrum(lines, sign_of_odds(lines), false);
    tlf_array *bins = tlf_mul(spectrum, twiddles(lines, 0, upper + 1, 1, 4 * n));
    if (!bins)
        return NULL;
    tlf_array *low = tlf_mul(real_part(lines, run_of(lines, bins, 0, lower, 1)), scales_of_type_2(lines, lower, 0));
    tlf_array *high = scaled_imag_part(lines, run_of(lines, bins, 1, upper, 1), -2 * lines->scale);
    tlf_array *result = new_lines(lines, lines->x->dtype, n), *y = reversed_for_sines(lines, result);
    return wrote(run_of(lines, y, 0, lower, 1), low) && wrote(run_of(lines, y, n - 1, upper, -1), high) ? result : NULL;
}

tlf_array *dct_type_2(const dct_lines *lines)
{
    return padding_is_free(lines) || padding_is_cheap(lines) ? type_2_by_padding(lines) : type_2_by_reordering(lines);
}

static tlf_array *type_3_by_padding(const dct_lines *lines)
{
    int64_t n = lines->length;
    const tlf_array *x = reversed_for_sines(lines, lines->x);
    if (lines->is_orthogonal)
        x = tlf_mul(x, either(lines, steps(lines, 0, n, 1), 1, ROOT_2));
    tlf_array *bins = tlf_mul(x, twiddles(lines, 4 * n, n, -1, 4 * n));
    tlf_array *sums = run_of(lines, sums_of_bins(lines, bins, 2 * n), 0, n, 1);
    return tlf_mul(lines->is_sine ? alternated(lines, sums, n) : sums, tlf_real(sums, lines->scale));
}

/* The conjugates of `count` bins of the spectrum whose inverse is the result of type 3, from bin `start` on. Bin k is
 * made of elements k and n - k, so bin 0 cannot be among them. */
static tlf_array *conjugate_bins(const dct_lines *lines, const tlf_array *x, int64_t start, int64_t count, int64_t step)
{
    int64_t n = lines->length;
    tlf_array *pairs = tlf_from_parts(run_of(lines, x, start, count, step), run_of(lines, x, n - start, count, -step));
    return tlf_mul(pairs, twiddles(lines, start, count, step, 4 * n));
}

/* For an even length the spectrum need not be stored. Read from the middle down, it ends with bin 0, which is left to
 * the padding and added afterwards. Moving a spectrum by half its length negates every other element of its inverse. */
static tlf_array *inverse_of_lazy_bins(const dct_lines *lines, const tlf_array *x, const tlf_array *first)
{
    int64_t n = lines->length;
    tlf_array *moved = sums_of_bins(lines, conjugate_bins(lines, x, n / 2, n / 2, -1), n);
    return tlf_add(alternated(lines, moved, n), first);
}

static tlf_array *inverse_of_stored_bins(const dct_lines *lines, const tlf_array *x, const tlf_array *first)
{
    int64_t n = lines->length, rest = n / 2;
    tlf_array *bins = new_lines(lines, complex_type(lines), rest + 1);
    if (!wrote(run_of(lines, bins, 0, 1, 1), first) ||
        (rest > 0 && !wrote(run_of(lines, bins, 1, rest, 1), tlf_conj(conjugate_bins(lines, x, 1, rest, 1)))))
        return NULL;
    return sums_of_bins(lines, bins, n);
}

/* The steps of type 2, transposed and in reverse. */
static tlf_array *type_3_by_reordering(const dct_lines *lines)
{
    int64_t n = lines->length, evens = (n + 1) / 2;
    const tlf_array *x = reversed_for_sines(lines, lines->x);
    const tlf_array *first = times(run_of(lines, x, 0, 1, 1), lines->is_orthogonal ? ROOT_2 : 1);
    tlf_array *reordered = (n % 2 == 0 ? inverse_of_lazy_bins : inverse_of_stored_bins)(lines, x, first);
    if (!reordered)
        return NULL;
    tlf_array *y = new_lines(lines, x->dtype, n);
    tlf_array *front = times(run_of(lines, reordered, 0, evens, 1), lines->scale);
    tlf_array *back = times(run_of(lines, reordered, evens, n - evens, 1), sign_of_odds(lines) * lines->scale);
    return wrote(evens_of(lines, y), front) && wrote(odds_backward_of(lines, y), back) ? y : NULL;
}

/* Here reordering is one pass and not two, so padding that is not free does not pay. */
tlf_array *dct_type_3(const dct_lines *lines)
{
    return padding_is_free(lines) ? type_3_by_padding(lines) : type_3_by_reordering(lines);
}

/* The two halves of Makhoul's order are the parts of one complex line of half the length, which is never stored. */
static tlf_array *even_bins_of_type_4(const dct_lines *lines)
{
    int64_t n = lines->length;
    tlf_array *pairs =
        tlf_from_parts(evens_of(lines, lines->x), times(odds_backward_of(lines, lines->x), sign_of_odds(lines)));
    tlf_array *spectrum = tlf_fft(tlf_mul(pairs, twiddles(lines, 1, n / 2, 4, 8 * n)), lines->axis, NULL);
    return tlf_mul(spectrum, twiddles(lines, 0, n / 2, 1, 2 * n));
}

/* The frequencies lie halfway between bins. Alternating signs move them by n / 2, which for an odd n puts them on bins
 * while the line stays real. The first bin then stands for the middle result. */
static tlf_array *odd_bins_of_type_4(const dct_lines *lines)
{
    int64_t n = lines->length;
    tlf_array *spectrum = reordered_spectrum(lines, -sign_of_odds(lines), true);
    return tlf_mul(spectrum, twiddles(lines, n, n / 2 + 1, 2, 8 * n));
}

/* A twiddled bin holds some result k in its real part, and minus result n - 1 - k in the other. */
tlf_array *dct_type_4(const dct_lines *lines)
{
    int64_t n = lines->length, half = n / 2;
    bool is_even = n % 2 == 0;
    tlf_array *bins = is_even ? even_bins_of_type_4(lines) : odd_bins_of_type_4(lines);
    if (!bins)
        return NULL;
    tlf_array *result = new_lines(lines, lines->x->dtype, n), *y = reversed_for_sines(lines, result);
    tlf_array *from_real = is_even ? evens_of(lines, y) : run_of(lines, y, half, half + 1, 1);
    tlf_array *from_imag = is_even ? odds_backward_of(lines, y) : run_of(lines, y, half - 1, half, -1);
    tlf_array *paired = run_of(lines, bins, !is_even, half, 1); /* the middle result has no partner */
    double scale = 2 * lines->scale;
    bool written = wrote(from_real, times(real_part(lines, bins), scale)) &&
                   wrote(from_imag, scaled_imag_part(lines, paired, -scale));
    return written ? result : NULL;
}
