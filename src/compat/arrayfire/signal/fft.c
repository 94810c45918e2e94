/* Fourier transforms over the first `rank` dims. Those are Tilefire's last axes, and the one that it halves for real
 * data is dim 0, so nothing is moved. */
#include <float.h>
#include <math.h>

#include "common/types.h"

typedef enum transform_kind { FORWARD, INVERSE, FROM_REAL, TO_REAL } transform_kind;

static const struct {
    tlf_array *(*function)(const tlf_array *, int, const int *, const tlf_fftn_opts *);
    tlf_fft_norm unscaled, divided; /* the norms with which it is multiplied by 1, and by 1 / n */
} TRANSFORMS[] = {
    [FORWARD] = {tlf_fftn, TLF_FFT_BACKWARD, TLF_FFT_FORWARD},
    [INVERSE] = {tlf_ifftn, TLF_FFT_FORWARD, TLF_FFT_BACKWARD},
    [FROM_REAL] = {tlf_rfftn, TLF_FFT_BACKWARD, TLF_FFT_FORWARD},
    [TO_REAL] = {tlf_irfftn, TLF_FFT_FORWARD, TLF_FFT_BACKWARD},
};

static bool check_complex(const tlf_array *x)
{
    return CHECK(is_complex(x), AF_ERR_TYPE, "%s is real, and a complex type is needed", type_of(x)->name);
}

static bool check_input(const tlf_array *x, transform_kind kind, int rank)
{
    return CHECK(type_of(x)->kind >= FLOATING, AF_ERR_TYPE, "%s is not a floating type", type_of(x)->name) &&
           (kind != FROM_REAL || check_real(x)) && (kind != TO_REAL || check_complex(x)) &&
           CHECK(tlf_size(x) == 0 || dims_used(x) >= rank, AF_ERR_SIZE, "dims %s are too few for a transform over %d",
                 DIMS_TEXT(shape_of(x)), rank);
}

static bool is_nearly_one(double value)
{
    return fabs(value - 1) <= 4 * DBL_EPSILON;
}

/* Tilefire's kernels apply the three usual factors themselves. Any other multiplies the input as that is read. */
static tlf_array *transform(const tlf_array *x, transform_kind kind, int rank, dim4 lengths, double factor)
{
    if (!check_input(x, kind, rank) || tlf_size(x) == 0)
        return (tlf_array *)x;
    tlf_fftn_opts options = {sizeof options, &lengths.axes[RANK - rank], TRANSFORMS[kind].unscaled};
    double points = 1;
    for (int i = 0; i < rank; i++)
        points *= (double)options.lengths[i];

    if (is_nearly_one(factor * points))
        options.norm = TRANSFORMS[kind].divided;
    else if (is_nearly_one(factor * sqrt(points)))
        options.norm = TLF_FFT_ORTHO;
    else if (factor != 1)
        x = tlf_mul(promoted(x), tlf_real(x, factor));
    return TRANSFORMS[kind].function(x, rank, NULL, &options);
}

/* The program's sizes count only if all of them are above 0. */
static tlf_array *resized(const tlf_array *x, transform_kind kind, int rank, dim4 sizes, double factor)
{
    bool are_given = true;
    for (int dim = 0; dim < rank; dim++)
        are_given &= sizes.axes[AXIS(dim)] > 0;
    return transform(x, kind, rank, are_given ? sizes : shape_of(x), factor);
}

af_err af_fft(af_array *out, af_array in, double factor, dim_t size0)
{
    return GIVE(out, resized(operand(in), FORWARD, 1, SHAPE(size0, 1, 1, 1), factor));
}

af_err af_fft2(af_array *out, af_array in, double factor, dim_t size0, dim_t size1)
{
    return GIVE(out, resized(operand(in), FORWARD, 2, SHAPE(size0, size1, 1, 1), factor));
}

af_err af_fft3(af_array *out, af_array in, double factor, dim_t size0, dim_t size1, dim_t size2)
{
    return GIVE(out, resized(operand(in), FORWARD, 3, SHAPE(size0, size1, size2, 1), factor));
}

af_err af_ifft(af_array *out, af_array in, double factor, dim_t size0)
{
    return GIVE(out, resized(operand(in), INVERSE, 1, SHAPE(size0, 1, 1, 1), factor));
}

af_err af_ifft2(af_array *out, af_array in, double factor, dim_t size0, dim_t size1)
{
    return GIVE(out, resized(operand(in), INVERSE, 2, SHAPE(size0, size1, 1, 1), factor));
}

af_err af_ifft3(af_array *out, af_array in, double factor, dim_t size0, dim_t size1, dim_t size2)
{
    return GIVE(out, resized(operand(in), INVERSE, 3, SHAPE(size0, size1, size2, 1), factor));
}

af_err af_fft_r2c(af_array *out, af_array in, double factor, dim_t size0)
{
    return GIVE(out, resized(operand(in), FROM_REAL, 1, SHAPE(size0, 1, 1, 1), factor));
}

af_err af_fft2_r2c(af_array *out, af_array in, double factor, dim_t size0, dim_t size1)
{
    return GIVE(out, resized(operand(in), FROM_REAL, 2, SHAPE(size0, size1, 1, 1), factor));
}

af_err af_fft3_r2c(af_array *out, af_array in, double factor, dim_t size0, dim_t size1, dim_t size2)
{
    return GIVE(out, resized(operand(in), FROM_REAL, 3, SHAPE(size0, size1, size2, 1), factor));
}

static tlf_array *to_real(const tlf_array *x, int rank, double factor, bool is_odd)
{
    dim4 lengths = shape_of(x);
    lengths.axes[AXIS(0)] = 2 * (length_of(x, 0) - 1) + is_odd;
    return CHECK(lengths.axes[AXIS(0)] != 0, AF_ERR_SIZE, "one frequency is too few for a signal of even length")
               ? transform(x, TO_REAL, rank, lengths, factor)
               : NULL;
}

af_err af_fft_c2r(af_array *out, af_array in, double factor, bool is_odd)
{
    return GIVE(out, to_real(operand(in), 1, factor, is_odd));
}

af_err af_fft2_c2r(af_array *out, af_array in, double factor, bool is_odd)
{
    return GIVE(out, to_real(operand(in), 2, factor, is_odd));
}

af_err af_fft3_c2r(af_array *out, af_array in, double factor, bool is_odd)
{
    return GIVE(out, to_real(operand(in), 3, factor, is_odd));
}

static bool transform_in_place(af_array target, transform_kind kind, int rank, double factor)
{
    tlf_array *x = operand(target);
    return check_complex(x) && overwrite(target, transform(x, kind, rank, shape_of(x), factor));
}

af_err af_fft_inplace(af_array in, double factor)
{
    return CALL(transform_in_place(in, FORWARD, 1, factor));
}

af_err af_fft2_inplace(af_array in, double factor)
{
    return CALL(transform_in_place(in, FORWARD, 2, factor));
}

af_err af_fft3_inplace(af_array in, double factor)
{
    return CALL(transform_in_place(in, FORWARD, 3, factor));
}

af_err af_ifft_inplace(af_array in, double factor)
{
    return CALL(transform_in_place(in, INVERSE, 1, factor));
}

af_err af_ifft2_inplace(af_array in, double factor)
{
    return CALL(transform_in_place(in, INVERSE, 2, factor));
}

af_err af_ifft3_inplace(af_array in, double factor)
{
    return CALL(transform_in_place(in, INVERSE, 3, factor));
}

/* Tilefire has no plans. */
af_err af_set_fft_plan_cache_size(size_t plans)
{
    (void)plans;
    return AF_SUCCESS;
}
