#include "linalg/products_reference.h"

static void add_term(tensor *sums, int64_t i, number a, number b, int64_t terms)
{
    if (sums->type == TLF_BOOL) {
        sums->values[i] = sums->values[i] != 0 || a * b != 0;
    } else if (!is_inexact(sums->type)) {
        sums->values[i] = number_wrap(number_bits(sums->values[i]) + number_bits(a) * number_bits(b), sums->type);
    } else {
        long double size = cabsl(a * b);
        sums->values[i] += a * b;
        sums->slack[i] += (4 + sqrtl(terms)) * step_error(sums->type) * size + storage_error(sums->type, size);
    }
}

tensor reference_matmul(tensor a, tensor b)
{
    int rank = a.shape.rank;
    int64_t m = a.shape.dims[rank - 2], k = a.shape.dims[rank - 1], n = b.shape.dims[rank - 1];
    extent left = a.shape, right = b.shape;
    for (int axis = 0; axis < rank - 2; axis++)
        left.dims[axis] = right.dims[axis] = left.dims[axis] == 1 ? right.dims[axis] : left.dims[axis];
    a = tensor_broadcast(a, left);
    b = tensor_broadcast(b, right);
    left.dims[rank - 1] = n;
    tensor c = tensor_within(tensor_zeros(a.type, left), 0);
    for (int64_t i = 0; i < c.size; i++)
        for (int64_t l = 0; l < k; l++)
            add_term(&c, i, a.values[i / n * k + l], b.values[(i / n / m * k + l) * n + i % n], k);
    return c;
}

tensor reference_conv2d(tensor images, tensor filters, patching p)
{
    const int64_t *image = images.shape.dims;
    extent shape = DIMS(image[0], filters.shape.dims[0], 0, 0), taps = filters.shape;
    for (int i = 0; i < 2; i++)
        shape.dims[2 + i] =
            (image[2 + i] + 2 * p.padding[i] - p.dilation[i] * (taps.dims[2 + i] - 1) - 1) / p.stride[i] + 1;
    taps.dims[0] = 1;
    int64_t terms = extent_size(taps), groups = image[1] / taps.dims[1];
    tensor out = tensor_within(tensor_zeros(images.type, shape), 0);
    for (int64_t i = 0; i < out.size; i++) {
        extent at = extent_index(shape, i);
        for (int64_t l = 0; l < terms; l++) {
            extent tap = extent_index(taps, l);
            int64_t y = at.dims[2] * p.stride[0] - p.padding[0] + tap.dims[2] * p.dilation[0];
            int64_t x = at.dims[3] * p.stride[1] - p.padding[1] + tap.dims[3] * p.dilation[1];
            int64_t channel = at.dims[1] / (shape.dims[1] / groups) * taps.dims[1] + tap.dims[1];
            if (y >= 0 && y < image[2] && x >= 0 && x < image[3])
                add_term(&out, i, images.values[((at.dims[0] * image[1] + channel) * image[2] + y) * image[3] + x],
                         filters.values[at.dims[1] * terms + l], terms);
        }
    }
    return out;
}
