"""Queues and buffers shared with PyOpenCL."""

import gc

import numpy as np
import pytest
from support import assert_same, counting, refused

import tilefire as tl
from tilefire.opencl import from_buffer, from_pyopencl, queue_of, to_pyopencl

cl = pytest.importorskip("pyopencl")
cl_array = pytest.importorskip("pyopencl.array")

# Some drivers have remarks on any source.
pytestmark = pytest.mark.filterwarnings("ignore::pyopencl.CompilerWarning")


@pytest.fixture(scope="module")
def queue():
    """In a context that PyOpenCL made. With Intel's driver, a queue does not keep its context usable."""
    context = cl.Context([queue_of().device])
    yield cl.CommandQueue(context)
    del context


def test_a_kernel_of_pyopencls_between_two_of_ours():
    x = tl.asarray(counting(100)) + 1
    theirs = to_pyopencl(x)
    source = "kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }"
    program = cl.Program(theirs.context, source).build(cache_dir=False)
    cl.Kernel(program, "twice")(queue_of(), (100,), None, theirs.base_data)
    assert_same(x + 1, (counting(100) + 1) * 2 + 1)


def test_we_work_in_their_buffer_on_their_queue(queue):
    host = counting(3, 4)
    theirs = cl_array.to_device(queue, host)
    ours = from_pyopencl(theirs[1:])
    assert queue_of(ours.device) == queue
    assert from_pyopencl(theirs).device is ours.device
    assert to_pyopencl(ours).base_data == theirs.base_data
    assert tl.stats(ours.device)["launches"] == 0
    ours[...] = host[1:] = 0
    np.testing.assert_array_equal(theirs.get(), host)


@pytest.mark.parametrize("view", [lambda x: x.T, lambda x: x[::-1, 1::2], lambda x: x[:0], lambda x: x[1, 2, ...]])
def test_views_go_both_ways(view):
    host = counting(3, 4)
    assert_same(from_pyopencl(to_pyopencl(view(tl.asarray(host)))), view(host))


def test_a_copy_of_their_array_lends_its_own_buffer(queue):
    host = counting(2, 3)
    ours = from_pyopencl(cl_array.to_device(queue, host)).T.ravel()
    np.testing.assert_array_equal(to_pyopencl(ours).get(), host.T.ravel())


def test_a_lent_buffer_outlives_its_array_and_is_not_reused():
    theirs = to_pyopencl(tl.asarray(counting(100)))
    gc.collect()
    others = [tl.asarray(np.zeros(100, np.int32)) for _ in range(4)]
    tl.eval(*others)
    np.testing.assert_array_equal(theirs.get(), counting(100))


def test_a_queue_is_one_device_for_each_choice_of_settings(queue):
    device = tl.Device(queue)
    assert tl.Device(queue) is device is not tl.Device(device.id)
    limited = tl.Device(queue, memory_limit=4096)
    assert limited is not device
    assert tl.opencl.queue_of(limited) == queue


def test_a_bare_buffer(queue):
    device = tl.Device(queue)
    memory = cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=counting(12))
    assert from_buffer(memory, (2, 2), tl.int32, offset=8, device=device).tolist() == [[3, 4], [5, 6]]
    with refused(ValueError, "outside"):
        from_buffer(memory, 13, tl.int32)
    with refused(ValueError, "whole elements"):
        from_buffer(memory, 2, tl.int32, strides=[6])
    with refused(ValueError, "another OpenCL context"):
        from_buffer(memory, 2, tl.int32, device=tl.default_device())


def test_handles_of_the_wrong_kind(queue, cpu):
    with refused(TypeError, "Context", "CommandQueue"):
        tl.Device(queue.context)
    with refused(TypeError, "CommandQueue", "MemoryObject"):
        from_buffer(queue, 1, tl.int32)
    with refused(TypeError, "ndarray"):
        from_pyopencl(counting(2))
    with refused(ValueError, "give a copy"):
        to_pyopencl(tl.share_host(counting(2), device=cpu))
