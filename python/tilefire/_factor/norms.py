"""Norms of vectors and matrices, and condition numbers."""

import math
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.linalg import LinAlgError

from .._array.views import expand_dims, moveaxis
from .._binding import abi
from .._binding.arguments import axis_indices
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._fold.statistics import vector_norm
from .stacks import matrices

__all__ = ["cond", "matrix_norm", "norm"]

Order: TypeAlias = float | Literal["fro", "nuc"] | None

_ORDERS: dict[object, str] = {
    "fro": "frobenius", "f": "frobenius", "nuc": "nuclear", 2: "max singular", -2: "min singular",
    1: "max column", -1: "min column", math.inf: "max row", -math.inf: "min row",
}  # fmt: skip


def _order_code(operation: str, order: Order) -> int:
    name = _ORDERS.get("fro" if order is None else order if isinstance(order, str) else float(order))
    if name is None:
        raise ValueError(f"{operation}: order {order!r} is not one for matrices: 'fro', 'nuc', or +-1, +-2 or +-inf")
    return abi.MATRIX_ORDERS[name]


def _matrix_norm(operation: str, x: Array, order: Order, axes: tuple[SupportsIndex, ...], keepdims: bool) -> Array:
    both = axis_indices(axes, x.ndim)
    stack = moveaxis(x, both, (-2, -1))
    norms = x._result(lib.tlf_matrix_norm(stack, _order_code(operation, order)))
    if x.dtype == np.float16:
        norms = norms.astype(x.dtype)
    return expand_dims(norms, tuple(both)) if keepdims else norms


def matrix_norm(x: ArrayLike, /, *, keepdims: bool = False, ord: Order = "fro") -> Array:
    """A norm of each matrix, which overflows or vanishes only if the answer does.

    "fro" is the root of the sum of the squared sizes, and "nuc" the sum of the singular values. 2 is the greatest of
    those, 1 the greatest sum of the sizes in a column, and inf that in a row. -2, -1 and -inf are the least.
    """
    return _matrix_norm("matrix_norm", as_array(x), ord, (-2, -1), keepdims)


def norm(
    x: ArrayLike,
    ord: Order = None,
    axis: SupportsIndex | tuple[SupportsIndex, ...] | None = None,
    keepdims: bool = False,
) -> Array:
    """`vector_norm` along one axis, or `matrix_norm` over two. Without `axis`, `x` is a vector or a matrix.

    With neither `ord` nor `axis`, it is the root of the sum of all the squared sizes, whatever the shape.
    """
    x = as_array(x)
    if ord is None and axis is None:
        return vector_norm(x, keepdims=keepdims)
    axes = tuple(range(x.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    if len(axes) == 2:
        return _matrix_norm("norm", x, ord, axes, keepdims)
    if len(axes) != 1:
        raise ValueError(f"norm: axes {axes} of shape {x.shape} are neither a vector's one nor a matrix's two")
    if isinstance(ord, str):
        raise ValueError(f"norm: order {ord!r} is not one for vectors, which take a number")
    return vector_norm(x, axis=axes, keepdims=keepdims, ord=2 if ord is None else ord)


def cond(x: ArrayLike, p: Order = None) -> Array:
    """The `matrix_norm` of order `p` of each matrix, times that of its inverse. A singular matrix gives inf.

    For 2, which is the default, and for -2, it is a ratio of singular values, and the matrices need not be square.
    """
    p = 2 if p is None else p
    x = matrices("cond", x, square=p not in (2, -2))
    if 0 in x.shape[-2:]:
        raise LinAlgError(f"cond: the matrices of shape {x.shape} are empty")
    return x._result(lib.tlf_cond(x, _order_code("cond", p)))
