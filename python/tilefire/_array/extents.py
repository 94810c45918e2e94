"""The shape of anything that is like an array. Nothing is copied to a device, or from one."""

import math

import numpy as np

from .._binding.arguments import Ints, axis_indices
from .._engine.array import Array
from .._engine.operands import ArrayLike

__all__ = ["shape", "ndim", "size"]


def shape(a: ArrayLike) -> tuple[int, ...]:
    """The length of each axis."""
    if not isinstance(a, (list, tuple)):
        return a.shape if isinstance(a, Array) else np.shape(a)
    if {int, float, bool, complex}.issuperset(map(type, a)):
        return (len(a),)
    inner, *others = set(map(shape, a))
    if others:
        raise ValueError(f"shape: the entries of a {type(a).__name__} have shapes {inner} and {others[0]}")
    return (len(a), *inner)


def ndim(a: ArrayLike) -> int:
    """The number of axes."""
    return len(shape(a))


def size(a: ArrayLike, axis: Ints | None = None) -> int:
    """The number of elements, or the product of the lengths of the given axes."""
    lengths = shape(a)
    return math.prod(lengths if axis is None else (lengths[each] for each in axis_indices(axis, len(lengths))))
