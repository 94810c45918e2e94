"""Resizing and warping, against SciPy's sampling and cubics in NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import DEVICE_TYPES, LAYOUTS, assert_same, c32, f32, four_dims, full_only, refused
from layer import c, read, upload
from pictures import assert_near, for_each_image, noise
from scipy import ndimage

NEAREST, LOWER, BILINEAR = af.INTERP.NEAREST, af.INTERP.LOWER, af.INTERP.BILINEAR
COSINE, BICUBIC, SPLINE = af.INTERP.BILINEAR_COSINE, af.INTERP.BICUBIC, af.INTERP.BICUBIC_SPLINE
METHODS = [NEAREST, LOWER, BILINEAR, COSINE, BICUBIC, SPLINE]

IMAGE, IMAGES = noise(13, 9), noise(13, 9, 3, 2)
AFFINE = f32([[0.913, 0.271], [-0.187, 1.093], [1.319, -2.141]])
PERSPECTIVE = f32(np.c_[AFFINE, [0.011, -0.007, 1.03]])


def snapped(p, method):
    return {NEAREST: np.trunc(p + np.copysign(0.5, p)), LOWER: np.floor(p)}.get(method, p)


def cubic_weights(t, tension):
    """Of four neighbours, from Hermite's basis."""
    leaving, arriving, far = tension * t * (1 - t) ** 2, tension * t**2 * (t - 1), t**2 * (3 - 2 * t)
    return [-leaving, 1 - far - arriving, far + leaving, arriving]


def sample(image, points, method):
    below, t = np.divmod(points, 1)
    if method in (BICUBIC, SPLINE):
        xs, ys = (cubic_weights(each, 1 if method == BICUBIC else 0.5) for each in t)
        return sum(
            xs[i] * ys[j] * sample(image, np.array([below[0] + i - 1, below[1] + j - 1]), LOWER)
            for i, j in np.ndindex(4, 4)
        )
    points = below + (1 - np.cos(np.pi * t)) / 2 if method == COSINE else snapped(points, method)
    return ndimage.map_coordinates(image, points, order=1, mode="nearest")


def sources(matrix, size):
    points = np.einsum("ixy,ij->jxy", [*np.indices(size), np.ones(size)], matrix)
    return points[:2] / points[2] if len(points) == 3 else points


def inside(points, image):
    return ((points >= -1e-4) & (points < np.reshape(image.shape, (2, 1, 1)))).all(0)


def warped(images, matrix, size, method):
    points = sources(matrix, size)
    return for_each_image(
        lambda image: sample(image, points, method) * (inside(points, image) & inside(snapped(points, method), image)),
        images,
    )


def test_the_package_warps_an_image():
    result = af.transform(af.to_array(np.asfortranarray(IMAGE)), upload(PERSPECTIVE), 11, 12, BILINEAR)
    assert_near(result, warped(IMAGE, PERSPECTIVE, (11, 12), BILINEAR))


@full_only
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("matrix", [AFFINE, PERSPECTIVE], ids=["affine", "perspective"])
def test_transforms(matrix, method):
    inverse = np.linalg.inv(np.c_[matrix, [0, 0, 1]][:, :3])
    assert_near(c.af_transform(IMAGES, matrix, 0, 0, method, True), warped(IMAGES, matrix, (13, 9), method))
    assert_near(c.af_transform(IMAGES, matrix, 7, 17, method, False), warped(IMAGES, inverse, (7, 17), method))


@full_only
@pytest.mark.parametrize("method", [NEAREST, BILINEAR])
@pytest.mark.parametrize(("images", "matrices"), [((1, 1), (3, 2)), ((3, 2), (3, 2)), ((3, 1), (1, 2))])
def test_batches_of_matrices(images, matrices, method):
    images, matrices = noise(13, 9, *images), four_dims(AFFINE) + noise(3, 2, *matrices, top=0.2)
    result = read(c.af_transform(images, matrices, 8, 5, method, False))
    images, matrices = np.broadcast_to(images, (13, 9, 3, 2)), np.broadcast_to(matrices, (3, 2, 3, 2))
    for i, j in np.ndindex(3, 2):
        inverse = np.linalg.inv(np.c_[matrices[..., i, j], [0, 0, 1]])
        expected = warped(images[..., i, j], inverse, (8, 5), method)
        np.testing.assert_allclose(result[..., i, j], expected[..., 0, 0], atol=1e-2)


@full_only
def test_a_transform_fills_a_view_of_its_own_dims():
    whole, expected = upload(f32(np.ones((6, 9)))), np.ones((6, 9, 1, 1))
    c.af_transform_v2(whole[:, 2:7], IMAGE, AFFINE, 0, 0, BILINEAR, True)
    expected[:, 2:7] = warped(IMAGE, AFFINE, (6, 5), BILINEAR)
    assert_near(whole, expected)
    assert_near(c.af_transform_v2(IMAGE, AFFINE, 6, 5, BILINEAR, True), expected[:, 2:7])


@full_only
def test_corners():
    corners = np.array([[0, 0, 1], [0, 13, 1], [9, 13, 1], [9, 0, 1]]) @ PERSPECTIVE
    assert_near(c.af_transform_coordinates(PERSPECTIVE, 13, 9), corners[:, :2] / corners[:, 2:])


@full_only
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [(29, 5), (1, 1)])
def test_resizing(size, method):
    points = sources(np.eye(3, 2) * IMAGE.shape / size, size)
    assert_near(c.af_resize(IMAGES, *size, method), for_each_image(lambda x: sample(x, points, method), IMAGES))


U, V = np.tan([0.21, -0.13])
SKEW = np.array([[1, U], [V, 1], [0, 0]])


@full_only
@pytest.mark.parametrize(
    ("function", "arguments", "size", "matrix"),
    [
        (c.af_translate, (1.3, -2.2, 0, 0, BILINEAR), (13, 9), [[1, 0], [0, 1], [1.3, -2.2]]),
        (c.af_scale, (1.37, 0.77, 0, 0, BILINEAR), (17, 6), np.eye(3, 2) / [1.37, 0.77]),
        (c.af_scale, (1.37, 0.77, 20, 4, BILINEAR), (20, 4), np.eye(3, 2) / [1.37, 0.77]),
        (c.af_scale, (0, 0, 20, 4, BILINEAR), (20, 4), np.eye(3, 2) * [13 / 20, 9 / 4]),
        (c.af_skew, (0.21, -0.13, 0, 0, BILINEAR, False), (13, 9), SKEW),
        (c.af_skew, (0.21, -0.13, 0, 0, BILINEAR, True), (13, 9), SKEW / (1 - U * V)),
        (c.af_skew, (0.21, 0, 10, 10, BILINEAR, True), (10, 10), [[1, 0], [U, 1], [0, 0]]),
    ],
)
def test_simple_warps(function, arguments, size, matrix):
    assert_near(function(IMAGES, *arguments), warped(IMAGES, matrix, size, BILINEAR))


@full_only
@pytest.mark.parametrize("method", [NEAREST, LOWER, BILINEAR, SPLINE])
@pytest.mark.parametrize(("angle", "crops", "size"), [(0.43, True, (13, 9)), (-2.1, False, (14, 15))])
def test_rotations(angle, crops, size, method):
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    shift = (np.array(IMAGE.shape) - 1) / 2 - (np.array(size) - 1) / 2 @ turn
    points = snapped(sources(np.vstack([turn, shift]).round(3), size), method)
    expected = for_each_image(lambda image: sample(image, points, method) * inside(points, image), IMAGES)
    assert_near(c.af_rotate(IMAGES, angle, crops, method), expected)


@full_only
@pytest.mark.parametrize("dtype", DEVICE_TYPES, ids=str)
def test_a_quarter_turn_is_exact_in_every_type(dtype):
    image = noise(5, 8, top=100).round().astype(dtype)
    for method in NEAREST, BILINEAR:
        assert_same(c.af_rotate(image, np.pi / 2, False, method), np.rot90(image))


@full_only
def test_integers_truncate_and_complex_parts_are_separate():
    image, matrix = noise(13, 9, dtype=np.uint8), [[1, 0], [0, 1], [0.25, -0.5]]
    expected = warped(image, matrix, (13, 9), BILINEAR)
    assert_same(c.af_translate(image, 0.25, -0.5, 0, 0, BILINEAR), expected.astype(np.uint8))
    assert_near(c.af_translate(c32(image * (1 - 2j)), 0.25, -0.5, 0, 0, BILINEAR), expected * (1 - 2j), np.complex64)


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views(layout):
    result = c.af_transform(LAYOUTS[layout](IMAGE), LAYOUTS[layout](AFFINE), 0, 0, BILINEAR, True)
    assert_near(result, warped(IMAGE, AFFINE, (13, 9), BILINEAR))


@full_only
def test_a_singular_matrix_gives_zeros():
    assert_same(c.af_transform(IMAGE, 0 * AFFINE, 0, 0, BILINEAR, False), 0 * IMAGE)


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.SIZE, c.af_resize, (IMAGE, 0, 3, 0)),
        (af.ERR.ARG, c.af_resize, (IMAGE, 3, 3, af.INTERP.CUBIC)),
        (af.ERR.ARG, c.af_rotate, (IMAGE, 1, True, 10)),
        (af.ERR.SIZE, c.af_rotate, (IMAGE, np.nan, False, 0)),
        (af.ERR.SIZE, c.af_scale, (IMAGE, 0, 0, 0, 0, 0)),
        (af.ERR.SIZE, c.af_translate, (IMAGE, 0, 0, -1, 3, 0)),
        (af.ERR.SIZE, c.af_transform, (IMAGE, AFFINE.T, 0, 0, 0, True)),
        (af.ERR.SIZE, c.af_transform, (IMAGES, noise(3, 2, 2), 4, 4, 0, True)),
        (af.ERR.ARG, c.af_transform, (IMAGE, AFFINE.astype(np.int32), 0, 0, 0, True)),
        (af.ERR.ARG, c.af_transform_coordinates, (AFFINE, 1, 1)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, f"{function.args[0]}:"):
        function(*arguments)
