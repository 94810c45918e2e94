"""Times filters, warps, morphology, labels and distances, beside CuPy on a GPU and SciPy on a CPU.

IMAGES_SHRINK=4 in the environment divides each side by 4, for a quick look.
"""

import functools
import importlib
import os
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.ndimage
from contest import Library, Work, gpu_peers, main, sample

NDIMAGE = {"tilefire": "tilefire.ndimage", "scipy": "scipy.ndimage", "cupy": "cupyx.scipy.ndimage"}
SHRINK = int(os.environ.get("IMAGES_SHRINK", "1"))

# x has normal numbers, and places has coordinates near each element's own. The other names are those of `tables`.
ON_FLOATS = """
    uniform_filter(x, 3)
    uniform_filter(x, 15)
    gaussian_filter(x, 2)
    gaussian_filter(x, 2, order=1)
    minimum_filter(x, 7)
    median_filter(x, 3)
    rank_filter(x, 3, footprint=ball)
    correlate(x, weights)
    correlate1d(x, taps, 0)
    sobel(x)
    prewitt(x)
    laplace(x)
    grey_erosion(x, footprint=ball)
    white_tophat(x, 9)
"""
WARPS = """
    map_coordinates(x, places, order={})
    affine_transform(x, matrix, order={})
    rotate(x, 30, order={})
    zoom(x, 1.25, order={})
    shift(x, 2.5, order={})
"""
ON_MASKS = """
    binary_erosion(x)
    binary_dilation(x, ball)
    binary_opening(x)
    binary_closing(x, cube)
    binary_fill_holes(x)
    label(x)[0]
    label(x, cube)[0]
    distance_transform_edt(x)
"""


def tables(rank: int) -> dict[str, np.ndarray]:
    offsets = np.indices((5,) * rank) - 2
    return {
        "ball": (offsets**2).sum(0) <= 4,
        "cube": np.ones((3,) * rank, bool),
        "weights": sample((5,) * rank, 1),
        "taps": sample((9,), 1),
        "matrix": np.eye(rank) + 0.1 * sample((rank, rank), 1),
    }


@functools.cache
def names(module: Any, rank: int) -> dict[str, Any]:
    """What a row may use. CuPy takes its tables as arrays on the device."""
    ndimage = importlib.import_module(NDIMAGE[module.__name__])
    functions = {name: getattr(ndimage, name) for name in dir(ndimage) if not name.startswith("_")}
    if module.__name__ != "cupy":
        return functions | tables(rank)
    functions["distance_transform_edt"] = functools.partial(ndimage.distance_transform_edt, float64_distances=True)
    return functions | {name: module.asarray(table) for name, table in tables(rank).items()}


def with_places(x: np.ndarray) -> list[np.ndarray]:
    grid = np.indices(x.shape, np.float32)
    return [x, grid + 5 * np.sin(grid[::-1] / 20)]


@functools.cache
def mask(kind: str, shape: tuple[int, ...]) -> np.ndarray:
    """Half of it is true."""
    return (scipy.ndimage.gaussian_filter(sample(shape, 0), 6) if kind == "blobs" else sample(shape, 0)) > 0


def digest(result: Any) -> Any:
    return result.ravel()[:: result.size // 10_000 | 1].astype("d")


def work(text: str, shape: tuple[int, ...], kind: str = "") -> Work:
    code = compile(text, text, "eval")

    def form(module: Any, x: Any, places: Any = None) -> Any:
        return eval(code, names(module, len(shape)), {"x": x, "places": places})

    def prepare(x: np.ndarray) -> list[np.ndarray]:
        return [mask(kind, shape)] if kind else with_places(x) if "places" in text else [x]

    name = f"{shape[0]}^{len(shape)} {kind} {text}".replace("  ", " ")
    return Work(name, "float32", (shape,), form, "CuPy SciPy", prepare, digest)


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def rows() -> Iterator[Work]:
    image, volume = (4096 // SHRINK,) * 2, (256 // SHRINK,) * 3
    for shape in (image, volume):
        yield from (work(text, shape) for text in lines(ON_FLOATS))
        yield from (work(text.format(order), shape) for text in lines(WARPS) for order in (1, 3))
        yield from (work(text, shape, kind) for text in lines(ON_MASKS) for kind in ("blobs", "noise"))
    yield from (work(f"gaussian_filter(x, {sigma})", image) for sigma in (100, 130))
    yield work("median_filter(x, 10_001)", (2**20 // SHRINK,))


def peers(on_gpu: bool) -> dict[str, Library]:
    return {"CuPy": gpu_peers()["CuPy"]} if on_gpu else {"SciPy": Library(scipy, np.asarray)}


if __name__ == "__main__":
    main(__doc__, lambda on_gpu: list(rows()), peers)
