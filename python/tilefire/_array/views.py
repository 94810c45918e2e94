"""Views: new arrays on the same storage. A write shows through all of them. Only a reshape may have to copy."""

import operator
from itertools import accumulate, pairwise
from typing import SupportsIndex

import numpy as np

from .._binding.arguments import Ints, as_axis, as_int64, as_tuple, axis_index, axis_indices, axis_list, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._io.transfer import asarray

__all__ = [
    "reshape", "ravel", "permute_dims", "transpose", "matrix_transpose", "swapaxes", "moveaxis", "flip", "squeeze",
    "expand_dims", "diagonal", "unstack", "broadcast_to", "broadcast_arrays", "broadcast_shapes",
]  # fmt: skip


def _strides_can_say(x: Array, shape: tuple[int, ...]) -> bool:
    """Whether a view of `x` can have this shape: no new axis may run across a jump in memory."""
    axes = [(length, stride) for length, stride in zip(x.shape, x.strides, strict=True) if length != 1]
    cuts = set(accumulate(shape, operator.mul))
    elements = 1
    for (length, stride), (inner_length, inner_stride) in pairwise(axes):
        elements *= length
        if stride != inner_length * inner_stride and elements not in cuts:
            return x.size == 0
    return True


def reshape(x: ArrayLike, /, shape: Ints, *, copy: bool | None = None) -> Array:
    """The same elements in row-major order. One length may be -1, for what is left.

    The result is a view where strides allow, and else a copy. A `copy` of True or False insists on one of them.
    """
    x = as_array(x).copy() if copy else as_array(x)
    result = x._view(lib.tlf_reshape(x, *rank_and_dims(shape)))
    if copy is False and not _strides_can_say(x, result.shape):
        raise ValueError(f"reshape: shape {x.shape} with strides {x.strides} needs a copy to be {result.shape}")
    return result


def ravel(x: ArrayLike, /) -> Array:
    """The elements along one axis, without gaps: a view if `x` is row-major already, and else a copy."""
    x = as_array(x)
    return reshape(x._view(lib.tlf_contiguous(x)), x.size)


def permute_dims(x: ArrayLike, /, axes: Ints) -> Array:
    """Axis i of the result is axis `axes[i]` of `x`."""
    x = as_array(x)
    order = axis_list(axes)
    return x._view(lib.tlf_permute(x, len(order), order))


def transpose(x: ArrayLike, /, axes: Ints | None = None) -> Array:
    """As `permute_dims`, and by default reverses the axes."""
    x = as_array(x)
    return permute_dims(x, reversed(range(x.ndim)) if axes is None else axes)


def matrix_transpose(x: ArrayLike, /) -> Array:
    """Swaps the last two axes."""
    x = as_array(x)
    if x.ndim < 2:
        raise ValueError(f"matrix_transpose: shape {x.shape} has fewer than 2 axes")
    return swapaxes(x, -2, -1)


def swapaxes(x: ArrayLike, /, axis1: SupportsIndex, axis2: SupportsIndex) -> Array:
    """Swaps two axes."""
    x = as_array(x)
    return x._view(lib.tlf_swap_axes(x, as_axis(axis1), as_axis(axis2)))


def moveaxis(x: ArrayLike, /, source: Ints, destination: Ints) -> Array:
    """Moves axes to new places. The others keep their order."""
    x = as_array(x)
    sources, destinations = axis_indices(source, x.ndim), axis_indices(destination, x.ndim)
    if len(sources) != len(destinations):
        raise ValueError(f"moveaxis: {len(sources)} axes cannot move to {len(destinations)} places")
    moved = dict(zip(destinations, sources, strict=True))
    others = (axis for axis in range(x.ndim) if axis not in sources)
    return permute_dims(x, [moved[place] if place in moved else next(others) for place in range(x.ndim)])


def flip(x: ArrayLike, /, axis: Ints | None = None) -> Array:
    """Reverses the elements along the given axes, or along all."""
    x = as_array(x)[...]
    for each in range(x.ndim) if axis is None else axis_indices(axis, x.ndim):
        x = x._view(lib.tlf_flip(x, each))
    return x


def squeeze(x: ArrayLike, /, axis: Ints | None = None) -> Array:
    """Drops the given axes, which must have length 1, or all that do."""
    x = as_array(x)[...]
    if axis is None:
        axis = [each for each, length in enumerate(x.shape) if length == 1]
    for each in sorted(axis_indices(axis, x.ndim), reverse=True):
        x = x._view(lib.tlf_squeeze(x, each))
    return x


def expand_dims(x: ArrayLike, /, axis: Ints = 0) -> Array:
    """Adds axes of length 1, at the given places in the result."""
    x = as_array(x)[...]
    axes = as_tuple(axis)
    for each in sorted(axis_indices(axes, x.ndim + len(axes))):
        x = x._view(lib.tlf_expand_dims(x, each))
    return x


def diagonal(x: ArrayLike, /, offset: SupportsIndex = 0, axis1: SupportsIndex = 0, axis2: SupportsIndex = 1) -> Array:
    """The elements (i, i + offset) of two axes, along a new last axis. Unlike NumPy's, it can be written to."""
    x = moveaxis(x, (axis1, axis2), (-2, -1))
    return x._view(lib.tlf_diagonal(x, as_int64(offset, "offset")))


def unstack(x: ArrayLike, /, *, axis: SupportsIndex = 0) -> tuple[Array, ...]:
    """The subarray at each place along an axis."""
    x = as_array(x)
    axis = axis_index(axis, x.ndim)
    return tuple(moveaxis(x, axis, 0))


def broadcast_to(x: ArrayLike, /, shape: Ints) -> Array:
    """Repeats `x` along new leading axes and along its axes of length 1. The result is read-only."""
    x = asarray(x)
    return x._view(lib.tlf_broadcast_to(x, *rank_and_dims(shape)))


def broadcast_shapes(*shapes: Ints) -> tuple[int, ...]:
    """The shape that arrays of these shapes broadcast to."""
    return np.broadcast_shapes(*map(as_tuple, shapes))


def broadcast_arrays(*arrays: ArrayLike) -> tuple[Array, ...]:
    """Each array, broadcast to the shape that they share."""
    given = [as_array(x, *arrays) for x in arrays]
    shape = np.broadcast_shapes(*(x.shape for x in given))
    return tuple(asarray(x) if x.shape == shape else broadcast_to(x, shape) for x in given)
