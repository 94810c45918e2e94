"""A table of our time and error beside the fastest peer's, for work that each library writes in the same words.

A time is that of one call among several that are queued together, as the median of rounds in which the libraries take
turns. An error is the norm of the difference from a float64 result, over the norm of that.
"""

import argparse
import dataclasses
import functools
import importlib
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import tilefire as tl

OURS, ROUNDS, ROUND_SECONDS, MOST_QUEUED = "Tilefire", 5, 0.01, 30
MOST_ERROR = {"float16": 1e-3, "float32": 1e-5, "complex64": 1e-5, "float64": 1e-13, "complex128": 1e-13, "int32": 0}

Form = Callable[..., Any]  # takes a library's module and the inputs


@dataclasses.dataclass(frozen=True)
class Work:
    name: str
    dtype: str
    shapes: tuple[tuple[int, ...], ...]
    form: Form
    peers: str = "CuPy PyTorch NumPy SciPy"
    prepare: Callable[..., list[np.ndarray]] = lambda *inputs: list(inputs)  # from random ones
    digest: Callable[[Any], Any] = lambda result: result[..., :64]  # what is compared
    most_error: float | None = None  # where that does not follow from the type


@dataclasses.dataclass(frozen=True)
class Library:
    module: Any
    upload: Callable[[np.ndarray], Any]
    download: Callable[[Any], np.ndarray] = np.asarray
    sync: Callable[[], None] = lambda: None
    evaluate: Callable[[Any], object] = id


def gpu_peers() -> dict[str, Library]:
    """TF32 is off in both."""
    cupy, torch = map(importlib.import_module, ("cupy", "torch"))
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    return {
        "CuPy": Library(cupy, cupy.asarray, cupy.asnumpy, cupy.cuda.runtime.deviceSynchronize),
        "PyTorch": Library(
            torch, lambda x: torch.from_numpy(x).cuda(), lambda x: x.cpu().numpy(), torch.cuda.synchronize
        ),
    }


@functools.cache
def sample(shape: tuple[int, ...], number: int) -> np.ndarray:
    return np.random.default_rng(number).standard_normal(shape, dtype=np.float32)


def inputs_of(work: Work) -> list[np.ndarray]:
    values = [sample(shape, number) for number, shape in enumerate(work.shapes)]
    if "complex" in work.dtype:
        values = [x + 1j * x[::-1] for x in values]
    return work.prepare(*((x * 9 if "int" in work.dtype else x).astype(work.dtype) for x in values))


def seconds_each(library: Library, call: Callable[[], Any], count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        library.evaluate(call())
    library.sync()
    return (time.perf_counter() - start) / count


def measure(work: Work, libraries: dict[str, Library], pause: float) -> dict[str, Any]:
    host = inputs_of(work)
    taking_part = {name: each for name, each in libraries.items() if name == OURS or name in work.peers}
    calls = {
        name: functools.partial(work.form, each.module, *map(each.upload, host)) for name, each in taking_part.items()
    }
    judge = list(libraries.values())[-1]
    wide = (judge.upload(x if x.dtype == np.intp else x.astype(np.result_type(x, np.float64))) for x in host)
    expected = judge.download(work.digest(work.form(judge.module, *wide)))

    errors, counts = {}, {}
    for name, library in taking_part.items():
        difference = library.download(work.digest(calls[name]())) - expected
        errors[name] = float(np.linalg.norm(difference) / np.linalg.norm(expected))
        seconds_each(library, calls[name], 1)
        counts[name] = min(MOST_QUEUED, 1 + int(ROUND_SECONDS / seconds_each(library, calls[name], 1)))
    if not errors[OURS] <= (work.most_error or MOST_ERROR[work.dtype]):
        raise SystemExit(f"{work.name}: the error is {errors[OURS]}")

    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(ROUNDS):
        for name, library in taking_part.items():
            time.sleep(pause)
            times[name].append(seconds_each(library, calls[name], counts[name]))
    return {
        "case": work.name,
        "ms": {name: 1e3 * statistics.median(each) for name, each in times.items()},
        "error": errors,
    }


def main(description: str, works: Callable[[bool], list[Work]], peers: Callable[[bool], dict[str, Library]]) -> None:
    """Both functions are told whether the device is a GPU. The last peer's float64 results are the reference."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", default="", metavar="TEXT", help="rows whose name contains this")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    options = parser.parse_args()
    device = tl.default_device().info
    libraries = {OURS: Library(tl, tl.asarray, sync=tl.sync, evaluate=tl.eval), **peers(device.is_gpu)}
    versions = {name: library.module.__version__ for name, library in libraries.items()}
    print(f"{device.name}, driver {device.driver}; {'; '.join(map(' '.join, versions.items()))}")
    print(f"{'Milliseconds':40}{OURS:>10}{'peer':>10}{'ratio':>8}{'error':>10}{'peer':>10}")

    rows = []
    pause = 0 if device.is_gpu else 0.15  # the threads of one library's BLAS spin for a while after each call
    for work in works(device.is_gpu):
        if options.only in work.name:
            rows.append(row := measure(work, libraries, pause))
            ms, errors = row["ms"], row["error"]
            peer = min(ms.keys() - {OURS}, key=ms.get)
            figures = (
                f"{ms[OURS]:10.3f}{ms[peer]:10.3f}{ms[peer] / ms[OURS]:8.2f}{errors[OURS]:10.1e}{errors[peer]:10.1e}"
            )
            print(f"{work.name:40}{figures}  {peer}", flush=True)
    if options.json:
        about = {"device": device.name, "driver": device.driver, "versions": versions}
        options.json.write_text(json.dumps({**about, "rows": rows}, indent=1))
