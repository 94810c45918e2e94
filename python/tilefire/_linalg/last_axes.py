"""The functions of `linalg` that differ from their namesakes: they take the last axes, or fewer shapes."""

from collections.abc import Iterable
from typing import SupportsIndex

from numpy.typing import DTypeLike

from .._array import views
from .._binding.arguments import Ints, axis_index
from .._engine.array import Array, as_arrays
from .._engine.operands import ArrayLike
from . import products


def diagonal(x: ArrayLike, /, *, offset: SupportsIndex = 0) -> Array:
    """A view of the elements (i, i + offset) of each matrix in the last two axes."""
    return views.diagonal(x, offset, -2, -1)


def trace(x: ArrayLike, /, *, offset: SupportsIndex = 0, dtype: DTypeLike | None = None) -> Array:
    """The sum of that diagonal, for each matrix in the last two axes."""
    return diagonal(x, offset=offset).sum(-1, dtype=dtype)


def outer(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The lazy matrix of every element of one vector times every element of another."""
    x1, x2 = as_arrays(x1, x2)
    if x1.ndim != 1 or x2.ndim != 1:
        raise ValueError(f"outer: shapes {x1.shape} and {x2.shape} are not both vectors")
    return products.outer(x1, x2)


def cross(x1: ArrayLike, x2: ArrayLike, /, *, axis: SupportsIndex = -1) -> Array:
    """The lazy cross product of the vectors of length 3 along `axis`. The other axes broadcast."""
    x1, x2 = as_arrays(x1, x2)
    if any(x.shape[axis_index(axis, x.ndim)] != 3 for x in (x1, x2)):
        raise ValueError(f"cross: shapes {x1.shape} and {x2.shape} do not both have length 3 along axis {axis}")
    return products.cross(x1, x2, axis=axis)


def tensordot(x1: ArrayLike, x2: ArrayLike, /, *, axes: SupportsIndex | Iterable[Ints] = 2) -> Array:
    """`tilefire.tensordot`, with the standard's parameters."""
    return products.tensordot(x1, x2, axes)
