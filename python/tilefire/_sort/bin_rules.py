"""The rules that choose a histogram's bins from its values. Each gives a width, or 0 if it finds none.

They read a few statistics from the device, as NumPy's scalars, so that a count of bins rounds as it does in NumPy.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from .._array.creation import arange
from .._binding.arguments import choice
from .._binding.library import lib
from .._engine.array import Array, apply
from .._engine.operands import available
from .._engine.promotion import result_type
from .quantiles import percentile
from .sorting import searchsorted, sort

Limits: TypeAlias = tuple[Any, Any]


def on_host(x: Array) -> Any:
    return np.asarray(x)[()]


def _distance(low: Any, high: Any) -> Any:
    """Between two integers it is exact, even if their type could not hold it."""
    return np.uint64(int(high) - int(low)) if np.result_type(low, high).kind in "iu" else high - low


def _extent(x: Array) -> Any:
    return _distance(on_host(x.min()), on_host(x.max()))


def _square_root(x: Array, limits: Limits) -> Any:
    return _extent(x) / np.sqrt(x.size)


def _sturges(x: Array, limits: Limits) -> Any:
    return _extent(x) / (np.log2(x.size) + 1)


def _rice(x: Array, limits: Limits) -> Any:
    return _extent(x) / (2 * x.size ** (1 / 3))


def _scott(x: Array, limits: Limits) -> Any:
    return on_host(x.std()) * (24 * math.sqrt(math.pi) / x.size) ** (1 / 3)


def _freedman_diaconis(x: Array, limits: Limits) -> Any:
    lower, upper = on_host(percentile(x, [25, 75]))
    return 2 * (upper - lower) * x.size ** (-1 / 3)


def _doane(x: Array, limits: Limits) -> Any:
    n, deviation = x.size, on_host(x.std())
    if n < 3 or not deviation > 0:
        return 0
    scores = (x - x.mean()) / deviation
    skew, its_error = on_host((scores * scores * scores).mean()), math.sqrt(6 * (n - 2) / ((n + 1) * (n + 3)))
    return _extent(x) / (1 + np.log2(n) + np.log2(1 + abs(float(skew)) / its_error))


def _stone(x: Array, limits: Limits) -> Any:
    """The least cross-validated error. Row i of the edges has i + 1 bins, so one search counts them all."""
    n, extent = x.size, _extent(x)
    if not extent:
        return 0
    most = max(100, math.isqrt(n))
    dtype, wide = (available(each, x.device) for each in (result_type(*limits, 1.0), np.dtype(float)))
    low, high = (dtype.type(limit) for limit in limits)
    places = arange(most + 1, dtype=dtype, device=x.device)
    bins = places[1:, None]
    edges = (places * ((high - low) / bins) + low).astype(available(result_type(x, *limits, 1.0), x.device))
    below = apply(lib.tlf_where, places < bins, searchsorted(sort(x), edges), n)
    shares = (below[:, 1:] - below[:, :-1]).astype(wide) / n
    errors = (2 - (n + 1) * (shares * shares).sum(1)) * places[1:]
    return extent / (int(errors.argmin()) + 1)


def _auto(x: Array, limits: Limits) -> Any:
    """The finer of two rules, with at most twice the bins of a third, since one outlier could ask for millions."""
    return min(_sturges(x, limits), max(_freedman_diaconis(x, limits), _square_root(x, limits) / 2))


_RULES: dict[str, Callable[[Array, Limits], Any]] = {
    "auto": _auto, "doane": _doane, "fd": _freedman_diaconis, "rice": _rice, "scott": _scott, "sqrt": _square_root,
    "stone": _stone, "sturges": _sturges,
}  # fmt: skip


def count_by_rule(name: str, x: Array, limits: Limits) -> int:
    """How many bins span `limits`, for those of `x` that lie within them."""
    rule = choice(name, "bins", _RULES)
    low, high = (
        each.astype(available(each.dtype, x.device)) if isinstance(each, np.generic) else each for each in limits
    )
    inside = (x >= low) & (x <= high)
    x = x.ravel() if inside.all() else x[inside]
    width = rule(x, limits) if x.size else 0
    if not width:
        return 1
    return math.ceil(float(_distance(*limits) / (width if x.dtype.kind == "f" else max(width, 1))))
