"""Distinct elements, membership, unions and intersections, against NumPy."""

import itertools

import numpy as np
import pytest
from support import assert_all_same, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

HOST = scattered(5, 13, reach=20)
GAPPED = np.where(np.eye(5, 13, 3), np.float32("nan"), HOST)
EVERYTHING = {"return_index": True, "return_inverse": True, "return_counts": True}


@full_only
@pytest.mark.parametrize("equal_nan", [True, False])
def test_each_choice_of_results(equal_nan):
    assert_same(tl.unique(GAPPED, equal_nan=equal_nan), np.unique(GAPPED, equal_nan=equal_nan))
    values, *others = np.unique(GAPPED, **EVERYTHING, equal_nan=equal_nan)
    for wanted in list(itertools.product([False, True], repeat=3))[1:]:
        assert_all_same(tl.unique(GAPPED, *wanted, equal_nan=equal_nan), [values, *itertools.compress(others, wanted)])


def test_the_standards_names():
    expected = np.unique_all(GAPPED)
    assert_same(tl.unique_values(GAPPED), expected.values)
    for name in ("unique_counts", "unique_inverse", "unique_all"):
        result = getattr(tl, name)(GAPPED)
        assert result._fields == getattr(np, name)(GAPPED)._fields
        assert_all_same(result, [getattr(expected, field) for field in result._fields])


@pytest.mark.parametrize("shape", [(), (0,), (2, 0), (1,), (70_001,)])
def test_awkward_sizes(shape):
    host = scattered(*shape, reach=9000)
    assert_all_same(tl.unique(host, **EVERYTHING), np.unique(host, **EVERYTHING))


def test_views_and_lazy_inputs():
    for x in layouts(HOST):
        assert_all_same(tl.unique(x, return_index=True), np.unique(HOST, return_index=True))


@full_only
@pytest.mark.parametrize(("shape", "axis"), [((41, 3), 0), ((3, 41), -1), ((0, 3), 0)])
def test_distinct_slices(shape, axis):
    host = scattered(*shape, reach=1)
    assert_all_same(tl.unique(host, **EVERYTHING, axis=axis), np.unique(host, **EVERYTHING, axis=axis))


@full_only
def test_slices_that_hold_nan():
    rows = np.float32([[1, np.nan], [0, 2], [1, np.nan], [0, 2]])
    for equal_nan in (True, False):
        ours = tl.unique(rows, return_counts=True, axis=0, equal_nan=equal_nan)
        assert_all_same(ours, (rows[[1, 0, 2]], [2, 1, 1]))


@full_only
@pytest.mark.parametrize("dtype", ["?", "i1", "u8", "f2", "c8"])
def test_other_types(dtype):
    host = (scattered(99, reach=2) + 1j * scattered(99, reach=1) if dtype == "c8" else abs(HOST)).astype(dtype)
    assert_all_same(tl.unique(host, **EVERYTHING), np.unique(host, **EVERYTHING))


@full_only
@pytest.mark.parametrize("count", [0, 1, 5, 33, 1001])
def test_isin(count):
    members = scattered(count, reach=15 + count)
    members[2:3] = np.nan
    assert_same(tl.isin(GAPPED, members), np.isin(GAPPED, members))
    assert_same(tl.isin(GAPPED, members, invert=True), np.isin(GAPPED, members, invert=True))
    assert_same(tl.isin(GAPPED[:0], members), np.zeros((0, 13), bool))


@full_only
def test_union_and_intersection():
    other = np.append(scattered(40, reach=30), np.float32("nan"))
    for first, second in [(GAPPED, other), (other, GAPPED), (HOST, other[:0]), (HOST, other + 100)]:
        assert_same(tl.union1d(first, second), np.union1d(first, second))
        assert_same(tl.intersect1d(first, second), np.intersect1d(first, second))
        assert_all_same(tl.intersect1d(first, second, False, True), np.intersect1d(first, second, False, True))


def test_result_types():
    first, second = np.zeros(0, np.int8), np.zeros(0, np.uint8)
    assert tl.union1d(first, second).dtype == tl.intersect1d(first, second).dtype == tl.int16


@pytest.mark.parametrize(
    ("call", "error"),
    [("unique(HOST, axis=2)", IndexError)],
)
def test_refusals(call, error):
    with refused(error):
        eval(f"tl.{call}")
