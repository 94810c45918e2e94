"""Regions, edges and moments, against NumPy and SciPy."""

import ctypes as ct

import arrayfire as af
import numpy as np
import pytest
from checks import LAYOUTS, assert_same, f32, four_dims, full_only, refused, s32, u32
from layer import c
from pictures import PIXEL_TYPES, assert_near, for_each_image, noise
from scipy import ndimage

SQUARE = np.ones((3, 3), bool)
IMAGE = noise(23, 17)


def flood(passable, seeds):
    return ndimage.binary_propagation(seeds & passable, SQUARE, passable)


@full_only
@pytest.mark.parametrize(("connectivity", "dtype"), [(4, np.float32), (8, np.uint16)])
@pytest.mark.parametrize("dims", [(23, 17), (1, 9)])
def test_labels(dims, connectivity, dtype):
    mask = noise(*dims) > 150
    labels, _ = ndimage.label(mask.T, SQUARE if connectivity == 8 else None)
    assert_same(c.af_regions(mask, connectivity, dtype), labels.T.astype(dtype))


def canny(image, low, high, is_fast):
    for axis in 0, 1:
        image = ndimage.convolve1d(image, [0.11021, 0.23691, 0.30576, 0.23691, 0.11021], axis, mode="constant")
    slopes = np.array([ndimage.sobel(image, axis, mode="mirror") for axis in (0, 1)])
    magnitudes = np.linalg.norm(slopes, 1 if is_fast else 2, axis=0)
    steps = slopes / np.maximum(abs(slopes).max(0), 1e-30)
    rivals = [ndimage.map_coordinates(magnitudes, np.indices(image.shape) + step, order=1) for step in (steps, -steps)]
    ridges = np.pad((magnitudes * (magnitudes > np.maximum(*rivals)))[1:-1, 1:-1], 1)
    return flood(ridges >= low * ridges.max(), ridges >= high * ridges.max())


@full_only
@pytest.mark.parametrize(("dtype", "is_fast"), [(np.float32, False), (np.uint8, True)])
def test_canny_takes_each_image_alone(dtype, is_fast):
    images = (noise(23, 17, 2, 2) * [[1, 0.5], [0.25, 0.75]]).astype(dtype)
    expected = for_each_image(lambda image: canny(image, 0.2, 0.6, is_fast), images)
    assert (expected != for_each_image(lambda image: canny(image, 0.2, 0.2, is_fast), images)).any()
    assert_same(c.af_canny(images, 0, 0.2, 0.6, 3, is_fast), expected)


@full_only
def test_a_black_image_has_no_edges():
    assert_same(c.af_canny(0 * IMAGE, 0, 0.2, 0.6, 3, False), IMAGE < 0)


def grown(image, xs, ys, radius, deviations, iterations):
    seeds = np.zeros(image.shape, bool)
    seeds[xs, ys] = True
    sample = np.concatenate(
        [
            image[max(x - radius, 0) : x + radius + 1, max(y - radius, 0) : y + radius + 1].flat
            for x, y in zip(xs, ys, strict=True)
        ]
    )
    for _ in range(iterations + 1):
        reach = deviations * sample.std(ddof=1)
        low, high = min(sample.mean() - reach, *image[seeds]), max(sample.mean() + reach, *image[seeds])
        region = flood((low <= image) & (image <= high), seeds)
        sample = image[region]
    return region


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
@pytest.mark.parametrize(("xs", "ys", "radius"), [([5], [6], 1), ([0, 1, 9], [16, 15, 3], 2)])
def test_growing_from_seeds(xs, ys, radius, dtype):
    image = (noise(23, 17, top=40) + 8 * np.arange(23)[:, None]).astype(dtype)
    for iterations in 0, 3:
        region = grown(image.astype(float), xs, ys, radius, 2, iterations)
        assert 1 < region.sum() < region.size
        assert_same(
            c.af_confidence_cc(image, u32(xs), u32(ys), radius, 2, iterations, 200), (200 * region).astype(dtype)
        )


@full_only
def test_one_pixel_grows_through_its_equals():
    image = f32(IMAGE > 100)
    seeds = np.pad([[True]], [(4, 18), (5, 11)])
    assert_same(c.af_confidence_cc(image, u32([4]), u32([5]), 0, 2, 3, 1), f32(flood(image == image[4, 5], seeds)))


def moments(images):
    x, y = np.indices(images.shape[:2])
    return np.einsum("mxy,xyab->mab", [x**0, x, y, x * y], four_dims(images).astype(float))[:, None]


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
def test_moments(dtype):
    images = noise(23, 17, 3, 2, dtype=dtype)
    assert_near(c.af_moments(images, 15), moments(images))
    assert_near(c.af_moments(images, 2 | 8), moments(images)[[1, 3]])


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_moments_on_the_host(layout):
    values = (ct.c_double * 3)(-1, -1, -1)
    c.af_moments_all(values, LAYOUTS[layout](IMAGE), 1 | 4)
    np.testing.assert_allclose(values, [*moments(IMAGE)[[0, 2]].flat, -1], rtol=1e-5)


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.ARG, c.af_regions, (IMAGE > 0, 6, "f")),
        (af.ERR.TYPE, c.af_regions, (IMAGE, 4, "f")),
        (af.ERR.TYPE, c.af_regions, (IMAGE > 0, 4, "B")),
        (af.ERR.SIZE, c.af_regions, (noise(3, 3, 2) > 0, 4, "f")),
        (af.ERR.SIZE, c.af_canny, (IMAGE[:4], 0, 0.2, 0.6, 3, False)),
        (af.ERR.ARG, c.af_canny, (IMAGE, 0, 0.2, 0.6, 5, False)),
        (af.ERR.NOT_SUPPORTED, c.af_canny, (IMAGE, 1, 0.2, 0.6, 3, False)),
        (af.ERR.ARG, c.af_confidence_cc, (IMAGE, u32([1, 2]), u32([1]), 1, 2, 1, 1)),
        pytest.param(af.ERR.SIZE, c.af_confidence_cc, (IMAGE, u32([23]), u32([1]), 1, 2, 1, 1), marks=full_only),
        pytest.param(af.ERR.SIZE, c.af_confidence_cc, (IMAGE, s32([-1]), s32([1]), 1, 2, 1, 1), marks=full_only),
        (af.ERR.ARG, c.af_moments, (IMAGE, 0)),
        (af.ERR.SIZE, c.af_moments_all, (noise(3, 3, 2), 1)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, f"{function.args[0]}:"):
        function(*arguments)


@full_only
def test_labels_do_not_wrap():
    dots = np.arange(2 * 2**15 - 1) % 2 == 0
    assert_same(c.af_regions(dots, 4, "H"), (dots.cumsum() * dots).astype("H"))
    with refused(af.ERR.SIZE, "32768 regions", "s16"):
        c.af_regions(dots, 4, "h")
