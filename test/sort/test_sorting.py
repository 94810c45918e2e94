"""Sorting, top-k and searching, against NumPy's stable sort."""

import numpy as np
import pytest
from support import DTYPES, assert_all_same, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

HOST = scattered(5, 13, reach=4)
HOST[1, 2] = HOST[1, 9] = HOST[3, 0] = np.nan


def order(host, axis=-1, descending=False):
    """Negating leaves NaN last, and ties as they were."""
    return np.argsort(-host if descending else host, axis, stable=True)


@pytest.mark.parametrize(
    ("dtype", "bits"),
    [("u4", 32), *(pytest.param(*each, marks=full_only) for each in [("f4", 32), ("f8", 64), ("i8", 33), ("i4", 11)])],
)
def test_long_lines_of_every_bit(dtype, bits):
    """A CPU sorts these by wider digits."""
    words = np.random.default_rng(bits).integers(0, 2**bits, (2, 2**17 + 3), f"u{np.dtype(dtype).itemsize}")
    host = words.view(dtype)
    assert_same(tl.argsort(host), order(host))


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("axis", [-1, 0, None])
def test_sort_and_argsort(axis, descending):
    places = order(HOST, axis, descending)
    assert_same(tl.argsort(HOST, axis=axis, descending=descending), places)
    assert_same(tl.sort(HOST, axis=axis, descending=descending), np.take_along_axis(HOST, places, axis))


@pytest.mark.parametrize("shape", [(1,), (2,), (257,), (70_001,), (3, 5003), (1001, 3)])
def test_awkward_sizes(shape):
    host = scattered(*shape, reach=3000) / np.float32(7)
    assert_same(tl.sort(host), np.sort(host))
    assert_same(tl.argsort(host), order(host))


def test_views_and_lazy_inputs():
    for x in layouts(HOST):
        assert_same(tl.sort(x), np.sort(HOST))
    assert_same(tl.sort(tl.broadcast_to(HOST[0], (3, 13))), np.sort(HOST[[0, 0, 0]]))


@full_only
@pytest.mark.parametrize("dtype", DTYPES[:-2])
def test_every_real_type(dtype):
    host = scattered(3, 301, reach=100, dtype=np.int8).astype(dtype)
    assert_same(tl.sort(host), np.sort(host))
    assert_same(tl.argsort(host), order(host))


@pytest.mark.parametrize("shape", [(0,), (0, 3), (3, 0)])
def test_empty_arrays(shape):
    for dtype in DTYPES[:-2]:
        host = np.zeros(shape, dtype)
        assert_same(tl.sort(host), host)
        assert_same(tl.argsort(host), order(host))
        assert_all_same(tl.sort_by_key(host, host), (host, host))
        assert_all_same(tl.topk(host, 0), (host[..., :0], order(host)[..., :0]))


def test_numpys_arguments_and_the_methods():
    x = tl.asarray(HOST)
    assert_same(tl.sort(x, -1, "quicksort"), np.sort(HOST))
    assert_same(tl.argsort(x, kind="stable", stable=None), order(HOST))
    assert_same(x.argsort(0, descending=True), order(HOST, 0, descending=True))
    assert_same(tl.sort(np.float32(3), axis=None), np.float32([3]))


def test_sorting_in_place_shows_through_views():
    x, host = tl.asarray(HOST), HOST.copy()
    earlier = x + 1
    assert x[1:3].sort() is None
    x[4].sort(descending=True)
    host[1:3].sort()
    host[4, ::-1].sort()
    assert_same(x, host)
    assert_same(earlier, HOST + 1)


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("axis", [-1, 0])
def test_sort_by_key(axis, descending):
    values, places = scattered(5, 13, reach=99, dtype=np.int32), order(HOST, axis, descending)
    expected = [np.take_along_axis(host, places, axis) for host in (HOST, values)]
    assert_all_same(tl.sort_by_key(HOST, values, axis=axis, descending=descending), expected)


def test_one_vector_of_keys_orders_every_line():
    keys, values = HOST[:, 0], scattered(5, 13, dtype=np.int32)
    assert_all_same(tl.sort_by_key(keys, values, axis=0), (np.sort(keys), values[order(keys)]))


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize(("k", "axis"), [(0, 1), (1, 1), (12, -1), (13, 1), (2, 0)])
def test_topk(k, axis, largest):
    places = order(HOST, axis, largest).take(range(k), axis)
    assert_all_same(tl.topk(HOST, k, axis=axis, largest=largest), (np.take_along_axis(HOST, places, axis), places))


def test_topk_of_a_long_line_takes_the_earliest_of_equals():
    host = scattered(100_003, reach=5000)
    host[[5, 77, -1]] = np.nan, np.nan, 6000
    places = order(host, descending=True)[:25]
    assert_all_same(tl.topk(host, 25), (host[places], places))


@pytest.mark.parametrize("side", ["left", "right"])
def test_searchsorted(side):
    line, lines, sought = np.sort(HOST[1]), np.sort(HOST), np.ascontiguousarray(HOST[::-1, :6])
    assert_same(tl.searchsorted(line, HOST, side=side), np.searchsorted(line, HOST, side))
    assert_same(tl.asarray(line).searchsorted(line[3], side), np.searchsorted(line, line[3], side))
    assert_same(tl.searchsorted(HOST[1], HOST, side, order(HOST[1]).tolist()), np.searchsorted(line, HOST, side))

    each = np.array([np.searchsorted(*pair, side) for pair in zip(lines, sought, strict=True)])
    assert_same(tl.searchsorted(lines, sought, side), each)
    assert_same(tl.searchsorted(tl.asarray(lines).T, tl.asarray(sought).T, side, axis=0).T, each)
    assert_same(tl.searchsorted(HOST, sought, side, sorter=order(HOST)), each)


def test_searching_compares_in_the_common_type():
    line = np.float32([0, 0.1, 1])
    assert_same(tl.searchsorted(line, 0.1, "right"), np.searchsorted(line, 0.1, "right"))


def test_searching_with_nothing():
    assert_same(tl.searchsorted(HOST[0, :0], HOST[0]), np.zeros(13, np.int64))
    assert_same(tl.searchsorted(HOST[0], HOST[:0]), np.zeros((0, 13), np.int64))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("sort(HOST, 2)", IndexError, ["axis 2"]),
        ("sort(np.float32(1))", IndexError, []),
        ("sort(HOST, kind='bubble')", ValueError, ["bubble", "stable"]),
        ("asarray(HOST).sort(None)", TypeError, []),
        ("broadcast_to(HOST[0], (2, 13)).sort()", ValueError, ["broadcast"]),
        ("sort_by_key(HOST[:2], HOST)", ValueError, [(2, 13), (5, 13)]),
        ("topk(HOST, 14)", ValueError, [14, 13]),
        ("topk(HOST, -1)", ValueError, [-1]),
        ("topk(HOST, 2**64 + 1)", ValueError, ["k"]),
        ("searchsorted(HOST, HOST[:2])", ValueError, [(5, 13), (2, 13)]),
        ("searchsorted(HOST[0], 1, 'middle')", ValueError, ["middle"]),
        ("searchsorted(HOST[0], 1, sorter=[0, 1])", ValueError, [(2,), (13,)]),
        ("searchsorted(HOST[0], 1, sorter=[13] * 13)", IndexError, [13]),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words):
        eval(f"tl.{call}")
