"""Image filters, with SciPy's names and definitions."""

import ctypes
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np

from .._binding import abi
from .._binding.arguments import Ints, as_axis, as_int, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .convolution import kernel_for
from .stencil import Mode, border, filled

__all__ = [
    "dilate", "erode", "gaussian_filter", "maximum_filter",
    "median_filter", "minimum_filter", "sobel", "summed_area_table", "uniform_filter",
]  # fmt: skip


def _for_each_axis(values: Any, x: Array, name: str) -> list[Any]:
    listed = [values] * x.ndim if np.ndim(values) == 0 else list(values)
    if len(listed) != x.ndim:
        raise ValueError(f"{name} has {len(listed)} values, and shape {x.shape} needs one for each axis")
    return listed


def _box(function: Function, x: ArrayLike, size: Ints, mode: str, cval: float) -> Array:
    x = as_array(x)
    sizes = int64s(_for_each_axis(size, x, "size"), "size")
    return x._result(function(x, len(sizes), sizes, border(mode), filled(abi.FilterOptions, cval, x)))


def uniform_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The box blur. `size` is one for every axis, or one for each. Integers give floats."""
    return _box(lib.tlf_uniform_filter, x, size, mode, cval)


def minimum_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The least value in a box. `size` is one for every axis, or one for each."""
    return _box(lib.tlf_minimum_filter, x, size, mode, cval)


def maximum_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The greatest value in a box. `size` is one for every axis, or one for each."""
    return _box(lib.tlf_maximum_filter, x, size, mode, cval)


def median_filter(x: ArrayLike, size: Ints = 3, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The median of a box. `size` is one for every axis, or one for each."""
    return _box(lib.tlf_median_filter, x, size, mode, cval)


def gaussian_filter(
    x: ArrayLike, sigma: float | Iterable[float], *, mode: Mode = "reflect", cval: float = 0, truncate: float = 4
) -> Array:
    """The Gaussian blur, out to `truncate` sigmas. `sigma` is one for every axis, or one for each.

    Integers give floats. For an image whose colours come last, use (sigma, sigma, 0).
    """
    x = as_array(x)
    if not truncate > 0:  # to C, 0 would mean the default
        raise ValueError(f"truncate {truncate} is not above 0")
    values = [float(value) for value in _for_each_axis(sigma, x, "sigma")]
    sigmas, options = (ctypes.c_double * len(values))(*values), filled(abi.FilterOptions, cval, x, truncate=truncate)
    return x._result(lib.tlf_gaussian_filter(x, len(sigmas), sigmas, border(mode), options))


def sobel(
    x: ArrayLike, axis: SupportsIndex = -1, *, mode: Mode = "reflect", cval: float = 0, ndim: int | None = None
) -> Array:
    """The derivative along `axis`, smoothed along the others. Integers give floats.

    With `ndim`, only so many of the last axes take part, and those before are a batch.
    """
    x = as_array(x)
    rank = x.ndim if ndim is None else as_int(ndim, "ndim")
    return x._result(lib.tlf_sobel(x, rank, as_axis(axis), border(mode), filled(abi.FilterOptions, cval, x)))


def erode(x: ArrayLike, mask: ArrayLike, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The minimum under a mask: `scipy.ndimage.grey_erosion` with a footprint."""
    x = as_array(x, mask)
    return x._result(lib.tlf_erode(x, kernel_for(x, mask, "mask"), border(mode), filled(abi.FilterOptions, cval, x)))


def dilate(x: ArrayLike, mask: ArrayLike, *, mode: Mode = "reflect", cval: float = 0) -> Array:
    """The maximum under a mask's mirror image: `scipy.ndimage.grey_dilation` with a footprint."""
    x = as_array(x, mask)
    return x._result(lib.tlf_dilate(x, kernel_for(x, mask, "mask"), border(mode), filled(abi.FilterOptions, cval, x)))


def summed_area_table(x: ArrayLike, /) -> Array:
    """The integral image: element (i, j) of each matrix is the sum of x[:i + 1, :j + 1]."""
    x = as_array(x)
    return x._result(lib.tlf_summed_area_table(x))
