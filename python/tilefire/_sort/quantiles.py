"""Medians and quantiles, over any set of axes, by default all. Those of no values are NaN."""

import ctypes
import dataclasses
import math
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._array.indexing import take_along_axis
from .._array.views import broadcast_to, moveaxis
from .._binding import abi
from .._binding.arguments import Ints, as_int, axis_indices, axis_set, choice
from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.dtypes import dtype_code, float64
from .._engine.operands import ArrayLike, available, promoted, stored
from .._fold.weights import weights_for
from .sorting import searchsorted, sort_by_key

__all__ = ["median", "quantile", "percentile", "nanmedian", "nanquantile", "nanpercentile"]

Method: TypeAlias = Literal[
    "linear", "lower", "higher", "nearest", "midpoint", "inverted_cdf", "averaged_inverted_cdf", "closest_observation",
    "interpolated_inverted_cdf", "hazen", "weibull", "median_unbiased", "normal_unbiased",
]  # fmt: skip

_PICK_AN_ELEMENT = ("lower", "higher", "nearest", "inverted_cdf", "closest_observation")
_WHOLE_PLACES = ("linear", "averaged_inverted_cdf", "interpolated_inverted_cdf", "weibull")  # for a q of integers


def _median(a: ArrayLike, axes: Ints | None, out: Array | None, keepdims: bool, skip_nan: bool) -> Array:
    x, options = as_array(a, out), abi.QuantileOptions(keepdims=keepdims, skip_nan=skip_nan)
    return stored(x._result(lib.tlf_median(x, axis_set(axes), options)), out, casting="unsafe")


def _fractions(q: ArrayLike, whole: int) -> NDArray[Any]:
    """`q` runs from 0 to `whole`. It is an argument of the C call, so an Array of them comes to the host."""
    given = np.asarray(q)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"q is {given.dtype}, and must be real numbers")
    outside = given[~((given >= 0) & (given <= whole))]
    if outside.size:
        raise ValueError(f"q {outside[0]} is outside 0 to {whole}")
    return given if whole == 1 else np.asarray(given / whole)


def _weights_like(x: Array, weights: ArrayLike, axes: Ints | None) -> Array:
    given = as_array(weights, x)
    if given.shape != x.shape:
        if axes is None:
            raise TypeError(f"weights of shape {given.shape} need an axis, since the values have shape {x.shape}")
        if given.shape != tuple(x.shape[axis] for axis in axis_indices(axes, x.ndim)):
            raise ValueError(f"weights of shape {given.shape} match neither shape {x.shape} nor its axes {axes}")
    return broadcast_to(weights_for(x, given, axes), x.shape)


def _weighted_lines(lines: Array, weights: Array, fractions: NDArray[Any], skip_nan: bool) -> Array:
    """(lines, quantiles): the first element of each line at which the share of its weight reaches the fraction."""
    values, moved = sort_by_key(lines, weights)
    moved = apply(lib.tlf_where, values == values, moved, False) if skip_nan else moved
    sums = moved.cumsum(1, dtype=available(np.dtype(float64), lines.device))
    totals, least, greatest = sums[:, -1:], values[:, :1], values[:, -1:]
    spoils = least if skip_nan else greatest  # NaN, if the result is to be
    is_sound = (totals > 0) & (totals < math.inf) | (skip_nan & (spoils != spoils))
    if (weights < 0).any() | ~is_sound.all():
        raise ValueError("weights must be finite and at least 0, and not all 0")

    # A share counts as reached if it is in the precision of q, and even a fraction of 0 needs some weight.
    dtype = available(fractions.dtype, lines.device) if fractions.dtype.kind == "f" else sums.dtype
    sought = as_array(np.maximum(fractions.ravel().astype(dtype), np.finfo(dtype).smallest_subnormal), lines)
    places = searchsorted((sums / totals).astype(dtype), broadcast_to(sought, (len(lines), sought.size)))
    found = take_along_axis(values, apply(lib.tlf_minimum, places, lines.shape[1] - 1), 1)
    return apply(lib.tlf_where, spoils != spoils, spoils, found)


@dataclasses.dataclass(slots=True)
class _Quantiles:
    axes: Ints | None
    method: str
    keepdims: bool
    whole: int  # the q of the greatest value
    skip_nan: bool

    def of(self, a: ArrayLike, q: ArrayLike, weights: ArrayLike | None, out: Array | None) -> Array:
        x, fractions = as_array(a, q, weights, out), _fractions(q, self.whole)
        if weights is None:
            found = self._plain(x, fractions, type(q) in (int, float))
        else:
            found = self._weighted(x, fractions, weights)
        found = found.reshape(fractions.shape + found.shape[1:])
        return stored(found[()] if weights is None else found, out)  # with weights, NumPy gives no scalar

    def _plain(self, x: Array, fractions: NDArray[Any], is_weak: bool) -> Array:
        # NumPy's result types: integers pick an element, a Python float is weak, and any other float has a say.
        method = "lower" if self.method in _WHOLE_PLACES and fractions.dtype.kind != "f" else self.method
        options = abi.QuantileOptions(
            keepdims=self.keepdims,
            skip_nan=self.skip_nan,
            method=choice(method, "method", abi.QUANTILE_METHODS),
            position_type=dtype_code(np.float32 if fractions.dtype == np.float32 else None),
        )
        keeps_type = self.method in _PICK_AN_ELEMENT or (self.method, method) == ("linear", "lower")
        if not keeps_type and not is_weak:
            x = x.astype(promoted(x, fractions.dtype), copy=False)
        numbers = (ctypes.c_double * as_int(fractions.size, "the count of q"))(*fractions.ravel().tolist())
        return x._result(lib.tlf_quantile(x, len(numbers), numbers, axis_set(self.axes), options))

    def _weighted(self, x: Array, fractions: NDArray[Any], weights: ArrayLike) -> Array:
        if self.method != "inverted_cdf":
            raise ValueError(f"weights need the method 'inverted_cdf', and not {self.method!r}")
        weights = _weights_like(x, weights, self.axes)
        if x.size == 0:
            return self._plain(x, fractions, is_weak=True)
        axes = axis_indices(range(x.ndim) if self.axes is None else self.axes, x.ndim)
        left = [1 if axis in axes else n for axis, n in enumerate(x.shape) if self.keepdims or axis not in axes]
        x, weights = (moveaxis(each, axes, range(-len(axes), 0)).reshape(math.prod(left), -1) for each in (x, weights))
        return _weighted_lines(x, weights, fractions, self.skip_nan).T.reshape(fractions.size, *left)


def median(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
) -> Array:
    """The middle value, or the mean of the two. Bool and integers give floats. The input is never overwritten."""
    return _median(a, axis, out, keepdims, skip_nan=False)


def nanmedian(
    a: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
) -> Array:
    """As `median`, skipping NaN. Where all is NaN, so is the result."""
    return _median(a, axis, out, keepdims, skip_nan=True)


def quantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    method: Method = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike | None = None,
) -> Array:
    """The value that has the share `q` of the values below it, for each `q` from 0 to 1. The axes of `q` come first.

    By the "linear" method that is at place q * (n - 1) of n sorted values. "lower", "higher", "nearest" and "midpoint"
    start from the same place, and the other eight are those of Hyndman and Fan (1996), by NumPy's names. As in NumPy,
    interpolating at a list of `q` gives float64. The input is never overwritten.

    `weights` have the shape of `a`, or the lengths of the axes in `axis`, and need the method "inverted_cdf".
    """
    return _Quantiles(axis, method, keepdims, whole=1, skip_nan=False).of(a, q, weights, out)


def percentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    method: Method = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike | None = None,
) -> Array:
    """As `quantile`, with `q` from 0 to 100."""
    return _Quantiles(axis, method, keepdims, whole=100, skip_nan=False).of(a, q, weights, out)


def nanquantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    method: Method = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike | None = None,
) -> Array:
    """As `quantile`, skipping NaN."""
    return _Quantiles(axis, method, keepdims, whole=1, skip_nan=True).of(a, q, weights, out)


def nanpercentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Ints | None = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    method: Method = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike | None = None,
) -> Array:
    """As `percentile`, skipping NaN."""
    return _Quantiles(axis, method, keepdims, whole=100, skip_nan=True).of(a, q, weights, out)
