"""Devices, shared memory, and how long things live."""

import copy
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import assert_same, counting, full_only, run_python

import tilefire as tl


def test_the_default_is_a_listed_device():
    device = tl.default_device()
    assert tl.devices()[device.info.index] == device.info
    assert device.info.memory_bytes >= device.info.max_array_bytes > 0
    assert device.info.is_cpu or device.info.is_gpu
    assert device.info.name in repr(device)
    assert copy.copy(device) is copy.deepcopy(device) is device


def test_host_operands_go_to_the_device_of_out():
    device, host = tl.Device(separate=True), np.float32([1, 2])
    calls = {
        "negative": [host], "rint": [host], "fabs": [host], "max": [host], "cumulative_sum": [host],
        "concatenate": [[host, host]], "vecdot": [host, host], "matmul": [host, host],
    }  # fmt: skip
    for name, arguments in calls.items():
        expected = getattr(np, name)(*arguments)
        out = tl.zeros_like(expected, device=device)
        assert getattr(tl, name)(*arguments, out=out) is out
        assert_same(out, expected)


def test_bad_settings():
    with pytest.raises(ValueError, match="matches no device"):
        tl.Device("no such device")
    with pytest.raises(ValueError, match="NUL"):
        tl.Device("cpu\0")
    with pytest.raises(ValueError, match="'gpu', 'cpu'"):
        tl.Device(kernels="fast")


def test_settings_reach_the_library(tmp_path):
    device = tl.Device(cache_dir=tmp_path, kernels="gpu", tile=32, memory_limit=3 << 19)
    assert_same(tl.transpose_copy(tl.asarray(counting(260, 256), device=device)), counting(260, 256).T)
    assert tl.stats(device)["last_tile"] == 32
    assert tl.stats(device)["builds"] == 1
    assert any(tmp_path.iterdir())
    with pytest.raises(MemoryError):
        tl.asarray(np.zeros(2 << 20, np.uint8), device=device)


@full_only
def test_results_stay_on_their_device(other_device):
    x = tl.asarray([1, 2], device=other_device)
    made = [make(2, device=other_device) for make in (tl.zeros, tl.ones, tl.empty, tl.arange, tl.eye, tl.random.random)]
    made += [tl.full(2, 1, device=other_device), tl.linspace(0, 1, device=other_device), tl.full_like(x, 1)]
    made += [x + 1, [1, 2] * x, tl.add([1, 2], x), x[1:], tl.zeros_like(x), tl.concat([[0], x]), *tl.meshgrid([1], x)]
    assert {each.device for each in made} == {other_device}


def test_moving_between_devices(other_device):
    x = tl.asarray(counting(2, 3))
    assert x.to_device(x.device) is x
    for moved in (x.to_device(other_device), tl.asarray(x, device=other_device)):
        assert moved.device is other_device
        assert_same(moved, counting(2, 3))
        with pytest.raises(ValueError, match="context"):
            x + moved


def test_setting_the_default(other_device):
    before = tl.default_device()
    tl.set_default_device(other_device)
    try:
        assert tl.zeros(1).device is other_device
    finally:
        tl.set_default_device(before)


def test_memory_is_released_without_the_cycle_collector():
    device = tl.Device(separate=True)
    gc.disable()
    try:
        x = tl.asarray(counting(1000), device=device)
        view = x[1:] + 1
        del x
        assert tl.stats(device)["bytes_in_use"] >= 4000
        del view
        assert tl.stats(device)["bytes_in_use"] == 0
    finally:
        gc.enable()


def test_an_array_keeps_its_device_open():
    x = tl.asarray([1, 2], device=tl.Device(separate=True))
    device = weakref.ref(x.device)
    assert x.tolist() == [1, 2]
    del x
    assert device() is None


def test_shared_memory_is_seen_from_both_sides(cpu):
    host = counting(4)
    for x in (tl.share_host(host, device=cpu), tl.asarray(host, device=cpu, copy=False)):
        host[:] = [1, 2, 3, 4]
        earlier = x + 1
        host[0] = 10
        x[1:] = 7
        assert (earlier.tolist(), x.tolist(), host.tolist()) == ([2, 3, 4, 5], [10, 7, 7, 7], [10, 7, 7, 7])


VIEWS = [
    lambda x: x[1:], lambda x: x.T, lambda x: x.mT, lambda x: x.reshape(4), tl.ravel, tl.flip, tl.squeeze, tl.diag,
    tl.expand_dims, tl.ascontiguousarray, lambda x: tl.unstack(x)[0], lambda x: tl.broadcast_arrays(x, [[[1]]])[0],
]  # fmt: skip


@pytest.mark.parametrize("view_of", VIEWS)
def test_views_keep_shared_memory_alive(cpu, view_of):
    host = counting(2, 2).copy()
    alive = weakref.ref(host)
    view = view_of(tl.share_host(host, device=cpu))
    del host
    assert alive() is not None
    del view
    assert alive() is None


def test_memory_that_cannot_be_shared():
    host = counting(2, 4)
    unaligned = np.frombuffer(bytearray(9), np.int32, offset=1)
    for source in (host.T, host[:, ::2], host.astype(">i4"), np.frombuffer(bytes(8)), unaligned):
        with pytest.raises(ValueError, match="C-contiguous"):
            tl.share_host(source)
    with pytest.raises(ValueError, match="copy"):
        tl.asarray([1, 2], copy=False)


def test_each_thread_gets_its_own_answers_and_errors():
    x = tl.asarray(counting(4))

    def work(number):
        with pytest.raises(IndexError, match=str(100 + number)):
            x[100 + number]
        return (x + number).tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(200))) == [(counting(4) + number).tolist() for number in range(200)]


def test_exit_with_arrays_alive_and_work_queued():
    done = run_python(
        "-c",
        """
import builtins, numpy as np, tilefire as tl
x = tl.asarray(np.int32([1, 2, 3, 4]))
cycle = [x + 1, tl.asarray([1], device=tl.Device(separate=True))]
cycle.append(cycle)
builtins.late = np.late = x + 2
tl.eval(np.late)
""",
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_forked_child_gets_an_error():
    done = run_python(
        "-c",
        """
import os, tilefire as tl
x = tl.asarray([1, 2])
if os.fork() == 0:
    try:
        x.tolist()
    except RuntimeError as error:
        print(error)
else:
    print(os.wait()[1])
""",
    )
    assert "fork" in done.stdout
    assert done.stdout.endswith("\n0\n")


def test_the_device_opens_at_first_use():
    done = run_python("-c", "import tilefire as tl; print('imported'); tl.zeros(1)", TILEFIRE_DEVICE="no such device")
    assert done.stdout == "imported\n"
    assert "ValueError: open: TILEFIRE_DEVICE" in done.stderr


def test_a_missing_library_says_what_to_do(tmp_path):
    done = run_python("-c", "import tilefire", TILEFIRE_LIBRARY=str(tmp_path / "none.so"))
    assert "ImportError" in done.stderr
    assert "set TILEFIRE_LIBRARY" in done.stderr


def test_the_command_lists_devices_and_marks_the_default():
    last = tl.devices()[-1]
    result = run_python("-m", "tilefire", TILEFIRE_DEVICE=str(last.index))
    assert (result.returncode, result.stderr) == (0, "")
    assert all(info.name in result.stdout for info in tl.devices())
    assert [line for line in result.stdout.splitlines() if line[0] == "*"] == [f"* {last.index}  {last.name} (default)"]


def test_the_command_still_lists_devices_after_a_bad_setting():
    result = run_python("-m", "tilefire", TILEFIRE_DEVICE="no such device")
    assert result.returncode == 1
    assert "matches no device" in result.stderr
    assert tl.devices()[0].name in result.stdout


def test_a_missing_driver_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.delenv("OCL_ICD_FILENAMES", raising=False)
    result = run_python("-m", "tilefire", OCL_ICD_VENDORS=str(tmp_path))
    assert result.returncode == 1
    assert "pocl-opencl-icd" in result.stderr
    assert "Traceback" not in result.stderr
