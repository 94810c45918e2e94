"""Indexing by functions. An index out of range is an IndexError from that call, which so waits for the device."""

from typing import SupportsIndex

from ._arguments import as_axis
from ._array import Array, as_array
from ._library import lib
from ._operands import ArrayLike, assigned
from ._subscripts import index_array
from ._views import ravel

__all__ = ["argwhere", "nonzero", "put_along_axis", "take", "take_along_axis"]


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
    if not isinstance(x, Array):
        raise TypeError(f"put_along_axis: a {type(x).__name__} is not an Array")
    lib.tlf_put_along_axis(x, as_axis(axis), index_array(indices, x.device), assigned(values, x))


def argwhere(x: ArrayLike, /) -> Array:
    """(count, rank): the coordinates of each element that is not zero, in row-major order."""
    x = as_array(x)
    return x._result(lib.tlf_nonzero(x)).T


def nonzero(x: ArrayLike, /) -> tuple[Array, ...]:
    """The coordinates of the elements that are not zero, as a vector for each axis."""
    return tuple(argwhere(x).T)
