"""Elementwise roots, exponentials, logarithms, trigonometry and special functions.

Results are lazy. Bool and integers give the narrowest float that holds them, and branch cuts are those of C.
"""

from ._array import Array, apply
from ._library import lib
from ._operands import ArrayLike

__all__ = [
    "sqrt", "rsqrt", "cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "logaddexp", "sigmoid",
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "hypot", "sinh", "cosh", "tanh", "asinh", "acosh",
    "atanh", "erf", "erfc", "gamma", "lgamma", "copysign", "nextafter", "arcsin", "arccos", "arctan", "arctan2",
    "arcsinh", "arccosh", "arctanh",
]  # fmt: skip


def sqrt(x: ArrayLike, /) -> Array:
    """The square root."""
    return apply(lib.tlf_sqrt, x)


def rsqrt(x: ArrayLike, /) -> Array:
    """`1 / sqrt(x)`."""
    return apply(lib.tlf_rsqrt, x)


def cbrt(x: ArrayLike, /) -> Array:
    """The real cube root."""
    return apply(lib.tlf_cbrt, x)


def exp(x: ArrayLike, /) -> Array:
    """`e ** x`."""
    return apply(lib.tlf_exp, x)


def exp2(x: ArrayLike, /) -> Array:
    """`2 ** x`."""
    return apply(lib.tlf_exp2, x)


def expm1(x: ArrayLike, /) -> Array:
    """`exp(x) - 1`, accurate near 0."""
    return apply(lib.tlf_expm1, x)


def log(x: ArrayLike, /) -> Array:
    """The natural logarithm."""
    return apply(lib.tlf_log, x)


def log2(x: ArrayLike, /) -> Array:
    """The logarithm to base 2."""
    return apply(lib.tlf_log2, x)


def log10(x: ArrayLike, /) -> Array:
    """The logarithm to base 10."""
    return apply(lib.tlf_log10, x)


def log1p(x: ArrayLike, /) -> Array:
    """`log(1 + x)`, accurate near 0."""
    return apply(lib.tlf_log1p, x)


def logaddexp(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`log(exp(x1) + exp(x2))`, without overflow."""
    return apply(lib.tlf_logaddexp, x1, x2)


def sigmoid(x: ArrayLike, /) -> Array:
    """`1 / (1 + exp(-x))`."""
    return apply(lib.tlf_sigmoid, x)


def sin(x: ArrayLike, /) -> Array:
    """The sine of an angle in radians."""
    return apply(lib.tlf_sin, x)


def cos(x: ArrayLike, /) -> Array:
    """The cosine of an angle in radians."""
    return apply(lib.tlf_cos, x)


def tan(x: ArrayLike, /) -> Array:
    """The tangent of an angle in radians."""
    return apply(lib.tlf_tan, x)


def asin(x: ArrayLike, /) -> Array:
    """The inverse sine, in radians."""
    return apply(lib.tlf_asin, x)


def acos(x: ArrayLike, /) -> Array:
    """The inverse cosine, in radians."""
    return apply(lib.tlf_acos, x)


def atan(x: ArrayLike, /) -> Array:
    """The inverse tangent, in radians."""
    return apply(lib.tlf_atan, x)


def atan2(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The angle of the point whose y is `x1` and whose x is `x2`, from -pi to pi."""
    return apply(lib.tlf_atan2, x1, x2)


def hypot(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`sqrt(x1 ** 2 + x2 ** 2)`, without overflow."""
    return apply(lib.tlf_hypot, x1, x2)


def sinh(x: ArrayLike, /) -> Array:
    """The hyperbolic sine."""
    return apply(lib.tlf_sinh, x)


def cosh(x: ArrayLike, /) -> Array:
    """The hyperbolic cosine."""
    return apply(lib.tlf_cosh, x)


def tanh(x: ArrayLike, /) -> Array:
    """The hyperbolic tangent."""
    return apply(lib.tlf_tanh, x)


def asinh(x: ArrayLike, /) -> Array:
    """The inverse hyperbolic sine."""
    return apply(lib.tlf_asinh, x)


def acosh(x: ArrayLike, /) -> Array:
    """The inverse hyperbolic cosine."""
    return apply(lib.tlf_acosh, x)


def atanh(x: ArrayLike, /) -> Array:
    """The inverse hyperbolic tangent."""
    return apply(lib.tlf_atanh, x)


def erf(x: ArrayLike, /) -> Array:
    """The error function."""
    return apply(lib.tlf_erf, x)


def erfc(x: ArrayLike, /) -> Array:
    """`1 - erf(x)`, accurate for large `x`."""
    return apply(lib.tlf_erfc, x)


def gamma(x: ArrayLike, /) -> Array:
    """The gamma function."""
    return apply(lib.tlf_gamma, x)


def lgamma(x: ArrayLike, /) -> Array:
    """`log(abs(gamma(x)))`, without overflow."""
    return apply(lib.tlf_lgamma, x)


def copysign(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The magnitude of `x1` with the sign of `x2`."""
    return apply(lib.tlf_copysign, x1, x2)


def nextafter(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The float that is next to `x1` in the direction of `x2`."""
    return apply(lib.tlf_nextafter, x1, x2)


# NumPy's names.
arcsin = asin
arccos = acos
arctan = atan
arctan2 = atan2
arcsinh = asinh
arccosh = acosh
arctanh = atanh
