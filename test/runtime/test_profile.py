"""What profiles and timings hold. Nothing here depends on how long anything takes."""

import dataclasses
import itertools
import json
import threading

import numpy as np
import pytest
from support import assert_same, full_only, refused, run_python

import tilefire as tl

SIZE = 1 << 18


@pytest.fixture(scope="module")
def recorded():
    device, host = tl.Device(separate=True), np.arange(SIZE, dtype=np.float32)
    with tl.profile(device) as profile:
        x = tl.asarray(host, device=device)
        for _ in range(3):
            assert_same(x * x + 1, host * host + 1)
    return profile


def test_rows(recorded):
    found = {row.name: (row.activity, row.count, row.bytes) for row in recorded.rows if "first launch" not in row.name}
    assert found == {
        "map: mul, add": ("kernel", 3, 3 * 8 * SIZE),
        "to the device": ("transfer", 1, 4 * SIZE),
        "to the host": ("transfer", 3, 3 * 4 * SIZE),
        next(name for name in found if name.endswith(" map: mul, add")): ("build", 1, 0),
    }
    [kernel] = recorded.kernels
    assert kernel.seconds > 0
    assert kernel.share > 0
    assert all(row.name in str(recorded) for row in recorded.rows)


def test_the_trace(recorded, tmp_path):
    path = tmp_path / 'a "trace", é.json'
    recorded.save(path)
    spans = [event for event in json.loads(path.read_text())["traceEvents"] if event["ph"] == "X"]
    assert len(spans) == sum(row.count for row in recorded.rows)
    kernels = [span for span in spans if span["cat"] == "kernels"]
    assert sum(span["dur"] for span in kernels) == pytest.approx(1e6 * recorded.kernels[0].seconds, abs=0.01)
    assert all(a["ts"] + a["dur"] <= b["ts"] + 1e-6 for a, b in itertools.pairwise(kernels))
    with pytest.raises(FileNotFoundError):
        recorded.save(tmp_path / "absent" / "trace.json")


def test_misuse():
    with refused(ValueError, "nothing has been recorded"):
        print(tl.profile())
    with tl.profile() as profile:
        lazy = tl.ones(SIZE) * 2
        with refused(ValueError, "still running"):
            _ = profile.rows
    assert (profile.rows, lazy.size) == ([], SIZE)
    assert "No kernel ran" in str(profile)
    with refused(ValueError, "one block"), profile:
        pass


@full_only
def test_every_launch_of_every_thread_is_counted(tmp_path):
    def work(start):
        x = tl.full(9000, start, tl.int32)
        for _ in range(1500):
            x += 1
        ends[start] = max(x.get()[-1] for _ in range(200))

    ends = {}
    threads = [threading.Thread(target=work, args=(start,)) for start in range(3)]
    with tl.profile() as profile:
        before = tl.stats()["launches"]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        launches = tl.stats()["launches"] - before
    assert ends == {start: start + 1500 for start in range(3)}
    assert sum(row.count for row in profile.kernels) == launches
    profile.save(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    spans = sorted((event["tid"], event["ts"], event["dur"]) for event in events if event["ph"] == "X")
    assert all(a[0] != b[0] or a[1] + a[2] <= b[1] + 1e-6 for a, b in itertools.pairwise(spans))


@full_only
def test_tiles_views_and_libraries():
    device = tl.Device(kernels="gpu", tile=32, products="clblast")
    x = tl.asarray(np.ones((1024, 1024), np.float32), device=device)
    with tl.profile(device) as profile:
        tl.eval(x[:256].T.copy(), x @ x)
    rows = {row.name: row for row in profile.rows}
    assert (rows["transpose"].tile, rows["transpose"].bytes) == (32, 2 * 4 * 256 * 1024)
    assert rows["CLBlast gemm"].activity == "library"


@full_only
@pytest.mark.parametrize(("setting", "stem"), [("my run.json", "my run"), ("1", "tilefire-profile"), (" Off", None)])
def test_the_setting_writes_at_exit(tmp_path, monkeypatch, setting, stem):
    monkeypatch.chdir(tmp_path)
    program = (
        "import ctypes, os, tilefire as tl; x = tl.arange(5); print(x + x); os.chdir('/'); ctypes.CDLL(None).exit(0)"
    )
    assert run_python("-c", program, TILEFIRE_PROFILE=setting).returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ([f"{stem}.json", f"{stem}.txt"] if stem else [])
    assert not stem or "general" in (tmp_path / f"{stem}.txt").read_text()


def test_benchmark_evaluates_what_is_returned():
    @dataclasses.dataclass
    class Outcome:
        parts: dict

    def work(x):
        made.append(x * x + 1)
        return [Outcome({"square": (made[-1], None)})]

    made = []
    timing = tl.benchmark(work, tl.asarray(np.ones(SIZE, np.float32)), runs=4)
    before = tl.stats()["launches"]
    tl.eval(*made)
    assert tl.stats()["launches"] == before
    assert (len(timing.times), len(made)) == (4, 5)


@full_only
def test_benchmark_keeps_builds_apart():
    x, steps = tl.asarray(np.ones(SIZE, np.float32), device=tl.Device(separate=True)), itertools.count()
    timing = tl.benchmark(lambda: x * x if next(steps) < 2 else x + x, runs=3)
    assert (timing.builds, len(timing.times), next(steps)) == (2, 3, 5)


def test_a_timing_as_text():
    timing = tl.Timing((0.001, 0.0012, 0.0013, 0.0015, 0.009), 2, 0.61)
    assert repr(timing) == "1.30 ms, spread 0.15 ms, in 5 runs; 2 builds took 610 ms more"
    with refused(TypeError, "lambda", "Array"):
        tl.benchmark(tl.ones(3))
    with refused(ValueError, "runs", 0):
        tl.benchmark(print, runs=0)
