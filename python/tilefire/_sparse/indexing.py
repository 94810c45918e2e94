"""Parts of a sparse array, and its elements in another shape. Each is a copy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import tilefire as tl

from .._binding.arguments import bounded, choice
from .._engine.array import Array, as_array
from .arguments import Shape, issparse, plane
from .matrix import Matrix

if TYPE_CHECKING:
    from .base import sparray
    from .coordinates import coo_array

# What is wanted of one axis. Every index in it is in range, and none is negative.
Choice: TypeAlias = int | range | Array


def _read_choice(key: Any, length: int, a: sparray) -> Choice:
    if isinstance(key, slice):
        chosen = range(length)[key]
        return chosen if len(chosen) > 1 else range(chosen.start, chosen.start + len(chosen))  # the step may be huge
    if hasattr(key, "__index__") and not getattr(key, "ndim", 0):
        return bounded(key, "index", -length, length - 1, IndexError) % length
    if key is None or not hasattr(key, "__len__") and not issparse(key):
        raise IndexError(f"a sparse array's index is an integer, a slice or an array, and not {key!r}")
    indices = key.toarray() if issparse(key) else as_array(key, a.data)
    if indices.dtype == bool:
        if indices.shape != (length,):
            raise IndexError(f"a mask of shape {indices.shape} does not match an axis of length {length}")
        return tl.flatnonzero(indices)
    if indices.size:
        if indices.dtype.kind not in "iu":
            raise IndexError(f"indices of {indices.dtype} are not integers")
        for index in tl.stack([indices.min(), indices.max()]).tolist():
            bounded(index, "index", -length, length - 1, IndexError)
    return indices.astype(tl.int64) % max(length, 1)


def _read_key(key: Any, a: sparray) -> tuple[Choice, Choice]:
    if isinstance(key, list) and key:
        key = as_array(key, a.data)
    if getattr(key, "ndim", 0) == a.ndim == 2 and key.dtype == bool:
        if key.shape != a.shape:
            raise IndexError(f"a mask of shape {key.shape} does not match shape {a.shape}")
        key = key.nonzero()
    keys = list(key) if isinstance(key, tuple) else [key]
    gap = next((place for place, each in enumerate(keys) if each is ...), len(keys))
    del keys[gap : gap + 1]
    if len(keys) > a.ndim:
        raise IndexError(f"{len(keys)} indices are too many for shape {a.shape}")
    keys[gap:gap] = [slice(None)] * (a.ndim - len(keys))
    choices = [_read_choice(each, length, a) for each, length in zip(keys, a.shape, strict=True)]
    return choices[0] if a.ndim == 2 else 0, choices[-1]


def _take_rows(matrix: Matrix, rows: Choice) -> Matrix:
    if isinstance(rows, Array):
        return matrix.take_rows(rows)
    rows = range(rows, rows + 1) if isinstance(rows, int) else rows
    if rows == range(matrix.shape[0]):
        return matrix.copy()
    return matrix.take_rows(tl.arange(rows.start, rows.stop, rows.step, device=matrix.device))


def _renumbered(matrix: Matrix, keep: Array, columns: Array, width: int) -> Matrix:
    """The entries to keep, each in its new column."""
    kept = matrix.select(keep)
    return Matrix.from_rows((kept.shape[0], width), kept.offsets, columns[keep], kept.values)


def _slice_columns(matrix: Matrix, columns: range) -> Matrix:
    if columns == range(matrix.shape[1]):
        return matrix
    places, rest = divmod(matrix.indices - columns.start, columns.step)
    return _renumbered(matrix, (rest == 0) & (places >= 0) & (places < len(columns)), places, len(columns))


def _take_columns(matrix: Matrix, columns: Choice) -> Matrix:
    if not isinstance(columns, Array):
        return _slice_columns(matrix, range(columns, columns + 1) if isinstance(columns, int) else columns)
    if not columns.size:
        return _slice_columns(matrix, range(0))
    if matrix.shape[1] > matrix.values.size + columns.size:  # a transpose has an offset even for an empty column
        wanted = tl.unique(columns)
        places = tl.searchsorted(wanted, matrix.indices)
        matrix = _renumbered(matrix, wanted.take(places, mode="clip") == matrix.indices, places, wanted.size)
        columns = tl.searchsorted(wanted, columns)
    return matrix.transpose().take_rows(columns).transpose()


def _block(a: sparray, rows: Choice, columns: Choice) -> sparray:
    """Every one of those rows, in every one of those columns."""
    if a.format == "csc":
        return _block(a.T, columns, rows).T
    return tl.sparse.csr_array._new(_take_columns(_take_rows(a._by_rows(), rows), columns))


def _elements(a: sparray, rows: Array, columns: Array) -> Array:
    """The element at each pair of indices, found by bisection."""
    try:
        wanted = rows * a.shape[-1] + columns
    except ValueError:
        raise IndexError(f"indices of shapes {rows.shape} and {columns.shape} do not broadcast") from None
    matrix = a._canonical()
    if not matrix.values.size:
        return tl.zeros_like(wanted, a.dtype)
    keys = matrix.keys()
    found = tl.minimum(tl.searchsorted(keys, wanted), keys.size - 1)
    return tl.where(keys[found] == wanted, matrix.values[found], False)


def subscript(a: sparray, key: object) -> Any:
    rows, columns = _read_key(key, a)
    has_table = any(isinstance(each, Array) and each.ndim > 1 for each in (rows, columns))
    if has_table and a.ndim == 2 and not isinstance(rows, range) and not isinstance(columns, range):
        rows, columns = as_array(rows, a.data), as_array(columns, a.data)  # an integer broadcasts with the table
    if isinstance(rows, Array) and isinstance(columns, Array):
        if rows.shape[1:] != (1,) or columns.shape[:-1] not in ((), (1,)):
            elements, format = _elements(a, rows, columns), a.format if rows.ndim and columns.ndim else "coo"
            return elements if elements.ndim == 1 else tl.sparse.csr_array(elements).asformat(format)
        rows, columns = rows.ravel(), columns.ravel()  # a column and a row, as from ix_
    if any(isinstance(each, Array) and each.ndim != 1 for each in (rows, columns)):
        raise IndexError("a sparse array's indices must be a vector, unless the other axis has integers too")
    block = _block(a, rows, columns)
    if isinstance(rows, int):
        return block.sum(dtype=a.dtype) if isinstance(columns, int) else reshaped(block, block.shape[1:], "C")
    return reshaped(block, block.shape[:1], "C") if isinstance(columns, int) else block.asformat(a.format)


def reshaped(a: sparray, shape: Shape, order: str) -> coo_array:
    if choice(order, "reshape: order", {"C": False, "F": True}):
        return reshaped(a.T, shape[::-1], "C").T.tocoo()
    triplets = a.tocoo()
    keys = triplets.row.astype(tl.int64) * a.shape[-1] + triplets.col
    coords = divmod(keys, max(plane(shape)[1], 1))
    return tl.sparse.coo_array._new(shape, coords[-len(shape) :], triplets.data.copy())
