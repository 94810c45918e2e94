"""Matrices from rules: diagonals, triangles and powers. Diagonal `k` is the elements (i, i + k)."""

from typing import SupportsIndex

from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import INT64_MAX, as_int64, bounded
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code, int64
from .._engine.operands import ArrayLike, device_for, promoted
from .._runtime.device import DeviceLike
from .creation import arange, ones
from .orders import order_letter
from .views import broadcast_to, diagonal, ravel

__all__ = ["eye", "identity", "diag", "diag_embed", "diagflat", "tri", "tril", "triu", "vander"]


def eye(
    N: SupportsIndex,
    M: SupportsIndex | None = None,
    k: SupportsIndex = 0,
    dtype: DTypeLike | None = None,
    order: str | None = "C",
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """`N` rows and `M` columns, by default as many, with ones on diagonal `k` and zeros elsewhere."""
    device = device_for(device, like)
    rows, columns, offset = as_int64(N, "N"), as_int64(N if M is None else M, "M"), as_int64(k, "k")
    if order != "C" and order_letter(order, "CF") == "F":
        return eye(columns, rows, -offset, dtype, device=device).T
    return Array(lib.tlf_eye(device, dtype_code(dtype), rows, columns, offset), device)


def identity(
    n: SupportsIndex, dtype: DTypeLike | None = None, *, device: DeviceLike | None = None, like: object = None
) -> Array:
    """The identity matrix of side `n`."""
    return eye(n, dtype=dtype, device=device, like=like)


def diag(v: ArrayLike, k: SupportsIndex = 0) -> Array:
    """Of a vector, the matrix that has it on diagonal `k`. Of a matrix, a view of that diagonal."""
    x = as_array(v)
    if x.ndim not in (1, 2):
        raise ValueError(f"diag: shape {x.shape} is not that of a vector or a matrix")
    return diag_embed(x, k) if x.ndim == 1 else diagonal(x, k)


def diag_embed(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """(..., N) -> (..., N + |k|, N + |k|): each vector on diagonal `k` of a matrix of zeros."""
    x = as_array(x)
    return x._result(lib.tlf_diag(x, as_int64(k, "k")))


def diagflat(v: ArrayLike, k: SupportsIndex = 0) -> Array:
    """The matrix that has all the elements of `v` on diagonal `k`, and zeros elsewhere."""
    return diag_embed(ravel(v), k)


def tri(
    N: SupportsIndex,
    M: SupportsIndex | None = None,
    k: SupportsIndex = 0,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """As `eye`, with ones below diagonal `k` too."""
    shape = [max(as_int64(side, "side"), 0) for side in (N, N if M is None else M)]
    return tril(ones(shape, dtype, device=device, like=like), k)


def _as_matrices(m: ArrayLike) -> Array:
    x = as_array(m)
    return broadcast_to(x, x.shape * 2) if x.ndim == 1 else x


def tril(m: ArrayLike, k: SupportsIndex = 0) -> Array:
    """The matrices (..., M, N), with zeros above diagonal `k`. A vector stands for each row of a square."""
    x = _as_matrices(m)
    return x._result(lib.tlf_tril(x, as_int64(k, "k")))


def triu(m: ArrayLike, k: SupportsIndex = 0) -> Array:
    """As `tril`, with zeros below diagonal `k`."""
    x = _as_matrices(m)
    return x._result(lib.tlf_triu(x, as_int64(k, "k")))


def vander(x: ArrayLike, N: SupportsIndex | None = None, increasing: bool = False) -> Array:
    """A row for each element of a vector, with its powers from `N - 1` down to 0, or up if `increasing`.

    By default the matrix is square. Its type is wide enough for int64, so float32 gives float64.
    """
    x = as_array(x)
    if x.ndim != 1:
        raise ValueError(f"vander: shape {x.shape} is not that of a vector")
    columns = bounded(len(x) if N is None else N, "N", 0, INT64_MAX)
    exponents = arange(columns, device=x.device)[:: 1 if increasing else -1]
    square = x.astype(promoted(x, int64), copy=False)[:, None]
    powers = ones((len(x), columns), square.dtype, device=x.device)
    for bit in range(max(columns - 1, 0).bit_length()):  # by repeated squaring, which is elementwise and so fuses
        powers, square = tl.where(exponents & (1 << bit), powers * square, powers), square * square
    return powers
