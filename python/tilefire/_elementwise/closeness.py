"""Comparing whole arrays or within a tolerance, and replacing the values that compare badly."""

import math
from typing import Any, cast

from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike, check_target, promoted
from .._engine.promotion import finfo
from .arithmetic import from_parts
from .logic import equal, isfinite, isnan, where

__all__ = ["allclose", "array_equal", "array_equiv", "isclose", "nan_to_num"]


def isclose(
    a: ArrayLike, b: ArrayLike, rtol: ArrayLike = 1e-5, atol: ArrayLike = 1e-8, equal_nan: bool = False
) -> Array:
    """Whether `abs(a - b) <= atol + rtol * abs(b)`. An infinity is close only to itself."""
    target: Any = b
    if type(b) in (int, float, complex):  # which stays weak
        a, target = as_array(a), target + 0.0
    else:
        target = as_array(b, a)
        a = a if type(a) in (int, float, complex) else as_array(a, target)
        target = target if target.dtype.kind in "fc" else target.astype(promoted(target, float))
    gap = abs(target - a)
    finite = isfinite(target) if isinstance(target, Array) else abs(target) < math.inf
    close: Array = (gap <= atol + rtol * abs(target)) & finite | equal(a, target)
    return close | (a != a) & (target != target) if equal_nan else close


def allclose(
    a: ArrayLike, b: ArrayLike, rtol: ArrayLike = 1e-5, atol: ArrayLike = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds everywhere. It waits for the device."""
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a1: ArrayLike | None, a2: ArrayLike | None, equal_nan: bool = False) -> bool:
    """Whether the two have one shape and equal elements. It waits for the device."""
    if a1 is None or a2 is None:  # as a loop's previous value often is at first
        return a1 is a2
    a1, a2 = as_arrays(a1, a2)
    if a1.shape != a2.shape:
        return False
    return bool(((a1 == a2) | isnan(a1) & isnan(a2) if equal_nan else a1 == a2).all())


def array_equiv(a1: ArrayLike, a2: ArrayLike) -> bool:
    """Whether the two broadcast to one shape, and then have equal elements. It waits for the device."""
    a1, a2 = as_arrays(a1, a2)
    lengths = zip(reversed(a1.shape), reversed(a2.shape), strict=False)
    return all(m == n or 1 in (m, n) for m, n in lengths) and bool((a1 == a2).all())


def nan_to_num(
    x: ArrayLike, copy: bool = True, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Array:
    """`x` with numbers for NaN and the infinities: by default 0 and the type's limits. If not `copy`, in place."""
    x = as_array(x) if copy else check_target(cast("Array", x), "nan_to_num")
    if x.dtype.kind == "c":
        result = from_parts(*(nan_to_num(part, True, nan, posinf, neginf) for part in (x.real, x.imag)))
    elif x.dtype.kind == "f":
        limits = finfo(x)
        result = where(x == math.inf, limits.max if posinf is None else float(posinf), x)
        result = where(x == -math.inf, limits.min if neginf is None else float(neginf), result)
        result = where(isnan(x), float(nan), result)
    else:
        result = x.astype(x.dtype)
    if copy:
        return result[()]
    x[...] = result
    return x
