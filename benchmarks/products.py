"""Times matrix products, convolution and einsum beside CuPy and PyTorch on a GPU, and NumPy on a CPU.

A time is that of one call among several that are queued together, as the median of rounds in which the libraries take
turns. An error is the norm of the difference from a float64 result, over the norm of that. TF32 is off in the peers.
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
    form: Form = lambda _, a, b: a @ b
    peers: str = "CuPy PyTorch NumPy"


@dataclasses.dataclass(frozen=True)
class Library:
    module: Any
    upload: Callable[[np.ndarray], Any]
    download: Callable[[Any], np.ndarray] = np.asarray
    sync: Callable[[], None] = lambda: None
    evaluate: Callable[[Any], object] = id


def square(side: int, dtype: str, peers: str = Work.peers) -> Work:
    return Work(f"{side}, {dtype}", dtype, ((side, side),) * 2, peers=peers)


def einsum(name: str, subscripts: str, *shapes: tuple[int, ...]) -> Work:
    def form(module: Any, *inputs: Any) -> Any:
        options = {"optimize": True} if module.__name__ in ("cupy", "numpy") else {}
        return module.einsum(subscripts, *inputs, **options)

    return Work(f"einsum, {name}", "float32", shapes, form)


def conv2d(module: Any, images: Any, filters: Any) -> Any:
    return (module if module is tl else module.nn.functional).conv2d(images, filters, padding=1)


def layer(module: Any, x: Any, weights: Any, bias: Any) -> Any:
    return (x @ weights + bias).clip(0, None)


def works(on_gpu: bool) -> list[Work]:
    floats = ("float32", "float64", "complex64", "complex128")
    if not on_gpu:
        return [
            *(square(side, dtype) for side in (1024, 2048) for dtype in floats),
            square(512, "int32"),
            einsum("attention scores", "bhqd,bhkd->bhqk", *[(4, 8, 256, 64)] * 2),
            einsum("a chain of three", "ij,jk,kl->il", (1024, 128), (128, 1024), (1024, 512)),
            einsum("four-index transform", "pi,qj,ijkl,rk,sl->pqrs", *[(40, 40)] * 2, (40,) * 4, *[(40, 40)] * 2),
        ]
    return [
        *(square(4096, dtype) for dtype in ("float16", *floats)),
        *(square(4001, dtype) for dtype in ("float16", "float32", "float64")),
        square(2048, "int32", peers="CuPy"),
        square(1000, "float32"),
        Work("4096 of 64 x 64", "float32", ((4096, 64, 64),) * 2),
        Work("64 x 2^19 by its transpose", "float32", ((64, 1 << 19),), lambda _, x: x @ x.T),
        Work("4096, float16, bias and ReLU", "float16", ((4096, 4096), (4096, 4096), (4096,)), layer),
        Work("conv2d 32 x 64 x 56 x 56, 3 x 3", "float32", ((32, 64, 56, 56), (64, 64, 3, 3)), conv2d, "PyTorch"),
        einsum("attention scores", "bhqd,bhkd->bhqk", *[(8, 16, 1024, 64)] * 2),
        einsum("a chain of three", "ij,jk,kl->il", (4096, 512), (512, 4096), (4096, 2048)),
        einsum("four-index transform", "pi,qj,ijkl,rk,sl->pqrs", *[(64, 64)] * 2, (64,) * 4, *[(64, 64)] * 2),
    ]


def libraries_for(on_gpu: bool) -> dict[str, Library]:
    """The last is the one whose float64 results are the reference."""
    ours = Library(tl, tl.asarray, sync=tl.sync, evaluate=tl.eval)
    if not on_gpu:
        return {OURS: ours, "NumPy": Library(np, np.asarray)}
    cupy, torch = map(importlib.import_module, ("cupy", "torch"))
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    return {
        OURS: ours,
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
    return [(x * 9 if "int" in work.dtype else x).astype(work.dtype) for x in values]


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
    wide = (judge.upload(x.astype(np.result_type(x, np.float64))) for x in host)
    expected = judge.download(work.form(judge.module, *wide)[..., :64])

    errors, counts = {}, {}
    for name, library in taking_part.items():
        difference = library.download(calls[name]()[..., :64]) - expected
        errors[name] = float(np.linalg.norm(difference) / np.linalg.norm(expected))
        seconds_each(library, calls[name], 1)
        counts[name] = min(MOST_QUEUED, 1 + int(ROUND_SECONDS / seconds_each(library, calls[name], 1)))
    if not errors[OURS] <= MOST_ERROR[work.dtype]:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="rows whose name contains this")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    options = parser.parse_args()
    device = tl.default_device().info
    libraries = libraries_for(device.is_gpu)
    versions = {name: library.module.__version__ for name, library in libraries.items()}
    print(f"{device.name}, driver {device.driver}; {'; '.join(map(' '.join, versions.items()))}")
    print(f"{'Milliseconds':34}{OURS:>10}{'peer':>10}{'ratio':>8}{'error':>10}{'peer':>10}")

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
            print(f"{work.name:34}{figures}  {peer}", flush=True)
    if options.json:
        about = {"device": device.name, "driver": device.driver, "versions": versions}
        options.json.write_text(json.dumps({**about, "rows": rows}, indent=1))


if __name__ == "__main__":
    main()
