"""NumPy's shorthands for joining and splitting arrays."""

import operator
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, SupportsIndex

from .._binding.arguments import INT64_MAX, Ints, as_tuple, axis_index, bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arranging import concat, gathered

__all__ = ["atleast_1d", "atleast_2d", "hstack", "vstack", "column_stack", "append", "split", "array_split"]


def _of_rank(rank: int, arrays: Iterable[ArrayLike]) -> list[Array]:
    return [x[(None,) * (rank - x.ndim)] if x.ndim < rank else x for x in gathered(arrays)]


def atleast_1d(*arrays: ArrayLike) -> Any:
    """A view of each with an axis added if it has none: one array, or a tuple of several."""
    views = _of_rank(1, arrays)
    return views[0] if len(views) == 1 else tuple(views)


def atleast_2d(*arrays: ArrayLike) -> Any:
    """As `atleast_1d`, adding axes in front until there are two."""
    views = _of_rank(2, arrays)
    return views[0] if len(views) == 1 else tuple(views)


def hstack(arrays: Iterable[ArrayLike], /) -> Array:
    """Joins along axis 1, or vectors end to end."""
    parts = _of_rank(1, arrays)
    return concat(parts, 1 if parts and parts[0].ndim > 1 else 0)


def vstack(arrays: Iterable[ArrayLike], /) -> Array:
    """Joins along axis 0. A vector is a row."""
    return concat(_of_rank(2, arrays))


def column_stack(arrays: Iterable[ArrayLike], /) -> Array:
    """Joins along axis 1. A vector is a column."""
    return concat([x[:, None] if x.ndim == 1 else x for x in _of_rank(1, arrays)], 1)


def append(x: ArrayLike, values: ArrayLike, /, axis: SupportsIndex | None = None) -> Array:
    """`concat` of the two, by default flattened."""
    return concat((x, values), axis)


def _is_count(given: Ints) -> bool:
    return not isinstance(given, Iterable) or getattr(given, "ndim", None) == 0


def array_split(x: ArrayLike, indices_or_sections: Ints, /, axis: SupportsIndex = 0) -> list[Array]:
    """Views of `x`, cut along an axis at the given places, or into so many parts of nearly one length."""
    x = as_array(x)
    axis, cuts = axis_index(axis, x.ndim), as_tuple(indices_or_sections)
    if _is_count(indices_or_sections):
        each, longer = divmod(x.shape[axis], bounded(cuts[0], "sections", 1, INT64_MAX))
        cuts = tuple(part * each + min(part, longer) for part in range(1, cuts[0]))
    return [x[(slice(None),) * axis + (slice(*ends),)] for ends in pairwise((0, *cuts, None))]


def split(x: ArrayLike, indices_or_sections: Ints, /, axis: SupportsIndex = 0) -> list[Array]:
    """As `array_split`, but a number of parts must divide the length."""
    parts = array_split(x, indices_or_sections, axis)
    if _is_count(indices_or_sections) and parts[0].shape != parts[-1].shape:
        length = sum(part.shape[operator.index(axis)] for part in parts)
        raise ValueError(f"split: a length of {length} is not {len(parts)} equal parts")
    return parts
