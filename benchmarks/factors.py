"""Times factorisations beside CuPy and PyTorch on a GPU, and NumPy and SciPy on a CPU."""

from typing import Any

import numpy as np
import scipy.linalg
from contest import Form, Library, Work, gpu_peers, main

SIDES = (2, 3, 4, 8, 16, 32)
SCIPY_OPTIONS: dict[str, dict[str, Any]] = {"cholesky": {"lower": True}, "eigh": {"driver": "evd"}}


def general(x: np.ndarray, *sides: np.ndarray) -> list[np.ndarray]:
    """Far from singular, so that the error shows the method's, and with its rows rolled, so that pivots move."""
    n = x.shape[-1]
    return [np.roll(x / (4 * n**0.5) + np.eye(n, dtype=x.dtype), 1, -2), *sides]


def symmetric(x: np.ndarray) -> list[np.ndarray]:
    """Positive definite."""
    n = x.shape[-1]
    return [(x + x.mT) / (16 * n**0.5) + np.eye(n, dtype=x.dtype)]


def call(name: str, result: int | None = None) -> Form:
    """Of several results, the one that is compared has no signs or phases to choose, or only LAPACK's."""

    def form(module: Any, *inputs: Any) -> Any:
        options = SCIPY_OPTIONS.get(name, {}) if module is scipy else {}
        found = getattr(module.linalg, name)(*inputs, **options)
        return found if result is None else found[result]

    return form


def work(name: str, dtype: str, *stack: int) -> Work:
    """`stack` ends in the side."""
    *count, n = stack
    shapes = ((*stack, n), (*stack, 1)) if name == "solve" else ((*stack, n),)
    title = f"{name} of {count[0]} of {n} x {n}" if count else f"{name} of {n}, {dtype}"
    form = call(name, {"qr": 1, "eigh": 0, "svd": 1}.get(name))
    prepare = symmetric if name in ("cholesky", "eigh") else general
    peers = "CuPy PyTorch NumPy" if count else "CuPy PyTorch NumPy SciPy"
    return Work(title, dtype, shapes, form, peers, prepare)


def works(on_gpu: bool) -> list[Work]:
    """A stack has as many elements whatever its side, but the spectra take fewer."""
    size, n = (1 << 23, 4096) if on_gpu else (1 << 20, 2048)
    return [
        *(
            work(name, "float32", size // side**2, side)
            for name in ("inv", "solve", "cholesky", "det")
            for side in SIDES
        ),
        *(work(name, "float32", size // 4 // max(side, 8) ** 2, side) for name in ("eigh", "svd") for side in SIDES),
        *(work(name, "float64", n) for name in ("solve", "cholesky", "qr")),
        work("eigh", "float64", n // 2),
        work("svd", "float64", n // 4),
        *(work(name, "float64", 200) for name in ("solve", "eigh", "svd")),
    ]


def peers(on_gpu: bool) -> dict[str, Library]:
    """CuPy judges, since PyTorch's singular values are less accurate than ours."""
    return (
        dict(reversed(gpu_peers().items()))
        if on_gpu
        else {"SciPy": Library(scipy, np.asarray), "NumPy": Library(np, np.asarray)}
    )


if __name__ == "__main__":
    main(__doc__, works, peers)
