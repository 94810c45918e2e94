"""Elementwise arithmetic. Results are lazy, operands broadcast, and integers wrap."""

import math
from typing import SupportsIndex

import numpy as np

from .._binding.arguments import bounded
from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.operands import ArrayLike, promoted, stored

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
    """`x1 ** x2`. An integer to a negative power is an error if that is a Python int, and is else truncated."""
    return apply(lib.tlf_pow, x1, x2, out=out)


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
    """The real part, as a new array."""
    return apply(lib.tlf_real_part, x)


def imag(x: ArrayLike, /) -> Array:
    """The imaginary part, as a new array."""
    return apply(lib.tlf_imag_part, x)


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


def round(x: ArrayLike, /, decimals: SupportsIndex = 0, *, out: Array | None = None) -> Array:
    """The nearest multiple of `10 ** -decimals`, in the same type. A half goes to the even side."""
    x, places = as_array(x, out), bounded(decimals, "decimals", -308, 308)
    if places == 0 or (places > 0 and x.dtype.kind in "biu"):
        return apply(lib.tlf_round, x, out=out)
    if x.dtype.kind == "c":  # each part alone, since a complex quotient is rounded twice
        return stored(from_parts(round(x.real, places), round(x.imag, places)), out, broadcast=True)
    scale = float(10 ** max(places, -places))
    nearest = rint(x * scale) / scale if places > 0 else rint(x / scale) * scale
    return stored(nearest.astype(x.dtype, copy=False), out, broadcast=True)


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
    """`minimum(maximum(x, min), max)`. A bound has no effect if it is None, or an int beyond the type's range.

    The result has the type of `x`, as the standard asks, unless a float bounds integers. NumPy's always promotes.
    """
    x = as_array(x, min, max, out)
    result = promoting_clip(x, _narrowed(min, x), _narrowed(max, x))
    return stored(
        result.astype(x.dtype, copy=False) if x.dtype.kind == result.dtype.kind else result, out, broadcast=True
    )


def _narrowed(bound: ArrayLike | None, x: Array) -> ArrayLike | None:
    """Integers that bound integers, saturated into the type of `x`."""
    if bound is None or type(bound) is int or x.dtype.kind not in "iu":
        return bound
    given, limits = as_array(bound, x), np.iinfo(x.dtype)
    return promoting_clip(given, limits.min, limits.max).astype(x.dtype) if given.dtype.kind in "iu" else bound


def promoting_clip(x: Array, min: ArrayLike | None, max: ArrayLike | None) -> Array:
    if x.dtype.kind in "iu":
        limits = np.iinfo(x.dtype)
        min = None if type(min) is int and min < limits.min else min
        max = None if type(max) is int and max > limits.max else max
    if min is None:
        return x.astype(x.dtype) if max is None else minimum(x, max)
    return maximum(x, min) if max is None else apply(lib.tlf_clip, x, min, max)


# NumPy's names.
absolute = abs
around = round
conjugate = conj
degrees = rad2deg
mod = remainder
power = pow
radians = deg2rad
true_divide = divide
