"""Elementwise operations between a sparse array and a number, a dense array or another sparse one."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

import tilefire as tl

from .._engine.array import Array, as_array
from .._engine.operands import OPERAND_TYPES
from .arguments import Format, Shape, as_sparse, is_scipys, issparse, plane

if TYPE_CHECKING:
    from .base import sparray

Binary: TypeAlias = Callable[[Array, Any], Array]


class SparseEfficiencyWarning(Warning):
    """A sparse result stores nearly every element, as that of `a == 0` does."""


def is_number(x: object) -> bool:
    return isinstance(x, (int, float, complex)) or (isinstance(x, OPERAND_TYPES) and getattr(x, "ndim", None) == 0)


def operand(x: object, a: sparray) -> Any:
    """A number, a dense array or a sparse one, for use beside `a`. None if it is none of those."""
    if is_number(x):
        return x
    if issparse(x) or is_scipys(x):
        return as_sparse(x, a.device)
    return as_array(x, a.data) if isinstance(x, OPERAND_TYPES) else None


def difference(x: Array, y: Array) -> Array:
    """Unlike NumPy, SciPy subtracts bools."""
    return x != y if tl.result_type(x, y) == np.bool else x - y


def _check_shapes(a: sparray, b: sparray) -> None:
    if a.shape != b.shape:
        raise ValueError(f"sparse arrays of shapes {a.shape} and {b.shape} do not match")


def _result_format(a: sparray) -> Format:
    return "csc" if a.format == "csc" else "csr"


def _merged(function: Binary, a: sparray, b: sparray) -> sparray:
    """The function of the values wherever either has an entry."""
    if a.format == "csc":
        return _merged(function, a.T, b.T).T
    x, y = a._canonical().align(b._canonical())
    return tl.sparse.csr_array._new(x.with_values(function(x.values, y.values)).without_zeros(), a.shape)


def combine(function: Binary, a: sparray, other: Any) -> Any:
    """Any function, which need not give 0 where both are 0."""
    if (b := operand(other, a)) is None:
        return NotImplemented
    if not is_number(b) and not issparse(b):
        return function(a.toarray(), b)
    if issparse(b):
        _check_shapes(a, b)
    if function(tl.zeros((), a.dtype, device=a.device), False if issparse(b) else b):
        warnings.warn("the result is not 0 where the array is, so it is not sparse", SparseEfficiencyWarning, 3)
        dense = function(a.toarray(), b.toarray() if issparse(b) else b)
        return tl.sparse.csr_array(dense).asformat(_result_format(a))
    if issparse(b):
        return _merged(function, a, b)
    result: Any = a.asformat(_result_format(a))._map(lambda data: function(data, b))
    result.eliminate_zeros()
    return result


def add(function: Binary, a: sparray, other: object) -> Any:
    """A sum or a difference."""
    if (b := operand(other, a)) is None:
        return NotImplemented
    if issparse(b):
        _check_shapes(a, b)
        return _merged(function, a, b)
    if not is_number(b):
        return function(a.toarray(), b)
    if b != 0:
        raise NotImplementedError("a sum of a sparse array and a number other than 0 is dense; use toarray()")
    return a._with_data(function(a.data, tl.zeros_like(a.data)))


def _broadcast(a: sparray, shape: Shape) -> sparray:
    if a.shape == shape:
        return a
    matrix, (rows, columns) = a._by_rows(), plane(shape)
    if matrix.shape[1] != columns:
        matrix = matrix.transpose().take_rows(tl.zeros(columns, tl.int32, device=a.device)).transpose()
    if matrix.shape[0] != rows:
        matrix = matrix.take_rows(tl.zeros(rows, tl.int32, device=a.device))
    return tl.sparse.csr_array._new(matrix, shape)


def _scaled(function: Binary, a: sparray, b: Any) -> sparray:
    """A product or a quotient of the entries of `a` and a number, or the elements of a dense array at their places."""
    if is_number(b):
        return a._with_data(function(a.data, b))
    if b.ndim > 2:
        raise ValueError(f"a sparse array cannot be broadcast with shape {b.shape}, which has more than two axes")
    triplets = _broadcast(a, np.broadcast_shapes(a.shape, b.shape)).tocoo()
    return triplets._with_data(function(triplets.data, tl.broadcast_to(b, triplets.shape)[triplets.coords]))


def multiply(a: sparray, other: object) -> Any:
    if (b := operand(other, a)) is None:
        return NotImplemented
    if not issparse(b):
        return _scaled(tl.multiply, a, b)
    shape = np.broadcast_shapes(a.shape, b.shape)
    if a.shape == b.shape:
        return _merged(tl.multiply, a, b)
    if shape not in (a.shape, b.shape):
        column, row = (a, b) if a.shape[1:] == (1,) else (b, a)
        return (column @ row.reshape(plane(row.shape))).asformat(_result_format(a))
    # A row or a column is small when dense, and may be huge when repeated.
    larger, smaller = (b, a) if b.shape == shape else (a, b)
    product: Any = _scaled(tl.multiply, larger, smaller.toarray()).asformat(_result_format(a))
    product.eliminate_zeros()
    return product


def divide(a: sparray, other: object) -> Any:
    if (b := operand(other, a)) is None:
        return NotImplemented
    if not issparse(b):
        return _scaled(tl.divide, a, b)
    _check_shapes(a, b)
    return a.toarray() / b.toarray()  # which is NaN wherever neither has an entry
