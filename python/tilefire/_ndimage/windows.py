"""A filter's window, and the least, the greatest or another of the elements in it."""

from __future__ import annotations

import dataclasses
import functools
import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding import abi
from .._binding.arguments import Ints, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._image.stencil import filled
from .arguments import CONSTANT, Axes, Modes, on_host
from .outputs import can_hold, truncated, working_type


def filter_options(x: Array, cval: complex, origins: Sequence[int], **fields: object) -> abi.Sized:
    if any(origins):
        fields["origins"] = int64s(origins, "origin")
    return abi.FilterOptions(**fields) if cval == 0 else filled(abi.FilterOptions, cval, x, **fields)


def mirrored_origins(sizes: Sequence[int], origins: Sequence[int]) -> list[int]:
    """Those of a window's mirror image. One of even size is off centre to begin with."""
    return [size % 2 - 1 - origin for size, origin in zip(sizes, origins, strict=True)]


@dataclasses.dataclass
class Window:
    """The lists have an entry for every axis of the array. A box has no footprint, and a flat window no heights."""

    like: Array  # which gives the device
    axes: list[int]
    sizes: list[int]
    origins: list[int]
    borders: list[int]
    cval: complex
    footprint: NDArray[np.bool] | None = None
    heights: NDArray[Any] | None = None

    @functools.cached_property
    def mask(self) -> Array:
        """The footprint, on the device."""
        return as_array(np.ascontiguousarray(self.footprint), self.like)

    @property
    def count(self) -> int:
        return math.prod(self.sizes) if self.footprint is None else int(np.count_nonzero(self.footprint))

    @property
    def border(self) -> int:
        """The one that all the axes share."""
        borders = {self.borders[axis] for axis in self.axes} or {CONSTANT}
        if len(borders) > 1:
            raise ValueError("the modes differ, and only a separable filter takes one for each axis")
        return borders.pop()

    def mirrored(self) -> Window:
        footprint, heights = (None if table is None else np.flip(table) for table in (self.footprint, self.heights))
        origins = mirrored_origins(self.sizes, self.origins)
        return Window(self.like, self.axes, self.sizes, origins, self.borders, self.cval, footprint, heights)

    def passes(self, *, axis_by_axis: bool = False) -> list[Window]:
        """The boxes that a separable filter runs in turn: just this one, if its axes share a border."""
        long = [axis for axis in self.axes if self.sizes[axis] != 1]
        if not axis_by_axis and len({self.borders[axis] for axis in self.axes}) == 1:
            return [self] if long else []
        return [self._along(axis) for axis in long]

    def _along(self, axis: int) -> Window:
        sizes, origins = [1] * len(self.sizes), [0] * len(self.sizes)
        sizes[axis], origins[axis] = self.sizes[axis], self.origins[axis]
        return Window(self.like, [axis], sizes, origins, self.borders, self.cval)

    def run_box(self, function: Function, x: Array, *arguments: int) -> Array:
        options = filter_options(x, self.cval, self.origins)
        return x._array(function(x, x.ndim, int64s(self.sizes, "size"), *arguments, self.border, options))


def box(x: Array, axes: Axes, size: Ints, mode: Modes, cval: complex, origin: Ints) -> Window:
    """As in SciPy, a size below 2 leaves its axis alone, whatever the origin."""
    sizes = [max(operator.index(each), 1) for each in axes.spread(size, "size", 1)]
    origins = [each if size > 1 else 0 for size, each in zip(sizes, axes.spread(origin, "origin", 0), strict=True)]
    return Window(x, axes.listed, sizes, origins, axes.borders(mode), cval)


def shaped(x: Array, axes: Axes, footprint: NDArray[np.bool], mode: Modes, cval: float, origin: Ints) -> Window:
    """A footprint of all ones gives a box."""
    sizes = axes.table_shape(footprint.shape, "footprint")
    table = None if footprint.all() else footprint.reshape(sizes)
    return Window(x, axes.listed, sizes, axes.spread(origin, "origin", 0), axes.borders(mode), cval, table)


def window_of(
    x: Array,
    size: Ints | None,
    footprint: ArrayLike | None,
    structure: ArrayLike | None,
    mode: Modes,
    cval: float,
    origin: Ints,
    axes: Ints | None,
) -> Window:
    """From SciPy's arguments, of which a footprint or a structure overrides a size."""
    if footprint is None and structure is None:
        if size is None:
            raise ValueError("there is neither a size nor a footprint")
        return box(x, Axes(x, axes), size, mode, cval, origin)

    heights = None if structure is None else on_host(structure, float)
    chosen = np.ones_like(heights, bool) if footprint is None else on_host(footprint, bool)
    window = shaped(x, Axes(x, axes), chosen, mode, cval, origin)
    if not chosen.any():
        raise ValueError("the footprint has only zeros")
    if heights is not None and heights.shape != chosen.shape:
        raise ValueError(f"the structure has shape {heights.shape}, and the footprint {chosen.shape}")
    if heights is not None and heights.any():
        window.footprint, window.heights = chosen.reshape(window.sizes), heights.reshape(window.sizes)
    return window


def _comparable(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    """`x` in a type that also holds the border and the sums with the heights."""
    if x.dtype.kind == "c":
        raise TypeError(f"{x.dtype} has no order")
    if window.heights is None and (CONSTANT not in window.borders or can_hold(x.dtype, window.cval)):
        return x
    return x.astype(working_type(x, dtype), copy=False)


def _extremum(x: Array, window: Window, dtype: np.dtype[Any], *, is_greatest: bool) -> Array:
    x = _comparable(x, window, dtype)
    if window.footprint is None:
        for each in window.passes():
            x = each.run_box(lib.tlf_maximum_filter if is_greatest else lib.tlf_minimum_filter, x)
        return truncated(x, dtype)

    tables, origins = [window.mask], window.origins
    if window.heights is not None:
        tables.append(as_array(np.ascontiguousarray(window.heights, np.promote_types(x.dtype, np.float32)), x))
    if is_greatest:  # a dilation mirrors these again
        tables, origins = [tl.flip(table) for table in tables], mirrored_origins(window.sizes, origins)
    options = filter_options(x, window.cval, origins, heights=tables[1]._as_parameter_ if tables[1:] else None)
    function = lib.tlf_dilate if is_greatest else lib.tlf_erode
    return truncated(x._array(function(x, tables[0], window.border, options)), dtype)


def least(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    """The minimum of each window less the heights."""
    return _extremum(x, window, dtype, is_greatest=False)


def greatest(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    """The maximum of each window plus the heights."""
    return _extremum(x, window, dtype, is_greatest=True)


def ranked(x: Array, window: Window, rank: int, dtype: np.dtype[Any]) -> Array:
    """The element of each window that has `rank` others below it."""
    if rank in (0, window.count - 1):
        return _extremum(x, window, dtype, is_greatest=rank > 0)
    x = _comparable(x, window, dtype)
    if window.footprint is None:
        return truncated(window.run_box(lib.tlf_rank_filter, x, rank), dtype)
    options = filter_options(x, window.cval, window.origins)
    return truncated(x._array(lib.tlf_masked_rank_filter(x, window.mask, rank, window.border, options)), dtype)
