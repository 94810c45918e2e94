"""Binary and grey morphology, and the distance transform, in `tilefire.ndimage`."""

import numpy as np
import pytest
from image_oracle import assert_matches, check, noise, scipys
from support import assert_same, full_only

import tilefire as tl
from tilefire import ndimage

IMAGE, BLOBS, MASK = noise(13, 37), noise(13, 37, dtype=bool), noise(13, 37, dtype=bool, seed=1)
SEEDS = IMAGE > 0.97
LOPSIDED = np.array([[1, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0]], bool)
BINARY = ["binary_erosion", "binary_dilation", "binary_opening", "binary_closing"]
GREY = [
    "grey_erosion", "grey_dilation", "grey_opening", "grey_closing",
    "white_tophat", "black_tophat", "morphological_gradient", "morphological_laplace",
]  # fmt: skip


@pytest.mark.parametrize("name", BINARY)
def test_binary(name):
    check(name, BLOBS)
    check(name, BLOBS, iterations=2, border_value=1)


@pytest.mark.parametrize("name", GREY)
def test_grey(name):
    check(name, IMAGE, footprint=LOPSIDED, origin=(1, -1))


def test_filling_and_propagation():
    check("binary_fill_holes", BLOBS)
    check("binary_propagation", SEEDS, mask=MASK)


def test_structures():
    for rank, connectivity in [(0, 1), (1, 0), (2, 1), (3, 2), (3, 9)]:
        assert_same(
            ndimage.generate_binary_structure(rank, connectivity), scipys.generate_binary_structure(rank, connectivity)
        )
    check("iterate_structure", scipys.generate_binary_structure(2, 1), 3, 1)


def test_a_distance_too_long_for_float32_to_square():
    x = tl.ones((1100, 1100), bool)
    x[0, 0] = False
    assert float(ndimage.distance_transform_edt(x)[-1, -1]) == pytest.approx(1554.2207, abs=1e-4)


@full_only
@pytest.mark.parametrize("name", BINARY)
@pytest.mark.parametrize("structure", [None, LOPSIDED, np.ones((2, 3))])
def test_iterations_masks_and_borders(name, structure):
    x = SEEDS if name in ("binary_dilation", "binary_closing") else ~SEEDS
    for iterations in (1, 3, 0):
        for mask in (None, MASK):
            for border_value in (0, 1):
                check(name, x, structure, iterations, mask=mask, border_value=border_value, brute_force=True)
    check(name, x, structure, 2, origin=(-1, 1), brute_force=True)


@full_only
@pytest.mark.parametrize("structure", [np.ones((3, 3)), np.eye(3), np.ones((1, 3)), LOPSIDED, np.ones((3, 5))])
def test_propagation_by_any_structure(structure):
    check("binary_fill_holes", BLOBS, structure)
    check("binary_propagation", SEEDS, structure, ~MASK, border_value=1)


@full_only
@pytest.mark.parametrize("structure", [None, np.ones((3, 3)), np.ones((2, 3))])
def test_steps_that_change_nothing_cost_nothing(structure):
    for name, x in (("binary_dilation", SEEDS), ("binary_erosion", ~SEEDS)):
        for border_value in (0, 1):
            settled = getattr(scipys, name)(x, structure, 99, border_value=border_value, brute_force=True)
            assert_same(getattr(ndimage, name)(x, structure, 10**12, border_value=border_value), settled)


@full_only
def test_a_repeated_box_is_no_larger_than_each_axis_needs():
    strip = np.zeros((2, 10**6), bool)
    strip[0, 0] = True
    assert int(ndimage.binary_dilation(strip, np.ones((3, 3)), 500_000).sum()) == 2 * 500_001


@full_only
def test_a_winding_path_takes_no_more_steps(monkeypatch):
    maze = np.ones((41, 41), bool)
    maze[1::2, 1:-1] = maze[2:-1:4, 1] = maze[4:-1:4, -2] = maze[0, -2] = False
    monkeypatch.delattr("tilefire._ndimage.binary._repeat")
    assert_same(ndimage.binary_fill_holes(maze), maze)


@full_only
def test_binary_axes_and_outputs():
    volume = noise(5, 9, 11, dtype=bool)
    for name in (*BINARY, "binary_fill_holes", "binary_hit_or_miss"):
        check(name, volume)
        check(name, volume, axes=(0, 2))
    x = tl.asarray(BLOBS * np.float32(3))
    assert ndimage.binary_erosion(x, output=x) is x
    assert_same(x, scipys.binary_erosion(BLOBS).astype(np.float32))


@full_only
def test_hit_or_miss():
    check("binary_hit_or_miss", BLOBS, [[1, 1], [0, 1]], origin1=(-1, 0))
    check("binary_hit_or_miss", BLOBS, [[1, 1]], [[1], [0], [0]], origin2=(1, 0))
    check("binary_hit_or_miss", BLOBS, np.ones((2, 2)))


@full_only
def test_iterating_a_lopsided_structure():
    for iterations in (1, 2, 3):
        check("iterate_structure", LOPSIDED, iterations)


@full_only
@pytest.mark.parametrize("name", GREY)
def test_boxes_and_heights(name):
    check(name, IMAGE, (2, 5), origin=(-1, 1), mode="constant", cval=0.5)
    check(name, IMAGE, footprint=LOPSIDED, structure=noise(3, 4))
    check(name, noise(13, 37, dtype=np.int16), structure=noise(3, 4, dtype=int))
    check(name, noise(13, 37, dtype=np.uint8), 3)
    check(name, noise(5, 9, 11), footprint=LOPSIDED, axes=(0, 2))


@full_only
def test_tophats_of_bools():
    check("white_tophat", BLOBS, 2)
    check("black_tophat", BLOBS, 2)


@full_only
@pytest.mark.parametrize("shape", [(70,), (13, 37), (5, 9, 11)])
def test_distances(shape):
    x, sampling = noise(*shape) < 0.9, [1.5, 0.7, np.pi][: len(shape)]
    check("distance_transform_edt", x)
    check("distance_transform_edt", x, 2)
    distances, indices = tl.empty(shape), tl.empty((x.ndim, *shape), tl.int32)
    assert ndimage.distance_transform_edt(x, sampling, True, True, distances, indices) is None
    assert_matches(distances, scipys.distance_transform_edt(x, sampling))
    assert_same(ndimage.distance_transform_edt(x, sampling, False, True), indices)
    nearest = np.asarray(indices)
    assert not x[tuple(nearest)].any()
    assert_matches(distances, np.linalg.norm((nearest - np.indices(shape)).T * sampling, axis=-1).T)
