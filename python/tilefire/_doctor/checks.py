"""A computation from each family, compared with NumPy's. Run as a module, it does the one that is named."""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

import tilefire as tl

Check: TypeAlias = Callable[[Any, Any], Any]
"""Takes NumPy or Tilefire, and a matrix of that library's."""

_SMALL_SIDE, _LARGE_SIDE = 24, 400  # small work shares a general kernel, and large work has its own


def _patches(xp: Any, x: Any) -> Any:
    return np.lib.stride_tricks.sliding_window_view(x, (2, 2)).reshape(-1, 4) if xp is np else tl.unwrap(x, 2)


def _uniform_moments(xp: Any, _: Any) -> Any:
    """The two libraries draw different numbers, so only their statistics agree."""
    drawn = np.asarray(xp.random.default_rng(1).random(100_000, dtype=xp.float32))
    return np.round([drawn.min(), drawn.mean(), drawn.std(), drawn.max()], 1)


def _sparse_product(xp: Any, x: Any) -> Any:
    lower = np.tril(np.asarray(x))
    return (lower if xp is np else tl.sparse.csr_array(lower)) @ x[0]


def _product_by_clblast(xp: Any, x: Any) -> Any:
    corner = x[:_SMALL_SIDE, :_SMALL_SIDE].astype(xp.float32)  # one size and type, since it is slow to compile
    if xp is tl:
        corner = corner.to_device(tl.Device(products="clblast"))
    return corner @ corner


CHECKS: dict[str, Check] = {
    "array": lambda xp, x: xp.concatenate([x.T, x[::-2]]),
    "elementwise": lambda xp, x: xp.sqrt(x * x + 1) - xp.exp(x),
    "fold": lambda xp, x: xp.cumsum(x, axis=0).sum(axis=1),
    "sort": lambda xp, x: xp.sort(x),
    "random": _uniform_moments,
    "image": _patches,
    "linalg": lambda _, x: x @ x.T,
    "factor": lambda xp, x: xp.linalg.solve(x + len(x) * xp.eye(len(x), dtype=x.dtype), x),
    "fft": lambda xp, x: xp.fft.fft(x),
    "signal": lambda xp, x: (np.convolve if xp is np else tl.signal.fftconvolve)(x[0], x[1]),
    "sparse": _sparse_product,
    "OpenBLAS": lambda xp, x: xp.abs(xp.linalg.eigvals(x[:8, :8])).max(),
    "CLBlast": _product_by_clblast,
}
"""By family, and then for the libraries that are optional."""

ABSENT = 3
"""The exit status if one of those cannot be loaded."""


def run(family: str) -> None:
    """Raises unless the default device gives NumPy's answer."""
    widest = np.float64 if tl.default_device().info.has_f64 else np.float32
    for side, dtype in ((_SMALL_SIDE, widest), (_LARGE_SIDE, np.float32)):
        x = np.random.default_rng(0).random((side, side)).astype(dtype)
        expected, got = CHECKS[family](np, x), np.asarray(CHECKS[family](tl, tl.asarray(x)))
        np.testing.assert_allclose(got, expected, rtol=1e-4, atol=1e-4, strict=True)


if __name__ == "__main__":
    try:
        run(sys.argv[1])
    except RuntimeError as error:
        if f"could not load {sys.argv[1]}" not in str(error):
            raise
        print(error)
        sys.exit(ABSENT)
