"""Devices, the backend, events, and the OpenCL objects beneath them, against the driver's own answers."""

import ctypes as ct
import os

import arrayfire as af
import pytest
from checks import assert_same, cache_directory, counting, refused
from layer import c, upload
from opencl_calls import ask, call

HOST = counting(5, 4)
TEXT = ct.c_char * 4096


def device_says(question, kind=ct.c_void_p):
    return ask("clGetDeviceInfo", c.afcl_get_device_id(), question, kind)


def test_the_version_and_the_backend():
    af.init()
    assert af.get_version() == (3, 10, 0)
    assert (c.af_get_active_backend(), c.af_get_available_backends(), c.af_get_backend_count()) == (4, 4, 1)
    assert af.get_active_backend() == af.get_backend_id(upload(HOST)) == "opencl"
    c.af_set_backend(4)
    for backend in (1, 2, 8):
        with refused(af.ERR.ARG, backend):
            c.af_set_backend(backend)


def test_the_device_is_described_as_its_driver_does():
    platform = ask("clGetPlatformInfo", device_says(0x1031), 0x0902, TEXT).decode()
    name, version = (device_says(question, TEXT).decode() for question in (0x102B, 0x102F))
    described = {key: value.strip() for key, value in af.device_info().items()}
    expected = {"device": name.strip()[:63], "backend": "OpenCL", "toolkit": platform, "compute": version.split()[1]}
    assert described == {key: value.strip() for key, value in expected.items()}
    assert c.afcl_get_device_type() == device_says(0x1000, ct.c_uint64) & 14
    makers = ["AMD", "Apple", "Intel", "NVIDIA", "Beignet", "Portable"]
    assert c.afcl_get_platform() == next((i for i, maker in enumerate(makers) if maker in platform), -1)
    assert af.is_dbl_supported() == (device_says(0x1032, ct.c_uint64) != 0)
    assert af.is_half_supported()


def test_device_numbers():
    count = af.get_device_count()
    af.set_device(0)
    assert af.get_device() == c.af_get_device_id(upload(HOST)) == 0 < count
    for function in (c.af_set_device, c.af_sync, c.af_get_dbl_support, c.af_get_half_support):
        for number in (-2, count):
            with refused(af.ERR.DEVICE, number):
                function(number)


def test_the_queue_is_on_the_context_and_the_device():
    queue = c.afcl_get_queue(False)
    assert ask("clGetCommandQueueInfo", queue, 0x1090) == c.afcl_get_context(False)
    assert ask("clGetCommandQueueInfo", queue, 0x1091) == c.afcl_get_device_id()


@pytest.fixture
def own_context():
    device = ct.c_void_p(c.afcl_get_device_id())
    context = call("clCreateContext", None, 1, ct.byref(device), None, None, None, result=ct.c_void_p)
    yield context
    call("clReleaseContext", context)


@pytest.mark.parametrize("with_queue", [False, True])
def test_a_device_on_the_programs_context(own_context, with_queue):
    device, count, first = c.afcl_get_device_id(), af.get_device_count(), upload(HOST)
    queue = call("clCreateCommandQueue", own_context, device, 0, None, result=ct.c_void_p) if with_queue else None
    for _ in range(2):
        c.afcl_add_device_context(device, own_context, queue)
    try:
        assert (af.get_device_count(), af.get_device()) == (count + 1, 0)
        c.afcl_set_device_context(device, own_context)
        assert (af.get_device(), c.afcl_get_context(False)) == (count, own_context)
        assert queue in (None, c.afcl_get_queue(False))

        # Nothing has run on this device, so its driver is not changing these counts.
        for get, kind, question in [
            (c.afcl_get_context, "Context", 0x1080),
            (c.afcl_get_queue, "CommandQueue", 0x1092),
        ]:
            counts = [ask(f"clGet{kind}Info", get(retain), question, ct.c_uint) for retain in (False, False, True)]
            assert counts == [counts[0], counts[0], counts[0] + 1]
            call(f"clRelease{kind}", get(False))

        x = upload(HOST)
        assert c.af_get_device_id(x) == count
        with refused(af.ERR.DEVICE, "different devices"):
            c.af_add(x, first, False)
        c.afcl_set_device_id(device)
        assert af.get_device() == 0
        af.set_device(count)
    finally:
        c.afcl_delete_device_context(device, own_context)
    assert (af.get_device_count(), af.get_device()) == (count, 0)
    assert_same(x + x, 2 * HOST)
    with refused(af.ERR.DEVICE):
        c.afcl_set_device_context(device, own_context)
    if queue:
        call("clReleaseCommandQueue", queue)


def test_a_queue_must_be_on_the_context(own_context):
    with refused(af.ERR.ARG, "queue"):
        c.afcl_add_device_context(c.afcl_get_device_id(), own_context, c.afcl_get_queue(False))


def wait_for_an_event():
    event = c.af_create_event()
    c.af_block_event(event)
    for _ in range(2):
        c.af_mark_event(event)
    c.af_enqueue_wait_event(event)
    c.af_block_event(event)
    c.af_delete_event(event)


@pytest.mark.parametrize("wait", [af.sync, wait_for_an_event])
def test_waiting_finishes_what_is_queued(wait):
    data, done = bytes(1 << 24), ct.c_void_p()
    memory = c.af_alloc_device_v2(len(data))
    call("clEnqueueWriteBuffer", c.afcl_get_queue(False), memory, False, 0, len(data), data, 0, None, ct.byref(done))
    wait()
    assert ask("clGetEventInfo", done, 0x11D3, ct.c_int) == 0
    call("clReleaseEvent", done)
    c.af_free_device_v2(memory)


def test_the_cache_directory(tmp_path, monkeypatch):
    usual = cache_directory()
    try:
        for variable, overrides, name, expected in [("", 0, "a", "a"), ("x", 0, "b", "a"), ("x", 1, "c", "c")]:
            monkeypatch.setenv("TILEFIRE_CACHE_DIR", variable)
            c.af_set_kernel_cache_directory(os.fsencode(tmp_path / name), overrides)
            assert cache_directory() == os.fsencode(tmp_path / expected)
        with refused(af.ERR.SIZE, "needs"):
            c.af_get_kernel_cache_directory(ct.byref(ct.c_size_t(3)), TEXT())
    finally:
        c.af_set_kernel_cache_directory(usual, 1)
