"""What the reductions' arguments come to, in calls of the library."""

import dataclasses
from ctypes import byref, c_uint64
from typing import SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

from .._array.views import broadcast_to
from .._binding import abi
from .._binding.arguments import Ints, as_axis, axis_set
from .._binding.library import Function, lib
from .._engine.array import Array, apply, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, folding_type, promoted, stored
from .._engine.ufunc import checked_mask
from .._io.transfer import asarray
from .weights import weights_for


def reduce_with(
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
    return reduce_with(function, x, axes, keepdims, dtype, out, ddof=ddof, skip_nan=skip_nan)


def one_axis(axis: SupportsIndex | None) -> int | None:
    return None if axis is None else as_axis(axis)


def either(correction: float, ddof: float) -> float:
    if correction and ddof:
        raise ValueError("correction and ddof are two names for one thing; give one")
    return correction or ddof


def place_of_number(function: Function, x: ArrayLike, axis: int | None, keepdims: bool, out: Array | None) -> Array:
    """Of only NaN, the library gives place 0. So only the elements at that place need a second look."""
    x = as_array(x, out)
    places = reduce_with(function, x, axis, keepdims, skip_nan=True)
    if x.dtype.kind in "fc":
        firsts = x[tuple(slice(1 if axis in (None, each, each - x.ndim) else None) for each in range(x.ndim))]
        if ((places == 0) & (firsts != firsts).reshape(places.shape)).any():
            raise ValueError(f"{function.__name__.replace('tlf_', 'nan')}: a slice holds only NaN")
    return stored(places, out)


def masked(a: ArrayLike, where: ArrayLike, filler: ArrayLike) -> ArrayLike:
    """`a`, with the filler in the places that the mask leaves out."""
    if where is True:
        return a
    x = as_array(a, where)
    return apply(lib.tlf_where, broadcast_to(checked_mask(where, x), x.shape), x, filler)


def total_of(
    function: Function,
    a: ArrayLike,
    axes: Ints | None,
    dtype: DTypeLike | None,
    out: Array | None,
    keepdims: bool,
    initial: ArrayLike | None,
    where: ArrayLike,
    skip_nan: bool,
) -> Array:
    is_sum = function is lib.tlf_sum
    a = masked(a, where, not is_sum)
    if initial is None:
        return _fold(function, a, axes, keepdims, dtype, out, skip_nan=skip_nan)
    x = as_array(a, out)
    total = reduce_with(function, x, axes, keepdims, folding_type(x, dtype, out), skip_nan=skip_nan)
    start = asarray(initial, total.dtype, device=x.device)
    return stored(total + start if is_sum else total * start, out)


def mean_of(
    a: ArrayLike,
    axes: Ints | None,
    dtype: DTypeLike | None,
    out: Array | None,
    keepdims: bool,
    where: ArrayLike,
    skip_nan: bool,
) -> Array:
    if where is True:
        return _fold(lib.tlf_mean, a, axes, keepdims, dtype, out, skip_nan=skip_nan)
    x = as_array(a, where, out)
    dtype = folding_type(x, dtype, out)
    dtype = np.dtype(dtype) if dtype is not None else x.dtype if x.dtype.kind in "fc" else promoted(x, float)
    counts = broadcast_to(checked_mask(where, x), x.shape)
    counts = counts & (x == x) if skip_nan else counts
    total = reduce_with(
        lib.tlf_sum, masked(x, counts, False), axes, keepdims, np.float32 if dtype == np.float16 else dtype
    )
    return stored((total / reduce_with(lib.tlf_count_nonzero, counts, axes, keepdims)).astype(dtype), out)


def extreme(
    function: Function,
    a: ArrayLike,
    axes: Ints | None,
    out: Array | None,
    keepdims: bool,
    initial: ArrayLike | None,
    where: ArrayLike,
    skip_nan: bool,
) -> Array:
    if initial is None:
        if where is not True:
            raise ValueError(f"{function.__name__[4:]} has no identity, so where needs an initial value")
        return reduce_with(function, a, axes, keepdims, out=out, skip_nan=skip_nan)
    x = as_array(a, where, out)
    start = asarray(initial, x.dtype, device=x.device)
    found = reduce_with(function if x.size else lib.tlf_any, masked(x, where, start), axes, keepdims, skip_nan=skip_nan)
    pairwise = (lib.tlf_minimum, lib.tlf_fmin) if function is lib.tlf_min else (lib.tlf_maximum, lib.tlf_fmax)
    return stored(apply(pairwise[skip_nan], found if x.size else broadcast_to(start, found.shape), start), out)


@dataclasses.dataclass(slots=True)
class Spread:
    """A variance or a standard deviation, whichever `function` gives of plain elements."""

    function: Function
    axes: Ints | None
    keepdims: bool
    ddof: float
    skip_nan: bool

    def of(
        self,
        a: ArrayLike,
        dtype: DTypeLike | None,
        out: Array | None,
        where: ArrayLike,
        mean: ArrayLike | None,
        weights: ArrayLike | None,
    ) -> Array:
        if where is True and mean is None and weights is None:
            return _fold(self.function, a, self.axes, self.keepdims, dtype, out, ddof=self.ddof, skip_nan=self.skip_nan)
        x = as_array(masked(as_array(a, weights, where, out), where, False))
        dtype = folding_type(x, dtype, out)
        repeats = as_array(True, x) if weights is None else weights_for(x, weights, self.axes)
        if where is not True or weights is None:
            repeats = broadcast_to(checked_mask(where, x), x.shape) * repeats
        variance = self._weighted(x, repeats, dtype) if mean is None else self._about(x, mean, repeats, dtype)
        return stored(variance if self.function is lib.tlf_var else x._result(lib.tlf_sqrt(variance)), out)

    def _weighted(self, x: Array, repeats: Array, dtype: DTypeLike | None) -> Array:
        options = abi.ReduceOptions(
            keepdims=self.keepdims, skip_nan=self.skip_nan, dtype=dtype_code(dtype), ddof=self.ddof
        )
        return x._result(lib.tlf_weighted_var(x, repeats, axis_set(self.axes), options))

    def _about(self, x: Array, mean: ArrayLike, repeats: Array, dtype: DTypeLike | None) -> Array:
        repeats = broadcast_to(repeats, x.shape) * (x == x if self.skip_nan else True)
        gaps = abs((x if x.dtype.kind in "fc" else x.astype(promoted(x, float))) - mean)
        gaps = gaps if dtype is None else gaps.astype(np.empty(0, dtype).real.dtype)
        squares = reduce_with(lib.tlf_sum, masked(gaps * gaps * repeats, repeats != 0, False), self.axes, self.keepdims)
        divisor = reduce_with(lib.tlf_sum, repeats, self.axes, self.keepdims) - self.ddof
        return (squares / apply(lib.tlf_maximum, divisor, 0)).astype(gaps.dtype)
