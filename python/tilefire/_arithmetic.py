"""Elementwise arithmetic. Results are lazy, operands broadcast, and integers wrap."""

import numpy as np

from ._array import Array, apply, as_array
from ._library import lib
from ._operands import ArrayLike

__all__ = [
    "add", "subtract", "multiply", "divide", "floor_divide", "remainder", "pow", "negative", "positive", "square",
    "reciprocal", "abs", "sign", "real", "imag", "conj", "floor", "ceil", "trunc", "round", "minimum", "maximum",
    "clip", "absolute", "conjugate", "mod", "power", "true_divide",
]  # fmt: skip


def add(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 + x2`. For bool, whether either is true."""
    return apply(lib.tlf_add, x1, x2)


def subtract(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 - x2`."""
    return apply(lib.tlf_sub, x1, x2)


def multiply(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 * x2`. For bool, whether both are true."""
    return apply(lib.tlf_mul, x1, x2)


def divide(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 / x2`. Integers give floats."""
    return apply(lib.tlf_div, x1, x2)


def floor_divide(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 // x2`. An integer divided by zero gives 0."""
    return apply(lib.tlf_floor_div, x1, x2)


def remainder(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 % x2`, with the sign of `x2`. An integer divided by zero gives 0."""
    return apply(lib.tlf_remainder, x1, x2)


def pow(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 ** x2`. An integer to a negative power is an error if that is a Python int, and is else truncated."""
    return apply(lib.tlf_pow, x1, x2)


def negative(x: ArrayLike, /) -> Array:
    """`-x`."""
    return apply(lib.tlf_neg, x)


def positive(x: ArrayLike, /) -> Array:
    """`+x`: the same values, in a new array."""
    return apply(lib.tlf_positive, x)


def square(x: ArrayLike, /) -> Array:
    """`x * x`."""
    return apply(lib.tlf_square, x)


def reciprocal(x: ArrayLike, /) -> Array:
    """`1 / x`, truncated for integers."""
    return apply(lib.tlf_reciprocal, x)


def abs(x: ArrayLike, /) -> Array:
    """The magnitude, which is real."""
    return apply(lib.tlf_abs, x)


def sign(x: ArrayLike, /) -> Array:
    """`x / abs(x)`, or 0."""
    return apply(lib.tlf_sign, x)


def real(x: ArrayLike, /) -> Array:
    """The real part, as a new array."""
    return apply(lib.tlf_real_part, x)


def imag(x: ArrayLike, /) -> Array:
    """The imaginary part, as a new array."""
    return apply(lib.tlf_imag_part, x)


def conj(x: ArrayLike, /) -> Array:
    """The complex conjugate."""
    return apply(lib.tlf_conj, x)


def floor(x: ArrayLike, /) -> Array:
    """The nearest whole number that is not above `x`, in the same type."""
    return apply(lib.tlf_floor, x)


def ceil(x: ArrayLike, /) -> Array:
    """The nearest whole number that is not below `x`, in the same type."""
    return apply(lib.tlf_ceil, x)


def trunc(x: ArrayLike, /) -> Array:
    """The whole part, in the same type."""
    return apply(lib.tlf_trunc, x)


def round(x: ArrayLike, /) -> Array:
    """The nearest whole number, in the same type. A half goes to the even side."""
    return apply(lib.tlf_round, x)


def minimum(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The lesser of each pair. NaN propagates."""
    return apply(lib.tlf_minimum, x1, x2)


def maximum(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The greater of each pair. NaN propagates."""
    return apply(lib.tlf_maximum, x1, x2)


def clip(x: ArrayLike, /, min: ArrayLike | None = None, max: ArrayLike | None = None) -> Array:
    """`minimum(maximum(x, min), max)`. A bound has no effect if it is None, or an int beyond the type's range."""
    x = as_array(x, min, max)
    if x.dtype.kind in "iu":
        limits = np.iinfo(x.dtype)
        min = None if type(min) is int and min < limits.min else min
        max = None if type(max) is int and max > limits.max else max
    if min is None:
        return x.astype(x.dtype) if max is None else minimum(x, max)
    return maximum(x, min) if max is None else apply(lib.tlf_clip, x, min, max)


# NumPy's names.
absolute = abs
conjugate = conj
mod = remainder
power = pow
true_divide = divide
