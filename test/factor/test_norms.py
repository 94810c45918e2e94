"""norm, matrix_norm and cond against NumPy's."""

import numpy as np
import pytest
from numpy.exceptions import AxisError
from numpy.linalg import LinAlgError
from support import assert_close, assert_same, full_only, layouts, refused, scattered

import tilefire as tl
from tilefire import linalg

ORDERS = [None, "fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf]
TYPES = [np.float64, *(pytest.param(dtype, marks=full_only) for dtype in (np.float32, np.complex64, np.complex128))]


def tame(*shape, dtype=np.float64):
    """Whole numbers, with a diagonal that keeps the condition number small."""
    a = scattered(*shape, reach=2, dtype=dtype) + 4 * max(shape[-2:]) * np.eye(*shape[-2:], dtype=dtype)
    return a + 1j * scattered(*shape, reach=1, dtype=dtype) if a.dtype.kind == "c" else a


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(1, 1), (5, 3), (2, 3, 4, 4), (2, 3, 7), (67, 67)])
def test_every_order(shape, dtype):
    a, ulps = tame(*shape, dtype=dtype), 4 * max(shape)
    for order in ORDERS:
        assert_close(linalg.matrix_norm(a, ord=order), np.linalg.matrix_norm(a, ord=order), ulps)
        if shape[-1] == shape[-2] or order in (None, 2, -2):
            assert_close(linalg.cond(a, order), np.linalg.cond(a, order), 2 * ulps)


@pytest.mark.parametrize("keepdims", [False, True])
def test_axes(keepdims):
    a = scattered(3, 4, 5, dtype=np.float64)
    cases = [
        (None, None),
        (None, 1),
        (1, -1),
        (0, (0,)),
        (3, 0),
        (-np.inf, 2),
        (1, (2, 0)),
        (None, (0, 1)),
        (2, (-1, 1)),
    ]
    for order, axis in cases:
        assert_close(linalg.norm(a, order, axis, keepdims), np.linalg.norm(a, order, axis, keepdims), 16)
    for x, order in ((a[0], np.inf), (a[0], 2), (a[0, 0], 1), (a[0, 0, 0], None)):
        assert_close(linalg.norm(x, order, keepdims=keepdims), np.linalg.norm(x, order, keepdims=keepdims), 16)
    assert_close(linalg.matrix_norm(a, keepdims=keepdims), np.linalg.matrix_norm(a, keepdims=keepdims), 4)


def test_one_norm_is_a_scalar():
    for function in (linalg.norm, linalg.matrix_norm, linalg.cond):
        assert isinstance(function(np.eye(2)), tl.Scalar)


@full_only
def test_views():
    a = tame(2, 5, 5)
    for x in layouts(a):
        for order in ORDERS:
            assert_close(linalg.matrix_norm(x, ord=order), np.linalg.matrix_norm(a, ord=order), 20)
            assert_close(linalg.cond(x, order), np.linalg.cond(a, order), 40)


@full_only
@pytest.mark.parametrize("dtype", "?bQe")
def test_other_types(dtype):
    a = np.array([[100, 0], [100, 100]], dtype)
    assert_same(linalg.norm(a, 1), np.linalg.norm(a, 1))


def test_vectors_whose_powers_overflow():
    assert_close(linalg.norm(np.float32([3e20, 4e20])), np.float32(5e20), 2)
    assert_close(linalg.norm(np.float32([30, 40]), 30), np.float32(40 * (1 + 0.75**30) ** (1 / 30)), 2)


@pytest.mark.parametrize("dtype", TYPES)
def test_the_ends_of_the_range(dtype):
    a, limits = tame(4, 4, dtype=dtype), np.finfo(dtype)
    for order in ORDERS:
        for scale in (2.0 ** (limits.maxexp - 7), 2.0**limits.minexp):
            assert_close(linalg.norm(a * scale, order), np.linalg.norm(a, order) * scale, 16)
        for scale in (2.0 ** (limits.maxexp - 5), 2.0**limits.minexp):
            assert_close(linalg.cond(a * scale, order), np.linalg.cond(a, order), 32)


@pytest.mark.parametrize("side", [2, 70])
def test_singular_matrices_have_an_infinite_condition(side):
    a = np.stack([np.zeros((side, side)), np.eye(side), np.diag(np.arange(side, dtype=float))])
    for order in ORDERS:
        expected = [np.inf, np.linalg.cond(a[1], order), 0 if order == -2 else np.inf]
        assert_close(linalg.cond(a, order), expected, 4)


def test_nan_and_infinity():
    a = np.array([[[1, np.nan], [0, 1]], [[1, np.inf], [0, 1]], [[1, 2], [0, 1]]])
    for order in ("fro", 1, -1, np.inf):
        assert_close(linalg.matrix_norm(a, ord=order), np.linalg.matrix_norm(a, ord=order), 2)
        assert_close(linalg.cond(a, order), np.linalg.cond(a, order), 4)
    for order in ("nuc", 2):
        with refused(LinAlgError, "matrix_norm", "matrix (0)", "NaN"):
            linalg.matrix_norm(a, ord=order)
        with refused(LinAlgError, "cond", "matrix (0)", "NaN"):
            linalg.cond(a, order)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (2, 3, 0), (0, 2, 2)])
def test_empty(shape):
    a = np.ones(shape)
    for order in ORDERS:
        for name, arguments in (("norm", (a, order, (-2, -1))), ("cond", (a, order))):
            try:
                expected = getattr(np.linalg, name)(*arguments)
            except ValueError as error:
                with refused(type(error), name, shape):
                    getattr(linalg, name)(*arguments)
            else:
                assert_same(getattr(linalg, name)(*arguments), expected)


def test_errors():
    a = np.ones((2, 3))
    with refused(ValueError, "norm", "order 3", "matrices"):
        linalg.norm(a, 3)
    with refused(ValueError, "norm", "'nuc'", "vectors"):
        linalg.norm(a, "nuc", 0)
    with refused(ValueError, "norm", "(1, 2, 3)"):
        linalg.norm(a[None], 1)
    with refused(ValueError, "twice"):
        linalg.norm(a, axis=(1, -1))
    with refused(TypeError):
        linalg.norm(a, axis=[0, 1])
    with refused(AxisError, "axis -2"):
        linalg.matrix_norm(a[0])
    with refused(LinAlgError, "cond", "(2, 3)", "not square"):
        linalg.cond(a, 1)
    with refused(LinAlgError, "cond", "at least 2"):
        linalg.cond(a[0])
    with refused(ValueError, "cond", "order 0"):
        linalg.cond(np.eye(2), 0)
