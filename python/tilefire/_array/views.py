"""Views: new arrays on the same storage. A write shows through all of them. Only a reshape may have to copy."""

import operator
from itertools import accumulate, pairwise
from typing import SupportsIndex

import numpy as np
from numpy.exceptions import AxisError

from .._binding.arguments import Ints, as_axis, as_int64, as_tuple, axis_index, axis_indices, axis_list, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._io.transfer import asarray
from .orders import axes_in, is_column_major, order_letter

__all__ = [
    "reshape", "ravel", "permute_dims", "transpose", "matrix_transpose", "swapaxes", "moveaxis", "flip", "squeeze",
    "expand_dims", "diagonal", "unstack", "broadcast_to", "broadcast_arrays", "broadcast_shapes", "rollaxis",
    "flipud", "fliplr", "rot90",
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


def reshape(a: ArrayLike, /, shape: Ints, order: str | None = "C", *, copy: bool | None = None) -> Array:
    """The same elements in another shape. One length may be -1, for what is left.

    They are counted with the last axis fastest ("C"), or the first ("F"), or as "F" only if `a` lies so in memory
    ("A"). The result is a view where strides allow, and else a copy. A `copy` of True or False insists on one of them.
    """
    x = as_array(a)
    if order != "C" and is_column_major(order, x):
        return transpose(reshape(transpose(x), as_tuple(shape)[::-1], copy=copy))
    x = x.copy() if copy else x
    result = x._view(lib.tlf_reshape(x, *rank_and_dims(shape)))
    if copy is False and not _strides_can_say(x, result.shape):
        raise ValueError(f"reshape: shape {x.shape} with strides {x.strides} needs a copy to be {result.shape}")
    return result


def ravel(a: ArrayLike, order: str | None = "C") -> Array:
    """The elements along one axis, without gaps: a view if they lie so already, and else a copy.

    `order` is as in `reshape`, or "K" to take the axes as they lie in memory.
    """
    x = as_array(a)
    if order != "C":
        x = transpose(x, axes_in(order_letter(order, "CFAK"), x))
    return reshape(x._view(lib.tlf_contiguous(x)), x.size)


def transpose(a: ArrayLike, axes: Ints | None = None) -> Array:
    """Axis i of the result is axis `axes[i]` of `a`. By default the axes are reversed."""
    x = as_array(a)
    order = axis_list(reversed(range(x.ndim)) if axes is None else axes)
    return x._view(lib.tlf_permute(x, len(order), order))


permute_dims = transpose  # the standard's name


def matrix_transpose(x: ArrayLike, /) -> Array:
    """Swaps the last two axes."""
    x = as_array(x)
    if x.ndim < 2:
        raise ValueError(f"matrix_transpose: shape {x.shape} has fewer than 2 axes")
    return swapaxes(x, -2, -1)


def swapaxes(a: ArrayLike, axis1: SupportsIndex, axis2: SupportsIndex) -> Array:
    """Swaps two axes."""
    x = as_array(a)
    return x._view(lib.tlf_swap_axes(x, as_axis(axis1), as_axis(axis2)))


def moveaxis(a: ArrayLike, source: Ints, destination: Ints) -> Array:
    """Moves axes to new places. The others keep their order."""
    x = as_array(a)
    sources, destinations = axis_indices(source, x.ndim), axis_indices(destination, x.ndim)
    if len(sources) != len(destinations):
        raise ValueError(f"moveaxis: {len(sources)} axes cannot move to {len(destinations)} places")
    moved = dict(zip(destinations, sources, strict=True))
    others = (axis for axis in range(x.ndim) if axis not in sources)
    return transpose(x, [moved[place] if place in moved else next(others) for place in range(x.ndim)])


def rollaxis(a: ArrayLike, axis: SupportsIndex, start: SupportsIndex = 0) -> Array:
    """Moves an axis to just before the one that is now at `start`, or to the end if that is the rank."""
    x = as_array(a)
    axis, place = axis_index(axis, x.ndim), operator.index(start)
    if abs(place) > x.ndim:
        raise AxisError(f"rollaxis: start {place} is out of range for rank {x.ndim}")
    place += x.ndim * (place < 0)
    return moveaxis(x, axis, place - (place > axis))


def flip(m: ArrayLike, axis: Ints | None = None) -> Array:
    """Reverses the elements along the given axes, or along all."""
    x = as_array(m)[...]
    for each in range(x.ndim) if axis is None else axis_indices(axis, x.ndim):
        x = x._view(lib.tlf_flip(x, each))
    return x


def flipud(m: ArrayLike) -> Array:
    """Reverses axis 0, which turns a matrix upside down."""
    return flip(m, 0)


def fliplr(m: ArrayLike) -> Array:
    """Reverses axis 1, which swaps a matrix's left and right."""
    return flip(m, 1)


def rot90(m: ArrayLike, k: SupportsIndex = 1, axes: Ints = (0, 1)) -> Array:
    """Makes `k` quarter turns from the first of two axes towards the second, which for a matrix is anticlockwise."""
    x = as_array(m)
    plane, turns = axis_indices(axes, x.ndim), operator.index(k) % 4
    if len(plane) != 2:
        raise ValueError(f"rot90: {len(plane)} axes were given, and a plane has 2")
    mirrored = flip(x, ([], plane[1:], plane, plane[:1])[turns])
    return swapaxes(mirrored, *plane) if turns % 2 else mirrored


def squeeze(a: ArrayLike, axis: Ints | None = None) -> Array:
    """Drops the given axes, which must have length 1, or all that do."""
    x = as_array(a)[...]
    if axis is None:
        axis = [each for each, length in enumerate(x.shape) if length == 1]
    for each in sorted(axis_indices(axis, x.ndim), reverse=True):
        x = x._view(lib.tlf_squeeze(x, each))
    return x


def expand_dims(a: ArrayLike, axis: Ints = 0) -> Array:
    """Adds axes of length 1, at the given places in the result."""
    x = as_array(a)[...]
    axes = as_tuple(axis)
    for each in sorted(axis_indices(axes, x.ndim + len(axes))):
        x = x._view(lib.tlf_expand_dims(x, each))
    return x


def diagonal(a: ArrayLike, offset: SupportsIndex = 0, axis1: SupportsIndex = 0, axis2: SupportsIndex = 1) -> Array:
    """The elements (i, i + offset) of two axes, along a new last axis. Unlike NumPy's, it can be written to."""
    x = moveaxis(a, (axis1, axis2), (-2, -1))
    return x._view(lib.tlf_diagonal(x, as_int64(offset, "offset")))


def unstack(x: ArrayLike, /, *, axis: SupportsIndex = 0) -> tuple[Array, ...]:
    """The subarray at each place along an axis."""
    x = as_array(x)
    axis = axis_index(axis, x.ndim)
    return tuple(moveaxis(x, axis, 0))


def broadcast_to(array: ArrayLike, shape: Ints, subok: bool = False) -> Array:
    """Repeats an array along new leading axes and along its axes of length 1. The result is read-only."""
    x = asarray(array)
    return x._view(lib.tlf_broadcast_to(x, *rank_and_dims(shape)))


def broadcast_shapes(*shapes: Ints) -> tuple[int, ...]:
    """The shape that arrays of these shapes broadcast to."""
    return np.broadcast_shapes(*map(as_tuple, shapes))


def broadcast_arrays(*arrays: ArrayLike, subok: bool = False) -> tuple[Array, ...]:
    """Each array, broadcast to the shape that they share."""
    given = [as_array(x, *arrays) for x in arrays]
    shape = np.broadcast_shapes(*(x.shape for x in given))
    return tuple(asarray(x) if x.shape == shape else broadcast_to(x, shape) for x in given)
