#include "api/fft/solvers.h"

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/fft/roots.h"
#include "backend/fft.h"
#include "core/integers.h"
#include "engine/scope.h"

/* Fills in the job's extents, and runs it. */
static tlf_array *run_kernels(const tlf_array *x, int axis, fft_job job, bool is_spent)
{
    if (!x)
        return NULL;
    shape dims = x->shape;
    job.outer = job.inner = 1;
    job.available = dims.dims[axis];
    for (int other = 0; other < dims.rank; other++)
        if (other != axis)
            *(other < axis ? &job.outer : &job.inner) *= dims.dims[other];
    dims.dims[axis] = job.kind == FFT_TO_PAIRS ? 2 * job.kept : job.kept;

    tlf_dtype real = DTYPES[job.dtype].real;
    expression in;
    if (!array_input(x, job.kind == FFT_FROM_PAIRS ? real : job.dtype, "fft", &in))
        return NULL;
    const leaf *first = &in.leaves[0];
    bool in_place = is_spent && job.kind == FFT_COMPLEX && job.available == job.length && job.kept == job.length &&
                    expression_is_plain(&in) && first->buffer == array_buffer(x) && first->layout.offset == 0 &&
                    layout_is_dense(&first->layout, &dims) && array_is_whole(x);
    bool gives_reals = job.kind == FFT_REAL_PART || job.kind == FFT_TO_PAIRS;
    tlf_array *result = scoped(in_place ? array_alias(x, &dims, &x->layout)
                                        : array_new(x->context, gives_reals ? real : job.dtype, &dims));
    bool queued = result && launch_fft(x->context, array_buffer(result), &in, &job);
    expression_release(&in);
    return queued ? result : NULL;
}

/* Few lengths, so that few kernels are built, and mostly twos, which are the fastest and the most accurate. */
static int64_t convolution_length(int64_t least)
{
    return round_up(least, max64(floor_pow2(least) / 4, 1));
}

/* exp(-pi i j^2 / length), or for an inverse, its conjugate. */
static tlf_array *chirp(const tlf_array *j, int64_t length, tlf_dtype dtype, bool inverse)
{
    tlf_array *roots = unit_roots(tlf_square(j), 2 * length, dtype);
    return inverse ? tlf_conj(roots) : roots;
}

/* The spectrum of the chirp that points 0 to kept - 1 are convolved with, times every scale. For a prime of a few
 * hundred, direct sums would be twice as accurate as three transforms, so this one is done in double precision. */
static tlf_array *chirp_spectrum(const tlf_array *j, const fft_job *job)
{
    enum { MODEST_PRIME = 512 };
    int64_t length = tlf_size(j);
    tlf_dtype dtype = array_has_f64(j) && fft_rough_part(job->length) < MODEST_PRIME ? TLF_C128 : job->dtype;
    tlf_array *distance = tlf_where(tlf_less(j, tlf_int(j, job->kept)), j, tlf_sub(tlf_int(j, length), j));
    fft_job forward = {FFT_COMPLEX, dtype, .scale = job->scale / (double)length, .length = length, .kept = length};
    tlf_array *spectrum = run_kernels(chirp(distance, job->length, dtype, !job->inverse), 0, forward, false);
    spectrum = as_type(spectrum, job->dtype);
    return spectrum && tlf_eval(spectrum) == TLF_OK ? spectrum : NULL;
}

/* Which of the points are their own mirror images: the first, and one at the very middle. Of real data, they are real.
 */
static tlf_array *is_own_mirror(const tlf_array *points, int axis, int64_t length)
{
    if (!points)
        return NULL;
    tlf_array *k = tlf_arange(points->context, TLF_I64, 0, points->shape.dims[axis], 1);
    k = lay_along(k, points->shape.rank, axis);
    return tlf_logical_or(tlf_logical_not(k), tlf_equal(tlf_add(k, k), tlf_int(points, length)));
}

/* Bluestein's algorithm. Since 2 j k = j^2 + k^2 - (k - j)^2, a transform is a convolution with a chirp, between two
 * products with its conjugate. The convolution need only be long enough for the elements that are there and the points
 * that are kept, so padding and real data make it shorter. */
static tlf_array *by_convolution(const tlf_array *x, int axis, fft_job job)
{
    int64_t available = x->shape.dims[axis], length = convolution_length(available + job.kept - 1);
    int rank = x->shape.rank;
    tlf_array *j = tlf_arange(x->context, TLF_I64, 0, length, 1);
    tlf_array *filter = j ? COMPOSE("fft", chirp_spectrum(j, &job)) : NULL;
    tlf_array *outer = chirp(slice_last(j, 0, max64(available, job.kept)), job.length, job.dtype, job.inverse);

    fft_job forward = {FFT_COMPLEX, job.dtype, .scale = 1, .length = length, .kept = length};
    fft_job back = {FFT_COMPLEX, job.dtype, true, .scale = 1, .length = length, .kept = job.kept};
    tlf_array *chirped = tlf_mul(as_type(x, job.dtype), lay_along(slice_last(outer, 0, available), rank, axis));
    tlf_array *spectrum = run_kernels(chirped, axis, forward, false);
    tlf_array *convolved = run_kernels(tlf_mul(spectrum, lay_along(filter, rank, axis)), axis, back, false);
    tlf_array *result = tlf_mul(convolved, lay_along(slice_last(outer, 0, job.kept), rank, axis));
    if (job.kind == FFT_REAL_PART)
        return tlf_cast(result, DTYPES[job.dtype].real);
    /* What rounding leaves of an imaginary part would turn a phase of pi to -pi. */
    bool is_real = DTYPES[x->dtype].kind != KIND_COMPLEX;
    return is_real ? tlf_where(is_own_mirror(result, axis, job.length), tlf_real_part(result), result) : result;
}

/* Real data is the real part of the inverse of this, padded with zeros. A point stands for its mirror image too. */
static tlf_array *one_sided(const tlf_array *half, const axis_transform *wanted)
{
    tlf_array *points = as_type(half, wanted->dtype);
    return tlf_where(is_own_mirror(half, wanted->axis, wanted->length), tlf_real_part(points), tlf_add(points, points));
}

tlf_array *transform_axis(const tlf_array *x, const axis_transform *wanted, bool is_spent)
{
    int64_t length = wanted->length, used = wanted->is_real && wanted->inverse ? length / 2 + 1 : length;
    int axis = wanted->axis;
    if (x->shape.dims[axis] > used)
        x = tlf_slice(x, axis, 0, used, 1);
    fft_job job = {FFT_COMPLEX,   wanted->dtype,    wanted->inverse,
                   wanted->scale, .length = length, .kept = transformed_length(wanted)};

    bool is_smooth = fft_rough_part(length) == 1;
    if (wanted->is_real && is_smooth && length % 2 == 0) {
        job.kind = wanted->inverse ? FFT_TO_PAIRS : FFT_FROM_PAIRS;
        job.length = length / 2;
        job.kept = job.length + !wanted->inverse;
    } else if (wanted->is_real && wanted->inverse && x) {
        job.kind = FFT_REAL_PART;
        x = one_sided(x, wanted);
    }
    return !x ? NULL : is_smooth ? run_kernels(x, axis, job, is_spent) : by_convolution(x, axis, job);
}
