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
    copy_of: Callable[[np.ndarray], Any]  # makes the library's own array from one on the host
    wait: Callable[[Any], Any] = lambda result: result


def load(name: str, host: np.ndarray, on_gpu: bool) -> Library:
    module = importlib.import_module(MODULES[name])
    if not on_gpu:
        if name == "PyTorch":
            return Library(module, module.from_numpy(host), module.tensor)
        return Library(module, host, np.array)
    if name == "PyTorch":
        copy_of, sync = functools.partial(module.tensor, device="cuda"), module.cuda.synchronize
    else:
        copy_of, sync = module.asarray, module.cuda.runtime.deviceSynchronize
    return Library(module, copy_of(host), copy_of, lambda result: sync() or result)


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


def check(work: Work, name: str, found: np.ndarray, expected: np.ndarray) -> None:
    """The check is loose, since some of the libraries add up 2^26 floats in order."""
    slack = 1e-3 + 1e-2 * abs(expected).max()
    if work.is_random:
        found, expected, slack = np.percentile(found, (16, 50, 84)), np.percentile(expected, (16, 50, 84)), 0.2
    np.testing.assert_allclose(found, expected, 0, slack, err_msg=f"{work.name}, {name}")


def measure(work: Work, libraries: dict[str, Library], copy: Copy) -> dict[str, Any]:
    """A library that has several ways to do the work is given its fastest."""
    size = math.prod(work.shape)
    more_inputs = work.more_inputs(np.random.default_rng(2))
    calls = {}
    for name, library in libraries.items():
        if not work.forms_of(name):
            continue
        inputs = [library.data[i * size : (i + 1) * size].reshape(work.shape) for i in range(work.inputs)]
        inputs += [library.copy_of(each) for each in more_inputs]
        if name in work.as_columns:
            inputs = [each.T.contiguous() for each in inputs]
        for number, form in enumerate(work.forms_of(name)):
            calls[name, number] = functools.partial(run, library, form, inputs)

    ours = calls[OURS, 0]()
    moved = work.moved or 4 * size * work.inputs + sum(each.nbytes for each in more_inputs) + ours.nbytes
    expected = tail_of(ours)
    del ours
    for (name, number), call in calls.items():
        if (name, number) != (OURS, 0):  # each is called once, since work in place gives a new result every time
            check(work, name, tail_of(call()), expected)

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
    ratio = f"{min(rivals) / ms[OURS]:.2f}" if rivals else "-"
    print(f"{row['case']:34}{times}{ratio:>10}{row['share_of_copy'][OURS]:10.0%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="rows whose name contains this, or the group 'everyday'"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    options = parser.parse_args()

    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # or PyTorch's threads spin through the next library's turn
    device = tl.default_device()
    side, on_gpu = side_for(device), device.info.is_gpu
    chosen = [work for work in works(side, on_gpu) if options.only in work.name or options.only == work.group]
    if not chosen:
        parser.error(f"no row's name contains {options.only!r}")
    peers = GPU_PEERS if on_gpu else CPU_PEERS
    skipped = {name: why for name in peers if (why := why_skipped(name, device.info))}

    data = finished(tl.random.default_rng(1).random(side * side, dtype=tl.float32) - 0.5)
    host = np.array(data)
    libraries = {OURS: Library(tl, data, tl.array, finished)}
    libraries |= {name: load(name, host, on_gpu) for name in peers if name not in skipped}
    versions = {name: library.module.__version__ for name, library in libraries.items()}
    print(f"{device.info.name}, driver {device.info.driver}; N = {side * side}")
    print("; ".join(f"{name} {versions.get(name) or f'skipped: {skipped[name]}'}" for name in (OURS, *peers)))
    print(f"\n{'Milliseconds':34}{''.join(f'{name:>12}' for name in (OURS, *peers))}{'speed-up':>10}{'of copy':>10}")

    copy, rows = Copy(device, side * side), []
    for work in chosen:
        rows.append(measure(work, libraries, copy))
        print_row(rows[-1], peers)
    if options.json:
        about = {"device": device.info.name, "driver": device.info.driver, "versions": versions, "skipped": skipped}
        options.json.write_text(json.dumps({**about, "rows": rows}, indent=1))


if __name__ == "__main__":
    main()
