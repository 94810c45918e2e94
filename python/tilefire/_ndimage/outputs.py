"""SciPy's `output` argument: the type of a result, the type that it is computed in, and where it goes."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

import tilefire as tl

from .._engine.array import Array
from .._engine.operands import available, stored

Output: TypeAlias = Array | NDArray[Any] | DTypeLike | None

_ROUNDING_ERRORS = 64  # how far a long weighted sum may be from its exact value


def working_type(x: Array, result: np.dtype[Any]) -> np.dtype[Any]:
    """The float that `x` is computed in, for a result of that type."""
    least = np.float32 if result.kind in "fc" else np.float64
    return available(np.promote_types(np.promote_types(x.dtype, result), least), x.device)


def can_hold(dtype: np.dtype[Any], cval: Any) -> bool:
    """Whether a border of `cval` needs no wider type. To the library, an infinity is an integer type's extreme."""
    if dtype.kind in "fc" or cval == 0 or math.isinf(cval):
        return True
    return bool(
        cval == 1 if dtype.kind == "b" else cval % 1 == 0 and np.iinfo(dtype).min <= cval <= np.iinfo(dtype).max
    )


def truncated(values: Array, dtype: np.dtype[Any]) -> Array:
    """As SciPy's filters store a result: an integer loses its fraction, and wraps around."""
    if values.dtype == dtype:
        return values
    if values.dtype.kind != "f" or dtype.kind in "fc":
        return values.astype(dtype)
    wrapped = values.astype(np.int64).astype(dtype)
    return tl.where(values < 0, wrapped, values.astype(dtype)) if dtype == np.uint64 else wrapped


def truncated_sums(sums: Array, dtype: np.dtype[Any]) -> Array:
    """The same, but a sum that misses an integer only by rounding is that integer, so a flat region keeps its level."""
    if dtype.kind not in "fc":
        nearest, tolerance = tl.rint(sums), _ROUNDING_ERRORS * float(np.finfo(sums.dtype).eps)
        sums = tl.where(abs(sums - nearest) <= tolerance * abs(nearest), nearest, sums)
    return truncated(sums, dtype)


def rounded(values: Array, dtype: np.dtype[Any]) -> Array:
    """As SciPy's interpolations store a result: an integer is the nearest in range, with halves away from zero."""
    if values.dtype.kind == "f" and dtype.kind in "iu":
        return (values + tl.copysign(0.5, values)).astype(dtype)
    return truncated_sums(values, dtype) if values.dtype != dtype else values


class Target:
    """Where the result of a function of `x` goes. Its type is by default that of `x`."""

    def __init__(self, output: Output, x: Array, default: DTypeLike | None = None, *, is_complex: bool = False) -> None:
        self._input = x
        self.array: Any = None
        if isinstance(output, (Array, np.ndarray)):
            self.array, dtype = output, output.dtype
        else:
            dtype = np.dtype(output if output is not None else x.dtype if default is None else default)
        if (is_complex or x.dtype.kind == "c") and dtype.kind != "c":
            if self.array is not None:
                raise TypeError(f"the result is complex, and output is an array of {dtype}")
            dtype = np.promote_types(dtype, np.complex64)
        self.dtype = available(dtype, x.device)
        self.is_inexact = dtype.kind in "fc"

    @property
    def working(self) -> np.dtype[Any]:
        return working_type(self._input, self.dtype)

    def deliver(self, values: Array) -> Array:
        """What the function returns, which is never its input unless that is also its output."""
        values = truncated(values, self.dtype)
        if self.array is not None:
            return stored(values, self.array, casting="unsafe")
        return values.copy() if values is self._input else values


def array_or_none(output: Output) -> Output:
    """For the functions in which SciPy ignores a type."""
    return output if isinstance(output, (Array, np.ndarray)) else None
