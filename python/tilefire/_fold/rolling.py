"""Reductions over a window that moves along an axis."""

from typing import Literal, SupportsIndex, TypeAlias, get_args

from .._binding import abi
from .._binding.arguments import INT64_MAX, as_axis, as_int64, bounded, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = ["Rolling", "rolling"]

Reach: TypeAlias = SupportsIndex | None
Interpolation: TypeAlias = Literal["linear", "lower", "higher", "nearest", "midpoint"]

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
    return abi.EDGE if distance is None else bounded(distance, name, 0, INT64_MAX)


def rolling(
    x: ArrayLike,
    window: SupportsIndex | tuple[Reach, Reach],
    *,
    axis: SupportsIndex = -1,
    min_count: SupportsIndex | None = None,
) -> Rolling:
    """A window at each element along `axis`, to reduce: `rolling(prices, 20).mean()`.

    `window` is n, for the last n values, or (before, after), where None reaches the edge. NaN is skipped and not
    counted. A window with fewer than `min_count` values gives NaN: by default n, or 1 for a pair. Integers give floats.
    """
    if not isinstance(window, (tuple, list)):
        usual = bounded(window, "window", 1, INT64_MAX)
        before, after = usual - 1, 0
    elif len(window) == 2:
        before, after, usual = _reach(window[0], "before"), _reach(window[1], "after"), 1
    else:
        raise ValueError(f"window {window} is not an integer or a pair")
    least = usual if min_count is None else as_int64(min_count, "min_count")
    return Rolling(as_array(x), as_axis(axis), before, after, least)
