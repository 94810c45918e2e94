"""The parts of a number: its divisors and bits, its fraction and exponent, and its real and imaginary halves."""

import math

import numpy as np

from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.operands import ArrayLike, stored
from .._engine.ufunc import builtin, composed
from .arithmetic import real_float, trunc
from .common_type import arrays_of, with_common_type
from .functions import atan2, copysign, nextafter
from .logic import equal, isinf, not_equal, where

__all__ = [
    "fmod", "gcd", "lcm", "bitwise_count", "modf", "frexp", "ldexp", "spacing", "fix", "isposinf", "isneginf", "angle",
    "isreal", "iscomplex", "real_if_close",
]  # fmt: skip

fmod = builtin("fmod", lib.tlf_fmod, "The remainder with the sign of `x1`. An integer divided by zero gives 0.")
gcd = builtin(
    "gcd", lib.tlf_gcd, "The greatest common divisor of two integers' magnitudes.", identity=0, is_associative=True
)
bitwise_count = builtin(
    "bitwise_count", lib.tlf_bitwise_count, "The number of ones in an integer's magnitude, as uint8."
)
ldexp = builtin("ldexp", lib.tlf_ldexp, "`x1 * 2 ** x2`, for an integer `x2`, without overflow on the way.")


@composed()
def lcm(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The least common multiple of two integers' magnitudes. It wraps if it is too large for their type."""
    given, common = with_common_type(x1, x2)
    a, b = arrays_of(common, *given)
    return abs(a // gcd(a, b)) * abs(b)


@composed(nout=2)
def modf(x: ArrayLike, /) -> tuple[Array, Array]:
    """The fractional part and the whole part, both with the sign of `x`."""
    x = real_float(x, "modf")
    whole = trunc(x)
    return copysign(where(isinf(x), 0, x - whole), x), whole


@composed(nout=2)
def frexp(x: ArrayLike, /) -> tuple[Array, Array]:
    """A fraction of at least 1/2 and under 1 in size, and the int32 power of two that scales it to `x`.

    Zero, infinity and NaN are their own fractions, with a power of 0.
    """
    x = real_float(x, "frexp")
    power = apply(lib.tlf_binary_exponent, x)
    return ldexp(x, -power), power


@composed()
def spacing(x: ArrayLike, /) -> Array:
    """The step from `x` to the next float away from zero. As in NumPy, for float16 it is the step upwards."""
    x = real_float(x, "spacing")
    step = nextafter(x, math.inf if x.dtype == np.float16 else copysign(math.inf, x + 0)) - x  # -0 + 0 is +0
    return where(isinf(x), math.nan, step)[()]


def fix(x: ArrayLike, out: Array | None = None) -> Array:
    """Another name for `trunc`."""
    return trunc(x, out=out)


def _is_infinity(name: str, x: ArrayLike, infinity: float, out: Array | None) -> Array:
    return stored(real_float(as_array(x, out), name) == infinity, out, broadcast=True)


def isposinf(x: ArrayLike, out: Array | None = None) -> Array:
    """Whether a real `x` is plus infinity."""
    return _is_infinity("isposinf", x, math.inf, out)


def isneginf(x: ArrayLike, out: Array | None = None) -> Array:
    """Whether a real `x` is minus infinity."""
    return _is_infinity("isneginf", x, -math.inf, out)


def angle(z: ArrayLike, deg: bool = False) -> Array:
    """The argument of a complex number, from -pi to pi, or with `deg` from -180 to 180."""
    z = as_array(z)
    radians = atan2(z.imag, z.real) if z.dtype.kind == "c" else atan2(0, z)
    return radians * (180 / math.pi) if deg else radians


def isreal(x: ArrayLike) -> Array:
    """Whether each imaginary part is zero."""
    return equal(as_array(x).imag, 0)


def iscomplex(x: ArrayLike) -> Array:
    """Whether each imaginary part is other than zero."""
    return not_equal(as_array(x).imag, 0)


def real_if_close(a: ArrayLike, tol: float = 100) -> Array:
    """A view of the real part if every imaginary part is under `tol` in size, and otherwise `a`.

    A `tol` above 1 counts epsilons of the type. For complex input it waits for the device.
    """
    a = as_array(a)
    if a.dtype.kind != "c":
        return a
    limit = tol * np.finfo(a.dtype).eps if tol > 1 else tol
    return a.real if (abs(a.imag) < limit).all() else a
