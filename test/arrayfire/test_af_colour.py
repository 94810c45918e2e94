"""Colour spaces, against colorsys and the standards' formulas."""

import colorsys

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, f32, full_only, refused
from layer import c, upload
from pictures import PIXEL_TYPES, assert_near, noise, promoted

GRAY, RGB, HSV, YCBCR = range(4)

# The first row has the corners of the colour cube, whose channels tie.
COLOURS = noise(5, 8, 3, 2, top=1)
COLOURS[0, :, :, 0] = list(np.ndindex(2, 2, 2))


def for_each_pixel(function, images):
    return np.apply_along_axis(lambda pixel: function(*pixel), 2, images.astype(float))


def ycbcr(images, kr, kb):
    def convert(r, g, b):
        luma = kr * r + (1 - kr - kb) * g + kb * b
        return 16 + 219 * luma, 128 + 112 * (b - luma) / (1 - kb), 128 + 112 * (r - luma) / (1 - kr)

    return for_each_pixel(convert, images)


@full_only
def test_hsv():
    expected = for_each_pixel(colorsys.rgb_to_hsv, COLOURS)
    assert_near(af.rgb2hsv(upload(COLOURS)), expected)
    assert_near(af.hsv2rgb(upload(f32(expected))), COLOURS)


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
def test_gray(dtype):
    images = noise(5, 8, 3, 2, dtype=dtype)
    gray, weights = images[:, :, :1], np.array([[0.5], [0.125], [0.25]])
    assert_near(c.af_rgb2gray(images, *weights.flat), (images * weights).sum(2, keepdims=True), promoted(dtype))
    assert_near(c.af_gray2rgb(gray, *weights.flat), gray * weights, promoted(dtype))
    assert_same(c.af_gray2rgb(gray, 1, 1, 1), gray.repeat(3, 2))


@full_only
@pytest.mark.parametrize(("standard", "kr", "kb"), [(601, 0.299, 0.114), (709, 0.2126, 0.0722), (2020, 0.2627, 0.0593)])
def test_ycbcr(standard, kr, kb):
    expected = ycbcr(COLOURS, kr, kb)
    assert_near(c.af_rgb2ycbcr(COLOURS, standard), expected)
    assert_near(c.af_ycbcr2rgb(f32(expected), standard), COLOURS)


@full_only
def test_colour_spaces_of_a_view():
    view = upload(COLOURS[::-1])[::-1, :, :, :]
    gray = for_each_pixel(lambda r, g, b: [0.2126 * r + 0.7152 * g + 0.0722 * b], COLOURS)
    hsv, video = for_each_pixel(colorsys.rgb_to_hsv, COLOURS), ycbcr(COLOURS, 0.299, 0.114)
    for space, converted in {GRAY: gray, RGB: COLOURS, HSV: hsv, YCBCR: video}.items():
        assert_near(c.af_color_space(view, space, RGB), converted)
        assert_near(c.af_color_space(f32(converted), RGB, space), gray.repeat(3, 2) if space == GRAY else COLOURS)


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.ARG, c.af_rgb2hsv, (noise(3, 3),)),
        (af.ERR.ARG, c.af_gray2rgb, (COLOURS, 1, 1, 1)),
        (af.ERR.TYPE, c.af_hsv2rgb, (COLOURS * np.complex64(1),)),
        (af.ERR.ARG, c.af_rgb2ycbcr, (COLOURS, 600)),
        (af.ERR.ARG, c.af_color_space, (COLOURS, 4, RGB)),
        (af.ERR.NOT_SUPPORTED, c.af_color_space, (COLOURS, GRAY, HSV)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, f"{function.args[0]}:"):
        function(*arguments)
