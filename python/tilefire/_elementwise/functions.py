"""Elementwise roots, exponentials, logarithms, trigonometry and special functions.

Results are lazy. Bool and integers give the narrowest float that holds them, and branch cuts are those of C.
"""

from .._binding.library import lib
from .._engine.array import Array, apply
from .._engine.operands import ArrayLike

__all__ = [
    "sqrt", "rsqrt", "cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "logaddexp", "sigmoid",
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "hypot", "sinh", "cosh", "tanh", "asinh", "acosh",
    "atanh", "erf", "erfc", "gamma", "lgamma", "copysign", "nextafter", "arcsin", "arccos", "arctan", "arctan2",
    "arcsinh", "arccosh", "arctanh",
]  # fmt: skip


def sqrt(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The square root."""
    return apply(lib.tlf_sqrt, x, out=out)


def rsqrt(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`1 / sqrt(x)`."""
    return apply(lib.tlf_rsqrt, x, out=out)


def cbrt(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The real cube root."""
    return apply(lib.tlf_cbrt, x, out=out)


def exp(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`e ** x`."""
    return apply(lib.tlf_exp, x, out=out)


def exp2(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`2 ** x`."""
    return apply(lib.tlf_exp2, x, out=out)


def expm1(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`exp(x) - 1`, accurate near 0."""
    return apply(lib.tlf_expm1, x, out=out)


def log(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The natural logarithm."""
    return apply(lib.tlf_log, x, out=out)


def log2(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The logarithm to base 2."""
    return apply(lib.tlf_log2, x, out=out)


def log10(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The logarithm to base 10."""
    return apply(lib.tlf_log10, x, out=out)


def log1p(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`log(1 + x)`, accurate near 0."""
    return apply(lib.tlf_log1p, x, out=out)


def logaddexp(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`log(exp(x1) + exp(x2))`, without overflow."""
    return apply(lib.tlf_logaddexp, x1, x2, out=out)


def sigmoid(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`1 / (1 + exp(-x))`."""
    return apply(lib.tlf_sigmoid, x, out=out)


def sin(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The sine of an angle in radians."""
    return apply(lib.tlf_sin, x, out=out)


def cos(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The cosine of an angle in radians."""
    return apply(lib.tlf_cos, x, out=out)


def tan(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The tangent of an angle in radians."""
    return apply(lib.tlf_tan, x, out=out)


def asin(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The inverse sine, in radians."""
    return apply(lib.tlf_asin, x, out=out)


def acos(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The inverse cosine, in radians."""
    return apply(lib.tlf_acos, x, out=out)


def atan(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The inverse tangent, in radians."""
    return apply(lib.tlf_atan, x, out=out)


def atan2(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The angle of the point whose y is `x1` and whose x is `x2`, from -pi to pi."""
    return apply(lib.tlf_atan2, x1, x2, out=out)


def hypot(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`sqrt(x1 ** 2 + x2 ** 2)`, without overflow."""
    return apply(lib.tlf_hypot, x1, x2, out=out)


def sinh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The hyperbolic sine."""
    return apply(lib.tlf_sinh, x, out=out)


def cosh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The hyperbolic cosine."""
    return apply(lib.tlf_cosh, x, out=out)


def tanh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The hyperbolic tangent."""
    return apply(lib.tlf_tanh, x, out=out)


def asinh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The inverse hyperbolic sine."""
    return apply(lib.tlf_asinh, x, out=out)


def acosh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The inverse hyperbolic cosine."""
    return apply(lib.tlf_acosh, x, out=out)


def atanh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The inverse hyperbolic tangent."""
    return apply(lib.tlf_atanh, x, out=out)


def erf(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The error function."""
    return apply(lib.tlf_erf, x, out=out)


def erfc(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`1 - erf(x)`, accurate for large `x`."""
    return apply(lib.tlf_erfc, x, out=out)


def gamma(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The gamma function."""
    return apply(lib.tlf_gamma, x, out=out)


def lgamma(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`log(abs(gamma(x)))`, without overflow."""
    return apply(lib.tlf_lgamma, x, out=out)


def copysign(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The magnitude of `x1` with the sign of `x2`."""
    return apply(lib.tlf_copysign, x1, x2, out=out)


def nextafter(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The float that is next to `x1` in the direction of `x2`."""
    return apply(lib.tlf_nextafter, x1, x2, out=out)


# NumPy's names.
arcsin = asin
arccos = acos
arctan = atan
arctan2 = atan2
arcsinh = asinh
arccosh = acosh
arctanh = atanh
