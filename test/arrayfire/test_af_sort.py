"""Sorting and sets, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, counting, f32, full_only, refused, s32, scattered, u32
from layer import c, upload

HOST = scattered(5, 4, reach=2)


@pytest.mark.parametrize(("dim", "ascending"), [(0, True), (0, False), (1, True)])
def test_sorting_is_stable(dim, ascending):
    order = np.argsort(HOST if ascending else -HOST, dim, stable=True)
    x, expected, values = upload(HOST), np.take_along_axis(HOST, order, dim), counting(5, 4)
    assert_same(af.sort(x, dim, ascending), expected)
    assert_same(af.sort_index(x, dim, ascending), (expected, u32(order)))
    assert_same(c.af_sort_by_key(x, values, dim, ascending), (expected, np.take_along_axis(values, order, dim)))


@pytest.mark.parametrize(("order", "sign"), [(0, -1), (1, 1), (2, -1), (5, 1), (6, -1)])
def test_top_k(order, sign):
    found = np.argsort(sign * HOST, 0, stable=True)[:3]
    assert_same(c.af_topk(HOST, 3, 0, order), (np.take_along_axis(HOST, found, 0), u32(found)))


def test_top_k_finds_the_first_long_dim():
    assert_same(af.topk(upload(f32([[1, 5, 2, 4, 3]])), 2, -1), (f32([[5, 4]]), u32([[1, 3]])))


@pytest.mark.parametrize("promised", [False, True])
def test_sets(promised):
    a, b = f32([5, 1, 3, 1, 9, 5]), f32([9, 2, 2, 5])
    assert_same(af.set_unique(upload(np.sort(a) if promised else a), promised), np.unique(a))
    x, y = (upload(np.unique(host) if promised else host) for host in (a, b))
    assert_same(af.set_union(x, y, promised), np.union1d(a, b))
    assert_same(af.set_intersect(x, y, promised), np.intersect1d(a, b))


@full_only
def test_a_sorted_set_keeps_its_order():
    for given, expected in [
        ([9, 5, 5, 1, 1], [9, 5, 1]),
        ([2, 2], [2]),
        ([2], [2]),
        ([], []),
        ([1, np.nan, np.nan], [1, np.nan]),
    ]:
        assert_same(c.af_set_unique(f32(given), True), f32(expected))


def test_empty_sets():
    x, nothing = upload(f32([3, 1, 3])), upload(s32([]))
    assert_same((af.set_union(nothing, x), af.set_union(x, nothing)), (f32([1, 3]), f32([1, 3])))
    assert_same((af.set_intersect(x, nothing), af.set_unique(nothing)), (f32([]), s32([])))


def test_refusals():
    for k in (0, 6):
        with refused(af.ERR.ARG, "k", k):
            c.af_topk(HOST, k, 0, 0)
    with refused(af.ERR.SIZE, "differ"):
        c.af_sort_by_key(HOST, HOST.T, 0, True)
    with refused(af.ERR.DIFF_TYPE, "f32", "s32"):
        c.af_set_union(f32([1]), s32([1]), False)
