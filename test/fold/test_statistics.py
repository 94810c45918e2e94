"""Weighted means and variances, covariance, correlation and norms, against NumPy."""

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

HOST = scattered(4, 13) + 9
WEIGHTS = scattered(4, 13, reach=2) + 3
ROW = WEIGHTS[0]
REPEATED = np.repeat(HOST, ROW.astype(int), axis=1)
# Rows that rise together, so that no covariance is near 0.
RISING = HOST + 8 * np.arange(13, dtype=np.float32)


@full_only
@pytest.mark.parametrize(
    ("axis", "weights"), [(None, None), (1, None), (None, WEIGHTS), (-1, WEIGHTS), (1, ROW), (0, ROW[:4])]
)
def test_average(axis, weights):
    for keepdims in (False, True):
        mean, total = np.average(HOST, axis, weights, True, keepdims=keepdims)
        assert_close(tl.average(HOST, axis, weights, keepdims=keepdims), mean, ulps=2)
        both = tl.average(HOST, axis, weights, returned=True, keepdims=keepdims)
        assert_close(both[0], mean, ulps=2)
        assert_same(both[1], total)


def test_weights_lie_along_the_axes_in_the_order_given():
    host, weights = scattered(3, 3, 3) + 9, WEIGHTS[:3, :3]
    assert_close(tl.average(host, (2, 1), weights), np.average(host, (2, 1), weights), ulps=2)


def test_weights_that_sum_to_zero_are_refused():
    with pytest.raises(ZeroDivisionError):
        tl.average(HOST, weights=0 * WEIGHTS)


@pytest.mark.parametrize(
    ("values", "order", "norm"),
    [
        ([3e20, 4e20], 2, 5e20),
        ([3e-25, 4e-25], 2, 5e-25),
        ([3e-44, 4e-44], 2, np.hypot(np.float32(3e-44), np.float32(4e-44))),
        ([1e13, 2e13], 2, 5**0.5 * 1e13),
        ([5e-14, 6e-14], 2, 61**0.5 * 1e-14),
        ([3e38, 3e38], 2, np.inf),
        ([np.inf, np.nan], 2, np.nan),
        pytest.param([30, 40], 30, 40.000238, marks=full_only),
        pytest.param([3e-30, 4e-30], -2, 2.4e-30, marks=full_only),
        pytest.param([0, 0], 3, 0, marks=full_only),
    ],
)
def test_a_norm_overflows_or_vanishes_only_if_its_result_does(values, order, norm):
    np.testing.assert_allclose(float(tl.vector_norm(np.float32(values), ord=order)), norm, rtol=1e-6)


@full_only
@pytest.mark.parametrize("ddof", [0, 1])
def test_a_weight_counts_as_so_many_repeats(ddof):
    x = tl.asarray(HOST)
    assert_close(tl.var(x, 1, ddof=ddof, weights=ROW), REPEATED.var(1, ddof=ddof), ulps=4)
    assert_close(tl.std(x, 1, correction=ddof, weights=ROW), REPEATED.std(1, ddof=ddof), ulps=4)
    assert_close(x.var(1, ddof=ddof, weights=ROW), REPEATED.var(1, ddof=ddof), ulps=4)
    assert_close(x.std(1, ddof=ddof, keepdims=True, weights=ROW), REPEATED.std(1, ddof=ddof, keepdims=True), ulps=4)


def test_a_weighted_variance_far_from_zero():
    assert_close(tl.var(HOST + 2**13, 1, weights=ROW), REPEATED.var(1), ulps=4)


@full_only
def test_a_weighted_variance_that_skips_nan():
    gapped, weights = np.where(np.eye(4, 13), np.float32("nan"), HOST), np.append(ROW[:-1], np.float32("nan"))
    repeated = np.repeat(gapped[:, :-1], ROW[:-1].astype(int), axis=1)
    assert_close(tl.nanvar(gapped, 1, weights=weights), np.nanvar(repeated, 1), ulps=4)
    assert_close(tl.nanstd(gapped, 1, weights=weights), np.nanstd(repeated, 1), ulps=4)


@full_only
@pytest.mark.parametrize("options", [{}, {"bias": True}, {"ddof": 3}, {"bias": True, "ddof": 1}, {"y": RISING[0] * 2}])
def test_covariance(options):
    assert_close(tl.cov(RISING, **options), np.cov(RISING, **options), ulps=16)


@full_only
def test_variables_as_columns():
    x, y = tl.asarray(RISING[:3]).T, tl.asarray(RISING[3])
    assert_close(tl.cov(x, rowvar=False), np.cov(RISING[:3]), ulps=16)
    assert_close(tl.cov(x, y, rowvar=False), np.cov(RISING), ulps=16)
    assert_close(tl.corrcoef(x, y, rowvar=False), np.corrcoef(RISING), ulps=16)


@full_only
def test_one_variable_has_rank_0():
    for host in (RISING[0], RISING[:1]):
        assert_close(tl.cov(host), np.cov(host), ulps=16)
    assert_close(tl.cov(RISING[0], RISING[1]), np.cov(RISING[:2]), ulps=16)


@full_only
def test_correlation_stays_within_1():
    lines = np.float32([RISING[0] / 3, RISING[0] * -7, RISING[1]])
    result = tl.corrcoef(lines)
    assert_close(result, np.corrcoef(lines), ulps=16)
    assert abs(np.asarray(result)).max() <= 1


def test_too_few_observations():
    assert_same(tl.cov(RISING[:, :2], ddof=2), np.full((4, 4), np.inf))


@full_only
def test_batches_complex_numbers_and_a_given_type():
    assert_close(tl.cov(RISING.reshape(2, 2, 13)), [np.cov(RISING[:2]), np.cov(RISING[2:])], ulps=16)
    assert_close(tl.cov(RISING, dtype=tl.float32), np.cov(RISING, dtype=np.float32), ulps=16)
    waves = RISING + 1j * WEIGHTS
    assert_close(tl.cov(waves), np.cov(waves), ulps=16)
    assert_close(tl.corrcoef(waves), np.corrcoef(waves), ulps=16)
    assert_close(tl.average(waves, 1, ROW), np.average(waves, 1, ROW), ulps=4)
    assert_close(tl.vector_norm(waves, axis=1), np.linalg.vector_norm(waves, axis=1), ulps=4)


@full_only
@pytest.mark.parametrize("order", [2, 1, 0, 3, -1.5, np.inf, -np.inf])
def test_norms(order):
    host = np.where(np.eye(4, 13) * (order >= 0), 0, HOST - 9.5)
    assert_close(tl.vector_norm(host, axis=1, ord=order), np.linalg.vector_norm(host, axis=1, ord=order), ulps=16)


def test_the_norm_of_all_or_nothing():
    assert_close(tl.vector_norm(HOST, keepdims=True), np.linalg.vector_norm(HOST, keepdims=True), ulps=4)
    assert_same(tl.vector_norm(HOST[:0]), np.float32(0))


@full_only
def test_views_and_lazy_inputs():
    for x in layouts(RISING):
        assert_close(tl.average(x, 1, ROW), np.average(RISING, 1, ROW), ulps=2)
        assert_close(tl.cov(x), np.cov(RISING), ulps=16)
        assert_close(tl.vector_norm(x, axis=1), np.linalg.vector_norm(RISING, axis=1), ulps=4)


@pytest.mark.parametrize("dtype", DTYPES)
def test_result_types(dtype):
    # With no results there is nothing to build.
    host, table = np.ones((0, 2), dtype), np.eye(2, dtype=dtype)
    assert tl.vector_norm(host, axis=1).dtype == np.linalg.vector_norm(table).dtype
    assert tl.cov(host).dtype == tl.corrcoef(host).dtype == np.cov(table).dtype
    assert tl.cov(host, dtype=tl.complex64).dtype == tl.corrcoef(host, dtype=tl.complex64).dtype == tl.complex64
    for weights in (np.ones(2, each) for each in "?ifd"):
        assert {each.dtype for each in tl.average(host, 1, weights, True)} == {np.average(table, 1, weights).dtype}


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("average(HOST, 0, ROW)", ValueError, ["(13)", (4, 13)]),
        ("average(HOST, None, WEIGHTS.T)", ValueError, [(13, 4), (4, 13)]),
        ("var(HOST, 1, weights=1j * ROW)", TypeError, ["real"]),
        ("average(HOST, 2, ROW)", IndexError, ["axis 2"]),
        ("var(HOST, 1, weights=ROW[:5])", ValueError, ["(5)", (4, 13)]),
        ("cov(HOST, HOST.T)", ValueError, [(4, 13), (13, 4)]),
        ("corrcoef(HOST, ROW, rowvar=False)", ValueError, [(4, 13), (13,)]),
        ("cov(HOST, dtype=int)", TypeError, ["int64"]),
        ("vector_norm(HOST, ord=np.nan)", ValueError, ["NaN"]),
        ("vector_norm(HOST, ord='fro')", ValueError, ["fro"]),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words):
        eval(f"tl.{call}")
