"""Jobs that between them reach every GPU-shaped kernel, at the sizes that users have. scripts/amdgcn runs this.

It runs on test/runner/pretend_amd.c, which saves each program. For most jobs it launches nothing, so their results
mean nothing. Each program is renamed for the first job that needed it.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import tilefire as tl
import tilefire.signal

SIDE = 2048
SECTIONS = np.tile([0.001, 0, 0, 1, -0.999, 0], (4, 1))
ECHO = np.r_[1, np.zeros(68), -0.5]

REAL = ("float32", "float64")
NARROW_AND_WIDE = ("float32", "complex128")
SINGLE = ("float32",)

# By name: some types, and a function that is given a square matrix of each.
Jobs = dict[str, tuple[tuple[str, ...], Callable[[Any], object]]]


def keys(x: Any, count: int) -> Any:
    """One for each element, in order, and with so many values."""
    return tl.asarray((np.arange(x.size) * count // x.size).astype(np.int32))


def stack(x: Any, side: int) -> Any:
    return x.reshape(-1, side, side)


def banded(x: Any) -> Any:
    columns = np.sort((np.arange(SIDE)[:, None] + np.arange(8)) % SIDE).astype(np.int32).ravel()
    offsets = np.arange(0, columns.size + 1, 8, dtype=np.int32)
    return tl.sparse.csr_array((x.ravel()[: columns.size], columns, offsets), shape=x.shape)


def softmax(x: Any) -> Any:
    powers = tl.exp(x - x.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def scatter(x: Any) -> None:
    x.ravel()[keys(x, SIDE)] = x.ravel() + 1


def draw() -> Any:
    return tl.random.default_rng(1)


# What these launch depends on what their earlier launches found, so the real device runs them.
RUNNING_JOBS: Jobs = {
    "mask": (SINGLE, lambda x: x[x > 0]),
    "scatter": (SINGLE, scatter),
    "by key": (REAL, lambda x: tl.reduce_by_key(keys(x, SIDE), x.ravel(), "sum")),
    "histogram": (SINGLE, lambda x: tl.histogram(x, 256, (0, 1))),
    "weighted histogram": (REAL, lambda x: tl.histogram(x, 256, (0, 1), weights=x)),
    "labels": (SINGLE, lambda x: tl.ndimage.label(x)),
    "sparse by dense": (REAL, lambda x: (banded(x) @ x[0], banded(x) @ x)),
    "sparse by sparse": (REAL, lambda x: banded(x) @ banded(x)),
}

IDLE_JOBS: Jobs = {
    "small work": (("float32", "complex64"), lambda x: (x[0] * 2, tl.exp(x[0]))),
    "arithmetic": (NARROW_AND_WIDE, lambda x: x * x[0] / x.T + 1),
    "functions": (REAL, lambda x: tl.sin(x) + tl.exp(x) ** tl.log(x) % x),
    "special functions": (REAL, lambda x: tl.special.gammainc(x, x) + tl.special.j0(x) + tl.special.ndtri(x)),
    "transpose": (("uint8", *NARROW_AND_WIDE), lambda x: tl.transpose_copy(x)),
    "transpose in place": (SINGLE, lambda x: tl.transpose_in_place(x)),
    "skinny transpose": (SINGLE, lambda x: tl.transpose_copy(x.reshape(-1, 4))),
    "sum": (NARROW_AND_WIDE, lambda x: (x.sum(), x.sum(0))),
    "variance": (REAL, lambda x: x.var(1)),
    "argmax": (SINGLE, lambda x: x.argmax()),
    "softmax": (REAL, softmax),
    "scan": (NARROW_AND_WIDE, lambda x: (x.cumsum(), x.cumsum(0), x.cumsum(1))),
    "rolling mean": (REAL, lambda x: (tl.rolling(x.ravel(), 1000).mean(), tl.rolling(x, 9, axis=0).mean())),
    "rolling variance": (REAL, lambda x: tl.rolling(x.ravel(), 9000).var()),
    "rolling median": (SINGLE, lambda x: (tl.rolling(x.ravel(), 31).median(), tl.rolling(x.ravel(), 99).median())),
    "ewm": (REAL, lambda x: tl.ewm(x, alpha=0.1).var()),
    "long sort": (REAL, lambda x: (tl.sort(x.ravel()), tl.argsort(x.ravel()))),
    "short sort": (REAL, lambda x: tl.argsort(x.reshape(-1, 512))),
    "search": (SINGLE, lambda x: (tl.searchsorted(x[0], x), tl.searchsorted(x[0, :3], x))),
    "interp": (SINGLE, lambda x: tl.interp(x, x[0], x[1])),
    "normal": (REAL, lambda x: draw().standard_normal(x.shape, x.dtype)),
    "integers": (("int32",), lambda x: draw().integers(0, 9, x.shape, x.dtype)),
    "samplers": (REAL, lambda x: (draw().standard_gamma(2.5, x.shape, x.dtype), draw().poisson(40, x.shape))),
    "permutation": (SINGLE, lambda x: draw().permutation(x.size)),
    "patches": (REAL, lambda x: tl.wrap(tl.unwrap(x, (3, 3)), x.shape, (3, 3))),
    "reversed patches": (SINGLE, lambda x: tl.wrap(x[::-1, ::-1], x.shape, (1, SIDE))),
    "stencil": (SINGLE, lambda x: tl.stencil(x, "return at(0, 1) + at(1, 0) - at(-1, -1);", 1)),
    "blur": (REAL, lambda x: tl.ndimage.gaussian_filter(x, 4)),
    "correlation": (REAL, lambda x: tl.ndimage.correlate(x, np.ones((9, 9)))),
    "median filter": (REAL, lambda x: tl.ndimage.median_filter(x, 5)),
    "deep filter": (SINGLE, lambda x: tl.ndimage.median_filter(x.reshape(32, 32, 64, 64), 2)),
    "rotation": (REAL, lambda x: tl.ndimage.rotate(x, 20)),
    "distances": (SINGLE, lambda x: tl.ndimage.distance_transform_edt(x)),
    "matmul": (("float16", *REAL, "complex64", "complex128"), lambda x: x @ x),
    "matmul of stacks": (SINGLE, lambda x: stack(x, 16) @ stack(x, 16)),
    "conv2d": (SINGLE, lambda x: tl.conv2d(x.reshape(16, 64, 64, 64), x[:64, :576].reshape(64, 64, 3, 3))),
    "small solve": (NARROW_AND_WIDE, lambda x: tl.linalg.solve(stack(x, 16), stack(x, 16))),
    "small cholesky": (NARROW_AND_WIDE, lambda x: tl.linalg.cholesky(stack(x, 32))),
    "small qr": (NARROW_AND_WIDE, lambda x: tl.linalg.qr(stack(x, 16))),
    "small svd": (NARROW_AND_WIDE, lambda x: tl.linalg.svd(stack(x, 16))),
    "lu": (NARROW_AND_WIDE, lambda x: tl.linalg.lu_factor(x, check_finite=False)),
    "qr": (SINGLE, lambda x: tl.linalg.qr(x)),
    "eigh": (SINGLE, lambda x: tl.linalg.eigh(x[:512, :512])),
    "fft": (("complex64", "complex128"), lambda x: (tl.fft.fft(x), tl.fft.fft(x, axis=0), tl.fft.fft(x.ravel()))),
    "fft of other lengths": (SINGLE, lambda x: (tl.fft.rfft(x, 1000), tl.fft.fft(x, 521), tl.fft.rfft(x.ravel()))),
    "small fft": (("complex64", "complex128"), lambda x: tl.fft.fft(x[0], 37 * 6)),
    "sosfilt": (REAL, lambda x: tl.signal.sosfilt(SECTIONS.astype(x.dtype), x.ravel())),
    "long lfilter": (SINGLE, lambda x: tl.signal.lfilter([1], ECHO, x)),
    "upfirdn": (REAL, lambda x: tl.signal.upfirdn(x[0, :61], x.ravel(), 3, 2)),
}


def main(words: list[str]) -> None:
    folder, named = Path(os.environ["TILEFIRE_TEST_SOURCES"]), 0
    jobs = RUNNING_JOBS | IDLE_JOBS
    chosen = {name: row for name, row in jobs.items() if not words or set(words) & set(name.split())}
    if not chosen:
        sys.exit(f"no job has such a word; there are: {', '.join(jobs)}")
    for name, (dtypes, job) in chosen.items():
        if name in IDLE_JOBS:
            os.environ["TILEFIRE_TEST_IDLE"] = "1"
        for dtype in dtypes:
            results = job(tl.asarray(np.ones((SIDE, SIDE), dtype)))
            for result in results if isinstance(results, tuple) else [results]:
                if isinstance(result, tl.Array):
                    tl.eval(result)
            while (source := folder / f"{named}.cl").exists():
                source.rename(folder / f"{named:03} {name}, {dtype}.cl")
                named += 1


if __name__ == "__main__":
    main(sys.argv[1:])
