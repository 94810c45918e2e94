"""Weighted means, ranges, covariance, correlation, traces and norms."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

from .._array.arranging import concat
from .._array.creation import full_like
from .._array.views import broadcast_to, diagonal
from .._binding import abi
from .._binding.arguments import Ints, axis_set
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code, float64
from .._engine.operands import ArrayLike, promoted, stored
from .._io.transfer import asarray
from .weights import weights_for

__all__ = ["average", "corrcoef", "cov", "ptp", "trace", "vector_norm"]


def average(
    a: ArrayLike,
    axis: Ints | None = None,
    weights: ArrayLike | None = None,
    returned: bool = False,
    *,
    keepdims: bool = False,
) -> Any:
    """sum(weights * a) / sum(weights), or with no weights, the mean. If `returned`, a tuple of it and the divisor.

    `weights` have the lengths of the axes in `axis`, or else broadcast to `a`. It is an error if they sum to 0, so the
    call waits for the device.
    """
    x = as_array(a, weights)
    if weights is None:
        mean = x.mean(axis, keepdims=keepdims)
        return (mean, full_like(mean, x.size // max(mean.size, 1))[()]) if returned else mean
    weights = weights_for(x, weights, axis)
    dtype = promoted(x, weights.dtype, x.dtype if x.dtype.kind in "fc" else float64)
    if weights.dtype.kind == "c":
        spread = broadcast_to(weights, x.shape)
        mean = (x * spread).sum(axis, dtype, keepdims=keepdims) / spread.sum(axis, dtype, keepdims=keepdims)
    else:
        options = abi.ReduceOptions(keepdims=keepdims, dtype=dtype_code(dtype))
        mean = x._result(lib.tlf_weighted_mean(x, weights, axis_set(axis), options))
    lines = weights[(None,) * (x.ndim - weights.ndim)]
    if mean.size and not (x.size and lines.sum(axis, dtype=dtype).all()):
        raise ZeroDivisionError("average: the weights sum to 0")
    return (mean, broadcast_to(weights, x.shape).sum(axis, dtype=dtype, keepdims=keepdims)) if returned else mean


def ptp(a: ArrayLike, axis: Ints | None = None, out: Array | None = None, keepdims: bool = False) -> Array:
    """The greatest element less the least."""
    x = as_array(a, out)
    return stored(x.max(axis, keepdims=keepdims) - x.min(axis, keepdims=keepdims), out)


def _variables(name: str, x: ArrayLike, y: ArrayLike | None, rowvar: bool, dtype: DTypeLike | None) -> Array:
    """(..., variables, observations) in the result's type, or a vector if there is just one variable."""
    given = [as_array(x, y)] if y is None else [as_array(x, y), as_array(y, x)]
    tables = [each.reshape(1, each.size) if each.ndim < 2 else each if rowvar else each.mT for each in given]
    if len({(table.shape[:-2], table.shape[-1]) for table in tables}) > 1:
        raise ValueError(f"{name}: shapes {given[0].shape} and {given[1].shape} do not have the same observations")
    if dtype is None:
        dtype = promoted(given[0], given[-1].dtype, float64)
    elif np.dtype(dtype).kind not in "fc":
        raise TypeError(f"{name}: dtype {np.dtype(dtype)} is not a float or complex type")
    table = (tables[0] if y is None else concat(tables, -2)).astype(dtype, copy=False)
    return table[0] if table.shape[:-1] == (1,) else table


def _observation_weights(weights: ArrayLike, name: str, table: Array) -> Array:
    given = as_array(weights, table)
    if name == "fweights" and given.dtype.kind == "f" and (given != given.round()).any():
        raise TypeError("cov: fweights are counts, and must be whole numbers")
    if given.shape != table.shape[-1:]:
        raise RuntimeError(f"cov: {name} of shape {given.shape} do not match {table.shape[-1]} observations")
    if (given < 0).any():
        raise ValueError(f"cov: {name} must not be below 0")
    return given.astype(promoted(given, float64), copy=False)


def _weighted_cov(table: Array, ddof: float, fweights: ArrayLike | None, aweights: ArrayLike | None) -> Array:
    repeats = 1 if fweights is None else _observation_weights(fweights, "fweights", table)
    trust = 1 if aweights is None else _observation_weights(aweights, "aweights", table)
    weights: Any = repeats * trust
    total = weights.sum()
    centred = table - average(table, -1, weights, keepdims=True)
    products = (centred * weights) @ (centred.mT if table.ndim > 1 else centred).conj()
    return asarray(products / (total - ddof * (weights * trust).sum() / total).clip(0))


def cov(
    m: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: float | None = None,
    fweights: ArrayLike | None = None,
    aweights: ArrayLike | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """The covariance of each pair of variables, which are the rows of `m` and then of `y`, or else their columns.

    The divisor is the count of observations less `ddof`, which by default is 1, or with `bias` 0. As in NumPy, the
    work is in double precision unless `dtype` says otherwise. Axes before the last two are a batch.

    `fweights` say how often each observation occurred, and `aweights` how much each counts beside the others. With
    either, the result is in double precision, and the call waits for the device to check them.
    """
    table, ddof = _variables("cov", m, y, rowvar, dtype), (0 if bias else 1) if ddof is None else ddof
    if fweights is None and aweights is None:
        return table._array(lib.tlf_cov(table, -1, ddof))
    return _weighted_cov(table, ddof, fweights, aweights)


def corrcoef(x: ArrayLike, y: ArrayLike | None = None, rowvar: bool = True, *, dtype: DTypeLike | None = None) -> Array:
    """Pearson's correlation of each pair of variables, which are given as for `cov`."""
    table = _variables("corrcoef", x, y, rowvar, dtype)
    return table._result(lib.tlf_corrcoef(table, -1))


def trace(
    a: ArrayLike,
    offset: SupportsIndex = 0,
    axis1: SupportsIndex = 0,
    axis2: SupportsIndex = 1,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
) -> Array:
    """The sum of `diagonal`."""
    return diagonal(as_array(a, out), offset, axis1, axis2).sum(-1, dtype=dtype, out=out)


def vector_norm(x: ArrayLike, /, *, axis: Ints | None = None, keepdims: bool = False, ord: float = 2) -> Array:
    """sum(abs(x) ** ord) ** (1 / ord), over any set of axes, by default all.

    An `ord` of 0 counts the elements that are not zero, and inf and -inf give the largest and the smallest abs(x).
    """
    x = as_array(x)
    return x._result(lib.tlf_vector_norm(x, float(ord), axis_set(axis), abi.ReduceOptions(keepdims=keepdims)))
