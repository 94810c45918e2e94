"""Elementwise roots, exponentials, logarithms, trigonometry and special functions.

Results are lazy. Bool and integers give the narrowest float that holds them, and branch cuts are those of C.
"""

import math

from .._binding.library import lib
from .._engine.ufunc import builtin

__all__ = [
    "sqrt", "rsqrt", "cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "logaddexp", "sigmoid",
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "hypot", "sinh", "cosh", "tanh", "asinh", "acosh",
    "atanh", "erf", "erfc", "gamma", "lgamma", "copysign", "nextafter", "arcsin", "arccos", "arctan", "arctan2",
    "arcsinh", "arccosh", "arctanh",
]  # fmt: skip

sqrt = builtin("sqrt", lib.tlf_sqrt, "The square root.")
rsqrt = builtin("rsqrt", lib.tlf_rsqrt, "`1 / sqrt(x)`.")
cbrt = builtin("cbrt", lib.tlf_cbrt, "The real cube root.")
exp = builtin("exp", lib.tlf_exp, "`e ** x`.")
exp2 = builtin("exp2", lib.tlf_exp2, "`2 ** x`.")
expm1 = builtin("expm1", lib.tlf_expm1, "`exp(x) - 1`, accurate near 0.")
log = builtin("log", lib.tlf_log, "The natural logarithm.")
log2 = builtin("log2", lib.tlf_log2, "The logarithm to base 2.")
log10 = builtin("log10", lib.tlf_log10, "The logarithm to base 10.")
log1p = builtin("log1p", lib.tlf_log1p, "`log(1 + x)`, accurate near 0.")
logaddexp = builtin(
    "logaddexp",
    lib.tlf_logaddexp,
    "`log(exp(x1) + exp(x2))`, without overflow.",
    identity=-math.inf,
    is_associative=True,
)
sigmoid = builtin("sigmoid", lib.tlf_sigmoid, "`1 / (1 + exp(-x))`.")
sin = builtin("sin", lib.tlf_sin, "The sine of an angle in radians.")
cos = builtin("cos", lib.tlf_cos, "The cosine of an angle in radians.")
tan = builtin("tan", lib.tlf_tan, "The tangent of an angle in radians.")
asin = builtin("arcsin", lib.tlf_asin, "The inverse sine, in radians.")
acos = builtin("arccos", lib.tlf_acos, "The inverse cosine, in radians.")
atan = builtin("arctan", lib.tlf_atan, "The inverse tangent, in radians.")
atan2 = builtin("arctan2", lib.tlf_atan2, "The angle of the point whose y is `x1` and whose x is `x2`, from -pi to pi.")
hypot = builtin("hypot", lib.tlf_hypot, "`sqrt(x1 ** 2 + x2 ** 2)`, without overflow.", identity=0, is_associative=True)
sinh = builtin("sinh", lib.tlf_sinh, "The hyperbolic sine.")
cosh = builtin("cosh", lib.tlf_cosh, "The hyperbolic cosine.")
tanh = builtin("tanh", lib.tlf_tanh, "The hyperbolic tangent.")
asinh = builtin("arcsinh", lib.tlf_asinh, "The inverse hyperbolic sine.")
acosh = builtin("arccosh", lib.tlf_acosh, "The inverse hyperbolic cosine.")
atanh = builtin("arctanh", lib.tlf_atanh, "The inverse hyperbolic tangent.")
erf = builtin("erf", lib.tlf_erf, "The error function.")
erfc = builtin("erfc", lib.tlf_erfc, "`1 - erf(x)`, accurate for large `x`.")
gamma = builtin("gamma", lib.tlf_gamma, "The gamma function.")
lgamma = builtin("lgamma", lib.tlf_lgamma, "`log(abs(gamma(x)))`, without overflow.")
copysign = builtin("copysign", lib.tlf_copysign, "The magnitude of `x1` with the sign of `x2`.")
nextafter = builtin("nextafter", lib.tlf_nextafter, "The float that is next to `x1` in the direction of `x2`.")


# NumPy's names.
arcsin = asin
arccos = acos
arctan = atan
arctan2 = atan2
arcsinh = asinh
arccosh = acosh
arctanh = atanh
