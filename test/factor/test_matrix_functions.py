"""Powers, chains and systems of tensors against NumPy's, and the exponential against SciPy's and exact answers."""

import math

import numpy as np
import pytest
from numpy.linalg import LinAlgError
from support import assert_close, assert_same, full_only, layouts, refused, scattered

import tilefire as tl
from tilefire import linalg

scipy_linalg = pytest.importorskip("scipy.linalg")

TYPES = [np.float64, *(pytest.param(dtype, marks=full_only) for dtype in (np.float32, np.complex64, np.complex128))]


def random(*shape, dtype=np.float64):
    parts = np.random.default_rng(shape).standard_normal((2, *shape))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


def assert_near(actual, expected, errors):
    """The same shape and type, and each matrix within so many rounding errors of its largest element."""
    actual = np.asarray(actual)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    axes = tuple(range(actual.ndim))[-2:]
    ratios = np.abs(actual - expected).max(axes) / np.abs(expected).max(axes) / np.finfo(actual.dtype).eps
    assert np.all(ratios <= errors), ratios


def exponential(a):
    """SciPy's, worked out in double precision."""
    return scipy_linalg.expm(a.astype(np.result_type(a, float))).astype(a.dtype)


@pytest.mark.parametrize("dtype", [np.int64, *(pytest.param(code, marks=full_only) for code in "?Bi")])
def test_integer_powers_are_exact(dtype):
    a = scattered(2, 3, 3, dtype=dtype)
    for n in (0, 1, 2, 3, 6, 21, 64, 2**62, 2**130 + 5):
        assert_same(linalg.matrix_power(a, n), np.linalg.matrix_power(a, n))


@pytest.mark.parametrize("dtype", TYPES)
def test_float_powers(dtype):
    a = random(2, 5, 5, dtype=dtype) + 8 * np.eye(5, dtype=dtype)
    for n in (-7, -2, -1, 0, 1, 4, 11):
        assert_near(linalg.matrix_power(a, n), np.linalg.matrix_power(a, n), 10 * abs(n))


def test_negative_powers_of_integers_are_floats():
    turn = np.roll(np.eye(3, dtype=int), 1, 0)
    for n in (-1, -(2**63), -(2**70) - 1):
        assert_same(linalg.matrix_power(turn, n), np.roll(np.eye(3), n % 3, 0))


def test_a_power_has_storage_of_its_own():
    a = tl.asarray(np.eye(2))
    for n in (0, 1):
        linalg.matrix_power(a, n)[0, 0] = 5
    assert_same(a, np.eye(2))


@pytest.mark.parametrize("sides", [(2, 3, 4), (5, 1, 5, 1), (3, 9, 2, 7, 1, 4, 6), (2, 0, 3, 2), (0, 2, 3, 2)])
def test_chains(sides):
    chain = [scattered(*sides[i : i + 2], dtype=np.float64) for i in range(len(sides) - 1)]
    row, column = np.ones(sides[0]), np.ones(sides[-1])
    for each in (chain, [row, *chain], [*chain, column], [row, *chain, column]):
        assert_same(linalg.multi_dot(each), np.linalg.multi_dot(each))


def test_a_chain_takes_the_cheapest_order():
    column = tl.ones((1_000_000, 1))  # any other order needs a matrix of terabytes
    assert_same(linalg.multi_dot([column, column.T, column, column.T, column])[-1], [1e12])


def test_the_longest_chain_and_out():
    out = tl.zeros((2, 2))
    assert linalg.multi_dot([tl.asarray([[1.0, 1], [0, 1]])] * 1024, out=out) is out
    assert_same(out, [[1.0, 1024], [0, 1]])
    with refused(ValueError, "multi_dot", 1025, 1024):
        linalg.multi_dot([out] * 1025)


@pytest.mark.parametrize("dtype", TYPES)
def test_tensors(dtype):
    a = (random(12, 12, dtype=dtype) + 12 * np.eye(12, dtype=dtype)).reshape(3, 4, 2, 3, 2)
    b = random(3, 4, dtype=dtype)
    assert_near(linalg.tensorsolve(a, b), np.linalg.tensorsolve(a, b), 48)
    moved = np.moveaxis(a, (3, 4), (2, 0))
    assert_near(linalg.tensorsolve(moved, b, (2, 0)), np.linalg.tensorsolve(moved, b, (2, 0)), 48)
    assert_near(linalg.tensorinv(a), np.linalg.tensorinv(a), 48)
    assert_near(linalg.tensorinv(a.reshape(12, 4, 3), 1), np.linalg.tensorinv(a.reshape(12, 4, 3), 1), 48)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("side", [1, 2, 5, 33, pytest.param(130, marks=full_only)])
def test_exponentials_of_every_size_in_one_stack(side, dtype):
    sizes = np.array([0, 1e-9, 0.01, 0.3, 2, 9, 30])
    a = (random(7, side, side, dtype=dtype) * sizes[:, None, None] / math.sqrt(side)).astype(dtype)
    assert_near(linalg.expm(a), exponential(a), 4 * (side + 8) * (1 + sizes))


@pytest.mark.parametrize("dtype", TYPES)
def test_a_nilpotent_matrix_gives_pascals_triangle(dtype):
    pascal = np.array([[math.comb(j, i) for j in range(12)] for i in range(12)], dtype)
    a = np.diag(np.arange(1, 12), 1).astype(dtype)
    assert_close(linalg.expm(np.stack([a, a.T])), np.stack([pascal, pascal.T]), 48)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_large_corner_causes_no_needless_squaring(dtype):
    for corner in (2.0**10, 2.0**33, 2.0**100):
        a = np.array([[0, corner], [1 / corner, 0]])  # its square is the identity
        assert_close(linalg.expm(a.astype(dtype)), (np.cosh(1) * np.eye(2) + np.sinh(1) * a).astype(dtype), 16)


@pytest.mark.parametrize("dtype", TYPES)
def test_stiff_triangles(dtype):
    for fast in (-1e3, -1e12, -1e30):
        a = np.array([[-1, 2, 0], [0, fast, -fast], [0, 0, -1]], dtype)
        slope = np.exp(-1) / (-1 - fast)
        corner = 2 * -fast * (np.exp(-1) - slope) / (-1 - fast)
        exact = np.array([[np.exp(-1), 2 * slope, corner], [0, 0, -fast * slope], [0, 0, np.exp(-1)]], dtype)
        assert_close(linalg.expm(np.stack([a, a.T])), np.stack([exact, exact.T]), 24)


@pytest.mark.parametrize("dtype", TYPES)
def test_badly_scaled_matrices(dtype):
    a, scales = random(5, 5, dtype=dtype), (2.0 ** np.arange(0, 50, 10)).astype(dtype)
    similar = np.asarray(linalg.expm(a * scales[:, None] / scales))
    assert_near(similar / scales[:, None] * scales, exponential(a), 100)


@pytest.mark.parametrize("dtype", TYPES)
def test_skew_matrices_give_rotations(dtype):
    half = random(6, 6, dtype=dtype)
    for size in (1, 50, 2000):
        a = size * (half - half.conj().T)
        angles, vectors = np.linalg.eigh(1j * a.astype(complex))
        exact = (vectors * np.exp(-1j * angles)) @ vectors.conj().T
        assert_near(linalg.expm(a), (exact if a.dtype.kind == "c" else exact.real).astype(dtype), 8 * angles[-1])


def test_huge_norms_end_early():
    a = tl.asarray(np.array([[[-2, 1], [1, -2]], [[2, 1], [1, 2]], [[0, 0], [0, 0]]]) * 8e307)
    before = tl.stats()["launches"]
    vanished, overflowed, unmoved = np.asarray(linalg.expm(a))
    assert tl.stats()["launches"] - before < 1000
    assert not vanished.any()
    assert not np.isfinite(overflowed).any()
    assert np.array_equal(unmoved, np.eye(2))


def test_nan_and_infinity_keep_to_their_own_matrices():
    a = np.array([[[1, np.nan], [1, 1]], [[1, np.inf], [0, 1]], [[-np.inf, 0], [0, 1000]], [[0, 9], [1, 0]]])
    found = np.asarray(linalg.expm(a))
    assert np.isnan(found[:2]).all()
    assert found[2].tolist() == [[0, 0], [0, np.inf]]
    assert_near(found[3], np.cosh(3) * np.eye(2) + np.sinh(3) / 3 * a[3], 16)


@full_only
def test_views():
    a = scattered(4, 4, reach=2, dtype=np.float64) + 7 * np.eye(4)
    for x in layouts(a):
        assert_same(linalg.matrix_power(x, 5), np.linalg.matrix_power(a, 5))
        assert_same(linalg.multi_dot([x, x.T, x]), a @ a.T @ a)
        assert_near(linalg.tensorinv(x, 1), np.linalg.inv(a), 16)
        assert_near(linalg.expm(x), exponential(a), 400)


@full_only
def test_the_types_of_exponentials():
    for a in (2.0, [[True]], np.int8([[0, 1], [1, 0]]), np.float16([[0, 1], [1, 0]])):
        computed = np.float32 if np.asarray(a).dtype == np.float16 else np.float64
        assert_near(linalg.expm(a), scipy_linalg.expm(np.asarray(a, computed)), 8)


@pytest.mark.parametrize("shape", [(0, 0), (2, 0, 0), (0, 3, 3)])
def test_empty(shape):
    a = np.ones(shape)
    assert_same(linalg.expm(a), a)
    for n in (-2, 0, 1, 5):
        assert_same(linalg.matrix_power(a, n), a)


def test_empty_tensors():
    assert linalg.tensorinv(np.ones((2, 0, 0, 3))).shape == (0, 3, 2, 0)
    assert linalg.tensorsolve(np.ones((2, 0, 0, 3)), np.ones((2, 0))).shape == (0, 3)


def test_errors():
    a = np.ones((2, 3))
    for function in (linalg.expm, lambda x: linalg.matrix_power(x, 2)):
        with refused(LinAlgError, "(2, 3)", "not square"):
            function(a)
        with refused(LinAlgError, "(3,)", "at least 2"):
            function(a[0])
    with refused(TypeError):
        linalg.matrix_power(np.eye(2), 2.0)
    with refused(LinAlgError, "matrix_power", "matrix (1)", "singular"):
        linalg.matrix_power(np.stack([np.eye(2), np.ones((2, 2))]), -3)
    with refused(ValueError, "multi_dot", "at least 2"):
        linalg.multi_dot([a])
    with refused(LinAlgError, "multi_dot", "operand 1", "(3,)"):
        linalg.multi_dot([a, a[0], a.T])
    with refused(ValueError, "multi_dot", "operand 2", "3 rows", "2 columns"):
        linalg.multi_dot([a, a.T, a.T])
    with refused(LinAlgError, "tensorsolve", "(2, 3)", "not square"):
        linalg.tensorsolve(a, np.ones(2))
    with refused(ValueError, "tensorsolve", "2 rows", 3):
        linalg.tensorsolve(np.eye(2), np.ones(3))
    with refused(LinAlgError, "tensorinv", "(6, 1)", "not square"):
        linalg.tensorinv(a)
    with refused(ValueError, "tensorinv", "0 axes"):
        linalg.tensorinv(a, 0)
    with refused(LinAlgError, "tensorinv", "singular"):
        linalg.tensorinv(np.ones((2, 2, 4)))
