"""Making arrays, reading them back, and asking about them."""

import arrayfire as af
import numpy as np
import pytest
from checks import DEVICE_TYPES, LAYOUTS, assert_same, buffers_in_use, counting, f32, lazy, refused
from layer import c, upload

HOST = counting(5, 4)


@pytest.mark.parametrize("dtype", DEVICE_TYPES, ids=str)
def test_each_type(dtype):
    host = counting(2, 3, 4, 5, dtype=dtype)
    x = upload(host)
    assert_same(x, host)
    assert c.af_get_size_of(dtype) == dtype.itemsize
    first = np.zeros(2, dtype)
    c.af_get_scalar(first.ctypes.data, x)
    assert first.tolist() == [1, 0]

    kind, part = dtype.kind, host.real.dtype
    assert (x.is_bool(), x.is_integer(), x.is_real_floating()) == (kind == "b", kind in "iu", kind == "f")
    assert (x.is_floating(), x.is_real(), x.is_complex()) == (kind in "fc", kind != "c", kind == "c")
    assert (x.is_half(), x.is_single(), x.is_double()) == (part == "e", part == "f", part == "d")
    assert not x.is_sparse()


def test_the_packages_own_conversions():
    for host in (HOST, np.ascontiguousarray(HOST)):
        np.testing.assert_array_equal(af.from_ndarray(host).to_ndarray(), HOST, strict=True)
    assert af.Array([1, 2, 3, 4, 5, 6], (3, 2)).to_list() == [[1, 2, 3], [4, 5, 6]]
    assert upload(HOST)[2:, 1:].scalar() == HOST[2, 1]
    assert_same(af.Array(dims=(5, 4)), np.zeros_like(HOST))


@pytest.mark.parametrize(
    ("dims", "used", "kinds"),
    [
        ((1, 1, 1, 1), 1, "scalar"),
        ((3, 1, 1, 1), 1, "column vector"),
        ((1, 3, 1, 1), 2, "row vector"),
        ((1, 1, 1, 3), 4, "vector"),
        ((2, 1, 3, 1), 3, ""),
        ((3, 0, 1, 1), 0, "empty"),
    ],
)
def test_dims(dims, used, kinds):
    x = upload(counting(*dims))
    assert (c.af_get_dims(x), x.numdims(), x.elements()) == (dims, used, np.prod(dims))
    for kind in ("scalar", "column", "row", "vector", "empty"):
        assert getattr(x, f"is_{kind}")() == (kind in kinds), kind


def test_short_lists_of_dims():
    assert c.af_get_dims(c.af_create_handle(2, (3, 4, 5, 6), "f")) == (3, 4, 1, 1)
    assert c.af_get_dims(c.af_create_array(None, 0, None, "f")) == (0, 1, 1, 1)


def test_where_the_elements_lie():
    x = upload(HOST)
    for view, expected in [
        (x, (0, (1, 5, 20, 20), True, True)),
        (x[:, 1:3], (5, (1, 5, 10, 10), True, False)),
        (x[1::2, 2:], (11, (2, 5, 10, 10), False, False)),
    ]:
        assert (view.offset(), c.af_get_strides(view), view.is_linear(), view.is_owner()) == expected
        assert view.allocated() == HOST.nbytes


def test_handles_share_and_copies_do_not():
    x = upload(HOST)
    same, copy = af.Array(x), x.copy()
    assert same.arr.value != x.arr.value
    assert [c.af_get_data_ref_count(each) for each in (x, same, copy)] == [2, 2, 1]
    del x
    assert c.af_get_data_ref_count(same) == 1
    assert_same((same, copy), (HOST, HOST))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_copies_are_dense(layout):
    copy = LAYOUTS[layout](HOST).copy()
    assert copy.is_owner()
    assert_same(copy, HOST)


@pytest.mark.parametrize("count", [1, 2])
def test_evaluating_lets_the_operands_go(count):
    before = buffers_in_use()
    arrays = [lazy(HOST + i) for i in range(count)]
    assert buffers_in_use() == before + 2 * count
    af.eval(*arrays)
    assert buffers_in_use() == before + count
    assert_same(arrays, tuple(HOST + i for i in range(count)))


def test_the_manual_flag_is_kept():
    for flag in (True, False):
        af.set_manual_eval_flag(flag)
        assert af.get_manual_eval_flag() == flag


def test_strided_data_from_the_host():
    data = counting(20)
    x = af.Array(data.ctypes.data, (2, 3), "f", offset=3, strides=(2, 5))
    assert (x.offset(), x.strides()) == (3, (2, 5))
    assert_same(x, f32([[4, 9, 14], [6, 11, 16]]))


@pytest.mark.parametrize("count", [0, 3, 20])
def test_writing_the_start(count):
    x, data = upload(HOST), -counting(20)
    c.af_write_array(x, data.ctypes.data, 4 * count, af.Source.host)
    assert_same(x, np.where(count >= HOST, -HOST, HOST))


def test_refusals():
    for size in (84, 6):
        with refused(af.ERR.SIZE, size, "bytes"):
            c.af_write_array(HOST, HOST.ctypes.data, size, af.Source.host)
    with refused(af.ERR.SIZE, "no elements"):
        c.af_get_scalar(HOST.ctypes.data, f32([]))
    with refused(af.ERR.SIZE, -2):
        c.af_create_handle(2, (3, -2), "f")
    with refused(af.ERR.ARG, 5):
        c.af_create_handle(5, (1, 1, 1, 1, 1), "f")
    with refused(af.ERR.TYPE, 14):
        c.af_create_handle(1, (1,), 14)
