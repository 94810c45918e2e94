"""A small computation from each family, compared with NumPy's. Run as a module, it does the one that is named."""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

import tilefire as tl

Check: TypeAlias = Callable[[Any, Any], Any]
"""Takes NumPy or Tilefire, and a matrix of that library's. It is of float32, which every device has."""

_SIDE = 24


def _patches(xp: Any, x: Any) -> Any:
    return np.lib.stride_tricks.sliding_window_view(x, (2, 2)).reshape(-1, 4) if xp is np else tl.unwrap(x, 2)


def _uniform_moments(xp: Any, _: Any) -> Any:
    """The two libraries draw different numbers, so only their statistics agree."""
    drawn = np.asarray(xp.random.default_rng(1).random(100_000, dtype=xp.float32))
    return np.round([drawn.min(), drawn.mean(), drawn.std(), drawn.max()], 1)


def _sparse_product(xp: Any, x: Any) -> Any:
    lower = np.tril(np.asarray(x))
    return (lower if xp is np else tl.sparse.csr_array(lower)) @ x[0]


CHECKS: dict[str, Check] = {
    "array": lambda xp, x: xp.concatenate([x.T, x[::-2]]),
    "elementwise": lambda xp, x: xp.sqrt(x * x + 1) - xp.exp(x),
    "fold": lambda xp, x: xp.cumsum(x, axis=0).sum(axis=1),
    "sort": lambda xp, x: xp.sort(x),
    "random": _uniform_moments,
    "image": _patches,
    "linalg": lambda _, x: x @ x.T,
    "factor": lambda xp, x: xp.linalg.solve(x + _SIDE * xp.eye(_SIDE, dtype=xp.float32), x),
    "fft": lambda xp, x: xp.fft.fft(x),
    "signal": lambda xp, x: (np.convolve if xp is np else tl.signal.fftconvolve)(x[0], x[1]),
    "sparse": _sparse_product,
}
"""By family."""


def run(family: str) -> None:
    """Raises unless the default device gives NumPy's answer."""
    x = np.random.default_rng(0).random((_SIDE, _SIDE), dtype=np.float32)
    expected, got = CHECKS[family](np, x), np.asarray(CHECKS[family](tl, tl.asarray(x)))
    np.testing.assert_allclose(got, expected, rtol=1e-4, atol=1e-4, strict=True)


if __name__ == "__main__":
    run(sys.argv[1])
