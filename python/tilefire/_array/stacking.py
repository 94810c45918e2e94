"""NumPy's shorthands for joining and splitting arrays."""

import operator
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, SupportsIndex

from numpy.typing import DTypeLike

from .._binding.arguments import INT64_MAX, Ints, as_tuple, axis_index, bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arranging import concat, gathered

__all__ = [
    "atleast_1d", "atleast_2d", "atleast_3d", "hstack", "vstack", "row_stack", "dstack", "column_stack", "append",
    "split", "array_split", "hsplit", "vsplit", "dsplit",
]  # fmt: skip


def with_rank(x: Array, rank: int) -> Array:
    """With axes added in front, if it has fewer."""
    return x[(None,) * (rank - x.ndim)] if x.ndim < rank else x


def _of_rank(rank: int, arrays: Iterable[ArrayLike]) -> list[Array]:
    return [with_rank(x, rank) for x in gathered(arrays)]


def _with_depth(arrays: Iterable[ArrayLike]) -> list[Array]:
    return [x[..., None] if x.ndim == 2 else x for x in _of_rank(2, arrays)]


def _one_or_all(views: list[Array]) -> Any:
    return views[0] if len(views) == 1 else tuple(views)


def atleast_1d(*arrays: ArrayLike) -> Any:
    """A view of each with an axis added if it has none: one array, or a tuple of several."""
    return _one_or_all(_of_rank(1, arrays))


def atleast_2d(*arrays: ArrayLike) -> Any:
    """As `atleast_1d`, adding axes in front until there are two."""
    return _one_or_all(_of_rank(2, arrays))


def atleast_3d(*arrays: ArrayLike) -> Any:
    """As `atleast_2d`, and then adding a last axis to a matrix."""
    return _one_or_all(_with_depth(arrays))


def hstack(tup: Iterable[ArrayLike], *, dtype: DTypeLike | None = None, casting: str = "same_kind") -> Array:
    """`concat` along axis 1, or of vectors end to end."""
    parts = _of_rank(1, tup)
    return concat(parts, 1 if parts and parts[0].ndim > 1 else 0, dtype=dtype, casting=casting)


def vstack(tup: Iterable[ArrayLike], *, dtype: DTypeLike | None = None, casting: str = "same_kind") -> Array:
    """`concat` along axis 0. A vector is a row."""
    return concat(_of_rank(2, tup), dtype=dtype, casting=casting)


row_stack = vstack  # its older name


def dstack(tup: Iterable[ArrayLike]) -> Array:
    """`concat` along axis 2, after `atleast_3d`."""
    return concat(_with_depth(tup), 2)


def column_stack(tup: Iterable[ArrayLike]) -> Array:
    """`concat` along axis 1. A vector is a column."""
    return concat([x[:, None] if x.ndim == 1 else x for x in _of_rank(1, tup)], 1)


def append(arr: ArrayLike, values: ArrayLike, axis: SupportsIndex | None = None) -> Array:
    """`concat` of the two, by default flattened."""
    return concat(gathered((arr, values)), axis)


def _is_count(given: Ints) -> bool:
    return not isinstance(given, Iterable) or getattr(given, "ndim", None) == 0


def array_split(ary: ArrayLike, indices_or_sections: Ints, axis: SupportsIndex = 0) -> list[Array]:
    """Views of an array, cut along an axis at the given places, or into so many parts of nearly one length."""
    x = as_array(ary)
    axis, cuts = axis_index(axis, x.ndim), as_tuple(indices_or_sections)
    if _is_count(indices_or_sections):
        each, longer = divmod(x.shape[axis], bounded(cuts[0], "sections", 1, INT64_MAX))
        cuts = tuple(part * each + min(part, longer) for part in range(1, cuts[0]))
    return [x[(slice(None),) * axis + (slice(*ends),)] for ends in pairwise((0, *cuts, None))]


def split(ary: ArrayLike, indices_or_sections: Ints, axis: SupportsIndex = 0) -> list[Array]:
    """As `array_split`, but a number of parts must divide the length."""
    parts = array_split(ary, indices_or_sections, axis)
    if _is_count(indices_or_sections) and parts[0].shape != parts[-1].shape:
        length = sum(part.shape[operator.index(axis)] for part in parts)
        raise ValueError(f"split: a length of {length} is not {len(parts)} equal parts")
    return parts


def hsplit(ary: ArrayLike, indices_or_sections: Ints) -> list[Array]:
    """`split` along axis 1, or along a vector."""
    x = as_array(ary)
    return split(x, indices_or_sections, int(x.ndim > 1))


def vsplit(ary: ArrayLike, indices_or_sections: Ints) -> list[Array]:
    """`split` along axis 0, of an array that has two or more."""
    x = as_array(ary)
    if x.ndim < 2:
        raise ValueError(f"vsplit: shape {x.shape} has fewer than 2 axes")
    return split(x, indices_or_sections)


def dsplit(ary: ArrayLike, indices_or_sections: Ints) -> list[Array]:
    """`split` along axis 2."""
    return split(ary, indices_or_sections, 2)
