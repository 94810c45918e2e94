"""Comparing whole arrays or within a tolerance, and replacing the values that compare badly."""

import math
from typing import Any, cast

from .._engine.array import Array, as_array, as_arrays
from .._engine.dtypes import float64
from .._engine.operands import ArrayLike, check_target, promoted
from .._engine.promotion import finfo
from .arithmetic import from_parts
from .logic import equal, isfinite, isnan, where

__all__ = ["allclose", "array_equal", "isclose", "nan_to_num"]


def isclose(
    x1: ArrayLike, x2: ArrayLike, /, rtol: ArrayLike = 1e-5, atol: ArrayLike = 1e-8, equal_nan: bool = False
) -> Array:
    """Whether `abs(x1 - x2) <= atol + rtol * abs(x2)`. An infinity is close only to itself."""
    target: Any = x2
    if type(x2) in (int, float, complex):  # which stays weak
        x1, target = as_array(x1), target + 0.0
    else:
        target = as_array(x2, x1)
        x1 = x1 if type(x1) in (int, float, complex) else as_array(x1, target)
        target = target if target.dtype.kind in "fc" else target.astype(promoted(target, float64))
    gap = abs(target - x1)
    finite = isfinite(target) if isinstance(target, Array) else abs(target) < math.inf
    close: Array = (gap <= atol + rtol * abs(target)) & finite | equal(x1, target)
    return close | (x1 != x1) & (target != target) if equal_nan else close


def allclose(
    x1: ArrayLike, x2: ArrayLike, /, rtol: ArrayLike = 1e-5, atol: ArrayLike = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds everywhere. It waits for the device."""
    return bool(isclose(x1, x2, rtol, atol, equal_nan).all())


def array_equal(x1: ArrayLike, x2: ArrayLike, /, equal_nan: bool = False) -> bool:
    """Whether the two have one shape and equal elements. It waits for the device."""
    x1, x2 = as_arrays(x1, x2)
    if x1.shape != x2.shape:
        return False
    return bool(((x1 == x2) | isnan(x1) & isnan(x2) if equal_nan else x1 == x2).all())


def nan_to_num(
    x: ArrayLike, /, copy: bool = True, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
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
