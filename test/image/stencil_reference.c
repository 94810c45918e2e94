#include "image/stencil_reference.h"

#include "array/arrange_reference.h"

margins centred_margins(extent sides)
{
    margins around = {0};
    for (int axis = 0; axis < sides.rank; axis++) {
        around.before[axis] = sides.dims[axis] / 2;
        around.after[axis] = (sides.dims[axis] - 1) / 2;
    }
    return around;
}

neighbourhoods neighbourhoods_of(tensor x, tensor footprint, margins around, outside beyond)
{
    int batch = x.shape.rank - footprint.shape.rank;
    margins padding = {0};
    neighbourhoods all = {.results = x.shape};
    for (int axis = batch; axis < x.shape.rank; axis++) {
        padding.before[axis] = around.before[axis - batch];
        padding.after[axis] = around.after[axis - batch];
        if (x.shape.dims[axis] > 0)
            all.results.dims[axis] +=
                padding.before[axis] + padding.after[axis] - footprint.shape.dims[axis - batch] + 1;
    }
    if (x.size == 0)
        return all;

    all.padded =
        reference_pad(x, padding.before, padding.after, beyond.border, number_cast(beyond.fill, TLF_F64, x.type));
    int64_t stride = 1, count = 0;
    for (int axis = x.shape.rank - 1; axis >= 0; axis--) {
        all.strides[axis] = stride;
        stride *= all.padded.shape.dims[axis];
    }
    all.offsets = scratch(footprint.size * sizeof *all.offsets);
    for (int64_t k = 0; k < footprint.size; k++)
        if (footprint.values[k] != 0)
            all.offsets[count++] = extent_address(&footprint.shape, all.strides + batch, k);
    all.taps = tensor_zeros(x.type, DIMS(count));
    return all;
}

tensor neighbours_at(const neighbourhoods *all, int64_t result)
{
    int64_t corner = extent_address(&all->results, all->strides, result);
    for (int64_t k = 0; k < all->taps.size; k++)
        all->taps.values[k] = all->padded.values[corner + all->offsets[k]];
    return all->taps;
}

tensor whole_box(extent sides)
{
    return tensor_broadcast(TENSOR(TLF_BOOL, RANK_0, 1), sides);
}

tensor reference_stencil(tensor x, tensor weights, outside beyond)
{
    neighbourhoods all = neighbourhoods_of(x, weights, centred_margins(weights.shape), beyond);
    long double *factors = scratch(weights.size * sizeof *factors);
    for (int64_t k = 0, count = 0; k < weights.size; k++)
        if (weights.values[k] != 0)
            factors[count++] = creall(weights.values[k]);

    tensor result = tensor_within(tensor_zeros(x.type, x.shape), 0);
    for (int64_t i = 0; i < result.size; i++) {
        tensor taps = neighbours_at(&all, i);
        number sum = 0;
        for (int64_t k = 0; k < taps.size; k++)
            sum += factors[k] * taps.values[k];
        result.values[i] = number_cast(x.type == TLF_BOOL ? number_bits(sum) & 1 : sum, TLF_I64, x.type);
    }
    return result;
}
