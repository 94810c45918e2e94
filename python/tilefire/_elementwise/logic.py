"""Elementwise comparisons, tests, logic and bits. Results are lazy, and operands broadcast."""

from .._binding.library import lib
from .._engine.array import Array, apply
from .._engine.operands import ArrayLike
from .._io.transfer import asarray

__all__ = [
    "equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "isnan", "isinf", "isfinite",
    "signbit", "logical_and", "logical_or", "logical_xor", "logical_not", "bitwise_and", "bitwise_or",
    "bitwise_xor", "bitwise_invert", "bitwise_left_shift", "bitwise_right_shift", "where", "bitwise_not", "invert",
    "left_shift", "right_shift",
]  # fmt: skip


def equal(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 == x2`."""
    return apply(lib.tlf_equal, x1, x2, out=out)


def not_equal(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 != x2`."""
    return apply(lib.tlf_not_equal, x1, x2, out=out)


def less(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 < x2`."""
    return apply(lib.tlf_less, x1, x2, out=out)


def less_equal(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 <= x2`."""
    return apply(lib.tlf_less_equal, x1, x2, out=out)


def greater(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 > x2`."""
    return apply(lib.tlf_greater, x1, x2, out=out)


def greater_equal(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 >= x2`."""
    return apply(lib.tlf_greater_equal, x1, x2, out=out)


def isnan(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether `x`, or either part of a complex `x`, is NaN."""
    return apply(lib.tlf_isnan, x, out=out)


def isinf(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether `x`, or either part of a complex `x`, is infinite."""
    return apply(lib.tlf_isinf, x, out=out)


def isfinite(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether `x` is neither infinite nor NaN."""
    return apply(lib.tlf_isfinite, x, out=out)


def signbit(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether the sign is minus, as it is for -0.0."""
    return apply(lib.tlf_signbit, x, out=out)


def logical_and(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether both are true. Anything but zero is true."""
    return apply(lib.tlf_logical_and, x1, x2, out=out)


def logical_or(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether either is true. Anything but zero is true."""
    return apply(lib.tlf_logical_or, x1, x2, out=out)


def logical_xor(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether just one is true. Anything but zero is true."""
    return apply(lib.tlf_logical_xor, x1, x2, out=out)


def logical_not(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Whether `x` is zero."""
    return apply(lib.tlf_logical_not, x, out=out)


def bitwise_and(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 & x2`."""
    return apply(lib.tlf_bitwise_and, x1, x2, out=out)


def bitwise_or(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 | x2`."""
    return apply(lib.tlf_bitwise_or, x1, x2, out=out)


def bitwise_xor(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 ^ x2`."""
    return apply(lib.tlf_bitwise_xor, x1, x2, out=out)


def bitwise_invert(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`~x`."""
    return apply(lib.tlf_bitwise_invert, x, out=out)


def bitwise_left_shift(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 << x2`. A count that is negative, or at least the width, shifts every bit out."""
    return apply(lib.tlf_left_shift, x1, x2, out=out)


def bitwise_right_shift(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 >> x2`. A count that is negative, or at least the width, shifts every bit out."""
    return apply(lib.tlf_right_shift, x1, x2, out=out)


def where(condition: ArrayLike, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1` where the condition is not zero, and `x2` elsewhere."""
    return asarray(apply(lib.tlf_where, condition, x1, x2))


# NumPy's names.
bitwise_not = bitwise_invert
invert = bitwise_invert
left_shift = bitwise_left_shift
right_shift = bitwise_right_shift
