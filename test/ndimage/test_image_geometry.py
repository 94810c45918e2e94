"""Sampling by splines in `tilefire.ndimage`."""

import numpy as np
import pytest
from image_oracle import MODES, assert_matches, check, noise, scipys
from support import assert_same, full_only, layouts

import tilefire as tl
from tilefire import ndimage

IMAGE = noise(23, 30, dtype=float)
TURN = np.array([[0.9, 0.3], [-0.2, 1.1]])


def test_order_0_rounds_halves_up():
    assert ndimage.map_coordinates([10, 20, 30, 40], [[0.5, 1.5, 2.5]], order=0).tolist() == [20, 30, 40]


def test_only_grid_constant_blends_with_the_border():
    assert ndimage.map_coordinates([4, 8], [[1.25]], order=1, mode="constant").tolist() == [0]
    assert ndimage.map_coordinates([4, 8], [[1.25]], order=1, mode="grid-constant").tolist() == [6]


def test_right_angles_lose_no_corner():
    x = np.array([[1.0, 2, 3], [4, 5, 6]])
    for turns in range(-2, 5):
        assert_matches(ndimage.rotate(x, 90 * turns), np.rot90(x, turns))


def test_rounding_does_not_push_the_last_place_off_the_edge():
    assert_matches(ndimage.zoom(np.ones(8), 26 / 8, order=1), np.ones(26))


@full_only
def test_a_zoom_of_1_is_a_copy():
    check("zoom", np.where(IMAGE > 0.9, np.nan, IMAGE), 1)
    check("zoom", IMAGE, 1, prefilter=False)


def test_each_form_of_a_matrix():
    with_offset = np.c_[TURN, [1.5, -2]]
    check("affine_transform", IMAGE, TURN, (1.5, -2))
    check("affine_transform", IMAGE, with_offset, output_shape=(7, 41))
    check("affine_transform", IMAGE, np.r_[with_offset, [[0, 0, 1]]])
    assert_matches(
        ndimage.affine_transform(IMAGE, [0.7, 1.3], 1), scipys.affine_transform(IMAGE, np.diag([0.7, 1.3]), 1)
    )
    output = tl.empty((7, 41))
    ndimage.affine_transform(IMAGE, tl.asarray(TURN), output=output)
    assert_matches(output, scipys.affine_transform(IMAGE, TURN, output_shape=(7, 41)))


def test_shift_and_rotate():
    check("shift", IMAGE, (2.5, -1.25), cval=7)
    check("rotate", IMAGE, 31)
    check("rotate", IMAGE, -200, reshape=False)


@full_only
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("order", range(6))
def test_orders_and_modes(order, mode):
    places = noise(2, 9, 50, dtype=float) * 100 - 40
    check("map_coordinates", IMAGE, places, order=order, mode=mode, cval=-1, tolerance=1e-9)
    check("spline_filter1d", IMAGE, order, 0, mode=mode, tolerance=1e-9)


@full_only
@pytest.mark.parametrize("order", [0, 1, 3])
def test_zoom(order):
    for factors in (2, (0.4, 1.7), (1 / 23, 1)):
        check("zoom", IMAGE, factors, order=order, mode="mirror")
        check("zoom", IMAGE, factors, order=order, mode="grid-constant", grid_mode=True)


@full_only
@pytest.mark.parametrize("axes", [(1, 0), (0, 2), (-1, 1)])
def test_rotating_each_plane_of_a_volume(axes):
    check("rotate", noise(9, 10, 11), 40, axes, order=1)


@full_only
@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32, np.complex64])
def test_types(dtype):
    x = noise(23, 30, dtype=dtype)
    for order in (0, 3):
        check("rotate", x, 31, order=order, cval=-2.5)
        check("shift", x, 0.3, order=order, output=np.result_type(dtype, float))
    check("spline_filter", x, output=dtype)


@full_only
def test_coefficients_can_be_reused():
    check("spline_filter", IMAGE)
    check("shift", scipys.spline_filter(IMAGE), 0.3, prefilter=False)


@full_only
def test_views_and_lazy_coordinates():
    host = np.round(IMAGE * 64)
    places = tl.indices((5, 6)) * 1.25 + 0.5
    for x in layouts(host):
        assert_matches(
            ndimage.map_coordinates(x, places, order=1), scipys.map_coordinates(host, places.tolist(), order=1)
        )
    assert_same(ndimage.map_coordinates(host, list(tl.indices(host.shape)), order=0), host)


@full_only
def test_a_result_of_another_rank():
    volume, slanted = noise(9, 10, 11, dtype=float), np.array([[1, 0], [0, 1], [0.3, 0.4]])
    expected = scipys.map_coordinates(volume, np.tensordot(slanted, np.indices((8, 7)), 1), order=1)
    assert_matches(ndimage.affine_transform(volume, slanted, output_shape=(8, 7), order=1), expected)
