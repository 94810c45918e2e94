"""Undoing the wrapping of angles."""

import math
from typing import SupportsIndex

from .._array.arranging import diff
from .._array.views import moveaxis
from .._elementwise.logic import where
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._engine.promotion import result_type


def unwrap_phases(
    x: ArrayLike, /, discont: float | None = None, axis: SupportsIndex = -1, *, period: float = 2 * math.pi
) -> Array:
    """Adds whole periods, so that each step along `axis` of at least `discont` becomes one of at most half a period."""
    x = as_array(x)
    steps = diff(moveaxis(x, axis, -1))
    dtype = result_type(steps, period)
    half = period // 2 if dtype.kind in "iu" else period / 2
    shortest = (steps + half) % period - half
    if 2 * half == period:  # half a period is as short either way, so it keeps its direction
        shortest = where((shortest == -half) & (steps > 0), half, shortest)
    turns = where(abs(steps) < (period / 2 if discont is None else discont), 0, shortest - steps)

    result = x.astype(dtype)
    moveaxis(result, axis, -1)[..., 1:] += turns.cumsum(-1, dtype=dtype)
    return result
