"""Reductions over a window that moves along an axis."""

from typing import Literal, SupportsIndex, TypeAlias, get_args

from .._binding import abi
from .._binding.arguments import INT64_MAX, as_axis, as_int64, axis_index, bounded, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = ["Rolling", "rolling"]

Reach: TypeAlias = SupportsIndex | None
Interpolation: TypeAlias = Literal["linear", "lower", "higher", "nearest", "midpoint"]
Closed: TypeAlias = Literal["right", "left", "both", "neither"]

_EXTRA_REACH = {"right": (0, 0), "left": (1, -1), "both": (1, 0), "neither": (0, -1)}  # before and after
_INTERPOLATIONS = {name: abi.QUANTILE_METHODS[name] for name in get_args(Interpolation)}


class Rolling:
    """The windows of an array, from `rolling`. Each method gives one result for each element."""

    __slots__ = ("_arguments", "_x")

    def __init__(self, x: Array, axis: int, before: int, after: int, min_count: int) -> None:
        self._x = x
        self._arguments = axis, before, after, min_count

    def _reduce(self, op: str, ddof: float = 0) -> Array:
        options = abi.RollingOptions(ddof=ddof)
        return self._x._result(lib.tlf_rolling(self._x, abi.ROLLING_OPS[op], *self._arguments, options))

    def sum(self) -> Array:
        """The sum of each window."""
        return self._reduce("sum")

    def prod(self) -> Array:
        """The product of each window."""
        return self._reduce("prod")

    def min(self) -> Array:
        """The least value in each window."""
        return self._reduce("min")

    def max(self) -> Array:
        """The greatest value in each window."""
        return self._reduce("max")

    def count(self) -> Array:
        """How many values each window holds, as int64, whatever `min_count` is."""
        return self._reduce("count")

    def mean(self) -> Array:
        """The mean of each window."""
        return self._reduce("mean")

    def var(self, ddof: float = 0) -> Array:
        """The variance of each window, divided by its count less `ddof`. The default is NumPy's; pandas has 1."""
        return self._reduce("var", ddof)

    def std(self, ddof: float = 0) -> Array:
        """The square root of `var`."""
        return self._reduce("std", ddof)

    def cov(self, other: ArrayLike, ddof: float = 1) -> Array:
        """The covariance with `other` over each window, of the places where neither has NaN. The two broadcast.

        It is divided by their count less `ddof`, whose default is that of both `numpy.cov` and pandas.
        """
        x, y, arguments = self._beside(other)
        return x._result(lib.tlf_rolling_cov(x, y, *arguments, abi.RollingOptions(ddof=ddof)))

    def corr(self, other: ArrayLike) -> Array:
        """The correlation with `other`, over the same places as `cov`. It is NaN where either is constant."""
        x, y, arguments = self._beside(other)
        return x._result(lib.tlf_rolling_corr(x, y, *arguments))

    def _beside(self, other: ArrayLike) -> tuple[Array, Array, tuple[int, ...]]:
        """The axis is counted from the end, so that it is still that of `x` if `other` has more."""
        axis, *window = self._arguments
        return self._x, as_array(other, self._x), (axis_index(axis, self._x.ndim) - self._x.ndim, *window)

    def median(self) -> Array:
        """The middle value of each window, or the mean of the two."""
        return self.quantile(0.5)

    def quantile(self, q: float, interpolation: Interpolation = "linear") -> Array:
        """Of each window's n sorted values, the one at place q * (n - 1), for a `q` from 0 to 1.

        `interpolation` says what lies between two values, as the `method` of `tilefire.quantile` does.
        """
        options = abi.RollingQuantileOptions(method=choice(interpolation, "interpolation", _INTERPOLATIONS))
        return self._x._result(lib.tlf_rolling_quantile(self._x, float(q), *self._arguments, options))


def _reach(distance: Reach, name: str) -> int:
    return abi.EDGE if distance is None else bounded(distance, name, -INT64_MAX, INT64_MAX)


def rolling(
    x: ArrayLike,
    window: SupportsIndex | tuple[Reach, Reach],
    *,
    axis: SupportsIndex = -1,
    min_count: SupportsIndex | None = None,
    closed: Closed = "right",
) -> Rolling:
    """A window at each element along `axis`, to reduce: `rolling(prices, 20).mean()`.

    `window` is n, for the last n values, or (before, after), where None reaches the edge. NaN is skipped and not
    counted. A window with fewer than `min_count` values gives NaN: by default n, or 1 for a pair. Integers give floats.

    To leave the element itself out, as a forecast must, give `closed="left"` for the n values before it, or a pair such
    as (20, -1). As in pandas, "both" is those n and the element, and "neither" is the n - 1 before it.
    """
    earlier, later = choice(closed, "closed", _EXTRA_REACH)
    if not isinstance(window, (tuple, list)):
        usual = bounded(window, "window", 1, INT64_MAX)
        before, after = usual - 1 + earlier, later
        usual = min(usual, before + after + 1)
    elif closed != "right":
        raise ValueError(f"closed={closed!r} is for a window that is a number; a pair says where both ends are")
    elif len(window) == 2:
        before, after, usual = _reach(window[0], "before"), _reach(window[1], "after"), 1
    else:
        raise ValueError(f"window {window} is not an integer or a pair")
    least = usual if min_count is None else as_int64(min_count, "min_count")
    return Rolling(as_array(x), as_axis(axis), before, after, least)
