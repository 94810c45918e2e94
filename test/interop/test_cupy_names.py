"""The ways to and from the host that a CuPy program takes."""

import numpy as np
import pytest
from support import assert_same, counting, refused

import tilefire as tl

HOST = counting(2, 3)


def assert_fetched(actual, expected):
    assert type(actual) is np.ndarray
    np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize("fetch", [tl.Array.get, tl.asnumpy])
@pytest.mark.parametrize("order", "CFAK")
def test_the_copy_has_the_order_that_is_asked_for(fetch, order):
    for host in (HOST, HOST.T):
        fetched = fetch(tl.asarray(host), order=order)
        assert_fetched(fetched, host)
        assert fetched.strides == host.copy(order).strides


def test_the_copy_is_row_major_by_default_and_may_have_no_axes_or_elements():
    x = tl.asarray(HOST)
    assert x.T.get().flags.c_contiguous
    assert_fetched(x[1, 2].get(), np.array(6, np.int32))
    assert_fetched(x[:0].get(blocking=False), HOST[:0])


@pytest.mark.parametrize("source", [tl.asarray, np.asarray])
def test_out_may_have_any_strides(source):
    for out in (np.zeros_like(HOST), np.zeros_like(HOST, order="F"), np.zeros((2, 6), np.int32)[::-1, ::2]):
        assert tl.asnumpy(source(HOST), out=out) is out
        assert_fetched(out, HOST)


def test_out_may_be_the_memory_that_the_array_shares(cpu):
    host = counting(3, 3).copy()
    tl.share_host(host, device=cpu).get(out=host.T)
    assert_fetched(host, counting(3, 3).T)


def test_set_writes_through_a_view_and_leaves_earlier_results():
    x, host = tl.asarray(HOST), np.int32([7, 8, 9])
    earlier = x + 1
    x[1].set(host[::-1])
    host[:] = 0
    assert_same(x, np.int32([[1, 2, 3], [9, 8, 7]]))
    assert_same(earlier, HOST + 1)


@pytest.mark.parametrize(
    "transfer",
    [tl.Array.set, lambda x, host: x.get(out=host), lambda x, host: tl.asnumpy(x.get(), out=host)],
    ids=["set", "get", "asnumpy"],
)
def test_a_transfer_does_not_cast_or_broadcast(transfer):
    x = tl.asarray(HOST)
    with refused(TypeError, "float32", "int32"):
        transfer(x, np.zeros((2, 3), np.float32))
    with refused(ValueError, (3,), (2, 3)):
        transfer(x, np.zeros(3, np.int32))
    for other in (x, HOST.tolist()):
        with refused(TypeError, "must be a NumPy array"):
            transfer(x, other)
    with refused(TypeError, "mask"):
        transfer(x, np.ma.array(HOST))


def test_other_refusals():
    x = tl.asarray(HOST)
    with refused(ValueError, "read-only"):
        x.get(out=np.frombuffer(bytes(24), np.int32).reshape(2, 3))
    with refused(ValueError, "read-only"):
        tl.broadcast_to(x[0], (2, 3)).set(HOST)
    with refused(TypeError, "Scalar"):
        x[0, 0].set(np.array(1, np.int32))
    with refused(ValueError, "order"):
        x.get(order="Z")
    for call in (lambda: x.get(1), lambda: x.set(HOST, 1), lambda: tl.asnumpy([1], 1)):
        with refused(ValueError, "stream must be None"):
            call()


def test_asnumpy_takes_what_numpy_takes():
    x = tl.asarray(HOST)
    assert tl.asnumpy(HOST) is HOST
    for value in (2.5, "text", None, range(3), [[1], [2]]):
        assert_fetched(tl.asnumpy(value), np.asarray(value))
    assert_fetched(tl.asnumpy([x[0], x[1]]), HOST)
    assert_fetched(tl.asnumpy([x[0, 0], x[0, 1]]), HOST[0, :2])
    with refused(TypeError, "toarray"):
        tl.asnumpy(tl.sparse.coo_array((2, 2)))


def test_the_module_is_ours_if_any_argument_is():
    x = tl.asarray(HOST)
    for arguments in ([x], [HOST, None, x], [x[0, 0]], [tl.sparse.coo_array((2, 2))]):
        assert tl.get_array_module(*arguments) is tl
    assert tl.get_array_module() is tl.get_array_module(HOST, 1, [2]) is np
