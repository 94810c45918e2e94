"""Arrays as the chunks of dask.array, in this process and on a cluster of two."""

import os

import numpy as np
import pytest
from support import assert_close, assert_same, full_only, scattered

import tilefire as tl

da = pytest.importorskip("dask.array")
distributed = pytest.importorskip("distributed")

from tilefire.dask import DevicePerWorker  # noqa: E402

HOST = scattered(37, 22)
CHUNKS = (10, 12)
TIE_BREAKS = np.arange(37, dtype=np.float32)[:, None] / 64


def rolling_sum(x):
    return x.map_overlap(
        lambda chunk: tl.rolling(chunk, (4, 0), axis=0).sum(), depth={0: (4, 0)}, boundary="none", meta=x._meta
    )


def crosses(x):
    body = "return at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1);"
    return x.map_overlap(lambda chunk: tl.stencil(chunk, body, 1), depth=1, boundary="periodic", meta=x._meta)


# What to compute, and the reference if it is not the same call on the host.
CASES = {
    "elementwise": (lambda x: np.abs(x * x - 3) + HOST[0], None),
    "sum": (lambda x: x.sum(axis=0), None),
    "max": (lambda x: x.max(), None),
    "cumsum": (lambda x: x.cumsum(axis=0), None),
    "transpose": (lambda x: x.T, None),
    "matmul": (lambda x: x @ x.T, None),
    "dot": (lambda x: x.dot(x.T), None),
    "topk": (lambda x: x.topk(3, axis=0), lambda x: np.sort(x, 0)[:-4:-1]),
    "bottomk": (lambda x: x.topk(-11), lambda x: np.sort(x)[:, :11]),
    "argtopk": (lambda x: (x + TIE_BREAKS).argtopk(3, axis=0), lambda x: np.argsort(x + TIE_BREAKS, 0)[:-4:-1]),
    "rolling": (rolling_sum, lambda x: np.stack([x[max(0, i - 4) : i + 1].sum(0) for i in range(len(x))])),
    "stencil": (crosses, lambda x: sum(np.roll(x, step, axis) for step in (1, -1) for axis in (0, 1))),
}


def chunked():
    return da.from_array(HOST, CHUNKS).map_blocks(tl.asarray)


@pytest.fixture(scope="module")
def client():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POCL_DEVICES", "pthread pthread")  # so that there are two to deal out
        with (
            distributed.LocalCluster(
                n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
            ) as on,
            distributed.Client(on, set_as_default=False) as client,
        ):
            client.register_plugin(DevicePerWorker())
            yield client


@full_only
@pytest.mark.parametrize("name", CASES)
def test_on_threads(name):
    function, reference = CASES[name]
    assert_same(function(chunked()).compute(scheduler="threads"), (reference or function)(HOST))


@full_only
@pytest.mark.parametrize("name", CASES)
def test_on_a_cluster(name, client):
    function, reference = CASES[name]
    assert_same(function(chunked()).compute(scheduler=client), (reference or function)(HOST))


@full_only
def test_moments():
    for ours, expected in ((chunked().mean(axis=0), HOST.mean(0)), (chunked().std(), HOST.std())):
        np.testing.assert_allclose(np.asarray(ours.compute(scheduler="sync")), expected, rtol=1e-6, strict=True)


@full_only
@pytest.mark.parametrize("method", ["linear", "lower", "higher", "midpoint", "nearest"])
def test_percentiles_are_those_of_numpys_chunks(method, client):
    for q, scheduler in ((30, "sync"), ([5, 50, 92.5], client)):
        ours, expected = (da.percentile(x[:, 0], q, method) for x in (chunked(), da.from_array(HOST, CHUNKS)))
        assert_close(ours.compute(scheduler=scheduler), expected.compute(scheduler="sync"), ulps=4)


@full_only
def test_percentiles_along_an_axis():
    ours = da.percentile(chunked(), [25, 50], axis=0).compute(scheduler="sync")
    assert_same(ours, da.percentile(da.from_array(HOST, CHUNKS), [25, 50], axis=0).compute(scheduler="sync"))


def test_a_chunk_beside_a_dask_array_gives_a_dask_array():
    for result in (tl.asarray(HOST) + chunked(), chunked() + tl.asarray(HOST), np.add(tl.asarray(HOST), chunked())):
        assert_same(result.compute(scheduler="sync"), 2 * HOST)


def test_a_worker_that_keeps_its_device_keeps_its_chunks(monkeypatch):
    monkeypatch.setenv("TILEFIRE_DEVICE", str(tl.default_device().info.index))
    before, plugin = tl.ones(1), DevicePerWorker()
    plugin.setup(None)
    plugin.teardown(None)
    assert before.device is tl.default_device()


@full_only
def test_each_worker_takes_a_device_and_uses_it(client):
    def survey():
        mine = tl.default_device().info
        return os.getpid(), mine.index, sum(each.platform == mine.platform for each in tl.devices())

    (pid, index, count), (other_pid, other_index, _) = client.run(survey).values()
    assert len({pid, other_pid, os.getpid()}) == 3
    pinned = os.environ.get("TILEFIRE_DEVICE", "").isdigit()
    assert len({index, other_index}) == (1 if pinned else min(2, count))

    here, there = client.scheduler_info()["workers"]
    made = client.submit(tl.asarray, HOST, workers=[here])
    moved = client.submit(lambda x: (x.device is tl.default_device(), x + x), made, workers=[there]).result()
    assert moved[0]
    assert_same(moved[1], 2 * HOST)
