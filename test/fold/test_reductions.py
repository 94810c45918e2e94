"""Reductions and scans: each name, each option, and each result type."""

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, full_only

import tilefire as tl

# Sums and products of these are exact, and no two functions agree on them.
HOST = np.float32([[3, -1, 0.5, 2, 4], [0, 2, -4, 8, 1], [0, 0, 0, 0, 0]])
GAPPED = np.where(np.eye(3, 5, 1), np.float32("nan"), HOST)

SKIPPING = ["sum", "prod", "mean", "var", "std", "min", "max", "argmin", "argmax", "cumsum", "cumprod"]


def check(name, result, expected):
    if name in ("var", "std", "mean"):
        assert_close(result, expected, ulps=4)
    else:
        assert_same(result, expected)


@full_only
@pytest.mark.parametrize("name", [*SKIPPING, "any", "all"])
def test_functions_and_methods(name):
    for host in (HOST, GAPPED):
        x, expected = tl.asarray(host), getattr(np, name)(host, axis=1)
        check(name, getattr(tl, name)(x, axis=1), expected)
        check(name, getattr(x, name)(-1), expected)


@full_only
@pytest.mark.parametrize("name", SKIPPING)
def test_skipping_nan(name):
    check(name, getattr(tl, f"nan{name}")(GAPPED, axis=1), getattr(np, f"nan{name}")(GAPPED, axis=1))


@full_only
def test_counting():
    assert_same(tl.count_nonzero(GAPPED, axis=1), np.count_nonzero(GAPPED, axis=1))
    assert tl.count_nonzero(GAPPED, axis=1, skip_nan=True).tolist() == [4, 3, 0]
    assert tl.any(GAPPED, axis=1, skip_nan=True).tolist() == [True, True, False]


@pytest.mark.parametrize("axis", [None, 0, (1, 0), (-1,), ()])
def test_axes(axis):
    for keepdims in (False, True):
        assert_same(tl.asarray(HOST).sum(axis, keepdims=keepdims), HOST.sum(axis, keepdims=keepdims))


def test_without_an_axis_the_array_is_flattened():
    assert_same(tl.argmax(HOST), HOST.argmax())
    assert_same(tl.cumsum(HOST), HOST.cumsum())


def test_degrees_of_freedom():
    x = tl.asarray(HOST)
    for result in (tl.var(x, 1, correction=1), tl.var(x, 1, ddof=1), x.var(1, ddof=1)):
        assert_close(result, HOST.var(1, ddof=1), ulps=4)
    assert_close(x.std(1, ddof=1.5), HOST.std(1, ddof=1.5), ulps=4)


def test_a_given_type():
    assert_same(tl.sum(np.int8([100, 100, 100]), dtype=tl.int8), np.int8(44))


@pytest.mark.parametrize("name", [*SKIPPING, "any", "all", "count_nonzero"])
def test_result_types(name):
    # With no results there is nothing to build.
    for dtype in DTYPES:
        host = np.ones((0, 2), dtype)
        if dtype.kind != "c" or name[-3:] not in ("min", "max"):
            assert_same(getattr(tl, name)(host, axis=1), getattr(np, name)(host, axis=1))
        if name in ("sum", "prod", "mean", "cumsum", "cumprod"):
            assert getattr(tl.asarray(host), name)(1, dtype=tl.complex64).dtype == tl.complex64


@full_only
def test_scan():
    assert_same(tl.scan(HOST, "min"), np.minimum.accumulate(HOST, 1))
    assert_same(tl.scan(HOST, "max", axis=0), np.maximum.accumulate(HOST, 0))
    assert_same(tl.scan(HOST, "sum", exclusive=True), HOST.cumsum(1) - HOST)
    assert_same(tl.scan(HOST, "sum", reverse=True), HOST[:, ::-1].cumsum(1)[:, ::-1])


def test_the_standards_scans():
    assert_same(tl.cumulative_sum(HOST, axis=1), HOST.cumsum(1))
    assert tl.cumulative_sum(HOST[0], include_initial=True).tolist() == [0, 3, 2, 2.5, 4.5, 8.5]
    assert tl.cumulative_prod(HOST[:1], axis=-1, include_initial=True).tolist() == [[1, 3, -3, -1.5, -3, -12]]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("sum(HOST, (0, 0))", ValueError),
        ("sum(HOST, (0, -2))", ValueError),
        ("sum(HOST, 1.0)", TypeError),
        ("argmax(HOST, (0, 1))", TypeError),
        ("min(HOST[:0])", ValueError),
        ("var(HOST, ddof=1, correction=1)", ValueError),
        ("scan(HOST, 'mean')", ValueError),
        ("cumulative_sum(HOST)", ValueError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        eval(f"tl.{call}")
