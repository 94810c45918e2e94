"""Elementwise arithmetic. Results are lazy, operands broadcast, and integers wrap."""

import builtins
import math
from typing import Any, SupportsIndex

import numpy as np

from .._binding.arguments import as_int
from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.operands import ArrayLike, promoted, stored
from .._engine.operators import checked_power
from .._engine.ufunc import builtin, composed
from .logic import isfinite, where

__all__ = [
    "add", "subtract", "multiply", "divide", "floor_divide", "remainder", "pow", "negative", "positive", "square",
    "reciprocal", "abs", "sign", "real", "imag", "conj", "floor", "ceil", "trunc", "round", "minimum", "maximum",
    "fmin", "fmax", "clip", "fabs", "rint", "deg2rad", "rad2deg", "radians", "degrees", "around",
    "absolute", "conjugate", "mod", "power", "divmod", "true_divide",
]  # fmt: skip

add = builtin("add", lib.tlf_add, "`x1 + x2`. For bool, whether either is true.", identity=0, fold="sum")
subtract = builtin("subtract", lib.tlf_sub, "`x1 - x2`.")
multiply = builtin("multiply", lib.tlf_mul, "`x1 * x2`. For bool, whether both are true.", identity=1, fold="prod")
divide = builtin("divide", lib.tlf_div, "`x1 / x2`. Integers give floats.")
floor_divide = builtin("floor_divide", lib.tlf_floor_div, "`x1 // x2`. An integer divided by zero gives 0.")
remainder = builtin(
    "remainder", lib.tlf_remainder, "`x1 % x2`, with the sign of `x2`. An integer divided by zero gives 0."
)
negative = builtin("negative", lib.tlf_neg, "`-x`.")
positive = builtin("positive", lib.tlf_positive, "`+x`: the same values, in a new array.")
square = builtin("square", lib.tlf_square, "`x * x`.")
reciprocal = builtin("reciprocal", lib.tlf_reciprocal, "`1 / x`, truncated for integers.")
abs = builtin("absolute", lib.tlf_abs, "The magnitude, which is real.")
sign = builtin("sign", lib.tlf_sign, "`x / abs(x)`, or 0.")
conj = builtin("conjugate", lib.tlf_conj, "The complex conjugate.")
floor = builtin("floor", lib.tlf_floor, "The nearest whole number that is not above `x`, in the same type.")
ceil = builtin("ceil", lib.tlf_ceil, "The nearest whole number that is not below `x`, in the same type.")
trunc = builtin("trunc", lib.tlf_trunc, "The whole part, in the same type.")
minimum = builtin("minimum", lib.tlf_minimum, "The lesser of each pair. NaN propagates.", fold="min")
maximum = builtin("maximum", lib.tlf_maximum, "The greater of each pair. NaN propagates.", fold="max")
fmin = builtin("fmin", lib.tlf_fmin, "The lesser of each pair, skipping NaN.", fold="nanmin")
fmax = builtin("fmax", lib.tlf_fmax, "The greater of each pair, skipping NaN.", fold="nanmax")


@composed()
def power(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 ** x2`. An integer to a negative power is an error, so a call with an array of integer powers waits."""
    return checked_power(apply(lib.tlf_pow, x1, x2), x2)


@composed(nout=2)
def divmod(x1: ArrayLike, x2: ArrayLike, /) -> tuple[Array, Array]:
    """`x1 // x2` and `x1 % x2`."""
    return floor_divide(x1, x2), remainder(x1, x2)


def real(val: ArrayLike) -> Array:
    """A view of the real part."""
    x = as_array(val)
    return x._view(lib.tlf_real_part(x))


def imag(val: ArrayLike) -> Array:
    """A view of the imaginary part. That of a real array is zeros, and is read-only."""
    x = as_array(val)
    return x._view(lib.tlf_imag_part(x))


def from_parts(real: Array, imag: Array) -> Array:
    """`real + 1j * imag`, without the NaN that 0 * inf would put in the real part."""
    return apply(lib.tlf_from_parts, real, imag)


def _round_integers(x: Array, unit: int) -> Array:
    """In integers throughout, because a float would lose the last digits."""
    wide = x.astype(np.uint64 if x.dtype == np.uint64 else np.int64, copy=False)
    if unit > np.iinfo(wide.dtype).max:
        return x * 0
    units, rest = divmod(wide, unit)
    return (units + (rest + (units & 1) > unit // 2)) * unit


def _round_floats(x: Array, places: int) -> Array:
    wide = x.astype(np.float32) if x.dtype == np.float16 else x
    scale = 10.0 ** min(builtins.abs(places), 308)
    if places > 0:  # a number that overflows when it is scaled has no digits so far down
        return where(isfinite(wide * scale), rint(wide * scale) / scale, wide)
    if -places > math.log10(np.finfo(wide.dtype).max):
        return where(isfinite(wide), wide * 0, wide)
    return rint(wide / scale) * scale


def round(a: ArrayLike, decimals: SupportsIndex = 0, out: Array | None = None) -> Array:
    """The nearest multiple of `10 ** -decimals`, in the same type. A half goes to the even side."""
    x, places = as_array(a, out), as_int(decimals, "decimals")
    if places == 0 or (places > 0 and x.dtype.kind in "biu"):
        return apply(lib.tlf_round, x, out=out)
    if x.dtype.kind == "c":  # each part alone, since a complex quotient is rounded twice
        nearest = from_parts(round(x.real, places), round(x.imag, places))
    elif x.dtype.kind == "f":
        nearest = _round_floats(x, places)
    else:
        nearest = _round_integers(x, 10 ** min(-places, 20))
    return stored(nearest.astype(x.dtype, copy=False)[()], out, broadcast=True)


def inexact(x: ArrayLike) -> Array:
    """Bool and integers as the narrowest float that holds them."""
    x = as_array(x)
    return x.astype(promoted(x, np.float16), copy=False)


def real_float(x: ArrayLike, name: str) -> Array:
    """The same, for a function of that name which takes no complex numbers."""
    x = inexact(x)
    if x.dtype.kind == "c":
        raise TypeError(f"{name}: {x.dtype} is not a real type")
    return x


@composed()
def rint(x: ArrayLike, /) -> Array:
    """As `round`, but integers give floats."""
    return round(inexact(x))


@composed()
def fabs(x: ArrayLike, /) -> Array:
    """The magnitude of a real number, as a float."""
    return abs(real_float(x, "fabs"))


@composed()
def deg2rad(x: ArrayLike, /) -> Array:
    """Degrees as radians."""
    return real_float(x, "deg2rad") * (math.pi / 180)


@composed()
def rad2deg(x: ArrayLike, /) -> Array:
    """Radians as degrees."""
    return real_float(x, "rad2deg") * (180 / math.pi)


_clip = builtin("clip", lib.tlf_clip, "Between two bounds.")


def clip(
    a: ArrayLike,
    a_min: ArrayLike | None = None,
    a_max: ArrayLike | None = None,
    out: Array | None = None,
    *,
    min: ArrayLike | None = None,
    max: ArrayLike | None = None,
    **kwargs: Any,
) -> Array:
    """`minimum(maximum(a, min), max)`, with the keywords of a ufunc. Each bound has two names.

    A bound has no effect if it is None, or an int beyond the type's range.
    """
    if (a_min is not None and min is not None) or (a_max is not None and max is not None):
        raise ValueError("clip: a bound is given under both of its names")
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    x = as_array(a, low, high, out)
    if x.dtype.kind in "iu":
        limits = np.iinfo(x.dtype)
        low = None if type(low) is int and low < limits.min else low
        high = None if type(high) is int and high > limits.max else high
    options = kwargs if out is None else kwargs | {"out": out}
    if low is None:
        return minimum(x, x if high is None else high, **options)
    return maximum(x, low, **options) if high is None else _clip(x, low, high, **options)


# NumPy's names.
absolute = abs
around = round
conjugate = conj
degrees = rad2deg
mod = remainder
pow = power
radians = deg2rad
true_divide = divide
