"""Functions whose result becomes complex if any element is outside their real domain, as in `numpy.emath`.

The type of the result depends on the values, so a call with real input waits for the device to read one flag.
"""

from collections.abc import Callable

import numpy as np

from ._elementwise import arithmetic, functions
from ._engine.array import Array, as_array, as_arrays
from ._engine.operands import ArrayLike, available, promoted

__all__ = ["sqrt", "log", "log2", "logn", "log10", "power", "arccos", "arcsin", "arctanh"]


def _complex_if(is_outside: Callable[[Array], Array], value: ArrayLike) -> Array:
    x = as_array(value)
    if x.dtype.kind == "c" or not is_outside(x).any():
        return x
    return x.astype(available(np.dtype("F" if x.dtype.char in "bBhHf" else "D"), x.device))


def _is_negative(x: Array) -> Array:
    return x < 0


def _is_beyond_one(x: Array) -> Array:
    return (x < -1) | (x > 1)


def sqrt(x: ArrayLike) -> Array:
    """The square root, which is imaginary for a negative number."""
    return functions.sqrt(_complex_if(_is_negative, x))


def log(x: ArrayLike) -> Array:
    """The natural logarithm, whose imaginary part is pi for a negative number."""
    return functions.log(_complex_if(_is_negative, x))


def log2(x: ArrayLike) -> Array:
    """The logarithm to base 2, which is complex for a negative number."""
    return functions.log2(_complex_if(_is_negative, x))


def log10(x: ArrayLike) -> Array:
    """The logarithm to base 10, which is complex for a negative number."""
    return functions.log10(_complex_if(_is_negative, x))


def logn(n: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `x` to base `n`, which is complex if either is negative."""
    n, x = as_arrays(n, x)
    return log(x) / log(n)


def power(x: ArrayLike, p: ArrayLike) -> Array:
    """`x ** p`. A negative `x` makes it complex, and a negative `p` makes integers floats."""
    x, p = as_arrays(x, p)
    if p.dtype.kind == "i" and _is_negative(p).any():
        p = p.astype(promoted(p, float))
    return arithmetic.power(_complex_if(_is_negative, x), p)


def arccos(x: ArrayLike) -> Array:
    """The inverse cosine, which is complex beyond -1 and 1."""
    return functions.acos(_complex_if(_is_beyond_one, x))


def arcsin(x: ArrayLike) -> Array:
    """The inverse sine, which is complex beyond -1 and 1."""
    return functions.asin(_complex_if(_is_beyond_one, x))


def arctanh(x: ArrayLike) -> Array:
    """The inverse hyperbolic tangent, which is complex beyond -1 and 1."""
    return functions.atanh(_complex_if(_is_beyond_one, x))
