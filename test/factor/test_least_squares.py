"""lstsq, pinv and matrix_rank against NumPy's."""

import numpy as np
import pytest
from numpy.linalg import LinAlgError
from support import assert_same, full_only, layouts, refused

import tilefire as tl
from tilefire import linalg

TYPES = [np.float64, *(pytest.param(dtype, marks=full_only) for dtype in (np.float32, np.complex64, np.complex128))]
SIDES = [(1, 1), (5, 5), (7, 3), (3, 7), (40, 3), (6, 1), (1, 6), (67, 45), (301, 70)]


def random(*shape, dtype=np.float64, seed=0):
    parts = np.random.default_rng([seed, *shape]).standard_normal((2, *shape))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


def of_rank(rows, columns, rank, dtype=np.float64):
    """Whole numbers, so that the rank is exact in every type."""
    return np.round(4 * random(rows, rank, dtype=dtype)) @ np.round(4 * random(rank, columns, dtype=dtype, seed=1))


def assert_near(actual, expected, errors):
    """The same shape and type, and within so many rounding errors of the largest element."""
    assert isinstance(actual, tl.Array)
    expected = np.asarray(expected)
    slack = errors * float(np.finfo(expected.dtype).eps) * float(np.abs(expected).max(initial=0))
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=0, atol=slack, strict=True)


def allowance(a):
    """A small multiple of the side, times the condition number of the part that is kept."""
    values = np.linalg.svd(a, compute_uv=False)
    return 4 * max(a.shape) * values[0] / values[np.linalg.matrix_rank(a) - 1]


def check_lstsq(ours, numpys, errors):
    assert isinstance(ours, tuple)
    for index in (0, 1, 3):
        assert_near(ours[index], numpys[index], errors)
    assert_same(ours[2], numpys[2])


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(("rows", "columns"), SIDES)
def test_full_rank(rows, columns, dtype):
    a = random(rows, columns, dtype=dtype)
    for shape in ((rows,), (rows, 2), (rows, 90)):
        b = random(*shape, dtype=dtype, seed=1)
        check_lstsq(linalg.lstsq(a, b), np.linalg.lstsq(a, b), allowance(a))
    assert_near(linalg.pinv(a), np.linalg.pinv(a), allowance(a))
    assert_same(linalg.matrix_rank(a), np.linalg.matrix_rank(a))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(("rows", "columns", "rank"), [(5, 5, 3), (4, 9, 2), (50, 6, 4), (70, 66, 31)])
def test_deficient_rank(rows, columns, rank, dtype):
    a, b = of_rank(rows, columns, rank, dtype), random(rows, 2, dtype=dtype)
    check_lstsq(linalg.lstsq(a, b), np.linalg.lstsq(a, b), allowance(a))
    assert_near(linalg.pinv(a, rtol=None), np.linalg.pinv(a, rtol=None), allowance(a))
    assert int(linalg.matrix_rank(a)) == rank


def test_zeros():
    a, b = np.zeros((9, 2)), np.ones(9)
    check_lstsq(linalg.lstsq(a, b), np.linalg.lstsq(a, b), 0)
    assert_same(linalg.pinv(a), a.T)
    assert int(linalg.matrix_rank(a)) == 0


def test_single_precision_drops_its_own_rounding_errors():
    assert_near(linalg.pinv(np.float32([[3, 1], [6, 2]])), np.float32([[0.06, 0.12], [0.02, 0.04]]), 4)


@full_only
def test_a_long_single_precision_fit_keeps_its_small_singular_values():
    a = np.vander(np.linspace(0, 1, 1_000_000), 3).astype(np.float32)
    x, _, rank, _ = linalg.lstsq(a, a @ np.float32([3, -2, 1]))
    assert int(rank) == 3
    assert_near(x, np.float32([3, -2, 1]), np.sqrt(len(a)))


@pytest.mark.parametrize("rcond", [1e-3, 1e-12, 0, -1, 2])
def test_rcond(rcond):
    a, b = np.diag([1, 1e-2, 1e-6, 3e-16, 1e-20]), np.ones(5)
    check_lstsq(linalg.lstsq(a, b, rcond), np.linalg.lstsq(a, b, rcond), 8)


def test_cutoffs_for_each_matrix():
    a, cutoffs = np.stack([np.diag([8, 0.5, 1e-4])] * 3), [0.1, 1e-3, 1e-9]
    assert_near(linalg.pinv(a, cutoffs), np.linalg.pinv(a, cutoffs), 8)
    assert_near(linalg.pinv(a, rtol=tl.asarray(cutoffs)), np.linalg.pinv(a, cutoffs), 8)
    assert_same(linalg.matrix_rank(a, rtol=cutoffs), [1, 2, 3])
    assert_same(linalg.matrix_rank(a, cutoffs), [2, 2, 3])
    assert_same(linalg.matrix_rank(a[0], cutoffs), [2, 2, 3])
    assert int(linalg.matrix_rank(a[0], 0.5)) == 1


@pytest.mark.parametrize("dtype", TYPES)
def test_hermitian_reads_the_lower_triangle(dtype):
    half = np.round(4 * random(6, 3, dtype=dtype))
    a = (half * np.array([1, -1, 1], dtype)) @ half.conj().T
    spoilt = np.where(np.tri(6, dtype=bool), a, np.nan)
    assert_near(linalg.pinv(spoilt, hermitian=True, rtol=None), np.linalg.pinv(a, rtol=None), allowance(a))
    assert int(linalg.matrix_rank(spoilt, hermitian=True)) == 3


@pytest.mark.parametrize("rows", [4, 30])
@pytest.mark.parametrize(("of_a", "of_b"), [((3,), (3,)), ((2, 1), (3,)), ((), (2,)), ((3,), None)])
def test_stacks_broadcast(of_a, of_b, rows):
    a = random(*of_a, rows, 3)
    a[..., 2] = a[..., 0]
    b = random(rows) if of_b is None else random(*of_b, rows, 2, seed=1)
    x, residuals, rank, values = linalg.lstsq(a, b)
    inverse = np.linalg.pinv(a, rtol=None)
    assert_near(x, inverse @ b, 20 * rows)
    assert_near(residuals, np.sum((a @ inverse @ b - b) ** 2, axis=-min(b.ndim, 2)), 20 * rows)
    assert_same(rank, np.full(of_a, 2, np.int32))
    assert_near(values, np.linalg.svdvals(a), 4 * rows)


@full_only
def test_views():
    a, b = np.round(8 * random(20, 3)), np.round(8 * random(20, 2))
    for x, y in zip(layouts(a), layouts(b), strict=True):
        check_lstsq(linalg.lstsq(x, y), np.linalg.lstsq(a, b), allowance(a))
        assert_near(linalg.pinv(x), np.linalg.pinv(a), allowance(a))
        assert int(linalg.matrix_rank(x)) == 3
    assert_same(linalg.matrix_rank(tl.broadcast_to(tl.asarray(b[0]), (4, 3, 2))), [1] * 4)


@full_only
@pytest.mark.parametrize(("of_a", "of_b"), ["if", "?B", "fd", "fF", "Fd"])
def test_mixed_types(of_a, of_b):
    a, b = np.array([[1, 0], [1, 1], [0, 1]], of_a), np.array([1, 2, 4], of_b)
    check_lstsq(linalg.lstsq(a, b), np.linalg.lstsq(a, b), 20)
    assert_near(linalg.pinv(a), np.linalg.pinv(a), 20)


@pytest.mark.parametrize(("rows", "columns", "sides"), [(0, 0, 1), (0, 3, 2), (3, 0, 2), (9, 2, 0), (2, 3, 0)])
def test_empty_matrices(rows, columns, sides):
    a, b = random(rows, columns), random(rows, sides)
    check_lstsq(linalg.lstsq(a, b), np.linalg.lstsq(a, b), 40)
    assert_near(linalg.pinv(a), np.linalg.pinv(a), 40)
    assert int(linalg.matrix_rank(a)) == min(rows, columns)


def test_empty_stacks():
    a = np.ones((0, 9, 2))
    assert [each.shape for each in linalg.lstsq(a, np.ones((9, 3)))] == [(0, 2, 3), (0, 3), (0,), (0, 2)]
    assert linalg.pinv(a).shape == (0, 2, 9)
    assert linalg.matrix_rank(a).shape == (0,)


@pytest.mark.parametrize("dtype", TYPES)
def test_the_ends_of_the_range(dtype):
    a, b = random(30, 3, dtype=dtype), random(30, dtype=dtype)
    x, limits = np.linalg.lstsq(a, b)[0], np.finfo(dtype)
    for scale in (2.0 ** (limits.maxexp - 2), 2.0 ** (limits.minexp + 12)):
        assert_near(linalg.lstsq(a * scale, b * scale)[0], x, allowance(a))
        assert int(linalg.matrix_rank(a * scale)) == 3
    assert_near(linalg.pinv(a * scale), np.linalg.pinv(a) / scale, allowance(a))
    assert_same(linalg.lstsq(a * scale, 0 * b)[0], 0 * x)


@pytest.mark.parametrize("rows", [4, 30])
def test_a_nan_spoils_only_its_own_column(rows):
    a, b = random(rows, 3), random(rows, 3, seed=1)
    expected = np.linalg.lstsq(a, b[:, 2])[0]
    b[1, :2] = np.nan, np.inf
    x, residuals, _, _ = linalg.lstsq(a, b)
    assert np.isnan(np.asarray(x)[:, :2]).all()
    assert np.isnan(np.asarray(residuals)).tolist() == [True, True, False]
    assert_near(x[:, 2], expected, allowance(a))


def test_the_rank_of_vectors_and_numbers():
    assert [int(linalg.matrix_rank(x)) for x in ([0.0, 2.0], [0.0, 0.0], [], 3.0)] == [1, 0, 0, 1]


def test_errors():
    a = np.ones((2, 3, 9, 2))
    a[1, 2, 0, 0] = np.nan
    for function in (linalg.pinv, linalg.matrix_rank, lambda x: linalg.lstsq(x, np.ones(9))):
        with refused(LinAlgError, "matrix (1, 2)", "NaN"):
            function(a)
    with refused(LinAlgError, "lstsq", "(3,)", "at least 2"):
        linalg.lstsq(np.ones(3), np.ones(3))
    with refused(LinAlgError, "lstsq", "(4,)", "9 rows"):
        linalg.lstsq(a, np.ones(4))
    with refused(ValueError, "lstsq", "broadcast"):
        linalg.lstsq(a, np.ones((5, 9, 1)))
    with refused(LinAlgError, "pinv", "not square"):
        linalg.pinv(a, hermitian=True)
    with refused(ValueError, "pinv", "(4)", "(2, 3)"):
        linalg.pinv(a, np.ones(4))
    with refused(TypeError, "matrix_rank", "complex"):
        linalg.matrix_rank(a, 1j)
    with refused(ValueError, "rcond", "rtol"):
        linalg.pinv(a, 0.1, rtol=None)
    with refused(ValueError, "tol", "rtol"):
        linalg.matrix_rank(a, 0.1, rtol=0.1)
