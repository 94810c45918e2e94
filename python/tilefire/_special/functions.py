"""SciPy's elementwise special functions. Results are lazy, and NaN outside a function's domain."""

import math

from .._binding.library import lib
from .._elementwise.arithmetic import floor
from .._elementwise.functions import copysign, lgamma, log, logaddexp
from .._elementwise.logic import isnan, where
from .._engine.array import Array
from .types import builtin, composed

erf = builtin("erf", lib.tlf_erf, "The error function.")
erfc = builtin("erfc", lib.tlf_erfc, "`1 - erf(x)`, accurate for large `x`.")
erfcx = builtin("erfcx", lib.tlf_erfcx, "`exp(x ** 2) * erfc(x)`, which falls only as `1 / x` does.")
erfinv = builtin("erfinv", lib.tlf_erfinv, "The inverse of `erf`, from -1 to 1.")
erfcinv = builtin("erfcinv", lib.tlf_erfcinv, "The inverse of `erfc`, from 0 to 2.")
ndtr = builtin("ndtr", lib.tlf_ndtr, "The area of the standard normal distribution below `x`.")
log_ndtr = builtin("log_ndtr", lib.tlf_log_ndtr, "`log(ndtr(x))`, accurate in both tails.")
ndtri = builtin("ndtri", lib.tlf_ndtri, "The inverse of `ndtr`: a quantile of the standard normal distribution.")
expit = builtin("expit", lib.tlf_sigmoid, "The logistic function, `1 / (1 + exp(-x))`.")
rel_entr = builtin(
    "rel_entr",
    lib.tlf_rel_entr,
    "`x1 * log(x1 / x2)` if both are positive, 0 if `x1` is 0 and `x2` is not negative, and otherwise infinity.",
)

gamma = builtin("gamma", lib.tlf_gamma, "The gamma function.")
psi = builtin("psi", lib.tlf_digamma, "The digamma function, which is the derivative of `gammaln`.")
digamma = psi
gammainc = builtin("gammainc", lib.tlf_gammainc, "The share of the integral for `gamma(x1)` that lies below `x2`.")
gammaincc = builtin("gammaincc", lib.tlf_gammaincc, "`1 - gammainc(x1, x2)`, accurate where it is small.")
beta = builtin("beta", lib.tlf_beta, "`gamma(x1) * gamma(x2) / gamma(x1 + x2)`, without overflow on the way.")
betaln = builtin("betaln", lib.tlf_betaln, "`log(abs(beta(x1, x2)))`, without overflow.")

j0 = builtin("j0", lib.tlf_j0, "The Bessel function of the first kind and order 0.")
j1 = builtin("j1", lib.tlf_j1, "The Bessel function of the first kind and order 1.")
y0 = builtin("y0", lib.tlf_y0, "The Bessel function of the second kind and order 0.")
y1 = builtin("y1", lib.tlf_y1, "The Bessel function of the second kind and order 1.")
i0 = builtin("i0", lib.tlf_i0, "The modified Bessel function of the first kind and order 0.")
i1 = builtin("i1", lib.tlf_i1, "The modified Bessel function of the first kind and order 1.")
k0 = builtin("k0", lib.tlf_k0, "The modified Bessel function of the second kind and order 0.")
k1 = builtin("k1", lib.tlf_k1, "The modified Bessel function of the second kind and order 1.")
i0e = builtin("i0e", lib.tlf_i0e, "`i0(x) * exp(-abs(x))`, without overflow.")
i1e = builtin("i1e", lib.tlf_i1e, "`i1(x) * exp(-abs(x))`, without overflow.")
k0e = builtin("k0e", lib.tlf_k0e, "`k0(x) * exp(x)`, without underflow.")
k1e = builtin("k1e", lib.tlf_k1e, "`k1(x) * exp(x)`, without underflow.")

cbrt = builtin("cbrt", lib.tlf_cbrt, "The real cube root.")
exp2 = builtin("exp2", lib.tlf_exp2, "`2 ** x`.")
expm1 = builtin("expm1", lib.tlf_expm1, "`exp(x) - 1`, accurate near 0.", takes_complex=True)
log1p = builtin("log1p", lib.tlf_log1p, "`log(1 + x)`, accurate near 0.", takes_complex=True)


@composed()
def log_expit(x: Array, /) -> Array:
    """`log(expit(x))`, accurate in both tails."""
    return -logaddexp(0, -x)


@composed()
def logit(p: Array, /) -> Array:
    """The inverse of `expit`, `log(x / (1 - x))`, accurate near 1/2."""
    rest = 1 - p
    return where(p < 0.25, log(p / rest), log1p((2 * p - 1) / rest))[()]


@composed(takes_complex=True)
def xlogy(x: Array, y: Array, /) -> Array:
    """`x1 * log(x2)`, but 0 where `x1` is 0 and `x2` is not NaN."""
    return where((x == 0) & ~isnan(y), 0, x * log(y))[()]


@composed(takes_complex=True)
def xlog1py(x: Array, y: Array, /) -> Array:
    """`x1 * log1p(x2)`, but 0 where `x1` is 0 and `x2` is not NaN."""
    return where((x == 0) & ~isnan(y), 0, x * log1p(y))[()]


@composed()
def entr(x: Array, /) -> Array:
    """A term of the entropy, `-x * log(x)`. It is 0 at 0, and minus infinity below."""
    return where(x < 0, -math.inf, where(x == 0, 0, -x * log(x)))[()]


@composed()
def gammaln(x: Array, /) -> Array:
    """`log(abs(gamma(x)))`, without overflow. Either infinity gives itself."""
    return where(x == -math.inf, x, lgamma(x))[()]


@composed()
def gammasgn(x: Array, /) -> Array:
    """The sign of `gamma(x)`, which is NaN at the negative integers."""
    whole = floor(x)
    between_poles = where(whole < x, 1 - 2 * (whole - 2 * floor(whole / 2)), math.nan)
    return where(x >= 0, copysign(1, x), between_poles)[()]
