#include "image/filters_reference.h"

#include <stdlib.h>

static tensor mirrored(tensor x, bool conjugate)
{
    tensor result = tensor_zeros(x.type, x.shape);
    for (int64_t i = 0; i < x.size; i++)
        result.values[x.size - 1 - i] = conjugate ? conjl(x.values[i]) : x.values[i];
    return result;
}

static margins margins_for(extent shape, extent sides, tlf_extent mode)
{
    margins around = centred_margins(sides);
    for (int axis = 0; axis < sides.rank && mode != TLF_EXTENT_SAME; axis++) {
        int64_t taps = sides.dims[axis], excess = taps - shape.dims[shape.rank - sides.rank + axis];
        around.before[axis] = around.after[axis] = mode == TLF_EXTENT_FULL ? taps - 1 : excess > 0 ? excess : 0;
    }
    return around;
}

static long double size_of(number x)
{
    return fabsl(creall(x)) + fabsl(cimagl(x));
}

/* A term is rounded once for each addition that follows it, in runs of 64 and then between the runs. The rest is for
 * its weight and its product. */
static long double sum_error(tlf_dtype type, int64_t terms)
{
    int64_t roundings = (terms < 64 ? terms : 64 + terms / 64) + 2;
    return step_error(type) * roundings;
}

static tensor slack_of(tensor x)
{
    tensor slack = tensor_zeros(TLF_F64, x.shape);
    for (int64_t i = 0; i < x.size && x.slack; i++)
        slack.values[i] = x.slack[i];
    return slack;
}

tensor reference_convolve(tensor x, tensor weights, tlf_extent mode, outside beyond)
{
    margins around = margins_for(x.shape, weights.shape, mode);
    beyond = mode == TLF_EXTENT_VALID ? (outside){0} : beyond;
    neighbourhoods values = neighbourhoods_of(x, whole_box(weights.shape), around, beyond);
    neighbourhoods errors =
        neighbourhoods_of(slack_of(x), whole_box(weights.shape), around, (outside){beyond.border, 0});

    tensor result = tensor_within(tensor_zeros(x.type, values.results), 0);
    for (int64_t i = 0; i < result.size; i++) {
        tensor taps = neighbours_at(&values, i), inherited = x.slack ? neighbours_at(&errors, i) : (tensor){0};
        uint64_t bits = 0;
        long double magnitude = 0, error = 0;
        for (int64_t k = 0; k < taps.size; k++) {
            number weight = weights.values[taps.size - 1 - k];
            if (!is_inexact(x.type)) {
                bits += number_bits(weight) * number_bits(taps.values[k]);
                continue;
            }
            result.values[i] += is_complex(x.type) ? weight * taps.values[k] : creall(weight) * creall(taps.values[k]);
            magnitude += size_of(weight) * size_of(taps.values[k]);
            error += x.slack ? size_of(weight) * creall(inherited.values[k]) : 0;
        }
        error += sum_error(x.type, taps.size) * magnitude;
        if (is_inexact(x.type))
            result.slack[i] = error + storage_error(x.type, size_of(result.values[i]) + error);
        else
            result.values[i] = number_wrap(bits, x.type);
    }
    return result;
}

tensor reference_correlate(tensor x, tensor weights, tlf_extent mode, outside beyond)
{
    return reference_convolve(x, mirrored(weights, true), mode, beyond);
}

tensor reference_separable(tensor x, int count, const tensor *vectors, tlf_extent mode, outside beyond)
{
    for (int i = 0; i < count; i++) {
        tensor weights = vectors[i];
        while (weights.shape.rank < count - i)
            weights.shape.dims[weights.shape.rank++] = 1;
        x = reference_convolve(x, weights, mode, beyond);
    }
    return x;
}

static tensor as_floats(tensor x)
{
    return is_inexact(x.type) ? x : tensor_cast(x, tlf_dtype_size(x.type) <= 2 ? TLF_F32 : fixture_type(TLF_F64));
}

tensor reference_uniform_filter(tensor x, extent sizes, outside beyond)
{
    tensor vectors[TLF_MAX_RANK];
    for (int i = 0; i < sizes.rank; i++) {
        vectors[i] = tensor_zeros(x.type, DIMS(sizes.dims[i]));
        for (int64_t k = 0; k < vectors[i].size; k++)
            vectors[i].values[k] = 1.0L / sizes.dims[i];
    }
    return reference_separable(as_floats(x), sizes.rank, vectors, TLF_EXTENT_SAME, beyond);
}

tensor reference_gaussian_filter(tensor x, int rank, const double *sigmas, double truncate, outside beyond)
{
    tensor vectors[TLF_MAX_RANK];
    for (int i = 0; i < rank; i++) {
        int64_t radius = (int64_t)floor(truncate * sigmas[i] + 0.5);
        vectors[i] = tensor_zeros(x.type, DIMS(2 * radius + 1));
        long double total = 0;
        for (int64_t k = -radius; k <= radius; k++)
            total += creall(vectors[i].values[k + radius] = k ? expl(-0.5L * k * k / sigmas[i] / sigmas[i]) : 1);
        for (int64_t k = 0; k < vectors[i].size; k++)
            vectors[i].values[k] /= total;
    }
    return reference_separable(as_floats(x), rank, vectors, TLF_EXTENT_SAME, beyond);
}

tensor reference_sobel(tensor x, int rank, int axis, outside beyond)
{
    static const int SLOPE[] = {-1, 0, 1}, SMOOTH[] = {1, 2, 1};
    tensor weights = whole_box((extent){rank, {3, 3, 3}});
    int own = (axis + x.shape.rank) % x.shape.rank - (x.shape.rank - rank);
    for (int64_t k = 0; k < weights.size; k++)
        for (int each = 0; each < rank; each++)
            weights.values[k] *= (each == own ? SLOPE : SMOOTH)[extent_index(weights.shape, k).dims[each]];
    return reference_correlate(as_floats(x), weights, TLF_EXTENT_SAME, beyond);
}

static int by_value(const void *a, const void *b)
{
    long double first = creall(*(const number *)a), second = creall(*(const number *)b);
    return (first > second) - (first < second);
}

static number pick(order_statistic which, tensor taps)
{
    long double least = highest_of(taps.type), greatest = lowest_of(taps.type);
    for (int64_t k = 0; k < taps.size; k++) {
        long double value = creall(taps.values[k]);
        if (isnan(value))
            return NAN;
        least = value < least ? value : least;
        greatest = value > greatest ? value : greatest;
    }
    if (which != MIDDLE)
        return which == LEAST ? least : greatest;
    qsort(taps.values, taps.size, sizeof *taps.values, by_value);
    return taps.values[taps.size / 2];
}

/* With a slack of 0, either zero will do. */
static tensor picked(order_statistic which, tensor x, tensor footprint, margins around, outside beyond)
{
    neighbourhoods all = neighbourhoods_of(x, footprint, around, beyond);
    tensor result = tensor_within(tensor_zeros(x.type, x.shape), 0);
    for (int64_t i = 0; i < result.size; i++)
        result.values[i] = pick(which, neighbours_at(&all, i));
    return result;
}

tensor reference_order_filter(order_statistic which, tensor x, extent sizes, outside beyond)
{
    return picked(which, x, whole_box(sizes), centred_margins(sizes), beyond);
}

tensor reference_erode(tensor x, tensor mask, outside beyond)
{
    return picked(LEAST, x, mask, centred_margins(mask.shape), beyond);
}

/* The mask is mirrored about its own element, so an even side's larger half comes after that. */
tensor reference_dilate(tensor x, tensor mask, outside beyond)
{
    margins usual = centred_margins(mask.shape), around = {0};
    for (int axis = 0; axis < mask.shape.rank; axis++) {
        around.before[axis] = usual.after[axis];
        around.after[axis] = usual.before[axis];
    }
    return picked(GREATEST, x, mirrored(mask, false), around, beyond);
}

tensor reference_gradient(tensor x, int axis, double spacing)
{
    x = is_inexact(x.type) ? x : tensor_cast(x, fixture_type(TLF_F64));
    int64_t length = x.shape.dims[axis], inner = 1;
    for (int later = axis + 1; later < x.shape.rank; later++)
        inner *= x.shape.dims[later];
    tensor result = tensor_within(tensor_zeros(x.type, x.shape), 0);
    for (int64_t i = 0; i < x.size; i++) {
        int64_t along = i / inner % length, back = along > 0, forward = along < length - 1;
        result.values[i] = (x.values[i + forward * inner] - x.values[i - back * inner]) / (spacing * (back + forward));
        /* The difference, the distance and the quotient are each rounded. OpenCL lets a division be 2.5 steps off. */
        long double size = size_of(result.values[i]);
        result.slack[i] = 3 * storage_error(x.type, size) + 3 * step_error(x.type) * size;
    }
    return result;
}
