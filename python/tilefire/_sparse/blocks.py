"""Sparse matrices that are made of others. A block may be sparse, dense or SciPy's, and a vector is one row."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from numpy.typing import DTypeLike

import tilefire as tl

from .._runtime.device import Device
from .arguments import Format, as_shape, as_sparse, device_among, plane
from .base import sparray
from .coordinates import coo_array
from .diagonals import eye_array
from .elementwise import is_number


def _as_block(x: Any, device: Device) -> sparray:
    block = as_sparse(tl.asarray(x, device=device).reshape(1, 1) if is_number(x) else x, device)
    return block if block.ndim == 2 else block.reshape(plane(block.shape))


def _starts(name: str, lengths: Iterable[tuple[int, int]], count: int) -> list[int]:
    """Where each line of blocks starts, and the last ends, from the line and the length of each block."""
    agreed: dict[int, int] = {}
    for line, length in lengths:
        if agreed.setdefault(line, length) != length:
            raise ValueError(f"the blocks of {name} {line} have {agreed[line]} and {length} {name}s")
    return [0, *accumulate(agreed.get(line, 0) for line in range(count))]


def _assembled(grid: dict[tuple[int, int], Any], format: Format | None, dtype: DTypeLike | None) -> sparray:
    """Of the blocks at these rows and columns. Those of a full grid pass on their format, if they have just one."""
    if not grid:
        raise ValueError("a sparse array cannot be made of no blocks")
    device = device_among(*grid.values())
    blocks = {place: _as_block(each, device) for place, each in grid.items()}
    down, across = (max(lines) + 1 for lines in zip(*blocks, strict=True))
    tops = _starts("row", ((i, each.shape[0]) for (i, _), each in blocks.items()), down)
    lefts = _starts("column", ((j, each.shape[1]) for (_, j), each in blocks.items()), across)
    shape = as_shape((tops[-1], lefts[-1]))

    pieces = {place: each.tocoo() for place, each in blocks.items()}
    rows = tl.concat([each.row + tops[i] for (i, _), each in pieces.items()])
    columns = tl.concat([each.col + lefts[j] for (_, j), each in pieces.items()])
    data = tl.asarray(tl.concat([each.data for each in pieces.values()]), dtype)
    formats = {each.format for each in blocks.values()}
    if format is None and len(formats) == 1 and len(blocks) == down * across:
        format = formats.pop()
    return coo_array._new(shape, (rows, columns), data).asformat(format)


def block_array(
    blocks: Sequence[Sequence[object]], *, format: Format | None = None, dtype: DTypeLike | None = None
) -> sparray:
    """The matrix of these rows of blocks, in which None is a block of zeros.

    The default format is that of the blocks, if they all have one and none is None. Otherwise it is COO.
    """
    if not all(isinstance(row, (list, tuple)) or getattr(row, "dtype", None) == "O" for row in blocks):
        raise ValueError("block_array: the blocks must be a list of lists")
    if len({len(row) for row in blocks}) > 1:
        raise ValueError(f"block_array: the rows have {[len(row) for row in blocks]} blocks, and must agree")
    grid = {(i, j): each for i, row in enumerate(blocks) for j, each in enumerate(row) if each is not None}
    return _assembled(grid, format, dtype)


def hstack(blocks: Iterable[object], format: Format | None = None, dtype: DTypeLike | None = None) -> sparray:
    """The blocks side by side, as by `block_array`."""
    return block_array([list(blocks)], format=format, dtype=dtype)


def vstack(blocks: Iterable[object], format: Format | None = None, dtype: DTypeLike | None = None) -> sparray:
    """The blocks one above another, as by `block_array`."""
    return block_array([[each] for each in blocks], format=format, dtype=dtype)


def block_diag(mats: Iterable[object], format: Format | None = None, dtype: DTypeLike | None = None) -> sparray:
    """The blocks along a diagonal. The default format is COO."""
    return _assembled({(i, i): each for i, each in enumerate(mats)}, format or "coo", dtype)


def kron(A: object, B: object, format: Format | None = None) -> sparray:
    """The Kronecker product: a block like `B` for each entry of `A`. The default format is COO."""
    device = device_among(A, B)
    a, b = (_as_block(each, device).tocoo() for each in (A, B))
    shape = as_shape((a.shape[0] * b.shape[0], a.shape[1] * b.shape[1]))
    coords = [(i[:, None] * length + j).ravel() for i, j, length in zip(a.coords, b.coords, b.shape, strict=True)]
    return coo_array._new(shape, coords, (a.data[:, None] * b.data).ravel()).asformat(format)


def kronsum(A: object, B: object, format: Format | None = None) -> sparray:
    """`kron(I, A) + kron(B, I)` of square matrices, such as a grid's two Laplacians. The default format is CSR."""
    device = device_among(A, B)
    a, b = (_as_block(each, device) for each in (A, B))
    if a.shape[0] != a.shape[1] or b.shape[0] != b.shape[1]:
        raise ValueError(f"kronsum: shapes {a.shape} and {b.shape} must both be square")
    like_a, like_b = (eye_array(each.shape[0], dtype=each.dtype, device=device) for each in (a, b))
    total: sparray = kron(like_b, a) + kron(b, like_a)
    return total.asformat(format)
