"""NumPy's mathematical functions that are a few steps of others. The steps fuse, so each is one pass."""

import math

import numpy as np

from .._binding.library import lib
from .._engine.array import Array, apply
from .._engine.operands import ArrayLike
from .._engine.ufunc import composed
from .arithmetic import maximum, real_float
from .common_type import arrays_of, as_floats, real_floats, with_common_type
from .functions import exp2, log1p, sin
from .logic import isnan, where

__all__ = ["heaviside", "float_power", "logaddexp2", "sinc", "i0"]


@composed()
def heaviside(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The step function of `x1`: 0 below zero, 1 above it, and `x2` at zero."""
    x, at_zero = real_floats("heaviside", x1, x2)
    return where(x == 0, at_zero, where(isnan(x), x, x > 0))[()]


@composed()
def float_power(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`x1 ** x2`, computed in float64 or complex128 whatever their types."""
    given, common = with_common_type(x1, x2)
    base, power = arrays_of(complex if common.kind == "c" else float, *given)
    return apply(lib.tlf_pow, base, power)


@composed(identity=-math.inf, is_associative=True)
def logaddexp2(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """`log2(2 ** x1 + 2 ** x2)`, without overflow."""
    given = real_floats("logaddexp2", x1, x2)
    a, b = arrays_of(np.result_type(given[0].dtype, np.float32), *given)
    excess = where(a == b, 1, log1p(exp2(-abs(a - b))) * math.log2(math.e))  # equal infinities have no difference
    return (maximum(a, b) + excess).astype(given[0].dtype, copy=False)


def sinc(x: ArrayLike) -> Array:
    """`sin(pi * x) / (pi * x)`, which is 1 at zero."""
    turned = as_floats(x) * math.pi
    return where(turned == 0, 1, sin(turned) / turned)[()]


def i0(x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind and order 0, for a real `x`."""
    return apply(lib.tlf_i0, real_float(as_floats(x), "i0"))[...]
