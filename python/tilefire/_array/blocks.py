"""Arrays written out in pieces: nested lists of blocks, and `r_` and `c_`."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from .._engine.absent import REASONS
from .._engine.array import Array
from .._engine.operands import device_of
from .arranging import common_dtype, concat, gathered, with_typed_numbers
from .creation import allocated, arange
from .grids import slice_bounds
from .spacing import linspace
from .stacking import with_rank
from .views import moveaxis

__all__ = ["block", "r_", "c_"]

Shape: TypeAlias = tuple[int, ...]


def _leaves(nested: Any, depth: int = 0) -> Iterator[tuple[Any, int]]:
    if isinstance(nested, tuple):
        raise TypeError("block: a tuple could be a block or a row of them; give an array or a list")
    if not isinstance(nested, list):
        yield nested, depth
        return
    if not nested:
        raise ValueError("block: a list is empty")
    for each in nested:
        yield from _leaves(each, depth + 1)


def _laid_out(nested: Any, blocks: Iterator[Array], axis: int) -> tuple[Shape, list[tuple[Shape, Array]]]:
    """The shape that a list makes when joined along `axis`, and each of its blocks with the corner where it starts."""
    if not isinstance(nested, list):
        x = next(blocks)
        return x.shape, [((0,) * x.ndim, x)]
    parts = [_laid_out(each, blocks, axis + 1) for each in nested]
    first, length, placed = parts[0][0], 0, []
    for shape, pieces in parts:
        if shape[:axis] + shape[axis + 1 :] != first[:axis] + first[axis + 1 :]:
            raise ValueError(f"block: shapes {first} and {shape} cannot be joined along axis {axis}")
        placed += [((*corner[:axis], length, *corner[axis + 1 :]), x) for corner, x in pieces]
        length += shape[axis]
    return (*first[:axis], length, *first[axis + 1 :]), placed


def block(arrays: Any) -> Array:
    """Joins nested lists of arrays: the innermost along the last axis, those along the one before, and so on.

    So `block([[a, b], [c, d]])` is a matrix of four. Each element is copied once, however deep the lists are.
    """
    leaves, depths = zip(*_leaves(arrays), strict=True)
    if min(depths) != max(depths):
        raise ValueError(f"block: some blocks are inside {min(depths)} lists, and others inside {max(depths)}")
    blocks = gathered(leaves)
    rank, device = max(depths[0], *(x.ndim for x in blocks)), device_of(*blocks)
    shape, placed = _laid_out(arrays, (with_rank(x, rank) for x in blocks), rank - depths[0])
    result = allocated(shape, common_dtype(blocks, device), device)
    for corner, x in placed:
        result[*(slice(start, start + length) for start, length in zip(corner, x.shape, strict=True)), ...] = x
    return result


def _range_of(entry: slice, beside: tuple[Any, ...]) -> Array:
    start, stop, step = slice_bounds(entry)
    if np.iscomplexobj(step):
        return linspace(start, stop, int(abs(step)), device=device_of(*beside))
    return arange(start, stop, step, device=device_of(*beside))


def _widened(x: Array, rank: int, first: int) -> Array:
    """With axes added until it has `rank`, so that its own start at axis `first`, or if negative, end there."""
    added = rank - x.ndim
    if added <= 0 or x.ndim == 0:
        return with_rank(x, rank)
    before = first if first >= 0 else added + 1 + first
    return moveaxis(with_rank(x, rank), range(added, rank), range(before, before + x.ndim))


class Joiner:
    """Joins the arrays, numbers and slices between its brackets. Use `r_`, for axis 0, or `c_`, for columns.

    A slice is a range, and with a step such as `5j`, 5 values that end at the stop: `r_[0, 2:5, 0:1:3j]`.

    A first entry such as "0,2,-1" gives up to three settings: the axis to join along, the least rank of each piece, and
    where the axes of a piece of lower rank go among the added ones. `c_` is `r_` with "-1,2,0".
    """

    def __init__(self, *settings: int) -> None:
        self._settings = settings

    def _read(self, directive: str) -> tuple[int, ...]:
        if directive in ("r", "c"):
            raise ValueError(f"{directive!r} asks for a matrix, and {REASONS['numpy.matrix']}")
        try:
            given = tuple(map(int, directive.split(",")))
        except ValueError:
            raise ValueError(f"{directive!r} is not one to three integers with commas between them") from None
        return (*given, *self._settings[len(given) :])[:3]

    def __getitem__(self, key: Any) -> Array:
        entries, settings = key if isinstance(key, tuple) else (key,), self._settings
        if entries and isinstance(entries[0], str):
            entries, settings = entries[1:], self._read(entries[0])
        if any(isinstance(entry, str) for entry in entries):
            raise ValueError("a string of settings must be the first entry")
        axis, rank, first = settings
        pieces = [_range_of(entry, entries) if isinstance(entry, slice) else entry for entry in entries]
        return concat([_widened(x, rank, first) for x in gathered(with_typed_numbers(pieces))], axis)


r_ = Joiner(0, 1, -1)
c_ = Joiner(-1, 2, 0)
