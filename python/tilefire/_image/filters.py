"""Convolutions and image filters, with SciPy's names and definitions."""

import ctypes
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np

from .._binding import abi
from .._binding.arguments import Ints, as_axis, as_int, as_tuple, axis_indices, choice, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, pointers_to
from .stencil import Mode, border

__all__ = [
    "convolve", "convolve_separable", "correlate", "dilate", "erode", "gaussian_filter", "gradient", "maximum_filter",
    "median_filter", "minimum_filter", "sobel", "summed_area_table", "uniform_filter",
]  # fmt: skip

Extent: TypeAlias = Literal["full", "same", "valid"]


def _convolution(mode: str, boundary: str, cval: float) -> tuple[int, abi.ConvolveOptions]:
    options = abi.ConvolveOptions(border=choice(boundary, "boundary", abi.SCIPY_BORDERS), fill=cval)
    return choice(mode, "mode", abi.EXTENTS), options


def convolve(
    x: ArrayLike, weights: ArrayLike, mode: Extent = "full", *, boundary: Mode = "constant", cval: float = 0
) -> Array:
    """As `scipy.signal.convolve` with direct sums, over the last 1 to 3 axes: as many as `weights` has.

    `boundary` is what lies beyond `x`, by the names of scipy.ndimage, and `cval` what a constant one holds.
    """
    x = as_array(x, weights)
    return x._result(lib.tlf_convolve(x, as_array(weights, x), *_convolution(mode, boundary, cval)))


def correlate(
    x: ArrayLike, weights: ArrayLike, mode: Extent = "full", *, boundary: Mode = "constant", cval: float = 0
) -> Array:
    """As `scipy.signal.correlate`: `convolve` with the weights flipped and conjugated."""
    x = as_array(x, weights)
    return x._result(lib.tlf_correlate(x, as_array(weights, x), *_convolution(mode, boundary, cval)))


def convolve_separable(
    x: ArrayLike, vectors: Sequence[ArrayLike], mode: Extent = "full", *, boundary: Mode = "constant", cval: float = 0
) -> Array:
    """Convolves each of the last axes in turn with its own vector: for an image, (vertical, horizontal)."""
    x = as_array(x, *vectors)
    arrays = [as_array(vector, x) for vector in vectors]
    options = _convolution(mode, boundary, cval)
    return x._result(lib.tlf_convolve_separable(x, len(arrays), pointers_to(arrays), *options))


def _for_each_axis(values: Any, x: Array) -> list[Any]:
    return [values] * x.ndim if np.ndim(values) == 0 else list(values)


def _box(function: Function, x: ArrayLike, size: Ints, mode: str, cval: float) -> Array:
    x = as_array(x)
    sizes = int64s(_for_each_axis(size, x), "size")
    return x._result(function(x, len(sizes), sizes, border(mode), abi.FilterOptions(fill=cval)))


def uniform_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The box blur. `size` is one for every axis, or one for each of the last. Integers give floats."""
    return _box(lib.tlf_uniform_filter, x, size, mode, cval)


def minimum_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The least value in a box. `size` is one for every axis, or one for each of the last."""
    return _box(lib.tlf_minimum_filter, x, size, mode, cval)


def maximum_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The greatest value in a box. `size` is one for every axis, or one for each of the last."""
    return _box(lib.tlf_maximum_filter, x, size, mode, cval)


def median_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The median of a box of up to 3 axes. `size` is one for every axis, or one for each of the last."""
    return _box(lib.tlf_median_filter, x, size, mode, cval)


def gaussian_filter(
    x: ArrayLike, sigma: float | Iterable[float], *, mode: Mode = "reflect", cval: float = 0, truncate: float = 4
) -> Array:
    """The Gaussian blur, out to `truncate` sigmas. `sigma` is one for every axis, or one for each of the last.

    Integers give floats. For an image whose colours come last, use (sigma, sigma, 0).
    """
    x = as_array(x)
    if not truncate > 0:  # to C, 0 would mean the default
        raise ValueError(f"truncate {truncate} is not above 0")
    values = [float(value) for value in _for_each_axis(sigma, x)]
    sigmas, options = (ctypes.c_double * len(values))(*values), abi.FilterOptions(fill=cval, truncate=truncate)
    return x._result(lib.tlf_gaussian_filter(x, len(sigmas), sigmas, border(mode), options))


def sobel(
    x: ArrayLike, axis: SupportsIndex = -1, *, mode: Mode = "reflect", cval: float = 0, ndim: int | None = None
) -> Array:
    """The derivative along `axis`, smoothed along the others. Integers give floats.

    With `ndim`, only so many of the last axes take part, and those before are a batch.
    """
    x = as_array(x)
    rank = x.ndim if ndim is None else as_int(ndim, "ndim")
    return x._result(lib.tlf_sobel(x, rank, as_axis(axis), border(mode), abi.FilterOptions(fill=cval)))


def erode(x: ArrayLike, mask: ArrayLike, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The minimum under a mask of the last 1 to 3 axes: `scipy.ndimage.grey_erosion` with a footprint."""
    x = as_array(x, mask)
    return x._result(lib.tlf_erode(x, as_array(mask, x), border(mode), abi.FilterOptions(fill=cval)))


def dilate(x: ArrayLike, mask: ArrayLike, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The maximum under a mask's mirror image: `scipy.ndimage.grey_dilation` with a footprint."""
    x = as_array(x, mask)
    return x._result(lib.tlf_dilate(x, as_array(mask, x), border(mode), abi.FilterOptions(fill=cval)))


def gradient(x: ArrayLike, /, *spacing: float, axis: Ints | None = None) -> Array | tuple[Array, ...]:
    """As `numpy.gradient` on an even grid: a derivative for each axis, or just the one if there is one axis."""
    x = as_array(x)
    axes = axis_indices(range(x.ndim) if axis is None else as_tuple(axis), x.ndim)
    if len(spacing) not in (0, 1, len(axes)):
        raise TypeError(f"gradient: {len(spacing)} spacings were given for {len(axes)} axes")
    steps = spacing if len(spacing) == len(axes) else (spacing or (1,)) * len(axes)
    slopes = tuple(x._result(lib.tlf_gradient(x, *pair)) for pair in zip(axes, map(float, steps), strict=True))
    return slopes[0] if len(slopes) == 1 else slopes


def summed_area_table(x: ArrayLike, /) -> Array:
    """The integral image: element (i, j) of each matrix is the sum of x[:i + 1, :j + 1]."""
    x = as_array(x)
    return x._result(lib.tlf_summed_area_table(x))
