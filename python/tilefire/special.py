"""Special functions, with the names and meanings of `scipy.special`.

Most are ufuncs, whose results are lazy and fuse. They compute in float32 if that is their operands' common type, and
otherwise in float64.
"""

from ._elementwise.composites import sinc
from ._special.exponential_sums import log_softmax, logsumexp, softmax
from ._special.functions import (
    beta,
    betaln,
    cbrt,
    digamma,
    entr,
    erf,
    erfc,
    erfcinv,
    erfcx,
    erfinv,
    exp2,
    expit,
    expm1,
    gamma,
    gammainc,
    gammaincc,
    gammaln,
    gammasgn,
    i0,
    i0e,
    i1,
    i1e,
    j0,
    j1,
    k0,
    k0e,
    k1,
    k1e,
    log1p,
    log_expit,
    log_ndtr,
    logit,
    ndtr,
    ndtri,
    psi,
    rel_entr,
    xlog1py,
    xlogy,
    y0,
    y1,
)

__all__ = [
    "erf", "erfc", "erfcx", "erfinv", "erfcinv", "ndtr", "log_ndtr", "ndtri", "expit", "log_expit", "logit", "softmax",
    "log_softmax", "logsumexp", "xlogy", "xlog1py", "entr", "rel_entr", "gamma", "gammaln", "gammasgn", "digamma",
    "psi", "gammainc", "gammaincc", "beta", "betaln", "j0", "j1", "y0", "y1", "i0", "i1", "i0e", "i1e", "k0", "k1",
    "k0e", "k1e", "cbrt", "exp2", "expm1", "log1p", "sinc",
]  # fmt: skip
