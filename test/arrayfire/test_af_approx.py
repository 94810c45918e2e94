"""Interpolation, against SciPy's piecewise polynomials."""

import arrayfire as af
import numpy as np
import pytest
from checks import LAYOUTS, assert_near, assert_same, f32, full_only, noise, refused, s32
from declared import CONSTANTS
from layer import c, upload
from scipy.interpolate import CubicHermiteSpline

METHODS = {name.removeprefix("AF_INTERP_"): code for name, code in CONSTANTS.items() if name.startswith("AF_INTERP_")}
LINEAR = METHODS["LINEAR"]
OFF_GRID = -7


def between(line, p, method):
    """A line's value at index p, which lies on the grid."""
    below, knots = np.floor(p), np.arange(len(line))
    if "CUBIC" in method:
        padded = np.pad(line, 1, "edge")
        slopes = (padded[2:] - padded[:-2]) * (0.5 if "SPLINE" in method else 1)
        return CubicHermiteSpline(knots, line, slopes)(p)
    moved = {"NEAREST": np.floor(p + 0.5), "LOWER": below}.get(method, p)
    return np.interp(below + (1 - np.cos(np.pi * (p - below))) / 2 if "COSINE" in method else moved, knots, line)


def expected(x, positions, method):
    """`positions` has an array of indices for each sampled dim."""
    shape = np.broadcast_shapes(
        *(p.shape for p in positions.values()), [1 if dim in positions else n for dim, n in enumerate(x.shape)]
    )
    values = np.full(shape, OFF_GRID, x.dtype)
    for place in np.ndindex(shape):
        at = {dim: float(np.broadcast_to(p, shape)[place]) for dim, p in sorted(positions.items())}
        if all(0 <= p <= x.shape[dim] - 1 for dim, p in at.items()):
            part = x[tuple(slice(None) if dim in at else i for dim, i in enumerate(place))]
            for p in at.values():
                part = np.apply_along_axis(between, 0, part, p, method)
            values[place] = part
    return values


def quarters(last, *dims, seed=0):
    """Indices that include halves, both ends, and places just outside them."""
    return f32(np.random.default_rng(seed).integers(-1, 4 * last + 2, dims) / 4)


def test_straight_lines():
    assert_same(
        c.af_approx1(f32([2, 4, 12]), f32([-0.25, 0, 0.5, 1.75, 2, 2.25, np.nan]), LINEAR, -7),
        f32([-7, 2, 3, 10, 12, -7, -7]),
    )


@full_only
@pytest.mark.parametrize("method", METHODS)
def test_each_method(method):
    x, p, q = noise(5, 4, 2), quarters(4, 9, 3, 1), quarters(3, 9, 3, 1, seed=1)
    assert_near(c.af_approx1(x, p[:, :1], METHODS[method], OFF_GRID), expected(x, {0: p[:, :1]}, method))
    assert_near(c.af_approx2(x, p, q, METHODS[method], OFF_GRID), expected(x, {0: p, 1: q}, method))


@full_only
@pytest.mark.parametrize("method", ["NEAREST", "LINEAR", "CUBIC"])
@pytest.mark.parametrize("dims", [(1, 1, 6, 1), (3, 2, 6, 2), (3, 1, 6, 1)])
def test_batches_share_positions_or_have_their_own(dims, method):
    x, p = noise(3, 2, 5, 2, dtype="F"), quarters(4, *dims)
    result = c.af_approx1_uniform(x, 3 - 2 * p, 2, 3, -2, METHODS[method], OFF_GRID)
    assert_near(result, expected(x, {2: p}, method))


@full_only
def test_a_nan_stays_in_its_own_column():
    x, p = f32([[1, np.nan], [3, np.nan]]), f32([[0.5, 0.5]])
    assert_same(c.af_approx1(x, p, LINEAR, 0), f32([[2, np.nan]]))


@full_only
def test_any_two_dims():
    x, p, q = noise(4, 2, 5), quarters(4, 3, 1, 6), quarters(3, 3, 1, 6, seed=1)
    result = c.af_approx2_uniform(x, 1 + p / 2, 2, 1, 0.5, 2 * q, 0, 0, 2, LINEAR, OFF_GRID)
    assert_near(result, expected(x, {2: p, 0: q}, "LINEAR"))


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views(layout):
    x, p, q = noise(5, 4), quarters(4, 6, 3), quarters(3, 6, 3, seed=1)
    result = c.af_approx2(*map(LAYOUTS[layout], (x, p, q)), LINEAR, OFF_GRID)
    assert_near(result, expected(x, {0: p, 1: q}, "LINEAR"))


@full_only
def test_results_go_into_a_part_of_an_array():
    x, p, whole = f32([2, 4, 12]), f32([0.5, 1.5]), upload(np.zeros((2, 5), np.float32))
    c.af_approx1_v2(whole[:, 0], x, p, LINEAR, 0)
    c.af_approx1_uniform_v2(whole[:, 1], x, p, 0, 0, 2, LINEAR, 0)
    c.af_approx2_v2(whole[:, 2], x, p, 0 * p, LINEAR, 0)
    c.af_approx2_uniform_v2(whole[:, 3], x, p, 0, 1, 1, 0 * p, 1, 0, 1, LINEAR, -1)
    assert_same(whole, f32([[3, 2.5, 3, -1, 0], [8, 3.5, 8, 3, 0]]))
    with refused(af.ERR.SIZE):
        c.af_approx1_v2(whole, x, p, LINEAR, 0)


def test_refusals():
    x, p = noise(5, 4), f32([1, 2])
    with refused(af.ERR.ARG, "s32"):
        c.af_approx1(x, s32([1]), LINEAR, 0)
    with refused(af.ERR.ARG, "method", 10):
        c.af_approx1(x, p, 10, 0)
    with refused(af.ERR.ARG, "step"):
        c.af_approx1_uniform(x, p, 0, 0, 0, LINEAR, 0)
    with refused(af.ERR.ARG, "dim", 4):
        c.af_approx1_uniform(x, p, 4, 0, 1, LINEAR, 0)
    with refused(af.ERR.ARG, "twice"):
        c.af_approx2_uniform(x, p, 1, 0, 1, p, 1, 0, 1, LINEAR, 0)
    with refused(af.ERR.SIZE, "broadcast"):
        c.af_approx1(x, noise(2, 3), LINEAR, 0)
    with refused(af.ERR.SIZE, "differ"):
        c.af_approx2(x, p, f32([1]), LINEAR, 0)
