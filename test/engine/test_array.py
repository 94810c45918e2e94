"""The array object: its attributes, its way to and from the host, and its text."""

import copy
import operator
import sys

import numpy as np
import pytest
from support import DTYPES, assert_same, counting

import tilefire as tl


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_round_trip(dtype):
    assert getattr(tl, dtype.name) == dtype
    for shape in [(), (3,), (2, 3), (0,), (2, 0, 3), (1,) * 16]:
        host = counting(*shape, dtype=dtype)
        assert_same(tl.asarray(host), host)


def test_asarray_reads_any_host_layout():
    host = counting(3, 4)
    unaligned = np.frombuffer(b"\0" + host.tobytes(), np.int32, offset=1)
    for source in (host.T, host[::-1, ::2], np.broadcast_to(host[0], (2, 4)), unaligned, memoryview(host)):
        assert_same(tl.asarray(source), source)
    assert_same(tl.asarray(host.astype(">i4")), host)


@pytest.mark.parametrize("value", [True, 3, 2.5, 1j, [], [[1, 2], [3, 4.0]], range(3), np.float32(2), [2**63]])
def test_asarray_infers_numpys_types(value):
    assert_same(tl.asarray(value), value)


def test_asarray_refuses_what_has_no_type_here():
    for value in ("text", None, [2**64], np.zeros(1, "M8[s]"), np.zeros(1, "i4,i4"), np.zeros(1, np.longdouble)):
        with pytest.raises(TypeError, match="not a type"):
            tl.asarray(value)
    with pytest.raises(OverflowError, match="300"):
        tl.asarray([300], tl.uint8)
    with pytest.raises(ValueError, match="16"):
        tl.asarray(np.zeros((1,) * 17))


def test_when_asarray_copies():
    host = counting(3)
    x = tl.asarray(host)
    host[0] = 9
    assert x.tolist() == [1, 2, 3]
    assert tl.asarray(x) is x
    assert tl.asarray(x, tl.int32, copy=False) is x
    with pytest.raises(ValueError, match="copy"):
        tl.asarray(x, tl.float32, copy=False)

    copies = [tl.asarray(x, copy=True), tl.array(x), tl.copy(x), x.copy(), x.flatten(), copy.copy(x), copy.deepcopy(x)]
    x.fill(0)
    assert [each.tolist() for each in copies] == [[1, 2, 3]] * len(copies)
    assert x.tolist() == [0, 0, 0]


def test_attributes():
    host = counting(2, 3, 4)
    x = tl.asarray(host)
    for view in (lambda x: x, lambda x: x.T, lambda x: x.mT, lambda x: x[::-1, 1, ::2]):
        for name in ("shape", "dtype", "ndim", "size", "strides", "itemsize", "nbytes"):
            assert getattr(view(x), name) == getattr(view(host), name), name
    assert x.device is tl.default_device()


def test_the_array_protocol():
    x = tl.asarray(counting(3))
    assert np.asarray(x, np.float32).dtype == np.float32
    np.array(x, copy=True)[0] = 9
    assert x.tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match="copy"):
        np.asarray(x, copy=False)


def test_len_iter_and_in():
    x = tl.asarray(counting(2, 3))
    assert len(x) == 2
    assert [row.tolist() for row in x] == [[1, 2, 3], [4, 5, 6]]
    assert 5 in x
    assert 7 not in x
    for function in (len, iter, hash):
        with pytest.raises(TypeError):
            function(x[0, 0, ...])


def test_conversion_to_numbers():
    x = tl.asarray(2**64 - 1)
    assert (int(x), operator.index(x), x.item(), x.tolist()) == (2**64 - 1,) * 4
    assert (int(tl.asarray(-2.75)), float(tl.asarray(0.1)), complex(tl.asarray(1 + 2j))) == (-2, 0.1, 1 + 2j)
    assert (bool(tl.asarray([[3]])), bool(tl.asarray(0.0)), tl.asarray([[3]]).item()) == (True, False, 3)
    assert f"{tl.asarray(1 / 3):.2f}" == "0.33"


@pytest.mark.parametrize(
    ("convert", "value", "error"),
    [
        (bool, [1, 2], ValueError),
        (bool, [], ValueError),
        (tl.Array.item, [1, 2], ValueError),
        (int, [1], TypeError),
        (float, 1j, TypeError),
        (operator.index, 1.0, TypeError),
        (operator.index, True, TypeError),
    ],
)
def test_conversions_that_make_no_sense(convert, value, error):
    with pytest.raises(error):
        convert(tl.asarray(value))


def test_text():
    x = tl.asarray(counting(2, 3))
    assert str(x) == f"{x}" == "[[1, 2, 3],\n [4, 5, 6]]"
    assert repr(x) == "Array([[1, 2, 3],\n       [4, 5, 6]], dtype=int32)"
    assert repr(x[0, 1, ...]) == "Array(2, dtype=int32)"
    assert repr(x[:0]) == "Array([], shape=(0, 3), dtype=int32)"
    assert repr(tl.asarray(counting(2000))).endswith("1999, 2000], shape=(2000,), dtype=int32)")


def test_text_options():
    assert tl.to_text([1 / 3], digits=2) == "[0.33]"
    assert tl.to_text(counting(9), threshold=5, edge=1) == "[1, ..., 9]"
    assert max(map(len, tl.to_text(counting(50), width=30).splitlines())) <= 30
    for options in ({"digits": 18}, {"digits": 0}, {"width": 2**32 + 40}):
        with pytest.raises(ValueError, match=next(iter(options))):
            tl.to_text([1.0], **options)


def test_eval_launches_lazy_work_once():
    x = tl.asarray(counting(4))
    y, z = x + 1, x + 2
    before = tl.stats()["launches"]
    tl.eval(y, z)
    tl.sync()
    assert tl.stats()["launches"] == before + 1  # which the two share
    assert (y.tolist(), z.tolist()) == ([2, 3, 4, 5], [3, 4, 5, 6])
    assert tl.stats()["launches"] == before + 1


def test_constants():
    assert (tl.e, tl.pi, tl.inf, tl.newaxis) == (np.e, np.pi, np.inf, np.newaxis)
    assert np.isnan(tl.nan)


@pytest.mark.parametrize(
    "call",
    [
        lambda x: tl.zeros(2**64 + 2),
        lambda x: tl.eye(2, 2, 2**64),
        lambda x: tl.arange(2**64 + 2),
        lambda x: tl.linspace(0, 1, 2**64 + 2),
        lambda x: x.reshape(2**64 + 4),
        lambda x: tl.broadcast_to(x, (2**64 + 2, 2)),
        lambda x: tl.tile(x, 2**64 + 1),
        lambda x: tl.repeat(x, 2**64 + 1),
        lambda x: tl.pad(x, 2**64),
        lambda x: tl.diff(x, 2**32 + 1),
        lambda x: tl.tril(x, 2**64),
        lambda x: tl.diagonal(x, 2**64),
        lambda x: tl.unwrap(x, 2**64 + 1),
        lambda x: tl.unwrap(x, 1, stride=2**64 + 1),
        lambda x: tl.random.Generator(1, stream=2**64),
        lambda x: tl.random.Generator(-1),
        lambda x: tl.random.integers(2**64 + 2),
        lambda x: tl.random.integers(-1, 2, dtype=tl.uint64),
        lambda x: tl.Device(memory_limit=-1),
        lambda x: tl.Device(tile=2**32 + 16),
    ],
)
def test_integers_are_not_wrapped(call):
    with pytest.raises(ValueError, match="is outside"):
        call(tl.ones((2, 2)))


@pytest.mark.parametrize("axis", [2, -3, 30, 2**32, 2**64, -sys.maxsize - 1])
def test_axes_out_of_range(axis):
    x = tl.ones((2, 2), tl.int32)
    functions = [tl.sum, tl.argmax, tl.cumsum, tl.flip, tl.squeeze, tl.unstack, tl.diff]
    calls = [lambda function=function: function(x, axis=axis) for function in functions]
    calls += [lambda: tl.concat([x, x], axis), lambda: tl.roll(x, 1, axis), lambda: tl.take(x, [0], axis)]
    calls += [lambda: tl.permute_dims(x, (axis, 1)), lambda: x.swapaxes(axis, 1), lambda: x.repeat(1, axis)]
    for call in calls:
        with pytest.raises(IndexError):
            call()
