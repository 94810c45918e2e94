"""Reductions over any set of axes, by default all. A lazy input is computed inside them, with no temporary.

Sums, means and variances are about as accurate as pairwise summation along every axis. NaN propagates, except in the
functions whose names start with "nan". `where` is a mask of the elements that count, and `initial` is one more element.
"""

from typing import SupportsIndex

from numpy.typing import DTypeLike

from .._binding.arguments import Ints
from .._binding.library import lib
from .._engine.array import Array
from .._engine.operands import ArrayLike
from .reducing import Spread, either, extreme, masked, mean_of, one_axis, place_of_number, reduce_with, total_of

__all__ = [
    "sum", "prod", "mean", "var", "std", "min", "max", "argmin", "argmax", "count_nonzero", "any", "all", "nansum",
    "nanprod", "nanmean", "nanvar", "nanstd", "nanmin", "nanmax", "nanargmin", "nanargmax", "amin", "amax",
]  # fmt: skip


def sum(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """The sum, computed in `dtype` if that is given. Otherwise bool and integers widen to 64 bits."""
    return total_of(lib.tlf_sum, a, axis, dtype, out, keepdims, initial, where, skip_nan=False)


def prod(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """The product, computed in `dtype` if that is given. Otherwise bool and integers widen to 64 bits."""
    return total_of(lib.tlf_prod, a, axis, dtype, out, keepdims, initial, where, skip_nan=False)


def nansum(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """As `sum`, skipping NaN."""
    return total_of(lib.tlf_sum, a, axis, dtype, out, keepdims, initial, where, skip_nan=True)


def nanprod(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """As `prod`, skipping NaN."""
    return total_of(lib.tlf_prod, a, axis, dtype, out, keepdims, initial, where, skip_nan=True)


def mean(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Array:
    """The mean. Bool and integers give floats, and an empty axis NaN."""
    return mean_of(a, axis, dtype, out, keepdims, where, skip_nan=False)


def nanmean(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Array:
    """As `mean`, skipping NaN. Where all is NaN, so is the result."""
    return mean_of(a, axis, dtype, out, keepdims, where, skip_nan=True)


def var(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    mean: ArrayLike | None = None,
    correction: float = 0,
    weights: ArrayLike | None = None,
) -> Array:
    """The variance. Its divisor is the count less `ddof`, which the standard calls `correction`.

    `mean` saves working that out, and has the shape that `keepdims` would give. `weights` are shaped as for `average`.
    Each counts as so many repeats, so their sum stands for the count.
    """
    spread = Spread(lib.tlf_var, axis, keepdims, either(correction, ddof), skip_nan=False)
    return spread.of(a, dtype, out, where, mean, weights)


def std(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    mean: ArrayLike | None = None,
    correction: float = 0,
    weights: ArrayLike | None = None,
) -> Array:
    """The standard deviation: the square root of `var`."""
    spread = Spread(lib.tlf_std, axis, keepdims, either(correction, ddof), skip_nan=False)
    return spread.of(a, dtype, out, where, mean, weights)


def nanvar(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    mean: ArrayLike | None = None,
    correction: float = 0,
    weights: ArrayLike | None = None,
) -> Array:
    """As `var`, skipping NaN."""
    spread = Spread(lib.tlf_var, axis, keepdims, either(correction, ddof), skip_nan=True)
    return spread.of(a, dtype, out, where, mean, weights)


def nanstd(
    a: ArrayLike,
    axis: Ints | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    mean: ArrayLike | None = None,
    correction: float = 0,
    weights: ArrayLike | None = None,
) -> Array:
    """As `std`, skipping NaN."""
    spread = Spread(lib.tlf_std, axis, keepdims, either(correction, ddof), skip_nan=True)
    return spread.of(a, dtype, out, where, mean, weights)


def min(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """The least element. An empty axis, or a mask, needs an `initial` value."""
    return extreme(lib.tlf_min, a, axis, out, keepdims, initial, where, skip_nan=False)


def max(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """The greatest element. An empty axis, or a mask, needs an `initial` value."""
    return extreme(lib.tlf_max, a, axis, out, keepdims, initial, where, skip_nan=False)


def nanmin(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """As `min`, skipping NaN. Where all is NaN, so is the result."""
    return extreme(lib.tlf_min, a, axis, out, keepdims, initial, where, skip_nan=True)


def nanmax(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Array:
    """As `max`, skipping NaN. Where all is NaN, so is the result."""
    return extreme(lib.tlf_max, a, axis, out, keepdims, initial, where, skip_nan=True)


def any(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    skip_nan: bool = False,
) -> Array:
    """Whether any element is not zero. NaN is true, unless it is skipped."""
    return reduce_with(lib.tlf_any, masked(a, where, False), axis, keepdims, out=out, skip_nan=skip_nan)


def all(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    skip_nan: bool = False,
) -> Array:
    """Whether no element is zero."""
    return reduce_with(lib.tlf_all, masked(a, where, True), axis, keepdims, out=out, skip_nan=skip_nan)


def count_nonzero(a: ArrayLike, axis: Ints | None = None, *, keepdims: bool = False, skip_nan: bool = False) -> Array:
    """The number of elements that are not zero. NaN counts, unless it is skipped."""
    return reduce_with(lib.tlf_count_nonzero, a, axis, keepdims, skip_nan=skip_nan)


def argmin(
    a: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None, *, keepdims: bool = False
) -> Array:
    """The place of the first least element, or of the first NaN, along an axis or in the flattened array."""
    return reduce_with(lib.tlf_argmin, a, one_axis(axis), keepdims, out=out)


def argmax(
    a: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None, *, keepdims: bool = False
) -> Array:
    """The place of the first greatest element, or of the first NaN, along an axis or in the flattened array."""
    return reduce_with(lib.tlf_argmax, a, one_axis(axis), keepdims, out=out)


def nanargmin(
    a: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None, *, keepdims: bool = False
) -> Array:
    """As `argmin`, skipping NaN. It is an error if all is NaN, so the call waits for the device."""
    return place_of_number(lib.tlf_argmin, a, one_axis(axis), keepdims, out)


def nanargmax(
    a: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None, *, keepdims: bool = False
) -> Array:
    """As `argmax`, skipping NaN. It is an error if all is NaN, so the call waits for the device."""
    return place_of_number(lib.tlf_argmax, a, one_axis(axis), keepdims, out)


# NumPy's names.
amin = min
amax = max
