/* The spectra of large matrices on the device. Reflectors reduce a matrix to a real tridiagonal or bidiagonal one,
 * divide and conquer finds the spectrum of that, and the reflectors turn its vectors back. */
#include "api/factor/methods.h"
#include "api/factor/scaling.h"

enum { LARGEST_LEAF = 16 };

/* Replaces the spectra of the halves with those of the blocks. */
static bool merge(const tridiagonal_blocks *job, bool with_vectors, spectral_factors *found)
{
    tlf_context *context = found->values->context;
    int64_t blocks = job->count * job->blocks, size = job->size;
    tlf_array *values = tlf_empty(context, job->dtype, 2, (int64_t[]){blocks, size});
    tlf_array *mixture =
        with_vectors ? tlf_empty(context, job->dtype, 3, (int64_t[]){2 * blocks, size / 2, size}) : NULL;
    buffer *halves = values && (mixture || !with_vectors) ? array_packed(found->left) : NULL;
    bool queued = halves && launch_merge_blocks(context, array_buffer(values), fresh_view(mixture).buffer,
                                                array_buffer(found->values), halves, job);
    buffer_release(halves);
    tlf_array *vectors = queued && with_vectors ? tlf_matmul(found->left, mixture) : NULL;
    queued = queued && (!with_vectors || tlf_eval(vectors) == TLF_OK);
    tlf_release(mixture);
    tlf_release(found->left);
    *found = (spectral_factors){.values = values, reshaped(vectors, (shape){3, {blocks, size, size}})};
    tlf_release(vectors);
    return queued && (found->left || !with_vectors);
}

/* Both lists are fresh. The padding's values come last, and are dropped. */
static bool tridiagonal_eigh(const tlf_array *diagonal, const tlf_array *off_diagonal, bool with_vectors,
                             spectral_factors *out)
{
    int64_t count = diagonal->shape.dims[0], n = last_dim(diagonal), leaves = ceil_pow2(ceil_div(n, LARGEST_LEAF));
    tridiagonal_blocks job = {diagonal->dtype,           count, n, leaves, ceil_div(n, leaves), array_buffer(diagonal),
                              array_buffer(off_diagonal)};
    tlf_array *blocks = tlf_empty(diagonal->context, job.dtype, 3, (int64_t[]){count * leaves, job.size, job.size});
    if (!blocks || !launch_cut_blocks(blocks->context, array_buffer(blocks), &job) || !jacobi_of_scaled(blocks, out))
        return false;
    while (job.blocks > 1) {
        job.blocks /= 2;
        job.size *= 2;
        if (!merge(&job, with_vectors || job.blocks > 1, out))
            return false;
    }
    *out =
        (spectral_factors){.values = slice_last(out->values, 0, n), slice_last(tlf_slice(out->left, 1, 0, n, 1), 0, n)};
    return out->values && (out->left || !with_vectors);
}

/* Real vectors times the reflectors that are in the rows of `cleared`, the first of which starts at column `start`. */
static tlf_array *turned_back(const tlf_array *vectors, const tlf_array *cleared, const tlf_array *scales,
                              int64_t start)
{
    tlf_array *result = tlf_copy(as_type(vectors, cleared->dtype));
    if (!result || !scales)
        return NULL;
    view x = view_from(fresh_view(result), start, 0), weights = fresh_view(scales);
    view packed = view_from(view_transposed(fresh_view(cleared)), start, 0);
    return launch_reflect(result->context, &x, &packed, &weights, BY_Q) ? result : NULL;
}

static tlf_array *whole_hermitian(const tlf_array *lower)
{
    tlf_array *columns = tlf_arange(lower->context, TLF_I32, 0, last_dim(lower), 1),
              *rows = tlf_expand_dims(columns, 1);
    return tlf_where(tlf_less(rows, columns), adjoint(lower), with_real_diagonal(lower));
}

static bool eigh_of_scaled(const tlf_array *a, bool with_vectors, spectral_factors *out)
{
    int64_t n = last_dim(a);
    tlf_array *matrix = tlf_copy(a), *diagonal = tlf_copy(tlf_real_part(tlf_diagonal(matrix, 0)));
    tlf_array *scales = new_lists(diagonal, a->dtype, n - 1), *betas = new_lists(scales, DTYPES[a->dtype].real, n - 1);
    if (!betas ||
        !launch_condense(a->context, &(condensed){fresh_view(matrix), .scales = array_buffer(scales),
                                                  array_buffer(betas), array_buffer(diagonal)}) ||
        !tridiagonal_eigh(diagonal, betas, with_vectors, out))
        return false;
    return !with_vectors || (out->left = turned_back(out->left, matrix, scales, 1));
}

/* The Q of `x` for which R has no negative element on its diagonal. So it is near `x`, if that is nearly orthogonal. */
static tlf_array *orthogonalised(const tlf_array *x)
{
    qr_factors found;
    if (!x || !methods_for(TASK_QR, x)->qr(x, last_dim(x), &found))
        return NULL;
    tlf_array *is_flipped = tlf_expand_dims(tlf_less(tlf_diagonal(found.packed, 0), tlf_int(x, 0)), 1);
    return tlf_where(is_flipped, tlf_neg(found.q), found.q);
}

/* Golub and Kahan's tridiagonal matrix has zeros on its diagonal, and the bidiagonal's elements beside it. Its
 * eigenvalues are the singular values and their negatives, and its vectors are the left and right ones, interleaved.
 * Those of a tiny value mix with those of its negative, and so the halves lose their orthogonality. QR restores it,
 * going from the largest value down, and changes the product by no more than rounding did. */
static bool svd_of_scaled(const tlf_array *a, bool with_vectors, spectral_factors *out)
{
    int64_t count = a->shape.dims[0], n = last_dim(a);
    tlf_dtype real = DTYPES[a->dtype].real;
    tlf_array *matrix = tlf_copy(a), *turned = tlf_copy(adjoint(matrix));
    tlf_array *scales = new_lists(turned, a->dtype, 2 * n - 1), *betas = new_lists(scales, real, 2 * n - 1);
    tlf_array *zeros = betas ? tlf_copy(tlf_zeros(a->context, real, 2, (int64_t[]){count, 2 * n})) : NULL;
    spectral_factors both;
    if (!zeros ||
        !launch_condense(a->context, &(condensed){.matrix = fresh_view(matrix),
                                                  fresh_view(turned),
                                                  array_buffer(scales),
                                                  array_buffer(betas)}) ||
        !tridiagonal_eigh(zeros, betas, with_vectors, &both))
        return false;
    *out = (spectral_factors){.values = tlf_maximum(tlf_flip(slice_last(both.values, n, 2 * n), -1), tlf_int(a, 0))};
    if (!with_vectors || !out->values)
        return out->values;

    tlf_array *pairs = reshaped(tlf_flip(slice_last(both.left, n, 2 * n), -1), (shape){4, {count, n, 2, n}});
    tlf_array *halves = orthogonalised(reshaped(tlf_swap_axes(pairs, 1, 2), (shape){3, {2 * count, n, n}}));
    return (out->left =
                turned_back(tlf_slice(halves, 0, 0, TLF_EDGE, 2), turned, tlf_slice(scales, 1, 1, TLF_EDGE, 2), 1)) &&
           (out->right =
                turned_back(tlf_slice(halves, 0, 1, TLF_EDGE, 2), matrix, tlf_slice(scales, 1, 0, TLF_EDGE, 2), 0));
}

/* The kernels add up squares, so each matrix is first scaled to have its largest elements near 1. */
static bool when_scaled(bool (*find)(const tlf_array *, bool, spectral_factors *), const matrix_stack *stack,
                        const tlf_array *a, bool with_vectors, spectral_factors *out)
{
    tlf_array *scales;
    return (a = scaled_down(stack, a, &scales)) && find(a, with_vectors, out) && scale_values(out, scales);
}

bool reduced_eigh(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    return when_scaled(eigh_of_scaled, stack, whole_hermitian(stack->matrices), with_vectors, out);
}

bool reduced_svd(const matrix_stack *stack, bool with_vectors, spectral_factors *out)
{
    return when_scaled(svd_of_scaled, stack, stack->matrices, with_vectors, out);
}
