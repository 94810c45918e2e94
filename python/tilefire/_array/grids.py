"""Coordinates: grids of them, and the indices of diagonals and triangles."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

from .._binding.arguments import INT64_MAX, Ints, as_tuple, bounded, choice
from .._engine.array import Array, as_array
from .._engine.dtypes import int64
from .._engine.operands import ArrayLike, device_of
from .._runtime.device import DeviceLike
from .arranging import common_dtype, gathered, stack
from .creation import arange, ones, zeros
from .indexing import flatnonzero, nonzero
from .matrices import tril, triu
from .views import broadcast_arrays, reshape

__all__ = [
    "meshgrid", "indices", "ix_", "mgrid", "ogrid", "diag_indices", "diag_indices_from", "tril_indices",
    "tril_indices_from", "triu_indices", "triu_indices_from", "mask_indices",
]  # fmt: skip


def _crosswise(lines: Sequence[Array]) -> list[Array]:
    """The elements of each along an axis of its own, so that together they broadcast to a grid."""
    return [reshape(x, (1,) * axis + (-1,) + (1,) * (len(lines) - axis - 1)) for axis, x in enumerate(lines)]


def meshgrid(
    *xi: ArrayLike, copy: bool = True, sparse: bool = False, indexing: Literal["xy", "ij"] = "xy"
) -> tuple[Array, ...]:
    """A grid for each vector, which holds it along its own axis. With "xy", the first two axes are swapped.

    If `sparse`, a grid's other axes have length 1. Without `copy` the grids are views, and read-only unless sparse.
    """
    grids = _crosswise(gathered(xi))
    if choice(indexing, "indexing", {"xy": True, "ij": False}) and len(grids) > 1:
        grids = [grid.swapaxes(0, 1) for grid in grids]
    return tuple(grid.astype(grid.dtype, copy=copy) for grid in (grids if sparse else broadcast_arrays(*grids)))


def indices(dimensions: Ints, dtype: DTypeLike = int, sparse: bool = False, *, device: DeviceLike | None = None) -> Any:
    """(rank, *dimensions): the coordinates of each place. If `sparse`, a tuple of lines that broadcast to them."""
    lengths = [bounded(length, "length", 0, INT64_MAX) for length in as_tuple(dimensions)]
    lines = _crosswise([arange(length, dtype=dtype, device=device) for length in lengths])
    if sparse:
        return tuple(lines)
    return stack(broadcast_arrays(*lines)) if lines else zeros(0, dtype, device=device)


def ix_(*args: ArrayLike) -> tuple[Array, ...]:
    """Makes a key of a vector of indices, or a mask, for each axis, which picks every combination of them."""
    lines = gathered(args)
    for axis, line in enumerate(lines):
        if line.ndim != 1:
            raise ValueError(f"ix_: shape {line.shape} is not that of a vector")
        if line.size == 0 and not hasattr(args[axis], "dtype"):
            lines[axis] = line.astype(int64)
        elif line.dtype == bool:
            lines[axis] = flatnonzero(line)
    return tuple(_crosswise(lines))


def slice_bounds(entry: slice) -> list[Any]:
    """Its start, stop and step, as numbers."""
    given = (0 if entry.start is None else entry.start, entry.stop, 1 if entry.step is None else entry.step)
    return [each._element() if isinstance(each, Array) else each for each in given]


def _count_and_step(start: Any, stop: Any, step: Any) -> tuple[int, Any]:
    if not np.iscomplexobj(step):
        return max(math.ceil((stop - start) / step), 0), step
    count = int(abs(step))
    return count, (stop - start) / max(count - 1, 1)


class Grid:
    """Makes coordinates of slices, which may have floats in them. Use `mgrid` or `ogrid`.

    A step such as `5j` asks for 5 values, of which the last is the stop. One slice alone gives a vector. For several,
    `mgrid[0:3, 0:1:5j]` is an array of (2, 3, 5), and `ogrid` gives a tuple of (3, 1) and (1, 5).
    """

    def __init__(self, *, sparse: bool) -> None:
        self._sparse = sparse

    def __getitem__(self, key: slice | tuple[slice, ...]) -> Any:
        entries = key if isinstance(key, tuple) else (key,)
        device = device_of(*(each for entry in entries for each in (entry.start, entry.stop, entry.step)))
        ranges = [slice_bounds(entry) for entry in entries]
        numbers = [abs(each) if np.iscomplexobj(each) else each for bounds in ranges for each in bounds]
        dtype = common_dtype([0, *numbers], device)
        lines = []
        for start, stop, step in ranges:
            count, distance = _count_and_step(start, stop, step)
            lines.append((arange(count, dtype=dtype, device=device) * distance + start).astype(dtype, copy=False))
        if not isinstance(key, tuple):
            return lines[0]
        return tuple(_crosswise(lines)) if self._sparse else stack(broadcast_arrays(*_crosswise(lines)))


mgrid = Grid(sparse=False)
ogrid = Grid(sparse=True)


def diag_indices(n: int, ndim: int = 2, *, device: DeviceLike | None = None) -> tuple[Array, ...]:
    """The key of the main diagonal of an array with `ndim` axes of length `n`."""
    return (arange(n, device=device),) * ndim


def side_of_cube(x: Array, name: str) -> int:
    if x.ndim < 2 or len(set(x.shape)) > 1:
        raise ValueError(f"{name}: shape {x.shape} is not two or more axes of one length")
    return len(x)


def diag_indices_from(arr: ArrayLike) -> tuple[Array, ...]:
    """The key of the main diagonal of an array whose axes have one length."""
    x = as_array(arr)
    return diag_indices(side_of_cube(x, "diag_indices_from"), x.ndim, device=x.device)


def _trues(n: SupportsIndex, m: SupportsIndex | None, device: DeviceLike | None) -> Array:
    return ones((n, n if m is None else m), bool, device=device)


def tril_indices(
    n: SupportsIndex, k: SupportsIndex = 0, m: SupportsIndex | None = None, *, device: DeviceLike | None = None
) -> tuple[Array, ...]:
    """The rows and columns of the elements on and below diagonal `k`, in a matrix of `n` by `m`, or a square."""
    return nonzero(tril(_trues(n, m, device), k))


def triu_indices(
    n: SupportsIndex, k: SupportsIndex = 0, m: SupportsIndex | None = None, *, device: DeviceLike | None = None
) -> tuple[Array, ...]:
    """As `tril_indices`, for the elements on and above diagonal `k`."""
    return nonzero(triu(_trues(n, m, device), k))


def _matrix(arr: ArrayLike, name: str) -> Array:
    x = as_array(arr)
    if x.ndim != 2:
        raise ValueError(f"{name}: shape {x.shape} is not that of a matrix")
    return x


def tril_indices_from(arr: ArrayLike, k: SupportsIndex = 0) -> tuple[Array, ...]:
    """`tril_indices` for the shape of a matrix."""
    x = _matrix(arr, "tril_indices_from")
    return tril_indices(x.shape[0], k, x.shape[1], device=x.device)


def triu_indices_from(arr: ArrayLike, k: SupportsIndex = 0) -> tuple[Array, ...]:
    """`triu_indices` for the shape of a matrix."""
    x = _matrix(arr, "triu_indices_from")
    return triu_indices(x.shape[0], k, x.shape[1], device=x.device)


def mask_indices(
    n: SupportsIndex, mask_func: Callable[[Array, Any], ArrayLike], k: Any = 0, *, device: DeviceLike | None = None
) -> tuple[Array, ...]:
    """Where `mask_func(square, k)` is not zero, for a square of ones of side `n`. It might be `triu`."""
    return nonzero(mask_func(ones((n, n), int64, device=device), k))
