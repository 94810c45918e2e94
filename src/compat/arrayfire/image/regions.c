/* Connected regions: their labels, floods, and the growth of one region from seeds. */
#include "image/regions.h"

#include <math.h>

/* Past the whole numbers of a type, two regions would have one label. Only an image that large waits for its count. */
static bool check_labels(const tlf_array *count, int64_t pixels, tlf_dtype type)
{
    double most = type == TLF_I16 ? INT16_MAX : type == TLF_U16 ? UINT16_MAX : type == TLF_F32 ? 0x1p24 : INFINITY;
    double regions = (double)pixels > 2 * most ? read_number(count).real : 0;
    return CHECK(regions <= most, AF_ERR_SIZE, "%.0f regions are more than %s can count", regions, TYPES[type].name);
}

static tlf_array *label(const tlf_array *image, af_connectivity connectivity, tlf_dtype type)
{
    if (!CHECK(connectivity == AF_CONNECTIVITY_4 || connectivity == AF_CONNECTIVITY_8, AF_ERR_ARG,
               "connectivity %d is not 4 or 8", (int)connectivity) ||
        !check_one_image(image, "the image") ||
        !CHECK(type_of(image)->code == b8, AF_ERR_TYPE, "the image is %s, and must be b8", type_of(image)->name) ||
        !CHECK(tlf_dtype_size(type) > 1 && type != TLF_F16 && TYPES[type].kind != COMPLEX, AF_ERR_TYPE,
               "%s is not a type for labels", TYPES[type].name))
        return NULL;
    tlf_array *labels = NULL, *count = NULL;
    tlf_label(tlf_reshape(image, 2, &tlf_dims(image)[AXIS(1)]), &labels, &count,
              TLF_OPTS(tlf_label_opts, .diagonals = connectivity == AF_CONNECTIVITY_8));
    return check_labels(count, tlf_size(image), type) ? as_type(reshaped(labels, shape_of(image)), type) : NULL;
}

af_err af_regions(af_array *out, af_array in, af_connectivity connectivity, af_dtype type)
{
    return CALL(operand(in) && give(out, label(operand(in), connectivity, read_type(type))));
}

tlf_array *flood(const tlf_array *passable, const tlf_array *seeds)
{
    static const bool IN_ONE_IMAGE[3][9] = {[1] = {true, true, true, true, true, true, true, true, true}};
    tlf_array *images = tlf_reshape(passable, 3, (int64_t[]){-1, length_of(passable, 1), length_of(passable, 0)});
    tlf_array *labels, *count;
    int64_t regions;
    if (tlf_label(images, &labels, &count, TLF_OPTS(tlf_label_opts, .structure = (const bool *)IN_ONE_IMAGE)) !=
            TLF_OK ||
        tlf_read_int(count, &regions) != TLF_OK)
        return NULL;
    labels = reshaped(labels, shape_of(passable));
    tlf_array *is_seeded = tlf_cast(tlf_bincount(tlf_mul(labels, seeds), regions + 1), TLF_BOOL);
    return tlf_logical_and(labels, tlf_take(is_seeded, 0, labels));
}

/* How many seeds lie on each pixel, in the image's type. */
static tlf_array *count_seeds(const tlf_array *image, const tlf_array *xs, const tlf_array *ys)
{
    if (!check_real(xs) || !check_real(ys) ||
        !CHECK(dims_used(xs) == 1 && same_dims(shape_of(xs), shape_of(ys)), AF_ERR_ARG,
               "the seeds' coordinates have dims %s and %s, and must be columns of one length", DIMS_TEXT(shape_of(xs)),
               DIMS_TEXT(shape_of(ys))))
        return NULL;
    tlf_array *places = tlf_places(
        image, TLF_INDEX(TLF_AT(0), TLF_AT(0), TLF_BY(as_unsigned_indices(ys)), TLF_BY(as_unsigned_indices(xs))));
    return tlf_cast(reshaped(tlf_bincount(places, tlf_size(image)), shape_of(image)), tlf_dtype_of(image));
}

/* How many seeds have each pixel in the square around them. */
static tlf_array *count_windows(const tlf_array *seed_counts, int64_t radius)
{
    tlf_array *sides[2];
    for (int dim = 0; dim < 2; dim++) {
        int64_t reach = radius < length_of(seed_counts, dim) ? radius : length_of(seed_counts, dim) - 1;
        sides[1 - dim] = tlf_ones(call_context(), tlf_dtype_of(seed_counts), 1, (int64_t[]){2 * reach + 1});
    }
    return tlf_convolve_separable(seed_counts, 2, sides, TLF_EXTENT_SAME, NULL);
}

typedef struct value_range {
    double low, high;
} value_range;

static value_range range_of(const tlf_array *x)
{
    const tlf_reduce_opts *numbers = TLF_OPTS(tlf_reduce_opts, .skip_nan = true);
    return (value_range){read_number(tlf_min(x, TLF_ALL_AXES, numbers)).real,
                         read_number(tlf_max(x, TLF_ALL_AXES, numbers)).real};
}

/* Floods through the values that are like those of a sample, and takes the flooded region as the next sample. */
static tlf_array *grow(const tlf_array *image, const tlf_array *seed_counts, unsigned radius, unsigned deviations,
                       int iterations)
{
    const tlf_reduce_opts *of_a_sample = TLF_OPTS(tlf_reduce_opts, .skip_nan = true, .ddof = 1);
    tlf_array *seeds = tlf_cast(seed_counts, TLF_BOOL), *weights = tlf_copy(count_windows(seed_counts, radius));
    value_range all = range_of(image), seeded = range_of(tlf_where(seeds, image, tlf_real(image, NAN)));
    double variance = INFINITY, negligible = 1e-6 * (all.high - all.low) * (all.high - all.low);

    for (int64_t i = 0; i <= iterations && variance >= negligible && all_well(); i++) {
        tlf_scope *scope = tlf_scope_open();
        double mean = read_number(tlf_weighted_mean(image, weights, TLF_ALL_AXES, of_a_sample)).real;
        variance = read_number(tlf_weighted_var(image, weights, TLF_ALL_AXES, of_a_sample)).real;
        double reach = deviations * sqrt(variance); /* NaN for one pixel, which leaves the seeds' own range */
        tlf_array *low = tlf_real(image, fmin(mean - reach, seeded.low));
        tlf_array *high = tlf_real(image, fmax(mean + reach, seeded.high));
        tlf_assign(weights, flood(tlf_logical_and(tlf_less_equal(low, image), tlf_less_equal(image, high)), seeds));
        tlf_scope_close(scope);
    }
    return weights;
}

static tlf_array *segment(const tlf_array *image, const tlf_array *xs, const tlf_array *ys, unsigned radius,
                          unsigned deviations, int iterations, double value)
{
    if (!check_one_image(image, "the image") || !check_range(iterations, 0, INT32_MAX, "the count of iterations"))
        return NULL;
    tlf_array *values = promoted(image), *seed_counts = count_seeds(values, xs, ys);
    tlf_array *region = seed_counts ? grow(values, seed_counts, radius, deviations, iterations) : NULL;
    return tlf_where(region, filled(ONE_ELEMENT, tlf_dtype_of(image), value),
                     filled(ONE_ELEMENT, tlf_dtype_of(image), 0));
}

af_err af_confidence_cc(af_array *out, af_array in, af_array seed_xs, af_array seed_ys, unsigned radius,
                        unsigned deviations, int iterations, double value)
{
    return GIVE(
        out, segment(operand(in), side_operand(seed_xs), side_operand(seed_ys), radius, deviations, iterations, value));
}
