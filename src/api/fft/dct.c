/* Checks the arguments of a cosine or sine transform, and takes its axes one at a time. */
#include <inttypes.h>
#include <math.h>

#include <tilefire/dct.h>
#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/fft/dct_lines.h"
#include "core/integers.h"
#include "engine/scope.h"

typedef enum dct_wave { COSINES, SINES } dct_wave;
typedef enum dct_direction { TRANSFORM, INVERSE } dct_direction;

/* A line of n elements is half a period of a symmetric one, which has 2 (n + extra). */
typedef struct dct_type {
    dct_method *methods[2]; /* by direction */
    int extra[2];           /* by wave */
    int64_t longest;        /* whose Fourier transform has at most 2^31 points */
} dct_type;

static const dct_type TYPES[] = {
    {{dct_type_1, dct_type_1}, {-1, 1}, (INT64_C(1) << 30) - 1},
    {{dct_type_2, dct_type_3}, {0, 0}, INT64_C(1) << 31},
    {{dct_type_3, dct_type_2}, {0, 0}, INT64_C(1) << 31},
    {{dct_type_4, dct_type_4}, {0, 0}, INT64_C(1) << 31},
};

typedef struct dct_request {
    dct_wave wave;
    dct_direction direction;
    int type;
    tlf_fft_norm norm;
    tlf_dct_ends ends;
    shape dims;                    /* of the result */
    int64_t lengths[TLF_MAX_RANK]; /* for each axis of the array, and 0 if it is not transformed */
} dct_request;

static bool check_choices(const dct_request *request)
{
    if (request->type < 1 || request->type > COUNT_OF(TYPES))
        return FAIL(TLF_ERROR_VALUE, "type %d is outside 1 to %d", request->type, COUNT_OF(TYPES));
    if ((unsigned)request->norm > TLF_FFT_FORWARD)
        return FAIL(TLF_ERROR_VALUE, "norm %d is not a tlf_fft_norm", (int)request->norm);
    return (unsigned)request->ends <= TLF_DCT_ENDS_PLAIN ||
           FAIL(TLF_ERROR_VALUE, "ends %d is not a tlf_dct_ends", (int)request->ends);
}

static bool read_axes(dct_request *request, const tlf_array *x, int count, const int *axes, const int64_t *lengths)
{
    if (count < 0)
        return FAIL(TLF_ERROR_VALUE, "the count of axes, %d, is below 0", count);
    const dct_type *type = &TYPES[request->type - 1];
    int64_t shortest = max64(1 - type->extra[request->wave], 1);
    request->dims = x->shape;
    for (int i = 0; i < count; i++) {
        int axis = axes ? axes[i] : i - count;
        if (!shape_axis(&x->shape, &axis))
            return false;
        if (request->lengths[axis])
            return FAIL(TLF_ERROR_VALUE, "axis %d is given twice", axis);
        int64_t length = lengths && lengths[i] ? lengths[i] : x->shape.dims[axis];
        if (length < shortest || length > type->longest)
            return FAIL(TLF_ERROR_VALUE, "length %" PRId64 " is outside %" PRId64 " to %" PRId64 " for type %d", length,
                        shortest, type->longest, request->type);
        request->lengths[axis] = request->dims.dims[axis] = length;
    }
    return shape_check(&request->dims);
}

static double scale_of(const dct_request *request, int64_t length)
{
    double period = 2 * (double)(length + TYPES[request->type - 1].extra[request->wave]);
    if (request->norm == TLF_FFT_ORTHO)
        return 1 / sqrt(period);
    return (request->norm == TLF_FFT_BACKWARD) == (request->direction == INVERSE) ? 1 / period : 1;
}

static tlf_array *along_axis(const dct_request *request, const tlf_array *x, int axis, int64_t length)
{
    if (x->shape.dims[axis] < length) {
        int64_t before[TLF_MAX_RANK] = {0}, after[TLF_MAX_RANK] = {0};
        after[axis] = length - x->shape.dims[axis];
        x = tlf_pad(x, x->shape.rank, before, after, TLF_BORDER_CONSTANT);
    }
    dct_lines lines = {
        .x = x,
        .axis = axis,
        .length = length,
        .is_sine = request->wave == SINES,
        .is_orthogonal = request->ends == TLF_DCT_ENDS_BY_NORM ? request->norm == TLF_FFT_ORTHO
                                                               : request->ends == TLF_DCT_ENDS_ORTHOGONAL,
        .scale = scale_of(request, length),
    };
    return x ? TYPES[request->type - 1].methods[request->direction](&lines) : NULL;
}

/* The methods make row-major arrays. So the axes are put in their order in memory first, and put back afterwards. */
static tlf_array *transform_reals(const dct_request *request, const tlf_array *x, tlf_dtype dtype)
{
    if (!x)
        return NULL;
    int rank = x->shape.rank, order[TLF_MAX_RANK], back[TLF_MAX_RANK];
    axes_memory_order(&x->shape, &x->layout, 1, order);
    for (int axis = 0; axis < rank; axis++) {
        back[order[axis]] = axis;
        x = tlf_slice(x, axis, 0, request->dims.dims[axis], 1);
    }
    tlf_array *result = as_type(tlf_permute(x, rank, order), dtype);
    for (int axis = rank - 1; axis >= 0 && result; axis--) {
        int64_t length = request->lengths[order[axis]];
        if (length == 0)
            continue;
        /* A scope for each axis frees its temporaries before the next takes its own. */
        tlf_array *previous = result;
        result = COMPOSE("dct", along_axis(request, previous, axis, length));
        tlf_release(previous);
    }
    return tlf_permute(result, rank, back);
}

static tlf_array *transform(dct_request *request, const tlf_array *x, int count, const int *axes,
                            const int64_t *lengths)
{
    if (!check_choices(request) || !read_axes(request, x, count, axes, lengths))
        return NULL;
    tlf_dtype dtype = computed_type(statistic_type(x, x->dtype)), real = DTYPES[dtype].real;
    if (count == 0)
        return tlf_cast(x, dtype);
    if (!buffer_check_size(x->context, shape_size(&request->dims), DTYPES[dtype].size))
        return NULL;
    if (array_is_empty(x))
        return tlf_zeros(x->context, dtype, request->dims.rank, request->dims.dims);
    if (dtype == real)
        return transform_reals(request, x, real);
    tlf_array *real_parts = transform_reals(request, tlf_real_part(x), real);
    return real_parts ? tlf_from_parts(real_parts, transform_reals(request, tlf_imag_part(x), real)) : NULL;
}

static tlf_array *one_axis(dct_wave wave, dct_direction direction, const tlf_array *x, int type, int axis,
                           const tlf_dct_opts *opts)
{
    tlf_dct_opts given;
    if (!options_read(&given, sizeof given, opts))
        return NULL;
    dct_request request = {.wave = wave, .direction = direction, .type = type, .norm = given.norm, .ends = given.ends};
    return transform(&request, x, 1, &axis, &given.length);
}

static tlf_array *several_axes(dct_wave wave, dct_direction direction, const tlf_array *x, int type, int count,
                               const int *axes, const tlf_dctn_opts *opts)
{
    tlf_dctn_opts given;
    if (!options_read(&given, sizeof given, opts))
        return NULL;
    dct_request request = {.wave = wave, .direction = direction, .type = type, .norm = given.norm, .ends = given.ends};
    return transform(&request, x, count, axes, given.lengths);
}

tlf_array *tlf_dct(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts)
{
    return x ? COMPOSE("dct", one_axis(COSINES, TRANSFORM, x, type, axis, opts)) : NULL;
}

tlf_array *tlf_idct(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts)
{
    return x ? COMPOSE("idct", one_axis(COSINES, INVERSE, x, type, axis, opts)) : NULL;
}

tlf_array *tlf_dst(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts)
{
    return x ? COMPOSE("dst", one_axis(SINES, TRANSFORM, x, type, axis, opts)) : NULL;
}

tlf_array *tlf_idst(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts)
{
    return x ? COMPOSE("idst", one_axis(SINES, INVERSE, x, type, axis, opts)) : NULL;
}

tlf_array *tlf_dctn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts)
{
    return x ? COMPOSE("dctn", several_axes(COSINES, TRANSFORM, x, type, count, axes, opts)) : NULL;
}

tlf_array *tlf_idctn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts)
{
    return x ? COMPOSE("idctn", several_axes(COSINES, INVERSE, x, type, count, axes, opts)) : NULL;
}

tlf_array *tlf_dstn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts)
{
    return x ? COMPOSE("dstn", several_axes(SINES, TRANSFORM, x, type, count, axes, opts)) : NULL;
}

tlf_array *tlf_idstn(const tlf_array *x, int type, int count, const int *axes, const tlf_dctn_opts *opts)
{
    return x ? COMPOSE("idstn", several_axes(SINES, INVERSE, x, type, count, axes, opts)) : NULL;
}
