"""DLPack, with NumPy as the other side on the host, and an exporter that is not an Array on OpenCL."""

import gc
import weakref

import numpy as np
import pytest
from support import DTYPES, assert_same, counting, refused

import tilefire as tl

CPU, OPENCL = 1, 4


class Foreign:
    """Hides an array, so that nothing but its capsule reaches the reader."""

    def __init__(self, x):
        self.__dlpack__, self.__dlpack_device__ = x.__dlpack__, x.__dlpack_device__


class Unversioned:
    def __init__(self, x):
        self.__dlpack__, self.__dlpack_device__ = lambda stream=None: x.__dlpack__(), x.__dlpack_device__


VIEWS = [lambda x: x, lambda x: x[1:], lambda x: x.T, lambda x: x[::-1, 1::2], lambda x: x[:0], lambda x: x[1, 2, ...]]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("exporter", [Foreign, Unversioned])
def test_an_opencl_buffer_is_shared(view, exporter):
    host = counting(3, 4)
    x = tl.asarray(host)
    shared = tl.from_dlpack(exporter(view(x)), copy=False)
    assert shared.device is x.device
    assert_same(shared, view(host))
    shared[...] = view(host)[...] = 0
    assert_same(x, host)


@pytest.mark.parametrize("view", VIEWS)
def test_to_numpy_and_back(view):
    host = counting(3, 4)
    np.testing.assert_array_equal(np.from_dlpack(view(tl.asarray(host)), device="cpu"), view(host), strict=True)
    assert_same(tl.from_dlpack(view(host)), view(host))


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_type(dtype):
    host = counting(5, dtype=dtype)
    assert_same(tl.from_dlpack(Foreign(tl.from_dlpack(host))), host)


def test_copies_and_devices(other_device):
    x = tl.asarray(counting(4), device=other_device)
    assert x.__dlpack_device__() == (OPENCL, other_device.info.index)
    assert tl.from_dlpack(Foreign(x)).device is other_device
    copied, moved = tl.from_dlpack(Foreign(x), copy=True), tl.from_dlpack(Foreign(x), device=tl.default_device())
    x[...] = 0
    assert_same(copied, counting(4))
    assert_same(moved + tl.zeros(4, tl.int32), counting(4))


def test_host_memory_is_shared_on_request(cpu):
    host = counting(4)
    shared = tl.from_dlpack(host, device=cpu, copy=False)
    host[0] = 9
    assert shared.tolist() == [9, 2, 3, 4]


def test_the_exporter_lives_as_long_as_a_view():
    x = tl.asarray(counting(4))
    alive, view = weakref.ref(x), tl.from_dlpack(Foreign(x))[1:]
    x.__dlpack__()  # a capsule that nobody reads
    del x
    gc.collect()
    assert alive() is not None
    assert view.tolist() == [2, 3, 4]
    del view
    assert alive() is None


def test_refusals():
    x = tl.ones(2)
    with refused((RuntimeError, BufferError), "device"):
        np.from_dlpack(x)
    with refused(BufferError, "without a copy"):
        x.__dlpack__(dl_device=(CPU, 0), copy=False)
    with refused(BufferError, "device type 2"):
        x.__dlpack__(dl_device=(2, 0))
    with refused(ValueError, "stream"):
        x.__dlpack__(stream=1)
    with refused(AttributeError, "list"):
        tl.from_dlpack([1])
