"""Sparse matrices that are made of diagonals, and the parts of one on either side of a diagonal."""

import operator
from types import EllipsisType
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints, as_tuple
from .._engine.array import Array
from .._engine.operands import available
from .._runtime.device import DeviceLike, resolve
from .arguments import Format, as_shape, as_sparse, device_among, inexact
from .base import sparray
from .compressed import csr_array
from .coordinates import coo_array
from .elementwise import is_number
from .matrix import Matrix


def _along(diagonal: Array, offset: int, shape: tuple[int, int]) -> tuple[Array, Array, Array]:
    """The triplets of one diagonal."""
    length = min(shape[0] + offset, shape[1] - offset, *shape)
    if length < 0:
        raise ValueError(f"diags_array: offset {offset} is outside shape {shape}")
    if diagonal.ndim != 1 or diagonal.size < length and diagonal.size != 1:
        raise ValueError(f"diags_array: the diagonal at offset {offset} has shape {diagonal.shape}, and needs {length}")
    steps = tl.arange(length, dtype=tl.int32, device=diagonal.device)
    return steps + max(-offset, 0), steps + max(offset, 0), tl.broadcast_to(diagonal[:length], length)


def diags_array(
    diagonals: Any,
    /,
    *,
    offsets: Ints = 0,
    shape: Ints | None = None,
    format: Format | None = None,
    dtype: DTypeLike | EllipsisType | None = ...,
    device: DeviceLike | None = None,
) -> sparray:
    """A matrix with each of `diagonals` that many `offsets` above the main one. The default format is CSR.

    With a single offset, `diagonals` is that one vector. A number fills its whole diagonal. Without a `shape`, the
    matrix is square and just holds the first. Integers become floats, unless `dtype` is given or is None.
    """
    if is_number(offsets) and (is_number(diagonals) or len(diagonals) == 0 or is_number(diagonals[0])):
        diagonals = [diagonals]
    offsets, diagonals = as_tuple(offsets), list(diagonals)
    if not offsets or len(diagonals) != len(offsets) or len(set(offsets)) != len(offsets):
        raise ValueError(f"diags_array: {len(diagonals)} diagonals need an offset each, and the offsets are {offsets}")
    device = device_among(*diagonals) if device is None else resolve(device)
    vectors = [tl.atleast_1d(tl.asarray(each, None if dtype is ... else dtype, device=device)) for each in diagonals]
    rows, columns = as_shape((vectors[0].size + abs(offsets[0]),) * 2 if shape is None else shape)

    triplets = [_along(vector, offset, (rows, columns)) for vector, offset in zip(vectors, offsets, strict=True)]
    row, col, data = (tl.concat(parts) for parts in zip(*triplets, strict=True))
    if dtype is ...:
        data = data.astype(inexact(device, data.dtype))
    return csr_array._new(Matrix.from_triplets((rows, columns), row, col, data).without_zeros()).asformat(format)


def eye_array(
    m: SupportsIndex,
    n: SupportsIndex | None = None,
    *,
    k: SupportsIndex = 0,
    dtype: DTypeLike = float,
    format: Format | None = None,
    device: DeviceLike | None = None,
) -> sparray:
    """An `m` by `n` matrix with ones on the diagonal that is `k` above the main one. The default format is CSR."""
    device = resolve(device)
    dtype = available(np.dtype(float), device) if dtype is float else dtype
    return diags_array(1, offsets=k, shape=(m, m if n is None else n), format=format, dtype=dtype, device=device)


def _triplets(A: object, name: str) -> coo_array:
    triplets = as_sparse(A, device_among(A)).tocoo()
    if triplets.ndim != 2:
        raise ValueError(f"{name}: shape {triplets.shape} is not a matrix's")
    return triplets


def tril(A: object, k: SupportsIndex = 0, format: Format | None = None) -> sparray:
    """The entries on and below the diagonal that is `k` above the main one. The default format is COO."""
    a = _triplets(A, "tril")
    return a._selected(a.col - a.row <= operator.index(k)).asformat(format)


def triu(A: object, k: SupportsIndex = 0, format: Format | None = None) -> sparray:
    """The entries on and above the diagonal that is `k` above the main one. The default format is COO."""
    a = _triplets(A, "triu")
    return a._selected(a.col - a.row >= operator.index(k)).asformat(format)


def find(A: object) -> tuple[Array, Array, Array]:
    """(rows, columns, values) of the elements that are not zero, in row-major order."""
    matrix = _triplets(A, "find")._canonical().without_zeros()
    return matrix.entry_rows(), matrix.indices.copy(), matrix.values.copy()
