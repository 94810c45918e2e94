"""The filters of `tilefire.ndimage`."""

import numpy as np
import pytest
from image_oracle import MODES, assert_matches, check, noise, scipys
from support import assert_same, full_only, layouts

import tilefire as tl
from tilefire import ndimage

IMAGE, VOLUME = noise(13, 37), noise(5, 9, 11)
WEIGHTS = noise(3, 4) - 0.5
FOOTPRINT = np.array([[1, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0]], bool)


@pytest.mark.parametrize("origin", [0, (1, -2), (-1, 1)])
def test_origins_of_an_even_window(origin):
    check("correlate", IMAGE, WEIGHTS, origin=origin)
    check("convolve", IMAGE, WEIGHTS, origin=origin)
    check("maximum_filter", IMAGE, footprint=FOOTPRINT, origin=origin)
    check("median_filter", IMAGE, footprint=FOOTPRINT, origin=origin)


def test_derivatives():
    check("sobel", IMAGE, 0)
    check("prewitt", IMAGE)
    check("gaussian_filter", IMAGE, 1)
    check("gaussian_filter", IMAGE, 1, (1, 2))


def test_tables_may_be_on_the_device():
    x = tl.asarray(IMAGE)
    assert_matches(
        ndimage.median_filter(x, footprint=tl.asarray(FOOTPRINT)), scipys.median_filter(IMAGE, None, FOOTPRINT)
    )
    assert_matches(ndimage.convolve(x, tl.asarray(WEIGHTS)), scipys.convolve(IMAGE, WEIGHTS))


def test_a_flat_region_of_integers_keeps_its_level():
    flat = np.repeat(np.arange(256, dtype=np.uint8), 7).reshape(256, 7)
    assert_same(ndimage.gaussian_filter1d(flat, 1.3), flat)


@full_only
@pytest.mark.parametrize("mode", MODES)
def test_modes(mode):
    for x in (IMAGE, noise(2, 3)):
        options = {"mode": mode, "cval": 0.25}
        check("correlate", x, WEIGHTS, **options)
        check("uniform_filter", x, (4, 3), origin=(-2, 1), **options)
        check("gaussian_filter", x, 1, **options)
        check("minimum_filter", x, footprint=FOOTPRINT, **options)
        check("percentile_filter", x, -30, 3, **options)
        check("sobel", x, **options)
        check("laplace", x, **options)


@full_only
def test_a_mode_for_each_axis():
    options = {"mode": ["constant", "wrap"], "cval": 2}
    for name in (
        "uniform_filter",
        "gaussian_filter",
        "maximum_filter",
        "gaussian_laplace",
        "gaussian_gradient_magnitude",
    ):
        check(name, IMAGE, (3, 2), **options)
    for name in ("sobel", "prewitt", "laplace"):
        check(name, IMAGE, **options)


@full_only
@pytest.mark.parametrize("axes", [(0, 2), (-1, 0)])
def test_axes(axes):
    check("uniform_filter", VOLUME, (2, 5), origin=(-1, 2), axes=axes)
    check("minimum_filter", VOLUME, (2, 5), origin=(-1, 2), axes=axes)
    check("gaussian_filter", VOLUME, (1, 2), (0, 3), radius=(None, 3), axes=axes)
    check("correlate", VOLUME, WEIGHTS, origin=(1, -1), axes=axes)
    check("rank_filter", VOLUME, -3, footprint=FOOTPRINT, axes=axes)
    check("laplace", VOLUME, axes=axes)
    check("gaussian_laplace", VOLUME, (1, 2), axes=axes, truncate=2)


@full_only
def test_the_gradient_magnitude_leaves_other_axes_alone():
    expected = np.stack([scipys.gaussian_gradient_magnitude(plane, 1) for plane in VOLUME])
    assert_matches(ndimage.gaussian_gradient_magnitude(VOLUME, 1, axes=(1, 2)), expected)


@full_only
@pytest.mark.parametrize("axis", [0, -1])
def test_one_axis(axis):
    for name in ("correlate1d", "convolve1d"):
        check(name, VOLUME, [1, -2, 0, 5], axis, origin=1)
    for name in ("uniform_filter1d", "minimum_filter1d", "maximum_filter1d"):
        check(name, VOLUME, 40, axis, origin=-7)
    check("gaussian_filter1d", VOLUME, 2, axis, 1, radius=4)


@full_only
def test_four_axes():
    x, weights = noise(4, 5, 3, 6), noise(3, 2, 3, 2)
    check("convolve", x, weights)
    check("median_filter", x, 2)
    check("maximum_filter", x, footprint=weights > 0.5)
    check("sobel", x, 1)
    check("laplace", x)


@full_only
def test_views():
    for x in layouts(np.round(IMAGE * 64)):
        check("gaussian_filter", x, 1)
        check("median_filter", x, footprint=FOOTPRINT)


@full_only
@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.uint64])
def test_integers_are_truncated_and_wrap_around(dtype):
    x = noise(13, 37, dtype=dtype)
    check("correlate", x, WEIGHTS.astype(float) * 9 + 4.5)
    check("gaussian_filter", x, 1.5)
    check("uniform_filter", x, (3, 4))
    check("median_filter", x, 3)
    check("sobel", x, output=np.float32)
    check("maximum_filter", x, 3, output=np.float64, mode="constant", cval=300.5)
    if dtype != np.uint64:  # whose negative sums are too large for a double to hold exactly
        for name in ("sobel", "laplace"):
            check(name, x)
        check("gaussian_gradient_magnitude", x, 1, output=np.int16)


@full_only
def test_complex_numbers():
    x, weights = noise(13, 37, dtype=np.complex64), noise(3, 4, dtype=complex)
    for name in ("correlate", "convolve"):
        check(name, x, weights, mode="constant", cval=1 - 2j)
        check(name, IMAGE, weights)
    for name in ("uniform_filter", "gaussian_filter", "gaussian_laplace"):
        check(name, x, 2)
    check("sobel", x)


@full_only
def test_a_weight_of_zero_ignores_nan():
    x = IMAGE.copy()
    x[5, 5] = np.nan
    check("correlate", x, FOOTPRINT)
    check("laplace", x)
    check("correlate1d", x, [1, 0, 2])


@full_only
def test_ranks_at_both_ends():
    for percentile in (0, 100, -100, 99.9, 15):
        check("percentile_filter", IMAGE, percentile, footprint=FOOTPRINT)


@full_only
def test_long_windows():
    check("median_filter", noise(30_000), 10_001)
    check("gaussian_filter", noise(70, 1200), 130)


@full_only
def test_derivatives_of_the_users_own():
    def scaled(module):
        return lambda x, axis, output, mode, cval, a, b: module.correlate1d(x, [a, 0, b], axis, output, mode, cval)

    extras = {"extra_arguments": (2,), "extra_keywords": {"b": -1}}
    for name in ("generic_laplace", "generic_gradient_magnitude"):
        ours, theirs = (getattr(module, name)(IMAGE, scaled(module), **extras) for module in (ndimage, scipys))
        assert_matches(ours, theirs)


@full_only
@pytest.mark.parametrize("name", ["fourier_gaussian", "fourier_uniform", "fourier_ellipsoid", "fourier_shift"])
def test_fourier_filters(name):
    for x in (noise(8), noise(6, 7, dtype=np.complex64), noise(4, 5, 6, dtype=complex), noise(6, 7, dtype=np.uint8)):
        check(name, x, [1.5, 0.25, 3][: x.ndim], tolerance=3e-6)
        check(name, x, 2.5, 2 * len(x) - 1, 0, tolerance=3e-6)
