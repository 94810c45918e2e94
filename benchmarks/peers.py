"""Times Tilefire beside other libraries, from Python, in one run on the same data."""

import argparse
import dataclasses
import functools
import importlib
import importlib.util
import json
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from peer_work import Work, works
from timing import Copy, finished, side_for

import tilefire as tl

MODULES = {"PyTorch": "torch", "CuPy": "cupy", "NumPy": "numpy", "Bottleneck": "bottleneck", "SciPy": "scipy"}
GPU_PEERS, CPU_PEERS = ("PyTorch", "CuPy"), ("NumPy", "Bottleneck", "SciPy", "PyTorch")
OURS = "Tilefire"


@dataclasses.dataclass(frozen=True)
class Library:
    module: Any
    data: Any  # the same numbers in each
    wait: Callable[[Any], Any] = lambda result: result


def load(name: str, host: np.ndarray, on_gpu: bool) -> Library:
    module = importlib.import_module(MODULES[name])
    if not on_gpu:
        return Library(module, module.from_numpy(host) if name == "PyTorch" else host)
    if name == "PyTorch":
        return Library(module, module.from_numpy(host).cuda(), lambda result: module.cuda.synchronize() or result)
    return Library(module, module.asarray(host), lambda result: module.cuda.runtime.deviceSynchronize() or result)


def why_skipped(name: str, device: tl.DeviceInfo) -> str | None:
    if not importlib.util.find_spec(MODULES[name]):
        return "not installed"
    if device.is_gpu and not (
        "NVIDIA" in device.platform and importlib.import_module(MODULES[name]).cuda.is_available()
    ):
        return "cannot use this GPU"
    return None


def run(library: Library, form: Callable[..., Any], inputs: list[Any]) -> Any:
    return library.wait(form(library.module, *inputs))


def tail_of(result: Any) -> np.ndarray:
    """The libraries differ in what they make of the first windows, but agree on the last."""
    return np.array(result.reshape(-1)[-4096:].tolist())


def measure(work: Work, libraries: dict[str, Library], copy: Copy) -> dict[str, Any]:
    """A library that has several ways to do the work is given its fastest."""
    size = math.prod(work.shape)
    calls = {}
    for name, library in libraries.items():
        inputs = [library.data[i * size : (i + 1) * size].reshape(work.shape) for i in range(work.inputs)]
        if name in work.as_columns:
            inputs = [each.T.contiguous() for each in inputs]
        for number, form in enumerate(work.forms_of(name)):
            calls[name, number] = functools.partial(run, library, form, inputs)

    ours = calls[OURS, 0]()
    moved, expected = 4 * size * work.inputs + ours.nbytes, tail_of(ours)
    del ours
    for (name, _), call in calls.items():  # loosely, since some of them add up 2^26 floats in order
        slack = 1e-3 + 1e-2 * abs(expected).max()
        np.testing.assert_allclose(tail_of(call()), expected, 0, slack, err_msg=f"{work.name}, {name}")

    seconds, speed = copy.race(calls, budget=0.5)
    best = {name: min(each for (owner, _), each in seconds.items() if owner == name) for name, _ in seconds}
    return {
        "case": work.name,
        "ms": {name: 1e3 * each for name, each in best.items()},
        "share_of_copy": {name: moved / each / speed for name, each in best.items()},
    }


def print_row(row: dict[str, Any], peers: tuple[str, ...]) -> None:
    ms = row["ms"]
    rivals = [ms[name] for name in peers if name in ms]
    times = "".join(f"{ms[name]:12.3f}" if name in ms else f"{'-':>12}" for name in (OURS, *peers))
    print(f"{row['case']:34}{times}{f'{min(rivals) / ms[OURS]:.2f}' if rivals else '-':>10}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="rows whose name contains this")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    options = parser.parse_args()

    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # or PyTorch's threads spin through the next library's turn
    device = tl.default_device()
    side, on_gpu = side_for(device), device.info.is_gpu
    chosen = [work for work in works(side, on_gpu) if options.only in work.name]
    if not chosen:
        parser.error(f"no row's name contains {options.only!r}")
    peers = GPU_PEERS if on_gpu else CPU_PEERS
    skipped = {name: why for name in peers if (why := why_skipped(name, device.info))}

    data = finished(tl.random.default_rng(1).random(side * side, dtype=tl.float32) - 0.5)
    host = np.array(data)
    libraries = {OURS: Library(tl, data, finished)}
    libraries |= {name: load(name, host, on_gpu) for name in peers if name not in skipped}
    versions = {name: library.module.__version__ for name, library in libraries.items()}
    print(f"{device.info.name}, driver {device.info.driver}; N = {side * side}")
    print("; ".join(f"{name} {versions.get(name) or f'skipped: {skipped[name]}'}" for name in (OURS, *peers)))
    print(f"\n{'Milliseconds':34}{''.join(f'{name:>12}' for name in (OURS, *peers))}{'speed-up':>10}")

    copy, rows = Copy(device, side * side), []
    for work in chosen:
        rows.append(measure(work, libraries, copy))
        print_row(rows[-1], peers)
    if options.json:
        about = {"device": device.info.name, "driver": device.info.driver, "versions": versions, "skipped": skipped}
        options.json.write_text(json.dumps({**about, "rows": rows}, indent=1))


if __name__ == "__main__":
    main()
