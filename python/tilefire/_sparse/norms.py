"""Norms of a sparse matrix, and of its rows or columns."""

import math

import tilefire as tl

from .._binding.arguments import Ints, axis_indices
from .._engine.array import Array
from .arguments import as_sparse, device_among, inexact, is_scipys, issparse
from .base import sparray
from .solvers.eigenvalues import eigsh
from .solvers.operators import aslinearoperator


def _of_vectors(sizes: sparray, ord: float | str, axis: int) -> Array:
    if isinstance(ord, str):
        raise ValueError(f"norm: {ord!r} is not an order for vectors")
    if ord == 0:
        return sizes.count_nonzero(axis)
    if abs(ord) == math.inf:
        extremes = sizes.max(axis) if ord > 0 else sizes.min(axis)
        return extremes if isinstance(extremes, Array) else sparray.toarray(extremes)
    return sizes.power(ord).sum(axis) ** (1 / ord)


def norm(x: object, ord: float | str | None = None, axis: Ints | None = None) -> Array:
    """As `tilefire.linalg.norm`, of a sparse array. For a matrix, `ord` is "fro", 2, 1, -1, inf or -inf."""
    if not issparse(x) and not is_scipys(x):
        raise TypeError(f"norm: a {type(x).__name__} is not sparse; use tilefire.linalg.norm")
    a = as_sparse(x, device_among(x))
    a = a.astype(inexact(a.device, a.dtype), copy=False)
    axes = list(range(a.ndim)) if axis is None else axis_indices(axis, a.ndim)
    if len(axes) == 1:
        return _of_vectors(abs(a), 2 if ord is None else ord, axes[0])
    if ord in (None, "fro", "f"):
        return tl.linalg.norm(abs(a).data)
    if ord == 2:
        operator = aslinearoperator(a)
        return tl.sqrt(eigsh(operator.H @ operator, 1, return_eigenvectors=False)[0])
    if isinstance(ord, str) or ord not in (1, -1, math.inf, -math.inf):
        raise ValueError(f"norm: {ord!r} is not an order for sparse matrices")
    sums = abs(a).sum(axes[0] if ord in (1, -1) else axes[1])
    return sums.max() if ord in (1, math.inf) else sums.min()
