"""Each element from one of several arrays."""

from collections.abc import Iterable, Sequence
from typing import Any

import tilefire as tl

from .._engine.array import Array, as_array
from .._engine.dtypes import int64
from .._engine.operands import ArrayLike, device_of, stored
from .._io.transfer import asarray
from .arranging import common_dtype, stack
from .indexing import Mode, by_mode, check_inside, take_along_axis
from .stacking import with_rank
from .views import broadcast_arrays, broadcast_shapes, moveaxis

__all__ = ["choose", "select"]

# Up to so many choices, reading them all takes less time than a lookup, which is not lazy.
_FEW = 4


def _in_common_type(values: Sequence[Any], *beside: object) -> list[Array]:
    device = device_of(*values, *beside)
    dtype = common_dtype(values, device)
    return [asarray(each, dtype, device=None if isinstance(each, Array) else device) for each in values]


def _first_that_holds(conditions: Sequence[Array], choices: Sequence[Array], otherwise: Array) -> Array:
    result = otherwise
    for condition, chosen in zip(conditions[::-1], choices[::-1], strict=True):
        result = tl.where(condition, chosen, result)
    return result


def _looked_up(table: Array, indices: Array) -> Array:
    rank = max(table.ndim, indices.ndim + 1)
    broadcast_shapes(table.shape[1:], indices.shape)  # for NumPy's class of error
    return take_along_axis(with_rank(moveaxis(table, 0, -1), rank), with_rank(indices[..., None], rank))[..., 0]


def choose(a: ArrayLike, choices: Iterable[ArrayLike], out: Array | None = None, mode: Mode = "raise") -> Array:
    """Each element from the choice that `a` has the number of there. They all broadcast.

    `mode` is as in `take`, but "raise" refuses a negative number, and waits for the device.
    """
    given: Any = choices if hasattr(choices, "dtype") else list(choices)
    if len(given) == 0:
        raise ValueError("choose: 0 choices were given, and at least 1 is needed")
    options: Any = _in_common_type(given, a, out) if isinstance(given, list) else as_array(given, a, out)
    indices = by_mode(as_array(a, options[0]), len(options), mode, "choose").astype(int64, copy=False)
    if mode == "raise":
        check_inside([indices], [len(options)], "choose")

    # A table of large choices would cost more to make than they cost to read.
    is_large = isinstance(options, list) and any(each.size >= indices.size for each in options)
    if len(options) <= _FEW or is_large:
        lines = list(options)
        result = _first_that_holds([indices == number for number in range(len(lines))], lines, lines[-1])
    else:
        result = _looked_up(stack(broadcast_arrays(*options)) if isinstance(options, list) else options, indices)
    return stored(result[()], out, casting="unsafe")


def select(condlist: Sequence[ArrayLike], choicelist: Sequence[ArrayLike], default: ArrayLike = 0) -> Array:
    """Each element from the first choice whose condition is true there, or from `default`. They all broadcast."""
    if len(condlist) != len(choicelist) or len(condlist) == 0:
        raise ValueError(f"select: {len(condlist)} conditions and {len(choicelist)} choices are not one or more pairs")
    *choices, otherwise = _in_common_type([*choicelist, default], *condlist)
    conditions = [as_array(each, otherwise) for each in condlist]
    for number, condition in enumerate(conditions):
        if condition.dtype != bool:
            raise TypeError(f"select: condition {number} is of {condition.dtype}, and must be of bool")
    return _first_that_holds(conditions, choices, otherwise)
