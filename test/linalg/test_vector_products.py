"""inner, vdot, matvec, vecmat, kron and cross, against NumPy. The elements are whole, so results are exact."""

import numpy as np
import pytest
from support import DTYPES, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

SHAPES = {
    "inner": [((3, 5), (2, 4, 5)), ((5,), (5,)), ((), (3,)), ((2, 3), ()), ((3, 0), (2, 0)), ((0, 2), (2,))],
    "vdot": [((3, 5), (3, 5)), ((3, 4), (2, 3, 2)), ((), ()), ((), (1, 1)), ((0, 2), (0,))],
    "matvec": [((3, 5), (5,)), ((3, 5), (2, 4, 5)), ((2, 1, 3, 5), (4, 5)), ((2, 3, 5), (5,)), ((3, 0), (0,))],
    "vecmat": [((5,), (5, 3)), ((2, 4, 5), (5, 3)), ((4, 5), (2, 1, 5, 3)), ((5,), (2, 5, 3)), ((0,), (0, 3))],
    "kron": [
        ((2, 3), (5, 2)), ((3,), (2, 1, 2)), ((2, 2, 3), (3,)), ((), (3,)), ((), ()), ((0, 2), (3, 3)),
        ((2,) + (1,) * 14 + (3,), (1,) * 15 + (2,)),
    ],
    "cross": [((5, 3), (5, 3)), ((3,), (3,)), ((4, 1, 3), (5, 3)), ((0, 3), (3,))],
}  # fmt: skip
CASES = [(name, *pair) for name, pairs in SHAPES.items() for pair in pairs]


def numpys(name):
    return getattr(np, name, None) or pytest.skip(f"this NumPy has no {name}")


@pytest.mark.parametrize(("name", "first", "second"), CASES)
def test_shapes(name, first, second):
    a, b = scattered(*first), scattered(*second, reach=7)
    expected = numpys(name)(a, b)
    assert_same(getattr(tl, name)(a, b), expected)
    assert_same(numpys(name)(tl.asarray(a), b), expected)


@pytest.mark.parametrize("name", SHAPES)
def test_views_and_lazy_inputs(name):
    a, b = (scattered(*shape, reach=reach) for shape, reach in zip(SHAPES[name][0], (8, 7), strict=True))
    for x in layouts(a):
        for y in layouts(b):
            assert_same(getattr(tl, name)(x, y), numpys(name)(a, b))
    assert_same(getattr(tl, name)(tl.broadcast_to(a[0], a.shape), b), numpys(name)(np.broadcast_to(a[0], a.shape), b))


@pytest.mark.parametrize("name", ["inner", "matvec", "vecmat", "kron", "cross"])
def test_result_types(name):
    # With no results there is nothing to build.
    for first in DTYPES:
        for second in (np.uint8, np.float32):
            a, b = np.ones((0, 1, 3, 3), first), np.ones((3, 3), second)
            assert_same(getattr(tl, name)(a, b), numpys(name)(a, b))


@pytest.mark.parametrize("name", SHAPES)
def test_only_vdot_and_vecmat_conjugate(name):
    a, b = (scattered(*shape) + 1j * scattered(*shape, reach=5) for shape in SHAPES[name][0])
    assert_same(getattr(tl, name)(a, b), numpys(name)(a, b))


@full_only
@pytest.mark.parametrize(("name", "dtype"), [(name, dtype) for name in SHAPES for dtype in ("?", "u1", "i8", "f2")])
def test_other_types(name, dtype):
    a, b = (scattered(*shape, reach=7, dtype=np.int64).astype(dtype) for shape in SHAPES[name][0])
    if (name, dtype) != ("cross", "?"):
        assert_same(getattr(tl, name)(a, b[::-1]), numpys(name)(a, b[::-1]))


def test_out():
    matrix, out = scattered(3, 3), tl.zeros(3, tl.float32)
    assert tl.matvec(matrix, matrix[0], out=out) is out
    assert_same(out, matrix @ matrix[0])
    assert numpys("vecmat")(out, matrix, out=out) is out
    assert_same(out, matrix @ matrix[0] @ matrix)


@pytest.mark.parametrize("axes", [{"axis": 0}, {"axisa": 0, "axisb": 2}, {"axisa": -3, "axisc": 1}, {"axisc": 0}])
def test_cross_along_other_axes(axes):
    a, b = scattered(3, 3, 3), scattered(3, 3, 3, reach=7)
    assert_same(np.cross(tl.asarray(a), b, **axes), np.cross(a, b, **axes))


def test_cross_of_vectors_in_a_plane():
    a, b = scattered(5, 3), scattered(5, 3, reach=7)
    flat_a, flat_b = (x * np.float32([1, 1, 0]) for x in (a, b))
    assert_same(tl.cross(a[:, :2], b), np.cross(flat_a, b))
    assert_same(tl.cross(a, b[:, :2]), np.cross(a, flat_b))
    assert_same(tl.cross(a[:, :2], b[:, :2], axisc=5), np.cross(a, b)[:, 2])
    assert_same(tl.cross(np.float32([1, 1]), np.float32([np.inf, 1, 1])), np.float32([1, -1, -np.inf]))


@pytest.mark.parametrize("name", ["kron", "cross"])
def test_results_are_lazy(name):
    a, b = tl.asarray(scattered(900, 3)), tl.asarray(scattered(1, 3))
    before = tl.stats()["bytes_in_use"]
    result = getattr(tl, name)(a, b)
    assert tl.stats()["bytes_in_use"] - before < result.nbytes / 2


@pytest.mark.parametrize(
    ("name", "first", "second", "words"),
    [
        ("inner", (2, 3), (3, 2), [(2, 3), (3, 2)]),
        ("vdot", (2, 3), (1,), [(2, 3), "(1)"]),
        ("matvec", (2, 1), (3,), ["(3)", "axis -1", (2, 1)]),
        ("matvec", (4, 2, 3), (5, 3), [(5, 3), (4, 2, 3), "broadcast"]),
        ("matvec", (3,), (3,), ["(3)", "at least 2"]),
        ("vecmat", (3,), (2, 3), ["(3)", "axis -2", (2, 3)]),
        ("vecmat", (), (1, 1), ["at least 1"]),
        ("kron", (2,) * 9, (2,) * 8, ["16 axes"]),
        ("cross", (4,), (3,), ["(4)", "2 or 3"]),
        ("cross", (), (3,), ["at least 1"]),
        ("cross", (2, 3), (4, 3), [(2, 3), (4, 3)]),
    ],
)
def test_shapes_that_are_refused(name, first, second, words):
    with refused(ValueError, name, *words):
        getattr(tl, name)(tl.zeros(first), tl.zeros(second))


def test_cross_refuses_bools_and_missing_axes():
    with refused(TypeError, "cross", "bool"):
        tl.cross([True] * 3, [True] * 3)
    with refused(np.exceptions.AxisError, "axis 1"):
        tl.cross([1, 2, 3], [1, 2, 3], axisc=1)
