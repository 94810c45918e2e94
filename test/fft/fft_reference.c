#include "fft/fft_reference.h"

/* Splits off the smallest prime, and sums directly over that. `roots` are of order length * step. */
static void transform(number *out, const number *in, int64_t length, int64_t step, /* NOLINT(misc-no-recursion) */
                      const number *roots, number *spare)
{
    int64_t prime = length == 1 ? 1 : 2;
    while (length % prime)
        prime++;
    int64_t rest = length / prime;
    for (int64_t r = 0; r < prime; r++) {
        if (rest > 1)
            transform(spare + r * rest, in + r * step, rest, step * prime, roots, out);
        else
            spare[r] = in[r * step];
    }
    for (int64_t k = 0; k < length; k++) {
        out[k] = 0;
        for (int64_t r = 0; r < prime; r++)
            out[k] += spare[r * rest + k % rest] * roots[r * k % length * step];
    }
}

static number input_at(fft_operation operation, tensor x, int axis, int64_t line, int64_t j, int64_t length)
{
    bool is_mirrored = operation == IRFFT && 2 * j > length, is_end = operation == IRFFT && 2 * j % length == 0;
    j = is_mirrored ? length - j : j;
    number value = j < x.shape.dims[axis] ? x.values[line_position(x.shape, axis, line, j)] : 0;
    return is_end ? creall(value) : is_mirrored ? conjl(value) : value;
}

tensor reference_fft(fft_operation operation, tensor x, int axis, int64_t length, tlf_fft_norm norm)
{
    bool inverse = operation == IFFT || operation == IRFFT;
    tlf_dtype type = fixture_type(is_inexact(x.type) && !needs_f64(x.type) ? TLF_C64 : TLF_C128);
    extent shape = x.shape;
    int64_t kept = shape.dims[axis] = operation == RFFT ? length / 2 + 1 : length;
    tensor result = tensor_zeros(operation == IRFFT ? real_type(type) : type, shape);
    result.slack = scratch((size_t)result.size * sizeof *result.slack);
    long double scale = norm == TLF_FFT_ORTHO                  ? 1 / sqrtl(length)
                        : (norm == TLF_FFT_FORWARD) != inverse ? 1.0L / length
                                                               : 1;

    number *roots = scratch(4 * (size_t)length * sizeof *roots), *in = roots + length, *out = in + length;
    for (int64_t j = 0; j < length; j++)
        roots[j] = cexpl(complex_of(0, (inverse ? 2 : -2) * M_PIl * j / length));
    for (int64_t line = 0; line < result.size / kept; line++) {
        for (int64_t j = 0; j < length; j++)
            in[j] = input_at(operation, x, axis, line, j, length) * scale;
        transform(out, in, length, 1, roots, out + length);
        long double largest = 0;
        for (int64_t k = 0; k < length; k++)
            largest = fmaxl(largest, cabsl(out[k]));
        for (int64_t k = 0; k < kept; k++) {
            int64_t at = line_position(shape, axis, line, k);
            result.values[at] = operation == IRFFT ? creall(out[k]) : out[k];
            result.slack[at] = step_error(type) * (2 + log2l(length)) * largest;
        }
    }
    return result;
}
