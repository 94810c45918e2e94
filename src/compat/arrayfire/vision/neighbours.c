/* The nearest neighbours of points, by comparing each query with every known point. */
#include "common/types.h"

/* Queries are taken in blocks, so that about this many distances are held at once. */
enum { DISTANCES_AT_ONCE = 1 << 24 };

/* One feature's part in each distance. */
static tlf_array *terms_of(const tlf_array *a, const tlf_array *b, af_match_type measure, tlf_dtype type)
{
    if (measure == AF_SHD)
        return tlf_bitwise_count(tlf_bitwise_xor(a, b));
    a = as_type(a, type);
    b = as_type(b, type);
    if (measure == AF_SSD)
        return tlf_square(tlf_sub(a, b));
    return type_of(a)->kind == UNSIGNED ? tlf_sub(tlf_maximum(a, b), tlf_minimum(a, b)) : tlf_abs(tlf_sub(a, b));
}

/* Of shape (queries, known), from two of shape (points, features). The terms are summed as they are computed. */
static tlf_array *distances_between(const tlf_array *queries, const tlf_array *known, af_match_type measure,
                                    tlf_dtype type)
{
    return tlf_sum(terms_of(tlf_expand_dims(queries, 1), known, measure, type), TLF_AXIS(-1),
                   TLF_OPTS(tlf_reduce_opts, .dtype = type));
}

/* Of shape (points, features). */
static tlf_array *points_of(const tlf_array *x, int feature_dim)
{
    tlf_array *matrix = tlf_reshape(x, 2, &shape_of(x).axes[AXIS(1)]);
    return tlf_contiguous(feature_dim == 0 ? matrix : tlf_swap_axes(matrix, 0, 1));
}

static bool check_points(const tlf_array *queries, const tlf_array *known, dim_t feature_dim, unsigned count)
{
    return CHECK(feature_dim == 0 || feature_dim == 1, AF_ERR_SIZE, "the features' dim, %lld, is not 0 or 1",
                 feature_dim) &&
           CHECK(is_one_matrix(queries) && dims_used(known) <= 2 &&
                     length_of(queries, feature_dim) == length_of(known, feature_dim),
                 AF_ERR_SIZE, "dims %s and %s are not those of matrices that agree in dim %lld",
                 DIMS_TEXT(shape_of(queries)), DIMS_TEXT(shape_of(known)), feature_dim) &&
           CHECK(count >= 1 && count <= length_of(known, 1 - feature_dim) && tlf_size(known) > 0, AF_ERR_SIZE,
                 "%u neighbours cannot be found among points of dims %s", count, DIMS_TEXT(shape_of(known))) &&
           check_countable(length_of(known, 1 - feature_dim), TLF_U32);
}

static bool check_measure(af_match_type measure, const tlf_array *points)
{
    return CHECK(measure == AF_SAD || measure == AF_SSD || measure == AF_SHD, AF_ERR_ARG,
                 "measure %d is not AF_SAD, AF_SSD or AF_SHD", (int)measure) &&
           CHECK(measure != AF_SHD || type_of(points)->kind == UNSIGNED, AF_ERR_DIFF_TYPE,
                 "the points are %s, and bits are compared only in unsigned types", type_of(points)->name) &&
           check_real(points);
}

static bool find_nearest(af_array *indices_out, af_array *distances_out, const tlf_array *queries,
                         const tlf_array *known, dim_t feature_dim, unsigned count, af_match_type measure)
{
    if (!check_points(queries, known, feature_dim, count) || !check_measure(measure, queries) ||
        !check_same_type(queries, known))
        return false;
    int64_t total = length_of(queries, 1 - feature_dim);
    int64_t block = DISTANCES_AT_ONCE / length_of(known, 1 - feature_dim) + 1;
    tlf_dtype type = measure == AF_SHD ? TLF_U32 : TYPES[byte_type(tlf_dtype_of(queries))].sum;
    tlf_array *indices = tlf_empty(call_context(), TLF_U32, RANK, SHAPE(count, total, 1, 1).axes);
    tlf_array *distances = tlf_empty(call_context(), type, RANK, SHAPE(count, total, 1, 1).axes);
    queries = points_of(queries, feature_dim);
    known = points_of(known, feature_dim);

    for (int64_t first = 0; first < total && all_well(); first += block) {
        tlf_scope *scope = tlf_scope_open();
        tlf_array *all = distances_between(tlf_slice(queries, 0, first, first + block, 1), known, measure, type);
        tlf_array *least, *places;
        tlf_topk(all, count, 1, &least, &places, TLF_OPTS(tlf_topk_opts, .smallest = true));
        tlf_assign(tlf_slice(indices, AXIS(1), first, first + block, 1), places);
        tlf_assign(tlf_slice(distances, AXIS(1), first, first + block, 1), least);
        tlf_scope_close(scope);
    }
    return give_both(indices_out, distances_out, (tlf_array *[]){indices, distances});
}

af_err af_nearest_neighbour(af_array *indices, af_array *distances, af_array queries, af_array known, dim_t feature_dim,
                            unsigned count, af_match_type measure)
{
    return CALL(find_nearest(indices, distances, operand(queries), operand(known), feature_dim, count, measure));
}

af_err af_hamming_matcher(af_array *indices, af_array *distances, af_array queries, af_array known, dim_t feature_dim,
                          unsigned count)
{
    return CALL(find_nearest(indices, distances, operand(queries), operand(known), feature_dim, count, AF_SHD));
}
