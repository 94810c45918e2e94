"""Combiners of the user's own, against NumPy. combiner_test.c tries every shape of kernel."""

import pickle

import numpy as np
import pytest
from support import DTYPES, assert_same, counting, full_only, layouts, refused, scattered

import tilefire as tl

last_nonzero = tl.combiner("b ? b : a", 0, "last_nonzero")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"state": "T low, T high"}, ["inputs are 1", "fields 2", "lift"]),
        ({"state": "T a"}, ['"a"', "name"]),
        ({"state": "T x", "lift": "x * x"}, ['"x"', "name of an input"]),
        ({"inputs": "T x, T y", "state": "T low, T high"}, ["combine never assigns", '"low"']),
        ({"inputs": "float x"}, ["no input", "T"]),
        ({"result": "float32 y"}, ["result", "type alone"]),
        ({"finish": "T half = value / 2; half;"}, ["finish", "must return"]),
        ({"finish": ""}, ["finish", "empty"]),
    ],
)
def test_bad_definitions(arguments, words):
    with refused(ValueError, *words):
        tl.combiner("a + b", "0", **arguments)


def test_an_infinite_identity_is_refused_for_integers():
    with refused(TypeError, "INFINITY", "i32", "T_HIGHEST"):
        tl.combiner("min(a, b)", np.inf).reduce(tl.ones(3, tl.int32))


def test_a_state_that_is_too_large():
    fields = "c = d = e = f = g = 0;"
    large = tl.combiner(fields, fields, state=", ".join(f"complex128 {name}" for name in "cdefg"), lift=fields)
    with refused(ValueError if tl.default_device().info.has_f64 else TypeError):
        large.reduce(tl.ones(3, tl.float32))


@full_only
def test_an_error_names_the_piece_and_the_line():
    with pytest.raises(ValueError, match=r"(?s)total combine:2:5.*'c'"):
        tl.combiner("a\n  + c", "0", "total").reduce(tl.ones(0))


@full_only
@pytest.mark.parametrize("dtype", [dtype for dtype in DTYPES if dtype.kind != "c"], ids=str)
def test_each_type(dtype):
    least = tl.combiner("a < b ? a : b", "T_HIGHEST", commutes=True)
    host = scattered(3, 50, reach=100).astype(np.int8).astype(dtype)
    assert_same(least.reduce(host, axis=1), host.min(axis=1))
    assert_same(least.scan(host), np.minimum.accumulate(host, axis=1))


@full_only
def test_order_is_row_major_in_any_layout():
    host = counting(4, 5, 6) * (scattered(4, 5, 6) > 3)

    def last(rows):
        return np.array([[0, *row[row != 0]][-1] for row in rows], np.int32)

    for x in layouts(host):
        assert_same(last_nonzero.reduce(x), last(host.reshape(1, -1))[0])
        assert_same(last_nonzero.reduce(x, axis=(2, 0)), last(host.transpose(1, 0, 2).reshape(5, -1)))
        assert_same(last_nonzero.scan(x, axis=1)[:, -1].ravel(), last(host.transpose(0, 2, 1).reshape(-1, 5)))
    assert_same(last_nonzero.reduce(host[:, :0], axis=1, keepdims=True), np.zeros((4, 1, 6), np.int32))
    assert_same(pickle.loads(pickle.dumps(last_nonzero)).reduce(np.int32(7)), np.int32(7))
    with pytest.raises(np.exceptions.AxisError):
        last_nonzero.scan(host, axis=3)


@full_only
def test_inputs_broadcast_and_fuse():
    place_of_best = tl.combiner(
        "const bool later = b.best > a.best; best = later ? b.best : a.best; at = later ? b.at : a.at;",
        "best = T_LOWEST; at = -1;",
        inputs="T x, int64 place",
        state="T best, int64 at",
        finish="at",
    )
    host = scattered(40, 70, reach=50)
    x, square = tl.asarray(host), tl.elementwise("T x", "T y", "x * x")
    before = tl.stats()["launches"]
    places = place_of_best.reduce(square(x - 1), tl.arange(70), axis=1)
    assert tl.stats()["launches"] - before == 1
    assert_same(places, ((host - 1) ** 2).argmax(axis=1))


@full_only
def test_a_finish_with_a_type_and_math_of_its_own():
    geometric_mean = tl.combiner(
        "logs = a.logs + b.logs; count = a.count + b.count;",
        "logs = 0; count = 0;",
        inputs="float32 x",
        state="float32 logs, uint count",
        lift="logs = log2(x); count = 1;",
        finish="rint(exp2(logs / count))",
        result="int16",
        commutes=True,
    )
    assert_same(geometric_mean.reduce(np.array([[2, 8, 32], [3, 3, 3]], np.uint8), axis=1), np.array([8, 3], np.int16))


@full_only
def test_of_a_reduction_that_is_still_waiting():
    host = scattered(600, 512)
    x = tl.asarray(host)
    centred = x - x.max(axis=1, keepdims=True) + x.min(axis=1, keepdims=True)
    expected = host - host.max(axis=1, keepdims=True) + host.min(axis=1, keepdims=True)
    assert_same(tl.combiner("a + b", 0).reduce(centred, axis=1), expected.sum(axis=1))
