"""Linear interpolation in a table."""

from .._binding import abi
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import float64
from .._engine.operands import ArrayLike, operand, promoted

__all__ = ["interp"]


def interp(
    x: ArrayLike,
    xp: ArrayLike,
    fp: ArrayLike,
    left: ArrayLike | None = None,
    right: ArrayLike | None = None,
    period: float | None = None,
) -> Array:
    """The height at each of `x` of the line that joins the points (xp[i], fp[i]), where `xp` ascends.

    Before the first point it is `left` and after the last `right`, by default those points' heights. With a `period`
    the line repeats instead, and `xp` may be in any order. As in NumPy, the result is float64 or complex128.
    """
    if period == 0:
        raise ValueError("interp: the period is 0")
    x, knots, heights = (as_array(each, x, xp, fp) for each in (x, xp, fp))
    heights = heights.astype(promoted(heights, float64), copy=False)
    ends = {name: operand(end, heights) for name, end in (("left", left), ("right", right)) if end is not None}
    options = abi.InterpOptions(period=float(period or 0), **{name: end._as_parameter_ for name, end in ends.items()})
    return x._result(lib.tlf_interp(x, knots, heights, options))
