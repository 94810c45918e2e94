"""Keys and values that random ones would seldom hit, and the functions that index."""

import numpy as np
import pytest
from support import assert_same, counting, full_only

import tilefire as tl

HOST = counting(2, 3, 4)

KEYS = [
    "()",
    "np.uint8(1), np.int64(-1)",
    "-2**70:2**70",
    "2**70:-2**70:-1",
    "-2**63::-1",
    ":-2**63",
    "::2**70",
    "::-2**63",
    "xp.asarray(1):",
    "xp.asarray(1)",
    "True",
    "False",
    "np.True_, 1",
    "..., xp.asarray(False)",
    "True, [1, 0]",
    "[]",
    ":, []",
    "[True, False]",
    "range(2), (2, 0)",
    "0, :, [3, 1]",
    "[1], ..., [2], None",
    "np.uint8([1, 0])",
    "np.array([1, 0], '>i8')",
    "x > 20",
    "xp.nonzero(x > 20)",
]


@full_only
@pytest.mark.parametrize("key", KEYS)
def test_keys(key):
    x, host = tl.asarray(HOST), HOST.copy()
    ours, numpys = (eval(f"np.s_[{key}]", {"np": np, "xp": xp, "x": array}) for xp, array in [(tl, x), (np, host)])
    assert_same(x[ours], host[numpys])
    x[ours] = host[numpys] = -1
    assert_same(x, host)


@pytest.mark.parametrize(
    "key",
    [
        "2", "-3", "2**64", "-2**63", "[2]", "[2**64]", "np.uint64([2**64 - 1])", "0, 0, 0, 0", "..., ...", "1.0",
        "[1.0]", "tl.asarray([1.0])", "'a'", "[True]", "[0, 1], [0, 1, 2]",
    ],
)  # fmt: skip
def test_bad_keys_write_nothing(key):
    x, key = tl.asarray(HOST), eval(f"np.s_[{key}]")
    with pytest.raises(IndexError):
        x[key]
    with pytest.raises(IndexError):
        x[key] = 0
    assert_same(x, HOST)


def test_bad_slices():
    x = tl.asarray(HOST)
    with pytest.raises(ValueError, match="step"):
        x[::0]
    with pytest.raises(TypeError):
        x[1.0:]


@full_only
@pytest.mark.parametrize("value", [7, True, 2.75, np.int32(5), [1, 2, 3, 4], (9,), np.int32([[[4, 3, 2, 1]]])])
def test_assigned_values(value):
    x, host = tl.asarray(HOST), HOST.copy()
    x[1, 1] = host[1, 1] = value
    assert_same(x, host)


def test_a_list_is_read_in_the_targets_type():
    x = tl.zeros(2, tl.uint64)
    x[:] = [2**64 - 1, 1]
    assert x.tolist() == [2**64 - 1, 1]


@pytest.mark.parametrize(
    ("value", "error"),
    [(2**31, OverflowError), ([2**31], OverflowError), ([1, 2], ValueError), (1j, TypeError), (None, TypeError)],
)
def test_bad_values_write_nothing(value, error):
    x = tl.asarray(HOST)
    with pytest.raises(error):
        x[0] = value
    assert_same(x, HOST)


@full_only
def test_in_place_operators_through_keys():
    x, host = tl.asarray(HOST[0, 0]), HOST[0, 0].copy()
    for array in (x, host):
        array[1:] += 10
        array[[0, 0, 2]] += 1
    assert_same(x, host)


def test_take():
    x = tl.asarray(HOST)
    assert_same(tl.take(x, [[2, -1], [0, 0]], axis=1), HOST.take([[2, -1], [0, 0]], 1))
    assert_same(x.take([23, 5]), HOST.take([23, 5]))
    assert_same(x.take(1, 0), HOST[1])


def test_along_axis():
    x, host, indices = tl.asarray(HOST[0]), HOST[0].copy(), np.array([[3, 0], [1, 2], [-1, 1]])
    assert_same(tl.take_along_axis(x, indices), np.take_along_axis(host, indices, -1))
    assert_same(tl.take_along_axis(x, [7, 1], axis=None), host.ravel()[[7, 1]])
    tl.put_along_axis(x, indices, [-1, -2], axis=1)
    np.put_along_axis(host, indices, [-1, -2], axis=1)
    assert_same(x, host)
    with pytest.raises(TypeError, match="not an Array"):
        tl.put_along_axis(host, indices, 0)


def test_nonzero():
    mask = HOST % 5 == 0
    assert_same(tl.argwhere(mask), np.argwhere(mask))
    for coordinates, expected in zip(tl.asarray(mask).nonzero(), mask.nonzero(), strict=True):
        assert_same(coordinates, expected)
    with pytest.raises(ValueError, match="rank"):
        tl.nonzero(1)


def test_an_element_has_a_value_of_its_own():
    x = tl.asarray([1, 2, 3], dtype=tl.int32)
    total = x[0]
    for value in x[1:]:
        total += value
    x[0], x[1] = x[1], x[0]
    x[2] += 10
    x[0, ...][...] = 7
    assert (int(total), x.tolist()) == (6, [7, 1, 13])
