"""Matrices that are exactly singular, or whose elements lie at the ends of their type's range."""

import numpy as np
import pytest
from support import full_only, refused

import tilefire as tl


@full_only
@pytest.mark.parametrize("count", [1, 70_000])
@pytest.mark.parametrize("matrix", [[[1, 2], [3, 6]], [[2, 3], [6, 9]], [[9, 3], [3, 1]]], ids=str)
def test_proportional_rows_are_singular_in_a_stack_of_any_size(matrix, count):
    stack = tl.asarray(np.tile(np.float64(matrix), (count, 1, 1)))
    assert not tl.linalg.det(stack).any()
    with refused(tl.linalg.LinAlgError, "(0)", "singular"):
        tl.linalg.inv(stack)


@full_only
@pytest.mark.parametrize("n", [2, 70])
def test_subnormal_pivots_are_divided_by(n):
    whole, tiny = np.eye(n) * 64 + np.eye(n, k=-1) * 32, 2.0**-1050
    sign, logarithm = tl.linalg.slogdet(whole * tiny)
    assert (float(sign), float(logarithm)) == (1, pytest.approx(n * np.log(64 * tiny)))
    for solve in (tl.linalg.solve, lambda a, b: tl.linalg.solve_triangular(a, b, lower=True)):
        assert solve(whole * tiny, whole.sum(1) * tiny).tolist() == [1] * n


@full_only
def test_a_tall_matrix_may_have_a_column_whose_length_overflows():
    values = tl.linalg.svdvals([[1e308, 1e300], [1e308, 2e300], [1e308, 3e300], [1e308, 3e300]])
    assert values.tolist() == [np.inf, pytest.approx(2.75**0.5 * 1e300)]


@full_only
def test_a_hermitian_diagonal_has_no_imaginary_part():
    a = np.diag([complex(2, np.nan), complex(4, 1e300)])
    np.testing.assert_allclose(np.asarray(tl.linalg.pinv(a, hermitian=True)), np.diag([0.5, 0.25]))


@full_only
def test_scipys_cutoffs():
    a = np.diag([4.0, 0.01])
    assert tl.linalg.pinv(a, atol=0.1, check_finite=True).tolist() == [[0.25, 0], [0, 0]]
    assert int(tl.linalg.lstsq(a, [1.0, 1], cond=0.1, check_finite=True)[2]) == 1


@full_only
@pytest.mark.parametrize("side", [3, 50])
def test_a_nan_reaches_all_of_a_factor_that_depends_on_it(side):
    a = np.eye(side, dtype=np.float32) + 1
    a[0, 0] = np.nan
    lower = np.tri(side, dtype=bool)
    assert np.isnan(tl.linalg.cholesky(a)).tolist() == lower.tolist()
    assert np.isnan(tl.linalg.qr(a).R).tolist() == lower.T.tolist()
    assert np.isnan(tl.linalg.qr(a).Q).all()
