"""Elementwise comparisons, tests, logic and bits. Results are lazy, and operands broadcast."""

from typing import overload

from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.operands import ArrayLike
from .._engine.ufunc import builtin

__all__ = [
    "equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "isnan", "isinf", "isfinite",
    "signbit", "logical_and", "logical_or", "logical_xor", "logical_not", "bitwise_and", "bitwise_or",
    "bitwise_xor", "bitwise_invert", "bitwise_left_shift", "bitwise_right_shift", "where", "bitwise_not", "invert",
    "left_shift", "right_shift",
]  # fmt: skip

equal = builtin("equal", lib.tlf_equal, "`x1 == x2`.")
not_equal = builtin("not_equal", lib.tlf_not_equal, "`x1 != x2`.")
less = builtin("less", lib.tlf_less, "`x1 < x2`.")
less_equal = builtin("less_equal", lib.tlf_less_equal, "`x1 <= x2`.")
greater = builtin("greater", lib.tlf_greater, "`x1 > x2`.")
greater_equal = builtin("greater_equal", lib.tlf_greater_equal, "`x1 >= x2`.")
isnan = builtin("isnan", lib.tlf_isnan, "Whether `x`, or either part of a complex `x`, is NaN.")
isinf = builtin("isinf", lib.tlf_isinf, "Whether `x`, or either part of a complex `x`, is infinite.")
isfinite = builtin("isfinite", lib.tlf_isfinite, "Whether `x` is neither infinite nor NaN.")
signbit = builtin("signbit", lib.tlf_signbit, "Whether the sign is minus, as it is for -0.0.")
logical_and = builtin(
    "logical_and", lib.tlf_logical_and, "Whether both are true. Anything but zero is true.", identity=True, fold="all"
)
logical_or = builtin(
    "logical_or", lib.tlf_logical_or, "Whether either is true. Anything but zero is true.", identity=False, fold="any"
)
logical_xor = builtin(
    "logical_xor",
    lib.tlf_logical_xor,
    "Whether just one is true. Anything but zero is true.",
    identity=False,
    is_associative=True,
)
logical_not = builtin("logical_not", lib.tlf_logical_not, "Whether `x` is zero.")
bitwise_and = builtin("bitwise_and", lib.tlf_bitwise_and, "`x1 & x2`.", identity=-1, is_associative=True)
bitwise_or = builtin("bitwise_or", lib.tlf_bitwise_or, "`x1 | x2`.", identity=0, is_associative=True)
bitwise_xor = builtin("bitwise_xor", lib.tlf_bitwise_xor, "`x1 ^ x2`.", identity=0, is_associative=True)
bitwise_invert = builtin("invert", lib.tlf_bitwise_invert, "`~x`.")
bitwise_left_shift = builtin(
    "left_shift",
    lib.tlf_left_shift,
    "`x1 << x2`. A count that is negative, or at least the width, shifts every bit out.",
)
bitwise_right_shift = builtin(
    "right_shift",
    lib.tlf_right_shift,
    "`x1 >> x2`. A count that is negative, or at least the width, shifts every bit out.",
)


@overload
def where(condition: ArrayLike, /) -> tuple[Array, ...]: ...
@overload
def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike, /) -> Array: ...
def where(condition: ArrayLike, x: ArrayLike | None = None, y: ArrayLike | None = None, /) -> Array | tuple[Array, ...]:
    """`x` where the condition is not zero, and `y` elsewhere. Without those, it is `nonzero`."""
    if x is None and y is None:
        return as_array(condition).nonzero()
    if x is None or y is None:
        raise ValueError("where takes both x and y, or neither")
    chosen = apply(lib.tlf_where, condition, x, y)
    return chosen[...] if chosen._is_scalar else chosen


# NumPy's names.
bitwise_not = bitwise_invert
invert = bitwise_invert
left_shift = bitwise_left_shift
right_shift = bitwise_right_shift
