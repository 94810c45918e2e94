"""Filters, against SciPy in double precision, on noise and on the photographs inside scikit-image's wheel."""

import numpy as np
import pytest
from support import FULL, assert_close, assert_same, counting, full_only

import tilefire as tl

ndimage = pytest.importorskip("scipy.ndimage")
signal = pytest.importorskip("scipy.signal")

MODES = ["constant", "nearest", "reflect", "mirror", "wrap"]
# The filters share their borders, and each pair of a filter and a mode is a kernel. Only "constant" reads cval.
SOME_MODES = MODES if FULL else ["constant"]
EXTENTS = ["full", "same", "valid"]
HOOK = np.array([[1, 1, 0, 0], [0, 1, 0, 1], [0, 1, 1, 1]], bool)  # unlike its mirror image, and of an even width


def photograph(name, dtype=np.uint8):
    """Only those that need no download may be named."""
    return getattr(pytest.importorskip("skimage.data"), name)().astype(dtype)


def noise(*shape, dtype=np.float32):
    """Small integers, so that sums of their products are exact."""
    return np.random.default_rng(shape).integers(-20, 21, shape).astype(dtype)


def assert_blur_matches(name, x, *arguments, dtype=np.float32, **options):
    """A blur's weights add up to 1, so its errors are a few roundings of the largest value."""
    actual = getattr(tl, name)(x, *arguments, **options)
    expected = getattr(ndimage, name)(x.astype(np.float64), *arguments, **options)
    assert (actual.shape, actual.dtype) == (x.shape, dtype)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=0, atol=8 * np.finfo(dtype).eps * abs(x).max())


def assert_matches(name, x, *arguments, **options):
    assert_same(getattr(tl, name)(x, *arguments, **options), getattr(ndimage, name)(x, *arguments, **options))


@full_only
@pytest.mark.parametrize("mode", SOME_MODES)
def test_uniform_filter(mode):
    assert_blur_matches("uniform_filter", photograph("coins"), (2, 3), mode=mode, cval=99)


@pytest.mark.parametrize("mode", SOME_MODES)
def test_gaussian_filter(mode):
    assert_blur_matches("gaussian_filter", photograph("camera", np.float32), (1.5, 0), mode=mode, cval=99)


@pytest.mark.parametrize("mode", SOME_MODES)
def test_minimum_filter(mode):
    assert_matches("minimum_filter", photograph("coins"), 3, mode=mode, cval=99)


@pytest.mark.parametrize("mode", SOME_MODES)
def test_maximum_filter(mode):
    assert_matches("maximum_filter", photograph("text", np.float32), (4, 2), mode=mode, cval=140)


@pytest.mark.parametrize("mode", SOME_MODES)
def test_median_filter(mode):
    assert_matches("median_filter", photograph("camera"), 3, mode=mode, cval=99)


@full_only
@pytest.mark.parametrize("mode", MODES)
def test_sobel(mode):
    x = photograph("camera")
    for axis in (0, -1):
        assert_same(tl.sobel(x, axis, mode=mode), ndimage.sobel(x.astype(np.float32), axis, mode=mode))


@full_only
@pytest.mark.parametrize("mode", SOME_MODES)
def test_erode_and_dilate(mode):
    x, options = photograph("coins"), {"mode": mode, "cval": 99}
    assert_same(tl.erode(x, HOOK, **options), ndimage.grey_erosion(x, footprint=HOOK, **options))
    assert_same(tl.dilate(x, HOOK, **options), ndimage.grey_dilation(x, footprint=HOOK, **options))


@full_only
@pytest.mark.parametrize("mode", MODES)
def test_convolve_and_correlate(mode):
    x, weights = photograph("camera"), noise(3, 3)
    for name in ("convolve", "correlate"):
        expected = getattr(ndimage, name)(x, weights, np.float32, mode=mode, cval=99)
        assert_same(getattr(tl.signal, name)(x, weights, "same", boundary=mode, cval=99), expected)


@full_only
@pytest.mark.parametrize("extent", EXTENTS)
@pytest.mark.parametrize(
    ("shape", "sides"),
    [((1001,), (4,)), ((4,), (9,)), ((37, 70), (4, 5)), ((40, 50), (11, 12)), ((9, 8, 21), (2, 3, 4))],
)
def test_convolve_and_correlate_have_scipys_extents(shape, sides, extent):
    x, weights = noise(*shape), noise(*sides)
    assert_same(tl.signal.convolve(x, weights, extent), signal.convolve(x, weights, extent, "direct"))
    assert_same(tl.signal.correlate(x, weights, extent), signal.correlate(x, weights, extent, "direct"))


@full_only
def test_a_full_convolution_reaches_into_the_boundary():
    x, weights = noise(37, 70), noise(4, 5)
    assert_same(tl.signal.convolve(x, weights, cval=3), signal.convolve2d(x, weights, fillvalue=3))
    assert_same(tl.signal.convolve(x, weights, boundary="reflect"), signal.convolve2d(x, weights, boundary="symm"))


@full_only
def test_convolutions_have_their_operands_common_type():
    assert_same(tl.signal.convolve([2**60, 1], [1, 3]), [2**60, 3 * 2**60 + 1, 3])
    assert_same(tl.signal.convolve(np.uint8([200, 100]), np.uint8([1, 1])), np.uint8([200, 44, 100]))


@full_only
def test_correlation_conjugates_the_weights():
    x, weights = noise(30) + 1j * noise(30)[::-1], np.complex64([1 + 2j, -3j, 4])
    assert_same(tl.signal.correlate(x, weights), signal.correlate(x, weights, method="direct"))


@full_only
@pytest.mark.parametrize("extent", EXTENTS)
def test_separable_convolution_is_that_with_the_outer_product(extent):
    x, down, across = photograph("coins", np.float32), noise(3), noise(4)
    expected = signal.convolve(x, np.outer(down, across), extent, "direct")
    assert_same(tl.convolve_separable(x, (down, across), extent), expected)


@pytest.mark.parametrize("mode", SOME_MODES)
def test_separable_convolution_with_a_boundary(mode):
    x, weights = noise(70), noise(3)
    expected = ndimage.convolve1d(x, weights, mode=mode, cval=99)
    assert_same(tl.convolve_separable(x, [weights], "same", boundary=mode, cval=99), expected)


@full_only
@pytest.mark.parametrize("size", [(7, 8), (33, 50)], ids=str)
def test_larger_boxes(size):
    assert_blur_matches("uniform_filter", photograph("text", np.float32), size)


@pytest.mark.parametrize("mode", ["constant", "wrap"])
def test_the_maximum_of_a_long_window(mode):
    assert_matches("maximum_filter", noise(500) + counting(500, dtype=np.float32), 40, mode=mode, cval=99)


@full_only
@pytest.mark.parametrize(("size", "dtype"), [(2, np.float32), (5, np.uint8), ((6, 11), np.float32)])
def test_medians_of_even_and_odd_counts(size, dtype):
    assert_matches("median_filter", photograph("text", dtype) - dtype(100), size)


@full_only
def test_gaussian_with_a_sigma_for_each_axis_and_its_own_reach():
    assert_blur_matches("gaussian_filter", photograph("coins"), (0.6, 9), truncate=2.5)


@full_only
def test_a_window_of_one_changes_only_the_type():
    x = counting(5, 7, dtype=np.uint8)
    assert_same(tl.gaussian_filter(x, 0), x.astype(np.float32))
    assert_same(tl.uniform_filter(x, 1), x.astype(np.float32))


def test_wide_integers_blur_in_double_precision():
    assert_blur_matches("gaussian_filter", noise(300, dtype=np.int32) + 2**30, 1, dtype=np.float64)


def test_windows_larger_than_the_image():
    x = noise(3, 4)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((3, 2), (5, 5)), "symmetric"), (6, 11))
    assert_same(tl.median_filter(x, (6, 11)), np.sort(windows.reshape(3, 4, 66))[..., 33])


@full_only
def test_colours_that_come_last_stay_apart():
    x = photograph("astronaut")
    assert_blur_matches("gaussian_filter", x, (1.5, 1.5, 0))
    assert_matches("median_filter", x, (3, 3, 1))
    assert_matches("median_filter", x[None], (1, 3, 3, 1))


@full_only
def test_colours_that_come_first_are_a_batch():
    host = np.moveaxis(photograph("chelsea"), -1, 0)
    x = tl.moveaxis(photograph("chelsea"), -1, 0)
    assert_same(tl.sobel(x, 1, ndim=2), [ndimage.sobel(plane, 0) for plane in host.astype(np.float32)])


@full_only
def test_a_volume():
    x, ball = photograph("lfw_subset", np.float32), ndimage.generate_binary_structure(3, 1)
    assert x.ndim == 3
    assert_blur_matches("gaussian_filter", x, 1.5)
    assert_matches("median_filter", x, (2, 3, 3))
    assert_same(tl.dilate(x, ball), ndimage.grey_dilation(x, footprint=ball))


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_sobel_of_a_volume(axis):
    assert_matches("sobel", noise(9, 8, 21), axis)


def test_sobels_constant_surrounds_each_pass():
    x = noise(9, 21, dtype=np.uint8)
    assert_same(tl.sobel(x, mode="constant", cval=5), ndimage.sobel(x.astype(np.float32), mode="constant", cval=5))


@full_only
@pytest.mark.parametrize("size", [3, 41])
def test_a_constant_of_64_bits_is_exact(size):
    x, top = np.arange(50), 2**63 - 1
    expected = np.where((x < size // 2) | (x >= 50 - size // 2), top - 1, x + size // 2)
    assert_same(tl.maximum_filter(x, size, mode="constant", cval=top - 1), expected)
    assert tl.stencil(x, "return at(1);", 1, cval=top)[-1] == top


@full_only
def test_morphology_of_a_silhouette():
    x = ~photograph("horse", bool)
    opened = tl.dilate(tl.erode(x, HOOK, mode="constant"), HOOK, mode="constant")
    assert_same(opened, ndimage.binary_opening(x, HOOK))


def test_a_mask_of_zeros_gives_the_types_limits():
    x = photograph("coins")
    assert_same(tl.erode(x, np.zeros_like(HOOK)), np.full_like(x, 255))
    assert_same(tl.dilate(x, np.zeros_like(HOOK)), np.zeros_like(x))


@full_only
@pytest.mark.parametrize(
    ("name", "size"), [("uniform_filter", (33, 50)), ("maximum_filter", (4, 2)), ("median_filter", 2)]
)
def test_nan_spreads_to_just_the_windows_that_hold_it(name, size):
    x = photograph("text", np.float32)
    x[40, 60] = x[0, 0] = np.nan
    spread = np.isnan(np.asarray(getattr(tl, name)(x, size)))
    np.testing.assert_array_equal(spread, ndimage.maximum_filter(np.isnan(x), size))


def test_a_view_ends_at_its_own_edges():
    host = noise(37, 70)
    x = tl.asarray(host)
    assert_same(tl.sobel(x[2:-2, ::-3]), ndimage.sobel(host[2:-2, ::-3]))
    assert_same(x, host)


@pytest.mark.parametrize("name", ["uniform_filter", "gaussian_filter", "minimum_filter", "median_filter", "sobel"])
def test_empty_images(name):
    x = np.zeros((0, 5), np.float32)
    assert_same(getattr(tl, name)(x, 1), x)


@full_only
def test_gradient_of_a_photograph():
    x = photograph("coins")
    for actual, expected in zip(tl.gradient(x), np.gradient(x), strict=True):
        assert_same(actual, expected)


@full_only
@pytest.mark.parametrize(("spacing", "axis"), [((0.1,), None), ((3, 0.7), (-1, 0))])
def test_gradient_with_spacings(spacing, axis):
    x = photograph("coins")
    for actual, expected in zip(tl.gradient(x, *spacing, axis=axis), np.gradient(x, *spacing, axis=axis), strict=True):
        assert_close(actual, expected, 4)
    assert_same(tl.gradient(x, axis=1), np.gradient(x, axis=1))


def test_summed_area_table():
    x = np.stack([photograph("camera"), photograph("moon")])
    assert_same(tl.summed_area_table(x), x.cumsum(1).cumsum(2))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: tl.uniform_filter(x, 0), ValueError, "size 0"),
        (lambda x: tl.uniform_filter(x, 2.5), TypeError, "integer"),
        (lambda x: tl.minimum_filter(x, (3, 3, 3)), ValueError, r"size has 3 values, and shape \(3, 4\)"),
        (lambda x: tl.gaussian_filter(x[..., None], (1, 1)), ValueError, "sigma has 2 values"),
        (lambda x: tl.erode(x[..., None], x), ValueError, "an axis for each"),
        (lambda x: tl.signal.convolve(x[..., None], x), ValueError, "an axis for each"),
        (lambda x: tl.convolve(x, x), ValueError, "tilefire.signal.convolve"),
        (lambda x: tl.maximum_filter(x, mode="edge"), ValueError, "mode.*edge"),
        (lambda x: tl.maximum_filter(x * 1j), TypeError, "complex"),
        (lambda x: tl.median_filter(x, mode="constant", cval=256), OverflowError, "256"),
        (lambda x: tl.gaussian_filter(x, -1), ValueError, "sigma -1"),
        (lambda x: tl.gaussian_filter(x, np.nan), ValueError, "sigma nan"),
        (lambda x: tl.gaussian_filter(x, 1, truncate=0), ValueError, "truncate 0"),
        (lambda x: tl.sobel(x, 2), IndexError, "axis 2"),
        (lambda x: tl.sobel(x, 0, ndim=1), IndexError, "axis 0 is not among the last 1"),
        (lambda x: tl.erode(x[0], HOOK), ValueError, r"mask, of shape \(3, 4\)"),
        (lambda x: tl.signal.convolve(x, [[]]), ValueError, "weights, of shape .* must have 1 to"),
        (lambda x: tl.signal.convolve(x, x, "reflect"), ValueError, "mode.*reflect"),
        (lambda x: tl.signal.convolve(x, x, boundary="symm"), ValueError, "boundary.*symm"),
        (lambda x: tl.signal.correlate(x, x.T, "valid"), ValueError, "no result is valid"),
        (lambda x: tl.convolve_separable(x, [x[0], x]), ValueError, "vector 2 has shape"),
        (lambda x: tl.gradient(x[:1]), ValueError, "axis 0 has length 1"),
        (lambda x: tl.gradient(x, 1, 2, 3), TypeError, "3 spacings were given for 2 axes"),
        (lambda x: tl.summed_area_table(x[0]), ValueError, "summed_area_table"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call(tl.asarray(counting(3, 4, dtype=np.uint8)))
