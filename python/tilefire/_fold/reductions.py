"""Reductions over any set of axes, by default all. A lazy input is computed inside them, with no temporary.

Sums, means and variances are about as accurate as pairwise summation along every axis. NaN propagates, except in the
functions whose names start with "nan".
"""

from ctypes import byref, c_uint64
from typing import SupportsIndex

from numpy.typing import DTypeLike

from .._binding import abi
from .._binding.arguments import Ints, as_axis, axis_set
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, folding_type, stored
from .weights import weights_for

__all__ = [
    "sum", "prod", "mean", "var", "std", "min", "max", "argmin", "argmax", "count_nonzero", "any", "all", "nansum",
    "nanprod", "nanmean", "nanvar", "nanstd", "nanmin", "nanmax", "nanargmin", "nanargmax", "amin", "amax",
]  # fmt: skip


def _reduce(
    function: Function,
    x: ArrayLike,
    axes: Ints | None,
    keepdims: bool,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    *,
    ddof: float = 0,
    skip_nan: bool = False,
) -> Array:
    if not isinstance(x, Array):
        x = as_array(x, out)
    if type(axes) is int and axes in (0, -1) and x.ndim == 0:  # which NumPy lets pass
        axes = None
    options = None
    if keepdims or skip_nan or dtype is not None or ddof != 0:
        options = byref(abi.ReduceOptions(keepdims=keepdims, skip_nan=skip_nan, dtype=dtype_code(dtype), ddof=ddof))
    result = x._result(function.bare(x._as_parameter_, c_uint64(axis_set(axes)), options))
    return result if out is None else stored(result, out)


def _fold(
    function: Function,
    x: ArrayLike,
    axes: Ints | None,
    keepdims: bool,
    dtype: DTypeLike | None,
    out: Array | None,
    *,
    ddof: float = 0,
    skip_nan: bool = False,
) -> Array:
    """A reduction that rounds, so that its type matters."""
    if out is not None:
        x = as_array(x, out)
        dtype = folding_type(x, dtype, out)
    return _reduce(function, x, axes, keepdims, dtype, out, ddof=ddof, skip_nan=skip_nan)


def _one(axis: SupportsIndex | None) -> int | None:
    return None if axis is None else as_axis(axis)


def _either(correction: float, ddof: float) -> float:
    if correction and ddof:
        raise ValueError("correction and ddof are two names for one thing; give one")
    return correction or ddof


def _spread(
    function: Function,
    x: ArrayLike,
    weights: ArrayLike | None,
    axes: Ints | None,
    keepdims: bool,
    dtype: DTypeLike | None,
    ddof: float,
    out: Array | None,
    skip_nan: bool = False,
) -> Array:
    """The variance or the standard deviation, whichever `function` gives where there are no weights."""
    if weights is None:
        return _fold(function, x, axes, keepdims, dtype, out, ddof=ddof, skip_nan=skip_nan)
    x = as_array(x, weights, out)
    dtype = folding_type(x, dtype, out)
    options = abi.ReduceOptions(keepdims=keepdims, skip_nan=skip_nan, dtype=dtype_code(dtype), ddof=ddof)
    variance = x._result(lib.tlf_weighted_var(x, weights_for(x, weights, axes), axis_set(axes), options))
    return stored(variance if function is lib.tlf_var else x._result(lib.tlf_sqrt(variance)), out)


def sum(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Array | None = None,
) -> Array:
    """The sum, computed in `dtype` if that is given. Otherwise bool and integers widen to 64 bits."""
    return _fold(lib.tlf_sum, x, axis, keepdims, dtype, out)


def prod(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Array | None = None,
) -> Array:
    """The product, computed in `dtype` if that is given. Otherwise bool and integers widen to 64 bits."""
    return _fold(lib.tlf_prod, x, axis, keepdims, dtype, out)


def mean(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Array | None = None,
) -> Array:
    """The mean. Bool and integers give floats, and an empty axis NaN."""
    return _fold(lib.tlf_mean, x, axis, keepdims, dtype, out)


def var(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    correction: float = 0,
    ddof: float = 0,
    keepdims: bool = False,
    weights: ArrayLike | None = None,
    out: Array | None = None,
) -> Array:
    """The variance. Its divisor is the count less `correction`, which NumPy calls `ddof`.

    `weights` are shaped as for `average`. Each counts as so many repeats, so their sum stands for the count.
    """
    return _spread(lib.tlf_var, x, weights, axis, keepdims, dtype, _either(correction, ddof), out)


def std(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    correction: float = 0,
    ddof: float = 0,
    keepdims: bool = False,
    weights: ArrayLike | None = None,
    out: Array | None = None,
) -> Array:
    """The standard deviation: the square root of `var`."""
    return _spread(lib.tlf_std, x, weights, axis, keepdims, dtype, _either(correction, ddof), out)


def min(x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False, out: Array | None = None) -> Array:
    """The least element. An empty axis is an error."""
    return _reduce(lib.tlf_min, x, axis, keepdims, out=out)


def max(x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False, out: Array | None = None) -> Array:
    """The greatest element. An empty axis is an error."""
    return _reduce(lib.tlf_max, x, axis, keepdims, out=out)


def argmin(
    x: ArrayLike, /, axis: SupportsIndex | None = None, *, keepdims: bool = False, out: Array | None = None
) -> Array:
    """The place of the first least element, or of the first NaN, along an axis or in the flattened array."""
    return _reduce(lib.tlf_argmin, x, _one(axis), keepdims, out=out)


def argmax(
    x: ArrayLike, /, axis: SupportsIndex | None = None, *, keepdims: bool = False, out: Array | None = None
) -> Array:
    """The place of the first greatest element, or of the first NaN, along an axis or in the flattened array."""
    return _reduce(lib.tlf_argmax, x, _one(axis), keepdims, out=out)


def count_nonzero(
    x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False, skip_nan: bool = False
) -> Array:
    """The number of elements that are not zero. NaN counts, unless it is skipped."""
    return _reduce(lib.tlf_count_nonzero, x, axis, keepdims, skip_nan=skip_nan)


def any(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    keepdims: bool = False,
    skip_nan: bool = False,
    out: Array | None = None,
) -> Array:
    """Whether any element is not zero. NaN is true, unless it is skipped."""
    return _reduce(lib.tlf_any, x, axis, keepdims, out=out, skip_nan=skip_nan)


def all(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    keepdims: bool = False,
    skip_nan: bool = False,
    out: Array | None = None,
) -> Array:
    """Whether no element is zero."""
    return _reduce(lib.tlf_all, x, axis, keepdims, out=out, skip_nan=skip_nan)


def nansum(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Array | None = None,
) -> Array:
    """As `sum`, skipping NaN."""
    return _fold(lib.tlf_sum, x, axis, keepdims, dtype, out, skip_nan=True)


def nanprod(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Array | None = None,
) -> Array:
    """As `prod`, skipping NaN."""
    return _fold(lib.tlf_prod, x, axis, keepdims, dtype, out, skip_nan=True)


def nanmean(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    keepdims: bool = False,
    out: Array | None = None,
) -> Array:
    """As `mean`, skipping NaN. Where all is NaN, so is the result."""
    return _fold(lib.tlf_mean, x, axis, keepdims, dtype, out, skip_nan=True)


def nanvar(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    correction: float = 0,
    ddof: float = 0,
    keepdims: bool = False,
    weights: ArrayLike | None = None,
    out: Array | None = None,
) -> Array:
    """As `var`, skipping NaN."""
    return _spread(lib.tlf_var, x, weights, axis, keepdims, dtype, _either(correction, ddof), out, skip_nan=True)


def nanstd(
    x: ArrayLike,
    /,
    axis: Ints | None = None,
    *,
    dtype: DTypeLike | None = None,
    correction: float = 0,
    ddof: float = 0,
    keepdims: bool = False,
    weights: ArrayLike | None = None,
    out: Array | None = None,
) -> Array:
    """As `std`, skipping NaN."""
    return _spread(lib.tlf_std, x, weights, axis, keepdims, dtype, _either(correction, ddof), out, skip_nan=True)


def nanmin(x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False, out: Array | None = None) -> Array:
    """As `min`, skipping NaN. Where all is NaN, so is the result."""
    return _reduce(lib.tlf_min, x, axis, keepdims, out=out, skip_nan=True)


def nanmax(x: ArrayLike, /, axis: Ints | None = None, *, keepdims: bool = False, out: Array | None = None) -> Array:
    """As `max`, skipping NaN. Where all is NaN, so is the result."""
    return _reduce(lib.tlf_max, x, axis, keepdims, out=out, skip_nan=True)


def _place_of_number(function: Function, x: ArrayLike, axis: int | None, keepdims: bool, out: Array | None) -> Array:
    """Of only NaN, the library gives place 0. So only the elements at that place need a second look."""
    x = as_array(x, out)
    places = _reduce(function, x, axis, keepdims, skip_nan=True)
    if x.dtype.kind in "fc":
        firsts = x[tuple(slice(1 if axis in (None, each, each - x.ndim) else None) for each in range(x.ndim))]
        if ((places == 0) & (firsts != firsts).reshape(places.shape)).any():
            raise ValueError(f"{function.__name__.replace('tlf_', 'nan')}: a slice holds only NaN")
    return stored(places, out)


def nanargmin(
    x: ArrayLike, /, axis: SupportsIndex | None = None, *, keepdims: bool = False, out: Array | None = None
) -> Array:
    """As `argmin`, skipping NaN. It is an error if all is NaN, so the call waits for the device."""
    return _place_of_number(lib.tlf_argmin, x, _one(axis), keepdims, out)


def nanargmax(
    x: ArrayLike, /, axis: SupportsIndex | None = None, *, keepdims: bool = False, out: Array | None = None
) -> Array:
    """As `argmax`, skipping NaN. It is an error if all is NaN, so the call waits for the device."""
    return _place_of_number(lib.tlf_argmax, x, _one(axis), keepdims, out)


# NumPy's names.
amin = min
amax = max
