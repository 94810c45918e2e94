"""What a spreadsheet computes down a column from all the cells above, as pandas does."""

import math
from typing import SupportsIndex

from .._binding import abi
from .._binding.arguments import INT64_MAX, as_axis, as_int64, bounded
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = ["ExponentialWindow", "bfill", "ewm", "ffill"]


class ExponentialWindow:
    """The values so far, weighted by their age, from `ewm`. Each method gives one result for each element."""

    __slots__ = ("_alpha", "_axis", "_options", "_x")

    def __init__(self, x: Array, axis: int, alpha: float, **options: int) -> None:
        self._x, self._axis, self._alpha, self._options = x, axis, alpha, options

    def _reduce(self, op: str, bias: bool = False) -> Array:
        options = abi.EwmOptions(is_biased=bias, **self._options)
        return self._x._result(lib.tlf_ewm(self._x, abi.ROLLING_OPS[op], self._axis, self._alpha, options))

    def mean(self) -> Array:
        """The weighted mean."""
        return self._reduce("mean")

    def var(self, bias: bool = False) -> Array:
        """The weighted variance. Unless `bias`, it is corrected for having few values, and is NaN for one."""
        return self._reduce("var", bias)

    def std(self, bias: bool = False) -> Array:
        """The square root of `var`."""
        return self._reduce("std", bias)


def _alpha(**ways: float | None) -> float:
    given = {name: float(value) for name, value in ways.items() if value is not None}
    if len(given) != 1:
        raise ValueError(f"ewm needs exactly one of com, span, halflife and alpha, and was given {len(given)}")
    [(name, value)] = given.items()
    if name == "alpha" and 0 < value <= 1:
        return value
    if name == "com" and 0 <= value < math.inf:
        return 1 / (1 + value)
    if name == "span" and 1 <= value < math.inf:
        return 2 / (1 + value)
    if name == "halflife" and 0 < value < math.inf:
        return -math.expm1(-math.log(2) / value)
    ranges = {"alpha": "above 0 and at most 1", "com": "0 or more", "span": "1 or more", "halflife": "above 0"}
    raise ValueError(f"ewm: {name} is {value}, and must be finite and {ranges[name]}")


def ewm(
    x: ArrayLike,
    *,
    com: float | None = None,
    span: float | None = None,
    halflife: float | None = None,
    alpha: float | None = None,
    axis: SupportsIndex = -1,
    min_count: SupportsIndex = 0,
    adjust: bool = True,
    ignore_nan: bool = False,
) -> ExponentialWindow:
    """Exponential weights along `axis`, to reduce: `ewm(prices, span=20).mean()`.

    A value that is k places back has the weight (1 - alpha)^k. Give `alpha`, or a centre of mass `com` for
    1 / (1 + com), a `span` for 2 / (1 + span), or the `halflife` of a weight. Without `adjust`, the mean is the
    recursion y[i] = (1 - alpha) y[i - 1] + alpha x[i], from y[0] = x[0].

    NaN and infinities are skipped, but make the earlier values older, unless `ignore_nan`. The result is NaN until
    there are `min_count` values, and at least 1. Integers give floats.
    """
    rate = _alpha(com=com, span=span, halflife=halflife, alpha=alpha)
    least = as_int64(min_count, "min_count")
    return ExponentialWindow(
        as_array(x), as_axis(axis), rate, min_count=least, is_recursive=not adjust, ignore_nan=ignore_nan
    )


def _fill(x: Array, axis: SupportsIndex, limit: SupportsIndex | None, reverse: bool) -> Array:
    options = abi.FillOptions(limit=0 if limit is None else bounded(limit, "limit", 1, INT64_MAX), reverse=reverse)
    return x._result(lib.tlf_fill_forward(x, as_axis(axis), options))


def ffill(x: ArrayLike, *, axis: SupportsIndex = -1, limit: SupportsIndex | None = None) -> Array:
    """`x` with each NaN replaced by the last value before it, which fills no more than `limit` in a row."""
    return _fill(as_array(x), axis, limit, reverse=False)


def bfill(x: ArrayLike, *, axis: SupportsIndex = -1, limit: SupportsIndex | None = None) -> Array:
    """As `ffill`, with the next value after it."""
    return _fill(as_array(x), axis, limit, reverse=True)
