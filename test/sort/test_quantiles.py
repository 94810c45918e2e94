"""Medians, quantiles and percentiles, against NumPy."""

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

# Positive, so that nothing cancels. Along a row, Q lands on elements, and halfway after both odd and even ones.
HOST = scattered(6, 13, reach=50) + 60
GAPPED = np.where(np.tri(6, 13, -2), np.float32("nan"), HOST)
Q = np.float32([0, 0.125, 0.3, 0.375, 0.5, 0.99, 1])
METHODS = ["linear", "lower", "higher", "nearest", "midpoint", "inverted_cdf", "averaged_inverted_cdf"]
METHODS += [
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "median_unbiased",
    "normal_unbiased",
]


@full_only
@pytest.mark.parametrize("axis", [None, 0, -1, (1, 0), ()])
def test_medians(axis):
    for host in (HOST, GAPPED):
        assert_same(tl.median(host, axis), np.median(host, axis))
    assert_same(tl.median(HOST, axis, keepdims=True), np.median(HOST, axis, keepdims=True))


@pytest.mark.parametrize(
    "method", ["higher", *(pytest.param(method, marks=full_only) for method in METHODS if method != "higher")]
)
def test_a_float32_q_finds_its_place_in_float32(method):
    host = np.arange(11, dtype=np.float32) ** 2
    for q in (np.arange(21, dtype=np.float32) / 20, np.arange(21) / 20):
        assert_close(tl.quantile(host, q, method=method), np.quantile(host, q, method=method), ulps=4)
        assert_close(tl.nanquantile(host, q, method=method), np.nanquantile(host, q, method=method), ulps=4)
        assert_close(tl.percentile(host, q * 100, method=method), np.percentile(host, q * 100, method=method), ulps=4)


@full_only
@pytest.mark.parametrize("method", METHODS)
def test_each_method_at_each_count(method):
    """Row i has i + 1 numbers."""
    host, q = np.where(np.tri(12, dtype=bool), np.arange(12.0, 0, -1) ** 2, np.nan), np.arange(41) / 40
    assert_close(tl.nanquantile(host, q, 1, method=method), np.nanquantile(host, q, 1, method=method), ulps=4)
    for row in (host[0, :1], host[1, :2], host[9, :10], np.arange(1000.0, 0, -1)):
        for some in (q, q[::10], 0.25):
            assert_close(tl.quantile(row, some, method=method), np.quantile(row, some, method=method), ulps=4)


def test_axes_that_are_apart():
    host = scattered(3, 4, 5)
    assert_same(tl.median(host, (2, 0), keepdims=True), np.median(host, (2, 0), keepdims=True))


@full_only
@pytest.mark.parametrize("method", METHODS)
def test_methods(method):
    assert_close(tl.quantile(GAPPED, Q, 1, method=method), np.quantile(GAPPED, Q, 1, method=method), ulps=4)


@full_only
def test_the_axes_of_q_come_first():
    for q in (0.3, Q[:0], Q[:6].reshape(2, 3)):
        assert_close(tl.quantile(HOST, q, 1, keepdims=True), np.quantile(HOST, q, 1, keepdims=True), ulps=4)
    assert_close(tl.quantile(HOST, tl.asarray(Q), 1), np.quantile(HOST, Q, 1), ulps=4)


@full_only
def test_percentiles():
    assert_close(tl.percentile(HOST, 100 * Q, 1), np.percentile(HOST, 100 * Q, 1), ulps=4)
    assert_close(tl.percentile(HOST, 1, 1), np.percentile(HOST, 1, 1), ulps=4)


@full_only
def test_skipping_nan():
    assert_same(tl.nanmedian(GAPPED, 1), np.nanmedian(GAPPED, 1))
    assert_close(tl.nanquantile(GAPPED, Q, 1), np.nanquantile(GAPPED, Q, 1), ulps=4)
    assert_close(tl.nanpercentile(GAPPED, 100 * Q, 1), np.nanpercentile(GAPPED, 100 * Q, 1), ulps=4)
    assert_same(tl.nanmedian(np.float32([[np.nan] * 3, [1, np.nan, 4]]), 1), np.float32([np.nan, 2.5]))


@full_only
def test_a_list_of_q_is_interpolated_in_double_precision():
    assert_close(tl.quantile(HOST, [0.1, 0.7], 1), np.quantile(HOST, [0.1, 0.7], 1), ulps=4)


def test_extreme_values():
    big = np.finfo(np.float32).max
    host = np.float32([[big, big], [-big, big], [np.inf, np.inf], [1, np.inf]])
    for result in (tl.median(host, 1), tl.quantile(host, 0.5, 1)):
        assert_same(result, np.float32([big, 0, np.inf, np.inf]))


def test_views_and_lazy_inputs():
    for x in layouts(HOST):
        assert_same(tl.median(x, 1), np.median(HOST, 1))


@pytest.mark.parametrize("shape", [(), (1,), (2,), (70_001,)])
def test_awkward_sizes(shape):
    host = scattered(*shape, reach=10**6)
    assert_same(tl.median(host), np.median(host))


def test_no_values_give_nan():
    assert_same(tl.median(HOST[:0], 0), np.full(13, np.nan, np.float32))
    assert_same(tl.quantile(HOST[:0], 1, 0), np.full(13, np.nan, np.float32))


@full_only
@pytest.mark.parametrize("method", METHODS)
def test_other_types_and_skipping_with_each_method(method):
    integers = HOST.astype(np.int8)
    for q in (0.375, [0.125, 0.5], [0, 1]):
        assert_same(tl.quantile(integers, q, 1, method=method), np.quantile(integers, q, 1, method=method))
    assert_close(tl.nanquantile(GAPPED, Q, 1, method=method), np.nanquantile(GAPPED, Q, 1, method=method), ulps=4)


@pytest.mark.parametrize("dtype", DTYPES[1:-2])
def test_result_types(dtype):
    # With no results there is nothing to build.
    host, line = np.ones((0, 3), dtype), np.ones(3, dtype)
    assert tl.median(host, 1).dtype == np.median(line).dtype
    for q in (0.5, 1, [0, 1], [0.5], np.float64(0.5), np.float32([0.5])):
        for name in ("quantile", "percentile"):
            assert getattr(tl, name)(host, q, 1).dtype == getattr(np, name)(line, q).dtype, (name, q)
    for method in METHODS:
        assert tl.quantile(host, [0.5], 1, method=method).dtype == np.quantile(line, [0.5], method=method).dtype


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("quantile(HOST, [0.5, 1.5])", ValueError, ["1.5 is outside 0 to 1"]),
        ("quantile(HOST, np.nan)", ValueError, ["nan"]),
        ("percentile(HOST, 101)", ValueError, ["101 is outside 0 to 100"]),
        ("quantile(HOST, 'half')", TypeError, []),
        ("quantile(HOST, 0.5, method='mean')", ValueError, ["mean", "midpoint", "hazen"]),
        ("median(HOST, 2)", IndexError, ["axis 2"]),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words):
        eval(f"tl.{call}")
