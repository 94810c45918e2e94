"""Naming a device, when two are one, and which is the default."""

import asyncio
import io
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import assert_same, calls, full_only, refused, run_python

import tilefire as tl


@pytest.fixture
def index():
    return tl.default_device().id


def test_every_name_of_a_device_gives_one_object(index):
    default = tl.default_device()
    for name in (None, "", default, index, np.uint8(index), str(index), f" {index}\n"):
        assert tl.Device(name) is default
    kind = "gpu" if default.info.is_gpu else "cpu"
    for name in (kind, f" {kind.upper()} ", default.info.name.swapcase()):
        assert tl.Device(name) is tl.Device(tl.Device(name).id)
    assert_same(tl.concat([tl.asarray([1], device=index), tl.asarray([2], device=tl.Device(index))]), [1, 2])


@pytest.mark.parametrize("name", [-1, len(tl.devices()), 2**70, "cuda:0", "no such device"])
def test_an_unknown_device_is_refused_with_the_list(name):
    with refused(ValueError, name, "matches no device", tl.devices()[0].name):
        tl.zeros(1, device=name)


@pytest.mark.parametrize("name", [True, False, np.True_, 0.0, b"cpu", [0]])
def test_what_is_no_index_and_no_name_is_refused(name):
    with refused(TypeError, "an index, or a name", type(name).__name__):
        tl.zeros(1, device=name)


def test_other_settings_are_another_device(index, tmp_path, monkeypatch):
    settings = [{"memory_limit": 12345}, {"memory_limit": 12346}, {"tile": 128}, {"cache_dir": tmp_path}]
    settings += [{"kernels": shape, "tile": 64} for shape in ("cpu", "gpu")] + [{"products": "tiled", "tile": 64}]
    opened = [tl.Device(index, **each) for each in settings]
    assert len({*opened, tl.default_device()}) == len(settings) + 1
    assert [tl.Device(**each) for each in settings] == opened
    monkeypatch.chdir(tmp_path)
    assert tl.Device(cache_dir=".") is opened[3]


def test_a_separate_device_is_never_given_again(index):
    assert len({tl.Device(index, separate=True), tl.Device(index, separate=True), tl.Device(index)}) == 3


def test_only_a_device_without_arguments_stays_open(index, monkeypatch):
    monkeypatch.setenv("TILEFIRE_MEMORY_LIMIT", "23456")
    plain, limited = weakref.ref(tl.Device(index)), weakref.ref(tl.Device(index, memory_limit=12345))
    assert (plain(), limited()) == (tl.Device(index), None)


def test_a_changed_variable_is_heeded(index, monkeypatch):
    default = tl.default_device()
    with monkeypatch.context() as patch:
        patch.setenv("TILEFIRE_MEMORY_LIMIT", "4096")
        assert tl.Device() is tl.Device(index) is tl.Device(memory_limit=4096) is not default
        assert tl.default_device() is default
        with refused(MemoryError):
            tl.asarray(np.zeros(1 << 16, np.uint8), device=index)
        patch.setenv("TILEFIRE_DEVICE", "no such device")
        with refused(ValueError, "TILEFIRE_DEVICE"):
            tl.Device()
        patch.setenv("TILEFIRE_TILE", "7")
        with refused(ValueError, "TILEFIRE_TILE"):
            tl.Device(index)
    assert tl.Device(index) is default


def test_threads_that_race_open_one_device():
    start = threading.Barrier(4)

    def open_it(_):
        start.wait()
        return tl.Device(memory_limit=34567)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(open_it, range(4)))) == 1


def test_blocks_nest_and_end_on_an_error(other_device):
    default, x = tl.default_device(), tl.asarray([1])
    with other_device as entered:
        assert entered is tl.Device() is tl.asarray([1]).device is other_device
        assert (x + [1]).device is default
        with refused(KeyError), default, other_device, default:
            assert tl.default_device() is default
            raise KeyError
        assert tl.default_device() is other_device
    assert tl.default_device() is default


def test_use_lasts_until_the_block_around_it_ends(other_device):
    with tl.default_device() as default:
        other_device.use()
        with default:
            assert tl.default_device() is default
        assert tl.default_device() is other_device
    assert tl.default_device() is default


def test_a_choice_stays_in_its_thread(other_device):
    default = tl.default_device()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(other_device.use).result()
        assert (tl.default_device(), pool.submit(tl.default_device).result()) == (default, other_device)
        pool.submit(default.use).result()
        with other_device:
            assert pool.submit(tl.default_device).result() is default


def test_a_choice_stays_in_its_task(other_device):
    async def task(device):
        with device:
            await asyncio.sleep(0)
            return tl.default_device()

    async def together(devices):
        return await asyncio.gather(*map(task, devices))

    devices = [other_device, tl.default_device(), other_device]
    assert asyncio.run(together(devices)) == devices


def test_synchronize_waits_and_launches_nothing(other_device):
    before = tl.stats(other_device)["launches"]
    lazy = tl.asarray([1], device=other_device) + 1
    other_device.synchronize()
    assert (tl.stats(lazy.device)["launches"], other_device.id) == (before, other_device.info.index)


@full_only
def test_two_pieces_of_hardware():
    program = """
import tilefire as tl
first, second = (info.index for info in tl.devices() if "Portable" in info.platform)
tl.set_default_device(second)
with tl.Device(first):
    x = tl.asarray([1])
    assert tl.Device(memory_limit=1 << 20).id == first
assert (x.device.id, tl.Device().id, x.to_device(second).device) == (first, second, tl.default_device())
assert x.device in tl.__array_namespace_info__().devices()
"""
    if not any("Portable" in info.platform for info in tl.devices()):
        pytest.skip("only PoCL can list one processor twice")
    done = run_python("-c", program, POCL_DEVICES="pthread pthread")
    assert (done.returncode, done.stderr) == (0, "")


# Index 0 is false, and so is easily taken for no device at all.
MAKERS = """
    tl.zeros(0, device=d); tl.ones(0, device=d); tl.empty(0, device=d); tl.full(0, 1, device=d); tl.arange(0, device=d)
    tl.asarray([1], device=d); tl.array(x, device=d); tl.zeros_like(x, device=d); tl.astype(x, x.dtype, device=d)
    x.to_device(d); tl.from_dlpack(x, device=d); tl.from_dlpack(np.ones(1), device=d); tl.eye(0, device=d)
    tl.linspace(0, 1, 0, device=d); tl.frombuffer(bytes(8), device=d); tl.loadtxt(io.StringIO("1"), device=d)
    rng.random(0, device=d); rng.integers(5, size=0, device=d); rng.permutation(0, device=d)
    tl.sparse.coo_array((2, 2), device=d)
"""
SLOW_MAKERS = """
    tl.logspace(0, 1, 2, device=d); tl.geomspace(1, 2, 2, device=d); tl.identity(2, device=d); tl.tri(2, device=d)
    tl.indices((2,), device=d); tl.triu_indices(2, device=d)[0]; tl.diag_indices(2, device=d)[0]
    tl.sparse.csr_array((2, 2), device=d); tl.hanning(3, device=d)
    tl.fromfunction(abs, (2,), device=d); tl.fromiter([1], int, device=d)
    tl.fft.fftfreq(2, device=d); tl.signal.get_window("hann", 2, device=d); rng.choice(3, 2, device=d)
    rng.standard_gamma(1, 2, device=d); rng.multinomial(1, [1], device=d); rng.poisson(1, 2, device=d)
    rng.multivariate_normal([0], [[1]], device=d); rng.multivariate_hypergeometric([1, 1], 1, device=d)
    tl.random.rand(2, device=d); tl.sparse.eye_array(2, device=d); tl.sparse.diags_array([1.0], device=d)
    tl.sparse.csr_array(([1.0], [0], [0, 1]), device=d); tl.sparse.coo_array(([1.0], ([0], [0])), device=d)
"""


@pytest.mark.parametrize(
    "call", [*calls(MAKERS), *(pytest.param(each, marks=full_only) for each in calls(SLOW_MAKERS))]
)
def test_an_index_or_a_name_wins_over_the_default(call, index, other_device):
    with other_device:
        names = {"tl": tl, "np": np, "io": io, "x": tl.asarray([1]), "rng": tl.random.default_rng(0)}
        for name in (index, str(index)):
            assert eval(call, names | {"d": name}).device is tl.Device(index)


def test_the_functions_of_a_device_take_its_index(index, other_device):
    with other_device:
        tl.sync(index)
        tl.trim(index)
        assert tl.stats(index) == tl.stats(tl.Device(index))
        assert tl.stats(index)["bytes_pooled"] == 0
        assert tl.tuning(index) == tl.tuning(tl.Device(index))
        assert "float32" in tl.__array_namespace_info__().dtypes(device=index)
