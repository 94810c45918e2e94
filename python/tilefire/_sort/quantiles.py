"""Medians and quantiles, over any set of axes, by default all. Those of no values are NaN."""

import ctypes
from typing import Literal, TypeAlias

import numpy as np

from .._binding import abi
from .._binding.arguments import Ints, as_int, axis_set, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, promoted

__all__ = ["median", "quantile", "percentile", "nanmedian", "nanquantile", "nanpercentile"]

Method: TypeAlias = Literal["linear", "lower", "higher", "nearest", "midpoint"]


def _median(x: ArrayLike, axes: Ints | None, keepdims: bool, skip_nan: bool = False) -> Array:
    x = as_array(x)
    return x._result(lib.tlf_median(x, axis_set(axes), abi.QuantileOptions(keepdims=keepdims, skip_nan=skip_nan)))


def _quantile(
    x: ArrayLike, q: ArrayLike, axes: Ints | None, method: Method, keepdims: bool, *, whole: int, skip_nan: bool = False
) -> Array:
    """`q` runs from 0 to `whole`. It is an argument of the C call, so an Array of them comes to the host."""
    x, given = as_array(x, q), np.asarray(q)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"q is {given.dtype}, and must be real numbers")
    outside = given[~((given >= 0) & (given <= whole))]
    if outside.size:
        raise ValueError(f"q {outside[0]} is outside 0 to {whole}")
    fractions = given if whole == 1 else given / whole

    # NumPy's result types: integers pick an element, a Python float is weak, and any other float has a say.
    if method == "linear" and fractions.dtype.kind != "f":
        method = "lower"
    elif method in ("linear", "midpoint") and type(q) not in (int, float):
        x = x.astype(promoted(x, fractions.dtype), copy=False)

    code = choice(method, "method", abi.QUANTILE_METHODS)
    position_type = dtype_code(np.float32 if fractions.dtype == np.float32 else None)
    options = abi.QuantileOptions(keepdims=keepdims, skip_nan=skip_nan, method=code, position_type=position_type)
    numbers = (ctypes.c_double * as_int(given.size, "the count of q"))(*fractions.ravel().tolist())
    result = x._result(lib.tlf_quantile(x, len(numbers), numbers, axis_set(axes), options))
    return result.reshape(given.shape + result.shape[1:])[()]


def median(x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False) -> Array:
    """The middle value, or the mean of the two. Bool and integers give floats."""
    return _median(x, axis, keepdims)


def quantile(
    x: ArrayLike, q: ArrayLike, /, axis: Ints | None = None, *, method: Method = "linear", keepdims: bool = False
) -> Array:
    """Of n sorted values, the one at place q * (n - 1), for each `q` from 0 to 1. The axes of `q` come first.

    `method` says what lies between two elements. As in NumPy, interpolating at a list of `q` gives float64.
    """
    return _quantile(x, q, axis, method, keepdims, whole=1)


def percentile(
    x: ArrayLike, q: ArrayLike, /, axis: Ints | None = None, *, method: Method = "linear", keepdims: bool = False
) -> Array:
    """As `quantile`, with `q` from 0 to 100."""
    return _quantile(x, q, axis, method, keepdims, whole=100)


def nanmedian(x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False) -> Array:
    """As `median`, skipping NaN. Where all is NaN, so is the result."""
    return _median(x, axis, keepdims, skip_nan=True)


def nanquantile(
    x: ArrayLike, q: ArrayLike, /, axis: Ints | None = None, *, method: Method = "linear", keepdims: bool = False
) -> Array:
    """As `quantile`, skipping NaN."""
    return _quantile(x, q, axis, method, keepdims, whole=1, skip_nan=True)


def nanpercentile(
    x: ArrayLike, q: ArrayLike, /, axis: Ints | None = None, *, method: Method = "linear", keepdims: bool = False
) -> Array:
    """As `percentile`, skipping NaN."""
    return _quantile(x, q, axis, method, keepdims, whole=100, skip_nan=True)
