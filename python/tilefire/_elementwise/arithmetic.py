"""Elementwise arithmetic. Results are lazy, operands broadcast, and integers wrap."""

import builtins
import math
from typing import SupportsIndex

import numpy as np

from .._binding.arguments import as_int
from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.operands import ArrayLike, operands, promoted, stored
from .._engine.operators import checked_power
from .logic import isfinite, where

__all__ = [
    "add", "subtract", "multiply", "divide", "floor_divide", "remainder", "pow", "negative", "positive", "square",
    "reciprocal", "abs", "sign", "real", "imag", "conj", "floor", "ceil", "trunc", "round", "minimum", "maximum",
    "fmin", "fmax", "clip", "fabs", "rint", "deg2rad", "rad2deg", "radians", "degrees", "around",
    "absolute", "conjugate", "mod", "power", "true_divide",
]  # fmt: skip


def add(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 + x2`. For bool, whether either is true."""
    return apply(lib.tlf_add, x1, x2, out=out)


def subtract(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 - x2`."""
    return apply(lib.tlf_sub, x1, x2, out=out)


def multiply(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 * x2`. For bool, whether both are true."""
    return apply(lib.tlf_mul, x1, x2, out=out)


def divide(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 / x2`. Integers give floats."""
    return apply(lib.tlf_div, x1, x2, out=out)


def floor_divide(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 // x2`. An integer divided by zero gives 0."""
    return apply(lib.tlf_floor_div, x1, x2, out=out)


def remainder(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 % x2`, with the sign of `x2`. An integer divided by zero gives 0."""
    return apply(lib.tlf_remainder, x1, x2, out=out)


def pow(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 ** x2`. An integer to a negative power is an error, so a call with an array of integer powers waits."""
    return stored(checked_power(apply(lib.tlf_pow, *operands((x1, x2), lib.tlf_pow, out)), x2), out, broadcast=True)


def negative(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`-x`."""
    return apply(lib.tlf_neg, x, out=out)


def positive(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`+x`: the same values, in a new array."""
    return apply(lib.tlf_positive, x, out=out)


def square(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x * x`."""
    return apply(lib.tlf_square, x, out=out)


def reciprocal(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`1 / x`, truncated for integers."""
    return apply(lib.tlf_reciprocal, x, out=out)


def abs(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The magnitude, which is real."""
    return apply(lib.tlf_abs, x, out=out)


def sign(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x / abs(x)`, or 0."""
    return apply(lib.tlf_sign, x, out=out)


def real(x: ArrayLike, /) -> Array:
    """A view of the real part."""
    x = as_array(x)
    return x._view(lib.tlf_real_part(x))


def imag(x: ArrayLike, /) -> Array:
    """A view of the imaginary part. That of a real array is zeros, and is read-only."""
    x = as_array(x)
    return x._view(lib.tlf_imag_part(x))


def from_parts(real: Array, imag: Array) -> Array:
    """`real + 1j * imag`, without the NaN that 0 * inf would put in the real part."""
    return apply(lib.tlf_from_parts, real, imag)


def conj(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The complex conjugate."""
    return apply(lib.tlf_conj, x, out=out)


def floor(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The nearest whole number that is not above `x`, in the same type."""
    return apply(lib.tlf_floor, x, out=out)


def ceil(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The nearest whole number that is not below `x`, in the same type."""
    return apply(lib.tlf_ceil, x, out=out)


def trunc(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The whole part, in the same type."""
    return apply(lib.tlf_trunc, x, out=out)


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


def round(x: ArrayLike, /, decimals: SupportsIndex = 0, *, out: Array | None = None) -> Array:
    """The nearest multiple of `10 ** -decimals`, in the same type. A half goes to the even side."""
    x, places = as_array(x, out), as_int(decimals, "decimals")
    if places == 0 or (places > 0 and x.dtype.kind in "biu"):
        return apply(lib.tlf_round, x, out=out)
    if x.dtype.kind == "c":  # each part alone, since a complex quotient is rounded twice
        nearest = from_parts(round(x.real, places), round(x.imag, places))
    elif x.dtype.kind == "f":
        nearest = _round_floats(x, places)
    else:
        nearest = _round_integers(x, 10 ** min(-places, 20))
    return stored(nearest.astype(x.dtype, copy=False)[()], out, broadcast=True)


def _inexact(x: ArrayLike, out: Array | None) -> Array:
    """Bool and integers as the narrowest float that holds them."""
    x = as_array(x, out)
    return x.astype(promoted(x, np.float16), copy=False)


def _real(x: ArrayLike, name: str, out: Array | None) -> Array:
    x = _inexact(x, out)
    if x.dtype.kind == "c":
        raise TypeError(f"{name}: {x.dtype} is not a real type")
    return x


def rint(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """As `round`, but integers give floats."""
    return round(_inexact(x, out), out=out)


def fabs(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The magnitude of a real number, as a float."""
    return abs(_real(x, "fabs", out), out=out)


def deg2rad(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Degrees as radians."""
    return multiply(_real(x, "deg2rad", out), math.pi / 180, out=out)


def rad2deg(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Radians as degrees."""
    return multiply(_real(x, "rad2deg", out), 180 / math.pi, out=out)


def minimum(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The lesser of each pair. NaN propagates."""
    return apply(lib.tlf_minimum, x1, x2, out=out)


def maximum(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The greater of each pair. NaN propagates."""
    return apply(lib.tlf_maximum, x1, x2, out=out)


def fmin(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The lesser of each pair, skipping NaN."""
    return apply(lib.tlf_fmin, x1, x2, out=out)


def fmax(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The greater of each pair, skipping NaN."""
    return apply(lib.tlf_fmax, x1, x2, out=out)


def clip(
    x: ArrayLike, /, min: ArrayLike | None = None, max: ArrayLike | None = None, *, out: Array | None = None
) -> Array:
    """`minimum(maximum(x, min), max)`. A bound has no effect if it is None, or an int beyond the type's range."""
    x = as_array(x, min, max, out)
    if x.dtype.kind in "iu":
        limits = np.iinfo(x.dtype)
        min = None if type(min) is int and min < limits.min else min
        max = None if type(max) is int and max > limits.max else max
    if min is None:
        return stored(x.astype(x.dtype)[()], out, broadcast=True) if max is None else minimum(x, max, out=out)
    return maximum(x, min, out=out) if max is None else apply(lib.tlf_clip, x, min, max, out=out)


# NumPy's names.
absolute = abs
around = round
conjugate = conj
degrees = rad2deg
mod = remainder
power = pow
radians = deg2rad
true_divide = divide
