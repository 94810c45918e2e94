"""Reductions of a sparse array, of all its elements or along an axis."""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints, axis_indices
from .._engine.array import Array
from .arguments import inexact

if TYPE_CHECKING:
    from .base import sparray


def _along_rows(a: sparray, axis: Ints | None) -> sparray | None:
    """`a` or its transpose, whichever has `axis` last. None if every axis is reduced."""
    axes = range(a.ndim) if axis is None else axis_indices(axis, a.ndim)
    if not axes:
        raise ValueError("a sparse array cannot be reduced over no axes")
    if len(axes) == a.ndim:
        return None
    return a if axes[0] == 1 else a.T


def total(a: sparray, axis: Ints | None, dtype: DTypeLike | None) -> Array:
    rows = _along_rows(a, axis)
    return a.data.sum(dtype=dtype) if rows is None else rows._by_rows().fold_rows("sum", dtype)


def mean(a: sparray, axis: Ints | None, dtype: DTypeLike | None) -> Array:
    rows = _along_rows(a, axis)
    count = math.prod(a.shape) if rows is None else rows.shape[1]
    means = total(a, axis, inexact(a.device, a.dtype, dtype or a.dtype)) / float(count)
    return means if dtype is None else means.astype(dtype)


def extreme(a: sparray, op: Literal["max", "min"], axis: Ints | None, out: None, explicit: bool) -> Any:
    if out is not None:
        raise ValueError(f"{op}: a sparse array takes no out")
    rows = _along_rows(a, axis)
    length = math.prod(a.shape) if rows is None else rows.shape[1]
    if length == 0:
        raise ValueError(f"{op}: shape {a.shape} has no elements along axis {axis}")
    zero, better = tl.zeros((), a.dtype, device=a.device), tl.maximum if op == "max" else tl.minimum
    if rows is None:
        values = (a.T if a.format == "csc" else a)._canonical().values
        best = getattr(values, op)() if values.size else zero[()]
        return best if explicit or values.size == length else better(best, zero)
    matrix = rows._canonical()
    best, counts = matrix.fold_rows(op), tl.diff(matrix.offsets)
    best = tl.where(counts == 0, zero, best) if explicit else tl.where(counts < length, better(best, zero), best)
    return tl.sparse.coo_array(best)


def diagonal(a: sparray, k: SupportsIndex) -> Array:
    if a.ndim != 2:
        raise ValueError(f"diagonal: shape {a.shape} is not a matrix's")
    k, (rows, columns) = operator.index(k), a.shape
    if a.format == "csc":
        return diagonal(a.T, -k)
    if not -rows < k < columns:
        return tl.zeros(0, a.dtype, device=a.device)
    matrix = a._by_rows()
    on_it = tl.where(matrix.indices - matrix.entry_rows() == k, matrix.values, False)
    return matrix.with_values(on_it).fold_rows("sum", a.dtype)[max(-k, 0) : min(rows, columns - k)]
