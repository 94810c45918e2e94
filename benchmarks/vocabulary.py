"""Times a sample of each family of NumPy's wider vocabulary, beside CuPy on a GPU and NumPy or SciPy on a CPU."""

import functools
import importlib
from typing import Any

import numpy as np
from contest import Library, Work, gpu_peers, main

import tilefire as tl

SCIPY = {"tilefire": "tilefire", "numpy": "scipy", "cupy": "cupyx.scipy"}

# x and y have n normal numbers, u has n between 0 and 1, and m is x as a square. i and j have n indices, below n and
# below 1,000. knots has 1,000 numbers in order.
FAMILIES = {
    "ufuncs": """
        np.add.reduceat(x, np.arange(0, n, 100))
        at(np.add, np.zeros(1000, x.dtype), j, x)
        at(np.add, np.zeros_like(x), i, x)
        np.subtract.outer(m[0], m[1])
        np.fmod(x, u + 1)
        np.sinc(x)
        np.gcd(i, j)
    """,
    "arranging": """
        np.select([x < -1, x < 1], [y, u], 0)
        np.choose(j % 3, np.stack([x, y, u]))
        np.delete(x, i[:1000])
        np.rot90(m).copy()
        np.vstack([np.hstack([m, m]), np.hstack([m, m])])
        np.packbits(x > 0)
        np.indices(m.shape)
        np.lib.stride_tricks.sliding_window_view(x, 8).sum(-1)
    """,
    "order": """
        np.partition(x, n // 3)[n // 3 : n // 3 + 1]
        np.lexsort(np.stack([i, j]))
        np.quantile(m, 0.3, axis=1, method="nearest")
        np.digitize(x, knots)
        np.histogram2d(x, y, 50, [(-3, 3), (-3, 3)])[0]
    """,
    "rolling": """
        rolling_median(x, 9)
        rolling_median(x, 101)
    """,
    "curves": """
        np.interp(x, knots, knots * knots)
        np.trapezoid(m, axis=1)
        np.polyval(knots[::125], u)
        np.polyfit(u[: n // 16].astype("d"), x[: n // 16].astype("d"), 3)
        np.hanning(n)
    """,
    "special": """
        special.erfinv(u)
        special.ndtr(x)
        special.digamma(u + 1)
        special.gammainc(u * 9 + 1, y * y)
        special.betaln(u + 1, y * y + 1)
        special.j0(x * 9)
        special.i0(x)
        special.logsumexp(m, axis=1)
    """,
    "random": """
        rng.gamma(2.5, size=n)
        rng.beta(2, 3, size=n)
        rng.poisson(30, size=n)
        rng.binomial(100, 0.3, size=n)
        rng.exponential(size=n)
        np.random.permutation(n)
        np.random.choice(1000, n, p=np.arange(1000) / 499500)
    """,
}


def at(function: Any, x: Any, *arguments: Any) -> Any:
    function.at(x, *arguments)
    return x


def rolling_median(package: str, x: Any, width: int) -> Any:
    half = width // 2
    if package == "tilefire":
        return tl.rolling(x, (half, half)).median()[half:-half]
    return importlib.import_module(f"{package}.ndimage").median_filter(x, width)[half:-half]


@functools.cache
def modules(module: Any) -> dict[str, Any]:
    package = SCIPY[module.__name__]
    special, median = importlib.import_module(f"{package}.special"), functools.partial(rolling_median, package)
    return {"np": module, "special": special, "rng": module.random.default_rng(0), "at": at, "rolling_median": median}


def operands(x: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    rng, side = np.random.default_rng(0), round(x.size**0.5)
    u, knots = rng.random(x.size, x.dtype), np.linspace(-3, 3, 1000, dtype=x.dtype)
    return [x, y, u, x.reshape(side, side), rng.integers(0, x.size, x.size), rng.integers(0, 1000, x.size), knots]


def work(family: str, text: str, n: int) -> Work:
    """Random numbers are judged by their mean, and the rest by a thousand or so elements from all over."""
    code = compile(text, text, "eval")

    def form(module: Any, *inputs: Any) -> Any:
        return eval(code, modules(module) | dict(zip([*"xyumij", "knots"], inputs, strict=True), n=n))

    def digest(result: Any) -> Any:
        return result.mean() if family == "random" else result.ravel()[:: result.size // 1000 | 1].astype("d")

    most_error = 0.01 if family == "random" else None
    return Work(f"{family}: {text}", "float32", ((n,), (n,)), form, "CuPy NumPy", operands, digest, most_error)


def works(on_gpu: bool) -> list[Work]:
    n = 1 << (24 if on_gpu else 22)
    return [work(family, line.strip(), n) for family, lines in FAMILIES.items() for line in lines.strip().splitlines()]


def peers(on_gpu: bool) -> dict[str, Library]:
    return {"CuPy": gpu_peers()["CuPy"]} if on_gpu else {"NumPy": Library(np, np.asarray)}


if __name__ == "__main__":
    main(__doc__, works, peers)
