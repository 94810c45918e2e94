"""Indexing by functions. To take or put out of range is an IndexError at once, so the call waits for the device."""

import math
from collections.abc import Sequence
from typing import SupportsIndex

from .._binding.arguments import Ints, as_axis, as_tuple
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import int64
from .._engine.operands import ArrayLike, assigned, check_target
from .._engine.subscripts import index_array
from .views import ravel

__all__ = [
    "argwhere",
    "flatnonzero",
    "nonzero",
    "put_along_axis",
    "take",
    "take_along_axis",
    "unravel_index",
    "ravel_multi_index",
]


def take(x: ArrayLike, indices: ArrayLike, /, axis: SupportsIndex | None = None) -> Array:
    """The elements at `indices` along an axis, or in the flattened array."""
    x = as_array(x, indices)
    if axis is None:
        x, axis = ravel(x), 0
    return x._result(lib.tlf_take(x, as_axis(axis), index_array(indices, x.device)))


def take_along_axis(x: ArrayLike, indices: ArrayLike, /, axis: SupportsIndex | None = -1) -> Array:
    """Each line of `x` along an axis, indexed by the same line of `indices`. The other axes broadcast."""
    x = as_array(x, indices)
    if axis is None:
        x, axis = ravel(x), 0
    return x._result(lib.tlf_take_along_axis(x, as_axis(axis), index_array(indices, x.device)))


def put_along_axis(x: Array, indices: ArrayLike, values: ArrayLike, /, axis: SupportsIndex = -1) -> None:
    """Writes `values` to the elements that `take_along_axis` would read. Among repeats, the last wins."""
    check_target(x, "put_along_axis")
    lib.tlf_put_along_axis(x, as_axis(axis), index_array(indices, x.device), assigned(values, x))


def argwhere(x: ArrayLike, /) -> Array:
    """(count, rank): the coordinates of each element that is not zero, in row-major order."""
    x = as_array(x)
    return x._result(lib.tlf_nonzero(x)).T


def nonzero(x: ArrayLike, /) -> tuple[Array, ...]:
    """The coordinates of the elements that are not zero, as a vector for each axis."""
    return tuple(argwhere(x).T)


def flatnonzero(x: ArrayLike, /) -> Array:
    """The row-major places of the elements that are not zero."""
    return nonzero(ravel(x))[0]


def _below(indices: Array, length: int, name: str) -> Array:
    if indices.dtype.kind not in "biu":
        raise TypeError(f"{name}: indices of {indices.dtype} are not integers")
    indices = indices.astype(int64, copy=False)
    if ((indices < 0) | (indices >= length)).any():
        raise ValueError(f"{name}: an index is outside 0 to {length - 1}")
    return indices


def unravel_index(indices: ArrayLike, /, shape: Ints) -> tuple[Array, ...]:
    """Row-major places in `shape` as coordinates, an array for each axis."""
    dims = as_tuple(shape)
    places = _below(as_array(indices), math.prod(dims), "unravel_index")
    return tuple(places // math.prod(dims[axis + 1 :]) % length for axis, length in enumerate(dims))


def ravel_multi_index(coordinates: Sequence[ArrayLike], /, dims: Ints) -> Array:
    """The inverse of `unravel_index`."""
    lengths = as_tuple(dims)
    if len(coordinates) != len(lengths):
        raise ValueError(f"ravel_multi_index: {len(coordinates)} coordinates were given for shape {lengths}")
    places = as_array(0, *coordinates)
    for along, length in zip(coordinates, lengths, strict=True):
        places = places * length + _below(as_array(along, places), length, "ravel_multi_index")
    return places
