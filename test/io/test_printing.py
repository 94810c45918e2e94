"""Print options and NumPy's forms of text, against NumPy."""

import numpy as np
import pytest
from support import DTYPES, counting, full_only

import tilefire as tl

OPTIONS = [
    {},
    {"precision": 3, "suppress": True},
    {"threshold": 5, "edgeitems": 1, "linewidth": 38},
    {"threshold": 0, "sign": "+", "floatmode": "fixed"},
    {"formatter": {"all": "<{}>".format}},
    {"legacy": "1.25"},
]


def assert_prints_as_numpy(host):
    x = tl.asarray(host)
    for options in OPTIONS:
        with tl.printoptions(**options):
            for name in ("array2string", "array_str", "array_repr"):
                assert getattr(tl, name)(x) == getattr(np, name)(x) == getattr(np, name)(host)


@pytest.mark.parametrize("shape", [(), (0, 3), (7,), (8,), (2000,), (40, 40), (9, 2, 70)])
def test_shapes(shape):
    assert_prints_as_numpy(np.asarray(counting(*shape) ** 2 / 7))


@full_only
@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_types(dtype):
    assert_prints_as_numpy(counting(35, 35, dtype=dtype))


def test_arguments():
    host = np.array([1e-9, 2 / 3, np.nan, 4] * 5)
    x = tl.asarray(host)
    for edge in (0, 2):
        given = {"threshold": 4, "edgeitems": edge, "sign": " ", "floatmode": "fixed", "suffix": ")"}
        options = (20, 2, True, ";", "f(")
        assert tl.array2string(x, *options, **given) == np.array2string(host, *options, **given)
    assert tl.array_str(x, 20, 2, True) == np.array_str(host, 20, 2, True)
    assert tl.array_repr(x, 20, 2, True) == np.array_repr(host, 20, 2, True)


@pytest.mark.parametrize("library", [tl, np])
def test_options_govern_str_and_repr(library):
    x = tl.asarray([[1e-9, 2 / 3], [10, 4]])
    plain = str(x)
    assert plain == tl.to_text(x)
    with library.printoptions():
        library.set_printoptions(precision=3, suppress=True)
        assert tl.get_printoptions()["precision"] == 3
        assert str(x) == f"{x}" == "[[ 0.   ,  0.667],\n [10.   ,  4.   ]]"
        assert repr(x) == "Array([[ 0.   ,  0.667],\n       [10.   ,  4.   ]], dtype=float64)"
    assert str(x) == plain


def test_only_what_is_shown_is_fetched():
    x = tl.broadcast_to(tl.arange(10**6), (10**6, 10**6))
    with tl.printoptions(edgeitems=1):
        assert str(x) == "[[     0, ..., 999999],\n ...,\n [     0, ..., 999999]]"
