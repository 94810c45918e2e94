/* Resizing and warping. Each pixel of a result is a sample of the image, at a position that is computed in f32.
 *
 * A warp's matrix has dims (3, 2) or (3, 3), and a pixel's source is the row (x, y, 1) times it. In C's order of memory
 * it therefore reads as the usual matrix, with a row for each coordinate of the source. */
#include <math.h>

#include "common/interpolate.h"
#include "image/pixels.h"

typedef struct image_size {
    dim_t x, y;
} image_size;

typedef struct positions {
    tlf_array *x, *y;
} positions;

static image_size size_of(const tlf_array *images)
{
    return (image_size){length_of(images, 0), length_of(images, 1)};
}

/* A program's size, where 0 stands for that of the images. */
static image_size read_size(const tlf_array *images, dim_t x, dim_t y)
{
    return x && y ? (image_size){x, y} : size_of(images);
}

static bool check_size(image_size size)
{
    return CHECK(size.x > 0 && size.y > 0, AF_ERR_SIZE, "a result of %lld by %lld has no pixels", size.x, size.y);
}

/* The whole part of a length; 0 if it has none that a dim can hold. */
static dim_t whole(float length)
{
    return length > 0 && length < 0x1p62f ? (dim_t)length : 0;
}

static bool check_method(af_interp_type method)
{
    bool is_for_lines = method == AF_INTERP_LINEAR || method == AF_INTERP_LINEAR_COSINE || method == AF_INTERP_CUBIC ||
                        method == AF_INTERP_CUBIC_SPLINE;
    return check_interpolation(method) &&
           CHECK(!is_for_lines, AF_ERR_ARG, "method %d is for one dim, and an image has two", (int)method);
}

static positions every_pixel(image_size size)
{
    return (positions){pixel_positions(size.x, 0), pixel_positions(size.y, 1)};
}

/* The values in the images' own type, beyond whose edges the last pixel repeats. */
static tlf_array *sample(const tlf_array *images, positions at, af_interp_type method)
{
    tlf_array *values = interpolate(images, (sample_points){{[AXIS(0)] = at.x, [AXIS(1)] = at.y}}, method);
    return as_type(values, byte_type(tlf_dtype_of(images)));
}

/* The margin forgives the rounding of a position that should have been 0. */
static tlf_array *lies_on(const tlf_array *position, dim_t length)
{
    return tlf_logical_and(tlf_greater_equal(position, tlf_real(position, -1e-4)),
                           tlf_less(position, tlf_int(position, length)));
}

static tlf_array *lies_in(positions at, image_size size)
{
    return tlf_logical_and(lies_on(at.x, size.x), lies_on(at.y, size.y));
}

/* The pixel that a method takes, if it takes only one; otherwise the position itself. */
static positions snapped(positions at, af_interp_type method)
{
    if (method == AF_INTERP_NEAREST)
        return (positions){tlf_round_away(at.x), tlf_round_away(at.y)};
    return method == AF_INTERP_LOWER ? (positions){tlf_floor(at.x), tlf_floor(at.y)} : at;
}

static tlf_array *zero_outside(const tlf_array *inside, const tlf_array *values)
{
    return tlf_where(inside, values, filled(ONE_ELEMENT, tlf_dtype_of(values), 0));
}

static tlf_array *affine_matrix(const float rows[2][3])
{
    return tlf_from_host(call_context(), TLF_F32, RANK, SHAPE(3, 2, 1, 1).axes, rows);
}

static tlf_array *mapped_coordinate(positions at, const tlf_array *matrix, int which)
{
    tlf_array *terms = plane(matrix, 1, which);
    return tlf_add(tlf_add(tlf_mul(at.x, plane(terms, 0, 0)), tlf_mul(at.y, plane(terms, 0, 1))), plane(terms, 0, 2));
}

static positions mapped(positions at, const tlf_array *matrix)
{
    positions to = {mapped_coordinate(at, matrix, 0), mapped_coordinate(at, matrix, 1)};
    if (length_of(matrix, 1) == 2)
        return to;
    tlf_array *depth = mapped_coordinate(at, matrix, 2);
    return (positions){tlf_div(to.x, depth), tlf_div(to.y, depth)};
}

/* An affine matrix with its third coordinate, which is always 1. */
static tlf_array *as_square(const tlf_array *matrix)
{
    if (length_of(matrix, 1) == 3)
        return (tlf_array *)matrix;
    tlf_array *depth = tlf_from_host(call_context(), TLF_F32, RANK, SHAPE(3, 1, 1, 1).axes, (float[]){0, 0, 1});
    return tlf_concat(2, (tlf_array *[]){(tlf_array *)matrix, spread(depth, shape_of(plane(matrix, 1, 0)))}, AXIS(1));
}

/* The 3 by 3 block that starts at element (i, j). */
static tlf_array *block_at(const tlf_array *x, int i, int j)
{
    return tlf_slice(tlf_slice(x, AXIS(0), i, i + 3, 1), AXIS(1), j, j + 3, 1);
}

/* By Cramer's rule, which waits for nothing, and sends the pixels of a singular matrix outside the image. With indices
 * that wrap around, cofactors need no signs. */
static tlf_array *inverted(const tlf_array *matrix)
{
    tlf_array *square = as_square(matrix), *wrapped = tiled(square, SHAPE(2, 2, 1, 1));
    tlf_array *cofactors = tlf_sub(tlf_mul(block_at(wrapped, 1, 1), block_at(wrapped, 2, 2)),
                                   tlf_mul(block_at(wrapped, 1, 2), block_at(wrapped, 2, 1)));
    tlf_array *determinant = tlf_sum(plane(tlf_mul(square, cofactors), 1, 0), EACH_IMAGE);
    tlf_array *inverse = tlf_copy(tlf_div(tlf_swap_axes(cofactors, AXIS(0), AXIS(1)), determinant));
    return tlf_slice(inverse, AXIS(1), 0, length_of(matrix, 1), 1);
}

static tlf_array *warp(const tlf_array *images, const tlf_array *matrix, image_size size, af_interp_type method)
{
    if (!check_method(method) || !check_pixels(images) || !check_size(size))
        return NULL;
    positions source = mapped(every_pixel(size), matrix), taken = snapped(source, method);
    tlf_array *inside = lies_in(source, size_of(images));
    if (taken.x != source.x)
        inside = tlf_logical_and(inside, lies_in(taken, size_of(images)));
    return zero_outside(inside, sample(images, taken, method));
}

static bool check_matrices(const tlf_array *matrix, const tlf_array *images)
{
    return CHECK(tlf_dtype_of(matrix) == TLF_F32, AF_ERR_ARG, "the matrix is %s, and must be f32",
                 type_of(matrix)->name) &&
           CHECK(length_of(matrix, 0) == 3 && (length_of(matrix, 1) == 2 || length_of(matrix, 1) == 3), AF_ERR_SIZE,
                 "the matrix has dims %s, and must be 3 by 2 or 3 by 3", DIMS_TEXT(shape_of(matrix))) &&
           check_pixels(images) && check_broadcast(plane(plane(matrix, 0, 0), 1, 0), images);
}

static tlf_array *transform(const tlf_array *images, const tlf_array *matrix, image_size size, af_interp_type method,
                            bool is_inverse)
{
    return check_matrices(matrix, images) ? warp(images, is_inverse ? matrix : inverted(matrix), size, method) : NULL;
}

af_err af_transform(af_array *out, af_array in, af_array matrix, dim_t size0, dim_t size1, af_interp_type method,
                    bool is_inverse)
{
    return GIVE(out, transform(operand(in), operand(matrix), read_size(operand(in), size0, size1), method, is_inverse));
}

af_err af_transform_v2(af_array *out, af_array in, af_array matrix, dim_t size0, dim_t size1, af_interp_type method,
                       bool is_inverse)
{
    return CALL(give_into(out, transform(operand(in), operand(matrix),
                                         out && *out ? size_of(operand(*out)) : read_size(operand(in), size0, size1),
                                         method, is_inverse)));
}

static tlf_array *map_corners(const tlf_array *matrix, float d0, float d1)
{
    if (!check_real(matrix) || !CHECK(same_dims(shape_of(matrix), SHAPE(3, 3, 1, 1)), AF_ERR_ARG,
                                      "the matrix has dims %s, and must be 3 by 3", DIMS_TEXT(shape_of(matrix))))
        return NULL;
    const float CORNERS[2][4] = {{0, 0, d1, d1}, {0, d0, d0, 0}};
    tlf_array *corners = tlf_from_host(call_context(), TLF_F32, RANK, SHAPE(4, 2, 1, 1).axes, (const void *)CORNERS);
    positions to = mapped((positions){plane(corners, 1, 0), plane(corners, 1, 1)}, promoted(matrix));
    return tlf_concat(2, (tlf_array *[]){to.x, to.y}, AXIS(1));
}

af_err af_transform_coordinates(af_array *out, af_array matrix, float d0, float d1)
{
    return GIVE(out, map_corners(operand(matrix), d0, d1));
}

static tlf_array *translate(const tlf_array *images, float dx, float dy, dim_t size0, dim_t size1,
                            af_interp_type method)
{
    return warp(images, affine_matrix((const float[2][3]){{1, 0, dx}, {0, 1, dy}}), read_size(images, size0, size1),
                method);
}

af_err af_translate(af_array *out, af_array in, float dx, float dy, dim_t size0, dim_t size1, af_interp_type method)
{
    return GIVE(out, translate(operand(in), dx, dy, size0, size1, method));
}

/* If either factor is 0, both come from the sizes, and the other way round. */
static tlf_array *scale(const tlf_array *images, float factor0, float factor1, image_size size, af_interp_type method)
{
    image_size given = size_of(images);
    if (size.x == 0 || size.y == 0)
        size = (image_size){whole((float)given.x * factor0), whole((float)given.y * factor1)};
    bool has_factors = factor0 != 0 && factor1 != 0;
    float step0 = has_factors ? 1 / factor0 : (float)given.x / (float)size.x;
    float step1 = has_factors ? 1 / factor1 : (float)given.y / (float)size.y;
    return warp(images, affine_matrix((const float[2][3]){{step0, 0, 0}, {0, step1, 0}}), size, method);
}

af_err af_scale(af_array *out, af_array in, float factor0, float factor1, dim_t size0, dim_t size1,
                af_interp_type method)
{
    return GIVE(out, scale(operand(in), factor0, factor1, (image_size){size0, size1}, method));
}

static tlf_array *resize(const tlf_array *images, image_size size, af_interp_type method)
{
    if (!check_method(method) || !check_size(size) || !check_pixels(images))
        return NULL;
    if (method != AF_INTERP_NEAREST && method != AF_INTERP_LOWER && method != AF_INTERP_BILINEAR)
        return scale(images, 0, 0, size, method);
    image_size given = size_of(images);
    positions at = every_pixel(size);
    at.x = tlf_div(at.x, tlf_real(at.x, (float)size.x / (float)given.x));
    at.y = tlf_div(at.y, tlf_real(at.y, (float)size.y / (float)given.y));
    return sample(images, at, method);
}

af_err af_resize(af_array *out, af_array in, dim_t size0, dim_t size1, af_interp_type method)
{
    return GIVE(out, resize(operand(in), (image_size){size0, size1}, method));
}

/* What ArrayFire calls the inverse is not that, but programs depend on its answers. */
static tlf_array *skew_matrix(float angle0, float angle1, bool is_inverse)
{
    float u = tanf(angle0), v = tanf(angle1), gain = is_inverse ? 1 / (1 - u * v) : 1;
    if (is_inverse && (u == 0 || v == 0))
        return affine_matrix((const float[2][3]){{1, u, 0}, {v, 1, 0}});
    return affine_matrix((const float[2][3]){{gain, v * gain, 0}, {u * gain, gain, 0}});
}

static tlf_array *skew(const tlf_array *images, float angle0, float angle1, dim_t size0, dim_t size1,
                       af_interp_type method, bool is_inverse)
{
    return warp(images, skew_matrix(angle0, angle1, is_inverse), read_size(images, size0, size1), method);
}

af_err af_skew(af_array *out, af_array in, float angle0, float angle1, dim_t size0, dim_t size1, af_interp_type method,
               bool is_inverse)
{
    return GIVE(out, skew(operand(in), angle0, angle1, size0, size1, method, is_inverse));
}

static float to_thousandths(float value)
{
    return roundf(value * 1000) / 1000;
}

/* From one centre to the other. The terms are rounded, which makes a quarter turn exact. */
static tlf_array *rotation_matrix(float c, float s, image_size from, image_size to)
{
    float x = (float)(from.x - 1) / 2, y = (float)(from.y - 1) / 2;
    float dx = (float)(to.x - 1) / 2 - (c * x + s * y), dy = (float)(to.y - 1) / 2 - (c * y - s * x);
    c = to_thousandths(c);
    s = to_thousandths(s);
    return affine_matrix((const float[2][3]){{c, s, to_thousandths(dx)}, {-s, c, to_thousandths(dy)}});
}

/* Unlike a warp, it keeps a position just before the first pixel, if that pixel is the nearest. */
static tlf_array *rotate(const tlf_array *images, float angle, bool crops, af_interp_type method)
{
    if (!check_method(method) || tlf_size(images) == 0)
        return (tlf_array *)images;
    float c = cosf(angle), s = sinf(angle);
    image_size given = size_of(images), size = given;
    if (!crops)
        size = (image_size){whole((float)given.x * fabsf(c) + (float)given.y * fabsf(s)),
                            whole((float)given.y * fabsf(c) + (float)given.x * fabsf(s))};
    if (!check_size(size))
        return NULL;
    positions taken = snapped(mapped(every_pixel(size), rotation_matrix(c, s, size, given)), method);
    return zero_outside(lies_in(taken, given), sample(images, taken, method));
}

af_err af_rotate(af_array *out, af_array in, float angle, bool crops, af_interp_type method)
{
    return GIVE(out, rotate(operand(in), angle, crops, method));
}
