"""Flags, bases, raw views, `flat` and conversions, against NumPy."""

import io
import pickle

import numpy as np
import pytest
from support import DTYPES, assert_alike, assert_same, calls, counting, full_only, layouts, refused

import tilefire as tl

HOST = counting(3, 4)

VALUES = calls("""
    m.view("i2"); m.view("i8"); m.T.view("u4"); m[1:, 2:].view("i8"); (m + 1).view("B"); m[:0].view("h"); m.view()
    m.view(np.ndarray); m.byteswap(); m.T.byteswap(); m.tobytes("F"); m.T.tobytes("A"); m.item(5); m.T.item(-2)
    m.item(1, 2); m.item((2, 0)); m.flatten("F"); m.T.flatten("K"); m.flat[5]; m.T.flat[-2]; m.flat[1::5]; len(m.flat)
    m.T.flat[[[1, 2], [7, 3]]]; list(m[:2, 1:3].flat); m.flat > 3; np.sum(m.T.flat); np.array(m.T.flat); m.T.flat[2:9]
    np.array([m, m + 1]); np.array([[m[0, 0], 1], (2, m[1, 1])], "i"); np.array(m, ndmin=3); m[[m[0, 0], m[0, 1]]]
    list(np.ndenumerate(m[:2, :2])); list(np.broadcast(m[:2, :1], m[0, :2])); np.broadcast(m, 1).size
    m.compress([1, 0, 1], 0); (m % 2).choose([m, -m]); np.isfortran(m.T); np.asarray_chkfinite(m)
    np.shares_memory(m, m.T); np.shares_memory(m[:, 0], m[:, 1]); np.may_share_memory(m[:, 0], m[:, 1])
    np.may_share_memory(m[0], m[1]); np.shares_memory(m, m + 0); np.shares_memory(m.view("B")[0, 7:], m[0, 1:2])
    tricks.sliding_window_view(m, (2, 3)); tricks.sliding_window_view(m.T + 1, (2, 2), (0, 0))
    tricks.sliding_window_view(m, 0, 1); tricks.as_strided(m[1], (2, 3), (-4, 16 // 2)); tricks.as_strided(m, (2, 2))
    tricks.as_strided(m * 2, (3, 3), (12, 8))
""")


def evaluated(call, module, m):
    return eval(call, {"np": module, "m": m, "tricks": module.lib.stride_tricks})


@pytest.mark.parametrize("call", VALUES)
def test_values(call):
    assert_alike(evaluated(call, tl, tl.asarray(HOST)), evaluated(call, np, HOST))


@pytest.mark.parametrize("source", ["m", "m.T", "m[:, ::2]", "m[0]"])
@pytest.mark.parametrize("order", [*"CFAK"])
def test_orders(source, order):
    def facts(module, m, call):
        x = evaluated(source, module, m)
        y = eval(call, {"np": module, "x": x, "o": order})
        return y.tolist(), y.strides, y is x, y.flags.c_contiguous, y.flags["F"], module.shares_memory(x, y)

    for call in calls("np.asarray(x, order=o); np.array(x, order=o); np.copy(x, o); x.copy(o); x.astype('i', o)"):
        assert facts(tl, tl.asarray(HOST), call) == facts(np, HOST, call), call


@pytest.mark.parametrize(
    "statement",
    calls("""
        m.flat[::5] = 0; m.T.flat[1:8] = [7, 8]; m.flat = [1, 2, 3, 4, 5]; m.T.flat[3] = 9; m.T.flat[m.ravel() > 9] = 0
        m.flat[[1, 5]] = []; m.view("B")[1, 5] = 1; m[1:].view("i8")[...] = -1; m.view("f")[...] *= 2; m.put([0, 5], 9)
        m.byteswap(True); m.resize(2, 6); m.resize((4, 4), refcheck=False); m.resize(5, refcheck=False)
        tricks.as_strided(m, (3,), (20,))[...] = 0; m.view("B")[:, :4] = m[::-1]; m.T.sort(0)
    """),
)
def test_writes(statement):
    x, host = tl.asarray(HOST), HOST.copy()
    earlier = x + 0
    for module, m in ((tl, x), (np, host)):
        exec(statement, {"m": m, "tricks": module.lib.stride_tricks})
    assert_same(x, host)
    assert_same(earlier, HOST)


@full_only
@pytest.mark.parametrize("old", DTYPES[1:], ids=str)
def test_every_type_as_every_other(old):
    host = counting(3, 16, dtype=old)
    for x in (tl.asarray(host), tl.asarray(host) * 1):
        for new in DTYPES[1:]:
            assert x[1:].view(new).tobytes() == host[1:].tobytes()
            assert x.view(new)[::-1, ::3].copy().tobytes() == host.view(new)[::-1, ::3].tobytes()
        assert x.byteswap().tobytes() == host.byteswap().tobytes()


@full_only
def test_any_strides_of_a_lazy_array():
    rng, host = np.random.default_rng(0), counting(4, 5, 6)
    for _ in range(300):
        shape, strides, start = rng.integers(1, 4, 3), rng.integers(-9, 10, 3) * 4, rng.integers(54, 66)
        lazy = (tl.asarray(host[:, :1]) + host[0]).reshape(-1)
        ours = tl.lib.stride_tricks.as_strided(lazy[start:], shape, strides)
        expected = np.lib.stride_tricks.as_strided((host[:, :1] + host[0]).ravel()[start:], shape, strides)
        assert_same(ours + 0, expected)
        places = np.indices(shape).reshape(3, -1).T @ strides
        assert not ours.flags.writeable or len(set(places)) == len(places)


@full_only
def test_flat_on_any_view():
    for x in layouts(HOST):
        assert_same(x.flat[::-5], HOST.flat[::-5])


def test_an_index_is_checked_again_as_another_type():
    indices, x = tl.asarray(np.ones(1 << 18, np.uint32)), tl.arange(4, dtype=tl.int32)
    assert int(x[indices][0]) == 1
    indices.view("B")[3] = 1
    with refused(IndexError):
        x[indices]
    small = tl.asarray(np.full(1 << 18, 0x01010101, np.uint32))
    assert int(x[small.view("B")[: 1 << 18]][0]) == 1
    with refused(IndexError):
        x[small]


def test_bases():
    x = tl.asarray(HOST)
    assert x[1:].T.base is x.reshape(-1).base is x.view().base is tl.einsum("ij->ji", x).base is x
    assert x.base is x.T.reshape(-1).base is (x + 1).base is x[[0]].base is None
    assert (x.flags.owndata, x[0].flags["OWNDATA"]) == (True, False)


def test_shared_host_memory_is_seen_to_be(cpu):
    host = counting(9)
    x = tl.share_host(host[1:], device=cpu)
    assert tl.shares_memory(x[2:3], host[3:4])
    assert not tl.shares_memory(x[2:3], host[4:])


def test_writes_can_be_forbidden_and_allowed_again():
    x = tl.asarray(HOST)
    x.flags.writeable = False
    for target in (x, x[0]):
        with refused(ValueError, "read-only"):
            target[...] = 0
    x.shape = (2, 6)
    x.setflags(write=True)
    x[1] = 0
    assert x.tolist() == [[1, 2, 3, 4, 5, 6], [0] * 6]


def test_arrays_in_lists_stay_on_their_device(other_device, monkeypatch):
    x = tl.asarray(HOST, device=other_device)
    monkeypatch.setattr(tl.Array, "__array__", None)
    assert tl.array([x, x]).device is tl.sum([[x[0, 0], 2]]).device is (x + [1, 2, 3, x[0, 0]]).device is other_device


def test_files(tmp_path):
    x, stream = tl.asarray(HOST).T, io.BytesIO()
    x.tofile(tmp_path / "raw")
    x.dump(stream)
    assert (tmp_path / "raw").read_bytes() == HOST.T.tobytes()
    assert_same(pickle.loads(stream.getvalue()), HOST.T)


@pytest.mark.parametrize(
    ("statement", "error", "words"),
    [
        ("tricks.as_strided(m, (13,), (4,))", ValueError, "outside the 12"),
        ("tricks.as_strided(m, (2,), (3,))", ValueError, "multiple of 4"),
        ("tricks.as_strided(m, (2, 2), (4, 4))[0] = 1", ValueError, "read-only"),
        ("tricks.sliding_window_view(m, 5, 1)", ValueError, "0 to 4"),
        ("m.T.view('h')", ValueError, "gaps"),
        ("m.view('>i4')", TypeError, "byteswap"),
        ("m.flat[12]", IndexError, "12"),
        ("m.flat[0] = [1, 2]", ValueError, "one element"),
        ("row = m[0]\nm.resize(2)", ValueError, "shares"),
        ("m.T.shape = 12", AttributeError, "reshape"),
        ("np.broadcast_to(m, (2, 3, 4)).setflags(write=True)", ValueError, "read-only"),
        ("m.astype('h', casting='safe')", TypeError, "int16"),
        ("m.copy('Z')", ValueError, "order"),
        ("np.array([m, m[0]])", ValueError, "shape"),
        ("loop = []\nloop.append(loop)\nnp.array(loop)", ValueError, ""),
        ("np.asarray(m.T, order='C', copy=False)", ValueError, "copy"),
    ],
)
def test_refusals(statement, error, words):
    x = tl.asarray(HOST)
    with refused(error, words):
        exec(statement, {"np": tl, "m": x, "tricks": tl.lib.stride_tricks})
    assert_same(x, HOST)


@pytest.mark.parametrize("arguments", [((2, 2),), (5, float)])
def test_the_class_makes_no_array(arguments):
    with refused(TypeError, "empty"):
        tl.ndarray(*arguments)


def test_what_is_no_array_is_treated_as_numpy_treats_it():
    assert not tl.array_equal(None, tl.ones(2))
    assert tl.trim_zeros([0, 1, 0]) * 2 == [1, 1]
