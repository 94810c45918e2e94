"""Elementwise comparisons, tests, logic and bits. Results are lazy, and operands broadcast."""

from ._array import Array, apply
from ._library import lib
from ._operands import ArrayLike

__all__ = [
    "equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "isnan", "isinf", "isfinite",
    "signbit", "logical_and", "logical_or", "logical_xor", "logical_not", "bitwise_and", "bitwise_or",
    "bitwise_xor", "bitwise_invert", "bitwise_left_shift", "bitwise_right_shift", "where", "bitwise_not", "invert",
    "left_shift", "right_shift",
]  # fmt: skip


def equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 == x2`."""
    return apply(lib.tlf_equal, x1, x2)


def not_equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 != x2`."""
    return apply(lib.tlf_not_equal, x1, x2)


def less(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 < x2`."""
    return apply(lib.tlf_less, x1, x2)


def less_equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 <= x2`."""
    return apply(lib.tlf_less_equal, x1, x2)


def greater(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 > x2`."""
    return apply(lib.tlf_greater, x1, x2)


def greater_equal(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 >= x2`."""
    return apply(lib.tlf_greater_equal, x1, x2)


def isnan(x: ArrayLike, /) -> Array:
    """Whether `x`, or either part of a complex `x`, is NaN."""
    return apply(lib.tlf_isnan, x)


def isinf(x: ArrayLike, /) -> Array:
    """Whether `x`, or either part of a complex `x`, is infinite."""
    return apply(lib.tlf_isinf, x)


def isfinite(x: ArrayLike, /) -> Array:
    """Whether `x` is neither infinite nor NaN."""
    return apply(lib.tlf_isfinite, x)


def signbit(x: ArrayLike, /) -> Array:
    """Whether the sign is minus, as it is for -0.0."""
    return apply(lib.tlf_signbit, x)


def logical_and(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Whether both are true. Anything but zero is true."""
    return apply(lib.tlf_logical_and, x1, x2)


def logical_or(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Whether either is true. Anything but zero is true."""
    return apply(lib.tlf_logical_or, x1, x2)


def logical_xor(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Whether just one is true. Anything but zero is true."""
    return apply(lib.tlf_logical_xor, x1, x2)


def logical_not(x: ArrayLike, /) -> Array:
    """Whether `x` is zero."""
    return apply(lib.tlf_logical_not, x)


def bitwise_and(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 & x2`."""
    return apply(lib.tlf_bitwise_and, x1, x2)


def bitwise_or(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 | x2`."""
    return apply(lib.tlf_bitwise_or, x1, x2)


def bitwise_xor(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 ^ x2`."""
    return apply(lib.tlf_bitwise_xor, x1, x2)


def bitwise_invert(x: ArrayLike, /) -> Array:
    """`~x`."""
    return apply(lib.tlf_bitwise_invert, x)


def bitwise_left_shift(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 << x2`. A count that is negative, or at least the width, shifts every bit out."""
    return apply(lib.tlf_left_shift, x1, x2)


def bitwise_right_shift(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 >> x2`. A count that is negative, or at least the width, shifts every bit out."""
    return apply(lib.tlf_right_shift, x1, x2)


def where(condition: ArrayLike, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1` where the condition is not zero, and `x2` elsewhere."""
    return apply(lib.tlf_where, condition, x1, x2)


# NumPy's names.
bitwise_not = bitwise_invert
invert = bitwise_invert
left_shift = bitwise_left_shift
right_shift = bitwise_right_shift
